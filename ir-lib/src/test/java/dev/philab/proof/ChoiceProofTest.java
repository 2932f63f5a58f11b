package dev.philab.proof;

import java.util.List;
import org.junit.jupiter.api.Test;

/** Results that LLVM leaves open: the bits of a NaN, fused arithmetic, and what undef gives. */
class ChoiceProofTest {
  @Test
  void aNanMayNotGainAPayload() {
    String text =
        """
        define half @src(half noundef %x) {
          %c = fcmp uno half %x, %x
          call void @llvm.assume(i1 %c)
          %r = fdiv half 0.0, 0.0
          ret half %r
        }
        """;

    Pair.edited(text, "fdiv half 0.0, 0.0", "fadd half %x, 0.0").isNotProved();
    Pair.edited(
            text.replace("fdiv half 0.0, 0.0", "fadd half %x, 0.0"),
            "fadd half %x, 0.0",
            "fdiv half 0.0, 0.0")
        .isProved();
    Pair.edited(
            text.replace("fdiv half 0.0, 0.0", "fadd half %x, 0.0"),
            "fadd half %x, 0.0",
            "fmul half %x, 1.0")
        .isProved();
  }

  @Test
  void aNanThatIsUsedTwiceHasTheSameBitsTwice() {
    String text =
        """
        declare void @show(float, float)
        define void @src() {
          %a = fdiv float 0.0, 0.0
          %b = fdiv float 0.0, 0.0
          call void @show(float %a, float %a)
          ret void
        }
        """;

    Pair.edited(text, "%a, float %a", "%a, float %b").isNotProved();
    Pair.edited(text, "%a, float %a", "0x7FF8000000000000, float 0xFFF8000000000000").isNotProved();
    Pair.edited(
            text.replace("%a, float %a", "%a, float %b"),
            "%b = fdiv float 0.0, 0.0",
            "%b = fneg float %a",
            "%a, float %b",
            "%a, float %a")
        .isProved();
  }

  @Test
  void anOperationMayBeCopiedIntoBothBranches() {
    String text =
        """
        define i32 @src(i1 %c, float %x) {
          %a = fadd float %x, 1.0
          %r = bitcast float %a to i32
          br i1 %c, label %left, label %right
        left:
          ret i32 %r ; left
        right:
          ret i32 %r ; right
        }
        """;

    Pair.edited(
            text,
            "%a = fadd float %x, 1.0\n  %r = bitcast float %a to i32",
            "",
            "ret i32 %r ; left",
            "%a = fadd float %x, 1.0\n%r = bitcast float %a to i32\nret i32 %r",
            "ret i32 %r ; right",
            "%b = fadd float %x, 1.0\n%s = bitcast float %b to i32\nret i32 %s")
        .isProved();
  }

  @Test
  void fmuladdMayRoundOnceOrTwice() {
    String text =
        """
        define half @src(half noundef %a, half noundef %b, half noundef %c) {
          %m = fmul half %a, %b
          %r = call half @llvm.fmuladd(half %a, half %b, half %c)
          ret half %r
        }
        """;

    Pair.edited(text, "call half @llvm.fmuladd(half %a, half %b, half %c)", "fadd half %m, %c")
        .isProved();
    Pair.edited(text, "fmuladd", "fma").isProved();
    Pair.edited(text.replace("fmuladd", "fma"), "llvm.fma", "llvm.fmuladd").isNotProved();
    Pair.edited(
            text.replace("fmuladd", "fma"),
            "call half @llvm.fma(half %a, half %b, half %c)",
            "fadd half %m, %c")
        .isNotProved();
  }

  @Test
  void aTestOfUndefMayComeOutEitherWay() {
    String text =
        """
        define void @src(i8 noundef %x) {
          %v = add i8 undef, %x
          %c = icmp eq i8 %v, 7
          br i1 %c, label %done, label %done
        done:
          ret void
        }
        """;

    Pair.edited(text, "ret void", "unreachable").isProved();
    Pair.edited(text.replace("add i8", "and i8"), "ret void", "unreachable").isNotProved();
    Pair.edited(text.replace("add i8 undef, %x", "freeze i8 undef"), "ret void", "unreachable")
        .isNotProved();
  }

