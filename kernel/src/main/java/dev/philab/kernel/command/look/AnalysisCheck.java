package dev.philab.kernel.command.look;

import dev.philab.dataflow.Dataflow;
import dev.philab.dataflow.DataflowAnalysis;
import dev.philab.dataflow.DataflowException;
import dev.philab.dataflow.DataflowResult;
import dev.philab.dataflow.ProgramVariables;
import dev.philab.exercise.DataflowDifference;
import dev.philab.exercise.DataflowSketches;
import dev.philab.internal.GraderHook;
import dev.philab.ir.Function;
import dev.philab.kernel.cell.CellException;
import dev.philab.kernel.command.Errors;
import dev.philab.kernel.command.Session;
import dev.philab.kernel.view.Prose;
import dev.philab.pipeline.PassRegistry;
import dev.philab.sketch.Sketch;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of {@code %dataflow} that check one analysis against another. */
final class AnalysisCheck {
  private static final int DEFAULT_TRIES = 200;
  private static final int MAX_TRIES = 100_000;

  @Option(
      names = "--same-as",
      paramLabel = "ANALYSIS",
      description =
          "Fails unless the facts are those of this analysis, on generated sketches and on the"
              + " functions of the snapshot.")
  private @Nullable String referenceName;

  @Option(
      names = "--tries",
      paramLabel = "N",
      description = "How many sketches --same-as generates. Default: " + DEFAULT_TRIES + ".")
  private @Nullable Integer tries;

  @Option(names = "--seed", paramLabel = "TEXT", description = "Another text gives other sketches.")
  private @Nullable String seed;

  @Option(
      names = "--forbid-built-ins",
      description = "With --same-as, fails if the analysis calls a built-in one or the reference.")
  private boolean forbidsBuiltIns;

  /**
   * One comparison. The place is the words that name its function, after which a finding follows.
   */
  private record Trial(ProgramVariables code, String place) {}

  boolean isWanted() {
    if (referenceName == null && (tries != null || seed != null || forbidsBuiltIns)) {
      throw Errors.usage("--tries, --seed and --forbid-built-ins need --same-as ANALYSIS");
    }
    return referenceName != null;
  }

  void run(Session session, String name, DataflowAnalysis analysis) {
    DataflowAnalysis reference =
        DataflowCommand.find(session, Objects.requireNonNull(referenceName));
    int count = Objects.requireNonNullElse(tries, DEFAULT_TRIES);
    if (count < 1 || count > MAX_TRIES) {
      throw Errors.usage("--tries takes a number from 1 to " + MAX_TRIES);
    }
    if (name.equals(referenceName)) {
      throw Errors.usage("an analysis is always the same as itself; name another after --same-as");
    }
    List<Function> given = session.hasSnapshot() ? session.functions() : List.of();
    if (!given.isEmpty()) {
      session.requireValid(session.snapshot(), given);
    }
    // The generated ones come first, since they start small.
    for (int number = 0; number < count; number++) {
      String text = DataflowSketches.text(Objects.requireNonNullElse(seed, ""), number);
      Sketch sketch = Sketch.parse("example", text);
      sketch.module().freeze();
      String place =
          "on this function, which you can paste into a cell:\n\n%%sketch example\n"
              + text
              + "\n\n";
      compare(
          name,
          analysis,
          reference,
          new Trial(new ProgramVariables(sketch.module(), sketch.function()), place));
    }
    for (Function function : given) {
      compare(
          name,
          analysis,
          reference,
          new Trial(new ProgramVariables(session.module(), function), "on " + function + ":\n"));
    }
    String also =
        given.size() == 1
            ? given.get(0).toString()
            : Prose.count(given.size(), "function") + " of the snapshot";
    session.say(
        "Passed: %s gave the facts of %s on %s%s. That is a test, and no proof."
            .formatted(
                name,
                referenceName,
                Prose.count(count, "generated function"),
                given.isEmpty() ? "" : " and on " + also));
  }

  private void compare(
      String name, DataflowAnalysis analysis, DataflowAnalysis reference, Trial trial) {
    List<Optional<String>> difference = new ArrayList<>();
    DataflowResult<?> right =
        blaming(
            Objects.requireNonNull(referenceName),
            trial,
            () -> new Dataflow(trial.code()).solve(reference));
    Set<String> used = new CopyOnWriteArraySet<>();
    GraderHook.ANALYSIS.listen(
        used::add,
        () ->
            difference.add(
                blaming(
                    name,
                    trial,
                    () ->
                        DataflowDifference.between(
                            trial.code(),
                            new Dataflow(trial.code()).solve(analysis),
                            right,
                            reference))));
    for (String other : used) {
      if (forbidsBuiltIns && (other.equals(referenceName) || isBuiltIn(other))) {
        throw new CellException(
            "Forbidden",
            other.equals(name)
                ? name + " is built in; register an analysis of your own"
                : name + " hands its work to " + other + "; write its meet and transfer yourself");
      }
    }
    difference
        .get(0)
        .ifPresent(
            where -> {
              throw new CellException(
                  "Difference",
                  name + " differs from " + referenceName + " " + trial.place() + where);
            });
  }

  private static boolean isBuiltIn(String name) {
    return PassRegistry.builtIn().analyses().containsKey(name);
  }

  private static <T> T blaming(String name, Trial trial, Supplier<T> work) {
    try {
      return work.get();
    } catch (DataflowException e) {
      throw DataflowCommand.failure(name + " fails " + trial.place(), e);
    }
  }
}
