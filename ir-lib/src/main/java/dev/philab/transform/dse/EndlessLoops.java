package dev.philab.transform.dse;

import dev.philab.analysis.FlowGraph;
import dev.philab.ir.BasicBlock;
import dev.philab.support.Interrupts;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;

/**
 * The loops that have no way out. Nothing may ever read what {@code for (;;) flag = 1;} stores, but
 * whoever wrote it expects the store to be made, and LLVM makes it.
 */
final class EndlessLoops {
  private final FlowGraph graph;
  private final BitSet reachesAnExit = new BitSet();

  EndlessLoops(FlowGraph graph) {
    this.graph = graph;
    Deque<BasicBlock> worklist = new ArrayDeque<>();
    graph.blocks().stream().filter(block -> block.successors().isEmpty()).forEach(worklist::add);
    while (!worklist.isEmpty()) {
      Interrupts.poll();
      BasicBlock block = worklist.remove();
      if (!reachesAnExit.get(block.id())) {
        reachesAnExit.set(block.id());
        worklist.addAll(graph.predecessors(block));
      }
    }
  }

  /** Whether an edge between reachable blocks goes back to the top of such a loop. */
  boolean isClosedBy(BasicBlock from, BasicBlock to) {
    return !reachesAnExit.get(to.id())
        && graph.reversePostorderIndex(to) <= graph.reversePostorderIndex(from);
  }
}
