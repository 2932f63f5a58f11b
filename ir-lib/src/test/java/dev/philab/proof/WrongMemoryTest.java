package dev.philab.proof;

import org.junit.jupiter.api.Test;

/** Wrong changes to loads, stores and stack slots. None may be proved. */
class WrongMemoryTest {
  @Test
  void aWideLoadSeesTheBytesCopiedFromASmallSlot() {
    Pair.of(
            """
            define i16 @src() {
              %small = alloca i16
              %big = alloca i64
              store i64 0, ptr %big
              store i16 7, ptr %small
              call void @llvm.memcpy.p0.p0.i64(ptr %big, ptr %small, i64 2, i1 false)
              %v = load i64, ptr %big
              %r = trunc i64 %v to i16
              ret i16 %r
            }
            define i16 @tgt() {
              ret i16 8
            }
            """)
        .isNotProved();
  }

  @Test
  void aSlotIsDeadAlsoThroughAStoredPointer() {
    Pair.of(
            """
            @g = global ptr null
            define void @src() {
              %a = alloca i32
              call void @llvm.lifetime.start.p0(ptr %a)
              store ptr %a, ptr @g
              %p = load ptr, ptr @g
              store i32 1, ptr %p
              call void @llvm.lifetime.end.p0(ptr %a)
              ret void
            }
            define void @tgt() {
              %a = alloca i32
              call void @llvm.lifetime.start.p0(ptr %a)
              store ptr %a, ptr @g
              %p = load ptr, ptr @g
              call void @llvm.lifetime.end.p0(ptr %a)
              store i32 1, ptr %p
              ret void
            }
            """)
        .isNotProved();
  }

  @Test
  void stackrestoreEndsASlot() {
    Pair.of(
            """
            define i32 @src() {
              %s = call ptr @llvm.stacksave.p0()
              br label %inner
            inner:
              %a = alloca i32
              store i32 1, ptr %a
              %v = load i32, ptr %a
              call void @llvm.stackrestore.p0(ptr %s)
              ret i32 %v
            }
            define i32 @tgt() {
              %s = call ptr @llvm.stacksave.p0()
              br label %inner
            inner:
              %a = alloca i32
              store i32 1, ptr %a
              call void @llvm.stackrestore.p0(ptr %s)
              %v = load i32, ptr %a
              ret i32 %v
            }
            """)
        .isNotProved();
  }

  @Test
  void aMarkerOnPoisonStartsNoLifetime() {
    Pair.of(
            """
            define void @src() {
              %a = alloca i32
              call void @llvm.lifetime.start.p0(ptr %a)
              store i32 1, ptr %a
              ret void
            }
            define void @tgt() {
              %a = alloca i32
              call void @llvm.lifetime.start.p0(ptr align 64 %a)
              store i32 1, ptr %a
              ret void
            }
            """)
        .isNotProved();
  }

  @Test
  void slotsThatGainMarkersMayShareAnAddress() {
    Pair.of(
            """
            define i1 @src() {
              %a = alloca i32
              %b = alloca i32
              store i8 0, ptr %a
              store i8 0, ptr %b
              %r = icmp eq ptr %a, %b
              ret i1 %r
            }
            define i1 @tgt() {
              %a = alloca i32
              %b = alloca i32
              call void @llvm.lifetime.start.p0(ptr %a)
              store i8 0, ptr %a
              call void @llvm.lifetime.end.p0(ptr %a)
              call void @llvm.lifetime.start.p0(ptr %b)
              store i8 0, ptr %b
              %r = icmp eq ptr %a, %b
              ret i1 %r
            }
            """)
        .isNotProved();
  }

  @Test
  void slotsWhoseLivesBecomeDisjointMayShareAnAddress() {
    Pair.of(
            """
            define i1 @src() {
              %a = alloca [2 x i8]
              %b = alloca [2 x i8]
              call void @llvm.lifetime.start.p0(ptr %a)
              call void @llvm.lifetime.start.p0(ptr %b)
              store i8 0, ptr %a
              store i8 0, ptr %b
              %r = icmp eq ptr %a, %b
              ret i1 %r
            }
            define i1 @tgt() {
              %a = alloca [2 x i8]
              %b = alloca [2 x i8]
              call void @llvm.lifetime.start.p0(ptr %a)
              store i8 0, ptr %a
              call void @llvm.lifetime.end.p0(ptr %a)
              call void @llvm.lifetime.start.p0(ptr %b)
              store i8 0, ptr %b
              %r = icmp eq ptr %a, %b
              ret i1 %r
            }
            """)
        .isNotProved();
  }

