package dev.philab.experiment.search;

import dev.philab.ir.Argument;
import dev.philab.support.Interrupts;
import dev.philab.verify.Verifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToIntFunction;

/**
 * One run of a {@link Reducer}: the smallest function so far, and the cuts that are tried on it.
 */
final class Reduction {
  private final ToIntFunction<List<Specimen>> firstToKeep;
  private final int maxAtOnce;
  private long budget;
  private Specimen best;

  /**
   * Starts from a function that is not changed.
   *
   * @param firstToKeep is given valid candidates, and returns the index of one of them, or -1
   * @param maxAtOnce how many it may be given at once
   * @param budget after so many candidates, no more are made
   */
  Reduction(Specimen start, ToIntFunction<List<Specimen>> firstToKeep, int maxAtOnce, long budget) {
    this.best = start;
    this.firstToKeep = firstToKeep;
    this.maxAtOnce = maxAtOnce;
    this.budget = budget;
  }

  Specimen reduced() {
    attempt(Surroundings::withoutOtherBodies);
    attempt(Surroundings::withoutUnusedGlobals);
    attempt(Surroundings::withoutMetadata);
    Specimen before;
    do {
      before = best;
      for (Cut cut : Cut.values()) {
        sweep(cut);
      }
    } while (!best.equals(before));
    rename();
    attempt(Surroundings::withoutUnusedGlobals);
    attempt(Surroundings::withoutMetadata);
    attempt(Surroundings::withoutUnusedArguments);
    rename();
    return best;
  }

  /** The same code with readable names, and without the arguments that it does not use. */
  Specimen tidied() {
    rename();
    if (!best.function().arguments().stream().allMatch(Argument::isUsed)) {
      attempt(Surroundings::withoutUnusedArguments);
      rename();
    }
    return best;
  }

  /** New names are tested like any other change, since a pass may depend on names. */
  private void rename() {
    attempt(each -> Optional.of(ReadableNames.of(each)));
  }

  /** Goes from the end, so that users go before what they use, and earlier places stay put. */
  private void sweep(Cut cut) {
    int atOnce = 1;
    for (int chunk = Math.max(1, cut.places(best.function()) / 2); chunk > 0; chunk /= 2) {
      int end = cut.places(best.function());
      while (end > 0 && budget > 0) {
        // Each is made as if those before it fail, so the result is that of trying them one by one.
        List<Specimen> candidates = new ArrayList<>();
        List<Integer> ends = new ArrayList<>();
        for (; end > 0 && candidates.size() < atOnce; end -= chunk) {
          Interrupts.poll();
          Optional<Specimen> smaller =
              cut.apply(best, Math.max(0, end - chunk), end).filter(Reduction::isValid);
          if (smaller.isPresent()) {
            candidates.add(smaller.get());
            ends.add(end);
          }
        }
        int kept = keepFirst(candidates);
        if (kept >= 0) {
          end = ends.get(kept) - chunk;
        }
        atOnce = Math.min(maxAtOnce, kept < 0 ? 2 * atOnce : 2 * kept + 1);
      }
    }
  }

  private void attempt(Function<Specimen, Optional<Specimen>> change) {
    Interrupts.poll();
    if (budget > 0) {
      change.apply(best).filter(Reduction::isValid).map(List::of).ifPresent(this::keepFirst);
    }
  }

  /** Returns the index of the candidate that is now the best, or -1. */
  private int keepFirst(List<Specimen> candidates) {
    budget -= candidates.size();
    int kept = firstToKeep.applyAsInt(candidates);
    if (kept >= 0) {
      best = candidates.get(kept);
    }
    return kept;
  }

  static boolean isValid(Specimen specimen) {
    return Verifier.verify(specimen.module(), specimen.function()).isEmpty();
  }
}
