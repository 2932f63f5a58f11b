package dev.philab.transform.loopsimplify;

import dev.philab.analysis.FlowGraph;
import dev.philab.analysis.Loop;
import dev.philab.analysis.LoopInfo;
import dev.philab.ir.BasicBlock;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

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

  private boolean isHeader(BasicBlock block) {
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

  /**
   * The source of each edge that leaves a loop for {@code exit}, by the innermost loop that it
   * leaves. Inner and later loops come first.
   */
  Map<Loop, List<BasicBlock>> edgesLeavingLoops(BasicBlock exit) {
    FlowGraph graph = loops.dominators().graph();
    Map<Loop, List<BasicBlock>> edges =
        new TreeMap<>(Comparator.comparingInt(loop -> -graph.reversePostorderIndex(loop.header())));
    for (BasicBlock source : exit.predecessors()) {
      loopOf(source)
          .filter(loop -> !contains(loop, exit))
          .ifPresent(loop -> edges.computeIfAbsent(loop, key -> new ArrayList<>()).add(source));
    }
    return edges;
  }

  private boolean contains(Loop loop, BasicBlock block) {
    return loopOf(block).filter(inner -> loop.contains(inner)).isPresent();
  }

  private Optional<Loop> loopOf(BasicBlock block) {
    return added.containsKey(block) ? added.get(block) : loops.loopOf(block);
  }
}
