package dev.philab.kernel.command;

import dev.philab.analysis.LoopInfo;
import dev.philab.ir.Function;
import dev.philab.ir.IrModule;
import dev.philab.kernel.view.Prose;
import dev.philab.kernel.workspace.Snapshot;
import dev.philab.pass.Analyses;
import dev.philab.pass.PassContext;
import dev.philab.pass.PendingPhis;
import dev.philab.pipeline.Pipeline;
import java.util.List;

/** Says why a function has no candidates for removal, and what would give it some. */
public final class MissingCandidates {
  private static final String LCSSA = "lcssa<cleanup=none>";
  private static final String PROMOTED_LCSSA = "mem2reg," + LCSSA;
  private static final List<String> PHI_CLEANUPS =
      List.of("phi-cleanup<dead=none;trivial=none>", "phi-cleanup<trivial=none>");

  private MissingCandidates() {}

  /** Fails if no PHIs are named and no pass has left any in this valid function. */
  public static void check(Snapshot snapshot, Function function, List<String> names) {
    if (!names.isEmpty() || !snapshot.pendingPhis(function).candidateIds().isEmpty()) {
      return;
    }
    List<Function> others =
        snapshot.module().definitions().stream()
            .filter(other -> !snapshot.pendingPhis(other).candidates(other).isEmpty())
            .toList();
    String message = function + " has no candidates" + reason(snapshot.module(), function);
    if (!others.isEmpty()) {
      message +=
          "\nThere are some in %s; add --fn %s.".formatted(Prose.some(others), others.get(0));
    } else if (!function.phis().isEmpty()) {
      message += "\nYou can also name PHIs: " + Prose.some(function.phis()) + ".";
    }
    throw Errors.usage(message);
  }

  /** A pipeline is advised only after it has been seen to help. */
  private static String reason(IrModule module, Function function) {
    if (leavesCandidates(LCSSA, module, function)) {
      return "; first run %opt " + LCSSA;
    }
    if (leavesCandidates(PROMOTED_LCSSA, module, function)) {
      return ", as its values leave their loops through stack slots; first run %opt "
          + PROMOTED_LCSSA;
    }
    String lcssa =
        LoopInfo.of(function).loops().isEmpty()
            ? ". It has no loop for lcssa to close"
            : ". It is in LCSSA form already";
    return PHI_CLEANUPS.stream()
        .filter(pipeline -> leavesCandidates(pipeline, module, function))
        .findFirst()
        .map(pipeline -> lcssa + ", but %opt " + pipeline + " would leave some.")
        .orElse(lcssa + ", and no dead or trivial PHI is left.");
  }

  private static boolean leavesCandidates(String pipeline, IrModule module, Function function) {
    Analyses analyses = new Analyses(module.copy(), function.copy());
    Pipeline.parse(pipeline).run(PassContext.silent(analyses));
    return !analyses.get(PendingPhis.KEY).candidateIds().isEmpty();
  }
}
