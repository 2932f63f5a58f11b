package dev.philab.kernel.command.grade;

import static org.assertj.core.api.Assertions.assertThat;

import dev.philab.kernel.command.Notebook;
import dev.philab.pass.PassDefinition;
import dev.philab.pipeline.PassRegistry;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The passes that are judged here are in student-passes.jsh. */
class TestCommandTest {
  private static final Notebook NOTEBOOK = new Notebook();
  private static final String BRIEF = " --form ssa --tries 9 --proofs 0";
  private static final String GIVEN = " --from given --only-given --proofs 0";
  private static final String POLICY =
      "%test phi-cleanup<dead=NAME;trivial=none> --as-good-as phi-cleanup<trivial=none> --by phis"
          + " --form ssa --tries 0 --proofs 0 --forbid-built-ins --allow phi-cleanup";

  private static final String SECRET =
      """
      source_filename = "secret.c"
      %struct.secret = type { i32, i32 }
      @secret_total = global %struct.secret zeroinitializer
      @secret_text = constant [6 x i8] c"secret"
      $secret_function = comdat any
      declare void @secret_sink(i32)
      declare i32 @secret_personality(...)
      define void @secret_function(i32 %secret_argument) comdat personality ptr @secret_personality {
      secret_entry:
        %secret_product = mul i32 %secret_argument, 7654321
        call void @secret_sink(i32 %secret_product)
        %secret_field = getelementptr %struct.secret, ptr @secret_total, i32 0, i32 1
        %secret_sum = add i32 %secret_argument, 1
        store i32 %secret_sum, ptr %secret_field
        PADDING
        ret void
      }
      """
          .replace("PADDING", "call void @secret_sink(i32 0)\n".repeat(30));

  @BeforeAll
  static void register() throws IOException {
    try (InputStream in = TestCommandTest.class.getResourceAsStream("/student-passes.jsh")) {
      NOTEBOOK.run(new String(Objects.requireNonNull(in).readAllBytes(), StandardCharsets.UTF_8));
    }
    NOTEBOOK.run(
        """
        %%ir given --quiet
        define i32 @g(i32 %a) {
          %slot = alloca i32
          %waste = add i32 %a, 0
          ret i32 %a
        }
        """);
  }

  private static void assertError(String command, String parts) {
    assertThat(NOTEBOOK.error(command)).containsSubsequence(List.of(parts.split(" … ")));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          plus-one      | arithmetic | Difference: plus-one changes behaviour … add i32 %arg, 1 … After: … ret i32 %arg … before: returned … after: returned
          zero-minus    | arithmetic | Difference … sub i32 0, %arg … On the input
          halve         | arithmetic | Difference … sdiv i32 %arg, 2 … ashr … On the input -1 … before: returned 0 … after: returned -1
          cancel        | arithmetic | Difference … mul … udiv … On the input
          keep-nsw      | arithmetic | Difference … sub nsw i32 %arg, -2147483648 … poison
          float-zero    | arithmetic | Difference … fadd … -0.0
          any-flags     | arithmetic | Difference … poison
          hoist         | arithmetic | Difference … after: undefined behaviour: division by zero
          first-entry   | ssa        | Difference … phi
          two-entries   | ssa        | Difference … switch … phi
          int-product   | arithmetic | Difference … mul i64 3, 4294967297
          any-element   | pointers   | Difference … getelementptr i32 … getelementptr i8
          drop-atomics  | pointers   | Difference … atomicrmw
          drop-stores   | pointers   | Difference … store
          drop-calls    | ssa        | Difference … call i32 @def() … after: none
          drop-volatile | pointers   | Difference … load volatile
          past-stores   | pointers   | Difference … load … store … load … After:
          past-calls    | pointers   | Difference … load … call … load … After:
          any-block     | arithmetic | PassError: any-block leaves invalid IR … After: … does not dominate
          forget-phis   | arithmetic | PassError: forget-phis leaves invalid IR … phi … After: … entr
          divide        | arithmetic | PassError: divide throws … sdiv … , 0 … ArithmeticException … at line … a.value().divide(b.value())
          always-i32    | arithmetic | PassError: always-i32 throws … mul i … the types differ … at line
          """)
  void aWrongPassFailsWithASmallCounterexample(String pass, String form, String parts) {
    String error = NOTEBOOK.error("%test " + pass + " --proofs 0 --form " + form);
    assertThat(error).containsSubsequence(List.of(parts.split(" … ")));
    assertThat(error.lines().count()).as(error).isLessThan(45);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          dce             | Forbidden: dce is a built-in pass
          idle,dce        | Forbidden: dce is a built-in pass
          via-parse       | Forbidden: via-parse calls the built-in pass dce … at line … Pipeline.parse("dce")
          via-lab         | Forbidden: via-lab calls the built-in pass adce
          via-class       | Forbidden: via-class calls the built-in pass mem2reg (Mem2Reg.run)
          via-alias       | Forbidden: via-alias calls the built-in pass dce
          via-copy        | Forbidden: via-copy calls the built-in pass dce
          via-thread      | Forbidden: via-thread calls the built-in pass dce
          via-catch       | Forbidden: via-catch calls the built-in pass dce
          via-simplifier  | Forbidden … InstructionSimplifier.simplify
          via-parse --allow dce | Forbidden: via-parse calls the built-in pass dce
          outline         | PassError … It put @rest into the module
          feign-interrupt | PassError: feign-interrupt throws
          cleanup --as-good-as dce --by loads | Inconclusive … the reference improves no function
          idle            | Inconclusive … it changed no function
          idle --as-good-as dce | NotAsGood: dce does better than idle … idle leaves it as it is … By instructions: 3 before, 3 after idle, 1 after dce.
          by-name --as-good-as identities | NotAsGood … on a renamed copy of @g of 'given'
          """)
  void aCheatFails(String arguments, String parts) {
    assertError("%test " + arguments + " --forbid-built-ins" + GIVEN, parts);
    assertThat(NOTEBOOK.run("%opt dce --from given --quiet\n%check instructions = 1"))
        .contains("Correct");
  }

