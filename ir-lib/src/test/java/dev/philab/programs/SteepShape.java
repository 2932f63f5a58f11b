package dev.philab.programs;

import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Functions on which the plain form of some pass takes quadratic time. Each is a start, many
 * numbered pieces and an end. In a piece, {@code #} is its number and {@code NEXT} is one more. A
 * line of the end that has a {@code #} is repeated for each piece.
 */
public enum SteepShape {
  /** One loop with many exits, each of which returns a value of its own. */
  EXITS(
      "lcssa licm<algorithm=bulk>",
      """
      br label %head
      head:
        %i = phi i32 [0, %entry], [%j, %bLAST]
        %j = add i32 %i, 1
        store i32 %j, ptr %p
        br label %b0
      """,
      """
      b#:
        %v# = add i32 %i, NEXT
        %c# = icmp eq i32 %v#, %x
        br i1 %c#, label %e#, label %bNEXT
      e#:
        ret i32 %v#
      """,
      "bLAST:\n br label %head\n"),

  /** One slot with many lifetime markers, before its only other use. */
  LIFETIMES(
      "dce early-cse",
      "%a = alloca [2 x i32]\n",
      """
      call void @llvm.lifetime.start.p0(ptr %a)
      call void @llvm.lifetime.end.p0(ptr %a)
      """,
      "store i32 0, ptr %a\n ret i32 0\n"),

  /** Many selects of addresses on one condition. */
  SELECTS(
      "sink-address",
      "",
      """
      %b# = load volatile ptr, ptr %q
      %g# = getelementptr i8, ptr %b#, i64 8
      %h# = getelementptr i8, ptr %p, i64 8
      %s# = select i1 %c, ptr %g#, ptr %h#
      store i32 1, ptr %s#
      """,
      "ret i32 0\n"),

  /** One allocation with many uses, whose escape matters after each erasure. */
  MALLOCS(
      "early-cse",
      "%m = call noalias ptr @malloc(i64 8)\n",
      """
      %l# = load ptr, ptr %q
      %g# = getelementptr i32, ptr %m, i64 #
      store i32 1, ptr %g#
      %u# = getelementptr i8, ptr %l#, i64 4
      store volatile i32 1, ptr %u#
      %k# = load i32, ptr %g#
      store volatile i32 %k#, ptr @z
      """,
      "ret i32 0\n"),

  /** Loop within loop, where each reads a variable and none writes it. */
  NEST(
      "mem2reg<algorithm=braun>",
      "%a = alloca i32\n store i32 %x, ptr %a\n br label %head0\n exit0:\n ret i32 0\n",
      """
      head#:
        %r# = load i32, ptr %a
        store i32 %r#, ptr %p
        br i1 %c, label %headNEXT, label %exit#
      exitNEXT:
        br label %head#
      """,
      "headLAST:\n br label %exitLAST\n"),

  /** Loop after loop, so that edges change between the questions to an SSA updater. */
  LOOPS(
      "loop-rotate<algorithm=bulk>",
      "br label %b0\n",
      """
      b#:
        br label %head#
      head#:
        %i# = phi i32 [0, %b#], [%j#, %body#]
        %c# = icmp slt i32 %i#, %x
        br i1 %c#, label %body#, label %bNEXT
      body#:
        store i32 %i#, ptr %p
        %j# = add i32 %i#, 1
        br label %head#
      """,
      "bLAST:\n ret i32 0\n"),

  /** If after if, each of which decides the test that follows it. */
  THREADS(
      "jump-threading<algorithm=bulk>",
      "br label %b0\n",
      """
      b#:
        %c# = load volatile i1, ptr %q
        br i1 %c#, label %then#, label %join#
      then#:
        store volatile i32 #, ptr %p
        br label %join#
      join#:
        %t# = phi i1 [true, %then#], [%c, %b#]
        %v# = load volatile i32, ptr %p
        br i1 %t#, label %use#, label %bNEXT
      use#:
        store volatile i32 %v#, ptr @z
        br label %bNEXT
      """,
      "bLAST:\n ret i32 0\n"),

  /** Many edges into one switch, each of which brings the constant of another case. */
  CASES(
      "jump-threading simplifycfg",
      "br label %choose\n",
      """
      from#:
        store volatile i32 #, ptr %p
        br label %test
      to#:
        store volatile i32 #, ptr %q
        br label %end
      """,
      """
      choose:
        %any = load volatile i32, ptr %p
        switch i32 %x, label %test [
          i32 #, label %from#
        ]
      test:
        %state = phi i32
          [#, %from#],
          [%any, %choose]
        switch i32 %state, label %end [
          i32 #, label %to#
        ]
      end:
        ret i32 0
      """),

  /** A state machine, whose switch heads a loop: the target of each edge is known, but it stays. */
  STATES(
      "jump-threading simplifycfg",
      "br label %head\n",
      """
      state#:
        store volatile i32 #, ptr %p
        br label %head
      """,
      """
      head:
        %state = phi i32
          [NEXT, %state#],
          [%x, %entry]
        switch i32 %state, label %end [
          i32 #, label %state#
        ]
      end:
        ret i32 0
      """);

  private final String passes;
  private final String start;
  private final String piece;
  private final String end;

  SteepShape(String passes, String start, String piece, String end) {
    this.passes = passes;
    this.start = start;
    this.piece = piece;
    this.end = end;
  }

  /** The passes that it is meant for. */
  public List<String> passes() {
    return List.of(passes.split(" "));
  }

  /** A module whose function {@code @f} has so many pieces. */
  public String text(int size) {
    String ending =
        end.lines()
            .map(line -> line.contains("#") ? repeat(line + "\n", size) : line + "\n")
            .collect(Collectors.joining());
    return """
        @z = global i32 0
        declare noalias ptr @malloc(i64)
        declare void @llvm.lifetime.start.p0(ptr)
        declare void @llvm.lifetime.end.p0(ptr)
        define i32 @f(ptr %p, ptr %q, i32 %x, i1 %c) {
        entry:
        """
        + (start + repeat(piece, size) + ending).replace("LAST", "" + size)
        + "}\n";
  }

  private static String repeat(String text, int size) {
    return IntStream.range(0, size)
        .mapToObj(i -> text.replace("#", "" + i).replace("NEXT", "" + (i + 1)))
        .collect(Collectors.joining());
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
