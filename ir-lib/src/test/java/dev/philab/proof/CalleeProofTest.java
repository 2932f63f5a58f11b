package dev.philab.proof;

import org.junit.jupiter.api.Test;

/** What is known of a callee without its body. Each right change has a wrong one. */
class CalleeProofTest {
  @Test
  void aCallReachesOneOfItsCallees() {
    String text =
        """
        declare void @f()
        declare void @g()
        define void @src(ptr %p) {
          call void %p(), !callees !0
          ret void
        }
        !0 = !{ptr @f}
        """;

    Pair.edited(text, "%p(), !callees !0", "@f()").isProved();
    Pair.edited(text, "%p(), !callees !0", "@g()").isNotProved();
    Pair.edited(text.replace("{ptr @f}", "{ptr @f, ptr @g}"), "%p(), !callees !0", "@f()")
        .isNotProved();
    Pair.edited(text.replace(", !callees !0", ""), "%p()", "%p(), !callees !0").isNotProved();
  }

  @Test
  void aFunctionKeepsItsPromisesWhenCalledThroughAPointer() {
    String text =
        """
        declare i8 @f(i8 returned) nosync
        define i8 @src(ptr noundef %p, i8 %x) {
          %c = icmp eq ptr %p, @f
          call void @llvm.assume(i1 %c)
          %r = call i8 %p(i8 %x)
          ret i8 %r
        }
        """;

    Pair.edited(text, "%p(i8", "@f(i8").isProved();
    Pair.edited(text, "ret i8 %r", "ret i8 %x").isProved();
    Pair.edited(text, "%p(i8 %x)", "@f(i8 %x) nofree").isNotProved();
    Pair.edited(text.replace("icmp eq", "icmp ne"), "ret i8 %r", "ret i8 %x").isNotProved();
  }

  @Test
  void aCallThatOnlyWritesHiddenMemoryNeedNotBeRepeated() {
    String text =
        """
        declare void @set(i8) memory(inaccessiblemem: write)
        define void @src() {
          call void @set(i8 1)
          call void @set(i8 1) ; again
          ret void
        }
        """;

    Pair.edited(text, "call void @set(i8 1) ; again", "").isProved();
    Pair.edited(text.replace(": write", ": readwrite"), "call void @set(i8 1) ; again", "")
        .isNotProved();
    Pair.edited(
            text.replace("call void @set(i8 1)\n", "call void @set(i8 1)\ncall void @set(i8 2)\n"),
            "call void @set(i8 1) ; again",
            "")
        .isNotProved();
    Pair.edited(
            text.replace("call void @set(i8 1) ; again", ""),
            "ret void",
            "call void @set(i8 1)\nret void")
        .isNotProved();
  }

  @Test
  void twoCallsWithUndefMayAgreeButNeedNot() {
    String text =
        """
        declare i8 @get(i8) memory(read)
        define i8 @src() {
          %a = call i8 @get(i8 undef)
          %b = add i8 %a, 0
          ret i8 %b
        }
        """;

    Pair.edited(text, "add i8 %a, 0", "call i8 @get(i8 undef)").isNotProved();
    Pair.edited(
            text.replace("add i8 %a, 0", "call i8 @get(i8 undef)"),
            "%b = call i8 @get(i8 undef)",
            "%b = add i8 %a, 0")
        .isProved();
  }

  @Test
  void noCallFreesAGlobal() {
    String text =
        """
        @a = global i8 0
        @b = global i8 0
        declare i8 @get(ptr) nounwind willreturn memory(argmem: read)
        declare void @put(ptr) nounwind willreturn memory(argmem: readwrite)
        define i8 @src() {
          %r = call i8 @get(ptr @a)
          call void @put(ptr @b)
          ret i8 %r
        }
        """;

    Pair.edited(text, "ret i8 %r", "%s = call i8 @get(ptr @a)\nret i8 %s").isProved();
    Pair.edited(
            text.replace("@put(ptr @b)", "@put(ptr @a)"),
            "ret i8 %r",
            "%s = call i8 @get(ptr @a)\nret i8 %s")
        .isNotProved();
  }

  @Test
  void aStringIsEmptyJustIfItsFirstByteIsZero() {
    String text =
        """
        declare i64 @strlen(ptr)
        define i1 @src(ptr %p) {
          %n = call i64 @strlen(ptr %p)
          %c = icmp eq i64 %n, 0
          ret i1 %c
        }
        """;

    Pair.edited(text, "%c = icmp eq i64 %n", "%v = load i8, ptr %p\n%c = icmp eq i8 %v").isProved();
    Pair.edited(text, "%c = icmp eq i64 %n", "%v = load i16, ptr %p, align 1\n%c = icmp eq i16 %v")
        .isNotProved();
    Pair.edited(
            text.replace("%n, 0", "%n, 1"),
            "%c = icmp eq i64 %n",
            "%v = load i8, ptr %p\n%c = icmp eq i8 %v")
        .isNotProved();
  }

  @Test
  void memoryEqualsItself() {
    String text =
        """
        declare i32 @memcmp(ptr, ptr, i64)
        define i32 @src(ptr %p, ptr %q, i64 %n) {
          %r = call i32 @memcmp(ptr %p, ptr %p, i64 %n)
          ret i32 %r
        }
        """;

    Pair.edited(text, "%r = call i32 @memcmp(ptr %p, ptr %p, i64 %n)", "%r = add i32 0, 0")
        .isProved();
    Pair.edited(
            text.replace("ptr %p, ptr %p", "ptr %p, ptr %q"),
            "%r = call i32 @memcmp(ptr %p, ptr %q, i64 %n)",
            "%r = add i32 0, 0")
        .isNotProved();
    Pair.edited(text.replace("ret i32 %r", "ret i32 0"), "ret i32 0", "ret i32 %r").isNotProved();
  }

  @Test
  void aComparisonOfAnyLengthStaysWithinSmallSlots() {
    String text =
        """
        declare i32 @memcmp(ptr, ptr, i64)
        declare i32 @bcmp(ptr, ptr, i64)
        define i1 @src(i16 noundef %x, i16 noundef %y, i64 %n) {
          %a = alloca i16
          %b = alloca i16
          store i16 %x, ptr %a
          store i16 %y, ptr %b
          %r = call i32 @memcmp(ptr %a, ptr %b, i64 %n)
          %c = icmp eq i32 %r, 0
          ret i1 %c
        }
        """;

    Pair.edited(text, "call i32 @memcmp", "call i32 @bcmp").isProved();
    Pair.edited(text.replace("icmp eq", "icmp slt"), "call i32 @memcmp", "call i32 @bcmp")
        .isNotProved();
    Pair.edited(text, "icmp eq i32 %r, 0", "icmp eq i16 %x, %y").isNotProved();
    Pair.edited(text, "%b, i64 %n", "%b, i64 1").isNotProved();
  }

  @Test
  void onlyTheFirstCanDeclareACallToBeHarmless() {
    String declaration = "declare void @stop() memory(none) nounwind willreturn speculatable\n";
    String text = "define void @src() { ret void }";
    Pair.edited(text, "ret", "call void @stop()\nret", "define", declaration + "define")
        .isDoubted("undefined behaviour at 'call void @stop()'");
    Pair.edited(declaration + text, "ret void", "call void @stop()\nret void").isProved();
  }
}
