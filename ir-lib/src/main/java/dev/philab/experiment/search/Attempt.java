package dev.philab.experiment.search;

import dev.philab.ir.Function;
import dev.philab.ir.IrModule;
import dev.philab.pass.Analyses;
import dev.philab.pass.PassContext;
import dev.philab.pipeline.Pipeline;
import dev.philab.trace.Tracer;
import java.util.Optional;

/**
 * What a pipeline made of a copy of a function.
 *
 * @param result the copy, of which nothing should be asked if the pipeline failed
 * @param failure why, if it threw or left invalid IR
 */
public record Attempt(Specimen before, Analyses result, Optional<String> failure) {
  /** Runs the pipeline. What its passes print is dropped. */
  public static Attempt of(Pipeline pipeline, Specimen specimen) {
    // A pass may declare what it inserts calls of.
    IrModule module = specimen.module().copy();
    Function copy = module.edit(specimen.function());
    Analyses analyses = new Analyses(module, copy);
    PassContext context = new PassContext(analyses, Tracer.NONE, unused -> {});
    return new Attempt(specimen, analyses, pipeline.attempt(context));
  }

  /** This attempt, unless the pipeline failed. */
  public Optional<Attempt> succeeded() {
    return failure.isEmpty() ? Optional.of(this) : Optional.empty();
  }
}
