package dev.philab.cfg;

import dev.philab.analysis.Loop;
import dev.philab.analysis.LoopUpdater;
import dev.philab.ir.BasicBlock;
import dev.philab.ir.Branch;
import dev.philab.ir.Call;
import dev.philab.ir.DebugRecord;
import dev.philab.ir.Exit;
import dev.philab.ir.Instruction;
import dev.philab.ir.Phi;
import dev.philab.ir.SpecialConstant;
import dev.philab.ir.Value;
import dev.philab.memoryssa.EdgeChange;
import dev.philab.support.Interrupts;
import dev.philab.trace.Action;
import dev.philab.trace.Event;
import dev.philab.trace.Tracer;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Changes the blocks and edges of one function, with their PHI entries and debug records. It
 * updates whichever of dominators, loops and MemorySSA are kept, and reports all that to the
 * tracer. The caller reports why the edit is made.
 *
 * <pre>{@code
 * CfgEditor cfg = context.cfg();
 * cfg.foldBranch(test, taken);
 * cfg.mergeIntoPredecessor(taken);
 * }</pre>
 *
 * <p>LLVM's counterparts are the functions of {@code BasicBlockUtils.h}, {@code Local.h} and {@code
 * Cloning.h}. An edit that {@link Obstacles} has something against throws {@link
 * IllegalArgumentException}, and changes nothing. The function need not be valid.
 */
public final class CfgEditor {
  private final KeptAnalyses analyses;
  private final Tracer tracer;
  private final AnalysisUpdates updates;

  /** The caller has told the tracer to {@code begin}. */
  public CfgEditor(KeptAnalyses analyses, Tracer tracer) {
    this.analyses = analyses;
    this.tracer = tracer;
    this.updates = analyses.updates();
  }

  /**
   * Makes many edits, and updates dominators and MemorySSA once for all of them. In between,
   * dominators and loops can be asked; for MemorySSA, ask the analyses again.
   */
  public void batch(Runnable edits) {
    updates.run(tracer, edits);
  }

  /** Puts a new block on all edges between the two, and returns it. */
  public BasicBlock splitEdge(BasicBlock from, BasicBlock to) {
    Split split =
        Split.ofEdge(
            from,
            to,
            middle ->
                Event.about(
                    middle, "%s now branches to %s through the new block %s.", from, to, middle));
    return splitPredecessors(to, List.of(split)).get(0);
  }

  /**
   * Leads edges into the target through new blocks. No block may be a source of two splits.
   *
   * @return the new block of each split
   */
  public List<BasicBlock> splitPredecessors(BasicBlock target, List<Split> splits) {
    if (splits.isEmpty()) {
      return List.of();
    }
    Set<BasicBlock> unclaimed = new HashSet<>(target.predecessors());
    for (Split split : splits) {
      for (BasicBlock source : split.sources()) {
        if (!unclaimed.remove(source)) {
          require(Obstacles.toEditEdge(source, target));
          throw new IllegalArgumentException(source + " is a source of two splits");
        }
      }
      require(Obstacles.toSplit(split.sources(), target));
    }
    SplitBlockPredecessors splitter = new SplitBlockPredecessors(target, splits, analyses, tracer);
    return updates.call(
        tracer,
        () -> {
          List<BasicBlock> middles = splitter.run(splits);
          updates.edgesSplit(middles);
          return List.copyOf(middles.subList(0, splits.size()));
        });
  }

  /**
   * Makes all edges from {@code from} to {@code old} lead to {@code target}.
   *
   * @param incoming the value for each PHI of the target that has none for {@code from} yet
   */
  public void redirect(
      BasicBlock from, BasicBlock old, BasicBlock target, Function<Phi, Value> incoming) {
    require(Obstacles.toEditEdge(from, old));
    require(Obstacles.toRedirect(from));
    rewire(from, () -> retarget(from, old, target), updates::edgesChanged, incoming);
  }

