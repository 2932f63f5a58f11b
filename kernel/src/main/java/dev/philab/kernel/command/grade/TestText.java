package dev.philab.kernel.command.grade;

import dev.philab.exercise.testing.Baseline;
import dev.philab.exercise.testing.Defect;
import dev.philab.exercise.testing.PassTester;
import dev.philab.exercise.testing.TestCase;
import dev.philab.exercise.testing.TestReport;
import dev.philab.exercise.testing.TestReport.Failure;
import dev.philab.experiment.EquivalenceReport.Counterexample;
import dev.philab.experiment.search.Specimen;
import dev.philab.interp.Outcome;
import dev.philab.kernel.cell.CellException;
import dev.philab.kernel.command.Replay;
import dev.philab.kernel.view.Prose;
import dev.philab.text.IrPrinter;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Puts the report of {@code %test} into words that claim no more than was shown. */
record TestText(PassTester tester, TestReport report) {
  private static final int MAX_LINES = 120;

  String summary() {
    if (!report.passed()) {
      return "Tried "
          + tester.pipeline()
          + " on "
          + Prose.largeCount(report.tried(), "function")
          + ".";
    }
    List<String> lines = new ArrayList<>();
    lines.add(
        "Passed: %s changed %s of %s."
            .formatted(
                tester.pipeline(),
                Prose.number(report.changes().count()),
                Prose.largeCount(report.tried(), "function")));
    lines.add(shares(report.changes()));
    if (report.excerpts().count() > 0) {
      lines.add(
          "It also changed %s of the large functions. %s"
              .formatted(
                  Prose.largeCount(report.excerpts().count(), "excerpt"),
                  shares(report.excerpts())));
    }
    tester
        .baseline()
        .ifPresent(baseline -> lines.add(matched(baseline, report.savings().orElseThrow())));
    return String.join("\n", lines);
  }

  private static String shares(TestReport.Changes changes) {
    return "Of those, %s proved right (%s), %s only tested%s."
        .formatted(
            Prose.number(changes.proved()) + (changes.proved() == 1 ? " was" : " were"),
            share(changes.proved(), changes.count()),
            Prose.number(changes.tested()),
            changes.unjudged() == 0
                ? ""
                : ", and "
                    + Prose.number(changes.unjudged())
                    + " not judged, as their runs showed nothing");
  }

  /** Rounded down, so that 100% means all. */
  private static String share(int part, int all) {
    long percent = 100L * part / all;
    return percent == 0 && part > 0 ? "under 1%" : percent + "%";
  }

  private static String matched(Baseline baseline, Baseline.Savings savings) {
    return baseline.percent().isPresent()
        ? reached(baseline, savings)
        : "By %s it is as good as %s on each function; that improves %s."
            .formatted(
                measure(baseline),
                baseline.reference(),
                Prose.largeCount(savings.improved(), "function"));
  }

  private static String reached(Baseline baseline, Baseline.Savings savings) {
    return "By %s it saves %s%% of what %s saves, and %s%% is asked for."
        .formatted(
            measure(baseline),
            savings.percent(),
            baseline.reference(),
            baseline.percent().orElseThrow());
  }

  private static String measure(Baseline baseline) {
    return baseline.measure().equals(Baseline.EXECUTED)
        ? "instructions executed"
        : baseline.measure();
  }

  /** For a report that has not passed. */
  CellException error() {
    if (report.failure().isEmpty()) {
      return new CellException(
          "Inconclusive",
          tester.pipeline() + " does not pass: " + report.whyInconclusive().orElseThrow() + ".");
    }
    Failure failure = report.failure().get();
    Defect defect = failure.defect();
    List<String> parts = new ArrayList<>(List.of(headline(defect) + place(failure)));
    if (defect instanceof Defect.Worse && tester.baseline().orElseThrow().percent().isPresent()) {
      parts.add(reached(tester.baseline().orElseThrow(), report.savings().orElseThrow()));
    }
    failure.example().ifPresent(example -> parts.addAll(evidence(defect, example)));
    if (report.varies()) {
      parts.add(
          "Run again on the same function, "
              + tester.pipeline()
              + " gave another result. Does it keep something from one function to the next, or depend on the order of a HashSet?");
    }
    CellException error = new CellException(kind(defect), String.join("\n\n", parts));
    // From the cause, the lines of the cells are added.
    if (defect instanceof Defect.Threw threw) {
      error.initCause(threw.thrown());
    } else if (defect instanceof Defect.Forbidden forbidden) {
      forbidden.thrown().ifPresent(error::initCause);
    }
    return error;
  }

  private static String kind(Defect defect) {
    if (defect instanceof Defect.Differs) {
      return "Difference";
    } else if (defect instanceof Defect.Worse) {
      return "NotAsGood";
    }
    return defect instanceof Defect.Forbidden ? "Forbidden" : "PassError";
  }

