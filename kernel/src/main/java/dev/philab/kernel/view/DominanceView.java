package dev.philab.kernel.view;

import dev.philab.analysis.ControlDependence;
import dev.philab.analysis.DominanceFrontier;
import dev.philab.analysis.DominatorTree;
import dev.philab.analysis.FlowGraph;
import dev.philab.analysis.PostDominatorTree;
import dev.philab.ir.BasicBlock;
import dev.philab.ir.Function;
import dev.philab.kernel.view.draw.GraphText;
import dev.philab.kernel.view.graph.Edge;
import dev.philab.kernel.view.graph.Excerpt;
import dev.philab.kernel.view.graph.Graph;
import dev.philab.kernel.view.graph.Node;
import dev.philab.kernel.view.markup.Mark;
import dev.philab.kernel.view.markup.Mention;
import dev.philab.support.Interrupts;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Dominator trees and dominance frontiers. */
public final class DominanceView {
  private static final int MAX_NAMED_UNREACHABLE = 10;

  /** No block has this id, since a name with a space is printed in quotes. */
  private static final String EXIT = "virtual exit";

  private DominanceView() {}

  /** The dominator tree, with the entry on top. */
  public static Figure tree(DominatorTree tree) {
    Function function = tree.function();
    Graph graph = graph(tree);
    List<BasicBlock> unreachable =
        function.blocks().stream().filter(block -> !tree.isReachable(block)).toList();
    if (!unreachable.isEmpty()) {
      String which =
          unreachable.size() > MAX_NAMED_UNREACHABLE
              ? Prose.count(unreachable.size(), "block")
              : String.join(", ", Code.names(unreachable));
      graph = graph.noting("Unreachable, so not in the tree: " + which + ".");
    }
    return figure(graph);
  }

  /** The post-dominator tree, under the virtual exit that follows every way out. */
  public static Figure tree(PostDominatorTree tree) {
    return figure(
        graph(
            "Post-dominator tree of " + tree.graph().function(),
            List.of(new Node(EXIT, EXIT, "", List.of(), Node.Tone.MERGE, Mark.NONE)),
            tree.preorder(),
            block -> Optional.of(tree.immediatePostDominator(block).map(Code::name).orElse(EXIT)),
            block ->
                Mention.definition(Code.key(block))
                    .with(
                        Mention.Fact.IPDOM,
                        tree.immediatePostDominator(block).map(Code::key).orElse(""))));
  }

  /** A row for each reachable block: its immediate dominator and its dominance frontier. */
  public static Figure frontiers(DominatorTree tree, DominanceFrontier frontiers) {
    Function function = tree.graph().function();

    Table table = new Table("Dominance frontiers of " + function, "block", "idom", "frontier");
    for (BasicBlock block : function.blocks()) {
      Interrupts.poll();
      if (tree.isReachable(block)) {
        table.row(
            Code.name(block),
            tree.immediateDominator(block).map(Code::name).orElse(""),
            Code.names(frontiers.frontier(block)));
      }
    }
    return withoutUnreachable(table, tree.graph());
  }

  /**
   * A row for each reachable block: its post-dominance frontier, and the edges that it depends on.
   */
  public static Figure controlDependence(
      PostDominatorTree tree,
      java.util.function.Function<BasicBlock, List<ControlDependence.BranchEdge>> dependences) {
    Function function = tree.graph().function();
    Table table =
        new Table("Control dependence in " + function, "block", "ipdom", "frontier", "depends on");
    for (BasicBlock block : function.blocks()) {
      Interrupts.poll();
      if (tree.graph().isReachable(block)) {
        List<ControlDependence.BranchEdge> edges = dependences.apply(block);
        table.row(
            Code.name(block),
            tree.immediatePostDominator(block).map(Code::name).orElse(""),
            Code.names(
                edges.stream().map(ControlDependence.BranchEdge::branch).distinct().toList()),
            edges.stream()
                .map(edge -> Code.name(edge.branch()) + " -> " + Code.name(edge.target()))
                .toList());
      }
    }
    return withoutUnreachable(table, tree.graph());
  }

  private static Figure withoutUnreachable(Table table, FlowGraph graph) {
    int unreachable = graph.size() - graph.reversePostorder().size();
    if (unreachable > 0) {
      table.note("Left out: " + Prose.count(unreachable, "unreachable block") + ".");
    }
    return table.figure();
  }

  private interface Parents {
    Optional<String> of(BasicBlock block);
  }

  static Graph graph(DominatorTree tree) {
    return graph(
        "Dominator tree of " + tree.function(),
        List.of(),
        tree.preorder(),
        block -> tree.immediateDominator(block).map(Code::name),
        new BlockMentions(tree)::of);
  }

  private static Graph graph(
      String title,
      List<Node> above,
      List<BasicBlock> preorder,
      Parents parents,
      java.util.function.Function<BasicBlock, Mention> mentions) {
    List<Node> nodes = new ArrayList<>(above);
    List<Edge> edges = new ArrayList<>();
    for (BasicBlock block : preorder) {
      nodes.add(CfgShape.node(block).naming(mentions.apply(block)));
      parents
          .of(block)
          .ifPresent(parent -> edges.add(Edge.of(Code.name(block), parent, Edge.Kind.PARENT, "")));
    }
    return Graph.of(title, Graph.Arrows.UP, nodes, edges);
  }

  private static Figure figure(Graph tree) {
    Graph shown = new Excerpt(tree, List.of(), Pictures.MAX_NODES).stated("nodes", "the root");
    return Pictures.of(shown).withText(() -> GraphText.outline(shown));
  }
}
