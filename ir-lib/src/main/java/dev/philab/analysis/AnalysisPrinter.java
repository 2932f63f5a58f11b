package dev.philab.analysis;

import static java.util.stream.Collectors.joining;

import dev.philab.ir.BasicBlock;
import dev.philab.support.Interrupts;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;

/**
 * The text of opt 22's {@code print<…>} passes for one function. Where opt's order is an accident
 * of its data structures, as in a frontier or a cycle, ours is fixed and may differ.
 */
public final class AnalysisPrinter {
  private static final String RULE = "=".repeat(29) + "-".repeat(32) + "\n";

  /** What opt prints for the depth-first numbers of a tree that has not been queried yet. */
  private static final String UNNUMBERED = "{4294967295,4294967295}";

  /** Deeper levels differ only by their numbers: a chain of 100,000 blocks would take 10 GB. */
  private static final int MAX_INDENTATION = 250;

  private AnalysisPrinter() {}

  /** As {@code print<domtree>}. */
  public static String dominatorTree(DominatorTree tree) {
    StringBuilder out = treeHeading("Dominator", tree.graph());
    tree.preorder().forEach(block -> treeNode(out, block.reference(), tree.level(block)));
    return roots(out, List.of(tree.root()));
  }

  /** As {@code print<postdomtree>}. */
  public static String postDominatorTree(PostDominatorTree tree) {
    StringBuilder out = treeHeading("PostDominator", tree.graph());
    treeNode(out, " <<exit node>>", 0);
    tree.preorder().forEach(block -> treeNode(out, block.reference(), tree.level(block)));
    return roots(out, tree.roots());
  }

  /** As {@code print<domfrontier>}. */
  public static String dominanceFrontier(DominatorTree tree) {
    DominanceFrontier frontiers = DominanceFrontier.of(tree);
    StringBuilder out = new StringBuilder("DominanceFrontier for function: ");
    out.append(name(tree.graph())).append('\n');
    for (BasicBlock block : tree.graph().blocks()) {
      if (tree.isReachable(block)) {
        out.append("  DomFrontier for BB ").append(block.reference()).append(" is:\t");
        frontiers.frontier(block).forEach(join -> out.append(' ').append(join.reference()));
        out.append('\n');
      }
    }
    return out.toString();
  }

  /** As {@code print<loops>}, which has the last of the outermost loops first. */
  public static String loops(LoopInfo loops) {
    StringBuilder out = new StringBuilder("Loop info for function '");
    out.append(name(loops.dominators().graph())).append("':\n");
    for (Loop loop : lastRootFirst(loops.topLevel())) {
      Interrupts.poll();
      Set<BasicBlock> latches = Set.copyOf(loop.latches());
      Set<BasicBlock> exiting = Set.copyOf(loop.exitingBlocks());
      StringJoiner blocks = new StringJoiner(",", " containing: ", "\n");
      for (BasicBlock block : loop.blocks()) {
        blocks.add(
            block.reference()
                + (block.equals(loop.header()) ? "<header>" : "")
                + (latches.contains(block) ? "<latch>" : "")
                + (exiting.contains(block) ? "<exiting>" : ""));
      }
      out.append("    ".repeat(loop.depth() - 1));
      out.append("Loop at depth ").append(loop.depth()).append(blocks);
    }
    return out.toString();
  }

  /** As {@code print<cycles>}. */
  public static String cycles(FlowGraph graph) {
    StringBuilder out = new StringBuilder("CycleInfo for function: " + name(graph) + "\n");
    for (Cycle cycle : lastRootFirst(CycleInfo.of(graph).topLevel())) {
      Interrupts.poll();
      Set<BasicBlock> entries = Set.copyOf(cycle.entries());
      out.append("    ".repeat(cycle.depth())).append("depth=").append(cycle.depth());
      out.append(
          cycle.entries().stream()
              .map(AnalysisPrinter::bareName)
              .collect(joining(" ", ": entries(", ")")));
      cycle.blocks().stream()
          .filter(block -> !entries.contains(block))
          .forEach(block -> out.append(' ').append(bareName(block)));
      out.append('\n');
    }
    return out.toString();
  }

  private static <R extends CyclicRegion<R>> List<R> lastRootFirst(List<R> topLevel) {
    List<R> roots = new ArrayList<>(topLevel);
    Collections.reverse(roots);
    return Regions.preorder(roots);
  }

  private static StringBuilder treeHeading(String kind, FlowGraph graph) {
    return new StringBuilder(kind + "Tree for function: " + name(graph) + "\n")
        .append(RULE)
        .append("Inorder " + kind + " Tree: DFSNumbers invalid: 0 slow queries.\n");
  }

  private static void treeNode(StringBuilder out, String label, int level) {
    Interrupts.poll();
    out.append("  ".repeat(Math.min(level + 1, MAX_INDENTATION)))
        .append('[')
        .append(level + 1)
        .append("] ")
        .append(label);
    out.append(' ').append(UNNUMBERED).append(" [").append(level).append("]\n");
  }

  private static String roots(StringBuilder out, List<BasicBlock> roots) {
    out.append("Roots: ");
    roots.forEach(root -> out.append(root.reference()).append(' '));
    return out.append('\n').toString();
  }

  private static String name(FlowGraph graph) {
    return graph.function().symbol().name();
  }

  private static String bareName(BasicBlock block) {
    return block.name().isEmpty() ? block.reference().substring(1) : block.name();
  }
}
