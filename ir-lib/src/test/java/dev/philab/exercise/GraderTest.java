package dev.philab.exercise;

import static org.assertj.core.api.Assertions.assertThat;

import dev.philab.analysis.Liveness;
import dev.philab.ir.Alloca;
import dev.philab.ir.BasicBlock;
import dev.philab.ir.Function;
import dev.philab.ir.Instruction;
import dev.philab.ir.IrModule;
import dev.philab.ir.Phi;
import dev.philab.memoryssa.MemoryAccess;
import dev.philab.memoryssa.MemorySsa;
import dev.philab.memoryssa.MemoryUseOrDef;
import dev.philab.pass.Analyses;
import dev.philab.programs.RandomProgram;
import dev.philab.sketch.Sketch;
import dev.philab.ssa.Construction;
import dev.philab.ssa.SlotPromotion;
import dev.philab.trace.Tracer;
import dev.philab.verify.Verifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** {@link HintsTest} has the questions about control flow. */
class GraderTest {
  @Property(tries = 20, seed = "2")
  void exactlyTheLiveValuesAreAccepted(@ForAll long seed) {
    Analyses analyses = analyses(RandomProgram.VALUES.module(seed));
    Liveness liveness = Liveness.of(analyses.function());
    for (BasicBlock block : analyses.function().blocks()) {
      acceptsOnly(
          liveness.liveIn(block),
          analyses.function().values(),
          answer -> new Grader(analyses).liveIn(block, answer));
    }
  }

  @Property(tries = 40, seed = "3")
  void exactlyTheClobberIsAccepted(@ForAll long seed) {
    Analyses analyses = analyses(RandomProgram.SLOTS.module(seed));
    MemorySsa memory = analyses.memorySsa();
    List<MemoryAccess> all =
        Stream.concat(Stream.of(memory.liveOnEntry()), memory.accesses().stream())
            .distinct()
            .toList();
    for (MemoryAccess asked : all) {
      if (asked instanceof MemoryUseOrDef access) {
        assertThat(
                all.stream()
                    .filter(
                        guess ->
                            HintClaims.verified(
                                    analyses.function(),
                                    new Grader(analyses).clobber(access, guess))
                                .isEmpty()))
            .containsExactly(memory.walker().explain(access).clobber());
      }
    }
  }

  @Property(tries = 40, seed = "4")
  void minimalPhisAreWhereMem2regPutsThem(@ForAll long seed) {
    Analyses before = analyses(RandomProgram.SLOTS.module(seed));
    Analyses after = analyses(RandomProgram.SLOTS.module(seed));
    SlotPromotion.run(after, Construction.MINIMAL, Tracer.NONE);
    for (Instruction instruction : before.function().instructions()) {
      if (instruction instanceof Alloca slot) {
        List<BasicBlock> placed =
            after.function().instructions().stream()
                .filter(phi -> phi instanceof Phi && phi.name().startsWith(slot.name() + "."))
                .map(phi -> before.function().block(phi.block().reference()))
                .toList();
        acceptsOnly(
            placed,
            before.function().blocks(),
            answer -> new Grader(before).minimalPhis(slot, answer));
      }
    }
  }

  @Test
  void aValueThatOnlyAPhiUsesIsHintedAtByAPathOverItsEdge() {
    Sketch sketch =
        Sketch.parse("args n\nentry: x = n -> head\nhead: x = x + 1 -> head, exit\nexit: return x");
    Analyses analyses = new Analyses(sketch.module(), sketch.function());
    SlotPromotion.run(analyses, Construction.PRUNED, Tracer.NONE);
    Function function = sketch.function();
    assertThat(new Grader(analyses).liveIn(function.entry(), List.of(function.arguments().get(1))))
        .hasValue(
            "Right so far, but there is more. Look at what is used along this path: %entry ->"
                + " %head");
  }

  @Test
  void aUseBeforeItsDefinitionInUnreachableCodeIsHintedAt() {
    Analyses analyses =
        analyses(
            Verifier.parse(
                """
                define void @f() {
                entry:
                  ret void
                first:
                  br label %second
                second:
                  %v = add i32 %v, 1
                  ret void
                }
                """));

    assertThat(new Grader(analyses).liveIn(analyses.function().block("first"), List.of()))
        .hasValueSatisfying(hint -> assertThat(hint).endsWith("this path: %first -> %second"));
  }

  /** Also tries every answer that has one member too many or too few. */
  private static <T> void acceptsOnly(
      List<T> right,
      List<T> universe,
      java.util.function.Function<List<T>, Optional<String>> grader) {
    assertThat(grader.apply(right)).isEmpty();
    for (T member : universe) {
      List<T> answer = new ArrayList<>(right);
      if (!answer.remove(member)) {
        answer.add(member);
      }
      assertThat(grader.apply(answer)).isPresent();
    }
  }

  private static Analyses analyses(IrModule module) {
    return new Analyses(module, module.function("f"));
  }
}