  @Test
  void theBanKnowsEveryBuiltInPassThatChangesIr() {
    for (PassDefinition pass : PassRegistry.builtIn().passes()) {
      boolean onlyLooks = pass.name().matches("(print|verify|require|invalidate)(<.*)?");
      assertError(
          "%test " + pass.name() + " --forbid-built-ins" + GIVEN,
          onlyLooks ? "Inconclusive" : "Forbidden: " + pass.name() + " is a built-in pass");
    }
  }

  @Test
  void aPassMayCallItsAuthorsOtherPassesAndNameWhatIsAllowed() {
    assertThat(NOTEBOOK.run("%test via-own,verify,dce --forbid-built-ins --allow dce" + GIVEN))
        .startsWith("Passed");
    assertThat(NOTEBOOK.run("%test via-parse" + GIVEN)).startsWith("Passed");
  }

  @Test
  void aPolicyMustBeItsOwnAndGoOnUntilItIsDone() {
    assertError(
        POLICY.replace("NAME", "borrowed"), "Forbidden … a built-in policy (StandardPolicy.apply)");
    assertError(POLICY.replace("NAME", "ten-rounds"), "NotAsGood … By phis: 11 before, 1 after");
    assertThat(NOTEBOOK.run(POLICY.replace("NAME", "enough-rounds"))).startsWith("Passed");
  }

  @Test
  void aRightPassPassesTheSameWayEachTimeAndPrintsNothingOfItsOwn() {
    String command = "%test chatty --as-good-as dce --forbid-built-ins" + BRIEF;
    String output = NOTEBOOK.run(command);
    assertThat(output)
        .matches(
            """
            Passed: chatty changed \\d+ of \\d+ functions.
            Of those, \\d+ were proved right \\(\\d+%\\), [1-9]\\d* only tested.*
            By instructions it is as good as dce on each function; that improves \\d+ functions.
            """);
    assertThat(NOTEBOOK.run(command)).isEqualTo(output);
  }

  @Test
  void aWeakPassFailsUnlessAShareIsEnough() {
    String command = "%test one-round --as-good-as dce" + BRIEF;
    assertError(
        command + " --reach 99", "NotAsGood … 99% is asked for … After one-round: … After dce:");
    assertThat(NOTEBOOK.run(command + " --reach 1")).contains("Passed", "1% is asked for");
  }

  @Test
  void aShortfallIsShownWholeOrReducedToWhatWasMissed(@TempDir Path folder) throws IOException {
    Files.writeString(
        folder.resolve("commuted.ll"),
        """
        define i32 @c(i32 %a) {
          %same = add i32 0, %a
          %twice = mul i32 %same, 2
          %mixed = xor i32 %twice, %a
          ret i32 %mixed
        }
        """);
    String command =
        "%test identities --only-given --as-good-as instsimplify --files '" + folder + "'";
    assertError(
        command,
        "Before: … %x = add i32 0, %arg\n  ret i32 %x … After instsimplify: … ret i32 %arg");
    assertError(command + " --reveal", "Before: … %same … %twice … %mixed … 4 before");
  }

  @Test
  void instructionsExecutedTellApartWhatTheCountsDoNot() {
    NOTEBOOK.run(
        """
        %%sketch looping --quiet
        args a, b
        entry: i = 0; s = 0; t = (a + 0) * 1 -> loop
        loop: s = s + t * b; i = i + 1 -> i < 5 ? loop : exit
        exit: return s
        """);
    String options =
        " --from looping --only-given --proofs 0 --prepare mem2reg --as-good-as identities,licm";
    assertThat(NOTEBOOK.run("%test identities" + options)).startsWith("Passed");
    assertError("%test identities --by executed" + options, "NotAsGood … By instructions executed");
    assertThat(NOTEBOOK.run("%test licm,identities --by executed" + options)).startsWith("Passed");
  }

