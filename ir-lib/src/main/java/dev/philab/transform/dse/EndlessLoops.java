package dev.philab.transform.dse;

import dev.philab.analysis.FlowGraph;
import dev.philab.analysis.internal.IntList;
import dev.philab.ir.BasicBlock;
import dev.philab.support.Interrupts;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * The loops that have no way out. Nothing may ever read what {@code for (;;) flag = 1;} stores, but
 * whoever wrote it expects the store to be made, and LLVM makes it.
 */
final class EndlessLoops {
  private final FlowGraph graph;

  /** By the number of the block. It is made when a search first goes back up an edge. */
  private @Nullable BitSet reachesAnExit;

  EndlessLoops(FlowGraph graph) {
    this.graph = graph;
  }

  private BitSet findBlocksThatReachAnExit() {
    BitSet found = new BitSet();
    IntList stack = new IntList();
    for (int number = 0; number < graph.size(); number++) {
      if (graph.block(number).successors().isEmpty()) {
        found.set(number);
        stack.add(number);
      }
    }
    while (stack.size() > 0) {
      Interrupts.poll();
      int block = stack.removeLast();
      for (int i = 0; i < graph.predecessorCount(block); i++) {
        int from = graph.predecessor(block, i);
        if (!found.get(from)) {
          found.set(from);
          stack.add(from);
        }
      }
    }
    return found;
  }

  /** Whether an edge between reachable blocks goes back to the top of such a loop. */
  boolean isClosedBy(BasicBlock from, BasicBlock to) {
    if (graph.reversePostorderIndex(to) > graph.reversePostorderIndex(from)) {
      return false;
    }
    if (reachesAnExit == null) {
      reachesAnExit = findBlocksThatReachAnExit();
    }
    return !reachesAnExit.get(graph.number(to));
  }
}
