package dev.philab.transform;

import dev.philab.ir.IntType;
import dev.philab.pass.PassContext;
import dev.philab.pass.PassOption;
import dev.philab.pass.PassOptions;
import dev.philab.ssa.update.SsaUpdater;
import dev.philab.ssa.update.UpdateAlgorithm;
import dev.philab.trace.Action;
import dev.philab.trace.Tracer;

/** {@code algorithm=}, the option of each pass that uses the SSA updater. */
public final class UpdaterOption {
  public static final PassOption OPTION =
      PassOption.Choice.of(
          "algorithm", UpdateAlgorithm.values(), "How the SSA updater places PHIs.");

  private UpdaterOption() {}

  public static UpdateAlgorithm chosenIn(PassOptions options) {
    return options.choice(OPTION.name(), UpdateAlgorithm.values());
  }

  /** An updater with the chosen algorithm, from which a pass gets one for each of its variables. */
  public static SsaUpdater updaters(PassOptions options, PassContext context) {
    return SsaUpdater.of(
        context.analyses().function(), IntType.I1, "", chosenIn(options), context.tracer());
  }

  /** Like {@link #updaters}, but what they find on their way is not listed as a decision. */
  public static SsaUpdater quietUpdaters(PassOptions options, PassContext context) {
    Tracer quiet =
        (action, event) ->
            context.tracer().report(action == Action.FOUND ? Action.VISITED : action, event);
    return updaters(
        options, context.tracer().equals(Tracer.NONE) ? context : context.withTracer(quiet));
  }
}
