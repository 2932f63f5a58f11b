package dev.philab.experiment.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.philab.ir.IrModule;
import dev.philab.ir.Phi;
import dev.philab.pipeline.PassRegistry;
import dev.philab.pipeline.Pipeline;
import dev.philab.programs.BlockGraph;
import dev.philab.programs.RandomProgram;
import dev.philab.testing.LcssaExamples;
import dev.philab.text.IrPrinter;
import dev.philab.verify.Verifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class ReducerTest {
  private static Specimen reduce(IrModule module, String pipeline, String condition) {
    Condition parsed = Condition.parse(condition, PassRegistry.builtIn(), Search.QUICK_EQUIVALENCE);
    return new Reducer(Pipeline.parse(pipeline), parsed)
        .reduce(new Specimen(module, module.definitions().get(0)));
  }

  @Test
  void onlyWhatTheConditionNeedsIsLeftAndItIsNamed() {
    IrModule module =
        Verifier.parse(
            """
            @unused = global i32 0
            define i32 @f(i32 %0, ptr %1) nounwind {
              %3 = call i32 @g(i32 %0), !note !0
              %4 = icmp sgt i32 %3, 7
              br i1 %4, label %5, label %7
            5:
              store i32 %3, ptr %1
              br label %6
            6:
              br label %7
            7:
              ret i32 %3
            }
            define i32 @g(i32 %x) {
              ret i32 %x
            }
            !0 = !{}
            """);
    String before = IrPrinter.of(module).print();
    assertThat(IrPrinter.of(reduce(module, "dce", "stores>0").module()).print())
        .isEqualTo(
            """
            define i32 @f(ptr %arg) {
            entry:
              store i32 0, ptr %arg
              ret i32 0
            }
            """);
    assertThat(IrPrinter.of(module).print()).isEqualTo(before);
  }

  @Test
  void anUnreachableBlockStaysIfItIsTheCause() {
    Specimen small =
        reduce(Verifier.parse(LcssaExamples.THREE_LOOPS), "lcssa<cleanup=assert>", "fails");
    assertThat(small.function().block("dead").predecessors()).isEmpty();
  }

  @Test
  void theConditionMustHoldAtFirst() {
    assertThatThrownBy(() -> reduce(BlockGraph.chain(3).module(), "dce", "fails"))
        .hasMessageContaining("does not hold");
  }

  @Test
  void aPredicateGetsNoMoreCandidatesThanItsBudgetAndTheLastThatPassedIsKept() {
    IrModule module = BlockGraph.chain(40).module();
    Specimen original = new Specimen(module, module.definitions().get(0));
    Predicate<Specimen> isLong = each -> each.function().blocks().size() >= 3;
    assertThat(Reducer.reduce(original, isLong, 0)).isEqualTo(original);
    assertThat(Reducer.reduce(original, isLong, 1_000).function().blocks()).hasSize(3);

    List<Specimen> tested = new ArrayList<>();
    Specimen small = Reducer.reduce(original, each -> tested.add(each) && isLong.test(each), 5);
    assertThat(tested).hasSize(5).filteredOn(isLong).last().isEqualTo(small);
  }

  @Test
  void aLongChainShrinksToOneBlock() {
    assertThat(
            reduce(BlockGraph.chain(2_000).module(), "dce", "blocks>0").function().instructions())
        .hasSize(1);
  }

  @Property(tries = 40, seed = "8")
  void aFunctionWithAPhiShrinksToAFewInstructions(@ForAll long seed) {
    IrModule module = RandomProgram.VALUES.module(seed);
    Assume.that(
        module.definitions().get(0).instructions().stream().anyMatch(Phi.class::isInstance));
    Specimen small = reduce(module, "verify", "phis>0");
    assertThat(Verifier.verify(small.module())).isEmpty();
    assertThat(small.function().instructions()).hasSizeLessThan(6).anyMatch(Phi.class::isInstance);
  }

  @Property(tries = 60, seed = "9")
  void noCutThrows(@ForAll long seed) {
    Random random = new Random(seed);
    Specimen specimen = RandomFunction.of(RandomShape.of(12, random), Form.SSA, random);
    for (Cut cut : Cut.values()) {
      int from = random.nextInt(cut.places(specimen.function()) + 1);
      assertThatCode(() -> cut.apply(specimen, from, from + random.nextInt(1, 12)))
          .doesNotThrowAnyException();
    }
  }
}
