package dev.philab.proof;

import java.util.List;
import org.junit.jupiter.api.Test;

/** One choice for undef may decide several lanes or bytes, which may then not be taken apart. */
class TiedUndefTest {
  /** Changes nothing of {@code %v} but that each lane becomes a use of its own. */
  private static final String REBUILT =
      """
      %low = extractelement <2 x i8> %v, i32 0
      %high = extractelement <2 x i8> %v, i32 1
      %half = insertelement <2 x i8> poison, i8 %low, i32 0
      %rebuilt = insertelement <2 x i8> %half, i8 %high, i32 1
      """;

  private static final String SELECT = "select i1 %c, <2 x i8> <i8 1, i8 2>, <2 x i8> <i8 3, i8 4>";
  private static final String WORD = "%w = select i1 %c, i16 0, i16 -1\n";

  private static final String LANES = "one choice for undef may decide several lanes";
  private static final String BYTES = "the second writes in parts";
  private static final String RESULT = "the two may differ at 'ret";

  /** The change is wrong, but right if {@code %c} cannot be undef. */
  private static void needsNoUndef(String doubt, String text, String... changes) {
    Pair.edited(text, changes).isDoubted(doubt);
    Pair.edited(text.replace("(i1 %c", "(i1 noundef %c"), changes).isProved();
  }

  private static String withLanes(String type, String source, String rest) {
    return "define %s @src(i1 %%c, ptr noundef %%p) {\n%%v = %s\n%s%s\n}"
        .formatted(type, source, REBUILT, rest);
  }

  @Test
  void aVectorMayBePutTogetherButNotTakenApart() {
    for (String source :
        List.of(
            SELECT,
            "select i1 %c, <2 x i8> <i8 poison, i8 0>, <2 x i8> <i8 0, i8 poison>",
            "insertelement <2 x i8> zeroinitializer, i8 1, i1 %c")) {
      String text = withLanes("<2 x i8>", source, "ret <2 x i8> %v");
      needsNoUndef(LANES, text, "ret <2 x i8> %v", "ret <2 x i8> %rebuilt");
      Pair.edited(text.replace("ret <2 x i8> %v", "ret <2 x i8> %rebuilt"), "> %rebuilt", "> %v")
          .isProved();
    }
  }

  @Test
  void eachWayToJoinTwoUsesLetsThemDiffer() {
    for (String joined :
        List.of(
            "shufflevector <2 x i8> %v, <2 x i8> %v, <2 x i32> <i32 0, i32 3>",
            "select <2 x i1> <i1 true, i1 false>, <2 x i8> %v, <2 x i8> %v",
            "or <2 x i8> %left, %right")) {
      String rest =
          """
          %left = and <2 x i8> %v, <i8 -1, i8 0>
          %right = and <2 x i8> %v, <i8 0, i8 -1>
          ret <2 x i8> %v""";
      needsNoUndef(
          LANES,
          withLanes("<2 x i8>", SELECT, rest),
          "ret <2 x i8> %v",
          "%r = " + joined + "\nret <2 x i8> %r");
    }
  }

  @Test
  void theMembersOfAnAggregateAreTiedToo() {
    needsNoUndef(
        LANES,
        """
        define {i8, i8} @src(i1 %c) {
          %v = select i1 %c, {i8, i8} {i8 1, i8 2}, {i8, i8} {i8 3, i8 4}
          %last = extractvalue {i8, i8} %v, 1
          %rebuilt = insertvalue {i8, i8} %v, i8 %last, 1
          ret {i8, i8} %v
        }
        """,
        "ret {i8, i8} %v",
        "ret {i8, i8} %rebuilt");
  }

  @Test
  void aReductionUsesAllLanesAtOnce() {
    String sum = "call i8 @llvm.vector.reduce.add(<2 x i8> %v)";
    needsNoUndef(
        RESULT, withLanes("i8", SELECT, "%r = " + sum + "\nret i8 %r"), sum, "add i8 %low, %high");
  }

  @Test
  void aVectorIsFrozenAtOnce() {
    String show =
        """
        %f = freeze <2 x i8> %v
        %a = extractelement <2 x i8> %f, i32 0
        %b = extractelement <2 x i8> %f, i32 1
        """;
    Pair.edited(
            withLanes("i8", SELECT, show + "%r = sub i8 %b, %a\nret i8 %r"),
            show,
            "%a = freeze i8 %low\n%b = freeze i8 %high\n")
        .isDoubted(RESULT);
  }

  @Test
  void tiedLanesThatMayEachBeAnythingAreStillEqual() {
    String text =
        """
        define <2 x i1> @src() {
          %v = select i1 undef, <2 x i1> zeroinitializer, <2 x i1> splat (i1 true)
          ret <2 x i1> %v
        }
        """;
    Pair.edited(text, "> %v", "> <i1 true, i1 false>").isDoubted(RESULT);
    Pair.edited(text, "> %v", "> splat (i1 true)").isProved();
    Pair.edited(text.replace("> %v", "> undef"), "> undef", "> <i1 true, i1 false>").isProved();
    Pair.edited(text, "> %v", "> undef").isDoubted(RESULT);
  }

