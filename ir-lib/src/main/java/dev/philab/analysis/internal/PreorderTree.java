package dev.philab.analysis.internal;

import static dev.philab.analysis.internal.IntArrays.NONE;

import dev.philab.support.Interrupts;
import java.util.Arrays;

/**
 * A tree, or several, over some of a graph's nodes, numbered in preorder. The descendants of a node
 * are one run of that order, so it takes constant time to tell an ancestor.
 */
public final class PreorderTree {
  private final int[] parent;
  private final int[] level;
  private final int[] start;
  private final int[] end;
  private int[] preorder;

  private PreorderTree(int[] parent, int members) {
    this.parent = parent;
    level = IntArrays.filled(parent.length, NONE);
    start = level.clone();
    end = level.clone();
    preorder = new int[members];
  }

  /**
   * The spanning tree of a depth-first search, which holds the nodes that the root reaches.
   *
   * <pre>
   * visit(v):  preorder += v;  for each edge v → w: if w is new, visit(w)
   * </pre>
   */
  public static PreorderTree depthFirst(Digraph graph, int root) {
    PreorderTree tree = new PreorderTree(IntArrays.filled(graph.size(), NONE), graph.size());
    int[] nextEdge = new int[graph.size()];
    int count = 0;
    tree.place(root, count++);
    int node = root;
    while (node != NONE) {
      if (nextEdge[node] == graph.degree(node)) {
        Interrupts.poll();
        tree.end[node] = count;
        node = tree.parent[node];
      } else {
        int target = graph.target(node, nextEdge[node]++);
        if (!tree.contains(target)) {
          tree.parent[target] = node;
          tree.place(target, count++);
          node = target;
        }
      }
    }
    if (count < graph.size()) {
      tree.preorder = Arrays.copyOf(tree.preorder, count);
    }
    return tree;
  }

  /**
   * The trees in which the nodes have these parents.
   *
   * @param parent {@code NONE} for a root, and for a node that is no member; it is not copied
   * @param members each after its parent. Siblings keep this order.
   */
  public static PreorderTree ofParents(int[] parent, int[] members) {
    int[] descendants = new int[parent.length];
    for (int i = members.length - 1; i >= 0; i--) {
      int node = members[i];
      if (parent[node] != NONE) {
        descendants[parent[node]] += 1 + descendants[node];
      }
    }
    // A node's run begins as just itself, and grows by that of each child in turn.
    PreorderTree tree = new PreorderTree(parent, members.length);
    int nextRoot = 0;
    for (int node : members) {
      int position = parent[node] == NONE ? nextRoot : tree.end[parent[node]];
      tree.place(node, position);
      tree.end[node] = position + 1;
      if (parent[node] == NONE) {
        nextRoot += 1 + descendants[node];
      } else {
        tree.end[parent[node]] += 1 + descendants[node];
      }
    }
    return tree;
  }

  private void place(int node, int position) {
    level[node] = parent[node] == NONE ? 0 : level[parent[node]] + 1;
    start[node] = position;
    preorder[position] = node;
  }

  public boolean contains(int node) {
    return start[node] != NONE;
  }

  public int parent(int node) {
    return parent[node];
  }

  /** In a new array. */
  public int[] children(int node) {
    int count = 0;
    for (int at = start[node] + 1; at < end[node]; at = end[preorder[at]]) {
      count++;
    }
    int[] children = new int[count];
    for (int i = 0, at = start[node] + 1; i < count; at = end[preorder[at]]) {
      children[i++] = preorder[at];
    }
    return children;
  }

  public int level(int node) {
    return level[node];
  }

  /** The node's position in the preorder. */
  public int start(int node) {
    return start[node];
  }

  /** The position in the preorder just after the node's last descendant. */
  public int end(int node) {
    return end[node];
  }

  /** A node is its own ancestor. One that is not in the tree neither is nor has any. */
  public boolean isAncestor(int ancestor, int node) {
    return start[ancestor] <= start[node] && start[node] < end[ancestor];
  }

  /** Both nodes must be in the same tree. */
  public int nearestCommonAncestor(int first, int second) {
    int ancestor = level[first] < level[second] ? first : second;
    while (!isAncestor(ancestor, first) || !isAncestor(ancestor, second)) {
      ancestor = parent[ancestor];
    }
    return ancestor;
  }

  /** The caller must not change it. */
  public int[] preorder() {
    return preorder;
  }

  /** In a new array. */
  public int[] reversePostorder() {
    int[] order = new int[preorder.length];
    for (int node : preorder) {
      order[reversePostorderIndex(node)] = node;
    }
    return order;
  }

  /**
   * {@code NONE} for a node that is not in the tree. Before any other come its ancestors, and the
   * nodes that follow its descendants in the preorder.
   */
  public int reversePostorderIndex(int node) {
    return contains(node) ? level[node] + preorder.length - end[node] : NONE;
  }
}
