package dev.philab.kernel.command.laboratory;

import dev.philab.experiment.Equivalence;
import dev.philab.experiment.EquivalenceReport;
import dev.philab.experiment.EquivalenceReport.Counterexample;
import dev.philab.interp.Limits;
import dev.philab.interp.UndefBranch;
import dev.philab.ir.Function;
import dev.philab.ir.GlobalSymbol;
import dev.philab.ir.IrModule;
import dev.philab.kernel.cell.CellException;
import dev.philab.kernel.command.Errors;
import dev.philab.kernel.command.Magic;
import dev.philab.kernel.command.Operands;
import dev.philab.kernel.command.Replay;
import dev.philab.kernel.command.Session;
import dev.philab.kernel.view.DiffView;
import dev.philab.kernel.view.Prose;
import dev.philab.kernel.workspace.Snapshot;
import java.util.List;
import java.util.Optional;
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
        Compares the result, the output, the calls of functions that are only declared, \
        volatile and atomic accesses, and what is left in globals and buffers. The second may be more defined than
        the first. This is a test: it can find a difference, but not rule one out. It fails with Difference \
        if it finds one, with LimitReached if only the second does not finish, and with \
        Inconclusive if the runs did not show that the two agree.\
        """,
    footer = "%equiv original promoted")
final class EquivCommand extends Magic {
  /** For a whole program, which has one input, and for a few runs of a function that is slow. */
  private static final Limits LONG = new Limits(5_000_000, Limits.DEFAULT.memoryBytes());

  private static final int LONG_RUNS = 4;

  @Mixin private RunLimits limits;
  @Mixin private UndefOption undef;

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
  public void run(Session session) {
    Snapshot before = session.snapshot(first);
    Snapshot after = second == null ? session.snapshot() : session.snapshot(second);
    Function function = session.function(before);
    boolean isInternal = function.properties().linkage().isLocal();
    for (Snapshot snapshot : List.of(before, after)) {
      if (!isInternal || snapshot.equals(before)) {
        Operands.definition(snapshot.module(), function.toString());
      }
      // The callers of an internal function may be run in its place.
      IrModule module = snapshot.module();
      session.requireValid(
          snapshot, isInternal ? module.definitions() : Callees.reachable(module, function, ""));
    }
    Limits each = limits.or(function.name().equals("main") ? LONG : Equivalence.DEFAULT.limits());
    EquivalenceReport report;
    try {
      report =
          new Equivalence(runs, seed, each, undef.policy())
              .check(before.module(), after.module(), function.toString());
      if (report.needsMoreSteps() && !limits.or(LONG).equals(each)) {
        report =
            new Equivalence(Math.min(runs, LONG_RUNS), seed, limits.or(LONG), undef.policy())
                .check(before.module(), after.module(), function.toString());
      }
    } catch (IllegalArgumentException e) {
      throw Errors.usage(String.valueOf(e.getMessage()));
    }
    if (!report.function().equals(function)) {
      boolean isCaller =
          isInternal
              && Equivalence.reachable(before.module(), report.function().symbol())
                  .contains(function);
      session.say(
          (isCaller
                  ? "%s is internal, so it is tested through %s."
                  : "%s may hand out the address of %s, so that is tested too.")
              .formatted(function, report.function()));
    }
    if (!report.passed()) {
      throw failure(report, report.function(), after);
    }
    session.say(report.function() + ": no difference found. " + tally(report));
    if (fn == null) {
      noteUntested(session, new DiffView("", before.module(), "", after.module()), function);
    }
  }

  private CellException failure(EquivalenceReport report, Function function, Snapshot after) {
    if (report.counterexample().isPresent()) {
      Counterexample found = report.counterexample().get();
      return new CellException(
          "Difference",
          function
              + " differs in "
              + found.difference().subject()
              + explain(found, function, after));
    } else if (report.unfinished().isPresent()) {
      Counterexample found = report.unfinished().get();
      return new CellException(
          "LimitReached",
          "%s comes to an end in %s, but not in %s%s\nIf it is only slow or large, --max-steps or --max-memory allows more."
              .formatted(function, first, name(after), explain(found, function, after)));
    }
    String example =
        report
            .unexplained()
            .map(
                found ->
                    "\nOne run differs in "
                        + found.difference().subject()
                        + explain(found, function, after))
            .orElse("");
    return new CellException(
        "Inconclusive",
        function
            + (report.agreed() == 0 ? ": nothing was learnt. " : ": too little was learnt. ")
            + tally(report)
            + example
            + report
                .undefined()
                .map(cause -> "\nThe first case of " + cause + undef.advice(cause))
                .orElse(""));
  }

  private static String tally(EquivalenceReport report) {
    StringBuilder text =
        new StringBuilder(
            "%d of %s %s conclusive."
                .formatted(
                    report.agreed(),
                    Prose.count(report.runs(), "run"),
                    report.runs() == 1 ? "was" : "were"));
    report
        .inconclusive()
        .forEach((reason, count) -> text.append("\n  In " + count + ", " + reason + "."));
    return text.toString();
  }

  private String name(Snapshot after) {
    return second != null ? second : after.name().orElse("now");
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
    String options = undef.policy() == UndefBranch.CHOOSE ? " " + UndefOption.NAME : "";
    String run = Replay.command(found, options, function);
    return "%s\nTo see it:\n%s\n%s"
        .formatted(
            Replay.outcomes(found, first, name(after), after.module()),
            run + Replay.from(first),
            run + Optional.ofNullable(second).or(after::name).map(Replay::from).orElse(""));
  }
}
