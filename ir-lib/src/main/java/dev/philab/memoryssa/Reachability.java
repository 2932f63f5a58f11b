package dev.philab.memoryssa;

import dev.philab.ir.BasicBlock;
import dev.philab.ir.Function;
import dev.philab.support.Interrupts;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Which blocks can be reached from the entry. An edit of a few edges mostly costs a few steps. */
final class Reachability {
  private final Function function;
  private final BitSet reachable;

  /** The blocks that an edit has connected to the entry, and those that it has cut off. */
  record Change(List<BasicBlock> gained, List<BasicBlock> lost) {}

  /** At first no block counts as reachable, and neither does one that is added later. */
  Reachability(Function function) {
    this.function = function;
    this.reachable = new BitSet(function.blockIdLimit());
  }

  boolean contains(BasicBlock block) {
    return reachable.get(block.id());
  }

  void add(BasicBlock block) {
    reachable.set(block.id());
  }

  void copyFrom(Reachability original) {
    reachable.or(original.reachable);
  }

  /** Catches up with edges that have been added or removed. */
  Change follow(Collection<EdgeChange> changes) {
    List<EdgeChange> live = changes.stream().filter(edge -> contains(edge.from())).toList();
    if (!allHaveDetours(live)) {
      return recompute();
    }
    List<BasicBlock> targets =
        live.stream().filter(EdgeChange::exists).map(EdgeChange::to).toList();
    return new Change(flood(targets, reachable), List.of());
  }

  /** If each edge can still be got around, every old path can, and no block is lost. */
  private boolean allHaveDetours(List<EdgeChange> edges) {
    // Beyond this many steps it is cheaper to start afresh.
    int steps = function.blockIdLimit();
    for (EdgeChange edge : edges) {
      Set<BasicBlock> seen = new HashSet<>(List.of(edge.from()));
      Deque<BasicBlock> front = new ArrayDeque<>(seen);
      while (!seen.contains(edge.to())) {
        Interrupts.poll();
        if (front.isEmpty() || steps-- == 0) {
          return false;
        }
        front.remove().successors().stream().filter(seen::add).forEach(front::add);
      }
    }
    return true;
  }

  private Change recompute() {
    BitSet now = new BitSet(function.blockIdLimit());
    List<BasicBlock> gained =
        flood(List.of(function.entry()), now).stream().filter(block -> !contains(block)).toList();
    reachable.andNot(now);
    List<BasicBlock> lost =
        reachable.stream()
            .mapToObj(id -> function.blockWithId(id).orElseThrow(Reachability::erasedEarly))
            .toList();
    reachable.clear();
    reachable.or(now);
    return new Change(gained, lost);
  }

  private static IllegalStateException erasedEarly() {
    return new IllegalStateException(
        "a block was erased before MemorySSA was told that it had become unreachable");
  }

  /** Marks what can be reached from these blocks, and returns those that were not marked before. */
  private static List<BasicBlock> flood(List<BasicBlock> roots, BitSet marked) {
    List<BasicBlock> found = new ArrayList<>();
    Deque<BasicBlock> work = new ArrayDeque<>(roots);
    while (!work.isEmpty()) {
      Interrupts.poll();
      BasicBlock block = work.remove();
      if (!marked.get(block.id())) {
        marked.set(block.id());
        found.add(block);
        block.successors().forEach(work::add);
      }
    }
    return found;
  }
}
