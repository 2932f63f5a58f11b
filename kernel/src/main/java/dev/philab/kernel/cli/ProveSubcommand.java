package dev.philab.kernel.cli;

import dev.philab.ir.GlobalSymbol;
import dev.philab.ir.IrModule;
import dev.philab.kernel.cell.CellException;
import dev.philab.kernel.command.Errors;
import dev.philab.kernel.command.Operands;
import dev.philab.kernel.command.Replay;
import dev.philab.kernel.command.prove.Claim;
import dev.philab.kernel.command.prove.Claim.Side;
import dev.philab.kernel.command.prove.ProofOptions;
import dev.philab.kernel.command.prove.ProofReport;
import dev.philab.kernel.command.prove.ProofRun;
import dev.philab.kernel.command.prove.ProofVerdict;
import dev.philab.kernel.command.syntax.WordSplitter;
import dev.philab.text.IrParser;
import dev.philab.text.SyntaxException;
import dev.philab.verify.InvalidIrException;
import dev.philab.verify.Verifier;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code philab prove}. Scripts take the status 1 for a refutation, so no failure may give it. */
@Command(
    name = "prove",
    description = {
      "Proves that a second .ll file may replace a first, or in one file that @tgt may replace"
          + " @src.",
      "Exits with 0 if that is proved, with 1 if it is refuted, and otherwise with 2."
    },
    exitCodeOnInvalidInput = ProveSubcommand.UNDECIDED,
    exitCodeOnExecutionException = ProveSubcommand.UNDECIDED)
final class ProveSubcommand implements Callable<Integer> {
  static final int UNDECIDED = 2;

  private static final int SECONDS_BETWEEN_NOTES = 5;

  private final AtomicInteger ticks = new AtomicInteger();

  @Spec private CommandSpec spec;
  @Mixin private ProofOptions options;

  @Parameters(index = "0", paramLabel = "FILE", description = "The version that is trusted.")
  private String first;

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "FILE",
      description = "The one that must refine it. Either may be - for standard input.")
  private @Nullable String second;

  @Option(
      names = "--fn",
      paramLabel = "FUNCTION",
      description = "Only this function and those that it calls. Default: all that changed.")
  private @Nullable String fn;

  @Option(names = "--out", paramLabel = "FILE", description = "Saves the queries, as SMT-LIB.")
  private @Nullable String queries;

  @Override
  public Integer call() {
    try {
      return prove();
    } catch (CellException | InvalidIrException e) {
      return fail(String.valueOf(e.getMessage()));
    } catch (VirtualMachineError | AssertionError e) {
      return fail(e.toString());
    }
  }

  private int prove() {
    if (queries != null && !queries.endsWith(ProofRun.QUERIES)) {
      throw Errors.usage(
          "cannot write '" + queries + "': the name must end in " + ProofRun.QUERIES);
    }
    ProofRun run = new ProofRun(options, queries);
    ProofReport report = run.prove(List.of(claim()), this::showProgress);
    PrintWriter out = spec.commandLine().getOut();
    report.figures().forEach(figure -> out.println(figure.display().text()));
    out.println(report.conclusion());
    run.saveQueries(out::println);
    if (out.checkError() || System.out.checkError()) {
      return fail("cannot write all of the output");
    }
    if (report.passed()) {
      return 0;
    }
    return report.verdict() == ProofVerdict.REFUTED ? 1 : UNDECIDED;
  }

  private Claim claim() {
    if (second == null && fn != null) {
      throw Errors.usage("--fn needs two files");
    } else if (first.equals("-") && "-".equals(second)) {
      throw Errors.usage("only one file can be standard input");
    }
    IrModule before = read(first);
    if (second == null) {
      return Claim.ofPair(before, "", List.of(load(first)))
          .orElseThrow(
              () -> Errors.usage(first + " does not define both @src and @tgt; give two files"));
    }
    GlobalSymbol function = fn == null ? null : Operands.definition(before, fn).symbol();
    return Claim.between(
        new Side("first", before, Replay.from("first")),
        new Side("second", read(second), Replay.from("second")),
        function,
        List.of(load(first) + " --as first", load(second) + " --as second"));
  }

  private static String load(String file) {
    return "%load " + (file.equals("-") ? "FILE" : WordSplitter.quote(file)) + " --quiet";
  }

  private static IrModule read(String argument) {
    InputFile file = new InputFile(argument);
    try {
      return Verifier.requireValid(IrParser.read(file.read()), file.name()).freeze();
    } catch (SyntaxException e) {
      throw Errors.syntax(e.diagnostic().render(file.name()));
    } catch (IOException e) {
      throw Errors.file(String.valueOf(e.getMessage()));
    }
  }

  private void showProgress(String line) {
    if (ticks.incrementAndGet() % SECONDS_BETWEEN_NOTES == 0) {
      err().println("philab prove: " + line);
      err().flush();
    }
  }

  private int fail(String message) {
    err().println("philab prove: " + message);
    err().flush();
    return UNDECIDED;
  }

  private PrintWriter err() {
    return spec.commandLine().getErr();
  }
}
