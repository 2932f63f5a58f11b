package dev.philab.dataflow;

import static dev.philab.dataflow.BuiltInAnalysis.AVAILABLE_EXPRESSIONS;
import static dev.philab.dataflow.BuiltInAnalysis.CONSTANTS;
import static dev.philab.dataflow.BuiltInAnalysis.LIVE_VARIABLES;
import static dev.philab.dataflow.BuiltInAnalysis.REACHING_DEFINITIONS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.philab.ir.FloatType;
import dev.philab.ir.IrModule;
import dev.philab.semantics.FloatRounding;
import dev.philab.sketch.Sketch;
import dev.philab.verify.Verifier;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DataflowTest {
  private static ProgramVariables sketch(String text) {
    Sketch sketch = Sketch.parse(text);
    return new ProgramVariables(sketch.module(), sketch.function());
  }

  private static ProgramVariables ir(String text) {
    IrModule module = Verifier.parse(text);
    return new ProgramVariables(module, module.function("f"));
  }

  private static String in(ProgramVariables code, BuiltInAnalysis analysis, String block) {
    return String.join(
        ", ", new Dataflow(code).solve(analysis).describeIn(code.function().block(block)));
  }

  @Test
  void constantsAreFoldedButNotAcrossAJoin() {
    ProgramVariables code =
        sketch(
            """
            entry: k = 6 * 7; z = k < 50 ? 1 : 0 -> left, right
            left: a = 2; b = 3; u = k / 0 -> join
            right: a = 3; b = 2; once = k - 43 -> join
            join: sum = a + b -> exit
            """);
    assertThat(in(code, CONSTANTS, "exit"))
        .isEqualTo("k = 42, once = -1, z = 1, a = NAC, b = NAC, sum = NAC, u = NAC");
  }

  @Test
  void phisReadBeforeAnyOfThemIsWritten() {
    ProgramVariables code =
        ir(
            """
            define void @f() {
            entry:
              br label %loop
            loop:
              %a = phi i32 [ 1, %entry ], [ 2, %loop ]
              %b = phi i32 [ 2, %entry ], [ %a, %loop ]
              %c = phi i32 [ 7, %entry ], [ %c, %loop ]
              %d = phi i32 [ undef, %entry ], [ %c, %loop ]
              br label %loop
            }
            """);
    assertThat(in(code, CONSTANTS, "loop")).isEqualTo("c = 7, d = 7, a = NAC, b = NAC");
  }

  @Test
  void aCallOrAPartialStoreMayDefineOnlyASlotThatItCanReach() {
    ProgramVariables code =
        ir(
            """
            declare void @set(ptr)
            define i32 @f() {
              %1 = alloca i32
              %2 = alloca i32
              %3 = alloca i32
              store i32 1, ptr %1
              store i32 2, ptr %2
              store i32 256, ptr %3
              br label %4
            4:
              call void @set(ptr %2)
              store i8 1, ptr %3
              br label %5
            5:
              %6 = load i32, ptr %3
              ret i32 %6
            }
            """);
    assertThat(in(code, REACHING_DEFINITIONS, "5")).isEqualTo("%1@0, %2@0, %2@4, %3@0, %3@4");
    assertThat(in(code, CONSTANTS, "5")).isEqualTo("%1 = 1, %2 = NAC, %3 = NAC");
    assertThat(in(code, LIVE_VARIABLES, "4")).isEqualTo("%2, %3");
  }

  @Test
  void whatFillsAWholeSlotOverwritesIt() {
    ProgramVariables code =
        ir(
            """
            declare void @use(ptr, ptr, ptr, ptr, ptr)
            define void @f(i64 %n) {
            entry:
              %set = alloca [4 x i32]
              %copied = alloca { i32, i32 }
              %punned = alloca { i32, i32 }
              %half = alloca [4 x i32]
              %some = alloca [4 x i32]
              call void @llvm.memset.p0.i64(ptr %set, i8 0, i64 16, i1 false)
              store i64 %n, ptr %punned
              call void @llvm.memcpy.p0.p0.i64(ptr %copied, ptr %half, i64 8, i1 false)
              call void @llvm.memset.p0.i64(ptr %half, i8 0, i64 8, i1 false)
              call void @llvm.memset.p0.i64(ptr %some, i8 0, i64 %n, i1 false)
              br label %exit
            exit:
              call void @use(ptr %set, ptr %copied, ptr %punned, ptr %half, ptr %some)
              ret void
            }
            """);
    assertThat(in(code, LIVE_VARIABLES, "entry")).isEqualTo("half, n, some");
    assertThat(in(code, CONSTANTS, "exit")).contains("punned = NAC", "set = NAC");
  }

  @Test
  void floatsAreWrittenAsInC() {
    ProgramVariables code =
        ir(
            """
            define void @f(double %x) {
            entry:
              %a = fadd float 0x3FB99999A0000000, 0.0
              %b = fmul double 2.0, 100.0
              %c = fmul double -1.0, 0.0
              %d = fadd double 0.1, 0.2
              %e = fdiv double %x, 1.0e300
              br label %exit
            exit:
              call void (...) @use(float %a, double %b, double %c, double %d)
              ret void
            }
            declare void @use(...)
            """);
    assertThat(in(code, CONSTANTS, "exit"))
        .startsWith("a = 0.1, b = 200.0, c = -0.0, d = 0.30000000000000004");
    assertThat(in(code, AVAILABLE_EXPRESSIONS, "exit")).contains("x / 1E+300");
  }

  @Test
  void aHalfHasItsOwnShortestDigits() {
    assertThat(FactText.of(FloatRounding.nearest(FloatType.HALF, 0.1))).isEqualTo("0.1");
  }

  @Test
  void digitsInNamesAreSortedAsNumbers() {
    List<String> sorted =
        List.of("v", "v1@B2", "v1@B10", "v2", "v10", "w", "%9", "%9@3", "%9@12", "%10");
    assertThat(FactText.members(Set.copyOf(sorted))).isEqualTo(sorted);
  }

  @Test
  void bitVectorsAndAnyUndefAreDescribedLikeOurFacts() {
    assertThat(FactText.members(BitSet.valueOf(new long[] {0b101}))).containsExactly("0", "2");
    assertThat(FactText.members(Map.of("x", "UNDEF", "y", 3))).containsExactly("y = 3");
  }

  @Test
  void aLongjmpMayNeedAndChangeAnySlot() {
    ProgramVariables code =
        ir(
            """
            declare i32 @setjmp(ptr) returns_twice
            declare void @work()
            define i32 @f(ptr %env) {
            entry:
              %x = alloca i32
              store i32 1, ptr %x
              %again = call i32 @setjmp(ptr %env)
              %first = icmp eq i32 %again, 0
              br i1 %first, label %set, label %caught
            set:
              store i32 2, ptr %x
              br label %jump
            jump:
              call void @work()
              ret i32 0
            caught:
              %v = load i32, ptr %x
              ret i32 %v
            }
            """);
    assertThat(in(code, CONSTANTS, "caught")).contains("x = NAC");
    assertThat(in(code, LIVE_VARIABLES, "jump")).isEqualTo("x");
  }

  @Test
  void whatIsVolatileIsNeitherConstantNorAnExpression() {
    ProgramVariables code =
        ir(
            """
            define void @f() {
            entry:
              %x = alloca i32
              %y = alloca i64
              %z = alloca i32
              store i32 1, ptr %x
              %a = load volatile i32, ptr %x
              %b = add i32 %a, 1
              store i32 %b, ptr %z
              %c = load i32, ptr %z
              %d = sext i32 %c to i64
              %e = udiv i64 %d, 2
              store i64 %e, ptr %y
              store volatile i32 2, ptr %x
              br label %exit
            exit:
              ret void
            }
            """);
    assertThat(in(code, CONSTANTS, "exit")).contains("x = NAC", "z = NAC");
    assertThat(in(code, AVAILABLE_EXPRESSIONS, "exit")).isEqualTo("sext.i64(z) udiv 2");
  }

  @Test
  void followingTheFlowTakesOneRoundOfAChainAndGoingAgainstItOneForEachBlock() {
    ProgramVariables code = sketch("a: x = 1 -> b\nb -> c\nc -> d\nd: return x");
    DataflowResult<?> along = new Dataflow(code).solve(REACHING_DEFINITIONS);
    DataflowResult<?> against =
        new Dataflow(code).order(WorklistOrder.POSTORDER).solve(REACHING_DEFINITIONS);
    assertThat(List.of(along.visits(), along.rounds().orElseThrow())).containsExactly(4, 1);
    assertThat(List.of(against.visits(), against.rounds().orElseThrow())).containsExactly(7, 4);
  }

  @Test
  void aLongOutputIsToldAsAChangeOfTheInput() {
    List<String> many = IntStream.range(10, 70).mapToObj(number -> "v" + number).toList();
    List<String> other = Stream.concat(many.stream().skip(1), Stream.of("w")).toList();
    FactDisplay.Sides sides = FactDisplay.ALL.sides(Direction.BACKWARD, other, many);
    assertThat(sides.in()).isEqualTo("as OUT, with w; without v10");
    assertThat(sides.out()).startsWith("v10, v11").endsWith("v35, … 34 more");
  }
}