  private void retarget(BasicBlock from, BasicBlock old, BasicBlock target) {
    from.terminator().replaceOperand(old, target);
    tracer.report(
        Action.REPLACED,
        () ->
            Event.about(
                from.terminator(), "%s now branches to %s in the place of %s.", from, target, old));
  }

  /**
   * Ends the block with a new terminator. Nothing may use the old one.
   *
   * @param incoming the value for each PHI of a new successor
   */
  public void replaceTerminator(
      BasicBlock block, Instruction terminator, Function<Phi, Value> incoming) {
    block.terminator().checkErasable();
    batch(
        () -> {
          rewire(block, () -> end(block, terminator), updates::edgesChanged, incoming);
          // An invoke may touch memory.
          if (terminator instanceof Call) {
            updates.flushForMemorySsa();
            updates.updateMemorySsa(updater -> updater.insert(terminator));
          }
        });
  }

  /**
   * Ends a loop's preheader with a copy of the header's branch, as rotation does. The header's one
   * successor in the loop, which must not head another, becomes the header, and the old header
   * closes the loop with its hints.
   */
  public void enterPastHeader(Loop loop, Branch branch, Function<Phi, Value> incoming) {
    BasicBlock preheader = loop.preheader().orElseThrow();
    BasicBlock oldHeader = loop.header();
    BasicBlock header =
        branch.successors().stream().filter(loop::contains).findFirst().orElseThrow();
    rewire(
        preheader,
        () -> end(preheader, branch),
        changes -> updates.edgesChanged(changes, loops -> loops.moveHeader(loop, header)),
        incoming);
    oldHeader
        .uniquePredecessor()
        .filter(latch -> !LoopHints.of(latch).isEmpty())
        .ifPresent(latch -> LoopHints.set(oldHeader, LoopHints.take(latch)));
  }

  /** The analyses are told before {@code incoming} is called, which may ask them, or throw. */
  private void rewire(
      BasicBlock block,
      Runnable change,
      Consumer<List<EdgeChange>> tellAnalyses,
      Function<Phi, Value> incoming) {
    batch(
        () -> {
          Rewiring rewiring = new Rewiring(List.of(block));
          change.run();
          tellAnalyses.accept(rewiring.finish());
          rewiring.addEntries(incoming);
          rewiring.removeEntries(tracer);
        });
  }

  private void end(BasicBlock block, Instruction terminator) {
    Instruction old = block.terminator();
    if (analyses.keptMemorySsa().flatMap(memory -> memory.access(old)).isPresent()) {
      updates.flushForMemorySsa();
      updates.updateMemorySsa(updater -> updater.remove(old));
    }
    old.erase();
    block.append(terminator);
  }

  /**
   * Makes the block go straight to one of its successors: LLVM's {@code ConstantFoldTerminator}.
   */
  public void foldBranch(BasicBlock block, BasicBlock target) {
    foldBranches(Map.of(block, target));
  }

  /** Folds the branch of each block to its target, with one pass over each PHI that is affected. */
  public void foldBranches(Map<BasicBlock, BasicBlock> targets) {
    targets.forEach(
        (block, target) -> {
          require(Obstacles.toEditEdge(block, target));
          require(Obstacles.toFold(block));
        });
    batch(
        () -> {
          Rewiring rewiring = new Rewiring(targets.keySet());
          targets.forEach(
              (block, target) -> end(block, Branch.standingFor(block.terminator(), target)));
          updates.edgesChanged(rewiring.finish());
          rewiring.removeEntries(tracer);
        });
  }

  /**
   * Lets an action insert, move or erase the terminators of these blocks, and of no others. The
   * analyses follow, but PHIs are left as they are.
   */
  public void changeTerminators(Collection<BasicBlock> blocks, Runnable change) {
    batch(
        () -> {
          Rewiring rewiring = new Rewiring(blocks);
          try {
            change.run();
          } finally {
            updates.edgesChanged(rewiring.finish());
          }
        });
  }

