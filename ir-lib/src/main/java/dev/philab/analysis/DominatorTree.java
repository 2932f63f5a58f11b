package dev.philab.analysis;

import static dev.philab.analysis.internal.IntArrays.NONE;
import static java.util.Objects.requireNonNull;

import dev.philab.analysis.internal.PreorderTree;
import dev.philab.analysis.internal.SemiNca;
import dev.philab.ir.BasicBlock;
import dev.philab.ir.Function;
import dev.philab.ir.Instruction;
import dev.philab.ir.Opcode;
import dev.philab.ir.Phi;
import dev.philab.ir.Use;
import dev.philab.ir.Value;
import dev.philab.trace.Action;
import dev.philab.trace.Comments;
import dev.philab.trace.Event;
import dev.philab.trace.Tracer;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A block <i>dominates</i> another if every path from the entry to the other passes through it. The
 * tree holds the reachable blocks, each below its closest strict dominator.
 *
 * <p>No path leads to an unreachable block, so, as in LLVM, everything dominates it, and it
 * dominates nothing that is reachable.
 *
 * <p>Instructions may come and go. After blocks or edges have changed, the tree refuses to answer
 * until it has been {@linkplain #applyUpdates updated}, as a {@code CfgEditor} does.
 *
 * <p><b>Paper:</b> see {@code SemiNca} for building it, and {@code DomTreeUpdater} for updating it.
 *
 * <p><b>LLVM:</b> {@code DominatorTree}.
 *
 * <p><b>Ours differs</b> in noticing that it is stale. LLVM's answers from the old CFG.
 */
public final class DominatorTree {
  /**
   * The tree with its nodes numbered in preorder, which answers most questions in constant time.
   */
  private record Numbering(FlowGraph graph, PreorderTree tree) {}

  /** Numbering the tree costs about as much as this many walks from a leaf to the root can. */
  private static final long MAX_WALKS = 8;

  private final Function function;

  // The function's count of edge edits when the tree was last told to update, and when it last did.
  private long acceptedEdits;
  private long appliedEdits;

  /** An exception, such as an interrupt, has ended an update. The next one must rebuild. */
  private boolean isHalfUpdated;

  // At least one of these is present. An update drops the numbering, which takes linear time to
  // make again; so that waits until a list is asked for, or walks up the tree have cost as much.
  private @Nullable Numbering numbering;
  private @Nullable DomTreeUpdater updater;
  private long workAtLastUpdate;

  private DominatorTree(FlowGraph graph, Tracer tracer) {
    function = graph.function();
    acceptedEdits = function.edgeEditCount();
    appliedEdits = acceptedEdits;
    recalculate(graph, tracer);
  }

  public static DominatorTree of(Function function) {
    return of(FlowGraph.of(function));
  }

  public static DominatorTree of(FlowGraph graph) {
    return of(graph, Tracer.NONE);
  }

  /** Finds the tree, and reports each step of Semi-NCA. */
  public static DominatorTree of(FlowGraph graph, Tracer tracer) {
    graph.checkCurrent();
    tracer.begin("dominators", graph.function());
    return new DominatorTree(graph, tracer);
  }

  private void recalculate(FlowGraph graph, Tracer tracer) {
    SemiNca.Listener narrator =
        tracer.equals(Tracer.NONE)
            ? SemiNca.Listener.NONE
            : new SemiNcaNarrator(tracer, graph, "dominator", graph.search);
    numbering =
        new Numbering(graph, SemiNca.dominatorTree(graph.search, graph.predecessors, narrator));
    updater = null;
  }

  /**
   * Follows all changes of blocks and edges that it does not know of, by {@linkplain DomTreeUpdater
   * depth-based search}. It costs about what it changes. A batch that would cost more than a
   * rebuild gives way to one.
   */
  public void applyUpdates(Tracer tracer) {
    deferUpdates();
    if (appliedEdits == acceptedEdits) {
      return;
    }
    DomTreeUpdater dynamic = requireNonNull(updater);
    BasicBlock entry = function.entry();
    boolean canUpdate = !isHalfUpdated && dynamic.graph.find(entry) == FlowGraph.ENTRY;
    isHalfUpdated = true;
    if (!canUpdate || !dynamic.applyUpdates(function.blocksEditedSince(appliedEdits), tracer)) {
      tracer.report(
          Action.FOUND,
          () -> Event.about(entry, "So much has changed that the dominator tree is built anew."));
      recalculate(FlowGraph.of(function), Tracer.NONE);
    }
    isHalfUpdated = false;
    workAtLastUpdate = dynamic.tree.work;
    appliedEdits = acceptedEdits;
  }

  /** Like {@link #applyUpdates}, but the work waits for the next question or update. */
  public void deferUpdates() {
    if (isCurrent()) {
      return;
    }
    if (updater == null) {
      updater = new DomTreeUpdater(requireNonNull(numbering).graph, numbering.tree);
    }
    numbering = null;
    acceptedEdits = function.edgeEditCount();
  }

  /** Whether it knows of all changes to the function's blocks and edges. */
  public boolean isCurrent() {
    return acceptedEdits == function.edgeEditCount();
  }

  private void flush() {
    if (!isCurrent()) {
      if (numbering == null || !numbering.graph.revalidate()) {
        throw new StaleAnalysisException("the dominator tree", function);
      }
      acceptedEdits = function.edgeEditCount();
      appliedEdits = acceptedEdits;
    }
    if (appliedEdits != acceptedEdits) {
      applyUpdates(Tracer.NONE);
    }
  }

  private Numbering numbering() {
    flush();
    if (numbering == null) {
      DomTreeUpdater dynamic = requireNonNull(updater);
      FlowGraph graph = FlowGraph.of(function);
      int[] idom = new int[graph.size()];
      for (int block = 0; block < idom.length; block++) {
        int parent = dynamic.tree.parent(dynamic.graph.find(graph.block(block)));
        idom[block] = parent == NONE ? NONE : graph.number(dynamic.graph.block(parent));
      }
      numbering = new Numbering(graph, PreorderTree.ofParents(idom, graph.search.preorder()));
    }
    return numbering;
  }

  /** The updated tree, if walking it is cheaper than numbering it. */
  private @Nullable DomTreeUpdater walkable() {
    flush();
    return numbering == null
            && requireNonNull(updater).tree.work - workAtLastUpdate
                < MAX_WALKS * updater.graph.size()
        ? updater
        : null;
  }

  private int node(DomTreeUpdater dynamic, BasicBlock block) {
    FlowGraph.checkOwn(function, block);
    return dynamic.graph.find(block);
  }

  /** The tree over the numbers of {@link #graph()}. */
  PreorderTree tree() {
    return numbering().tree;
  }

  public Function function() {
    return function;
  }

  /** The CFG as it is now. */
  public FlowGraph graph() {
    return numbering().graph;
  }

  /** The entry block. */
  public BasicBlock root() {
    flush();
    return function.entry();
  }

  public boolean isReachable(BasicBlock block) {
    DomTreeUpdater dynamic = walkable();
    return dynamic == null
        ? graph().isReachable(block)
        : dynamic.tree.contains(node(dynamic, block));
  }

  /** The parent in the tree. The entry and unreachable blocks have none. */
  public Optional<BasicBlock> immediateDominator(BasicBlock block) {
    DomTreeUpdater dynamic = walkable();
    if (dynamic != null) {
      int parent = dynamic.tree.parent(node(dynamic, block));
      return parent == NONE ? Optional.empty() : Optional.of(dynamic.graph.block(parent));
    }
    Numbering known = numbering();
    int parent = known.tree.parent(known.graph.number(block));
    return parent == NONE ? Optional.empty() : Optional.of(known.graph.block(parent));
  }

  /** The blocks that this one immediately dominates, in depth-first order of the CFG. */
  public List<BasicBlock> children(BasicBlock block) {
    Numbering known = numbering();
    return known.graph.blocks(known.tree.children(known.graph.number(block)));
  }

  /** The depth in the tree: 0 for the entry, -1 for an unreachable block. */
  public int level(BasicBlock block) {
    return tree().level(graph().number(block));
  }

  /** The reachable blocks, each followed by all those that it dominates. */
  public List<BasicBlock> preorder() {
    return graph().blocks(tree().preorder());
  }

  /** The position in {@link #preorder}, or -1 for an unreachable block. */
  public int preorderIndex(BasicBlock block) {
    return tree().start(graph().number(block));
  }

  /** Takes constant time, but for the first questions after an update. A block dominates itself. */
  public boolean dominates(BasicBlock dominator, BasicBlock block) {
    DomTreeUpdater dynamic = walkable();
    if (dynamic != null) {
      int upper = node(dynamic, dominator);
      int lower = node(dynamic, block);
      return !dynamic.tree.contains(lower)
          || (dynamic.tree.contains(upper) && dynamic.tree.isAncestor(upper, lower));
    }
    Numbering known = numbering();
    int number = known.graph.number(block);
    return known.tree.isAncestor(known.graph.number(dominator), number)
        || !known.tree.contains(number);
  }

  /** Whether {@code first} has run whenever {@code second} is about to. It is not reflexive. */
  public boolean dominates(Instruction first, Instruction second) {
    return first.block().equals(second.block())
        ? !isReachable(second.block()) || first.comesBefore(second)
        : dominates(first.block(), second.block());
  }

  /**
   * Whether {@code value} may be the operand at {@code use}. A PHI uses its operand at the end of
   * the incoming block. An {@code invoke} has a result only along its normal edge. Constants and
   * arguments are available everywhere.
   */
  public boolean dominates(Value value, Use use) {
    if (!(value instanceof Instruction definition)) {
      return true;
    }
    BasicBlock place = use.block();
    BasicBlock home = definition.block();
    boolean inPhi = use.user() instanceof Phi;
    if (definition.opcode() == Opcode.INVOKE) {
      BasicBlock normal = definition.successors().get(0);
      return (inPhi && place.equals(home) && use.user().block().equals(normal))
          || edgeDominates(home, normal, place);
    }
    return inPhi ? dominates(home, place) : dominates(definition, use.user());
  }

  /**
   * Whether {@code value} has been computed whenever {@code block} is entered. An {@code invoke}
   * has a result only along its normal edge. Constants and arguments are available everywhere.
   */
  public boolean isAvailableOnEntry(Value value, BasicBlock block) {
    if (!(value instanceof Instruction definition)) {
      return true;
    }
    return definition.opcode() == Opcode.INVOKE
        ? edgeDominates(definition.block(), definition.successors().get(0), block)
        : strictlyDominates(definition.block(), block);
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
        to.predecessors().stream().filter(source -> !dominates(to, source)).toList();
    return dominates(to, block) && waysIn.equals(List.of(from));
  }

  /** The deepest block that dominates both. If just one is unreachable, that is the other. */
  public BasicBlock nearestCommonDominator(BasicBlock first, BasicBlock second) {
    if (!isReachable(first) || !isReachable(second)) {
      return isReachable(second) ? second : first;
    }
    DomTreeUpdater dynamic = walkable();
    return dynamic == null
        ? graph().block(tree().nearestCommonAncestor(graph().number(first), graph().number(second)))
        : dynamic.graph.block(
            dynamic.tree.nearestCommonAncestor(node(dynamic, first), node(dynamic, second)));
  }

  /** How this tree differs from a rebuilt one, a sentence for each block. Empty if it is right. */
  public List<String> verify() {
    DominatorTree rebuilt = of(function);
    return function.blocks().stream()
        .filter(block -> !immediateDominator(block).equals(rebuilt.immediateDominator(block)))
        .map(
            block ->
                "%s is %s, but should be %s".formatted(block, place(block), rebuilt.place(block)))
        .toList();
  }

  /** For each block but the entry and the unreachable, its place in the tree: "below %entry". */
  public Comments comments() {
    return value ->
        value instanceof BasicBlock block && immediateDominator(block).isPresent()
            ? List.of(place(block))
            : List.of();
  }

  private String place(BasicBlock block) {
    return immediateDominator(block).map(parent -> "below " + parent).orElse("unreachable");
  }
}
