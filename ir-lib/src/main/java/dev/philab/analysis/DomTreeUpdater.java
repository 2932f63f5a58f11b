package dev.philab.analysis;

import static dev.philab.analysis.FlowGraph.ENTRY;
import static dev.philab.analysis.internal.IntArrays.NONE;

import dev.philab.analysis.internal.PreorderTree;
import dev.philab.ir.BasicBlock;
import dev.philab.support.Interrupts;
import dev.philab.trace.Tracer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntConsumer;

/**
 * Updates a dominator tree as edges are inserted and deleted.
 *
 * <p><b>Paper:</b> Georgiadis, Italiano, Laura and Santaroni, "An Experimental Study of Dynamic
 * Dominators" (2012): depth-based search for an insertion, and Semi-NCA for a deletion.
 *
 * <p><b>LLVM:</b> {@code DomTreeUpdater}, and {@code InsertEdge}, {@code DeleteEdge} and {@code
 * ApplyUpdates} in {@code GenericDomTreeConstruction.h}.
 *
 * <p><b>Ours differs</b> in what it need not walk. LLVM visits the whole subtree below a changed
 * block, to search it and to renumber its depths. Here depths have {@linkplain DynamicTree gaps}, a
 * search that can find nothing is left out, and a deletion runs Semi-NCA on a part of the subtree.
 *
 * <p>A block is <i>affected</i> if it gets another immediate dominator.
 */
final class DomTreeUpdater {
  /** A batch gives up once it has done this much work for each block, as a rebuild costs less. */
  private static final int MAX_WORK_PER_BLOCK = 16;

  /** Small functions are always updated, so that their traces show how. */
  private static final int MIN_BUDGET = 10_000;

  private record Edge(int from, int to) {}

  final DynamicGraph graph;
  final DynamicTree tree;
  private final Subgraph subgraph = new Subgraph();
  private final Comparator<Integer> deepestParentFirst =
      Comparator.comparingLong((Integer block) -> -parentDepth(block))
          .thenComparing(block -> block);
  private DomTreeNarrator narrator;
  private long limit;

  DomTreeUpdater(FlowGraph start, PreorderTree dominators) {
    graph = new DynamicGraph(start);
    tree = new DynamicTree(start, dominators);
    narrator = new DomTreeNarrator(Tracer.NONE, graph);
  }

  /**
   * Follows the function's edges out of these blocks. Insertions go first, so that a block which is
   * only reached in another way never becomes unreachable in between.
   *
   * @return false if it gave up, and is of no further use
   */
  boolean applyUpdates(List<BasicBlock> sources, Tracer tracer) {
    limit = work() + MIN_BUDGET + (long) MAX_WORK_PER_BLOCK * graph.size();
    int[] changed = graph.numbers(sources);
    narrator = new DomTreeNarrator(tracer, graph, changed);
    // The edges out of an unreachable block are read when it becomes reachable.
    for (int from : changed) {
      if (tree.contains(from)) {
        whileAffordable(graph.missingSuccessors(from), to -> insertEdge(from, to));
      }
    }
    for (int from : changed) {
      if (tree.contains(from)) {
        whileAffordable(graph.surplusSuccessors(from), to -> deleteEdge(from, to));
      }
    }
    return isAffordable();
  }

  private long work() {
    return graph.work + tree.work;
  }

  private boolean isAffordable() {
    return work() <= limit;
  }

  private void whileAffordable(int[] blocks, IntConsumer step) {
    for (int i = 0; i < blocks.length && isAffordable(); i++) {
      step.accept(blocks[i]);
    }
  }

  private void insertEdge(int from, int to) {
    Interrupts.poll();
    graph.addEdge(from, to);
    if (tree.contains(to)) {
      insertReachable(from, to);
    } else {
      insertUnreachable(from, to);
    }
  }

  /**
   * Let n be the nearest common dominator of the edge's ends. A block v is affected just if its
   * parent is below n, and some path leads from {@code to} to v without leaving the subtrees of v
   * and its siblings. All affected blocks become children of n.
   */
  private void insertReachable(int from, int to) {
    int common = tree.nearestCommonAncestor(from, to);
    if (common == to || common == tree.parent(to)) {
      narrator.insertionChangesNothing(from, to, common);
      return;
    }
    narrator.inserting(from, to, common, tree.parent(to));
    for (int block : depthBasedSearch(to, common)) {
      narrator.raised(block, tree.parent(block), common, to);
      tree.setParent(block, common);
    }
  }

  /** The affected blocks, the deepest first. So each block is searched from at most once. */
  private List<Integer> depthBasedSearch(int start, int common) {
    List<Integer> affected = new ArrayList<>();
    Set<Integer> visited = new HashSet<>(List.of(start));
    Queue<Integer> bucket = new PriorityQueue<>(deepestParentFirst);
    bucket.add(start);
    while (!bucket.isEmpty() && isAffordable()) {
      int current = bucket.remove();
      affected.add(current);
      if (!leadsToCandidate(current, common, visited)) {
        // Its subtree, which may be most of the function, leads to nothing that could be affected.
        continue;
      }
      Deque<Integer> below = new ArrayDeque<>(List.of(current));
      while (!below.isEmpty()) {
        Interrupts.poll();
        int block = below.pop();
        narrator.searched(block, current, bucket);
        for (int next : graph.successors(block)) {
          if (next != ENTRY && parentDepth(next) > tree.depth(common) && visited.add(next)) {
            (parentDepth(next) > parentDepth(current) ? below : bucket).add(next);
          }
        }
      }
    }
    return affected;
  }

  private long parentDepth(int block) {
    return tree.depth(tree.parent(block));
  }

