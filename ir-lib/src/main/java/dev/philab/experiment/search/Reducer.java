package dev.philab.experiment.search;

import dev.philab.pipeline.Pipeline;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * Shrinks a function while a pipeline meets a condition on it. It makes one cut after another, and
 * keeps each that leaves the function valid and the condition true, until none does. It first tries
 * a cut in many places at once, then in half as many. The result is a local minimum, and need not
 * behave as the original.
 *
 * <p><b>Paper:</b> Zeller and Hildebrandt, "Simplifying and Isolating Failure-Inducing Input"
 * (2002): delta debugging.
 *
 * <p><b>LLVM:</b> {@code llvm-reduce}. A {@code Cut} is one of its delta passes.
 *
 * <p><b>Ours differs</b> in reducing one function, and in testing a {@link Condition} in the same
 * process, where LLVM runs a script.
 */
public final class Reducer {
  private static final int MAX_CUTS_AT_ONCE = 32;

  private final Pipeline pipeline;
  private final Judge condition;

  public Reducer(Pipeline pipeline, Condition condition) {
    this.pipeline = pipeline;
    this.condition = Judge.of(condition);
  }

  /**
   * A small function with readable names, in a module of its own. The original is not changed.
   *
   * @throws IllegalArgumentException if the condition does not hold to begin with
   */
  public Specimen reduce(Specimen original) {
    if (!Reduction.isValid(original) || firstThatHolds(List.of(original)) < 0) {
      throw new IllegalArgumentException("the condition does not hold for " + original.function());
    }
    // The prover would be asked about each cut that loses the fault, and runs are much faster.
    if (condition instanceof Refutable refutable
        && refutable.tests().evidence(Attempt.of(pipeline, original)).isPresent()) {
      return new Reducer(pipeline, refutable.tests()).reduce(original);
    }
    return reduction(original).reduced();
  }

  /**
   * Shrinks a valid function while it passes a test. The result is the last candidate that passed,
   * or else the original, which is neither tested nor changed.
   *
   * @param test is given only valid functions
   * @param budget how many candidates it may be given
   */
  public static Specimen reduce(Specimen original, Predicate<Specimen> test, int budget) {
    return new Reduction(original, one -> one.stream().anyMatch(test) ? 0 : -1, 1, budget)
        .reduced();
  }

  /** The same code with readable names, and without the arguments that it does not use. */
  Specimen tidied(Specimen specimen) {
    return reduction(specimen).tidied();
  }

  private Reduction reduction(Specimen start) {
    int atOnce = pipeline.prefersBatches() || condition.prefersBatches() ? MAX_CUTS_AT_ONCE : 1;
    return new Reduction(start, this::firstThatHolds, atOnce, Long.MAX_VALUE);
  }

  private int firstThatHolds(List<Specimen> candidates) {
    IntFunction<Judge.Verdict> verdicts = condition.judgeAll(Attempt.ofAll(pipeline, candidates));
    return IntStream.range(0, candidates.size())
        .filter(i -> verdicts.apply(i).evidence().isPresent())
        .findFirst()
        .orElse(-1);
  }
}
