package dev.philab.analysis.internal;

import static dev.philab.analysis.internal.IntArrays.NONE;

import dev.philab.support.Interrupts;

/**
 * Finds immediate dominators with Semi-NCA.
 *
 * <p>Inside this class a vertex is its number in depth-first preorder. The <i>semidominator</i> of
 * w is the least vertex from which a path leads to w through vertices greater than w only.
 *
 * <p><b>Paper:</b> Georgiadis, "Linear-Time Algorithms for Dominators and Related Problems" (2005),
 * pages 21 to 23. Steps 1 and 2 are those of Lengauer and Tarjan (1979).
 *
 * <p><b>LLVM:</b> {@code SemiNCAInfo::runSemiNCA} and {@code eval}.
 *
 * <p><b>Ours differs</b> only in working on arrays of numbers, so that the same code serves the
 * CFG, its reverse and {@link Joins}.
 */
public final class SemiNca {
  private final int[] semi;

  /** A forest over the vertices done so far, in which paths get compressed. */
  private final int[] ancestor;

  /** The least semidominator on the tree path from a vertex up to, but without, its ancestor. */
  private final int[] least;

  private final IntList path = new IntList();

  /** Hears of each result as it is found. */
  public interface Listener {
    Listener NONE = new Listener() {};

    default void numbered(int w, int parent) {}

    default void semidominator(int w, int[] semi) {}

    default void immediate(int w, int parent, int[] semi, int[] idom) {}
  }

  private SemiNca(int[] parent) {
    semi = IntArrays.identity(parent.length);
    least = semi.clone();
    ancestor = parent.clone();
  }

  /** The dominator tree of the nodes that a search has met. Siblings are in the order of that. */
  public static PreorderTree dominatorTree(
      PreorderTree search, Digraph predecessors, Listener narrator) {
    // Step 1: number the vertices in depth-first order.
    int[] nodes = search.preorder();
    int[] parent = new int[nodes.length];
    parent[0] = NONE;
    for (int w = 1; w < nodes.length; w++) {
      parent[w] = search.start(search.parent(nodes[w]));
      narrator.numbered(w, parent[w]);
    }

    // Step 2: find the semidominators, from the last vertex to the first.
    SemiNca state = new SemiNca(parent);
    int[] semi = state.semi;
    for (int w = nodes.length - 1; w > 0; w--) {
      Interrupts.poll();
      for (int i = 0; i < predecessors.degree(nodes[w]); i++) {
        int predecessor = predecessors.target(nodes[w], i);
        if (search.contains(predecessor)) {
          semi[w] = Math.min(semi[w], state.eval(search.start(predecessor), w));
        }
      }
      state.least[w] = semi[w];
      narrator.semidominator(w, semi);
    }

    // Step 3: idom(w) is the nearest common ancestor of parent(w) and semi(w) in the tree so far.
    int[] idom = parent.clone();
    int[] idomByNode = IntArrays.filled(predecessors.size(), NONE);
    for (int w = 1; w < nodes.length; w++) {
      Interrupts.poll();
      while (idom[w] > semi[w]) {
        idom[w] = idom[idom[w]];
      }
      idomByNode[nodes[w]] = nodes[idom[w]];
      narrator.immediate(w, parent[w], semi, idom);
    }
    return PreorderTree.ofParents(idomByNode, nodes);
  }

  /** The best candidate for semi(w) that an edge v → w offers. Vertices after w are done. */
  private int eval(int v, int w) {
    if (v <= w) {
      return v;
    }

    for (int u = v; ancestor[u] > w; u = ancestor[u]) {
      path.add(u);
    }
    while (path.size() > 0) {
      int u = path.removeLast();
      least[u] = Math.min(least[u], least[ancestor[u]]);
      ancestor[u] = ancestor[ancestor[u]];
    }
    return least[v];
  }
}
