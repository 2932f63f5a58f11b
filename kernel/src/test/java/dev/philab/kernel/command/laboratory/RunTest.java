package dev.philab.kernel.command.laboratory;

import static org.assertj.core.api.Assertions.assertThat;

import dev.philab.kernel.command.Notebook;
import dev.philab.kernel.command.Samples;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RunTest {
  private static final String BUMP =
      """
      %%ir good
      declare i32 @puts(ptr)
      declare void @use(i32)
      define i32 @bump(ptr %p, i32 %by) {
      entry:
        %old = load i32, ptr %p
        %new = add nsw i32 %old, %by
        store i32 %new, ptr %p
        %share = sdiv i32 12, %new
        ret i32 %share
      }
      define void @say(ptr %text) {
      entry:
        %n = call i32 @puts(ptr %text)
        call void @use(i32 %n)
        ret void
      }\
      """;

  private final Notebook notebook = new Notebook(BUMP);

  @Test
  void showsTheResultAndWhatIsLeftInBuffers() {
    assertThat(notebook.run("%run [5, 2] -1"))
        .isEqualTo("= 3\n%p: [4, 2]\nExecuted 5 instructions, not counting PHIs.\n");
  }

  @Test
  void showsTheLastOfManyCalls() {
    Notebook counting =
        new Notebook("%%sketch f\nentry: i = 0 -> loop\nloop: use(i); i++ -> i < 60 ? loop : exit");
    assertThat(counting.run("%run --seed 1"))
        .contains("and 10 more calls; at the end: called @use(59)");
  }

  @Test
  void keepsTheQuotesOfTextBetweenOptions() {
    assertThat(notebook.run("%run --seed 1 \"1  2\" --fn=say"))
        .startsWith("1  2\ncalled @use(5)\n= void\n");
    assertThat(notebook.run("%run --seed 1 \"1\" --fn say")).startsWith("1\n");
  }

  @Test
  void anOptionWithTheDashOfASlideIsNoArgument() {
    assertThat(notebook.run("%run [5] –max-steps 9 1")).startsWith("= 2\n");
    assertThat(notebook.run("%run –seed 1 \"1\" --fn say")).startsWith("1\n");
  }

  @Test
  void afterTwoDashesATextMayLookLikeAnOption() {
    notebook.run("%%ir\ndefine i32 @second(ptr %text, i32 %n) { ret i32 %n }");
    assertThat(notebook.run("%run --fn second -- \"--seed\" 5")).startsWith("= 5\n");
  }

  @Test
  void onlyTheBodiesThatARunMayEnterMustBeValid() {
    notebook.run(
        """
        %%ir program --no-verify
        @llvm.global_ctors = appending global [1 x { i32, ptr, ptr }]
            [{ i32, ptr, ptr } { i32 1, ptr @broken, ptr null }]
        define void @broken() { %x = add i32 %x, 1  ret void }
        define void @sound() { ret void }
        define void @apply(ptr %f) { call void %f()  ret void }
        define i32 @main() { ret i32 0 }\
        """);
    for (String line :
        List.of("%run --fn main", "%equiv program program --fn main", "%run @broken --fn apply")) {
      assertThat(notebook.error(line)).startsWith("VerifyError");
    }
    assertThat(notebook.run("%run @sound --fn apply")).startsWith("= void");
  }

  @Test
  void undefinedBehaviourNamesTheInstructionAndThePoison() {
    assertThat(notebook.error("%run [2147483647] 1"))
        .isEqualTo(
            """
            UndefinedBehaviour: the divisor is poison
              at @bump, block %entry: %share = sdiv i32 12, %new
            The value comes from @bump, block %entry: %new = add nsw i32 %old, %by
              (signed overflow on 2147483647 and 1)\
            """);
  }

  @Test
  void aRunThatCannotGoOnKeepsItsOutputAndSaysWhatToDo() {
    assertThat(notebook.error("%run \"hi\" --fn say"))
        .startsWith("Unsupported:")
        .contains("@use", "--seed");
    assertThat(notebook.stdout).hasToString("hi\n");
    assertThat(notebook.error("%run [1] 1 --max-steps 2"))
        .startsWith("LimitReached: still running after 2 steps");
  }

  @Test
  void refusesBadArgumentsAndBrokenIr() {
    assertThat(notebook.error("%run"))
        .isEqualTo("UsageError: @bump takes 2 arguments (ptr %p, i32 %by), but was given 0");
    assertThat(notebook.error("%run [1] 1 --max-memory 0"))
        .startsWith("UsageError: the memory limit");
    notebook.run(BUMP.replace("good", "--no-verify").replace("%old, %by", "%share, %by"));
    assertThat(notebook.error("%run [1] 1")).startsWith("VerifyError");
  }

  @Test
  void equivCountsTheConclusiveRuns() {
    notebook.run(BUMP.replace("good", "wrapping").replace(" nsw", ""));
    assertThat(notebook.run("%equiv good wrapping"))
        .matches(
            "@bump: no difference found. \\d+ of \\d+ runs were conclusive.\n"
                + "  In \\d+, the first has undefined behaviour.\n");
  }

  @Test
  void aChangeInAnotherFunctionIsPointedOut() {
    Notebook two = new Notebook(Samples.TWO_FUNCTIONS, "%opt dce --fn count --as lean");

    assertThat(two.run("%equiv start lean"))
        .startsWith("@pick: no difference")
        .endsWith("The snapshots differ in @count, which --fn would test.\n");
    assertThat(two.run("%equiv start lean --fn pick")).doesNotContain("@count");
  }

  @Test
  void equivFailsIfOnlyTheSecondDoesNotFinish() {
    notebook.run("%%ir ends\ndefine i32 @f(i32 %x) {\n ret i32 %x\n}");
    notebook.run("%%ir loops\ndefine i32 @f(i32 %x) {\n br label %l\nl:\n br label %l\n}");
    assertThat(notebook.error("%equiv ends loops"))
        .startsWith("LimitReached: @f comes to an end in ends, but not in loops\n");
    assertThat(notebook.error("%equiv loops ends"))
        .startsWith("Inconclusive: @f: nothing was learnt. 0 of ")
        .contains("the loop at %l of @f may never end in the first");
  }

  @Test
  void equivTestsAnInternalFunctionThatIsGoneThroughItsCaller() {
    notebook.run(
        """
        %%ir calls
        define internal i32 @one() { ret i32 1 }
        define i32 @f() { %r = call i32 @one()  ret i32 %r }\
        """);
    notebook.run("%%ir right\ndefine i32 @f() { ret i32 1 }");
    notebook.run("%%ir wrong\ndefine i32 @f() { ret i32 2 }");
    assertThat(notebook.run("%equiv calls right --fn one"))
        .startsWith("@one is internal, so it is tested through @f.\n@f: no difference found.");
    assertThat(notebook.error("%equiv calls wrong --fn one"))
        .contains("Difference: @f differs in the result", "%run --fn @f --from wrong");
  }

  @Test
  void equivGivesASlowFunctionMoreStepsUnlessTheyWereGiven() {
    notebook.run(
        """
        %%ir slow
        define i32 @f() {
        entry:
          br label %loop
        loop:
          %i = phi i32 [0, %entry], [%next, %loop]
          %next = add i32 %i, 1
          %more = icmp ult i32 %next, 100000
          br i1 %more, label %loop, label %done
        done:
          ret i32 %next
        }\
        """);
    notebook.run("%%ir fast\ndefine i32 @f() {\n ret i32 100000\n}");
    assertThat(notebook.run("%equiv slow fast")).startsWith("@f: no difference found.");
    assertThat(notebook.error("%equiv slow fast --max-steps 1000")).startsWith("Inconclusive");
  }

  @Test
  void aBranchOnUndefIsAChoiceOnRequest() {
    String coin =
        "%%ir coin\n"
            + "define i32 @f() {\n"
            + " br i1 undef, label %a, label %b\n"
            + "a:\n"
            + " ret i32 1\n"
            + "b:\n"
            + " ret i32 2\n"
            + "}";
    notebook.run(coin);
    assertThat(notebook.error("%run")).startsWith("UndefinedBehaviour").contains("--choose-undef");
    assertThat(
            IntStream.range(0, 8)
                .mapToObj(
                    seed -> notebook.run("%run --choose-undef --seed " + seed).substring(0, 3)))
        .containsOnly("= 1", "= 2");

    notebook.run(coin.replace("coin", "heads").replace("undef", "true"));
    notebook.run(coin.replace("coin", "edge").replace("i32 2", "i32 3"));
    assertThat(notebook.error("%equiv coin heads"))
        .startsWith("Inconclusive")
        .contains("--choose-undef");
    assertThat(notebook.run("%equiv coin heads --choose-undef")).contains("no difference");
    List<String> lines = notebook.error("%equiv coin edge --choose-undef").lines().toList();
    assertThat(lines.get(0)).startsWith("Difference");
    assertThat(notebook.run(lines.get(5))).startsWith("= 3");
  }

  @Test
  void aDifferenceComesWithCommandsThatShowIt() {
    notebook.run(BUMP.replace("good", "bad").replace("store i32 %new", "store i32 %old"));
    List<String> lines = notebook.error("%equiv good bad").lines().toList();
    assertThat(lines.get(0)).isEqualTo("Difference: @bump differs in %p at the end");
    assertThat(notebook.run(lines.get(4))).contains(lines.get(1).replace("good", "%p"));
    assertThat(notebook.run(lines.get(5))).contains(lines.get(2).replace("bad", "%p"));
  }
}
