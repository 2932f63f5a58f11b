package dev.philab.analysis;

import dev.philab.analysis.internal.IntList;
import dev.philab.analysis.internal.PreorderTree;
import dev.philab.ir.BasicBlock;
import dev.philab.support.Interrupts;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * The <i>iterated frontier</i> of some blocks is their frontier, the frontier of that, and so on.
 * It is where a variable that is assigned in those blocks needs PHIs.
 *
 * <p>No frontier is stored: z is in the frontier of x just if there is an edge y → z with y in the
 * dominator subtree of x and level(z) ≤ level(x). Make one instance for a function and ask it about
 * each variable. It is not for use by several threads at once.
 *
 * <p><b>Paper:</b> Sreedhar and Gao, "A Linear Time Algorithm for Placing φ-Nodes" (1995).
 *
 * <p><b>LLVM:</b> {@code IDFCalculator}.
 *
 * <p><b>Ours differs</b> in how it finds those edges. The paper and LLVM walk the subtree, which
 * costs the whole function for each variable that is assigned in the entry. Here the edges are
 * sorted by the preorder of their source, so those of a subtree are one run, and a tree of minima
 * over their targets' levels finds each in logarithmic time.
 */
public final class IteratedFrontier {
  private static final int TAKEN = Integer.MAX_VALUE;

  private final FlowGraph graph;
  private final PreorderTree tree;

  /** For each position in the preorder, the first of that block's edges. */
  private final int[] firstEdge;

  private final int[] targets;
  private final RangeMinimum levels;

  // The state of a search. The worklist keeps the blocks that are done, before the others.
  private final IntList worklist = new IntList();
  private int done;
  private final IntList takenEdges = new IntList();
  private final boolean[] isAsked;

  private IteratedFrontier(DominatorTree dominators) {
    graph = dominators.graph();
    tree = dominators.tree();
    int[] preorder = tree.preorder();
    firstEdge = new int[preorder.length + 1];
    for (int i = 0; i < preorder.length; i++) {
      firstEdge[i + 1] = firstEdge[i] + graph.successors.degree(preorder[i]);
    }
    targets = new int[firstEdge[preorder.length]];
    for (int i = 0; i < preorder.length; i++) {
      for (int edge = firstEdge[i]; edge < firstEdge[i + 1]; edge++) {
        targets[edge] = graph.successors.target(preorder[i], edge - firstEdge[i]);
      }
    }
    levels = new RangeMinimum(targets.length, edge -> tree.level(targets[edge]));
    isAsked = new boolean[graph.size()];
  }

  public static IteratedFrontier of(DominatorTree dominators) {
    return new IteratedFrontier(dominators);
  }

  /** The blocks that need a PHI in minimal SSA form, in the order of the text. */
  public List<BasicBlock> blocks(Collection<BasicBlock> definitions) {
    return blocks(definitions, block -> true);
  }

  /**
   * The blocks that need a PHI in pruned SSA form, in the order of the text. A block where the
   * variable is not live on entry gets none, and so does not count as a definition either.
   */
  public List<BasicBlock> blocks(Collection<BasicBlock> definitions, Predicate<BasicBlock> liveIn) {
    return search(definitions, (source, join, worklist) -> liveIn.test(join));
  }

  /** Decides about each block that the search finds, and may act on it. */
  @FunctionalInterface
  public interface Placer {
    /**
     * Whether {@code join}, found in the frontier of {@code source}, gets a PHI and so goes on the
     * worklist. It is asked once about each block.
     */
    boolean place(BasicBlock source, BasicBlock join, Supplier<List<BasicBlock>> worklist);
  }

  /** The blocks that {@code placer} accepts, in the order of the text. */
  public List<BasicBlock> search(Collection<BasicBlock> definitions, Placer placer) {
    worklist.clear();
    done = 0;
    for (BasicBlock block : definitions) {
      int number = graph.number(block);
      if (tree.contains(number)) {
        worklist.add(number);
      }
    }
    int firstFound = worklist.size();
    Supplier<List<BasicBlock>> waiting = () -> graph.blocks(worklist.from(done));
    try {
      while (done < worklist.size()) {
        Interrupts.poll();
        int block = worklist.get(done++);
        for (int edge = edgeToFrontier(block); edge >= 0; edge = edgeToFrontier(block)) {
          // Finding this edge from another block would give the same target, so it is hidden.
          levels.set(edge, TAKEN);
          takenEdges.add(edge);
          int join = targets[edge];
          if (!isAsked[join]) {
            isAsked[join] = true;
            if (placer.place(graph.block(block), graph.block(join), waiting)) {
              worklist.add(join);
            }
          }
        }
      }
    } finally {
      restoreEdges();
    }
    int[] found = worklist.from(firstFound);
    Arrays.sort(found);
    return graph.blocks(found);
  }

  private void restoreEdges() {
    while (takenEdges.size() > 0) {
      int edge = takenEdges.removeLast();
      levels.set(edge, tree.level(targets[edge]));
      isAsked[targets[edge]] = false;
    }
  }

  private int edgeToFrontier(int block) {
    return levels.findAtMost(
        tree.level(block), firstEdge[tree.start(block)], firstEdge[tree.end(block)]);
  }
}
