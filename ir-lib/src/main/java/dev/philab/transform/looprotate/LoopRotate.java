package dev.philab.transform.looprotate;

import dev.philab.alias.Reason;
import dev.philab.analysis.Loop;
import dev.philab.analysis.LoopInfo;
import dev.philab.cfg.CfgEditor;
import dev.philab.cfg.Obstacles;
import dev.philab.ir.BasicBlock;
import dev.philab.ir.Function;
import dev.philab.ir.Instruction;
import dev.philab.pass.Pass;
import dev.philab.pass.PassContext;
import dev.philab.pass.PassDefinition;
import dev.philab.pass.PassOptions;
import dev.philab.semantics.ConstantFolder;
import dev.philab.ssa.update.SsaUpdater;
import dev.philab.support.Interrupts;
import dev.philab.trace.Action;
import dev.philab.trace.Event;
import dev.philab.transform.Preconditions;
import dev.philab.transform.UpdaterOption;
import dev.philab.transform.lcssa.CanonicalLoops;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Turns {@code while (c) body} into {@code if (c) do body while (c)}.
 *
 * <pre>
 * entry: -> head                      entry: -> c ? body : exit
 * head:  -> c ? body : exit     →     body:  …; -> c ? body : exit
 * body:  …; -> head
 * </pre>
 *
 * <p>The same instructions run in the same order as before. But now the body runs whenever the loop
 * is entered, and so {@code licm} may hoist from it what is not safe to speculate.
 *
 * <p>Outer loops go first. MemorySSA and the loops' preheaders, exits and LCSSA form are restored
 * at the end, for all of them together.
 *
 * <p><b>Paper:</b> none. Textbooks call it loop inversion.
 *
 * <p><b>LLVM:</b> {@code LoopRotatePass} and {@code LoopRotation}.
 *
 * <p><b>Ours differs</b> in limiting the header by its number of instructions, where LLVM estimates
 * the size of its machine code, and in never rotating a loop whose latch leaves it.
 */
public final class LoopRotate implements Pass {
  public static final PassDefinition DEFINITION =
      new PassDefinition(
          "loop-rotate",
          "Moves each loop's test to the bottom, and puts a copy of it before the loop.",
          RotationLegality.OPTIONS,
          LoopRotate::new);

  private final PassOptions options;

  private LoopRotate(PassOptions options) {
    this.options = options;
  }

  @Override
  public void run(Function function, PassContext context) {
    if (!Preconditions.allHold(function, context)) {
      return;
    }
    CanonicalLoops.form(function, context, options);
    LoopInfo loops = context.analyses().loops();
    RotationLegality legality = new RotationLegality(context.analyses().module(), loops, options);
    ConstantFolder folder = new ConstantFolder(context.analyses().module());
    CfgEditor cfg = context.cfg();
    SsaUpdater updaters = UpdaterOption.updaters(options, context);
    List<BasicBlock> oldHeaders = new ArrayList<>();
    List<Instruction> copies = new ArrayList<>();
    cfg.batch(
        () -> {
          for (Loop loop : loops.loops()) {
            Interrupts.poll();
            Optional<Reason> obstacle = legality.findObstacle(loop);
            if (obstacle.isPresent()) {
              context
                  .tracer()
                  .report(
                      Action.KEPT,
                      () ->
                          Event.about(
                              loop.header(), "%s is not rotated: %s.", loop, obstacle.get()));
            } else {
              oldHeaders.add(loop.header());
              copies.addAll(new LoopRotation(loop, folder, cfg, updaters, context).run());
            }
          }
        });
    if (!oldHeaders.isEmpty()) {
      context.analyses().updateMemorySsa(updater -> updater.insertAll(copies));
      cfg.batch(() -> oldHeaders.forEach(header -> appendToLatch(header, cfg)));
      CanonicalLoops.form(function, context, options);
    }
  }

  /** The old latch is now the old header's only predecessor. */
  private static void appendToLatch(BasicBlock header, CfgEditor cfg) {
    Interrupts.poll();
    if (Obstacles.toMerge(header).isEmpty()) {
      cfg.mergeIntoPredecessor(header);
    } else {
      cfg.moveAfter(header, header.predecessors().get(0));
    }
  }

  @Override
  public boolean updatesMemorySsa() {
    return true;
  }
}
