package dev.philab.kernel.command.grade;

import dev.philab.exercise.testing.TestCase;
import dev.philab.experiment.search.Form;
import dev.philab.experiment.search.SampleFunctions;
import dev.philab.ir.Function;
import dev.philab.ir.IrModule;
import dev.philab.kernel.command.Errors;
import dev.philab.kernel.command.Session;
import dev.philab.kernel.command.UserFiles;
import dev.philab.kernel.command.study.FileGlob;
import dev.philab.text.IrParser;
import dev.philab.text.SyntaxException;
import dev.philab.verify.InvalidIrException;
import dev.philab.verify.Verifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that choose the functions of {@code %test}. */
final class TestCaseOptions {
  @Option(
      names = "--files",
      paramLabel = "GLOB",
      description =
          "Also tries all functions of these .ll files. A failure shows only a small, renamed part"
              + " of one. It may be repeated.")
  private List<String> files = new ArrayList<>();

  @Option(names = "--reveal", description = "Lets a failure name the file and show its function.")
  private boolean reveals;

  @Option(names = "--only-given", description = "Tries only the functions of --files and --from.")
  private boolean onlyGiven;

  @Option(
      names = "--form",
      paramLabel = "FORM",
      split = ",",
      description =
          "Generates only these kinds of code: ssa, slots, arithmetic or pointers. Default: all.")
  private List<Form> forms = new ArrayList<>();

  @Option(
      names = "--tries",
      paramLabel = "N",
      description = "How many random functions to add to the small ones. Default: 600.")
  private @Nullable Integer tries;

  @Option(names = "--seed", paramLabel = "S", description = "Chooses them. Default: 1.")
  private @Nullable Long seed;

  /** The files come last, so that a hidden one is drawn on only if nothing else shows a defect. */
  Stream<TestCase> of(Session session, @Nullable String snapshot) {
    if (onlyGiven && files.isEmpty() && snapshot == null) {
      throw Errors.usage("--only-given needs --files or --from");
    } else if (onlyGiven && (!forms.isEmpty() || tries != null || seed != null)) {
      throw Errors.usage(
          "--only-given generates nothing, so it takes no --form, --tries or --seed");
    } else if (reveals && files.isEmpty()) {
      throw Errors.usage("--reveal needs --files");
    }
    List<TestCase> given = snapshot == null ? List.of() : ofSnapshot(session, snapshot);
    List<TestCase> read =
        FileGlob.files(files).stream().flatMap(file -> ofFile(file).stream()).toList();
    if (!files.isEmpty() && read.isEmpty()) {
      throw Errors.file("the files define no function");
    }
    Stream<TestCase> generated = onlyGiven ? Stream.empty() : Errors.parsed(this::generate);
    return Stream.concat(Stream.concat(given.stream(), generated), read.stream());
  }

  private Stream<TestCase> generate() {
    return SampleFunctions.of(
            forms.isEmpty() ? List.of(Form.values()) : forms,
            Objects.requireNonNullElse(tries, SampleFunctions.DEFAULT_TRIES),
            Objects.requireNonNullElse(seed, 1L))
        .map(TestCase::generated);
  }

  /** The author of the pass can see these, so each is tried without its names too. */
  private static List<TestCase> ofSnapshot(Session session, String name) {
    session.requireValid(session.snapshot(), session.module().definitions());
    List<Function> wanted = session.functions();
    List<TestCase> own =
        TestCase.given(session.module(), "'" + name + "'").stream()
            .filter(each -> wanted.contains(each.specimen().function()))
            .toList();
    return Stream.concat(own.stream(), own.stream().map(TestCase::renamed)).toList();
  }

  /** To leave out a bad file, as a study does, would let a pass through on fewer functions. */
  private List<TestCase> ofFile(String file) {
    try {
      IrModule module = Verifier.requireValid(IrParser.read(UserFiles.read(file)), file);
      return reveals ? TestCase.given(module, file) : TestCase.hidden(module);
    } catch (SyntaxException e) {
      throw Errors.syntax(
          reveals ? e.diagnostic().render(file) : withheld(file, "cannot be read as IR"));
    } catch (InvalidIrException e) {
      throw Errors.invalid(
          reveals ? String.valueOf(e.getMessage()) : withheld(file, "is not valid IR"));
    }
  }

  private static String withheld(String file, String fault) {
    return file + " " + fault + "; --reveal shows where";
  }
}