  /** Appends a block to its one predecessor: LLVM's {@code MergeBlockIntoPredecessor}. */
  public void mergeIntoPredecessor(BasicBlock block) {
    require(Obstacles.toMerge(block));
    BasicBlock into = block.predecessors().get(0);
    batch(
        () -> {
          block.phis().forEach(this::foldSingleEntry);
          updates.flushForMemorySsa();
          updates.updateMemorySsa(updater -> updater.mergeBlocks(into, block));
          for (BasicBlock next : new LinkedHashSet<>(block.successors())) {
            next.phis().forEach(phi -> phi.replaceIncomingBlock(block, into));
          }
          into.terminator().erase();
          into.absorb(block);
          updates.changed(LoopUpdater::keepNesting);
          tracer.report(
              Action.REPLACED,
              () ->
                  Event.about(
                      into, "Only %s led to %s, so it takes over that block's code.", into, block));
        });
  }

  private void foldSingleEntry(Phi phi) {
    Value only = phi.uniqueValue().orElseGet(() -> SpecialConstant.poison(phi.type()));
    tracer.report(
        Action.ERASED,
        () -> Event.about(phi, "%s has one entry left, so %s takes its place.", phi, only));
    phi.replaceAllUsesWith(only);
    phi.erase();
  }

  /**
   * Erases blocks that only each other lead to: LLVM's {@code DeleteDeadBlocks}. Other uses of
   * their values get poison. A block whose address is taken stays, with just an {@code
   * unreachable}; so does one that broken IR names in the middle of a block.
   */
  public void deleteBlocks(Collection<BasicBlock> blocks) {
    Set<BasicBlock> dead = new LinkedHashSet<>(blocks);
    Map<BasicBlock, Map<BasicBlock, Integer>> edgesOut = new LinkedHashMap<>();
    for (BasicBlock block : dead) {
      if (block.isEntry() || !dead.containsAll(block.predecessors())) {
        throw new IllegalArgumentException(
            block + " cannot be deleted while something leads to it");
      }
      block.successors().stream()
          .filter(to -> !dead.contains(to))
          .forEach(
              to -> edgesOut.computeIfAbsent(to, unused -> new LinkedHashMap<>()).put(block, 0));
    }
    batch(
        () -> {
          updates.flushForMemorySsa();
          edgesOut.forEach((to, left) -> Rewiring.removeEntries(to, left, tracer));
          updates.updateMemorySsa(updater -> updater.removeBlocks(dead));
          // Dead blocks may use each other, so all are emptied before any is erased.
          dead.forEach(CfgEditor::empty);
          dead.stream()
              .filter(block -> !block.isAddressTaken() && !block.isUsed())
              .forEach(BasicBlock::erase);
          updates.changed(LoopUpdater::keepNesting);
        });
  }

  private static void empty(BasicBlock block) {
    Interrupts.poll();
    for (Instruction instruction : block.instructions()) {
      instruction.debugRecords().forEach(DebugRecord::erase);
      instruction.replaceAllUsesWith(SpecialConstant.poison(instruction.type()));
      instruction.erase();
    }
    block.append(Exit.unreachable());
  }

  /**
   * Gives a predecessor of the region's first block a copy of the region for itself. An edge to
   * that first block leads from the copies back to the original, so a loop is peeled for its
   * preheader and unrolled for its latch. Each value then has two definitions, and SSA form must be
   * repaired.
   */
  public ClonedRegion cloneRegion(List<BasicBlock> region, BasicBlock predecessor) {
    return cloneRegion(region, predecessor, ".clone");
  }

  /** Like {@link #cloneRegion(List, BasicBlock)}, with another suffix for the copies' names. */
  public ClonedRegion cloneRegion(List<BasicBlock> region, BasicBlock predecessor, String suffix) {
    List<BasicBlock> blocks = region.stream().distinct().toList();
    if (blocks.isEmpty()) {
      throw new IllegalArgumentException("there is no block to clone");
    }
    return copyRegion(blocks, predecessor, suffix, RegionCloner::copy);
  }