  @Test
  void branchesOnWhatMayBeUndefAreJoinedOnlyBySelect() {
    String text =
        """
        define i8 @src(i8 %x, i8 %y) {
          %a = icmp eq i8 %x, 1
          %b = icmp eq i8 %x, 2
          %c = icmp eq i8 %y, 3
          %ab = select i1 %a, i1 true, i1 %b
          %all = select i1 %ab, i1 true, i1 %c
          br i1 %a, label %yes, label %second
        second:
          br i1 %b, label %yes, label %third
        third:
          br i1 %c, label %yes, label %no
        yes:
          ret i8 1
        no:
          ret i8 0
        }
        """;

    Pair.edited(text, "%a, label %yes, label %second", "%all, label %yes, label %no").isProved();
    Pair.edited(
            text.replace("select i1 %ab, i1 true, i1 %c", "or i1 %ab, %c"),
            "%a, label %yes, label %second",
            "%all, label %yes, label %no")
        .isNotProved();
    Pair.edited(
            text.replace("%ab, i1 true, i1 %c", "%c, i1 true, i1 %ab"),
            "%a, label %yes, label %second",
            "%all, label %yes, label %no")
        .isNotProved();
    Pair.edited(
            text.replace("%ab, i1 true, i1 %c", "%ab, i1 %c, i1 false"),
            "%a, label %yes, label %second",
            "%all, label %yes, label %no")
        .isNotProved();
  }

  @Test
  void aBranchOnSomeBitsSaysNothingOfTheOthers() {
    String text =
        """
        define i8 @src(i8 %x) {
          %low = and i8 %x, 1
          %c = icmp eq i8 %low, 0
          br i1 %c, label %done, label %done
        done:
          %r = shl i8 %x, 1
          ret i8 %r
        }
        """;

    Pair.edited(text, "shl i8 %x, 1", "add i8 %x, %x").isNotProved();
    Pair.edited(
            text.replace("shl i8 %x", "shl i8 %low")
                .replace("br i1 %c, label %done, label %done", "switch i8 %low, label %done []"),
            "shl i8 %low, 1",
            "add i8 %low, %low")
        .isProved();
  }

  @Test
  void aMaskMayGoOnlyIfItKeepsEveryBitThatCanBeSet() {
    String text =
        """
        define i32 @src(i32 %x) {
          %s = lshr i32 %x, 23
          %r = and i32 %s, 511
          ret i32 %r
        }
        """;

    Pair.edited(text, "ret i32 %r", "ret i32 %s").isProved();
    Pair.edited(text.replace("511", "255"), "ret i32 %r", "ret i32 %s").isNotProved();
    Pair.edited(text.replace("lshr", "ashr"), "ret i32 %r", "ret i32 %s").isNotProved();
    Pair.edited(text.replace("lshr", "shl"), "ret i32 %r", "ret i32 %s").isNotProved();
  }

  @Test
  void aCastToWiderLanesAndBackMayGoButNotCome() {
    String text =
        """
        define <2 x i8> @src(<2 x i8> %x) {
          %wide = bitcast <2 x i8> %x to i16
          %back = bitcast i16 %wide to <2 x i8>
          ret <2 x i8> %back
        }
        """;

    Pair.edited(text, "> %back", "> %x").isProved();
    Pair.edited(text.replace("> %back", "> %x"), "ret <2 x i8> %x", "ret <2 x i8> %back")
        .isNotProved();
  }

  @Test
  void aTruncationMayGoOnlyIfItLosesNoBit() {
    String text =
        """
        define i32 @src(i8 noundef %x) {
          %w = zext i8 %x to i32
          %d = sdiv i32 %w, 2
          %t = trunc i32 %d to i7
          %r = zext i7 %t to i32
          ret i32 %r
        }
        """;

    Pair.edited(text, "ret i32 %r", "ret i32 %d").isProved();
    Pair.edited(text.replace("i7", "i6"), "ret i32 %r", "ret i32 %d").isNotProved();
    Pair.edited(text.replace("%w, 2", "%w, -2"), "ret i32 %r", "ret i32 %d").isNotProved();
    Pair.edited(text.replace("zext i8", "sext i8"), "ret i32 %r", "ret i32 %d").isNotProved();
  }

  @Test
  void anOperationMayLeaveALoopButNotEnterIt() {
    for (String operation :
        List.of("fdiv float %x, %x", "fmul afn float %x, 3.0", "call float @pure(float undef)")) {
      String text =
          """
          declare void @show(float)
          declare float @pure(float) memory(none) nounwind willreturn speculatable
          define void @src(float noundef %x) {
          entry:
            %before = OPERATION
            br label %loop
          loop:
            %inside = OPERATION
            call void @show(float %before)
            br label %loop
          }
          """
              .replace("OPERATION", operation);
      Pair.edited(text, "(float %before", "(float %inside").isNotProved();
      Pair.edited(
              text.replace("(float %before", "(float %inside"),
              "%inside = " + operation,
              "",
              "(float %inside",
              "(float %before")
          .isProved();
    }
  }
}
