package dev.philab.experiment.search;

import static java.util.stream.Collectors.joining;

import dev.philab.experiment.Equivalence;
import dev.philab.internal.Workers;
import dev.philab.interp.Limits;
import dev.philab.pipeline.Pipeline;
import java.time.Duration;
import java.util.List;
import java.util.TreeSet;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;

/**
 * Looks for a small function on which a pipeline meets a condition: first among all the functions
 * of a {@linkplain #family family}, in order of size, and then among larger random ones. The result
 * depends on neither the number of threads nor their timing, unless the budget runs out.
 *
 * @param exhaustiveBlocks up to which size the whole family is tried
 * @param maxBlocks the size of the largest function to try
 * @param tries how many random functions to try, if {@code maxBlocks} is the larger
 */
public record Search(
    List<Form> forms, int exhaustiveBlocks, int maxBlocks, int tries, long seed, Duration budget) {
  /** Each further block makes the family about twenty times as large. */
  private static final int EXHAUSTIVE_LIMIT = 7;

  private static final int BLOCK_LIMIT = 100;

  public static final Search DEFAULT =
      new Search(List.of(Form.values()), 5, 24, 100_000, 1, Duration.ofSeconds(100));

  /** Enough to take most paths through a function of the search, and cheap on endless loops. */
  public static final Equivalence QUICK_EQUIVALENCE =
      new Equivalence(16, 1, new Limits(300, Limits.DEFAULT.memoryBytes()));

  /**
   * How far a search is.
   *
   * @param stage such as "functions of 4 blocks"
   * @param fraction how much of the stage is done, from 0 to 1
   * @param tried the functions of all stages so far
   */
  public record Progress(String stage, double fraction, long tried) {}

  public Search {
    forms = List.copyOf(new TreeSet<>(forms));
    require(!forms.isEmpty(), "a search needs a form");
    require(
        maxBlocks >= 1 && maxBlocks <= BLOCK_LIMIT,
        "the number of blocks must be from 1 to " + BLOCK_LIMIT);
    require(
        exhaustiveBlocks >= 0 && exhaustiveBlocks <= EXHAUSTIVE_LIMIT,
        "the exhaustive search can cover from 0 to " + EXHAUSTIVE_LIMIT + " blocks");
    require(tries >= 0, "the number of tries cannot be negative");
    require(budget.compareTo(Duration.ZERO) > 0, "the time budget must be positive");
    exhaustiveBlocks = Math.min(exhaustiveBlocks, maxBlocks);
  }

  /** Which functions the exhaustive part covers, in a few lines. */
  public String family() {
    return """
        CFGs: up to two successors per block, in one order; up to one unreachable block, with no predecessor.
        Code:\s"""
        + forms.stream().map(Form::smallCode).collect(joining("; or\n      ", "", "."));
  }

  /** Searches on all processors. The listener is called on this thread. */
  public SearchResult run(Pipeline pipeline, Condition condition, Consumer<Progress> listener) {
    return run(pipeline, condition, listener, Runtime.getRuntime().availableProcessors());
  }

  /**
   * Searches on this many threads, which share the passes and the condition.
   *
   * @throws CancellationException if this thread is interrupted; the others are stopped first
   */
  public SearchResult run(
      Pipeline pipeline, Condition condition, Consumer<Progress> listener, int threads) {
    try (Workers workers = new Workers(threads, budget)) {
      return new SearchRun(this, pipeline, condition, listener, workers).result();
    }
  }

  private static void require(boolean holds, String message) {
    if (!holds) {
      throw new IllegalArgumentException(message);
    }
  }
}
