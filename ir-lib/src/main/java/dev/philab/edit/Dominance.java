package dev.philab.edit;

import dev.philab.analysis.DominatorTree;
import dev.philab.ir.BasicBlock;
import dev.philab.ir.Instruction;
import dev.philab.ir.Use;
import dev.philab.ir.Value;
import dev.philab.pass.Analyses;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Questions of dominance just after an edge has changed. That has outdated the dominator tree, so a
 * look at the neighbourhood comes first, and a tree is built only if that settles nothing.
 */
final class Dominance {
  /** The edges that one search may follow. */
  private static final int NEIGHBOURHOOD = 1000;

  /** What a search backwards from a block finds. */
  private enum Paths {
    /** Each meets the other block, or else comes from unreachable code. */
    MEET,
    /** None leads back to the entry or to the other block. */
    CUT_OFF,
    UNSETTLED
  }

  private final Analyses analyses;

  /** The edges that all searches together may still follow, as a wide PHI has many questions. */
  private int allowance = 10 * NEIGHBOURHOOD;

  Dominance(Analyses analyses) {
    this.analyses = analyses;
  }

  /** Whether the value may be this entry of a PHI. */
  boolean isAvailable(Value value, Use entry) {
    if (!(value instanceof Instruction definition)) {
      return true;
    }
    return (!definition.isTerminator()
            && search(entry.block(), definition.block()) != Paths.UNSETTLED)
        || analyses.dominators().dominates(value, entry);
  }

  /**
   * Whether {@code upper} strictly dominates {@code lower}. If that is unreachable, either answer
   * may come.
   */
  boolean isAbove(BasicBlock upper, BasicBlock lower) {
    // Two blocks cannot dominate each other.
    if (search(upper, lower) != Paths.UNSETTLED) {
      return false;
    }
    Paths paths = search(lower, upper);
    if (paths != Paths.UNSETTLED) {
      return paths == Paths.MEET;
    }
    DominatorTree tree = analyses.dominators();
    return tree.isReachable(lower) && tree.dominates(upper, lower);
  }

  private Paths search(BasicBlock start, BasicBlock other) {
    int floor = Math.max(0, allowance - NEIGHBOURHOOD);
    Set<BasicBlock> seen = new HashSet<>();
    Deque<BasicBlock> work = new ArrayDeque<>(List.of(start));
    while (!work.isEmpty()) {
      BasicBlock block = work.remove();
      if (seen.add(block) && !block.equals(other)) {
        if (block.isEntry() || allowance <= floor) {
          return Paths.UNSETTLED;
        }
        List<BasicBlock> predecessors = block.predecessors();
        allowance -= predecessors.size();
        work.addAll(predecessors);
      }
    }
    return seen.contains(other) ? Paths.MEET : Paths.CUT_OFF;
  }
}
