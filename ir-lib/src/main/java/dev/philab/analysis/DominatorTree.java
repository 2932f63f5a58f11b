package dev.philab.analysis;

import static dev.philab.analysis.FlowGraph.NONE;

import dev.philab.ir.BasicBlock;
import dev.philab.ir.Function;
import dev.philab.ir.Instruction;
import dev.philab.ir.Opcode;
import dev.philab.ir.Phi;
import dev.philab.ir.Use;
import dev.philab.ir.Value;
import dev.philab.trace.Tracer;
import java.util.List;
import java.util.Optional;

/**
 * A block <i>dominates</i> another if every path from the entry to the other passes through it. The
 * tree holds the reachable blocks, each below its closest strict dominator.
 *
 * <p>No path leads to an unreachable block, so, as in LLVM, everything dominates it, and it
 * dominates nothing that is reachable. The tree stays valid while blocks and edges stay as they
 * are; instructions may come and go.
 */
public final class DominatorTree {
  private final FlowGraph graph;
  private final int[][] children;
  final DepthFirstSearch tree;

  private DominatorTree(FlowGraph graph, Tracer tracer) {
    this.graph = graph;
    children =
        SemiNca.children(
            graph.search,
            graph.predecessors,
            new SemiNcaNarrator(tracer, graph, "dominator", graph.search));
    tree = DepthFirstSearch.of(children, FlowGraph.ENTRY);
  }

  public static DominatorTree of(Function function) {
    return of(FlowGraph.of(function));
  }

  public static DominatorTree of(FlowGraph graph) {
    return of(graph, Tracer.NONE);
  }

  /** Finds the tree, and reports each step of Semi-NCA. */
  public static DominatorTree of(FlowGraph graph, Tracer tracer) {
    tracer.begin("dominators", graph.function());
    return new DominatorTree(graph, tracer);
  }

  public FlowGraph graph() {
    return graph;
  }

  /** The entry block. */
  public BasicBlock root() {
    return graph.block(FlowGraph.ENTRY);
  }

  public boolean isReachable(BasicBlock block) {
    return graph.isReachable(block);
  }

  /** The parent in the tree. The entry and unreachable blocks have none. */
  public Optional<BasicBlock> immediateDominator(BasicBlock block) {
    int parent = tree.parent(graph.number(block));
    return parent == NONE ? Optional.empty() : Optional.of(graph.block(parent));
  }

  /** The blocks that this one immediately dominates, in depth-first order of the CFG. */
  public List<BasicBlock> children(BasicBlock block) {
    return graph.blocks(children[graph.number(block)]);
  }

  /** The depth in the tree: 0 for the entry, -1 for an unreachable block. */
  public int level(BasicBlock block) {
    return tree.level(graph.number(block));
  }

  /** The reachable blocks, each followed by all those that it dominates. */
  public List<BasicBlock> preorder() {
    return graph.blocks(tree.preorder());
  }

  /** The position in {@link #preorder}, or -1 for an unreachable block. */
  public int preorderIndex(BasicBlock block) {
    return tree.start(graph.number(block));
  }

  /** Takes constant time. A block dominates itself. */
  public boolean dominates(BasicBlock dominator, BasicBlock block) {
    int number = graph.number(block);
    return tree.isAncestor(graph.number(dominator), number) || !tree.reached(number);
  }

  /** Whether {@code first} has run whenever {@code second} is about to. It is not reflexive. */
  public boolean dominates(Instruction first, Instruction second) {
    if (!isReachable(second.block())) {
      return true;
    }
    return first.block().equals(second.block())
        ? first.comesBefore(second)
        : dominates(first.block(), second.block());
  }

  /**
   * Whether {@code value} may be the operand at {@code use}. A PHI uses its operand at the end of
   * the incoming block. An {@code invoke} has a result only along its normal edge. Constants and
   * arguments are available everywhere.
   */
  public boolean dominates(Value value, Use use) {
    BasicBlock place = use.block();
    if (!(value instanceof Instruction definition) || !isReachable(place)) {
      return true;
    }
    BasicBlock home = definition.block();
    boolean inPhi = use.user() instanceof Phi;
    if (definition.opcode() == Opcode.INVOKE) {
      BasicBlock normal = definition.successors().get(0);
      return (inPhi && place.equals(home) && use.user().block().equals(normal))
          || edgeDominates(home, normal, place);
    }
    return inPhi ? dominates(home, place) : dominates(definition, use.user());
  }

  public boolean strictlyDominates(BasicBlock dominator, BasicBlock block) {
    return !dominator.equals(block) && dominates(dominator, block);
  }

  /**
   * Whether every path from the entry to {@code block} takes the edge {@code from → to}. One of two
   * parallel edges dominates nothing that is reachable.
   */
  public boolean edgeDominates(BasicBlock from, BasicBlock to, BasicBlock block) {
    if (!isReachable(block)) {
      return true;
    }
    // The edge must be the only way into `to` that does not come from `to` in the first place.
    List<BasicBlock> waysIn =
        graph.predecessors(to).stream().filter(source -> !dominates(to, source)).toList();
    return dominates(to, block) && waysIn.equals(List.of(from));
  }

  /** The deepest block that dominates both. If just one is unreachable, that is the other. */
  public BasicBlock nearestCommonDominator(BasicBlock first, BasicBlock second) {
    if (!isReachable(first) || !isReachable(second)) {
      return isReachable(second) ? second : first;
    }
    return graph.block(tree.nearestCommonAncestor(graph.number(first), graph.number(second)));
  }
}
