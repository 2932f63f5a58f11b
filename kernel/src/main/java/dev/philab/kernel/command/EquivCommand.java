package dev.philab.kernel.command;

import dev.philab.experiment.Equivalence;
import dev.philab.experiment.EquivalenceReport;
import dev.philab.experiment.EquivalenceReport.Counterexample;
import dev.philab.interp.Difference;
import dev.philab.interp.Limits;
import dev.philab.ir.Function;
import dev.philab.ir.GlobalSymbol;
import dev.philab.kernel.cell.CellException;
import dev.philab.kernel.command.syntax.Words;
import dev.philab.kernel.view.DiffView;
import dev.philab.kernel.view.Prose;
import dev.philab.kernel.workspace.Snapshot;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "%equiv",
    header = "Runs a function of two snapshots on many inputs, and fails if they differ.",
    description =
        """
        Compares the result, the output, the calls of functions that are only declared,
        and what is left in globals and buffers. The second may be more defined than
        the first. This is a test: it can find a difference, but not rule one out.""",
    footer = "%equiv original promoted")
final class EquivCommand extends Magic {
  /** A whole program has one input, so it can be given longer. */
  private static final Limits FOR_MAIN = new Limits(5_000_000, Limits.DEFAULT.memoryBytes());

  @Mixin private RunLimits limits;

  @Parameters(index = "0", paramLabel = "SNAPSHOT", description = "The version that is trusted.")
  private String first;

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "SNAPSHOT",
      description = "Then the one that is tested. Default: the current one.")
  private @Nullable String second;

  @Option(names = "--runs", paramLabel = "N", description = "How many inputs to try. Default: 200.")
  private int runs = Equivalence.DEFAULT.runs();

  @Option(names = "--seed", paramLabel = "S", description = "Chooses the inputs. Default: 1.")
  private long seed = Equivalence.DEFAULT.seed();

  @Override
  void run(Session session) {
    Snapshot before = session.snapshot(first);
    Snapshot after = second == null ? session.snapshot() : session.snapshot(second);
    Function function = session.function(before);
    for (Snapshot snapshot : List.of(before, after)) {
      Function version = Operands.definition(snapshot.module(), function.toString());
      session.requireValid(snapshot, Callees.reachable(snapshot.module(), version));
    }
    Limits each =
        limits.or(function.name().equals("main") ? FOR_MAIN : Equivalence.DEFAULT.limits());
    EquivalenceReport report;
    try {
      report =
          new Equivalence(runs, seed, each)
              .check(before.module(), after.module(), function.toString());
    } catch (IllegalArgumentException e) {
      throw Errors.usage(String.valueOf(e.getMessage()));
    }
    if (report.counterexample().isPresent()) {
      throw new CellException(
          "Difference", explain(report.counterexample().get(), function, after) + caveat(function));
    }
    session.say(
        "%s: %s. %d of %s %s conclusive."
            .formatted(
                function,
                report.agreed() == 0 ? "nothing was learnt" : "no difference found",
                report.agreed(),
                Prose.count(report.runs(), "run"),
                report.runs() == 1 ? "was" : "were"));
    report
        .inconclusive()
        .forEach((reason, count) -> session.say("  In " + count + ", " + reason + "."));
    if (fn == null) {
      noteUntested(session, new DiffView("", before.module(), "", after.module()), function);
    }
  }

  /** A pass covers the module, so it is easy to test a function that it never touched. */
  private static void noteUntested(Session session, DiffView diff, Function tested) {
    List<String> others =
        diff.changed().stream()
            .filter(symbol -> !symbol.equals(tested.symbol()))
            .map(GlobalSymbol::reference)
            .toList();
    if (!others.isEmpty()) {
      session.say("The snapshots differ in " + Prose.some(others) + ", which --fn would test.");
    }
  }

  private String explain(Counterexample found, Function function, Snapshot after) {
    Difference difference = found.difference();
    String other = second != null ? second : after.name().orElse("now");
    String detail =
        found.second().outcome().isComplete()
            ? ""
            : new RunText(after.module()).where(found.second());
    return """
        %s differs in %s
        %s: %s
        %s: %s%s
        To see it:
        %s
        %s"""
        .formatted(
            function,
            difference.subject(),
            first,
            difference.first(),
            other,
            difference.second(),
            detail,
            replay(found, function, Optional.of(first)),
            replay(found, function, second != null ? Optional.of(second) : after.name()));
  }

  /** The interpreter does not notice an input that breaks these promises, so it may be to blame. */
  private static String caveat(Function function) {
    return Stream.of("tbaa", "noalias", "invariant.load", "invariant.group")
        .filter(
            kind ->
                function.instructions().stream()
                    .anyMatch(each -> each.attachment(kind).isPresent()))
        .findFirst()
        .map(
            kind ->
                "\nThis is no fault if the input breaks the function's !"
                    + kind
                    + " metadata, which is not checked.")
        .orElse("");
  }

  private static String replay(Counterexample found, Function function, Optional<String> snapshot) {
    return "%run"
        + (found.input().isEmpty() ? "" : " " + found.input())
        + (found.seed().isPresent() ? " --seed " + found.seed().getAsLong() : "")
        + " --fn "
        + function
        + snapshot.map(name -> " --from " + Words.quote(name)).orElse("");
  }
}