  @Test
  void aLoopKeepsTheLanesTied() {
    String text =
        """
        define <2 x i8> @src(i1 %c, i8 noundef %n) {
        entry:
          %start = SELECT
          br label %loop
        loop:
          %i = phi i8 [ 0, %entry ], [ %next, %loop ]
          %v = phi <2 x i8> [ %start, %entry ], [ %more, %loop ]
          %more = add <2 x i8> %v, splat (i8 1)
          %next = add i8 %i, 1
          %again = icmp ult i8 %next, %n
          br i1 %again, label %loop, label %done
        done:
          REBUILT
          ret <2 x i8> %v
        }
        """
            .replace("SELECT", SELECT)
            .replace("REBUILT", REBUILT);
    needsNoUndef(RESULT, text, "ret <2 x i8> %v", "ret <2 x i8> %rebuilt");
    Pair.edited(text, "%i, 1", "1, %i").isProved();
  }

  @Test
  void aStoreMayNotBeSplit() {
    String halves =
        "%q = getelementptr i8, ptr %p, i64 1\nstore i8 %low, ptr %p\nstore i8 %high, ptr %q";
    String whole = "store <2 x i8> %v, ptr %p, align 1";
    needsNoUndef(BYTES, withLanes("void", SELECT, whole + "\nret void"), whole, halves);
    Pair.edited(withLanes("void", SELECT, halves + "\nret void"), halves, whole).isProved();

    String text =
        "define void @src(i1 %c, ptr noundef %p) {\n"
            + WORD
            + "%low = trunc i16 %w to i8\n%high = trunc i16 %w to i8\nWRITE\nret void\n}";
    for (String write :
        List.of(
            "store i16 %w, ptr %p, align 1",
            "call void @llvm.memset(ptr %p, i8 %low, i64 2, i1 false)")) {
      needsNoUndef(BYTES, text.replace("WRITE", write), write, halves);
    }
  }

  @Test
  void aCopyMayNotBeSplit() {
    String whole = "call void @llvm.memcpy(ptr %p, ptr %t, i64 2, i1 false)";
    needsNoUndef(
        BYTES,
        """
        define void @src(i1 %c, ptr noundef %p) {
          %t = alloca i16
          WORD
          store i16 %w, ptr %t
          %p1 = getelementptr i8, ptr %p, i64 1
          %t1 = getelementptr i8, ptr %t, i64 1
          COPY
          ret void
        }
        """
            .replace("WORD", WORD)
            .replace("COPY", whole),
        whole,
        whole.replace("i64 2", "i64 1")
            + "\ncall void @llvm.memcpy(ptr %p1, ptr %t1, i64 1, i1 false)");
  }

  @Test
  void aLoadJoinsWhatWasStoredApart() {
    String whole = "store <2 x i8> %v, ptr %t";
    String text =
        withLanes(
            "<2 x i8>",
            SELECT,
            "%t = alloca <2 x i8>\n%t1 = getelementptr i8, ptr %t, i64 1\n"
                + whole
                + "\n%r = load <2 x i8>, ptr %t\nret <2 x i8> %r");
    needsNoUndef(LANES, text, whole, "store i8 %low, ptr %t\nstore i8 %high, ptr %t1");
    Pair.edited(text, "> %r", "> %v").isProved();
  }

  @Test
  void aCallMayLeaveBytesTied() {
    String text =
        """
        declare void @other() nofree nosync
        define <2 x i8> @src(i1 %c, ptr noundef %p) {
          WORD
          store i16 %w, ptr %p, align 1
          call void @other()
          %v = load <2 x i8>, ptr %p, align 1
          REBUILT
          ret <2 x i8> %v
        }
        """
            .replace("WORD", WORD)
            .replace("REBUILT", REBUILT);
    Pair.edited(text, "ret <2 x i8> %v", "ret <2 x i8> %rebuilt").isDoubted(RESULT);
    needsNoUndef(
        BYTES,
        text,
        "ret <2 x i8> %v",
        "call void @llvm.memmove(ptr %p, ptr %p, i64 1, i1 false)\nret <2 x i8> %v");
  }

  @Test
  void eachLaneOfASplatIsAUseOfItsOwn() {
    String splat =
        """
        %s = shufflevector <2 x i8> %half, <2 x i8> poison, <2 x i32> zeroinitializer
        ret <2 x i8> %s""";
    Pair.edited(
            withLanes("<2 x i8>", SELECT, splat),
            splat,
            "%s = insertelement <2 x i8> %half, i8 %low, i32 1\nret <2 x i8> %s")
        .isProved();
  }
}