  /**
   * Like cloning one block and folding the copy's branch to the target, but the other edges are
   * never copied.
   */
  public ClonedRegion cloneWithJump(
      BasicBlock block, BasicBlock predecessor, BasicBlock target, String suffix) {
    require(Obstacles.toEditEdge(block, target).or(() -> Obstacles.toFold(block)));
    return copyRegion(List.of(block), predecessor, suffix, cloner -> cloner.copyWithJump(target));
  }

  private ClonedRegion copyRegion(
      List<BasicBlock> blocks,
      BasicBlock predecessor,
      String suffix,
      Function<RegionCloner, ClonedRegion> copy) {
    require(Obstacles.toEditEdge(predecessor, blocks.get(0)));
    require(
        Obstacles.toRedirect(predecessor).or(() -> Obstacles.toClone(blocks, analyses.module())));
    LoopHints hints = new LoopHints(blocks.get(0), blocks, analyses);

    return updates.call(
        tracer,
        () -> {
          updates.flushForMemorySsa();
          ClonedRegion clone = copy.apply(new RegionCloner(blocks, predecessor, suffix, tracer));
          updates.changed(LoopUpdater::keepNesting);
          hints.followClone(clone, predecessor);
          updates.updateMemorySsa(updater -> updater.addBlocks(clone.blocks().values()));
          Rewiring rewiring = new Rewiring(List.of(predecessor));
          retarget(predecessor, clone.original(), clone.copy());
          updates.edgesChanged(rewiring.finish());
          rewiring.removeEntries(tracer);
          return clone;
        });
  }

  /**
   * Puts a copy of a loop's blocks for each suffix, one after the other, on an edge into the
   * header. That from the preheader peels the loop, and that from the latch unrolls it. If the loop
   * is in LCSSA form, SSA form needs no repair.
   *
   * @param loop its blocks, the header first
   * @param latch its only latch, which closes no other loop
   */
  public List<ClonedRegion> cloneRounds(
      List<BasicBlock> loop, BasicBlock latch, BasicBlock predecessor, List<String> suffixes) {
    BasicBlock header = loop.get(0);
    for (BasicBlock from : List.of(predecessor, latch)) {
      require(Obstacles.toEditEdge(from, header).or(() -> Obstacles.toRedirect(from)));
    }
    require(Obstacles.toClone(loop, analyses.module()));
    return updates.call(
        tracer,
        () -> {
          updates.flushForMemorySsa();
          LoopRounds rounds = new LoopRounds(loop, latch, predecessor);
          List<ClonedRegion> copies = rounds.copy(suffixes);
          updates.changed(LoopUpdater::keepNesting);
          updates.updateMemorySsa(
              updater ->
                  updater.addBlocks(
                      copies.stream().flatMap(copy -> copy.blocks().values().stream()).toList()));
          Rewiring rewiring = new Rewiring(rounds.sources());
          rounds.link();
          updates.edgesChanged(rewiring.finish());
          rewiring.removeEntries(Tracer.NONE);
          rounds.report(tracer);

          return copies;
        });
  }

  /**
   * Starts a plan for removing blocks that only jump on. Make no other edit until it is applied.
   */
  public EmptyBlocks planBypass() {
    return new EmptyBlocks(this, analyses, tracer);
  }

  /** Moves a block that is not the entry to another place in the text. */
  public void moveAfter(BasicBlock block, BasicBlock other) {
    if (block.isEntry()) {
      throw new IllegalArgumentException(block + " is the entry, and must stay first");
    }
    batch(
        () -> {
          block.moveAfter(other);
          updates.changed(LoopUpdater::keepNesting);
        });
  }

  private static void require(Optional<String> obstacle) {
    if (obstacle.isPresent()) {
      throw new IllegalArgumentException(obstacle.get());
    }
  }
}
