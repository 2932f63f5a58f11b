package dev.philab.analysis;

import dev.philab.analysis.internal.IntArrays;
import dev.philab.analysis.internal.PreorderTree;
import dev.philab.ir.BasicBlock;
import dev.philab.support.Interrupts;
import dev.philab.trace.Action;
import dev.philab.trace.Event;
import dev.philab.trace.Tracer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * The <i>frontier</i> of a block is where its dominance ends: the blocks that it does not strictly
 * dominate, although it dominates one of their predecessors. Unreachable blocks take no part.
 *
 * <p>All frontiers together can be quadratic in size, so PHIs are better placed with {@link
 * IteratedFrontier}.
 *
 * <p><b>Paper:</b> Cooper, Harvey and Kennedy, "A Simple, Fast Dominance Algorithm" (2001), figure
 * 5.
 *
 * <p><b>LLVM:</b> {@code DominanceFrontier}.
 *
 * <p><b>Ours differs</b> in walking up the tree from each join's predecessors. LLVM builds each
 * frontier from those of the block's children, as Cytron et al. do.
 */
public final class DominanceFrontier {
  private final FlowGraph graph;
  private final List<List<BasicBlock>> frontiers = new ArrayList<>();

  private DominanceFrontier(DominatorTree dominators, Tracer tracer) {
    graph = dominators.graph();
    graph.blocks().forEach(block -> frontiers.add(new ArrayList<>()));
    PreorderTree tree = dominators.tree();
    int[] lastAdded = IntArrays.filled(graph.size(), IntArrays.NONE);
    for (int join = 0; join < graph.size(); join++) {
      Interrupts.poll();
      for (int predecessor : graph.predecessors.targets(join)) {
        int runner = predecessor;
        while (tree.contains(predecessor)
            && runner != tree.parent(join)
            && lastAdded[runner] != join) {
          frontiers.get(runner).add(graph.block(join));
          lastAdded[runner] = join;
          report(tracer, graph.block(runner), graph.block(predecessor), graph.block(join));
          runner = tree.parent(runner);
        }
      }
    }
  }

  public static DominanceFrontier of(DominatorTree dominators) {
    return of(dominators, Tracer.NONE);
  }

  /** Finds the frontiers, and reports each block that is added to one. */
  public static DominanceFrontier of(DominatorTree dominators, Tracer tracer) {
    tracer.begin("frontiers", dominators.graph().function());
    return new DominanceFrontier(dominators, tracer);
  }

  private void report(Tracer tracer, BasicBlock runner, BasicBlock predecessor, BasicBlock join) {
    tracer.report(
        Action.FOUND,
        () -> {
          String reach = runner.equals(predecessor) ? "" : " dominates " + predecessor + ", which";
          return Event.about(
                  runner,
                  "%s%s leads to %s, but it does not strictly dominate %s, which is therefore in its frontier.",
                  runner,
                  reach,
                  join,
                  join)
              .with("frontier of " + runner, frontier(runner))
              .noting(List.of(join), "join");
        });
  }

  /** The frontier of one block, in the order of the text. */
  public List<BasicBlock> frontier(BasicBlock block) {
    return Collections.unmodifiableList(frontiers.get(graph.number(block)));
  }
}
