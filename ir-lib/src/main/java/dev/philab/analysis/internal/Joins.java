package dev.philab.analysis.internal;

import dev.philab.support.Interrupts;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Finds where different values meet, in any graph along which values are passed on. It serves
 * updaters that look at a part of a CFG only.
 *
 * <p>Whatever flows into the graph from outside is a <i>source</i>. A node that two sources reach
 * by disjoint paths is in their iterated join, and so is the place for a PHI. Put a root above the
 * sources, and those are the nodes that only the root dominates.
 *
 * <p><b>Paper:</b> Cytron et al., "Efficiently Computing Static Single Assignment Form and the
 * Control Dependence Graph" (1991), which shows that on a whole CFG the iterated join is the
 * iterated frontier.
 *
 * <p><b>LLVM:</b> none.
 *
 * <p><b>Ours differs</b> from {@code IteratedFrontier}, which needs the dominator tree of a whole
 * CFG. This takes a part of one, or a graph of PHIs, and also tells which value each other node
 * has.
 */
public final class Joins {
  private Joins() {}

  /**
   * For each node, the source or the join whose value it has. A join has its own, and a node that
   * no source reaches is left out.
   *
   * @param inputs what flows into a node: other nodes, and sources
   */
  public static <N> Map<N, Object> origins(List<N> nodes, Function<N, List<?>> inputs) {
    // Number 0 is the root. The nodes follow it, and then the sources.
    List<Object> items = new ArrayList<>(nodes);
    Map<Object, Integer> numbers = new HashMap<>();
    nodes.forEach(node -> numbers.put(node, numbers.size() + 1));
    IntList sources = new IntList();
    IntList targets = new IntList();
    for (int i = 0; i < nodes.size(); i++) {
      Interrupts.poll();
      for (Object input : inputs.apply(nodes.get(i))) {
        sources.add(number(input, numbers, items));
        targets.add(i + 1);
      }
    }
    for (int source = nodes.size() + 1; source <= items.size(); source++) {
      sources.add(0);
      targets.add(source);
    }
    int[] outermost = outermostDominators(Digraph.of(items.size() + 1, sources, targets));
    Map<N, Object> origins = new LinkedHashMap<>();
    for (int i = 0; i < nodes.size(); i++) {
      if (outermost[i + 1] != 0) {
        origins.put(nodes.get(i), items.get(outermost[i + 1] - 1));
      }
    }
    return origins;
  }

  private static int number(Object item, Map<Object, Integer> numbers, List<Object> items) {
    return numbers.computeIfAbsent(
        item,
        source -> {
          items.add(source);
          return items.size();
        });
  }

  /**
   * For each number, the outermost of its dominators below the root; 0 if the root does not reach
   * it.
   */
  private static int[] outermostDominators(Digraph graph) {
    PreorderTree tree =
        SemiNca.dominatorTree(
            PreorderTree.depthFirst(graph, 0), graph.reversed(), SemiNca.Listener.NONE);
    int[] outermost = new int[graph.size()];
    for (int node : tree.preorder()) {
      outermost[node] = tree.level(node) <= 1 ? node : outermost[tree.parent(node)];
    }
    return outermost;
  }
}
