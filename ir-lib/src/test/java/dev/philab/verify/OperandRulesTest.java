package dev.philab.verify;

import static org.assertj.core.api.Assertions.assertThat;

import dev.philab.ir.Alloca;
import dev.philab.ir.IntConstant;
import dev.philab.ir.IntType;
import dev.philab.ir.IrModule;
import dev.philab.ir.PointerType;
import dev.philab.programs.BlockGraph;
import dev.philab.text.IrParser;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OperandRulesTest {
  private static List<String> causes(String instruction) {
    String text =
        """
        %%opaque = type opaque
        declare void @throws(ptr swifterror)
        declare void @llvm.lifetime.start.p0(ptr)
        declare i32 @llvm.ctlz.i32(i32, i1 immarg)
        define void @f(i1 %%c, i32 %%i, float %%x, ptr %%p, <2 x i32> %%v) {
          %s
        next:
          ret void
        }
        """
            .formatted(
                instruction.contains("%next") ? instruction : instruction + "\n br label %next");
    return Verifier.verify(IrParser.parse(text)).stream().map(Fault::cause).toList();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          add float %x, %x | an operand of add must be an integer, but %x is float
          fneg i32 %i | must be a floating-point number
          icmp eq float %x, %x | must be an integer or a pointer
          fcmp oeq ptr %p, %p | must be a floating-point number
          zext i32 %i to i8 | zext cannot convert i32 to i8
          ptrtoaddr ptr %p to i32 | must give i64
          select i32 %i, i32 0, i32 1 | the condition of select must be i1
          select i1 %c, i32 %i, float %x | two values of one type
          select nnan i1 %c, i32 0, i32 1 | nnan is for floating-point results
          select i1 %c, token none, token none | cannot choose a token
          extractelement i32 %i, i32 0 | must be a vector
          insertelement <2 x i32> %v, float %x, i32 0 | the new element
          shufflevector <2 x i32> %v, <2 x i32> %v, <2 x i32> %v | must be a constant vector
          shufflevector <2 x i32> %v, <2 x i32> %v, <1 x i32> <i32 4> | only 0 to 3
          alloca %opaque | needs a type with a size
          alloca i32, float %x | the count of alloca must be an integer
          load i32, i32 %i | the address of load must be a pointer
          load atomic i32, ptr %p release, align 4 | cannot have the ordering release
          load atomic i32, ptr %p acquire | must state its alignment
          load atomic i24, ptr %p acquire, align 4 | and i24 is not
          store atomic i32 0, ptr %p acquire, align 4 | cannot have the ordering acquire
          atomicrmw fadd ptr %p, i32 1 seq_cst | atomicrmw fadd cannot work atomically on i32
          cmpxchg ptr %p, i32 0, i32 1 seq_cst acq_rel | a cmpxchg that fails
          fence monotonic | a fence cannot have the ordering monotonic
          getelementptr i32, ptr %p, float %x | must be an integer
          getelementptr i32, ptr %p, i32 0, i32 0 | one index too many
          getelementptr { i32 }, ptr %p, i32 0, i32 %i | a constant i32 less than 1
          getelementptr i32, <4 x ptr> poison, <2 x i32> %v | must be <4 x i32>
          getelementptr { <vscale x 1 x i8> }, ptr %p, i32 1 | no fixed offsets
          call void (...) %p(label %next) br label %next | must be a value
          call void (i32) %p() | takes 1 argument, but the call passes 0
          call void (i32) %p(float %x) | argument 1 of call must be i32
          call void %p(token none) | not an intrinsic cannot take or return token
          call i32 @llvm.ctlz.i32(i32 %i, i1 %c) | must be a literal number
          call i64 @llvm.ctlz.i32(i32 %i, i1 true) | is declared as
          call void @llvm.lifetime.start.p0(ptr %p) | must name an alloca
          musttail call void %p() | must be followed by a ret
          store ptr @llvm.ctlz.i32, ptr %p | it can only be called
          br i32 %i, label %next, label %next | the condition of br must be i1
          switch i32 %i, label %next [ i8 0, label %next ] | each case of switch must be i32
          switch i1 %c, label %next [ i1 0, label %next i1 0, label %next ] | two cases for false
          indirectbr i32 %i, [ label %next ] | must be a pointer
          %e = alloca swifterror ptr br label %j j: phi ptr [ %e, %0 ] | %e is swifterror
          %e = alloca swifterror ptr store ptr %e, ptr %p | %e is swifterror
          %e = alloca swifterror ptr call void %p(ptr %e) | %e is swifterror
          alloca swifterror i32 | holds one pointer
          call void @throws(ptr %p) | and %p is neither
          call void %p(ptr nest %p, ptr nest %p) | only one parameter can be 'nest'
          call void @llvm.x86.tilestored64.internal(i16 1, i16 1, ptr %p, i64 1, x86_amx undef) | cannot be a constant
          store x86_amx zeroinitializer, ptr %p | has no zeroinitializer
          alloca x86_amx | no stack slot
          """)
  void anIllTypedInstructionHasOneFault(String instruction, String cause) {
    assertThat(causes(instruction)).singleElement().asString().contains(cause);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "select nnan i1 %c, [2 x float] poison, [2 x float] poison",
        "getelementptr { i32 }, ptr %p, <2 x i32> %v, <2 x i32> zeroinitializer",
        "call void @f(float %x)",
        "call void (i32, ...) %p(i32 %i, float %x)",
        "call void @llvm.lifetime.start.p0(ptr poison)",
        "call void @llvm.lifetime.end.p0i8(i64 4, ptr %p)",
        "atomicrmw xchg ptr %p, ptr %p monotonic",
        "%e = alloca swifterror ptr store ptr null, ptr %e call void @throws(ptr %e)",
        "call void %p(x86_amx undef)"
      })
  void anUnusualInstructionCanBeValid(String instruction) {
    assertThat(causes(instruction)).isEmpty();
  }

  @Test
  void aSwiftErrorParameterHasNoAddressAndNoVariableHoldsATile() {
    IrModule module =
        IrParser.parse(
            """
            @tile = external global x86_amx
            define ptr @f(ptr swifterror %e) {
              ret ptr %e
            }
            """);
    assertThat(Verifier.verify(module)).singleElement().asString().contains("%e is swifterror");
    assertThat(Verifier.verifyGlobals(module))
        .containsExactly("@tile: no variable can hold an x86_amx");
  }

  @Test
  void anAlignmentThatTheParserWouldRefuseIsAFaultWhenBuilt() {
    IrModule module = BlockGraph.chain(1).module();
    module
        .function("f")
        .entry()
        .prepend(new Alloca(IntType.I8, IntConstant.i32(1), 3, PointerType.PTR));
    assertThat(Verifier.verify(module))
        .map(Fault::cause)
        .containsExactly("an alignment must be a power of two up to 2^32, not 3");
  }
}
