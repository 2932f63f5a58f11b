package dev.philab.experiment.search;

import dev.philab.ir.IrModule;
import dev.philab.llvm.LlvmStage;
import dev.philab.pass.Analyses;
import dev.philab.pass.PassContext;
import dev.philab.pipeline.Pipeline;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * What a pipeline made of a copy of a function.
 *
 * @param result the copy, of which nothing should be asked if the pipeline failed
 * @param failure why, if it threw or left invalid IR
 */
public record Attempt(Specimen before, Analyses result, Optional<String> failure) {
  /** Runs the pipeline. What its passes print is dropped. */
  public static Attempt of(Pipeline pipeline, Specimen specimen) {
    return ofAll(pipeline, List.of(specimen)).get(0);
  }

  /**
   * The same for each, which is faster if the pipeline {@linkplain Pipeline#prefersBatches prefers
   * batches}.
   */
  public static List<Attempt> ofAll(Pipeline pipeline, List<Specimen> specimens) {
    List<PassContext> contexts = specimens.stream().map(Attempt::onCopy).toList();
    List<Optional<String>> failures = pipeline.attemptAll(contexts);
    return IntStream.range(0, specimens.size())
        .mapToObj(i -> new Attempt(specimens.get(i), contexts.get(i).analyses(), failures.get(i)))
        .toList();
  }

  private static PassContext onCopy(Specimen specimen) {
    // A pass may declare what it inserts calls of.
    IrModule module = specimen.module().copy();
    return PassContext.silent(new Analyses(module, module.edit(specimen.function())));
  }

  /**
   * Whether the passes could not be tried, as when opt cannot read the function. That is no find.
   */
  boolean isVoid() {
    return failure.filter(LlvmStage::isNoResult).isPresent();
  }

  /** This attempt, unless the pipeline failed. */
  public Optional<Attempt> succeeded() {
    return failure.isEmpty() ? Optional.of(this) : Optional.empty();
  }
}
