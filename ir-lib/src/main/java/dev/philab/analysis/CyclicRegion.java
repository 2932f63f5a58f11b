package dev.philab.analysis;

import dev.philab.ir.BasicBlock;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Blocks that can all reach each other: a natural {@link Loop} or any {@link Cycle}. Two regions of
 * one analysis are disjoint, or one lies within the other.
 *
 * <p>Lists of blocks are made when asked for, as those of a deep nest would be quadratic in size.
 *
 * @param <R> the kind of region
 */
public abstract sealed class CyclicRegion<R extends CyclicRegion<R>> permits Loop, Cycle {
  final CycleForest forest;
  final int header;
  final List<R> children = new ArrayList<>();
  @Nullable R parent;

  CyclicRegion(CycleForest forest, int header) {
    this.forest = forest;
    this.header = header;
  }

  public final BasicBlock header() {
    return forest.graph.block(header);
  }

  /** The region just around this one. */
  public final Optional<R> parent() {
    return Optional.ofNullable(parent);
  }

  /** The regions just within this one, in reverse postorder of their headers. */
  public final List<R> children() {
    return Collections.unmodifiableList(children);
  }

  /** 1 for an outermost region. */
  public final int depth() {
    return forest.depth(header);
  }

  /** The header, then the rest in reverse postorder. Those of inner regions are included. */
  public final List<BasicBlock> blocks() {
    return forest.blocks(header);
  }

  /** Takes constant time. */
  public final boolean contains(BasicBlock block) {
    return forest.contains(header, forest.graph.number(block));
  }

  /** Whether {@code other} is this region or lies within it. */
  public final boolean contains(R other) {
    return contains(other.header());
  }

  /** The blocks inside that branch to the header. */
  public final List<BasicBlock> latches() {
    return forest.graph.predecessors(header()).stream().filter(this::contains).distinct().toList();
  }

  /** The blocks inside that have a successor outside. */
  public final List<BasicBlock> exitingBlocks() {
    return forest.exitingBlocks(header);
  }

  /** The blocks outside that have a predecessor inside, each once. */
  public final List<BasicBlock> exitBlocks() {
    return exitingBlocks().stream().flatMap(this::exitsFrom).distinct().toList();
  }

  private Stream<BasicBlock> exitsFrom(BasicBlock block) {
    return forest.graph.successors(block).stream().filter(successor -> !contains(successor));
  }
}
