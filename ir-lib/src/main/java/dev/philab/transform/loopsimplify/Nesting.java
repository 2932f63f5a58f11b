package dev.philab.transform.loopsimplify;

import dev.philab.analysis.Loop;
import dev.philab.analysis.LoopInfo;
import dev.philab.ir.BasicBlock;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Which loop each block is in, new blocks included. Finding the loops again after each new block
 * would take quadratic time.
 */
final class Nesting {
  private final LoopInfo loops;
  private final Map<BasicBlock, Optional<Loop>> added = new HashMap<>();

  Nesting(LoopInfo loops) {
    this.loops = loops;
  }

  /** Records a new block on the edge from {@code source} to {@code target}. */
  void add(BasicBlock block, BasicBlock source, BasicBlock target) {
    boolean entersLoop = isHeader(target) && !isBackEdge(source, target);
    added.put(block, entersLoop ? loopOf(target).flatMap(Loop::parent) : loopOf(target));
  }

  boolean isHeader(BasicBlock block) {
    return !added.containsKey(block) && loops.isHeader(block);
  }

  boolean isBackEdge(BasicBlock source, BasicBlock target) {
    return isHeader(target) && contains(loopOf(target).orElseThrow(), source);
  }

  /** The source of each edge from the loop to {@code target}. */
  List<BasicBlock> edgesFromInside(Loop loop, BasicBlock target) {
    return target.predecessors().stream().filter(source -> contains(loop, source)).toList();
  }

  /** The source of each other edge to {@code target}. */
  List<BasicBlock> edgesFromOutside(Loop loop, BasicBlock target) {
    return target.predecessors().stream().filter(source -> !contains(loop, source)).toList();
  }

  /** The exits as they are now. A new block has one successor, so it never leaves its loop. */
  List<BasicBlock> exits(Loop loop) {
    return loop.exitingBlocks().stream()
        .flatMap(block -> block.successors().stream())
        .filter(successor -> !contains(loop, successor))
        .distinct()
        .toList();
  }

  private boolean contains(Loop loop, BasicBlock block) {
    return loopOf(block).filter(inner -> loop.contains(inner)).isPresent();
  }

  private Optional<Loop> loopOf(BasicBlock block) {
    return added.containsKey(block) ? added.get(block) : loops.loopOf(block);
  }
}
