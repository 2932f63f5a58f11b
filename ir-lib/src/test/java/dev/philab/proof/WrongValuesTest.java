package dev.philab.proof;

import java.util.List;
import org.junit.jupiter.api.Test;

/** Wrong changes to values, undef, floats and what a loop carries. None may be proved. */
class WrongValuesTest {
  @Test
  void twoFreezesOfOneValueMayDiffer() {
    Pair.of(
            """
            define i8 @src(i8 %x) {
              %a = freeze i8 %x
              %r = sub i8 %a, %a
              ret i8 %r
            }
            define i8 @tgt(i8 %x) {
              %a = freeze i8 %x
              %b = freeze i8 %x
              %r = sub i8 %a, %b
              ret i8 %r
            }
            """)
        .isNotProved();
  }

  @Test
  void aFreezeInALoopMayDifferInEachRound() {
    Pair.of(
            """
            declare void @use(i8)
            declare i1 @more()
            define void @src(i8 %x) {
              %a = freeze i8 %x
              br label %loop
            loop:
              call void @use(i8 %a)
              %c = call i1 @more()
              br i1 %c, label %loop, label %exit
            exit:
              ret void
            }
            define void @tgt(i8 %x) {
              br label %loop
            loop:
              %a = freeze i8 %x
              call void @use(i8 %a)
              %c = call i1 @more()
              br i1 %c, label %loop, label %exit
            exit:
              ret void
            }
            """)
        .isNotProved();
  }

  @Test
  void twoUsesOfUndefMayDiffer() {
    Pair.of(
            """
            define i8 @src(i8 %x) {
              %r = mul i8 %x, 2
              ret i8 %r
            }
            define i8 @tgt(i8 %x) {
              %r = add i8 %x, %x
              ret i8 %r
            }
            """)
        .isNotProved();
  }

  @Test
  void twoPureCallsMaySeeOtherBitsOfUndef() {
    Pair.of(
            """
            declare i8 @pure(i8) memory(none) nounwind willreturn speculatable
            define i8 @src(i8 %x) {
              %a = call noundef i8 @pure(i8 %x)
              %r = sub i8 %a, %a
              ret i8 %r
            }
            define i8 @tgt(i8 %x) {
              %a = call noundef i8 @pure(i8 %x)
              %b = call noundef i8 @pure(i8 %x)
              %r = sub i8 %a, %b
              ret i8 %r
            }
            """)
        .isNotProved();
  }

  @Test
  void twoCountersThatStartFromUndefMayDiffer() {
    Pair.of(
            """
            declare i1 @more()
            define i8 @src(i8 %x) {
            entry:
              br label %loop
            loop:
              %c = call i1 @more()
              br i1 %c, label %loop, label %exit
            exit:
              %r = and i8 %x, 0
              ret i8 %r
            }
            define i8 @tgt(i8 %x) {
            entry:
              br label %loop
            loop:
              %a = phi i8 [ %x, %entry ], [ %a1, %loop ]
              %b = phi i8 [ %x, %entry ], [ %b1, %loop ]
              %a1 = add i8 %a, 1
              %b1 = add i8 %b, 1
              %c = call i1 @more()
              br i1 %c, label %loop, label %exit
            exit:
              %r = sub i8 %a, %b
              ret i8 %r
            }
            """)
        .isNotProved();
  }

  @Test
  void twoRunsOfFastMathMayDiffer() {
    Pair.of(
            """
            define i32 @src(float noundef %x, float noundef %y) {
              %a = fadd nsz float %x, %y
              %i = bitcast float %a to i32
              %r = xor i32 %i, %i
              ret i32 %r
            }
            define i32 @tgt(float noundef %x, float noundef %y) {
              %a = fadd nsz float %x, %y
              %b = fadd nsz float %x, %y
              %i = bitcast float %a to i32
              %j = bitcast float %b to i32
              %r = xor i32 %i, %j
              ret i32 %r
            }
            """)
        .isNotProved();
  }

  @Test
  void aSelectMayNotGainNsz() {
    Pair.of(
            """
            define float @src(i1 %c, float %x) {
              %r = select i1 %c, float %x, float 0.0
              ret float %r
            }
            define float @tgt(i1 %c, float %x) {
              %r = select nsz i1 %c, float %x, float 0.0
              ret float %r
            }
            """)
        .isNotProved();
  }

