package dev.philab.pass;

import dev.philab.alias.AliasAnalysis;
import dev.philab.analysis.DominatorTree;
import dev.philab.analysis.FlowGraph;
import dev.philab.analysis.LoopInfo;
import dev.philab.analysis.PostDominatorTree;
import dev.philab.ir.Function;
import dev.philab.ir.Instruction;
import dev.philab.ir.IrModule;
import dev.philab.memoryssa.MemorySsa;
import dev.philab.memoryssa.MemorySsaUpdater;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The analyses of one function, each computed when it is first asked for.
 *
 * <p>Those of the CFG are computed again after an edge has changed, so ask here each time instead
 * of keeping one across edits. MemorySSA is never rebuilt unasked: it is updated in place by {@link
 * #erase} and {@link #updateMemorySsa}.
 */
public final class Analyses {
  private final IrModule module;
  private final Function function;
  private final AliasAnalysis aliases;
  private @Nullable FlowGraph flowGraph;
  private @Nullable DominatorTree dominators;
  private @Nullable PostDominatorTree postDominators;
  private @Nullable LoopInfo loops;
  private @Nullable MemorySsa memorySsa;
  private PendingPhis pendingPhis = PendingPhis.NONE;

  /** For a function of the module that has a body. */
  public Analyses(IrModule module, Function function) {
    this.module = module;
    this.function = function;
    this.aliases = new AliasAnalysis(module, function);
  }

  /** Starts from a MemorySSA that is up to date. */
  public Analyses(MemorySsa kept) {
    this(kept.module(), kept.function());
    this.memorySsa = kept;
  }

  public IrModule module() {
    return module;
  }

  public Function function() {
    return function;
  }

  public FlowGraph flowGraph() {
    if (flowGraph == null || !flowGraph.isCurrent()) {
      flowGraph = FlowGraph.of(function);
      dominators = null;
      postDominators = null;
      loops = null;
    }
    return flowGraph;
  }

  public DominatorTree dominators() {
    FlowGraph graph = flowGraph();
    if (dominators == null) {
      dominators = DominatorTree.of(graph);
    }
    return dominators;
  }

  public PostDominatorTree postDominators() {
    FlowGraph graph = flowGraph();
    if (postDominators == null) {
      postDominators = PostDominatorTree.of(graph);
    }
    return postDominators;
  }

  public LoopInfo loops() {
    DominatorTree tree = dominators();
    if (loops == null) {
      loops = LoopInfo.of(tree);
    }
    return loops;
  }

  public AliasAnalysis aliases() {
    return aliases;
  }

  /** MemorySSA, which is kept from now on. */
  public MemorySsa memorySsa() {
    if (memorySsa == null) {
      memorySsa = MemorySsa.of(module, dominators());
    }
    return memorySsa;
  }

  /** MemorySSA, if it has been built and not dropped since. */
  public Optional<MemorySsa> keptMemorySsa() {
    return Optional.ofNullable(memorySsa);
  }

  /**
   * Drops the clobbers that a kept MemorySSA has cached. A pass needs this after it has taken an
   * undefined value to be a particular one: an undefined address aliases nothing, so a cached
   * clobber may have passed a store that now matters.
   */
  public void forgetClobbers() {
    updateMemorySsa(MemorySsaUpdater::forgetClobbers);
  }

  /** Tells MemorySSA of an edit, if it is kept. */
  public void updateMemorySsa(Consumer<MemorySsaUpdater> update) {
    if (memorySsa != null) {
      update.accept(memorySsa.updater());
    }
  }

  /** Forgets MemorySSA, as is needed after an edit that it was not told of. */
  public void dropMemorySsa() {
    memorySsa = null;
  }

  @Override
  public String toString() {
    return "the analyses of " + function;
  }

  /** The PHIs that a pass has left for a later cleanup, as {@code lcssa<cleanup=none>} does. */
  public PendingPhis pendingPhis() {
    return pendingPhis;
  }

  public void setPendingPhis(PendingPhis pending) {
    pendingPhis = pending;
  }

  /**
   * Erases an unused instruction. If MemorySSA is kept, its access goes too, with any MemoryPhis
   * that this makes trivial.
   */
  public void erase(Instruction instruction) {
    erase(instruction, MemorySsaUpdater.TrivialPhis.REMOVE);
  }

  /** Like {@link #erase(Instruction)}, with a choice about the MemoryPhis. */
  public void erase(Instruction instruction, MemorySsaUpdater.TrivialPhis trivialPhis) {
    instruction.checkErasable();
    updateMemorySsa(updater -> updater.remove(instruction, trivialPhis));
    instruction.erase();
  }
}
