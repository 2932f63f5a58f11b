package dev.philab.memoryssa;

import static dev.philab.memoryssa.Examples.access;
import static dev.philab.memoryssa.Examples.build;
import static dev.philab.memoryssa.Examples.clobber;
import static dev.philab.memoryssa.Examples.def;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.philab.ir.BasicBlock;
import dev.philab.ir.Function;
import dev.philab.ir.FunctionType;
import dev.philab.ir.Instruction;
import dev.philab.ir.IntConstant;
import dev.philab.ir.IntType;
import dev.philab.ir.IrBuilder;
import dev.philab.ir.IrModule;
import dev.philab.ir.PointerType;
import dev.philab.ir.SimpleType;
import dev.philab.ir.Switch;
import dev.philab.ir.UseAfterEraseException;
import dev.philab.memoryssa.MemorySsaUpdater.TrivialPhis;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class UpdaterTest {
  private static final int MANY = 100_000;

  /** The one store makes MemoryPhis in D, E and F, and that in E feeds that in D. */
  static final String SIX_BLOCKS =
      """
      define i32 @f(i32 %x, i1 %c, ptr %p) {
      A:
        switch i32 %x, label %B [ i32 0, label %C  i32 1, label %D ]
      B:
        store i32 0, ptr %p
        br i1 %c, label %D, label %E
      C:
        br i1 %c, label %E, label %F
      D:
        br label %F
      E:
        br label %D
      F:
        %v = load i32, ptr %p
        ret i32 %v
      }
      """;

  private static List<MemoryPhi> erase(MemorySsa ssa, int number, TrivialPhis policy) {
    Instruction instruction = def(ssa, number).instruction();
    List<MemoryPhi> removed = ssa.updater().remove(instruction, policy);
    instruction.erase();
    return removed;
  }

  @Test
  void trivialPhisStayByDefaultAndSoDoClobbersCachedOnThem() {
    MemorySsa ssa = build(SIX_BLOCKS);
    String before = clobber(ssa, "v");
    assertThat(erase(ssa, 1, TrivialPhis.KEEP)).isEmpty();
    assertThat(ssa.verify().redundantPhis()).hasSize(3);
    assertThat(ssa.verify().toString())
        .startsWith("MemorySSA is right, with these redundant MemoryPhis: ");
    assertThat(clobber(ssa, "v")).isEqualTo(before).isNotEqualTo("liveOnEntry");
  }

  @Test
  void trivialPhisAreRemovedRecursivelyOnRequest() {
    MemorySsa ssa = build(SIX_BLOCKS);
    ssa.walker().optimizeUses();
    assertThat(erase(ssa, 1, TrivialPhis.REMOVE)).hasSize(3);
    assertThat(ssa.phis()).isEmpty();
    assertThat(access(ssa, "v").cachedClobber()).isEmpty();
    assertThat(ssa.liveOnEntry().users()).containsExactly(access(ssa, "v"));
    assertThat(ssa.verify()).hasToString("MemorySSA is right");
  }

  @Test
  void onlyATrivialPhiCanBeRemoved() {
    MemorySsa ssa = build(SIX_BLOCKS);
    MemoryPhi inE = ssa.phi(ssa.function().block("E")).orElseThrow();
    assertThatThrownBy(() -> ssa.updater().remove(inE))
        .hasMessageEndingWith("it merges different versions of memory");
    assertThatThrownBy(() -> ssa.updater().remove(ssa.liveOnEntry()))
        .hasMessage("cannot remove liveOnEntry");
    erase(ssa, 1, TrivialPhis.KEEP);
    ssa.updater().remove(inE);
    assertThat(ssa.verify().redundantPhis()).hasSize(2);
  }

  @Test
  void aRemovedAccessNamesTheStepThatRemovedIt() {
    MemorySsa ssa = build(SIX_BLOCKS);
    MemoryDef store = def(ssa, 1);
    ssa.function().beginStep("dse");
    erase(ssa, 1, TrivialPhis.KEEP);
    ssa.function().beginStep("licm");
    assertThat(ssa.withNumber(1)).isEmpty();
    assertThatThrownBy(store::definingAccess)
        .isInstanceOf(UseAfterEraseException.class)
        .hasMessage("MemoryDef 1 is used after it was erased by dse");
    assertThatThrownBy(() -> ssa.updater().remove(store))
        .isInstanceOf(UseAfterEraseException.class);
  }

  @Test
  void onlyTheClobbersCachedOnARemovedAccessAreReset() {
    MemorySsa ssa =
        build(
            """
            define void @f(ptr noalias %p, ptr %q) {
              store i32 1, ptr %p
              store i32 2, ptr %q
              store i32 3, ptr %q
              %of.p = load i32, ptr %p
              %of.q = load i32, ptr %q
              ret void
            }
            """);
    ssa.walker().optimizeUses();
    erase(ssa, 3, TrivialPhis.KEEP);
    assertThat(access(ssa, "of.p").cachedClobber()).contains(def(ssa, 1));
    assertThat(access(ssa, "of.q").cachedClobber()).isEmpty();
    assertThat(clobber(ssa, "of.q")).isEqualTo("2");
  }

  /** Each removal hands on all the loads below it, so moving them singly would take minutes. */
  @Test
  void aLongRowOfStoresIsRemovedFromTheLastToTheFirst() {
    IrModule module = new IrModule();
    Function function = module.addFunction("f", FunctionType.of(SimpleType.VOID, PointerType.PTR));
    IrBuilder builder = IrBuilder.atEnd(function.addBlock("entry"));
    for (int i = 0; i < MANY; i++) {
      builder.store(IntConstant.i32(i), function.argument(0));
      builder.load("", IntType.I32, function.argument(0));
    }
    builder.retVoid();
    MemorySsa ssa = MemorySsa.of(module, function);
    ssa.walker().optimizeUses();
    for (int number = MANY; number > 0; number--) {
      erase(ssa, number, TrivialPhis.REMOVE);
    }
    assertThat(ssa.liveOnEntry().users()).hasSize(MANY).isEqualTo(ssa.accesses());
  }

  @Test
  void aLongChainOfPhisNeedsNoRecursion() {
    IrModule module = new IrModule();
    Function function = module.addFunction("f", FunctionType.of(SimpleType.VOID, PointerType.PTR));
    List<BasicBlock> blocks = Stream.generate(() -> function.addBlock("")).limit(MANY).toList();
    // Each block has an edge from the entry and one from the block before, so each needs a phi.
    Switch fan = IrBuilder.atEnd(blocks.get(0)).switchOn(IntConstant.i32(0), blocks.get(1));
    IrBuilder.atEnd(blocks.get(1)).store(IntConstant.i32(0), function.argument(0));
    for (int i = 2; i < MANY; i++) {
      fan.addCase(IntConstant.i32(i), blocks.get(i));
      IrBuilder.atEnd(blocks.get(i - 1)).branch(blocks.get(i));
    }
    IrBuilder last = IrBuilder.atEnd(blocks.get(MANY - 1));
    last.load("v", IntType.I32, function.argument(0));
    last.retVoid();
    MemorySsa ssa = MemorySsa.of(module, function).copy();
    assertThat(ssa.walker().withLimit(MANY).explain(access(ssa, "v")).steps()).hasSize(MANY);
    assertThat(erase(ssa, 1, TrivialPhis.REMOVE)).hasSize(MANY - 2);
    assertThat(ssa.verify()).hasToString("MemorySSA is right");
  }
}