  @Test
  void aDivisionMayNotLosePrecision() {
    Pair.of(
            """
            define float @src(float %x, float %y) {
              %r = fdiv float %x, %y
              ret float %r
            }
            define float @tgt(float %x, float %y) {
              %r = fdiv float %x, %y, !fpmath !0
              ret float %r
            }
            !0 = !{float 2.5}
            """)
        .isNotProved();
  }

  @Test
  void aNanMayNotGainAPayload() {
    Pair.of(
            """
            define i64 @src() {
              %n = fdiv double 0.0, 0.0
              %r = bitcast double %n to i64
              ret i64 %r
            }
            define i64 @tgt() {
              ret i64 9218868437227405313
            }
            """)
        .isNotProved();
  }

  @Test
  void aByteLoadedAsOneBitIsUndefined() {
    Pair.of(
            """
            define i1 @src(i8 %x) {
              %r = trunc i8 %x to i1
              ret i1 %r
            }
            define i1 @tgt(i8 %x) {
              %a = alloca i8
              store i8 %x, ptr %a
              %r = load i1, ptr %a
              ret i1 %r
            }
            """)
        .isNotProved();
  }

  @Test
  void memcmpGivesOnlyASign() {
    Pair.of(
            """
            declare i32 @memcmp(ptr, ptr, i64)
            define i32 @src(ptr %p, ptr %q) {
              %r = call i32 @memcmp(ptr %p, ptr %q, i64 1)
              %s = call i32 @llvm.scmp(i32 %r, i32 0)
              ret i32 %s
            }
            define i32 @tgt(ptr %p, ptr %q) {
              %r = call i32 @memcmp(ptr %p, ptr %q, i64 1)
              ret i32 %r
            }
            """)
        .isNotProved();
  }

  @Test
  void aCounterThatWrapsMayBeNegative() {
    Pair.of(
            """
            declare i1 @more()
            define i1 @src() {
            entry:
              br label %loop
            loop:
              %i = phi i8 [ 0, %entry ], [ %j, %loop ]
              %j = add i8 %i, 1
              %c = call i1 @more()
              br i1 %c, label %loop, label %exit
            exit:
              %n = icmp slt i8 %i, 0
              ret i1 %n
            }
            define i1 @tgt() {
            entry:
              br label %loop
            loop:
              %i = phi i8 [ 0, %entry ], [ %j, %loop ]
              %j = add nsw i8 %i, 1
              %c = call i1 @more()
              br i1 %c, label %loop, label %exit
            exit:
              %f = freeze i8 %i
              ret i1 false
            }
            """)
        .isNotProved();
  }

  @Test
  void aWeakGlobalMayBeNull() {
    Pair.of(
            """
            @w = extern_weak global i8
            define i1 @src() {
              %e = icmp eq ptr @w, null
              ret i1 %e
            }
            define i1 @tgt() {
              ret i1 false
            }
            """)
        .isNotProved();
  }

  @Test
  void aValueOfTheRoundBeforeIsAnotherValue() {
    Pair.of(
            """
            declare i8 @next()
            define i8 @src() {
            entry:
              br label %loop
            loop:
              %prev = phi i8 [ 0, %entry ], [ %v, %loop ]
              %v = call noundef i8 @next()
              %c = icmp ult i8 %v, 9
              br i1 %c, label %loop, label %exit
            exit:
              ret i8 %prev
            }
            define i8 @tgt() {
            entry:
              br label %loop
            loop:
              %prev = phi i8 [ 0, %entry ], [ %v, %loop ]
              %v = call noundef i8 @next()
              %c = icmp ult i8 %v, 9
              br i1 %c, label %loop, label %exit
            exit:
              ret i8 %v
            }
            """)
        .isNotProved();
  }

  @Test
  void anEndlessLoopMayNotBeRemoved() {
    Pair.of(
            """
            define void @src(i1 noundef %c) {
              br label %loop
            loop:
              br i1 %c, label %loop, label %exit
            exit:
              ret void
            }
            define void @tgt(i1 noundef %c) {
              ret void
            }
            """)
        .isNotProved();
  }

  @Test
  void anEndlessLoopMayNotBeAdded() {
    Pair.of(
            """
            define void @src(i1 noundef %c) {
              ret void
            }
            define void @tgt(i1 noundef %c) {
              br label %loop
            loop:
              br i1 %c, label %loop, label %exit
            exit:
              ret void
            }
            """)
        .isNotProved();
  }

  @Test
  void aDivisionMayNotPassACallThatMayExit() {
    Pair.of(
            """
            declare void @maybe_exit() nounwind
            define i8 @src(i8 %x, i8 %y) {
              call void @maybe_exit()
              %r = udiv i8 %x, %y
              ret i8 %r
            }
            define i8 @tgt(i8 %x, i8 %y) {
              %r = udiv i8 %x, %y
              call void @maybe_exit()
              ret i8 %r
            }
            """)
        .isNotProved();
  }

