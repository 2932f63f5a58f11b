package dev.philab.kernel.command.snapshot;

import static java.util.stream.Collectors.joining;

import dev.philab.ir.Function;
import dev.philab.ir.IrModule;
import dev.philab.kernel.cell.CellException;
import dev.philab.kernel.command.Change;
import dev.philab.kernel.command.Errors;
import dev.philab.kernel.command.Session;
import dev.philab.kernel.command.SourceText;
import dev.philab.kernel.command.passes.DumpReading;
import dev.philab.kernel.view.Prose;
import dev.philab.kernel.workspace.Finding;
import dev.philab.kernel.workspace.Snapshot;
import dev.philab.text.IrParser;
import dev.philab.text.ParsedModule;
import dev.philab.text.SyntaxException;
import dev.philab.verify.Verifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A command that reads LLVM assembly into a new snapshot. */
abstract class ParsingCommand extends Change {
  private static final int MAX_FAULTS_SHOWN = 3;

  @Option(names = "--no-verify", description = "Accepts IR that breaks LLVM's rules, to study it.")
  private boolean noVerify;

  /**
   * Reads a text, keeps the result and says what was read.
   *
   * @param source what errors call the text
   * @param base the snapshot to add the text to, if any
   * @return the function to show: that of {@code --fn}, or else the first in the text
   */
  final Optional<Function> read(
      Session session, String source, String text, @Nullable Snapshot base) {
    return accept(session, source, SourceText.parse(session, source, text, moduleOf(base)), base);
  }

  private Optional<Function> accept(
      Session session, String source, ParsedModule parsed, @Nullable Snapshot base) {
    Snapshot snapshot = keep(session, Snapshot.read(session.text(), parsed, source, base));
    List<Function> added =
        parsed.module().functions().stream()
            .filter(
                function ->
                    base == null
                        || !base.module().function(function.symbol()).equals(Optional.of(function)))
            .toList();
    List<Finding> faults = snapshot.findings(added);
    if (!faults.isEmpty() && !noVerify) {
      throw refusal(faults);
    }
    List<String> outside = Verifier.verifyGlobals(parsed.module());
    if (!outside.isEmpty() && !noVerify) {
      throw Errors.invalid(outside.get(0) + "\nWith --no-verify it is read anyway.");
    }
    Function wanted = fn == null ? null : session.function(snapshot);
    if (wanted != null || base == null) {
      session.update(session.workspace().select(wanted == null ? null : wanted.symbol()));
    }
    List<Function> defined = added.stream().filter(function -> !function.isDeclaration()).toList();
    if (!quiet) {
      session.say("Read " + describe(defined) + (as == null ? "." : ", as '" + as + "'."));
      parsed.notes().forEach(session::say);
      int count = faults.size() + outside.size();
      if (count > 0) {
        session.say("It has " + Prose.count(count, "fault") + "; see %verify.");
      }
    }
    return Optional.ofNullable(wanted).or(() -> defined.stream().findFirst());
  }

  /**
   * Like {@link #read}, but a dump of opt's passes is shown step by step, and leaves nothing to
   * draw.
   *
   * @param step of a dump, the one before which to take the module
   */
  final Optional<Function> readOrStep(
      Session session, String source, String text, @Nullable Snapshot base, @Nullable String step) {
    ParsedModule parsed;
    try {
      parsed = IrParser.append(moduleOf(base), text);
    } catch (SyntaxException e) {
      // A dump that can be read as one module is taken as that.
      DumpReading dump =
          DumpReading.of(text, moduleOf(base))
              .orElseThrow(
                  () ->
                      step == null
                          ? SourceText.syntaxError(session, source, e.diagnostic())
                          : stepWithoutDump());
      showSteps(session, dump, base, step);
      return Optional.empty();
    }
    if (step != null) {
      throw stepWithoutDump();
    }
    return accept(session, source, parsed, base);
  }

  private void showSteps(
      Session session, DumpReading dump, @Nullable Snapshot base, @Nullable String step) {
    List<String> notes = new ArrayList<>();
    Optional<Function> chosen =
        read(session, "the module of the dump", dump.module(step, fn, notes::add), base);
    if (!quiet) {
      notes.forEach(session::say);
    }
    show(session, () -> dump.figure(fn == null ? null : chosen.orElseThrow().symbol()));
  }

  private static IrModule moduleOf(@Nullable Snapshot base) {
    return base == null ? new IrModule() : base.module();
  }

  private static CellException stepWithoutDump() {
    return Errors.usage("--before needs a dump with steps, as opt -print-after-all writes it");
  }

  private static CellException refusal(List<Finding> faults) {
    int hidden = faults.size() - MAX_FAULTS_SHOWN;
    return Errors.invalid(
        faults.stream().limit(MAX_FAULTS_SHOWN).map(Finding::report).collect(joining("\n"))
            + (hidden > 0 ? "\nand " + hidden + " more" : "")
            + "\nWith --no-verify it is read anyway, for %cfg and %verify to draw.");
  }

  private static String describe(List<Function> functions) {
    if (functions.isEmpty()) {
      return "no function with a body";
    }
    int blocks = functions.stream().mapToInt(function -> function.blocks().size()).sum();
    int instructions = functions.stream().mapToInt(Function::instructionCount).sum();
    return "%s (%s, %s)"
        .formatted(
            Prose.some(functions),
            Prose.count(blocks, "block"),
            Prose.count(instructions, "instruction"));
  }
}
