package dev.philab.conformance;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.philab.analysis.FlowGraph;
import dev.philab.ir.IrModule;
import dev.philab.text.IrParser;
import dev.philab.verify.Verifier;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Each check must be able to fail. A stand-in for opt gives the answers. */
class SuiteTest {
  private static final String TEXT =
      """
      define i32 @f(i1 %c) {
      entry:
        br label %loop
      loop:
        %i = phi i32 [ 0, %entry ], [ %next, %loop ]
        %next = add i32 %i, 1
        br i1 %c, label %loop, label %exit
      exit:
        ret i32 %next
      }
      """;
  private static final Opt ECHO = (text, arguments) -> new Opt.Answer(true, text, "");

  @TempDir Path folder;

  private Suite.Result run(Check check, Opt opt, String... texts) throws Exception {
    List<Path> files = new ArrayList<>();
    for (String text : texts) {
      files.add(Files.writeString(folder.resolve(files.size() + ".ll"), text));
    }
    return new Suite(List.of(check), opt).run(files);
  }

  private ShareTally tally(Check check, Opt opt, String... texts) throws Exception {
    return run(check, opt, texts).tallies().get(check);
  }

  private static List<String> failures(Suite.Result result, String share, String minimum) {
    return new Report(result, Map.of(share, new BigDecimal(minimum)), 1).failures();
  }

  @Test
  void aRefusalIsCountedApartFromASilentChange() throws Exception {
    // This opt does not normalize, so our respacing is a change in its eyes.
    ShareTally tally =
        tally(
            new RoundTripCheck(TextVersion.GIVEN),
            ECHO,
            TEXT,
            TEXT.replace("add ", "add  "),
            "nonsense");
    assertThat(tally.agreed()).isEqualTo(1);
    assertThat(tally.notes()).isEqualTo(Map.of("located refusal", 1L, "silent change", 1L));
    assertThat(tally.differences().get(0))
        .endsWith("1.ll: we have `%next = add i32 %i, 1` where opt has `%next = add  i32 %i, 1`");
    assertThat(tally.differences().get(1)).contains("2.ll: refused at 1:1");
  }

  @Test
  void onlyRealCommentsAreIgnored() {
    assertThat(RoundTripCheck.code("; x\nsource_filename = \"a\"\n@s = c\"a;b\" ; y\n"))
        .containsExactly("@s = c\"a;b\"");
  }

  @Test
  void aFileThatOptRejectsIsInNoShareAndAnEmptyShareMissesItsMinimum() throws Exception {
    Opt rejects = (text, arguments) -> new Opt.Answer(false, "", "no");
    Suite.Result result = run(new AcceptanceCheck(), rejects, TEXT);
    assertThat(result.leftOut()).singleElement().asString().endsWith("opt rejects it: no");
    assertThat(failures(result, "all", "50"))
        .containsExactly("verifier-accepts found no files to measure");
  }

  @Test
  void aShareBelowItsMinimumFailsAndItsFilesAreListed() throws Exception {
    Suite.Result result =
        run(new AcceptanceCheck(), ECHO, TEXT, TEXT, TEXT.replace("add i32 %i", "add i32 %next"));
    assertThat(failures(result, "verifier-accepts", "66.66")).isEmpty();
    assertThat(failures(result, "all", "66.67"))
        .containsExactly("verifier-accepts is 66.66%, below 66.67%");
    StringWriter out = new StringWriter();
    new Report(result, Map.of(), 1).print(new PrintWriter(out));
    assertThat(out.toString()).contains("66.66%  2 of 3 files", "2.ll: given form, in @f");
  }

  @Test
  void anOptThatAcceptsEverythingDisagreesOnSomeMutantsAndLacksAVerdict() throws Exception {
    Check check = new MutationCheck(50, 1);
    Suite.Result result = run(check, ECHO, TEXT);
    ShareTally tally = result.tallies().get(check);
    assertThat(tally.total()).isEqualTo(50);
    assertThat(tally.agreed()).isBetween(1L, 49L);
    assertThat(tally.differences()).isEqualTo(tally(check, ECHO, TEXT).differences());
    assertThat(failures(result, "all", "1"))
        .containsExactly("verifier-mutants had no case of \"broken\"");
  }

  @ParameterizedTest
  @EnumSource(Mutation.class)
  void eachMutationCanBreakAFunction(Mutation mutation) {
    assertThat(IntStream.range(0, 30))
        .anyMatch(
            seed -> {
              IrModule module = Verifier.parse(TEXT);
              return mutation.apply(module.function("f"), new SeededChoices(seed))
                  && !Verifier.verify(module).isEmpty();
            });
  }

  @Test
  void eachFlowCheckNoticesTheAnswerForAnotherGraph() throws Exception {
    String other = TEXT.replace("br label %loop", "br label %exit");
    for (FlowCheck check : FlowCheck.ALL) {
      assertThat(tally(check, analysing(TEXT), TEXT).agreed()).as(check.name()).isEqualTo(1);
      assertThat(tally(check, analysing(other), TEXT).differences()).as(check.name()).hasSize(1);
    }
  }

  @Test
  void aPassOfOptThatCrashesIsNoAgreement() throws Exception {
    Opt crashes =
        (text, arguments) ->
            arguments.size() == 1 ? ECHO.run(text, arguments) : new Opt.Answer(false, "", "abort");
    String text = TEXT.replace("entry:", "entry:\n%slot = alloca i32\nstore i32 0, ptr %slot");
    for (Check check : List.of(PassCheck.ALL.get(0), RemovalCheck.ALL.get(0), new DseCheck())) {
      ShareTally tally = tally(check, crashes, text);
      assertThat(tally.agreed()).as(check.name()).isZero();
      assertThat(tally.differences()).singleElement().asString().contains("opt failed", "abort");
    }
  }

  @Test
  void optJudgesAResultUnlessItHasReadThatText() {
    List<List<String>> asked = new ArrayList<>();
    Sample sample =
        new Sample(
            TEXT,
            (text, arguments) ->
                new Opt.Answer(asked.add(arguments) && !text.contains("alloca"), text, ""));
    ShareTally tally = new ShareTally();
    IrModule same = sample.module(TextVersion.GIVEN);

    assertThat(sample.reprint(same, tally)).isPresent();
    assertThat(sample.submit(same, tally)).isTrue();
    assertThat(asked).hasSize(1);
    assertThat(sample.submit(sample.after(TextVersion.GIVEN, "out-of-ssa"), tally)).isFalse();
    assertThat(tally.differences()).hasSize(1);
  }

  @Test
  void theCacheAsksEachQuestionOnceForEachVersion() {
    List<String> asked = new ArrayList<>();
    Opt counting = (text, arguments) -> new Opt.Answer(asked.add(text), "out", "err");
    for (String version : List.of("22.1", "22.1", "22.2")) {
      assertThat(new CachedOpt(counting, version, folder).run(TEXT, List.of("-S")))
          .isEqualTo(new Opt.Answer(true, "out", "err"));
    }
    assertThat(asked).hasSize(2);
  }

  private static Opt analysing(String function) {
    FlowGraph graph = FlowGraph.of(IrParser.parse(function).function("f"));
    String printed =
        FlowCheck.ALL.stream().map(check -> check.printer().apply(graph)).collect(joining());
    return (text, arguments) -> new Opt.Answer(true, text, printed);
  }
}