  @Test
  void aCounterDoesNotGainThePoisonOfItsCopyInMemory() {
    Pair.of(
            """
            @g = global i8 0
            declare i1 @more() memory(inaccessiblemem: readwrite) nounwind willreturn
            define i8 @src(i8 noundef %x) {
            entry:
              store i8 %x, ptr @g
              br label %loop
            loop:
              %i = phi i8 [ %x, %entry ], [ %i1, %loop ]
              %m = load i8, ptr @g
              %m1 = add nsw i8 %m, 1
              store i8 %m1, ptr @g
              %i1 = add i8 %i, 1
              %c = call i1 @more()
              br i1 %c, label %loop, label %exit
            exit:
              ret i8 %i
            }
            define i8 @tgt(i8 noundef %x) {
            entry:
              store i8 %x, ptr @g
              br label %loop
            loop:
              %i = phi i8 [ %x, %entry ], [ %i1, %loop ]
              %m = load i8, ptr @g
              %m1 = add nsw i8 %m, 1
              store i8 %m1, ptr @g
              %not = xor i8 %i, -1
              %i1 = sub i8 0, %not
              %c = call i1 @more()
              br i1 %c, label %loop, label %exit
            exit:
              ret i8 %m
            }
            """)
        .isNotProved();
  }

  @Test
  void aPointerAtAddressZeroKeepsItsObjectThroughALoop() {
    Pair.of(
            """
            declare i1 @more() memory(inaccessiblemem: readwrite) nounwind willreturn
            define i8 @src(ptr noundef %p) {
            entry:
              %a = ptrtoint ptr %p to i64
              %neg = sub i64 0, %a
              %zero = getelementptr i8, ptr %p, i64 %neg
              br label %loop
            loop:
              %q = phi ptr [ %zero, %entry ], [ %q, %loop ]
              %c = call i1 @more()
              br i1 %c, label %loop, label %exit
            exit:
              %back = getelementptr i8, ptr %q, i64 %a
              %v = load i8, ptr %back
              ret i8 %v
            }
            define i8 @tgt(ptr noundef %p) {
            entry:
              br label %loop
            loop:
              %q = phi ptr [ null, %entry ], [ %q, %loop ]
              %c = call i1 @more()
              br i1 %c, label %loop, label %exit
            exit:
              ret i8 42
            }
            """)
        .isNotProved();
  }

  @Test
  void anInexactResultMayNotStandForAnExactOne() {
    for (String operation : List.of("fdiv float %x, 3.0", "call float @llvm.sqrt.f32(float %x)")) {
      String text =
          """
          define float @src(float noundef %x) {
            %rough = OPERATION, !fpmath !0
            %exact = OPERATION
            ret float %exact
          }
          !0 = !{float 2.5}
          """
              .replace("OPERATION", operation);
      String rough = text.replace("float %exact", "float %rough");
      Pair.edited(text, "float %exact", "float %rough").isNotProved();
      Pair.edited(rough, ", !fpmath !0", "").isProved();
      Pair.edited(rough, "%exact = " + operation, "").isProved();
    }
  }

  @Test
  void extractelementUsesItsIndexOnce() {
    String text =
        """
        define i8 @src(<2 x i8> noundef %v, i32 %x) {
          %i = and i32 %x, 1
          %lane = extractelement <2 x i8> %v, i32 %i
          %a = extractelement <2 x i8> %v, i32 0
          %b = extractelement <2 x i8> %v, i32 1
          %is0 = icmp eq i32 %i, 0
          %is1 = icmp eq i32 %i, 1
          %low = select i1 %is0, i8 %a, i8 poison
          %tested = select i1 %is1, i8 %b, i8 %low
          ret i8 %lane
        }
        """;
    Pair.edited(text, "i8 %lane", "i8 %tested").isNotProved();
    Pair.edited(text.replace("i32 %x)", "i32 noundef %x)"), "i8 %lane", "i8 %tested").isProved();
  }

  @Test
  void aMetadataArgumentCountsByItsContents() {
    String text =
        """
        define i64 @src() {
          %r = call i64 @llvm.read_register.i64(metadata !0)
          ret i64 %r
        }
        !0 = !{!"sp"}
        """;
    Pair.edited(text, "sp", "fp").isNotProved();
    Pair.edited(text, "!0", "!7").isProved();
  }
}
