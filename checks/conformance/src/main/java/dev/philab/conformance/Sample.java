package dev.philab.conformance;

import dev.philab.ir.Function;
import dev.philab.ir.GlobalSymbol;
import dev.philab.ir.IrModule;
import dev.philab.pipeline.Pipeline;
import dev.philab.text.IrParser;
import dev.philab.text.IrPrinter;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One file, with the work that checks share: each text is parsed, and each question asked, once.
 */
final class Sample {
  private record Question(String text, List<String> arguments) {}

  private final Path file;
  private final String given;
  private final Opt opt;
  private final Map<String, IrModule> modules = new HashMap<>();
  private final Map<Question, Opt.Answer> answers = new HashMap<>();
  private final Map<Lli, Optional<Lli.Ending>> endings = new HashMap<>();
  private @Nullable Printout printout;

  Sample(String given, Opt opt) {
    this(Path.of(""), given, opt);
  }

  Sample(Path file, String given, Opt opt) {
    this.file = file;
    this.given = given;
    this.opt = opt;
  }

  Path file() {
    return file;
  }

  String text(TextVersion form) {
    return form == TextVersion.GIVEN ? given : ask(given, "-S").out();
  }

  /**
   * PhiLab's reading of one form. The module is frozen; a check that edits takes a copy.
   *
   * @throws SyntaxException if PhiLab refuses the text
   */
  IrModule module(TextVersion form) {
    return read(text(form));
  }

  /** The same for any text, such as an answer of opt. */
  IrModule read(String text) {
    return modules.computeIfAbsent(text, key -> IrParser.parse(key).freeze());
  }

  /** What PhiLab's passes make of a copy of one form. */
  IrModule after(TextVersion form, String pipeline) {
    IrModule module = module(form).copy();
    Pipeline.parse(pipeline).run(module);
    return module;
  }

  /** For a file that defines {@code @src} and {@code @tgt}: the second under the first's name. */
  IrModule withTarget() {
    return IrParser.parse(
        given.replaceAll("@src(?![\\w.$-])", "@src.old").replaceAll("@tgt(?![\\w.$-])", "@src"));
  }

  /** The function that makes this file a program. */
  Optional<Function> main() {
    return module(TextVersion.GIVEN)
        .function(GlobalSymbol.named("main"))
        .filter(main -> !main.isDeclaration());
  }

  /** How the file ends as it is given, unless it is no program or lli does not finish it. */
  Optional<Lli.Ending> ending(Lli lli, ShareTally tally) {
    if (main().isEmpty()) {
      return Optional.empty();
    }
    Optional<Lli.Ending> ending = endings.computeIfAbsent(lli, key -> key.run(given));
    if (ending.isEmpty()) {
      tally.note("lli did not finish");
    }
    return ending;
  }

  /** What opt says to any text. */
  Opt.Answer ask(String text, String... arguments) {
    return answers.computeIfAbsent(
        new Question(text, List.of(arguments)), question -> opt.run(text, question.arguments()));
  }

  /** The same where opt has no reason to fail, so that a crash is not taken for an empty answer. */
  Opt.Answer require(String text, String... arguments) {
    Opt.Answer answer = ask(text, arguments);
    if (!answer.accepted()) {
      throw new IllegalStateException(
          "opt failed on " + List.of(arguments) + ": " + answer.complaint());
    }
    return answer;
  }

  /** What opt's passes make of one form. */
  IrModule afterOpt(TextVersion form, String pipeline) {
    return read(require(text(form), "-S", "-passes=" + pipeline).out());
  }

  /** The result of a pass as opt prints it. A rejection counts as a difference. */
  Optional<IrModule> reprint(IrModule result, ShareTally tally) {
    Opt.Answer verdict = ask(IrPrinter.of(result).print(), "-S");
    return isAccepted(verdict, tally) ? Optional.of(read(verdict.out())) : Optional.empty();
  }

  /** Whether opt accepts the result of a pass. A rejection counts as a difference. */
  boolean submit(IrModule result, ShareTally tally) {
    String text = IrPrinter.of(result).print();
    // Passes often change nothing, and then opt has already read this text.
    Opt.Answer known = answers.get(new Question(text, List.of("-S")));
    return isAccepted(known == null ? ask(text, "-disable-output") : known, tally);
  }

  private static boolean isAccepted(Opt.Answer verdict, ShareTally tally) {
    if (!verdict.accepted()) {
      tally.differ("opt rejects the result: " + verdict.complaint());
    }
    return verdict.accepted();
  }

  /** What opt's analyses print for the modern form. */
  Printout printout() {
    if (printout == null) {
      String text = text(TextVersion.MODERN);
      printout = Printout.of(require(text, "-disable-output", "-passes=" + Printout.PASSES).err());
    }
    return printout;
  }
}
