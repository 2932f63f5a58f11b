package dev.philab.analysis;

import static dev.philab.analysis.FlowGraph.ENTRY;
import static dev.philab.analysis.internal.IntArrays.NONE;

import dev.philab.analysis.internal.IntArrays;
import dev.philab.analysis.internal.PreorderTree;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;

/**
 * A tree in which a node can get another parent.
 *
 * <p>A node's <i>depth</i> is any number greater than its parent's. Depths start with wide gaps, so
 * a subtree that moves can nearly always keep them. That suffices to compare nodes on one path from
 * the root, which is all that the algorithms do.
 */
final class DynamicTree {
  private static final long GAP = 1 << 20;

  private int[] parent;
  private int[] firstChild;
  private int[] nextSibling;
  private int[] previousSibling;
  private long[] depth;

  /** How many nodes have been passed. */
  long work;

  /** In reverse postorder a block comes after any block that could become its dominator. */
  DynamicTree(FlowGraph graph, PreorderTree tree) {
    int size = graph.blocks.size();
    parent = IntArrays.filled(size, NONE);
    firstChild = parent.clone();
    nextSibling = parent.clone();
    previousSibling = parent.clone();
    depth = new long[size];
    for (int node = size - 1; node >= 0; node--) {
      depth[node] = GAP * graph.search.reversePostorderIndex(node);
      if (tree.parent(node) != NONE) {
        link(node, tree.parent(node));
      }
    }
  }

  boolean contains(int node) {
    return node == ENTRY || parent(node) != NONE;
  }

  /** {@code NONE} for the root, and for a node that is not in the tree. */
  int parent(int node) {
    return node >= 0 && node < parent.length ? parent[node] : NONE;
  }

  long depth(int node) {
    return depth[node];
  }

  /** {@code NONE} for a leaf. */
  int firstChild(int node) {
    return firstChild[node];
  }

  /** {@code NONE} for the last child. */
  int nextSibling(int node) {
    work++;
    return nextSibling[node];
  }

  List<Integer> children(int node) {
    List<Integer> children = new ArrayList<>(4);
    for (int child = firstChild[node]; child != NONE; child = nextSibling[child]) {
      children.add(child);
    }
    work += children.size();
    return children;
  }

  /** The node and all below it. */
  List<Integer> subtree(int root) {
    List<Integer> nodes = new ArrayList<>(List.of(root));
    for (int i = 0; i < nodes.size(); i++) {
      nodes.addAll(children(nodes.get(i)));
    }
    return nodes;
  }

  /** Both must be in the tree. A node is its own ancestor. */
  boolean isAncestor(int ancestor, int node) {
    int at = node;
    for (; depth[at] > depth[ancestor]; work++) {
      at = parent[at];
    }
    return at == ancestor;
  }

  int nearestCommonAncestor(int first, int second) {
    int one = first;
    int other = second;
    for (; one != other; work++) {
      if (depth[one] > depth[other]) {
        one = parent[one];
      } else {
        other = parent[other];
      }
    }
    return one;
  }

  /** Adds the node, or moves it with its subtree. */
  void setParent(int node, int newParent) {
    makeRoom(node + 1);
    if (parent[node] == NONE) {
      depth[node] = 0;
    } else {
      unlink(node);
    }
    link(node, newParent);
    Deque<Integer> lowered = new ArrayDeque<>(List.of(node));
    while (!lowered.isEmpty()) {
      int at = lowered.pop();
      if (depth[at] <= depth[parent[at]]) {
        depth[at] = depth[parent[at]] + 1;
        lowered.addAll(children(at));
      }
    }
  }

  /** Takes the node out. Its children must be taken out too. */
  void remove(int node) {
    unlink(node);
    parent[node] = NONE;
  }

  private void link(int node, int newParent) {
    parent[node] = newParent;
    previousSibling[node] = NONE;
    nextSibling[node] = firstChild[newParent];
    if (nextSibling[node] != NONE) {
      previousSibling[nextSibling[node]] = node;
    }
    firstChild[newParent] = node;
  }

  private void unlink(int node) {
    int next = nextSibling[node];
    int previous = previousSibling[node];
    if (next != NONE) {
      previousSibling[next] = previous;
    }
    if (previous == NONE) {
      firstChild[parent[node]] = next;
    } else {
      nextSibling[previous] = next;
    }
  }

  private void makeRoom(int size) {
    if (size > parent.length) {
      parent = IntArrays.grown(parent, size);
      firstChild = IntArrays.grown(firstChild, size);
      nextSibling = IntArrays.grown(nextSibling, size);
      previousSibling = IntArrays.grown(previousSibling, size);
      depth = Arrays.copyOf(depth, parent.length);
    }
  }
}
