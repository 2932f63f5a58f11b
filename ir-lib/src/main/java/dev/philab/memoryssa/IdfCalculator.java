package dev.philab.memoryssa;

import dev.philab.analysis.DominatorTree;
import dev.philab.ir.BasicBlock;
import dev.philab.support.Interrupts;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;

/**
 * The iterated frontier of the blocks that write, in the order in which LLVM finds them.
 *
 * <p>{@link dev.philab.analysis.IteratedFrontier} gives the same blocks, and the verifier checks
 * these against it. It cannot serve here: MemoryPhis are numbered in the order of this walk, and
 * readers compare those numbers with opt's.
 *
 * <p><b>Paper:</b> Sreedhar and Gao, "A Linear Time Algorithm for Placing φ-Nodes" (1995).
 *
 * <p><b>LLVM:</b> {@code IDFCalculator::calculate}.
 *
 * <p><b>Ours differs</b> in having no pruning by liveness, which MemorySSA does not use.
 */
final class IdfCalculator implements Comparator<BasicBlock> {
  private final DominatorTree tree;
  private final Queue<BasicBlock> deepestFirst;

  // By the ids of the blocks.
  private final BitSet writes = new BitSet();
  private final BitSet walked = new BitSet();
  private final BitSet isFound = new BitSet();

  private final List<BasicBlock> found = new ArrayList<>();

  private IdfCalculator(DominatorTree tree) {
    this.tree = tree;
    this.deepestFirst = new PriorityQueue<>(this);
  }

  static List<BasicBlock> blocks(DominatorTree tree, List<BasicBlock> writing) {
    return new IdfCalculator(tree).calculate(writing);
  }

  @Override
  public int compare(BasicBlock a, BasicBlock b) {
    int deeper = tree.level(b) - tree.level(a);
    return deeper != 0 ? deeper : tree.preorderIndex(b) - tree.preorderIndex(a);
  }

  private List<BasicBlock> calculate(List<BasicBlock> writing) {
    for (BasicBlock block : writing) {
      writes.set(block.id());
      if (tree.isReachable(block)) {
        deepestFirst.add(block);
      }
    }
    walked.or(writes);
    Deque<BasicBlock> subtree = new ArrayDeque<>();
    while (!deepestFirst.isEmpty()) {
      BasicBlock root = deepestFirst.remove();
      int level = tree.level(root);
      subtree.push(root);
      while (!subtree.isEmpty()) {
        Interrupts.poll();
        BasicBlock block = subtree.pop();
        followEdges(block, level);
        List<BasicBlock> children = tree.children(block);
        for (int i = 0; i < children.size(); i++) {
          if (!walked.get(children.get(i).id())) {
            walked.set(children.get(i).id());
            subtree.push(children.get(i));
          }
        }
      }
    }
    return found;
  }

  private void followEdges(BasicBlock block, int rootLevel) {
    List<BasicBlock> successors = block.successors();
    for (int i = 0; i < successors.size(); i++) {
      BasicBlock join = successors.get(i);
      if (!isFound.get(join.id()) && tree.level(join) <= rootLevel) {
        isFound.set(join.id());
        found.add(join);
        if (!writes.get(join.id())) {
          deepestFirst.add(join);
        }
      }
    }
  }
}
