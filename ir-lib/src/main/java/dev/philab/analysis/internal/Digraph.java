package dev.philab.analysis.internal;

import java.util.Arrays;

/**
 * A directed graph over the numbers from 0, in compressed sparse row form: one array holds the
 * targets of all edges, and those of one source are one run of it. It cannot be changed.
 */
public final class Digraph {
  private final int[] firstEdge;
  private final int[] targets;

  /**
   * Takes the arrays over.
   *
   * @param firstEdge where each node's run begins, and then where the last one ends
   */
  public Digraph(int[] firstEdge, int[] targets) {
    this.firstEdge = firstEdge;
    this.targets = targets;
  }

  /** Edge i leads from source i to target i. The edges out of a node keep their order. */
  public static Digraph of(int size, IntList sources, IntList targets) {
    int[] firstEdge = new int[size + 1];
    for (int edge = 0; edge < sources.size(); edge++) {
      firstEdge[sources.get(edge)]++;
    }
    accumulate(firstEdge);
    int[] sorted = new int[sources.size()];
    for (int edge = sorted.length - 1; edge >= 0; edge--) {
      sorted[--firstEdge[sources.get(edge)]] = targets.get(edge);
    }
    return new Digraph(firstEdge, sorted);
  }

  /** The same graph with each edge turned around. The targets of each node ascend. */
  public Digraph reversed() {
    int[] first = new int[firstEdge.length];
    for (int target : targets) {
      first[target]++;
    }
    accumulate(first);
    int[] sources = new int[targets.length];
    for (int source = size() - 1; source >= 0; source--) {
      for (int edge = firstEdge[source]; edge < firstEdge[source + 1]; edge++) {
        sources[--first[targets[edge]]] = source;
      }
    }
    return new Digraph(first, sources);
  }

  /** Turns the length of each run into its end. Filling the run backwards leaves its start. */
  private static void accumulate(int[] lengths) {
    for (int node = 1; node < lengths.length; node++) {
      lengths[node] += lengths[node - 1];
    }
  }

  /** The same graph and one more node, with edges to these. */
  public Digraph withNode(int[] ownTargets) {
    int[] first = Arrays.copyOf(firstEdge, firstEdge.length + 1);
    first[firstEdge.length] = targets.length + ownTargets.length;
    int[] all = Arrays.copyOf(targets, targets.length + ownTargets.length);
    System.arraycopy(ownTargets, 0, all, targets.length, ownTargets.length);
    return new Digraph(first, all);
  }

  public int size() {
    return firstEdge.length - 1;
  }

  /** How many edges leave the node. */
  public int degree(int node) {
    return firstEdge[node + 1] - firstEdge[node];
  }

  /** Where one of them leads. The index must be less than the {@link #degree}. */
  public int target(int node, int index) {
    return targets[firstEdge[node] + index];
  }

  /** Where all of them lead, in a new array. */
  public int[] targets(int node) {
    return Arrays.copyOfRange(targets, firstEdge[node], firstEdge[node + 1]);
  }
}
