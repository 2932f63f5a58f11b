package dev.philab.pass;

import dev.philab.alias.AliasAnalysis;
import dev.philab.analysis.DominatorTree;
import dev.philab.analysis.FlowGraph;
import dev.philab.analysis.LoopInfo;
import dev.philab.analysis.PostDominatorTree;
import dev.philab.cfg.AnalysisUpdates;
import dev.philab.cfg.KeptAnalyses;
import dev.philab.ir.Function;
import dev.philab.ir.Instruction;
import dev.philab.ir.IrModule;
import dev.philab.memoryssa.MemorySsa;
import dev.philab.memoryssa.MemorySsaUpdater;
import dev.philab.pass.Analysis.Invalidation;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The analyses of one function, each computed when it is first asked for. Any {@link Analysis} can
 * be asked for by its key; the common ones have methods.
 *
 * <p>A {@code CfgEditor} updates dominators, loops and MemorySSA. After an edge has been changed in
 * another way, dominators and loops are computed again when they are asked for here, and the old
 * objects refuse to answer. MemorySSA is never rebuilt unasked: it is updated in place by {@link
 * #erase} and {@link #updateMemorySsa}.
 */
public final class Analyses implements KeptAnalyses {
  public static final Analysis<MemorySsa> MEMORY_SSA =
      Analysis.of(
          "MemorySSA", Invalidation.NEVER, known -> MemorySsa.of(known.module, known.dominators()));

  /** A kept MemorySSA owns the tree, since it updates that with itself. */
  public static final Analysis<DominatorTree> DOMINATORS =
      Analysis.updatable(
          "dominators",
          known ->
              known
                  .keptMemorySsa()
                  .map(MemorySsa::dominators)
                  .orElseGet(() -> DominatorTree.of(known.flowGraph())),
          (known, tree) -> tree.isCurrent());

  public static final Analysis<LoopInfo> LOOPS =
      Analysis.updatable(
          "loops",
          known -> LoopInfo.of(known.dominators()),
          (known, loops) -> loops.isCurrent() && loops.dominators().equals(known.dominators()));

  public static final Analysis<FlowGraph> FLOW_GRAPH =
      Analysis.of(
          "the CFG",
          Invalidation.EDGE_EDIT,
          known ->
              known
                  .kept(DOMINATORS)
                  .map(DominatorTree::graph)
                  .orElseGet(() -> FlowGraph.of(known.function)));

  public static final Analysis<PostDominatorTree> POST_DOMINATORS =
      Analysis.of(
          "post-dominators",
          Invalidation.EDGE_EDIT,
          known -> PostDominatorTree.of(known.flowGraph()));

  /** It drops its own caches after an edit. */
  public static final Analysis<AliasAnalysis> ALIASES =
      Analysis.of(
          "aliases", Invalidation.NEVER, known -> new AliasAnalysis(known.module, known.function));

  /** A result, and the function's count of edits when it was computed. */
  private record Entry(Object result, long edits) {}

  private final IrModule module;
  private final Function function;
  private final Map<Analysis<?>, Entry> entries = new HashMap<>();
  private final AnalysisUpdates updates = new AnalysisUpdates(this);

  /** For a function of the module that has a body. */
  public Analyses(IrModule module, Function function) {
    this.module = module;
    this.function = function;
  }

  /** Starts from a MemorySSA that is up to date. */
  public Analyses(MemorySsa kept) {
    this(kept.module(), kept.function());
    put(MEMORY_SSA, kept);
  }

  @Override
  public IrModule module() {
    return module;
  }

  public Function function() {
    return function;
  }

  /** The result, which is computed if no valid one is kept. */
  public <T> T get(Analysis<T> key) {
    if (key.equals(MEMORY_SSA)) {
      updates.flushForMemorySsa();
    }
    T result = valid(key);
    return result != null ? result : put(key, key.compute.apply(this));
  }

  /** The result, if it has been computed and is still valid. */
  public <T> Optional<T> kept(Analysis<T> key) {
    return Optional.ofNullable(valid(key));
  }

  private <T> @Nullable T valid(Analysis<T> key) {
    Entry entry = entries.get(key);
    if (entry == null || entry.edits != edits(key)) {
      return null;
    }
    @SuppressWarnings("unchecked") // Only put() adds entries.
    T result = (T) entry.result;
    return key.isCurrent.test(this, result) ? result : null;
  }

  /** Keeps a result that is right for the function as it is now, and returns it. */
  public <T> T put(Analysis<T> key, T result) {
    entries.put(key, new Entry(result, edits(key)));
    return result;
  }

  /** Forgets a result. */
  public void invalidate(Analysis<?> key) {
    entries.remove(key);
  }

  private long edits(Analysis<?> key) {
    return switch (key.invalidation) {
      case ANY_EDIT -> function.editCount();
      case EDGE_EDIT -> function.edgeEditCount();
      case NEVER -> 0;
    };
  }

  public FlowGraph flowGraph() {
    return get(FLOW_GRAPH);
  }

  @Override
  public DominatorTree dominators() {
    return get(DOMINATORS);
  }

  public PostDominatorTree postDominators() {
    return get(POST_DOMINATORS);
  }

  @Override
  public LoopInfo loops() {
    return get(LOOPS);
  }

  public AliasAnalysis aliases() {
    return get(ALIASES);
  }

  /** MemorySSA, which is kept from now on. */
  public MemorySsa memorySsa() {
    return get(MEMORY_SSA);
  }

  @Override
  public AnalysisUpdates updates() {
    return updates;
  }

  @Override
  public Optional<DominatorTree> keptDominators() {
    return keptMemorySsa().isPresent() ? Optional.of(dominators()) : kept(DOMINATORS);
  }

  @Override
  public Optional<LoopInfo> keptLoops() {
    return kept(LOOPS);
  }

  /** MemorySSA, if it has been built and not dropped since. */
  @Override
  public Optional<MemorySsa> keptMemorySsa() {
    return kept(MEMORY_SSA);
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
    MemorySsa memory = currentMemorySsa();
    if (memory != null) {
      update.accept(memory.updater());
    }
  }

  private @Nullable MemorySsa currentMemorySsa() {
    updates.flushForMemorySsa();
    return valid(MEMORY_SSA);
  }

  /** Forgets MemorySSA, as is needed after an edit that it was not told of. */
  public void dropMemorySsa() {
    invalidate(MEMORY_SSA);
  }

  @Override
  public String toString() {
    return "the analyses of " + function;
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
    MemorySsa memory = currentMemorySsa();
    if (memory != null) {
      memory.updater().remove(instruction, trivialPhis);
    }
    instruction.erase();
  }
}
