package dev.philab.experiment;

import dev.philab.ir.Function;
import dev.philab.ir.IrModule;
import dev.philab.pass.Analyses;
import dev.philab.pass.PassContext;
import dev.philab.pipeline.Pipeline;
import dev.philab.trace.Trace;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What one pipeline makes of some functions, for setting beside the trials of others.
 *
 * @param changed how many functions it changed
 * @param failures for each function on which it threw or left invalid IR, why
 * @param counts of the results; a function on which it failed counts as it was
 * @param steps how many steps its algorithms reported, which is the measure of their work
 */
public record Trial(int changed, List<String> failures, Statistics counts, long steps) {
  /** The trial on no function at all. */
  public static final Trial NONE = new Trial(0, List.of(), Statistics.ZERO, 0);

  /**
   * The trial on one function.
   *
   * @param before the function as it was
   * @param after its analyses after the pipeline; not to be asked anything if that failed
   */
  public record Result(Trial trial, Function before, Analyses after) {
    /**
     * Tests a changed function against the original, whose module this is. The functions that it
     * calls are the original ones on both sides, so that a fault is found where it is.
     */
    public Optional<EquivalenceReport> test(IrModule original, Equivalence equivalence) {
      if (trial.changed == 0) {
        return Optional.empty();
      }
      IrModule changed = after.module().copy();
      changed.put(after.function());
      return Optional.of(equivalence.checkAlone(original, changed, before.toString()));
    }
  }

  public Trial {
    failures = List.copyOf(failures);
  }

  /**
   * Runs a pipeline on a copy of a valid function. What its passes print is dropped. What they
   * declare stays in the module, unless that is frozen.
   */
  public static Trial of(Pipeline pipeline, IrModule module, Function function) {
    return each(pipeline, module, List.of(function)).get(0).trial;
  }

  /** The same for several functions of one module, each with a result of its own. */
  public static List<Result> each(Pipeline pipeline, IrModule module, List<Function> functions) {
    // To copy a module that is not frozen would copy every body, for each function and pipeline.
    IrModule own = module.isFrozen() ? module.copy() : module;
    List<Analyses> copies = functions.stream().map(each -> new Analyses(own, each.copy())).toList();
    long[] edits = copies.stream().mapToLong(each -> each.function().editCount()).toArray();
    List<Trace> traces = Stream.generate(Trace::counting).limit(copies.size()).toList();
    List<PassContext> contexts =
        IntStream.range(0, copies.size())
            .mapToObj(i -> new PassContext(copies.get(i), traces.get(i), unused -> {}))
            .toList();
    List<Optional<String>> failures =
        pipeline.prefersBatches()
            ? pipeline.attemptAll(contexts)
            : contexts.stream().map(pipeline::attempt).toList();
    List<Result> results = new ArrayList<>();
    for (int i = 0; i < copies.size(); i++) {
      Function function = functions.get(i);
      Analyses after = copies.get(i);
      boolean failed = failures.get(i).isPresent();
      Trial trial =
          new Trial(
              failed || after.function().editCount() == edits[i] ? 0 : 1,
              failures.get(i).map(why -> function + ": " + why).stream().toList(),
              Statistics.of(failed ? new Analyses(module, function) : after),
              traces.get(i).count());
      results.add(new Result(trial, function, after));
    }
    return results;
  }

  /**
   * How long a pipeline takes on a copy of a function on which it does not fail. That includes the
   * analyses that it asks for, but no tracing and no verifying.
   */
  public static Duration time(Pipeline pipeline, IrModule module, Function function) {
    Analyses analyses = new Analyses(module.copy(), function.copy());
    PassContext context = PassContext.silent(analyses);
    long start = System.nanoTime();
    pipeline.run(context);
    return Duration.ofNanos(System.nanoTime() - start);
  }

  /** The trial on the functions of both. */
  public Trial plus(Trial other) {
    return new Trial(
        changed + other.changed,
        Stream.concat(failures.stream(), other.failures.stream()).toList(),
        counts.plus(other.counts),
        steps + other.steps);
  }
}
