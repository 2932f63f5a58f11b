package dev.philab.proof;

import java.util.List;
import org.junit.jupiter.api.Test;

/** Metadata such as {@code !tbaa} holds of an access at one time, not of its address for good. */
class TagProofTest {
  private static final String READ = "the first does not promise the same !tbaa";
  private static final String WRITE = "other metadata, such as !tbaa, on its last store";

  private static String function(String body) {
    return """
        declare void @other()
        define i32 @src(ptr noundef %p, ptr noundef %q, i32 noundef %x) {
        BODY
        }
        !0 = !{!"root"}
        !1 = !{!"int", !0, i64 0}
        !2 = !{!"float", !0, i64 0}
        !3 = !{!1, !1, i64 0}
        !4 = !{!2, !2, i64 0}
        """
        .replace("BODY", body);
  }

  private static Pair secondLoadGainsTag(String between) {
    String body =
        "%old = load i32, ptr %p, !tbaa !3\n"
            + between
            + "\n%new = load i32, ptr %p ; tag\nret i32 %new";
    return Pair.edited(function(body), " ; tag", ", !tbaa !3");
  }

  @Test
  void aLoadMayGainTheTagOfAnEarlierOneOnlyIfNothingWasWritten() {
    secondLoadGainsTag("").isProved();
    for (String write :
        List.of(
            "store i32 %x, ptr %p",
            "store i32 %old, ptr %p, !tbaa !4",
            "store i32 %old, ptr %q, !tbaa !4",
            "call void @llvm.memmove(ptr %p, ptr %p, i64 4, i1 false), !tbaa !4",
            "call void @other()")) {
      secondLoadGainsTag(write).isDoubted(READ);
    }
  }

  @Test
  void aCopyMayNotGainTheTagOfAnEarlierOne() {
    String copy = "call void @llvm.memmove(ptr %q, ptr %p, i64 4, i1 false)";
    String text =
        function(
            copy
                + ", !tbaa !3\nstore i32 %x, ptr %p, !tbaa !4\n"
                + copy
                + " ; tag\n"
                + copy
                + "\nret i32 0");
    Pair.edited(text, " ; tag", ", !tbaa !3").isDoubted(READ);
  }

  @Test
  void aStoreMayLoseItsTagButNotGainThatOfAnEarlierOne() {
    String text = function("store i32 %x, ptr %p, !tbaa !3\nstore i32 %x, ptr %p ; tag\nret i32 0");
    Pair.edited(text, " ; tag", ", !tbaa !3").isDoubted(WRITE);
    Pair.edited(text, "store i32 %x, ptr %p ; tag", "").isDoubted(WRITE);
    Pair.edited(text, "store i32 %x, ptr %p, !tbaa !3", "").isProved();
    Pair.edited(
            function("store i32 %x, ptr %p, !tbaa !3\n%v = load i32, ptr %p, !tbaa !3\nret i32 %v"),
            "%p, !tbaa !3\n%v",
            "%p\n%v")
        .isProved();
  }

  @Test
  void theAccessesToASlotMayNotGainTagsThatConflict() {
    String text =
        function(
            """
            %a = alloca i32
            store i32 %x, ptr %a, !tbaa !3
            %v = load i32, ptr %a ; tag
            ret i32 %v""");
    Pair.edited(text, " ; tag", ", !tbaa !4").isDoubted(READ);
    Pair.edited(text, " ; tag", ", !tbaa !3").isProved();
  }

  @Test
  void aTaggedLoadMayLeaveALoopThatWritesElsewhere() {
    Pair.after(
            "licm",
            function(
                """
                entry:
                  %a = alloca [4 x i32]
                  br label %loop
                loop:
                  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
                  %v = load i32, ptr %p, !tbaa !3
                  %at = getelementptr [4 x i32], ptr %a, i32 0, i32 %i
                  store i32 %v, ptr %at, !tbaa !3
                  %next = add i32 %i, 1
                  %again = icmp ult i32 %next, %x
                  br i1 %again, label %loop, label %done
                done:
                  %r = load i32, ptr %a, !tbaa !3
                  ret i32 %r"""))
        .isProved();
  }
}
