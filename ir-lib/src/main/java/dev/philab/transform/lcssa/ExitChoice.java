package dev.philab.transform.lcssa;

import static java.util.Objects.requireNonNull;

import dev.philab.analysis.DominatorTree;
import dev.philab.analysis.Loop;
import dev.philab.ir.BasicBlock;
import dev.philab.ir.Instruction;
import dev.philab.ir.Use;
import dev.philab.support.Interrupts;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;

/**
 * Chooses the exits of one loop that get a PHI for a value.
 *
 * <p>LLVM takes each exit that the value dominates. With n values, each tested by an exit of its
 * own, that makes n²/2 PHIs, of which n are needed. So where more than {@link #MANY} values leave a
 * loop, one that dominates more than as many exits may take only those from which a use is reached.
 */
final class ExitChoice {
  static final int MANY = 32;

  private final Loop loop;
  private final DominatorTree dominators;
  private final List<BasicBlock> exits;

  // Filled only if the exits are many. Those that one block dominates are a run of the preorder.
  private final NavigableMap<Integer, BasicBlock> byPreorder = new TreeMap<>();
  private final Map<BasicBlock, Integer> positions = new HashMap<>();
  private boolean areDedicated = true;

  ExitChoice(Loop loop, DominatorTree dominators) {
    this.loop = loop;
    this.dominators = dominators;
    this.exits = loop.exitBlocks();
    if (exits.size() > MANY) {
      for (BasicBlock exit : exits) {
        byPreorder.put(dominators.preorderIndex(exit), exit);
        positions.put(exit, positions.size());
        areDedicated &= exit.predecessors().stream().allMatch(loop::contains);
      }
    }
  }

  List<BasicBlock> all() {
    return exits;
  }

  /** Whether only the loop leads to its exits, if they are many. */
  boolean areDedicated() {
    return areDedicated;
  }

  boolean dominatesMany(Instruction value) {
    return exits.size() > MANY && below(value.block(), MANY + 1).size() > MANY;
  }

  /** The exits at which the value is available. */
  List<BasicBlock> dominatedBy(Instruction value) {
    return available(
        value, exits.size() > MANY ? inOrder(below(value.block(), exits.size())) : exits);
  }

  /**
   * The exits that a walk back from the uses comes to, for a value that {@link #dominatesMany}. It
   * goes on past an exit, whose PHI needs the value on any edge that is not from the loop.
   */
  List<BasicBlock> leadingTo(List<Use> uses, Instruction value) {
    List<BasicBlock> found = new ArrayList<>();
    Set<BasicBlock> seen = new HashSet<>();
    Deque<BasicBlock> worklist = new ArrayDeque<>();
    uses.forEach(use -> worklist.add(use.block()));
    while (!worklist.isEmpty()) {
      Interrupts.poll();
      BasicBlock block = worklist.remove();
      if (!loop.contains(block) && seen.add(block)) {
        if (positions.containsKey(block)) {
          found.add(block);
        }
        worklist.addAll(block.predecessors());
      }
    }
    return available(value, inOrder(found));
  }

  /** Up to {@code limit} exits that the block dominates. */
  private List<BasicBlock> below(BasicBlock block, int limit) {
    List<BasicBlock> found = new ArrayList<>();
    for (BasicBlock exit : byPreorder.tailMap(dominators.preorderIndex(block)).values()) {
      if (found.size() == limit || !dominators.dominates(block, exit)) {
        break;
      }
      found.add(exit);
    }
    return found;
  }

  private List<BasicBlock> inOrder(List<BasicBlock> some) {
    some.sort(Comparator.comparingInt(exit -> requireNonNull(positions.get(exit))));
    return some;
  }

  private List<BasicBlock> available(Instruction value, List<BasicBlock> some) {
    List<BasicBlock> available = new ArrayList<>(some.size());
    for (BasicBlock exit : some) {
      if (dominators.isAvailableOnEntry(value, exit)) {
        available.add(exit);
      }
    }
    return available;
  }
}