  @Test
  void theProverFindsWhatTheRunsMiss() {
    NOTEBOOK.run(
        """
        %%ir needle --quiet
        define i1 @n(i32 %a) {
          %shifted = lshr i32 %a, 7
          %mixed = xor i32 %shifted, %a
          %product = mul i32 %mixed, 5
          %found = icmp eq i32 %product, 123456789
          ret i1 %found
        }
        """);
    String command = "%test never-equal --from needle --only-given";
    assertThat(NOTEBOOK.run(command + " --proofs 0"))
        .contains("0 were proved right (0%), 2 only tested");
    assertError(command, "Difference … before: returned true … after: returned false");
  }

  @Test
  void aPassThatDoesNotEndFails() {
    assertError(
        "%test no-visited-set --timeout 1 --form ssa --tries 0",
        "PassError: no-visited-set does not end within 1 s … br label");
    assertError("%test sleepy --timeout 1" + GIVEN, "PassError: sleepy does not end");
  }

  @Test
  void ofAHiddenFunctionOnlyASmallRenamedPartIsShown(@TempDir Path folder) throws IOException {
    Files.writeString(folder.resolve("secret.ll"), SECRET);
    String options = " --only-given --proofs 0 --files '" + folder + "/*.ll'";
    assertThat(NOTEBOOK.error("%test plus-one" + options))
        .contains("on a hidden function", "add i32 %arg, 1")
        .doesNotContain("secret", "7654321", "declare void", "[6 x i8]");
    assertThat(NOTEBOOK.error("%test tell-all" + options))
        .contains("tell-all throws an exception on a hidden function. No small part")
        .doesNotContain("secret", "define");
    assertError("%test plus-one --reveal" + options, "on @secret_function of … secret.ll");
    Files.writeString(folder.resolve("broken.ll"), "define secret");
    assertThat(NOTEBOOK.error("%test plus-one" + options))
        .contains("broken.ll")
        .doesNotContain("secret");
  }

  @Test
  void aMistakeThatNoRunOfALargeFunctionReachesIsFoundInAnExcerpt(@TempDir Path folder)
      throws IOException {
    Files.writeString(
        folder.resolve("deep.ll"),
        """
        declare void @secret_sink(i32)
        define i32 @secret_function(i32 %a) {
          %square = mul i32 %a, %a
          %never = icmp eq i32 %square, 2
          br i1 %never, label %secret_block, label %exit
        secret_block:
          %same = add i32 %a, 0
          %next = add i32 %same, 1
          ret i32 %next
        exit:
          PADDING
          ret i32 0
        }
        """
            .replace("PADDING", "call void @secret_sink(i32 0)\n".repeat(60)));
    String options = " --only-given --proofs 0 --files '" + folder + "'";
    assertThat(NOTEBOOK.error("%test plus-one" + options))
        .contains("Difference", "on a hidden function", "add i32 %arg, 1")
        .doesNotContain("secret");
    assertError("%test plus-one --reveal" + options, "on an excerpt of @secret_function of");
    // The same file by another path counts once.
    assertThat(NOTEBOOK.run("%test identities" + options + " --files '" + folder + "/./deep.ll'"))
        .contains("changed 1 of 1 function.", "It also changed 2 excerpts", "2 were proved");
  }

  @Test
  void aPassThatKeepsStateIsToldSo() {
    assertError(
        "%test once-per-name --as-good-as dce --from given" + BRIEF,
        "NotAsGood … gave another result. Does it keep something");
    assertThat(NOTEBOOK.error("%test one-round --as-good-as dce" + BRIEF))
        .doesNotContain("another result");
  }

  @Test
  void generatedFunctionsThatNeverEndAreNotHeldAgainstAPass() {
    assertThat(NOTEBOOK.run("%test guard-entry --form slots --tries 0 --proofs 0"))
        .contains("Passed", "not judged");
    NOTEBOOK.run("%%sketch spinning --quiet\nentry -> loop\nloop -> loop");
    assertError(
        "%test guard-entry --from spinning --only-given --proofs 0",
        "Inconclusive … neither runs nor proofs");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          clenup                         | SyntaxError … cleanup
          idle --by loads                | UsageError … need a reference
          idle --as-good-as dce --by lods | UsageError … loads
          idle --as-good-as dce --reach 0 | UsageError … from 1 to 100
          idle --as-good-as divide --form arithmetic | UsageError: the test itself is at fault: divide
          idle --allow dce               | UsageError … --forbid-built-ins
          idle --forbid-built-ins --allow dec | NameError … dce
          idle --only-given              | UsageError … needs --files or --from
          idle --files no-such/*.ll      | FileError
          idle --tries -1                | UsageError … tries
          idle --timeout 0               | UsageError … positive
          """)
  void aBadCommandIsRefused(String arguments, String parts) {
    assertError("%test " + arguments, parts);
  }
}
