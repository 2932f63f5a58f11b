package dev.philab.proof;

import org.junit.jupiter.api.Test;

/** Attributes and metadata that only the second version has, or breaks. None may be proved. */
class WrongPromisesTest {
  @Test
  void aTailCallMayNotSeeAByvalArgument() {
    Pair.of(
            """
            declare void @use(ptr)
            define void @src(ptr byval(i32) align 4 %p) {
              call void @use(ptr %p)
              ret void
            }
            define void @tgt(ptr byval(i32) align 4 %p) {
              tail call void @use(ptr %p)
              ret void
            }
            """)
        .isNotProved();
  }

  @Test
  void aMemsetMayNotGainAliasScopes() {
    Pair.of(
            """
            define void @src(ptr %p, ptr %q) {
              call void @llvm.memset.p0.i64(ptr %p, i8 1, i64 4, i1 false)
              call void @llvm.memset.p0.i64(ptr %q, i8 2, i64 4, i1 false)
              ret void
            }
            define void @tgt(ptr %p, ptr %q) {
              call void @llvm.memset.p0.i64(ptr %p, i8 1, i64 4, i1 false), !alias.scope !0
              call void @llvm.memset.p0.i64(ptr %q, i8 2, i64 4, i1 false), !noalias !0
              ret void
            }
            !0 = !{!1}
            !1 = distinct !{!1, !2}
            !2 = distinct !{!2}
            """)
        .isNotProved();
  }

  @Test
  void aMemsetMayNotPromiseToWriteNothing() {
    Pair.of(
            """
            define void @src(ptr %p) {
              call void @llvm.memset.p0.i64(ptr %p, i8 1, i64 4, i1 false)
              ret void
            }
            define void @tgt(ptr %p) {
              call void @llvm.memset.p0.i64(ptr %p, i8 1, i64 4, i1 false) memory(none)
              ret void
            }
            """)
        .isNotProved();
  }

  @Test
  void aLoadOfAChangingSlotIsNotInvariant() {
    Pair.of(
            """
            define i32 @src(i32 %x) {
              %a = alloca i32
              store i32 0, ptr %a
              store i32 %x, ptr %a
              %v = load i32, ptr %a
              ret i32 %v
            }
            define i32 @tgt(i32 %x) {
              %a = alloca i32
              store i32 0, ptr %a
              store i32 %x, ptr %a
              %v = load i32, ptr %a, !invariant.load !0
              ret i32 %v
            }
            !0 = !{}
            """)
        .isNotProved();
  }

  @Test
  void anInvariantLoadMayNotGrow() {
    Pair.of(
            """
            define i8 @src(ptr dereferenceable(2) %p) {
              %v = load i8, ptr %p, !invariant.load !0
              %p1 = getelementptr i8, ptr %p, i64 1
              store i8 3, ptr %p1
              ret i8 %v
            }
            define i8 @tgt(ptr dereferenceable(2) %p) {
              %w = load <2 x i8>, ptr %p, align 1, !invariant.load !0
              %v = extractelement <2 x i8> %w, i32 0
              %p1 = getelementptr i8, ptr %p, i64 1
              store i8 3, ptr %p1
              ret i8 %v
            }
            !0 = !{}
            """)
        .isNotProved();
  }

  @Test
  void theCallingConventionMustStay() {
    Pair.of(
            """
            define i32 @src(i32 %x) {
              ret i32 %x
            }
            define fastcc i32 @tgt(i32 %x) {
              ret i32 %x
            }
            """)
        .isNotProved();
  }

  @Test
  void aLoopMustProgressOnlyIfAllItsLatchesSaySo() {
    Pair.of(
            """
            define void @src(i8 noundef %x, i1 noundef %d) {
            entry:
              br label %head
            head:
              %i = phi i8 [ %x, %entry ], [ %half, %left ], [ %half, %right ]
              %half = lshr i8 %i, 1
              %c = trunc i8 %i to i1
              br i1 %c, label %left, label %right
            left:
              br i1 %d, label %head, label %exit, !llvm.loop !0
            right:
              br label %head
            exit:
              ret void
            }
            define void @tgt(i8 noundef %x, i1 noundef %d) {
            entry:
              br label %head
            head:
              %i = phi i8 [ %x, %entry ], [ %half, %left ], [ %half, %right ]
              %half = lshr i8 %i, 1
              %c = trunc i8 %i to i1
              br i1 %c, label %left, label %right
            left:
              br i1 %d, label %head, label %exit, !llvm.loop !0
            right:
              br label %head, !llvm.loop !0
            exit:
              ret void
            }
            !0 = distinct !{!0, !1}
            !1 = !{!"llvm.loop.mustprogress"}
            """)
        .isNotProved();
  }

