package dev.philab.kernel.command.passes;

import dev.philab.ir.Function;
import dev.philab.kernel.cell.CellException;
import dev.philab.kernel.command.Errors;
import dev.philab.kernel.view.Figure;
import dev.philab.kernel.view.Table;
import dev.philab.pass.BatchPass;
import dev.philab.pass.PassContext;
import dev.philab.pipeline.Pipeline;
import dev.philab.verify.InvalidIrException;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicLongArray;
import org.jspecify.annotations.Nullable;

/**
 * One run of {@code %opt}'s pipeline. It times the passes, and tells the recorder and the claims of
 * each change. Several threads may each take some of the functions.
 */
final class PipelineRun {
  private final List<Pipeline.Stage> stages;
  private final @Nullable PassRecorder recorder;
  private final @Nullable PassClaims claims;
  private final AtomicLongArray nanos;

  PipelineRun(
      List<Pipeline.Stage> stages, @Nullable PassRecorder recorder, @Nullable PassClaims claims) {
    this.stages = stages;
    this.recorder = recorder;
    this.claims = claims;
    this.nanos = new AtomicLongArray(stages.size());
  }

  /** Takes these functions through one pass after the other. */
  void run(List<PassContext> contexts) {
    List<Function> functions = contexts.stream().map(each -> each.analyses().function()).toList();
    List<PassRecorder.Recording> recordings =
        recorder == null ? List.of() : functions.stream().map(recorder::begin).toList();
    long[] edits = functions.stream().mapToLong(Function::editCount).toArray();
    for (int i = 0; i < stages.size(); i++) {
      long start = System.nanoTime();
      runStage(stages.get(i), contexts);
      nanos.addAndGet(i, System.nanoTime() - start);
      for (int at = 0; at < edits.length; at++) {
        boolean changed = functions.get(at).editCount() != edits[at];
        if (changed && recorder != null) {
          recordings.get(at).changedBy(i);
        }
        if (changed && claims != null) {
          claims.changedBy(i, functions.get(at));
        }
        edits[at] = functions.get(at).editCount();
      }
    }
    recordings.forEach(PassRecorder.Recording::end);
  }

  private static void runStage(Pipeline.Stage stage, List<PassContext> contexts) {
    if (stage.pass() instanceof BatchPass) {
      List<Optional<String>> failures = stage.attemptAll(contexts);
      for (int i = 0; i < failures.size(); i++) {
        if (failures.get(i).isPresent()) {
          throw failed(stage, contexts.get(i), failures.get(i).get());
        }
      }
      return;
    }
    for (PassContext context : contexts) {
      try {
        stage.run(context);
      } catch (CancellationException e) {
        throw e;
      } catch (IllegalStateException | InvalidIrException e) {
        CellException failure = failed(stage, context, String.valueOf(e.getMessage()));
        failure.initCause(e);
        throw failure;
      }
    }
  }

  private static CellException failed(Pipeline.Stage stage, PassContext context, String why) {
    return Errors.pass(stage.name() + " failed on " + context.analyses().function() + ": " + why);
  }

  Figure timings() {
    Table table = new Table("", "pass", "milliseconds");
    for (int i = 0; i < stages.size(); i++) {
      table.row(stages.get(i).name(), BigDecimal.valueOf(nanos.get(i) / 1000, 3));
    }
    return table
        .note("This includes the analyses that a pass asked for, but no copying or verifying.")
        .figure();
  }
}
