package dev.philab.analysis;

import dev.philab.analysis.internal.Digraph;
import dev.philab.analysis.internal.PreorderTree;
import dev.philab.analysis.internal.SemiNca;
import dev.philab.ir.BasicBlock;
import dev.philab.ir.Function;
import dev.philab.trace.Tracer;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * A block <i>post-dominates</i> another if every path from the other to the exit passes through it.
 * These are the dominators of the reversed CFG.
 *
 * <p>The exit is a virtual node that follows each of the {@link #roots}. The tree holds all blocks,
 * even those that the entry does not reach and those that never return.
 *
 * <p><b>Paper:</b> see {@code SemiNca}.
 *
 * <p><b>LLVM:</b> {@code PostDominatorTree}.
 *
 * <p><b>Ours differs</b> in having no incremental update.
 */
public final class PostDominatorTree {
  private final FlowGraph graph;
  private final int exit;
  private final int[] roots;
  private final PreorderTree tree;

  private PostDominatorTree(FlowGraph graph, Tracer tracer) {
    this.graph = graph;
    exit = graph.size();
    roots = ExitRoots.of(graph);
    Digraph backwards = graph.predecessors.withNode(roots);
    PreorderTree search = PreorderTree.depthFirst(backwards, exit);
    SemiNcaNarrator narrator = new SemiNcaNarrator(tracer, graph, "post-dominator", search);
    tree = SemiNca.dominatorTree(search, backwards.reversed(), narrator);
  }

  public static PostDominatorTree of(Function function) {
    return of(FlowGraph.of(function));
  }

  public static PostDominatorTree of(FlowGraph graph) {
    return of(graph, Tracer.NONE);
  }

  /** Finds the tree, and reports each step of Semi-NCA. */
  public static PostDominatorTree of(FlowGraph graph, Tracer tracer) {
    tracer.begin("post-dominators", graph.function());
    return new PostDominatorTree(graph, tracer);
  }

  public FlowGraph graph() {
    return graph;
  }

  /** The blocks without successors, and one block of each infinite loop: the one LLVM picks. */
  public List<BasicBlock> roots() {
    graph.checkCurrent();
    return graph.blocks(roots);
  }

  /** The children of the virtual exit: the roots, and blocks whose paths share no later block. */
  public List<BasicBlock> topLevel() {
    graph.checkCurrent();
    return graph.blocks(tree.children(exit));
  }

  /** The parent in the tree, unless that is the virtual exit. */
  public Optional<BasicBlock> immediatePostDominator(BasicBlock block) {
    return unlessExit(tree.parent(graph.number(block)));
  }

  public List<BasicBlock> children(BasicBlock block) {
    return graph.blocks(tree.children(graph.number(block)));
  }

  /** The depth in the tree. The virtual exit has 0. */
  public int level(BasicBlock block) {
    return tree.level(graph.number(block));
  }

  /** All blocks, each followed by those that it post-dominates. */
  public List<BasicBlock> preorder() {
    graph.checkCurrent();
    return graph.blocks(Arrays.copyOfRange(tree.preorder(), 1, exit + 1));
  }

  /** Takes constant time. A block post-dominates itself. */
  public boolean postDominates(BasicBlock postDominator, BasicBlock block) {
    return tree.isAncestor(graph.number(postDominator), graph.number(block));
  }

  /** The deepest block that post-dominates both, unless only the virtual exit does. */
  public Optional<BasicBlock> nearestCommonPostDominator(BasicBlock first, BasicBlock second) {
    return unlessExit(tree.nearestCommonAncestor(graph.number(first), graph.number(second)));
  }

  PreorderTree tree() {
    return tree;
  }

  private Optional<BasicBlock> unlessExit(int node) {
    return node == exit ? Optional.empty() : Optional.of(graph.block(node));
  }
}
