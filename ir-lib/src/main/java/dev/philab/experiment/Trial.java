package dev.philab.experiment;

import dev.philab.ir.Function;
import dev.philab.ir.IrModule;
import dev.philab.pass.Analyses;
import dev.philab.pass.PassContext;
import dev.philab.pipeline.Pipeline;
import dev.philab.trace.Trace;
import java.util.List;
import java.util.Optional;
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

  public Trial {
    failures = List.copyOf(failures);
  }

  /**
   * Runs a pipeline on a copy of a valid function. What its passes print is dropped. What they
   * declare stays in the module, unless that is frozen.
   */
  public static Trial of(Pipeline pipeline, IrModule module, Function function) {
    Function copy = function.copy();
    // To copy a module that is not frozen would copy every body, for each function and pipeline.
    Analyses analyses = new Analyses(module.isFrozen() ? module.copy() : module, copy);
    Trace trace = Trace.counting();
    long edits = copy.editCount();
    Optional<String> failure = pipeline.attempt(new PassContext(analyses, trace, unused -> {}));
    if (failure.isPresent()) {
      Statistics before = Statistics.of(new Analyses(module, function));
      return new Trial(0, List.of(function + ": " + failure.get()), before, trace.count());
    }
    int changed = copy.editCount() == edits ? 0 : 1;
    return new Trial(changed, List.of(), Statistics.of(analyses), trace.count());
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