  @Test
  void anUncapturedArgumentMayNotReplacePoisonInMemory() {
    Pair.of(
            """
            @g = global ptr null
            define void @src(ptr captures(none) %p) {
              store ptr poison, ptr @g
              ret void
            }
            define void @tgt(ptr captures(none) %p) {
              store ptr %p, ptr @g
              ret void
            }
            """)
        .isNotProved();
  }

  @Test
  void aStoreOfPoisonMayBeWhatInitializesPromises() {
    Pair.of(
            """
            define void @src(ptr initializes((0, 1)) %p) {
              store i8 poison, ptr %p
              ret void
            }
            define void @tgt(ptr initializes((0, 1)) %p) {
              ret void
            }
            """)
        .isNotProved();
  }

  @Test
  void aStringAttributeMayNotBeAdded() {
    Pair.of(
            """
            define float @src(float %x) {
              %r = fadd float %x, 0.0
              ret float %r
            }
            define float @tgt(float %x) "no-signed-zeros-fp-math"="true" "no-nans-fp-math"="true" {
              %r = fadd float %x, 0.0
              ret float %r
            }
            """)
        .isNotProved();
  }

  @Test
  void aLoopMayNotBecomeParallel() {
    Pair.of(
            """
            define void @src(ptr %p, i8 noundef %n) {
            entry:
              br label %loop
            loop:
              %i = phi i8 [ 0, %entry ], [ %j, %loop ]
              store i8 %i, ptr %p, !llvm.access.group !2
              %j = add i8 %i, 1
              %c = icmp ult i8 %j, %n
              br i1 %c, label %loop, label %exit
            exit:
              ret void
            }
            define void @tgt(ptr %p, i8 noundef %n) {
            entry:
              br label %loop
            loop:
              %i = phi i8 [ 0, %entry ], [ %j, %loop ]
              store i8 %i, ptr %p, !llvm.access.group !2
              %j = add i8 %i, 1
              %c = icmp ult i8 %j, %n
              br i1 %c, label %loop, label %exit, !llvm.loop !0
            exit:
              ret void
            }
            !0 = distinct !{!0, !1}
            !1 = !{!"llvm.loop.parallel_accesses", !2}
            !2 = distinct !{}
            """)
        .isNotProved();
  }

  @Test
  void theAlignmentOfAByvalCopyMustStay() {
    Pair.of(
            """
            declare void @take(ptr byval(i64))
            define void @src(ptr align 16 noundef %p) {
              call void @take(ptr byval(i64) align 16 %p)
              ret void
            }
            define void @tgt(ptr align 16 noundef %p) {
              call void @take(ptr byval(i64) align 1 %p)
              ret void
            }
            """)
        .isNotProved();
  }

  @Test
  void inlineAssemblyMustStay() {
    Pair.of(
            """
            define void @src() {
              call void asm sideeffect "nop", ""()
              ret void
            }
            define void @tgt() {
              call void asm sideeffect "hlt", ""()
              ret void
            }
            """)
        .isNotProved();
  }

  @Test
  void aFenceMayNotNarrowItsScope() {
    Pair.of(
            """
            define void @src() {
              fence seq_cst
              ret void
            }
            define void @tgt() {
              fence syncscope("singlethread") seq_cst
              ret void
            }
            """)
        .isNotProved();
  }

  @Test
  void aWriteonlyArgumentMayBeReadBack() {
    Pair.of(
            """
            define i8 @src(ptr writeonly %p) {
              store i8 1, ptr %p
              %v = load i8, ptr %p
              ret i8 %v
            }
            define i8 @tgt(ptr writeonly %p) {
              store i8 1, ptr %p
              ret i8 2
            }
            """)
        .isNotProved();
  }

