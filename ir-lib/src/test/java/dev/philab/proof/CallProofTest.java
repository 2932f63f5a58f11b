package dev.philab.proof;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Changes to calls, each right one beside a wrong one. */
class CallProofTest {
  @ParameterizedTest
  @CsvSource({"ffs, 24, 4", "ffs, 0, 0", "ffs, -2147483648, 32", "abs, -7, 7"})
  void libraryArithmeticHasItsValue(String function, int argument, int result) {
    String text =
        """
        declare i32 @%s(i32)
        define i32 @src() {
          %%r = call i32 @%s(i32 %d)
          ret i32 %%r
        }
        """
            .formatted(function, function, argument);
    String call = "%%r = call i32 @%s(i32 %d)".formatted(function, argument);

    Pair.edited(text, call, "%r = add i32 0, " + result).isProved();
    Pair.edited(text, call, "%r = add i32 1, " + result).isNotProved();
    Pair.edited(text.replace("(i32)", "(i32) nobuiltin"), call, "%r = add i32 0, " + result)
        .isNotProved();
  }

  @Test
  void memcmpOrdersByTheFirstByteThatDiffers() {
    String text =
        """
        declare i32 @memcmp(ptr, ptr, i64)
        declare i16 @llvm.bswap.i16(i16)
        define i1 @src(i16 noundef %x, i16 noundef %y) {
          %a = alloca i16
          %b = alloca i16
          store i16 %x, ptr %a
          store i16 %y, ptr %b
          %sx = call i16 @llvm.bswap.i16(i16 %x)
          %sy = call i16 @llvm.bswap.i16(i16 %y)
          %order = call i32 @memcmp(ptr %a, ptr %b, i64 2)
          %less = icmp slt i32 %order, 0
          ret i1 %less
        }
        """;

    Pair.edited(text, "icmp slt i32 %order, 0", "icmp ult i16 %sx, %sy").isProved();
    Pair.edited(text, "icmp slt i32 %order, 0", "icmp ult i16 %x, %y").isRefuted();
    Pair.edited(text, "icmp slt i32 %order, 0", "icmp eq i32 %order, -1").isNotProved();
  }

  @Test
  void freeOfNullDoesNothing() {
    String text =
        """
        declare void @free(ptr)
        define void @src(ptr %p) {
          %some = icmp ne ptr %p, null
          br i1 %some, label %release, label %done
        release:
          call void @free(ptr %p)
          br label %done
        done:
          ret void
        }
        """;

    Pair.edited(text, "br i1 %some", "br i1 true").isProved();
    Pair.edited(text, "br i1 %some", "br i1 false").isNotProved();
  }

  @Test
  void aCallThatOnlyReadsNeedNotBeRepeatedButMayNotBeDropped() {
    String text =
        """
        declare i8 @peek(ptr) memory(read)
        define i8 @src(ptr noundef %p) {
          %a = call i8 @peek(ptr %p)
          ; between
          %b = call i8 @peek(ptr %p)
          ret i8 %b
        }
        """;
    String[] reuse = {"%b = call i8 @peek(ptr %p)", "%b = add i8 %a, 0"};

    Pair.edited(text, reuse).isProved();
    Pair.edited(text.replace("; between", "store i8 1, ptr %p"), reuse).isNotProved();
    Pair.edited(text.replace("ret i8 %b", "ret i8 0"), "call i8 @peek(ptr %p)", "add i8 0, 0")
        .isNotProved();
  }

  @Test
  void aCallInANounwindFunctionIsNounwind() {
    String text =
        """
        declare void @work()
        define void @src() nounwind {
          call void @work()
          ret void
        }
        """;
    String[] marked = {"call void @work()", "call void @work() nounwind"};

    Pair.edited(text, marked).isProved();
    Pair.edited(text.replace(" nounwind", ""), marked).isNotProved();
  }

  @Test
  void theResultsOfTwoCallsAreUndefIndependently() {
    String text =
        """
        declare i8 @next()
        define i8 @src() {
          %a = call i8 @next()
          %b = call i8 @next()
          %less = sub i8 0, %b
          %r = add i8 %a, %less
          ret i8 %r
        }
        """;

    Pair.edited(text, "add i8 %a, %less", "sub i8 %a, %b").isProved();
    Pair.edited(text.replace("add i8 %a, %less", "mul i8 %a, 2"), "mul i8 %a, 2", "add i8 %a, %a")
        .isNotProved();
  }

  @Test
  void aCounterThatStartsAtZeroAndCannotOverflowIsNotNegative() {
    String text =
        """
        declare i1 @visit(i64)
        define void @src() {
        entry:
          br label %loop
        loop:
          %i = phi i32 [ 0, %entry ], [ %next, %loop ]
          %wide = sext i32 %i to i64
          %more = call i1 @visit(i64 %wide)
          %next = add nsw i32 %i, 1
          br i1 %more, label %loop, label %exit
        exit:
          ret void
        }
        """;

    Pair.edited(text, "sext", "zext nneg").isProved();
    Pair.edited(text.replace("add nsw", "add"), "sext", "zext nneg").isNotProved();
    Pair.edited(text.replace("[ 0,", "[ -1,"), "sext", "zext nneg").isNotProved();
  }

  @Test
  void anArrayOfVariableSizeLivesUntilTheStackIsRestored() {
    String text =
        """
        declare ptr @llvm.stacksave.p0()
        declare void @llvm.stackrestore.p0(ptr)
        declare void @fill(ptr)
        define i8 @src(i32 noundef %n) {
          %saved = call ptr @llvm.stacksave.p0()
          %array = alloca i8, i32 %n
          call void @fill(ptr %array)
          %first = load i8, ptr %array
          %twice = mul i8 %first, 2
          call void @llvm.stackrestore.p0(ptr %saved)
          ret i8 %twice
        }
        """;

    Pair.edited(text, "mul i8 %first, 2", "shl i8 %first, 1").isProved();
    Pair.edited(text, "alloca i8, i32 %n", "alloca i8, i32 1").isNotProved();
    Pair.edited(text, "ret i8", "%late = load i8, ptr %array\nret i8").isNotProved();
  }

  @Test
  void localUnnamedAddrIsNoCallingConvention() {
    Pair.edited("define void @src() { ret void }", "()", "() local_unnamed_addr").isProved();
  }
}
