package dev.philab.analysis;

import dev.philab.analysis.internal.IntArrays;
import dev.philab.ir.BasicBlock;
import dev.philab.ir.Function;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One region object for each header of a {@link CycleForest}, linked to its parent and children.
 *
 * <p>Two things are known. The <i>nesting</i> says which region holds which block, and a {@link
 * LoopUpdater} can change it in place. The <i>forest</i> gives the lists that are in reverse
 * postorder; after an edit it is found again when one of them is asked for. A region then stays the
 * same object if it has the same header.
 */
final class Regions<R extends CyclicRegion<R>> {
  private final Function function;
  private final String name;
  private final Supplier<CycleForest> source;
  private final BiFunction<Regions<R>, BasicBlock, R> constructor;
  private List<@Nullable R> innermostById = new ArrayList<>();
  private List<R> topLevel = List.of();
  private List<R> preorder = List.of();
  private @Nullable CycleForest forest;
  private boolean isNestingKnown;
  private long edgeEditCount;

  /** The name is for messages; the source finds the forest again. */
  Regions(
      String name,
      CycleForest first,
      Supplier<CycleForest> source,
      BiFunction<Regions<R>, BasicBlock, R> constructor) {
    this.function = first.graph.function();
    this.name = name;
    this.source = source;
    this.constructor = constructor;
    this.edgeEditCount = function.edgeEditCount();
    bind(first);
  }

  private CycleForest bind(CycleForest fresh) {
    FlowGraph graph = fresh.graph;
    Map<BasicBlock, R> old = new HashMap<>();
    preorder.forEach(region -> old.put(region.header, region));
    innermostById = new ArrayList<>(function.blockIdLimit());
    List<R> ordered = new ArrayList<>();
    for (BasicBlock header : fresh.headers()) {
      R region = old.containsKey(header) ? old.remove(header) : constructor.apply(this, header);
      region.children.clear();
      record(header, region);
      ordered.add(region);
    }
    old.values().forEach(region -> region.isGone = true);
    List<R> outermost = new ArrayList<>();
    for (R region : ordered) {
      region.parent = headedBy(fresh.parent(graph.number(region.header)), graph);
      (region.parent == null ? outermost : region.parent.children).add(region);
    }
    topLevel = List.copyOf(outermost);
    preorder = preorder(topLevel);
    number();
    for (int block = 0; block < graph.size(); block++) {
      if (fresh.innermost(block) != IntArrays.NONE) {
        record(graph.block(block), headedBy(fresh.innermost(block), graph));
      }
    }
    forest = fresh;
    isNestingKnown = true;
    return fresh;
  }

  private @Nullable R headedBy(int header, FlowGraph graph) {
    return header == IntArrays.NONE ? null : recorded(graph.block(header));
  }

  private void number() {
    for (int i = 0; i < preorder.size(); i++) {
      R region = preorder.get(i);
      region.first = i;
      region.last = i;
      region.depth = region.parent == null ? 1 : region.parent.depth + 1;
    }
    for (int i = preorder.size() - 1; i >= 0; i--) {
      R region = preorder.get(i);
      if (region.parent != null) {
        region.parent.last = Math.max(region.parent.last, region.last);
      }
    }
  }

  boolean isCurrent() {
    return edgeEditCount == function.edgeEditCount();
  }

  /** Makes sure that the nesting is known and right. */
  void checkNesting() {
    if (!isCurrent()) {
      if (forest == null || !forest.graph.revalidate()) {
        throw new StaleAnalysisException(name, function);
      }
      edgeEditCount = function.edgeEditCount();
    }
    if (!isNestingKnown) {
      bind(source.get());
    }
  }

  CycleForest forest() {
    checkNesting();
    return forest == null ? bind(source.get()) : forest;
  }

  List<R> topLevel() {
    forest();
    return topLevel;
  }

  List<R> preorder() {
    forest();
    return preorder;
  }

  Optional<R> innermost(BasicBlock block) {
    return Optional.ofNullable(innermostOrNull(block));
  }

  @Nullable R innermostOrNull(BasicBlock block) {
    checkNesting();
    FlowGraph.checkOwn(function, block);
    return recorded(block);
  }

  /** The innermost region of the block when the nesting was last known. */
  @Nullable R recorded(BasicBlock block) {
    return block.id() < innermostById.size() ? innermostById.get(block.id()) : null;
  }

  void record(BasicBlock block, @Nullable R region) {
    while (innermostById.size() <= block.id()) {
      innermostById.add(null);
    }
    innermostById.set(block.id(), region);
  }

  /** The function has been edited, and what was recorded is still right. */
  void noteEdit() {
    edgeEditCount = function.edgeEditCount();
    forest = null;
  }

  void forgetNesting() {
    noteEdit();
    isNestingKnown = false;
  }

  /** The roots in their order, each followed by the regions within it. */
  static <R extends CyclicRegion<R>> List<R> preorder(List<R> roots) {
    List<R> order = new ArrayList<>();
    Deque<R> pending = new ArrayDeque<>(roots);
    while (!pending.isEmpty()) {
      R region = pending.pop();
      order.add(region);
      for (int i = region.children.size() - 1; i >= 0; i--) {
        pending.push(region.children.get(i));
      }
    }
    return List.copyOf(order);
  }
}