  @Test
  void aZeroedReallocationKeepsTheOldBytes() {
    Pair.of(
            """
            declare noalias ptr @grow(ptr allocptr, i64) allockind("realloc,zeroed") allocsize(1)
            define i8 @src(ptr %p) {
              store i8 5, ptr %p
              %q = call ptr @grow(ptr %p, i64 8)
              %v = load i8, ptr %q
              ret i8 %v
            }
            define i8 @tgt(ptr %p) {
              store i8 5, ptr %p
              %q = call ptr @grow(ptr %p, i64 8)
              ret i8 0
            }
            """)
        .isNotProved();
  }

  @Test
  void aReadonlyArgumentMayComeBackFromACall() {
    Pair.of(
            """
            declare ptr @same(ptr) memory(none) nounwind willreturn
            define void @src(ptr %p) {
              %q = call ptr @same(ptr %p)
              store i8 1, ptr %q
              ret void
            }
            define void @tgt(ptr readonly %p) {
              %q = call ptr @same(ptr %p)
              store i8 1, ptr %q
              ret void
            }
            """)
        .isNotProved();
  }

  @Test
  void anUnknownPointerMayLeadToErrno() {
    String text =
        """
        declare ptr @__errno_location() memory(none) nounwind willreturn
        define void @src() {
          %p = call ptr @__errno_location()
          store i32 1, ptr %p
          ret void
        }
        """;
    Pair.edited(text, "@src()", "@src() memory(write, errnomem: none)").isNotProved();
    Pair.edited(text, "@src()", "@src() memory(write)").isProved();
  }

  @Test
  void aModelledFunctionMustBeCalledAsItIsDeclared() {
    String text =
        """
        declare i32 @memcmp(ptr, ptr, i64) local_unnamed_addr
        define i32 @src(ptr %p, ptr %q) {
          %r = call i32 @memcmp(ptr %p, ptr %q, i64 2)
          ret i32 %r
        }
        """;
    Pair.edited(text, "call i32", "call fastcc i32").isNotProved();
    Pair.edited(text, "@memcmp(ptr %p", "@memcmp(ptr byval(i8) %p").isNotProved();
    Pair.edited(text, "i64 2)", "i64 2) [\"unknown\"()]").isNotProved();
    Pair.edited(text.replace("i64 2)", "i64 0)"), "%q, i64 0", "%p, i64 0").isProved();
  }

  @Test
  void aSpeculatableCallMayNotPromiseToLeaveTheSlotThatItReads() {
    String text =
        """
        declare i8 @peek(ptr) memory(argmem: read) nounwind willreturn speculatable
        define i8 @src() {
          %a = alloca i8
          store i8 1, ptr %a
          %v = call i8 @peek(ptr %a)
          ret i8 %v
        }
        """;
    Pair.edited(text, "call i8", "tail call i8").isNotProved();
    Pair.edited(text, "ret i8", "%unused = call i8 @peek(ptr null)\nret i8").isProved();
  }

  @Test
  void aPromiseAboutOneValueDoesNotHoldOfTheNextAtThatAddress() {
    String text =
        """
        define ptr @src(ptr noundef %p, ptr noundef %q) {
          %old = load ptr, ptr %p, !invariant.group !0
          store ptr null, ptr %p, !captures !1
          store ptr %q, ptr %p
          %new = load ptr, ptr %p
          ret ptr %new
        }
        !0 = !{}
        !1 = !{!"address"}
        """;
    Pair.edited(text, "%p\n  ret", "%p, !invariant.group !0\n  ret").isNotProved();
    Pair.edited(text, "ptr %q, ptr %p", "ptr %q, ptr %p, !captures !1").isNotProved();
    Pair.edited(text, "ptr %new", "ptr %q").isProved();
  }

  @Test
  void thePromiseOfIndependentRoundsMayNotMoveToAnotherLoop() {
    String text =
        """
        declare i1 @more()
        define void @src() {
        entry:
          br label %one
        one:
          %a = call i1 @more(), !llvm.access.group !2
          br i1 %a, label %one, label %two, !llvm.loop !0
        two:
          %b = call i1 @more(), !llvm.access.group !2
          br i1 %b, label %two, label %done
        done:
          ret void
        }
        !0 = distinct !{!0, !1}
        !1 = !{!"llvm.loop.parallel_accesses", !2}
        !2 = distinct !{}
        """;
    Pair.edited(text, ", !llvm.loop !0", "", "label %done", "label %done, !llvm.loop !0")
        .isNotProved();
    Pair.edited(text, "ret void", "%unused = add i8 1, 1\nret void").isProved();
  }
}
