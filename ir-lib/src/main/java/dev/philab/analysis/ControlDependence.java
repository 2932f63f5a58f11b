package dev.philab.analysis;

import dev.philab.analysis.internal.PreorderTree;
import dev.philab.ir.BasicBlock;
import dev.philab.support.Interrupts;
import dev.philab.trace.Action;
import dev.philab.trace.Event;
import dev.philab.trace.Tracer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * A block is <i>control dependent</i> on an edge if taking the edge makes sure that the block runs,
 * while another edge of the same branch may avoid it. So it post-dominates the edge's target, and
 * does not strictly post-dominate its source. The sources are its post-dominance frontier.
 *
 * <pre>
 * entry: -> c ? then : join
 * then:  -> join               ; depends on entry -> then
 * join:  return                ; depends on nothing
 * </pre>
 *
 * <p>All dependences together can be quadratic in size, so none is stored. An instance is not for
 * use by several threads at once.
 *
 * <p><b>Paper:</b> Cytron et al., "Efficiently Computing Static Single Assignment Form and the
 * Control Dependence Graph" (1991), section 6.
 *
 * <p><b>LLVM:</b> {@code ReverseIDFCalculator}.
 *
 * <p><b>Ours differs</b> in finding each edge in logarithmic time, as {@link IteratedFrontier} does
 * on the forward graph.
 */
public final class ControlDependence {
  /** An edge, or all the parallel edges between two blocks. */
  public record BranchEdge(BasicBlock branch, BasicBlock target) {
    @Override
    public String toString() {
      return branch + " -> " + target;
    }
  }

  private static final int TAKEN = Integer.MAX_VALUE;

  private final FlowGraph graph;
  private final PreorderTree tree;

  /** The edges, by the preorder of their targets, so that those into a subtree are one run. */
  private final List<BranchEdge> edges = new ArrayList<>();

  /** For each position in the preorder, the first edge into that block. */
  private final int[] firstEdge;

  /** For each edge, the level of its source in the post-dominator tree. */
  private final RangeMinimum levels;

  private ControlDependence(PostDominatorTree postDominators) {
    graph = postDominators.graph();
    tree = postDominators.tree();
    int[] preorder = tree.preorder();
    firstEdge = new int[preorder.length + 1];
    // Position 0 is the virtual exit.
    for (int i = 1; i < preorder.length; i++) {
      Interrupts.poll();
      BasicBlock target = graph.block(preorder[i]);
      graph.predecessors(target).stream()
          .distinct()
          .filter(graph::isReachable)
          .forEach(branch -> edges.add(new BranchEdge(branch, target)));
      firstEdge[i + 1] = edges.size();
    }
    levels = new RangeMinimum(edges.size(), i -> level(edges.get(i)));
  }

  /** Edges out of unreachable blocks take no part. */
  public static ControlDependence of(PostDominatorTree postDominators) {
    return new ControlDependence(postDominators);
  }

  private int level(BranchEdge edge) {
    return tree.level(graph.number(edge.branch));
  }

  /** The edges that a block depends on, in the order of the text, without any that were taken. */
  public List<BranchEdge> dependences(BasicBlock block) {
    List<Integer> found = hideEdges(block);
    found.forEach(edge -> levels.set(edge, level(edges.get(edge))));
    return sorted(found);
  }

  /** The same, and reports each to the tracer. */
  public List<BranchEdge> dependences(BasicBlock block, Tracer tracer) {
    List<BranchEdge> dependences = dependences(block);
    for (BranchEdge edge : dependences) {
      tracer.report(
          Action.FOUND,
          () ->
              Event.about(
                      block,
                      "%s is sure to run once %s goes to %s, but not before, so it depends on that"
                          + " edge.",
                      block,
                      edge.branch,
                      edge.target)
                  .noting(List.of(edge.branch), "decides"));
    }
    return dependences;
  }

  /**
   * Like {@link #dependences}, but no later answer holds these edges again. So a search that
   * follows dependences from block to block meets each edge once.
   */
  public List<BranchEdge> takeDependences(BasicBlock block) {
    return sorted(hideEdges(block));
  }

  private List<Integer> hideEdges(BasicBlock block) {
    int node = graph.number(block);
    int from = firstEdge[tree.start(node)];
    int to = firstEdge[tree.end(node)];
    List<Integer> found = new ArrayList<>();
    // A source that the block strictly post-dominates is deeper than the block; no other is.
    for (int edge = levels.findAtMost(tree.level(node), from, to);
        edge >= 0;
        edge = levels.findAtMost(tree.level(node), from, to)) {
      levels.set(edge, TAKEN);
      found.add(edge);
    }
    return found;
  }

  private List<BranchEdge> sorted(List<Integer> found) {
    return found.stream()
        .map(edges::get)
        .sorted(
            Comparator.comparingInt((BranchEdge edge) -> graph.number(edge.branch))
                .thenComparingInt(edge -> graph.number(edge.target)))
        .toList();
  }
}
