package dev.philab.analysis;

import static dev.philab.analysis.internal.IntArrays.NONE;

import dev.philab.analysis.internal.Digraph;
import dev.philab.analysis.internal.IntArrays;
import dev.philab.analysis.internal.IntList;
import dev.philab.analysis.internal.PreorderTree;
import dev.philab.analysis.internal.SemiNca;

/**
 * A few blocks of a large CFG and some edges between them, for running {@link SemiNca} on. It is
 * used again and again, so that each use costs only its own size.
 */
final class Subgraph {
  /** Hears of each block but the root, after it has heard of the block's dominator. */
  interface Listener {
    void immediateDominator(int block, int dominator);
  }

  private int[] vertexOfBlock = {};
  private final IntList blocks = new IntList();
  private final IntList sources = new IntList();
  private final IntList targets = new IntList();

  /** Forgets all blocks and edges, and begins with this block. */
  void reset(int root) {
    while (blocks.size() > 0) {
      vertexOfBlock[blocks.removeLast()] = NONE;
    }
    sources.clear();
    targets.clear();
    add(root);
  }

  boolean contains(int block) {
    return block < vertexOfBlock.length && vertexOfBlock[block] != NONE;
  }

  /** Tells whether the block is new. */
  boolean add(int block) {
    vertexOfBlock = IntArrays.grown(vertexOfBlock, block + 1);
    if (vertexOfBlock[block] != NONE) {
      return false;
    }
    vertexOfBlock[block] = blocks.size();
    blocks.add(block);
    return true;
  }

  /** Both blocks must have been added. */
  void addEdge(int from, int to) {
    sources.add(vertexOfBlock[from]);
    targets.add(vertexOfBlock[to]);
  }

  void findDominators(Listener listener) {
    Digraph graph = Digraph.of(blocks.size(), sources, targets);
    PreorderTree search = PreorderTree.depthFirst(graph, 0);
    PreorderTree tree = SemiNca.dominatorTree(search, graph.reversed(), SemiNca.Listener.NONE);
    for (int vertex : search.preorder()) {
      if (vertex != 0) {
        listener.immediateDominator(blocks.get(vertex), blocks.get(tree.parent(vertex)));
      }
    }
  }
}
