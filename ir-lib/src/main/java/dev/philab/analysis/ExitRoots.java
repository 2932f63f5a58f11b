package dev.philab.analysis;

import dev.philab.support.Interrupts;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Chooses the blocks that count as leading to a function's exit, so that every block reaches one.
 * Any block of an infinite loop would do. To get LLVM's tree we make LLVM's choice: the block that
 * a depth-first search from above meets last.
 *
 * <p><b>Paper:</b> none.
 *
 * <p><b>LLVM:</b> {@code SemiNCAInfo::FindRoots} and {@code RemoveRedundantRoots}.
 *
 * <p><b>Ours differs</b> in finding the redundant roots with one backward search, where LLVM
 * searches forwards from each root.
 */
final class ExitRoots {
  private final FlowGraph graph;
  private final List<Integer> roots = new ArrayList<>();
  private final BitSet reachesRoot = new BitSet();

  private ExitRoots(FlowGraph graph) {
    this.graph = graph;
  }

  static int[] of(FlowGraph graph) {
    ExitRoots finder = new ExitRoots(graph);
    for (int block = 0; block < graph.size(); block++) {
      if (graph.successors.degree(block) == 0) {
        finder.add(block);
      }
    }
    for (int block = 0; block < graph.size(); block++) {
      if (!finder.reachesRoot.get(block)) {
        finder.add(finder.furthestFrom(block));
      }
    }
    finder.dropRedundant();
    return finder.roots.stream().mapToInt(Integer::intValue).toArray();
  }

  private void add(int root) {
    roots.add(root);
    markBackwards(root, reachesRoot);
  }

  private void markBackwards(int root, BitSet marked) {
    Deque<Integer> pending = new ArrayDeque<>(List.of(root));
    while (!pending.isEmpty()) {
      int block = pending.pop();
      if (!marked.get(block)) {
        marked.set(block);
        Arrays.stream(graph.predecessors.targets(block)).forEach(pending::push);
      }
    }
  }

  /** Later blocks are tried first, so swapping the targets of a branch changes nothing. */
  private int furthestFrom(int start) {
    Set<Integer> seen = new HashSet<>();
    Deque<Integer> pending = new ArrayDeque<>(List.of(start));
    int last = start;
    while (!pending.isEmpty()) {
      Interrupts.poll();
      int block = pending.pop();
      if (seen.add(block)) {
        last = block;
        Arrays.stream(graph.successors.targets(block)).sorted().forEach(pending::push);
      }
    }
    return last;
  }

  /** A root that leads to another is not needed. That other one was always chosen later. */
  private void dropRedundant() {
    BitSet reachesLaterRoot = new BitSet();
    BitSet redundant = new BitSet();
    for (int i = roots.size() - 1; i >= 0; i--) {
      int root = roots.get(i);
      redundant.set(root, reachesLaterRoot.get(root));
      markBackwards(root, reachesLaterRoot);
    }
    roots.removeIf(redundant::get);
  }
}