  /**
   * Whether an edge leads from the subtree of an affected block to a new block that is affected in
   * turn. The parent of such a block lies between the affected one and {@code common}.
   */
  private boolean leadsToCandidate(int affected, int common, Set<Integer> visited) {
    for (int above = tree.parent(affected); above != common; above = tree.parent(above)) {
      for (int child = tree.firstChild(above); child != NONE; child = tree.nextSibling(child)) {
        if (hasEdgeFromSubtree(child, affected) && !visited.contains(child)) {
          return true;
        }
      }
    }
    return false;
  }

  private boolean hasEdgeFromSubtree(int block, int root) {
    for (int source : graph.predecessors(block)) {
      if (tree.contains(source) && tree.isAncestor(root, source)) {
        return true;
      }
    }
    return false;
  }

  /**
   * The edge is the only way into the blocks that it makes reachable, so their dominators can be
   * found by themselves. Their edges to older blocks are then inserted one by one.
   */
  private void insertUnreachable(int from, int to) {
    List<Edge> edgesOut = new ArrayList<>();
    subgraph.reset(from);
    subgraph.add(to);
    subgraph.addEdge(from, to);
    Deque<Integer> found = new ArrayDeque<>(List.of(to));
    while (!found.isEmpty()) {
      Interrupts.poll();
      int block = found.remove();
      whileAffordable(graph.successors(block), next -> graph.removeEdge(block, next));
      whileAffordable(
          graph.missingSuccessors(block),
          next -> {
            if (tree.contains(next)) {
              edgesOut.add(new Edge(block, next));
            } else {
              graph.addEdge(block, next);
              if (subgraph.add(next)) {
                found.add(next);
              }
              subgraph.addEdge(block, next);
            }
          });
    }
    subgraph.findDominators(
        (block, dominator) -> {
          narrator.added(block, dominator, from, to);
          tree.setParent(block, dominator);
        });
    for (int i = 0; i < edgesOut.size() && isAffordable(); i++) {
      insertEdge(edgesOut.get(i).from, edgesOut.get(i).to);
    }
  }

  /** Only {@code to} and its siblings can be affected, and its siblings only if it is. */
  private void deleteEdge(int from, int to) {
    Interrupts.poll();
    graph.removeEdge(from, to);
    if (!tree.contains(from)) {
      return;
    }
    if (tree.isAncestor(to, from)) {
      narrator.deletedBackEdge(from, to);
      return;
    }
    int parent = tree.parent(to);
    if (graph.hasEdge(parent, to)) {
      narrator.deletedBesideDirectEdge(from, to, parent);
    } else if (hasProperSupport(to)) {
      narrator.deleting(from, to, parent);
      recomputeChildren(parent);
    } else {
      deleteUnreachable(from, to);
    }
  }

  /** Whether the block has a predecessor that it does not dominate, and so is still reachable. */
  private boolean hasProperSupport(int block) {
    for (int source : graph.predecessors(block)) {
      if (tree.contains(source) && !tree.isAncestor(block, source)) {
        return true;
      }
    }
    return false;
  }

  /** The blocks that {@code to} dominates leave the tree, and their edges go as well. */
  private void deleteUnreachable(int from, int to) {
    List<Integer> lost = tree.subtree(to);
    narrator.removed(from, to, lost);
    lost.forEach(tree::remove);
    // These are all above `to`. The deepest goes first, as the others rely on its subtree.
    Set<Integer> parents = new TreeSet<>(Comparator.comparingLong(block -> -tree.depth(block)));
    for (int block : lost) {
      for (int next : graph.successors(block)) {
        if (next != ENTRY && tree.contains(next) && !tree.isAncestor(next, from)) {
          parents.add(tree.parent(next));
        }
      }
    }
    parents.forEach(this::recomputeChildren);
  }

  /**
   * Runs Semi-NCA to find the new places of a block's children, which all stay below it. Nothing
   * changes within the subtree of a child. So a path from a child to a predecessor of another is
   * replaced by the tree's path, and the rest of the subtrees is left out.
   */
  private void recomputeChildren(int root) {
    subgraph.reset(root);
    List<Integer> children = tree.children(root);
    children.forEach(subgraph::add);
    List<Integer> sources = new ArrayList<>();
    for (int child : children) {
      // A path that takes another edge into the child could as well take the one from the root.
      for (int source : graph.hasEdge(root, child) ? new int[] {root} : graph.predecessors(child)) {
        if (tree.contains(source)) {
          if (subgraph.add(source)) {
            sources.add(source);
          }
          subgraph.addEdge(source, child);
        }
      }
    }
    addTreePaths(sources);
    subgraph.findDominators(
        (block, dominator) -> {
          if (tree.parent(block) == root && dominator != root) {
            narrator.lowered(block, root, dominator);
            tree.setParent(block, dominator);
          }
        });
  }

  /**
   * Connects these blocks to the rest of the subgraph by the tree's paths down to them. Of the
   * blocks on the way, only one where two paths part can become an immediate dominator. The others
   * are left out.
   */
  private void addTreePaths(List<Integer> blocks) {
    List<Integer> kept = new ArrayList<>(blocks);
    Set<Integer> passed = new HashSet<>();
    for (int block : blocks) {
      int at = tree.parent(block);
      while (!subgraph.contains(at) && passed.add(at)) {
        at = tree.parent(at);
        tree.work++;
      }
      if (subgraph.add(at)) {
        kept.add(at);
      }
    }
    for (int block : kept) {
      int above = tree.parent(block);
      while (!subgraph.contains(above)) {
        above = tree.parent(above);
      }
      subgraph.addEdge(above, block);
    }
  }
}