  @Test
  void anotherPointerMayReadTheUntouchedBytesOfANoaliasArgument() {
    Pair.of(
            """
            define i8 @src(ptr noalias dereferenceable(2) %p, ptr %q) {
              %p1 = getelementptr i8, ptr %p, i64 1
              store i8 1, ptr %p1
              %v = load i8, ptr %q
              ret i8 %v
            }
            define i8 @tgt(ptr noalias dereferenceable(2) %p, ptr %q) {
              %old = alloca [2 x i8]
              %p1 = getelementptr i8, ptr %p, i64 1
              store i8 1, ptr %p1
              call void @llvm.memcpy.p0.p0.i64(ptr %old, ptr %p, i64 1, i1 false)
              store i8 5, ptr %p
              %v = load i8, ptr %q
              call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %old, i64 1, i1 false)
              ret i8 %v
            }
            """)
        .isNotProved();
  }

  @Test
  void aCalleeMayWriteTheUntouchedBytesOfANoaliasArgument() {
    Pair.of(
            """
            declare void @other() nofree nosync
            define void @src(ptr noalias dereferenceable(2) %p) {
              %p1 = getelementptr i8, ptr %p, i64 1
              store i8 1, ptr %p1
              call void @other()
              ret void
            }
            define void @tgt(ptr noalias dereferenceable(2) %p) {
              %old = alloca [2 x i8]
              %p1 = getelementptr i8, ptr %p, i64 1
              store i8 1, ptr %p1
              call void @llvm.memcpy.p0.p0.i64(ptr %old, ptr %p, i64 1, i1 false)
              call void @other()
              call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %old, i64 1, i1 false)
              ret void
            }
            """)
        .isNotProved();
  }

  @Test
  void aNewStoreToAGlobalMayRace() {
    Pair.of(
            """
            @g = global ptr null
            define void @src() {
              ret void
            }
            define void @tgt() {
              %old = alloca [2 x ptr]
              call void @llvm.memcpy.p0.p0.i64(ptr %old, ptr @g, i64 8, i1 false)
              call void @llvm.memcpy.p0.p0.i64(ptr @g, ptr %old, i64 8, i1 false)
              ret void
            }
            """)
        .isNotProved();
  }

  @Test
  void anOffsetFromNullGainsNoObjectInMemory() {
    Pair.of(
            """
            define i8 @src(i64 noundef %x) {
              %p = inttoptr i64 %x to ptr
              %v = load i8, ptr %p
              ret i8 %v
            }
            define i8 @tgt(i64 noundef %x) {
              %a = alloca [2 x ptr]
              %n = getelementptr i8, ptr null, i64 %x
              store ptr %n, ptr %a
              %p = load ptr, ptr %a
              %v = load i8, ptr %p
              ret i8 %v
            }
            """)
        .isNotProved();
  }

  @Test
  void aCallThatMayJumpShowsAllMemory() {
    Pair.of(
            """
            @g = global i32 0
            declare void @leave(ptr) memory(argmem: read) nounwind
            define void @src(ptr noalias %p) {
              store i32 1, ptr @g
              call void @leave(ptr %p)
              store i32 2, ptr @g
              ret void
            }
            define void @tgt(ptr noalias %p) {
              call void @leave(ptr %p)
              store i32 2, ptr @g
              ret void
            }
            """)
        .isNotProved();
  }

  @Test
  void aCallMayWriteASlotThatHasEscaped() {
    Pair.of(
            """
            declare void @keep(ptr)
            declare void @other()
            define i8 @src() {
              %a = alloca i8
              call void @keep(ptr %a)
              store i8 1, ptr %a
              call void @other()
              %v = load i8, ptr %a
              ret i8 %v
            }
            define i8 @tgt() {
              %a = alloca i8
              call void @keep(ptr %a)
              store i8 1, ptr %a
              call void @other()
              ret i8 1
            }
            """)
        .isNotProved();
  }

