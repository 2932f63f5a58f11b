package dev.philab.kernel.command.grade;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.philab.kernel.command.Notebook;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** Which function a student is asked about: {@code %generate} and {@code %given}. */
class VariantTest {
  private static final String QUIZ = "%%sketch quiz\nentry -> a, b\na -> join\nb -> join";
  private static final Map<String, String> GRADING = Map.of("NBGRADER_EXECUTION", "autograde");

  private final Notebook notebook = new Notebook();

  private String generated(String options) {
    notebook.run("%generate --quiet " + options);
    return notebook.run("%ir");
  }

  private String givenLine(String name) {
    return notebook.error("%given " + name).lines().toList().get(1);
  }

  @Test
  void theSketchThatIsShownIsTheFunctionThatIsKept() {
    notebook.run("%generate --seed Ada  Lovelace --memory --as quiz");
    String[] shown = notebook.stdout.toString().split("\n\n", -1);
    String line = givenLine("quiz");

    assertThat(shown[0]).isEqualTo("Built @f from the seed 'ada lovelace', as 'quiz'.");
    notebook.run("%%sketch quiz --fn f\n" + shown[1]);
    assertThat(notebook.run(line)).isEmpty();
  }

  @Test
  void theDefaultsAreFixed() {
    assertThat(generated("--seed x"))
        .isEqualTo(generated("--seed x --blocks 8 --loops 1 --variables 3"));
    assertThat(generated("--seed x --blocks 13 --irreducible"))
        .isEqualTo(generated("--seed x --blocks 13 --irreducible --loops 1"));
  }

  @Test
  void theStudentIsPartOfTheSeed() {
    notebook.run("%answer student = Ada");

    assertThat(generated("--seed \"week 3 $student\""))
        .isEqualTo(generated("--seed week 3 ${student}"))
        .isEqualTo(generated("--seed week 3 ada"))
        .isNotEqualTo(generated("--seed week 3 bob"));
    notebook.run("%answer student = ?");
    assertThat(notebook.run("%generate --seed $student")).contains("your login");
  }

  @Test
  void aPlaceholderOfAnotherToolDoesNotGiveTheWholeClassOneFunction() {
    for (String typed :
        "{student}|{{ Student }}|<student_id>|[student]|%student%|$(student)|${student|$ student"
            .split("\\|", -1)) {
      assertThat(notebook.error("%generate --seed week 3 " + typed))
          .endsWith("write $student, not " + typed);
    }
    assertThat(notebook.run("%generate --seed student 7 (student copy) {a}")).startsWith("Built");
  }

  @Test
  void badOptionsAreExplained() {
    assertThat(notebook.error("%generate")).contains("needs --seed");
    assertThat(notebook.error("%generate --seed ' '")).contains("the seed is empty");
    assertThat(notebook.error("%generate --seed $studnet")).contains("not to $studnet");
    assertThat(notebook.error("%generate --seed x --blocks 1000")).contains("4 to 200 blocks");
    assertThat(notebook.error("%generate --seed x --loops 3")).contains("at least 10 blocks");
  }

  @Test
  void whileGradingOnlyTheFolderNamesTheStudent() {
    Path folder = Path.of("/course/autograded/ada/week3");

    assertThat(Student.of(Optional.of("bob"), GRADING, folder, "teacher").name()).isEqualTo("ada");
    assertThatThrownBy(() -> Student.of(Optional.of("bob"), GRADING, Path.of("/a/b/c"), "teacher"))
        .hasMessageContaining("the student is not known");
  }

  @Test
  void otherwiseTheNameIsTheOneThatNbgraderWouldSubmitUnder() {
    Map<String, String> hub = Map.of("JUPYTERHUB_USER", "ada", "NBGRADER_EXECUTION", "validate");
    Path home = Path.of("/home/autograded/x/week3");

    assertThat(Student.of(Optional.empty(), hub, home, "jovyan").name()).isEqualTo("ada");
    assertThat(Student.of(Optional.empty(), hub, home, "al12").name()).isEqualTo("al12");
    assertThat(Student.of(Optional.of("bob"), hub, home, "al12").name()).isEqualTo("bob");
  }

  @Test
  void aSnapshotThatWasReplacedIsNoticed() {
    notebook.run(QUIZ);
    String test = givenLine("quiz") + "\n%check idom join = ";
    for (String swap :
        new String[] {
          "%%sketch quiz\nentry -> a\na -> join",
          "%redirect entry b a --from quiz --as quiz",
          "%generate --seed easy --as quiz"
        }) {
      notebook.run(swap);
      assertThat(notebook.error(test + "a"))
          .startsWith("WrongFunction: 'quiz' is not the IR")
          .contains(swap.lines().toList().get(0));
      notebook.run(QUIZ);
      assertThat(notebook.run(test + "entry")).startsWith("Correct");
    }
    assertThat(notebook.error("%given quiz 12")).contains("no fingerprint");
  }

  @Test
  void selectingAnEasierFunctionDoesNotHelp() {
    notebook.run(
        """
        %%ir quiz
        define void @hard() {
        entry:
          br label %a
        a:
          br label %join
        join:
          ret void
        }
        define void @easy() {
        entry:
          br label %join
        join:
          ret void
        }\
        """);
    String given = givenLine("quiz");
    notebook.run("%use quiz --fn easy");

    assertThat(notebook.error(given + "\n%check idom join = entry")).startsWith("WrongAnswer");
    assertThat(notebook.run(given + " --fn easy\n%check idom join = entry")).startsWith("Correct");
  }

  @Test
  void theSameIrWithAnotherMemorySsaIsAnotherSnapshot() {
    notebook.run("%%sketch start\nargs p\nentry -> a, join\na: *p = 1 -> join\njoin: return *p");
    notebook.run("%mssa-remove a:0 --from start --as quiz");
    String given = givenLine("quiz");
    notebook.run("%mssa-remove a:0 --optimize-phis --from start --as quiz");

    assertThat(notebook.error(given)).startsWith("WrongFunction");
  }

  @Test
  void anImportTakesItsNameBackFromAStudentsClassOrVariable() {
    String easy = "{ static Fake parse(String text) { return new Fake(); } }";
    String blocks = "Sketch.parse(\"A -> B\").function().blocks().size()";
    notebook.run("class Fake { Function function() { return lab.function(); } }");
    notebook.run(QUIZ);
    for (String swap :
        new String[] {"class Sketch " + easy, "class Easy " + easy + "\nEasy Sketch = null;"}) {
      notebook.run(swap);
      assertThat(notebook.run(blocks)).isEqualTo("4\n");
      assertThat(notebook.run("import dev.philab.sketch.Sketch;\n" + blocks)).isEqualTo("2\n");
    }
  }
}
