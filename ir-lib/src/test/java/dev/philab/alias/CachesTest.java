package dev.philab.alias;

import static org.assertj.core.api.Assertions.assertThat;

import dev.philab.analysis.CycleInfo;
import dev.philab.analysis.FlowGraph;
import dev.philab.ir.AttributeList;
import dev.philab.ir.BasicBlock;
import dev.philab.ir.Call;
import dev.philab.ir.Exit;
import dev.philab.ir.Function;
import dev.philab.ir.Instruction;
import dev.philab.ir.IntConstant;
import dev.philab.ir.IrModule;
import dev.philab.ir.MemoryInstruction;
import dev.philab.programs.RandomProgram;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class CachesTest {
  private final Example example =
      Example.of(
          """
      declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
      declare void @pure() memory(none)
      declare void @any()
      define void @f(ptr %p) {
        call void @llvm.memset.p0.i64(ptr %p, i8 0, i64 4, i1 false)
        call void @pure()
        call void @any() memory(read)
        ret void
      }
      """);
  private final Effects effects = example.aliases().effects();

  @Test
  void aCallIsDecodedAgainWhenItBecomesVolatile() {
    Call memset = example.calls().get(0);
    assertThat(effects.isVolatile(memset)).isFalse();
    memset.use(3).set(IntConstant.TRUE);
    assertThat(effects.isVolatile(memset)).isTrue();
  }

  @Test
  void aCallIsDecodedAgainWhenItsBundlesOrItsCalleeChange() {
    Call call = example.calls().get(1);
    assertThat(effects.onMemory(call)).isEqualTo(ModRef.NONE);
    call.setBundles(List.of(new Call.Bundle("\"unknown\"", List.of())));
    assertThat(effects.onMemory(call)).isEqualTo(ModRef.MOD_REF);
    call.setBundles(List.of());
    assertThat(effects.onMemory(call)).isEqualTo(ModRef.NONE);
    call.replaceOperand(call.callee(), example.module().function("any").symbol());
    assertThat(effects.onMemory(call)).isEqualTo(ModRef.MOD_REF);
  }

  @Test
  void aCallIsDecodedAgainWhenItsAttributesOrItsCalleesChange() {
    Call call = example.calls().get(2);
    assertThat(effects.onMemory(call)).isEqualTo(ModRef.REF);
    call.setAttributes(AttributeList.EMPTY);
    assertThat(effects.onMemory(call)).isEqualTo(ModRef.MOD_REF);
    IrModule module = example.module();
    module.put(module.function("pure").copyAs(module.function("any").symbol()));
    assertThat(effects.onMemory(call)).isEqualTo(ModRef.NONE);
  }

  @Test
  void aCallIsDecodedAgainWhenItsCalleeGetsABody() {
    Example library =
        Example.of(
            """
        declare i64 @strlen(ptr)
        define void @f(ptr %p) {
          %length = call i64 @strlen(ptr %p)
          ret void
        }
        """);
    Effects refined = library.aliases().with(Refinement.LIBRARY_FUNCTIONS).effects();
    Call call = library.calls().get(0);
    assertThat(refined.onMemory(call)).isEqualTo(ModRef.REF);
    library.module().function("strlen").addBlock("entry").append(Exit.unreachable());
    assertThat(refined.onMemory(call)).isEqualTo(ModRef.MOD_REF);
  }

  @Property(seed = "1", tries = 10)
  void leavingOutReasonsChangesNoAnswer(@ForAll long seed) {
    for (RandomProgram kind : List.of(RandomProgram.ADDRESSES, RandomProgram.STORES)) {
      IrModule module = kind.module(seed);
      for (Function function : module.definitions()) {
        AliasAnalysis aliases = new AliasAnalysis(module, function);
        answersAlikeWithoutReasons(aliases);
        answersAlikeWithoutReasons(aliases.acrossIterations());
      }
    }
  }

  private static void answersAlikeWithoutReasons(AliasAnalysis full) {
    AliasAnalysis plain = full.withoutReasons();
    List<Instruction> code = full.function().instructions();
    for (MemoryLocation place :
        code.stream().flatMap(each -> full.location(each).stream()).toList()) {
      for (Instruction other : code) {
        assertThat(plain.modRef(other, place).effect())
            .isEqualTo(full.modRef(other, place).effect());
        if (other instanceof MemoryInstruction access) {
          AliasResult expected = full.alias(place, full.location(access).orElseThrow());
          assertThat(plain.alias(place, access).kind()).isEqualTo(expected.kind());
          assertThat(plain.alias(place, access).offset()).isEqualTo(expected.offset());
        }
      }
    }
  }

  @Property(seed = "1", tries = 50)
  void anInstructionMayRepeatIfItIsInACycleOrUnreachable(@ForAll long seed) {
    for (Function function : RandomProgram.SLOTS.module(seed).definitions()) {
      FlowGraph graph = FlowGraph.of(function);
      CycleInfo cycles = CycleInfo.of(graph);
      Repetition repetition = new Repetition(function, null);
      for (BasicBlock block : function.blocks()) {
        assertThat(repetition.mayRepeat(block.terminator()))
            .isEqualTo(!graph.isReachable(block) || cycles.cycleOf(block).isPresent());
      }
    }
  }
}
