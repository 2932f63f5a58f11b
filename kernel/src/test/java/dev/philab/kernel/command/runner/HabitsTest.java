package dev.philab.kernel.command.runner;

import static org.assertj.core.api.Assertions.assertThat;

import dev.philab.kernel.command.Notebook;
import dev.philab.kernel.command.Samples;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What people type from habit, or paste from a slide or a shell. */
class HabitsTest {
  private final Notebook notebook = new Notebook(Samples.TWO_FUNCTIONS);

  @Test
  void aPipelineMayComeWithTheFlagsOfOpt() {
    assertThat(notebook.run("%opt -passes='mem2reg,dce' -S --from start"))
        .isEqualTo(notebook.run("%opt mem2reg,dce --from start"));
  }

  @Test
  void aDashStandsForTwoHyphensOnlyInAnOption() {
    assertThat(notebook.run("%cfg –compact —fn=count"))
        .isEqualTo(notebook.run("%cfg --compact --fn count"));
    assertThat(notebook.run("%use start --as –x")).contains("'–x'");
  }

  @Test
  void inAnAnswerAWordWithOneDashIsText() {
    assertThat(notebook.run("%answer e = a -b -h")).isEqualTo("e = a -b -h\n");
    assertThat(notebook.error("%answer e = a --form x")).contains("has no option --form");
    assertThat(notebook.error("%cfg -b")).contains("has no option -b");
  }

  @Test
  void beforeTheAnswerAWordWithOneDashIsAnOption() {
    assertThat(notebook.run("%check -h")).isEqualTo(notebook.run("%help check"));
    assertThat(notebook.run("%answer -h")).isEqualTo(notebook.run("%help answer"));
    assertThat(notebook.error("%check --from=start -fn count loops = 1"))
        .contains("has no option -fn");
  }

  @Test
  void aStrayWordGetsAdviceThatFitsTheCommand() {
    assertThat(notebook.error("%cfg @count")).contains("a function is given with --fn");
    assertThat(notebook.error("%%ir define void @f() {")).contains("on the lines below");
    assertThat(notebook.error("%alias slot other --size big"))
        .contains("--size takes a whole number, not 'big'");
  }

  @Test
  void aMisspeltChoiceGetsTheNearest() {
    assertThat(notebook.error("%ssa-update --def then=1 --live-in join --algorithm brawn"))
        .contains("takes one of classic, braun, bulk, not 'brawn'; did you mean 'braun'?");
  }

  @Test
  void aSketchWithoutItsCommandIsRecognised() {
    assertThat(notebook.error("entry: x = 1 -> exit")).contains("must start with %%sketch");
    assertThat(notebook.error("%sketch f\nA -> B, C")).contains("must start with %%sketch");
  }

  @Test
  void cWithoutItsCommandIsRecognised() {
    for (String cell :
        List.of(
            "#include <stdio.h>\nint main() { puts(0); }",
            "int first(int *p) { return *p; }",
            "int f(int n) { while (n) n--; return n; }",
            "int twice(int x) { return x + x; }\n%cfg")) {
      assertThat(notebook.error(cell)).endsWith("add %%c as the first line of the cell.");
    }
    assertThat(notebook.error("int f(int n) { return \"char *\"; } // struct s"))
        .doesNotContain("%%c");
  }

  @Test
  void aPartOfAFunctionsNameFindsThoseThatContainIt() {
    String functions =
        Stream.of(
                "lib_png_load", "lib_jpeg_load", "lib_PNG", "a_load", "b_load", "c_load", "d_load")
            .map(name -> "define void @" + name + "() {\n  ret void\n}\n")
            .collect(Collectors.joining());
    notebook.run("%%ir --quiet\n" + functions);
    assertThat(notebook.error("%cfg --fn png"))
        .endsWith("did you mean one of '@lib_PNG', '@lib_png_load'?");
    assertThat(notebook.error("%cfg --fn @jpeg")).endsWith("did you mean '@lib_jpeg_load'?");
    assertThat(notebook.error("%cfg --fn oad")).endsWith("or of 1 more that contain 'oad'?");
    assertThat(notebook.error("%cfg --fn gif")).endsWith("there is no function @gif");
    assertThat(notebook.complete("%cfg --fn jpeg|")).containsExactly("%cfg --fn @lib_jpeg_load");
  }

  @Test
  void helpExplainsAPassToo() {
    assertThat(notebook.run("%help mem2reg")).isEqualTo(notebook.run("%passes mem2reg"));
    assertThat(notebook.run("%help verify")).startsWith("%verify");
  }
}
