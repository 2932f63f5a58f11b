package dev.philab.analysis;

import dev.philab.analysis.internal.Digraph;
import dev.philab.analysis.internal.IntList;
import dev.philab.analysis.internal.PreorderTree;
import dev.philab.ir.BasicBlock;
import dev.philab.ir.Function;
import dev.philab.trace.Tracer;
import java.util.List;
import java.util.Optional;

/**
 * All reachable cycles of a function, irreducible ones too. The outermost are the strongly
 * connected components of the CFG. Those within a cycle are the components that are left when its
 * header is taken away.
 */
public final class CycleInfo {
  private final Regions<Cycle> cycles;

  private CycleInfo(FlowGraph graph) {
    // LLVM's search tries the last successor first, which decides the headers.
    IntList sources = new IntList();
    IntList targets = new IntList();
    for (int block = 0; block < graph.size(); block++) {
      for (int i = graph.successors.degree(block) - 1; i >= 0; i--) {
        sources.add(block);
        targets.add(graph.successors.target(block, i));
      }
    }
    PreorderTree search =
        PreorderTree.depthFirst(Digraph.of(graph.size(), sources, targets), FlowGraph.ENTRY);
    CycleForest forest = new CycleForest(graph, search, Tracer.NONE);
    cycles = new Regions<>("the cycle analysis", forest, () -> forest, Cycle::new);
  }

  public static CycleInfo of(Function function) {
    return of(FlowGraph.of(function));
  }

  public static CycleInfo of(FlowGraph graph) {
    return new CycleInfo(graph);
  }

  /** The outermost cycles, in reverse postorder of their headers. */
  public List<Cycle> topLevel() {
    return cycles.topLevel();
  }

  /** All cycles, each followed by those within it. */
  public List<Cycle> cycles() {
    return cycles.preorder();
  }

  /** The innermost cycle that holds the block. */
  public Optional<Cycle> cycleOf(BasicBlock block) {
    return cycles.innermost(block);
  }

  /** Whether each cycle has one entry, so that the cycles are the natural loops. */
  public boolean isReducible() {
    return cycles().stream().allMatch(Cycle::isReducible);
  }
}
