package dev.philab.kernel.command.laboratory;

import dev.philab.experiment.search.Form;
import dev.philab.experiment.search.Search;
import dev.philab.experiment.search.SearchResult;
import dev.philab.experiment.search.Tally;
import dev.philab.kernel.cell.CellException;
import dev.philab.kernel.command.Errors;
import dev.philab.kernel.view.Prose;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Puts the result of {@code %search} into words that claim no more than was tested. */
final class SearchReport {
  private final Search search;
  private final SearchResult result;
  private final Tally tally;
  private final Means means;

  /** How the condition {@code miscompiles} clears a function. */
  enum Means {
    RUNS,
    PROOFS
  }

  SearchReport(Search search, SearchResult result, Means means) {
    this.means = means;
    this.search = search;
    this.result = result;
    this.tally = result.tally();
  }

  String found(SearchResult.Find find) {
    int blocks = find.specimen().function().blocks().size();
    String size = Prose.count(blocks, "block");
    if (!find.minimal()) {
      return "Found a random function, and reduced it to %s. It is only the smallest seen.%s%s"
          .formatted(
              size,
              result.exhaustedBlocks() < search.exhaustiveBlocks()
                  ? " The budget cut the search of small functions short."
                  : "",
              covered());
    }
    return "Found a function of %s. %s fewer blocks in this family.\n%s"
        .formatted(
            size,
            blocks == 1 || isCertain() ? "It is minimal: none has" : "None was seen with",
            family());
  }

  /**
   * What a search without a find has shown.
   *
   * @throws CellException if it could test nothing
   */
  String notFound() {
    if (tally.tried() == 0) {
      throw inconclusive(
          result.outOfTime()
              ? "the budget of %s ran out before any function was done; the pipeline may not end"
                  .formatted(budget())
              : "these options leave no function to try");
    }
    if (result.failed() == tally.tried()) {
      throw Errors.pass(
          "the pipeline failed on every function, so nothing was tested. The first failure: %s\n%s"
              .formatted(reason(tally.failures()), "To see it happen, search --until fails."));
    }
    if (tally.agreed() == 0 && tally.changed() > 0) {
      throw inconclusive(
          "the pipeline changed %s, and %s. One reason: %s.%s"
              .formatted(
                  functions(tally.changed()),
                  means == Means.PROOFS ? "none was proved" : "the runs of each were inconclusive",
                  reason(tally.inconclusive()),
                  (tally.onlyTested() == 0
                          ? ""
                          : " The runs agreed on " + functions(tally.onlyTested()) + ".")
                      + failures().map("\n"::concat).orElse("")));
    }
    List<String> lines = new ArrayList<>();
    failures().ifPresent(lines::add);
    lines.add((lines.isEmpty() ? "Found none" : "None of the others met the condition") + extent());
    if (comparesRuns()) {
      lines.add(tests());
      if (!search.forms().containsAll(List.of(Form.ARITHMETIC, Form.POINTERS))) {
        lines.add("It takes the forms arithmetic and pointers to test folds and aliasing.");
      }
    }
    return String.join("\n", lines) + covered();
  }

  /** On how many functions the pipeline failed without meeting the condition, if on any. */
  Optional<String> failures() {
    return result.failed() == 0
        ? Optional.empty()
        : Optional.of(
            "The pipeline failed on %s; see --until fails. The first failure: %s"
                .formatted(functions(result.failed()), reason(tally.failures())));
  }

  /** What the prover made of the functions before a find. */
  Optional<String> proofsBeforeFind() {
    return means == Means.PROOFS && tally.changed() > 0
        ? Optional.of(tests().replaceFirst("^The", "Before that, the"))
        : Optional.empty();
  }

  private String extent() {
    if (result.outOfTime()) {
      return " before the budget of " + budget() + " ran out; another run may get further.";
    }
    return search.maxBlocks() > result.exhaustedBlocks() && search.tries() > 0
        ? ", but above %s that is only a sample."
            .formatted(Prose.count(result.exhaustedBlocks(), "block"))
        : ".";
  }

  private String tests() {
    if (tally.changed() == 0) {
      return "The pipeline changed no function, so none of its rewrites has been tested.";
    }
    String changed = "The pipeline changed " + functions(tally.changed());
    if (means == Means.PROOFS && tally.inconclusive().count() > 0) {
      return String.format(
          Locale.ROOT,
          "%s: %,d proved, %,d only tested, %,d in doubt. One reason why there is no proof: %s.",
          changed,
          tally.agreed(),
          tally.onlyTested(),
          tally.inconclusive().count() - tally.onlyTested(),
          reason(tally.inconclusive()));
    }
    return tally.inconclusive().count() == 0
        ? changed + (means == Means.PROOFS ? ", and each was proved." : ".")
        : String.format(
            Locale.ROOT,
            "%s. For %,d of them the runs were inconclusive. One reason: %s.",
            changed,
            tally.inconclusive().count(),
            reason(tally.inconclusive()));
  }

  private String covered() {
    return result.exhaustedBlocks() == 0
        ? ""
        : "\n%s of up to %s in this family.\n%s"
            .formatted(
                isCertain() ? "There is none" : "None was seen among those",
                Prose.count(result.exhaustedBlocks(), "block"),
                family());
  }

  /** Runs can miss a difference, and a function on which the pipeline failed shows nothing. */
  private boolean isCertain() {
    return result.failed() == 0
        && (means == Means.PROOFS ? tally.inconclusive().count() : tally.changed()) == 0;
  }

  private boolean comparesRuns() {
    return tally.unchanged() + tally.changed() > 0;
  }

  private String family() {
    return search.family().indent(2).stripTrailing();
  }

  private String budget() {
    return search.budget().toSeconds() + " s";
  }

  private static String reason(Tally.Cases cases) {
    return cases.firstReason().orElseThrow().lines().findFirst().orElse("");
  }

  private static CellException inconclusive(String message) {
    return new CellException("Inconclusive", message);
  }

  static String functions(long count) {
    return Prose.largeCount(count, "function");
  }
}