  /** It tells nothing of the function. */
  private String headline(Defect defect) {
    if (defect instanceof Defect.Threw threw) {
      return threw.pass() + " throws an exception";
    } else if (defect instanceof Defect.Invalid invalid) {
      return invalid.pass() + " leaves invalid IR";
    } else if (defect instanceof Defect.Endless endless) {
      return endless.pass() + " does not end within " + tester.limit().toSeconds() + " s";
    } else if (defect instanceof Defect.OutsideChange change) {
      return change.pass() + " defines or replaces another function when it is run";
    } else if (defect instanceof Defect.Forbidden forbidden) {
      return forbidden.pass() + " " + forbidden.use() + ", which this test forbids";
    } else if (defect instanceof Defect.Differs differs) {
      return tester.pipeline()
          + (differs.run().second().outcome() instanceof Outcome.Unsupported
              ? " leaves code that the interpreter cannot run"
              : " changes behaviour");
    }
    return tester.baseline().orElseThrow().reference() + " does better than " + tester.pipeline();
  }

  private static String place(Failure failure) {
    if (failure.found().isEmpty()) {
      return ".";
    }
    TestCase found = failure.found().get();
    boolean isShown = failure.example().isPresent();
    return switch (found.source()) {
      case GENERATED -> isShown ? " on this function." : " on a generated function.";
      case GIVEN -> " on " + found.place() + (isShown ? ". This shows it." : ".");
      case HIDDEN ->
          " on a hidden function. "
              + (isShown
                  ? "This part of it, renamed, shows that."
                  : "No small part of it was found that shows that.");
    };
  }

  private List<String> evidence(Defect defect, Specimen example) {
    List<String> parts = new ArrayList<>(List.of("Before:\n" + whole(example)));
    if (defect instanceof Defect.Threw threw) {
      parts.add(Objects.requireNonNullElse(threw.thrown().getMessage(), threw.thrown().toString()));
    } else if (defect instanceof Defect.Invalid invalid) {
      parts.add("After:\n" + body(invalid.result()));
      parts.add(invalid.fault());
    } else if (defect instanceof Defect.OutsideChange change) {
      parts.add(
          "It put "
              + change.global()
              + " into the module, but a pass may only edit its function and add declarations.");
    } else if (defect instanceof Defect.Differs differs) {
      parts.add("After:\n" + body(differs.result()));
      parts.add(difference(differs, example));
    } else if (defect instanceof Defect.Worse worse) {
      Baseline baseline = tester.baseline().orElseThrow();
      parts.add(
          worse.result().equals(example)
              ? tester.pipeline() + " leaves it as it is."
              : "After " + tester.pipeline() + ":\n" + body(worse.result()));
      parts.add("After " + baseline.reference() + ":\n" + body(worse.better()));
      parts.add(
          "By %s: %s before, %s after %s, %s after %s."
              .formatted(
                  measure(baseline)
                      + (baseline.measure().equals(Baseline.EXECUTED) ? " on a few inputs" : ""),
                  worse.counts().original(),
                  worse.counts().tested(),
                  tester.pipeline(),
                  worse.counts().reference(),
                  baseline.reference()));
    }
    return parts;
  }

  private static String difference(Defect.Differs differs, Specimen example) {
    Counterexample run = differs.run();
    return "%s differ in %s%s\nTo see it, paste the first version into an %%%%ir cell, and run this before and after %%opt:\n%s"
        .formatted(
            run.input().isEmpty() ? "They" : "On the input " + run.input() + " they",
            run.difference().subject(),
            Replay.outcomes(run, "before", "after", differs.result().module()),
            Replay.command(run, "", example.function()));
  }

  /**
   * With its declarations, so that it can be pasted into a cell. Attribute groups and metadata are
   * still there only if the defect needs them.
   */
  private static String whole(Specimen specimen) {
    String full = IrPrinter.of(specimen.module()).print();
    boolean needsAll =
        full.lines().anyMatch(line -> line.startsWith("attributes ") || line.startsWith("!"));
    return Stream.of(full, IrPrinter.brief(specimen.module()).print())
        .skip(needsAll ? 0 : 1)
        .map(text -> text.strip().replace("\n\n", "\n"))
        .filter(text -> text.lines().count() <= MAX_LINES)
        .findFirst()
        .orElseGet(() -> body(specimen));
  }

  private static String body(Specimen specimen) {
    List<String> lines =
        IrPrinter.brief(specimen.module())
            .print(specimen.function())
            .lines()
            .filter(line -> !line.isEmpty())
            .toList();
    return String.join("\n", lines.subList(0, Math.min(lines.size(), MAX_LINES)))
        + (lines.size() > MAX_LINES
            ? "\n; and " + Prose.count(lines.size() - MAX_LINES, "more line")
            : "");
  }
}
