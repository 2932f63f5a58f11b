package dev.philab.cfg;

import dev.philab.analysis.DominatorTree;
import dev.philab.analysis.LoopInfo;
import dev.philab.analysis.LoopUpdater;
import dev.philab.ir.BasicBlock;
import dev.philab.memoryssa.EdgeChange;
import dev.philab.memoryssa.MemorySsaUpdater;
import dev.philab.trace.Tracer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Passes edits on to the kept analyses. Loops are updated after each. Dominators and MemorySSA
 * catch up when the outermost edit or batch ends, since many changes together cost less than one by
 * one. All editors of the same analyses share one of these, so that they can be mixed in a batch.
 */
public final class AnalysisUpdates {
  private final KeptAnalyses analyses;
  private Tracer tracer = Tracer.NONE;
  private @Nullable DominatorTree dominators;
  private @Nullable LoopInfo loops;
  private int nesting;

  // The changes that have not been applied to MemorySSA yet.
  private final List<BasicBlock> splitBlocks = new ArrayList<>();
  private final List<EdgeChange> edges = new ArrayList<>();

  /** For the one object that {@link KeptAnalyses#updates} returns. */
  public AnalysisUpdates(KeptAnalyses analyses) {
    this.analyses = analyses;
  }

  /**
   * Runs an edit, which must call the methods below after each change that it makes. If it throws,
   * the analyses still follow what it has done.
   */
  void run(Tracer listener, Runnable edit) {
    // Only what is current now can be updated.
    dominators = analyses.keptDominators().orElse(null);
    loops = analyses.keptLoops().orElse(null);
    Tracer outer = tracer;
    tracer = listener;
    nesting++;
    try {
      edit.run();
    } catch (RuntimeException | Error failure) {
      try {
        leave(outer);
      } catch (RuntimeException second) {
        failure.addSuppressed(second);
      }
      throw failure;
    }
    leave(outer);
  }

  /** Like {@link #run}, for an edit that has a result. */
  <T> T call(Tracer listener, Supplier<T> edit) {
    List<T> result = new ArrayList<>(1);
    run(listener, () -> result.add(edit.get()));
    return result.get(0);
  }

  private void leave(Tracer outer) {
    try {
      if (--nesting == 0) {
        flush();
      }
    } finally {
      tracer = outer;
    }
  }

  /** Each of these new blocks has taken over some edges into its one successor. */
  void edgesSplit(List<BasicBlock> middles) {
    changed(updater -> middles.forEach(updater::addSplitBlock));
    splitBlocks.addAll(middles);
  }

  /** Edges have come or gone, which may have changed any loop. */
  void edgesChanged(List<EdgeChange> changes) {
    edgesChanged(changes, changes.isEmpty() ? LoopUpdater::keepNesting : LoopUpdater::changeEdges);
  }

  void edgesChanged(List<EdgeChange> changes, Consumer<LoopUpdater> effectOnLoops) {
    changed(effectOnLoops);
    edges.addAll(changes);
  }

  /** Blocks or edges have changed. MemorySSA is told by the caller. */
  void changed(Consumer<LoopUpdater> effectOnLoops) {
    if (dominators != null) {
      dominators.deferUpdates();
    }
    if (loops != null) {
      effectOnLoops.accept(loops.updater());
    }
  }

  /**
   * Tells MemorySSA of a batch's edits so far. That must be done before it is used, and before
   * blocks are merged, cloned or deleted.
   */
  public void flushForMemorySsa() {
    if (edges.isEmpty() && splitBlocks.isEmpty()) {
      return;
    }
    if (analyses.keptMemorySsa().isPresent()) {
      flush();
    } else {
      edges.clear();
      splitBlocks.clear();
    }
  }

  void updateMemorySsa(Consumer<MemorySsaUpdater> update) {
    analyses.keptMemorySsa().ifPresent(memory -> update.accept(memory.updater(tracer)));
  }

  private void flush() {
    // Without a tracer, the tree can wait until it is asked.
    if (dominators != null && dominators.isCurrent() && !tracer.equals(Tracer.NONE)) {
      dominators.applyUpdates(tracer);
    }
    if (!edges.isEmpty() || !splitBlocks.isEmpty()) {
      updateMemorySsa(this::tellOfEdges);
    }
    edges.clear();
    splitBlocks.clear();
  }

  private void tellOfEdges(MemorySsaUpdater updater) {
    if (!edges.isEmpty()) {
      for (BasicBlock middle : splitBlocks) {
        middle.predecessors().forEach(from -> edges.add(new EdgeChange(from, middle)));
        middle.successors().forEach(to -> edges.add(new EdgeChange(middle, to)));
      }
      updater.changeEdges(edges);
    } else {
      updater.splitEdges(splitBlocks);
    }
  }
}
