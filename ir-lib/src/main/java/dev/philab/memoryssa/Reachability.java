package dev.philab.memoryssa;

import dev.philab.ir.BasicBlock;
import dev.philab.support.Interrupts;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;

/**
 * Which blocks can be reached from the entry. An edit of a few edges mostly costs a few steps.
 *
 * <p>Each reachable block has a <i>rank</i>, and each but the entry is <i>supported</i> by a
 * predecessor of lower rank, which proves that a path leads to it. So a block that loses an edge
 * need only look at its other predecessors. Ranks follow reverse postorder, which makes every
 * forward edge a support, and leave gaps for new blocks.
 */
final class Reachability {
  private static final long UNREACHABLE = 0;
  private static final long GAP = 1 << 24;

  private long[] ranks = {};

  /** The blocks that an edit has connected to the entry, and those that it has cut off. */
  record Change(List<BasicBlock> gained, List<BasicBlock> lost) {}

  private record Visit(BasicBlock block, Iterator<BasicBlock> successors) {}

  /** Any other block counts as unreachable, and so does one that is added later. */
  void start(List<BasicBlock> reversePostorder) {
    for (int i = 0; i < reversePostorder.size(); i++) {
      setRank(reversePostorder.get(i), (i + 1) * GAP);
    }
  }

  void copyFrom(Reachability original) {
    ranks = original.ranks.clone();
  }

  boolean contains(BasicBlock block) {
    return rank(block) != UNREACHABLE;
  }

  /** Catches up with edges that have been added or removed. */
  Change follow(Collection<EdgeChange> changes) {
    List<BasicBlock> targets = changes.stream().map(EdgeChange::to).distinct().toList();
    if (targets.stream().anyMatch(block -> block.isErased() && contains(block))) {
      throw new IllegalStateException(
          "a block was erased before MemorySSA was told that it had become unreachable");
    }
    List<BasicBlock> entered =
        changes.stream()
            .filter(edge -> contains(edge.from()) && !contains(edge.to()) && edge.exists())
            .map(EdgeChange::to)
            .toList();
    Set<BasicBlock> gained = new LinkedHashSet<>(unrankedBelow(entered));
    gained.forEach(block -> place(block, GAP / gained.size()));

    List<BasicBlock> doubtful = unrankUnsupported(targets);
    List<BasicBlock> stillEntered =
        doubtful.stream()
            .filter(block -> block.predecessors().stream().anyMatch(this::contains))
            .toList();
    unrankedBelow(stillEntered).forEach(block -> place(block, GAP));

    return new Change(
        gained.stream().filter(this::contains).toList(),
        doubtful.stream().filter(block -> !contains(block) && !gained.contains(block)).toList());
  }

  /** Goes by rank, so that a block is looked at once, after all that could support it. */
  private List<BasicBlock> unrankUnsupported(List<BasicBlock> suspects) {
    Queue<BasicBlock> work =
        new PriorityQueue<>(Comparator.comparingLong(this::rank).thenComparingInt(BasicBlock::id));
    Set<BasicBlock> seen = new HashSet<>();
    suspects.stream().filter(this::contains).filter(seen::add).forEach(work::add);
    List<BasicBlock> unranked = new ArrayList<>();
    while (!work.isEmpty()) {
      Interrupts.poll();
      BasicBlock block = work.remove();
      long rank = rank(block);
      if (!block.isEntry()
          && block.predecessors().stream().noneMatch(from -> contains(from) && rank(from) < rank)) {
        setRank(block, UNREACHABLE);
        unranked.add(block);
        block.successors().stream()
            .filter(next -> rank(next) > rank && seen.add(next))
            .forEach(work::add);
      }
    }
    return unranked;
  }

  /** The blocks without a rank that lead on from these, in reverse postorder. */
  private List<BasicBlock> unrankedBelow(List<BasicBlock> roots) {
    List<BasicBlock> order = new ArrayList<>();
    Set<BasicBlock> seen = new HashSet<>();
    Deque<Visit> path = new ArrayDeque<>();
    Iterator<BasicBlock> starts = roots.iterator();
    while (starts.hasNext() || !path.isEmpty()) {
      Interrupts.poll();
      Iterator<BasicBlock> choices = path.isEmpty() ? starts : path.element().successors();
      if (choices.hasNext()) {
        BasicBlock next = choices.next();
        if (!contains(next) && seen.add(next)) {
          path.push(new Visit(next, next.successors().iterator()));
        }
      } else {
        order.add(path.pop().block());
      }
    }
    Collections.reverse(order);
    return order;
  }

  /** Ranks a block above its predecessors and, where there is room, below its successors. */
  private void place(BasicBlock block, long step) {
    long low = block.predecessors().stream().mapToLong(this::rank).max().orElseThrow();
    long room =
        block.successors().stream()
            .mapToLong(next -> rank(next) - low)
            .filter(distance -> distance > 1)
            .reduce(step, Math::min);
    setRank(block, low + Math.max(1, room / 2));
  }

  private long rank(BasicBlock block) {
    return block.id() < ranks.length ? ranks[block.id()] : UNREACHABLE;
  }

  private void setRank(BasicBlock block, long rank) {
    if (block.id() >= ranks.length) {
      ranks = Arrays.copyOf(ranks, block.function().blockIdLimit() * 3 / 2 + 1);
    }
    ranks[block.id()] = rank;
  }
}
