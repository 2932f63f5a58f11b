package dev.philab.ssa;

import dev.philab.analysis.DominatorTree;
import dev.philab.analysis.IteratedFrontier;
import dev.philab.ir.BasicBlock;
import dev.philab.support.Interrupts;
import dev.philab.trace.Tracer;
import java.util.List;

/**
 * Places the PHIs of each variable: the first half of SSA construction.
 *
 * <p>A block's frontier is where its value first meets others, so each block in the frontier of a
 * store needs a PHI. A PHI defines the variable too, so its block's frontier needs PHIs in turn.
 * That is minimal form. The other two forms leave out PHIs that nothing would read. Semi-pruned
 * form is from Briggs et al. (1998).
 *
 * <p><b>Paper:</b> Cytron, Ferrante, Rosen, Wegman and Zadeck, "Efficiently Computing Static Single
 * Assignment Form and the Control Dependence Graph" (1991).
 *
 * <p><b>LLVM:</b> {@code PromoteMem2Reg::run}, with {@code IDFCalculator}.
 *
 * <p><b>Ours differs</b> in offering minimal and semi-pruned form beside the pruned form that LLVM
 * builds, and in having no shortcut for a slot with one store or in one block.
 */
final class PhiPlacement {
  private final PromotedSlots slots;
  private final LiveInBlocks liveIn;
  private final IteratedFrontier frontier;
  private final Construction form;
  private final PlacementNarrator narrator;

  PhiPlacement(PromotedSlots slots, DominatorTree dominators, Construction form, Tracer tracer) {
    this.slots = slots;
    this.liveIn = new LiveInBlocks(dominators.graph());
    this.frontier = IteratedFrontier.of(dominators);
    this.form = form;
    this.narrator = new PlacementNarrator(tracer, form == Construction.PRUNED ? liveIn : null);
  }

  void run() {
    for (PromotedSlot slot : slots.all()) {
      Interrupts.poll();
      if (form != Construction.MINIMAL && slot.exposedUses.isEmpty()) {
        narrator.foundLocal(slot);
        continue;
      }
      narrator.started(slot);
      // Nothing leads to the entry, so its frontier is empty. Most slots are stored only there.
      boolean onlyInEntry = slot.definingBlocks.size() == 1 && slot.definingBlocks.get(0).isEntry();
      narrator.finished(slot, onlyInEntry ? List.of() : place(slot));
    }
  }

  private List<BasicBlock> place(PromotedSlot slot) {
    return frontier.search(
        slot.definingBlocks,
        (source, join, worklist) -> {
          if (form == Construction.PRUNED && !liveIn.isLive(slot, join)) {
            narrator.pruned(slot, source, join, worklist);
            return false;
          }
          narrator.placed(slot, source, slots.addPhi(slot, join), worklist);
          return true;
        });
  }
}
