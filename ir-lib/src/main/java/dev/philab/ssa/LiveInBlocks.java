package dev.philab.ssa;

import dev.philab.analysis.FlowGraph;
import dev.philab.analysis.internal.IntList;
import dev.philab.ir.BasicBlock;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds where a variable is live: the blocks from whose start a load can be reached without passing
 * a store.
 *
 * <p><b>Paper:</b> none; it is liveness for one variable at a time.
 *
 * <p><b>LLVM:</b> {@code PromoteMem2Reg::ComputeLiveInBlocks}.
 *
 * <p><b>Ours differs</b> in leaving out unreachable blocks.
 */
final class LiveInBlocks {
  private final FlowGraph graph;

  // For each block, the last slot that it stores and the last that is live into it. Marking with
  // the slot saves clearing the arrays between slots.
  private final PromotedSlot[] stored;
  private final PromotedSlot[] live;

  /** The slot that was asked about last, and the numbers of its blocks. */
  private @Nullable PromotedSlot current;

  private final IntList found = new IntList();

  LiveInBlocks(FlowGraph graph) {
    this.graph = graph;
    this.stored = new PromotedSlot[graph.size()];
    this.live = new PromotedSlot[graph.size()];
  }

  List<BasicBlock> find(PromotedSlot slot) {
    compute(slot);
    return Arrays.stream(found.from(0)).mapToObj(graph::block).toList();
  }

  /** Ask all about one slot before the next, and do not come back to it. */
  boolean isLive(PromotedSlot slot, BasicBlock block) {
    compute(slot);
    return live[graph.number(block)] == slot;
  }

  /** Walks back from the loads, and stops at the stores. */
  private void compute(PromotedSlot slot) {
    if (current == slot) {
      return;
    }
    current = slot;
    found.clear();
    for (int i = 0; i < slot.definingBlocks.size(); i++) {
      stored[graph.number(slot.definingBlocks.get(i))] = slot;
    }
    for (int i = 0; i < slot.exposedUses.size(); i++) {
      int block = graph.number(slot.exposedUses.get(i));
      live[block] = slot;
      found.add(block);
    }
    for (int done = 0; done < found.size(); done++) {
      int block = found.get(done);
      for (int i = 0; i < graph.predecessorCount(block); i++) {
        int from = graph.predecessor(block, i);
        if (stored[from] != slot && live[from] != slot && graph.isReachable(graph.block(from))) {
          live[from] = slot;
          found.add(from);
        }
      }
    }
  }
}
