package dev.philab.kernel.command.study;

import dev.philab.ir.Function;
import dev.philab.ir.IrModule;
import dev.philab.pass.Analyses;
import dev.philab.pass.PassContext;
import dev.philab.pipeline.Pipeline;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.BiFunction;
import java.util.function.Consumer;

/**
 * Some functions of one frozen module, which one thread studies.
 *
 * @param failures is told of each function that has to be left out, and why
 */
record Batch(
    String file,
    String snapshot,
    IrModule module,
    List<Function> functions,
    Consumer<String> failures) {
  FunctionSite site(Function function) {
    return new FunctionSite(file, snapshot, function.symbol());
  }

  /** The rows of each function as it is after a pipeline. One that fails is left out. */
  <R> List<R> after(Pipeline pipeline, BiFunction<FunctionSite, Analyses, List<R>> job) {
    IrModule own = module.copy();
    List<PassContext> contexts =
        functions.stream().map(each -> PassContext.silent(new Analyses(own, each.copy()))).toList();
    List<Optional<String>> outcomes =
        pipeline.prefersBatches()
            ? pipeline.attemptAll(contexts)
            : contexts.stream().map(pipeline::attempt).toList();
    List<R> rows = new ArrayList<>();
    for (int i = 0; i < contexts.size(); i++) {
      FunctionSite site = site(functions.get(i));
      Analyses analyses = contexts.get(i).analyses();
      Optional<String> failure = outcomes.get(i);
      try {
        failure.ifPresentOrElse(
            why -> failures.accept(site + ": " + pipeline + " failed: " + why),
            () -> rows.addAll(job.apply(site, analyses)));
      } catch (CancellationException e) {
        throw e;
      } catch (RuntimeException e) {
        failures.accept(site + ": " + Objects.requireNonNullElse(e.getMessage(), e.toString()));
      }
    }
    return rows;
  }
}
