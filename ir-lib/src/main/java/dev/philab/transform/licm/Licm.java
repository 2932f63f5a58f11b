package dev.philab.transform.licm;

import dev.philab.analysis.Loop;
import dev.philab.ir.Function;
import dev.philab.ir.MetadataTable;
import dev.philab.pass.Analyses;
import dev.philab.pass.Pass;
import dev.philab.pass.PassContext;
import dev.philab.pass.PassDefinition;
import dev.philab.pass.PassOption;
import dev.philab.pass.PassOptions;
import dev.philab.ssa.update.SsaUpdater;
import dev.philab.trace.Action;
import dev.philab.trace.Event;
import dev.philab.transform.Preconditions;
import dev.philab.transform.UpdaterOption;
import dev.philab.transform.lcssa.CanonicalLoops;
import java.util.List;

/**
 * Loop-invariant code motion. {@link Hoisting} goes first, since it makes the addresses invariant
 * that {@link Promotion} needs.
 *
 * <p>Each of the two decides for the whole function before it changes anything, because an edit
 * voids what alias analysis has cached. Neither changes the CFG.
 *
 * <p><b>Paper:</b> none. Textbooks call it code motion.
 *
 * <p><b>LLVM:</b> {@code LICMPass}.
 *
 * <p><b>Ours differs</b> in sinking nothing but promoted stores, and in taking an instruction out
 * of a whole nest at once.
 */
public final class Licm implements Pass {
  static final String SPECULATION = "allowspeculation";

  public static final PassDefinition DEFINITION =
      new PassDefinition(
          "licm",
          "Hoists what a loop does not change, and keeps the memory that it does in registers.",
          List.of(
              new PassOption.Toggle(
                  SPECULATION, "May run a harmless instruction that the loop might have skipped."),
              UpdaterOption.OPTION),
          Licm::new);

  private final PassOptions options;

  private Licm(PassOptions options) {
    this.options = options;
  }

  @Override
  public void run(Function function, PassContext context) {
    if (!Preconditions.allHold(function, context) || isDisabledEverywhere(context)) {
      return;
    }
    CanonicalLoops.form(function, context, options);
    Analyses analyses = context.analyses();
    new Hoisting(new LoopFacts(analyses, options), context).run();
    List<Promotion> promotions =
        new PromotionPlanner(new LoopFacts(analyses, options), context.tracer()).plan();
    if (!promotions.isEmpty()) {
      SsaUpdater updaters = UpdaterOption.quietUpdaters(options, context);
      promotions.forEach(promotion -> promotion.carryOut(updaters, context));
      CanonicalLoops.formLcssa(function, context, options);
    }
  }

  /** Then the loops are not even given their canonical form. */
  private static boolean isDisabledEverywhere(PassContext context) {
    List<Loop> loops = context.analyses().loops().loops();
    MetadataTable table = context.analyses().module().metadata();
    if (!loops.stream().allMatch(loop -> LoopFacts.isDisabled(loop, table))) {
      return false;
    }
    for (Loop loop : loops) {
      context
          .tracer()
          .report(
              Action.KEPT,
              () ->
                  Event.about(
                      loop.header(),
                      "Nothing is moved: %s is marked %s.",
                      loop,
                      LoopFacts.DISABLE));
    }
    return true;
  }

  @Override
  public boolean updatesMemorySsa() {
    return true;
  }
}
