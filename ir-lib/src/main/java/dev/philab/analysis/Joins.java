package dev.philab.analysis;

/** Dominance in a graph of plain numbers, for updaters that look at a part of a CFG only. */
public final class Joins {
  private Joins() {}

  /**
   * For each node, the outermost of its dominators other than the root, which is node 0 and must
   * reach them all. A node that is its own answer can be reached by two disjoint paths, or is a
   * successor of the root. So if those successors are the definitions of a variable, the others are
   * its iterated join: the places of its PHIs.
   */
  public static int[] outermostDominators(int[][] predecessors) {
    DepthFirstSearch search = DepthFirstSearch.of(FlowGraph.reversed(predecessors), 0);
    int[][] children = SemiNca.children(search, predecessors, new SemiNca.Listener() {});
    int[] outermost = new int[predecessors.length];
    for (int node : search.preorder()) {
      for (int child : children[node]) {
        outermost[child] = node == 0 ? child : outermost[node];
      }
    }
    return outermost;
  }
}
