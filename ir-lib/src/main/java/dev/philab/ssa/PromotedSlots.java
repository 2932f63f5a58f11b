package dev.philab.ssa;

import static java.util.Objects.requireNonNull;

import dev.philab.analysis.FlowGraph;
import dev.philab.ir.Alloca;
import dev.philab.ir.BasicBlock;
import dev.philab.ir.Function;
import dev.philab.ir.Instruction;
import dev.philab.ir.MemoryInstruction;
import dev.philab.ir.Phi;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The slots of one round of promotion, and the PHIs that have been placed for them. */
final class PromotedSlots {
  /** A PHI and the slot that it stands for. */
  record Merge(PromotedSlot slot, Phi phi) {}

  private final List<PromotedSlot> all;
  private final @Nullable PromotedSlot[] byAllocaId;
  private final List<List<Merge>> mergesByBlockId;
  private final List<BasicBlock> mergeBlocks = new ArrayList<>();

  PromotedSlots(List<Alloca> allocas, FlowGraph graph) {
    Function function = graph.function();
    all = new ArrayList<>(allocas.size());
    int idLimit = 0;
    for (Alloca alloca : allocas) {
      idLimit = Math.max(idLimit, alloca.id() + 1);
    }
    byAllocaId = new PromotedSlot[idLimit];
    mergesByBlockId = new ArrayList<>(Collections.nCopies(function.blockIdLimit(), List.of()));
    for (Alloca alloca : allocas) {
      PromotedSlot slot = new PromotedSlot(alloca);
      all.add(slot);
      byAllocaId[alloca.id()] = slot;
    }
    for (BasicBlock block : graph.blocks()) {
      if (graph.isReachable(block)) {
        noteAccesses(block);
      }
    }
  }

  private void noteAccesses(BasicBlock block) {
    for (Instruction at = block.first(); at != null; at = at.next()) {
      PromotedSlot slot = accessedBy(at);
      if (slot != null) {
        slot.noteAccess(at);
      }
    }
  }

  List<PromotedSlot> all() {
    return all;
  }

  /** The slot that an instruction loads or stores, if it is one of these. */
  @Nullable PromotedSlot accessedBy(Instruction instruction) {
    return instruction instanceof MemoryInstruction access
            && access.address() instanceof Alloca alloca
            && alloca.id() < byAllocaId.length
        ? byAllocaId[alloca.id()]
        : null;
  }

  /** Inserts a PHI with no entries, after the block's other PHIs. */
  Phi addPhi(PromotedSlot slot, BasicBlock block) {
    if (merges(block).isEmpty()) {
      mergesByBlockId.set(block.id(), new ArrayList<>(2));
      mergeBlocks.add(block);
    }
    List<Merge> here = merges(block);
    // Going on from the last PHI placed saves walking past all the others each time.
    while (!here.isEmpty() && here.get(here.size() - 1).phi().isErased()) {
      here.remove(here.size() - 1);
    }
    Instruction next =
        here.isEmpty() ? block.firstNonPhi() : here.get(here.size() - 1).phi().next();
    Phi phi = slot.newPhi(requireNonNull(next));
    here.add(new Merge(slot, phi));
    return phi;
  }

  /** The PHIs placed in a block. Some may have been erased since. */
  List<Merge> merges(BasicBlock block) {
    return mergesByBlockId.get(block.id());
  }

  List<BasicBlock> mergeBlocks() {
    return mergeBlocks;
  }
}
