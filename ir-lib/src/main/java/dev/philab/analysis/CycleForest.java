package dev.philab.analysis;

import static dev.philab.analysis.internal.IntArrays.NONE;

import dev.philab.analysis.internal.IntArrays;
import dev.philab.analysis.internal.IntList;
import dev.philab.analysis.internal.PreorderTree;
import dev.philab.ir.BasicBlock;
import dev.philab.support.Interrupts;
import dev.philab.trace.Action;
import dev.philab.trace.Event;
import dev.philab.trace.Tracer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The nesting of the cycles of a CFG. A cycle is known by the number of its header.
 *
 * <p>It is found relative to a tree over the blocks. A block heads a cycle if one of its
 * descendants branches to it, and the cycle is all descendants that lead back to it. With a
 * depth-first spanning tree that gives every cycle; with the dominator tree, the natural loops.
 *
 * <p><b>Paper:</b> Havlak, "Nesting of Reducible and Irreducible Loops" (1997).
 *
 * <p><b>LLVM:</b> {@code GenericCycleInfoCompute} for cycles; {@code LoopInfoBase::analyze} and
 * {@code discoverAndMapSubloop} for loops.
 *
 * <p><b>Ours differs</b> in being one algorithm for both.
 */
final class CycleForest {
  final FlowGraph graph;
  private final PreorderTree tree;

  /** The innermost cycle around each block, not counting one that the block heads. */
  private final int[] parent;

  /** Union-find links from each block towards the outermost cycle found around it so far. */
  private final int[] outer;

  private final BitSet headers = new BitSet();

  /** By header, the other blocks by which a cycle can be entered. A natural loop has none. */
  private final Map<Integer, List<Integer>> sideEntries = new HashMap<>();

  private final IntList worklist = new IntList();
  private final Tracer tracer;
  private @Nullable PreorderTree nesting;
  private @Nullable Map<Integer, List<BasicBlock>> exiting;

  CycleForest(FlowGraph graph, PreorderTree tree, Tracer tracer) {
    this.tracer = tracer;
    this.graph = graph;
    this.tree = tree;
    parent = IntArrays.filled(graph.size(), NONE);
    outer = IntArrays.identity(graph.size());
    // In postorder descendants come first, and so do inner cycles.
    int[] order = tree.reversePostorder();
    for (int i = order.length - 1; i >= 0; i--) {
      discover(order[i]);
    }
  }

  /** Blocks below their headers. A cycle is one run of its preorder. */
  private PreorderTree nesting() {
    if (nesting == null) {
      nesting = PreorderTree.ofParents(parent, tree.preorder());
    }
    return nesting;
  }

  /** Walks backwards from the edges into {@code header}, taking each inner cycle in one step. */
  private void discover(int header) {
    addPredecessors(header, header);
    if (worklist.size() == 0) {
      return;
    }
    headers.set(header);
    report(
        header, "%s dominates a block that branches to it, so it is the header of a loop.", header);
    while (worklist.size() > 0) {
      Interrupts.poll();
      int member = outermost(worklist.removeLast());
      if (member != header) {
        parent[member] = header;
        outer[member] = header;
        addPredecessors(member, header);
        if (isHeader(member)) {
          sideEntries(member).forEach(entry -> addPredecessors(entry, header));
        }
        report(
            member,
            isHeader(member)
                ? "The loop of %s leads back to %s, so it lies within that one."
                : "%s leads back to %s, so it is in that loop.",
            header);
      }
    }
  }

  /** Adds those that descend from the header. Another that is reachable makes this an entry. */
  private void addPredecessors(int block, int header) {
    boolean enteredFromOutside = false;
    for (int i = 0; i < graph.predecessors.degree(block); i++) {
      int predecessor = graph.predecessors.target(block, i);
      if (tree.isAncestor(header, predecessor)) {
        worklist.add(predecessor);
      } else {
        enteredFromOutside |= tree.contains(predecessor);
      }
    }
    if (enteredFromOutside && block != header) {
      sideEntries.computeIfAbsent(header, unused -> new ArrayList<>()).add(block);
    }
  }

  private List<Integer> sideEntries(int header) {
    return sideEntries.getOrDefault(header, List.of());
  }

  /** The words are those for natural loops, as only {@link LoopInfo} brings a tracer. */
  private void report(int block, String sentence, int header) {
    if (tracer.equals(Tracer.NONE)) {
      return;
    }
    tracer.report(
        Action.FOUND,
        () -> {
          List<BasicBlock> waiting = new ArrayList<>(graph.blocks(worklist.from(0)));
          Collections.reverse(waiting);
          return Event.about(graph.block(block), sentence, graph.block(block), graph.block(header))
              .with("worklist", waiting)
              .noting(List.of(graph.block(header)), "header");
        });
  }

  private int outermost(int block) {
    int at = block;
    while (outer[at] != at) {
      outer[at] = outer[outer[at]];
      at = outer[at];
    }
    return at;
  }

  private boolean isHeader(int block) {
    return headers.get(block);
  }

  /** In reverse postorder. */
  List<BasicBlock> headers() {
    int[] numbers = new int[headers.cardinality()];
    for (int i = 0, at = -1; i < numbers.length; i++) {
      at = headers.nextSetBit(at + 1);
      numbers[i] = at;
    }
    graph.sortInReversePostorder(numbers, 0);
    return graph.blocks(numbers);
  }

  /** The header of the innermost cycle that holds the block, or {@code NONE}. */
  int innermost(int block) {
    return isHeader(block) ? block : parent[block];
  }

  /** The header of the cycle around this header's, or {@code NONE}. */
  int parent(int header) {
    return parent[header];
  }

  /** The header first. */
  List<BasicBlock> entries(int header) {
    return Stream.concat(Stream.of(header), sideEntries(header).stream())
        .map(graph::block)
        .toList();
  }

  /** In reverse postorder. They are found for all cycles at once, at the cost of listing them. */
  List<BasicBlock> exitingBlocks(int header) {
    if (exiting == null) {
      Map<Integer, List<BasicBlock>> found = new HashMap<>();
      for (BasicBlock block : graph.reversePostorder()) {
        Interrupts.poll();
        int number = graph.number(block);
        for (int at = innermost(number); at != NONE && leaves(number, at); at = parent[at]) {
          found.computeIfAbsent(at, key -> new ArrayList<>()).add(block);
        }
      }
      exiting = found;
    }
    return List.copyOf(exiting.getOrDefault(header, List.of()));
  }

  private boolean leaves(int block, int header) {
    for (int i = 0; i < graph.successors.degree(block); i++) {
      if (!nesting().isAncestor(header, graph.successors.target(block, i))) {
        return true;
      }
    }
    return false;
  }

  /** The header, and then the other blocks in reverse postorder. */
  List<BasicBlock> blocks(int header) {
    int[] members =
        Arrays.copyOfRange(nesting().preorder(), nesting().start(header), nesting().end(header));
    graph.sortInReversePostorder(members, 1);
    return graph.blocks(members);
  }
}