  @Test
  void aSlotEscapesByItsAddress() {
    Pair.of(
            """
            declare void @keep(i64)
            define void @src() {
              %a = alloca i32
              store i32 1, ptr %a
              %i = ptrtoint ptr %a to i64
              call void @keep(i64 %i)
              ret void
            }
            define void @tgt() {
              %a = alloca i32
              store i32 2, ptr %a
              %i = ptrtoint ptr %a to i64
              call void @keep(i64 %i)
              ret void
            }
            """)
        .isNotProved();
  }

  @Test
  void aSlotThatACalleeSeesMayNotShrink() {
    Pair.of(
            """
            declare void @keep(ptr)
            define void @src() {
              %a = alloca i32
              call void @keep(ptr %a)
              ret void
            }
            define void @tgt() {
              %a = alloca i16, align 4
              call void @keep(ptr %a)
              ret void
            }
            """)
        .isNotProved();
  }

  @Test
  void aPureCallReadsTheSlotThatItIsGiven() {
    Pair.of(
            """
            declare i8 @peek(ptr captures(none)) memory(argmem: read) nounwind willreturn
            define i8 @src() {
              %a = alloca i8
              store i8 1, ptr %a
              %v = call i8 @peek(ptr %a)
              ret i8 %v
            }
            define i8 @tgt() {
              %a = alloca i8
              store i8 2, ptr %a
              %v = call i8 @peek(ptr %a)
              ret i8 %v
            }
            """)
        .isNotProved();
  }

  @Test
  void aCallMayWriteBeforeItUnwinds() {
    Pair.of(
            """
            declare void @fill(ptr captures(none))
            declare i32 @personality(...)
            define i8 @src() personality ptr @personality {
              %s = alloca i8
              store i8 1, ptr %s
              invoke void @fill(ptr %s) to label %ok unwind label %bad
            ok:
              ret i8 0
            bad:
              %l = landingpad { ptr, i32 } catch ptr null
              %v = load i8, ptr %s
              ret i8 %v
            }
            define i8 @tgt() personality ptr @personality {
              %s = alloca i8
              store i8 1, ptr %s
              invoke void @fill(ptr %s) to label %ok unwind label %bad
            ok:
              ret i8 0
            bad:
              %l = landingpad { ptr, i32 } catch ptr null
              ret i8 1
            }
            """)
        .isNotProved();
  }

  @Test
  void anAliasReachesItsGlobal() {
    Pair.of(
            """
            @g = global i8 0
            @a = alias i8, ptr @g
            define i8 @src() {
              store i8 1, ptr @g
              store i8 2, ptr @a
              %v = load i8, ptr @g
              ret i8 %v
            }
            define i8 @tgt() {
              store i8 1, ptr @g
              store i8 2, ptr @a
              ret i8 1
            }
            """)
        .isNotProved();
  }

  @Test
  void anExternalGlobalMayBeErrno() {
    Pair.of(
            """
            @my_errno = external global i32
            declare void @fail() memory(errnomem: write) nounwind willreturn
            define i32 @src() {
              store i32 0, ptr @my_errno
              call void @fail()
              %v = load i32, ptr @my_errno
              ret i32 %v
            }
            define i32 @tgt() {
              store i32 0, ptr @my_errno
              call void @fail()
              ret i32 0
            }
            """)
        .isNotProved();
  }

  @Test
  void thePaddingOfAConstantMayBeReadAsZeroAndAsNothingElse() {
    String text =
        """
        @g = constant {i8, i32} {i8 1, i32 2}
        define i8 @src() {
          %v = load i8, ptr getelementptr (i8, ptr @g, i64 1)
          ret i8 %v
        }
        """;
    Pair.edited(text, "i8 %v", "i8 7").isRefuted();
    Pair.edited(text, "i8 %v", "i8 0").isProved();
    Pair.edited(text.replace("i8 %v", "i8 0"), "ret i8 0", "ret i8 %v").isNotProved();
    Pair.edited(text, "ret i8 %v", "switch i8 %v, label %end []\nend: ret i8 0").isNotProved();
  }
}
