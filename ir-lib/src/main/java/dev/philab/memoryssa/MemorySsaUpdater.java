package dev.philab.memoryssa;

import dev.philab.analysis.DominatorTree;
import dev.philab.ir.BasicBlock;
import dev.philab.ir.Instruction;
import dev.philab.ir.UseAfterEraseException;
import dev.philab.support.Interrupts;
import dev.philab.trace.Action;
import dev.philab.trace.Tracer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Changes a {@link MemorySsa} in place, to follow edits of its function. It never edits the IR.
 *
 * <p>Call it after each edit or batch of edits, but before anything is erased. The IR need not be
 * valid in between. An update costs what it changes, not the size of the function.
 *
 * <p><b>Paper:</b> see {@code DefFixup} and {@code TrivialPhiRemoval}, which do the work.
 *
 * <p><b>LLVM:</b> {@code MemorySSAUpdater}.
 *
 * <p><b>Ours differs</b> in always renaming the uses below a new MemoryDef. LLVM's {@code
 * insertDef} does so only on request.
 */
public final class MemorySsaUpdater {
  /**
   * What becomes of the MemoryPhis that a removal makes {@linkplain MemoryPhi#trivialValue
   * trivial}.
   */
  public enum TrivialPhis {
    /** They stay, as in LLVM by default. That is right, but clobbers cached on them stay too. */
    KEEP,
    /** They are removed, and so are those that become trivial in turn: LLVM's OptimizePhis. */
    REMOVE
  }

  private final MemorySsa ssa;
  private final Tracer tracer;

  MemorySsaUpdater(MemorySsa ssa, Tracer tracer) {
    this.ssa = ssa;
    this.tracer = tracer;
  }

  /** Gives a new instruction its access, if it needs one, with the MemoryPhis that this takes. */
  public void insert(Instruction instruction) {
    insertAll(List.of(instruction));
  }

  /**
   * Like {@link #insert}, for many new instructions. What they change is spread once, and not once
   * for each, which could take quadratic time.
   */
  public void insertAll(Collection<? extends Instruction> instructions) {
    DefFixup repair = new DefFixup(ssa, tracer);
    Set<BasicBlock> writing = new LinkedHashSet<>();
    for (Instruction instruction : instructions) {
      Interrupts.poll();
      if (ssa.access(instruction).isPresent()) {
        throw new IllegalArgumentException(instruction + " has an access already");
      }
      MemoryUseOrDef access = ssa.newAccess(instruction);
      if (access != null && place(access, repair)) {
        writing.add(instruction.block());
      }
    }
    repair.spreadFrom(writing);
    instructions.forEach(instruction -> ssa.clobbers.arrived(instruction, tracer));
  }

  /**
   * Takes the access of an instruction, if it has one, to where that has been moved. It keeps its
   * number. MemoryPhis that become trivial are removed.
   */
  public void move(Instruction instruction) {
    DefFixup repair = new DefFixup(ssa, tracer);
    ssa.access(instruction)
        .ifPresent(
            access -> {
              detach(access, repair);
              if (place(access, repair)) {
                repair.spreadFrom(List.of(access.block()));
              }
            });
    tryRemoveTrivialPhis(repair.changedPhis());
    ssa.clobbers.arrived(instruction, tracer);
  }

  /** Puts an access into its block, and tells whether the successors may find another version. */
  private boolean place(MemoryUseOrDef access, DefFixup repair) {
    BasicBlock block = access.instruction.block();
    ssa.insert(access);
    boolean reachable = ssa.isReachable(block);
    access.setDefiningAccess(reachable ? ssa.list(block).versionAbove(access) : ssa.liveOnEntry());
    tracer.report(
        Action.PLACED,
        () ->
            access.event("%s is placed in %s, below %s.", access, block, access.definingAccess()));
    if (reachable && access instanceof MemoryDef) {
      repair.reportRenamed(AccessList.rename(access.after, access));
      return true;
    }
    return false;
  }

  private void detach(MemoryUseOrDef access, DefFixup repair) {
    MemoryAccess above = access.definingAccess();
    BasicBlock block = access.block();
    ssa.forget(access);
    if (access instanceof MemoryDef) {
      repair.reportRenamed(AccessList.rename(access.after, above));
      repair.spreadFrom(List.of(block));
    }
  }

  /** Removes the access of an instruction that is about to be erased, if it has one. */
  public void remove(Instruction instruction) {
    remove(instruction, TrivialPhis.KEEP);
  }

  /** Like {@link #remove(MemoryAccess, TrivialPhis)}, if the instruction has an access. */
  public List<MemoryPhi> remove(Instruction instruction, TrivialPhis trivialPhis) {
    MemoryUseOrDef access = ssa.accessOrNull(instruction);
    return access == null ? List.of() : remove(access, trivialPhis);
  }

  /** Removes an access, and keeps any MemoryPhi that becomes trivial. */
  public void remove(MemoryAccess access) {
    remove(access, TrivialPhis.KEEP);
  }

  /**
   * Removes an access. Its users get the version that it had found, and whoever had it as a cached
   * clobber has none. The caller erases its instruction.
   *
   * @return the further MemoryPhis that were removed, in that order
   * @throws IllegalArgumentException for liveOnEntry, or a MemoryPhi that is not trivial
   */
  public List<MemoryPhi> remove(MemoryAccess access, TrivialPhis trivialPhis) {
    ssa.checkOwn(access);
    if (access instanceof MemoryUseOrDef located
        && !located.isMerged()
        && tracer.equals(Tracer.NONE)) {
      // No MemoryPhi changes, and there is nothing to tell.
      ssa.replace(located, located.definingAccess(), ssa.function().step());
      return List.of();
    }
    List<MemoryPhi> queue = trivialPhis == TrivialPhis.KEEP ? List.of() : access.mergingPhis();
    return new TrivialPhiRemoval(ssa, tracer).removeMemoryAccess(access, queue);
  }

  /**
   * Removes an access under a policy, with {@linkplain OptimizePhisRecursion#LLVM LLVM's
   * recursion}.
   */
  public List<MemoryPhi> remove(
      MemoryAccess access, OptimizePhisPolicy policy, List<MemoryPhi> first) {
    return remove(access, policy, OptimizePhisRecursion.LLVM, first);
  }

  /**
   * Removes an access and the MemoryPhis that become trivial, in one of the ways that LLVM's
   * reviewers discussed. As in LLVM, and unlike with {@link TrivialPhis#REMOVE}, the liveOnEntry on
   * an edge from an unreachable block counts as a version that a MemoryPhi merges.
   *
   * @param first those of its {@linkplain MemoryAccess#mergingPhis MemoryPhis} to look at first;
   *     the rest follow in their order
   * @return the further MemoryPhis that were removed, in that order
   * @throws UseAfterEraseException if the policy fails in this order
   */
  public List<MemoryPhi> remove(
      MemoryAccess access,
      OptimizePhisPolicy policy,
      OptimizePhisRecursion recursion,
      List<MemoryPhi> first) {
    ssa.checkOwn(access);
    Set<MemoryPhi> merging = new LinkedHashSet<>(access.mergingPhis());
    Set<MemoryPhi> order = new LinkedHashSet<>();
    for (MemoryPhi phi : first) {
      if (!merging.contains(phi)) {
        throw new IllegalArgumentException(phi + " is never queued: it does not merge " + access);
      }
      if (!order.add(phi)) {
        throw new IllegalArgumentException(phi + " is in the order twice");
      }
    }
    order.addAll(merging);
    return new TrivialPhiRemoval(ssa, tracer, policy, recursion, MemoryPhi.UnreachableEdges.COUNTED)
        .removeMemoryAccess(access, List.copyOf(order));
  }

  /**
   * Follows new blocks that have each taken over some edges into their one successor. They must
   * touch no memory yet. Cached clobbers stay, since no path has come or gone.
   */
  public void splitEdges(Collection<BasicBlock> middles) {
    List<EdgeChange> edges = new ArrayList<>();
    for (BasicBlock middle : middles) {
      if (middle.successors().size() != 1) {
        throw new IllegalArgumentException(middle + " must have one successor");
      }
      middle.predecessors().forEach(from -> edges.add(new EdgeChange(from, middle)));
      edges.add(new EdgeChange(middle, middle.successors().get(0)));
    }
    follow(edges);
  }

  /**
   * Gives accesses to the instructions of new blocks, such as clones, and follows the edges out of
   * them. They count as unreachable until {@link #changeEdges} is told of an edge into them.
   */
  public void addBlocks(Collection<BasicBlock> blocks) {
    List<BasicBlock> targets = new ArrayList<>();
    for (BasicBlock block : blocks) {
      if (ssa.isReachable(block)) {
        throw new IllegalArgumentException(block + " is not new");
      }
      block.instructions().forEach(this::insert);
      targets.addAll(block.successors());
    }
    for (BasicBlock target : new LinkedHashSet<>(targets)) {
      ssa.phi(target).ifPresent(MemoryPhi::followEdges);
    }
  }

  /**
   * Follows added and removed edges. Give it all that an edit has changed, and do so before any
   * other update but {@link #addBlocks}. MemoryPhis that become trivial are removed. A block that
   * is cut off loses its MemoryPhi, and its accesses and the edges out of it get liveOnEntry.
   */
  public void changeEdges(Collection<EdgeChange> changes) {
    if (changes.isEmpty()) {
      return;
    }
    // A new path may bring a write that no walk has seen.
    if (changes.stream().anyMatch(EdgeChange::exists)) {
      forgetClobbers();
    }
    follow(changes);
  }

  private void follow(Collection<EdgeChange> changes) {
    DominatorTree tree = ssa.updatedDominators(tracer);
    List<BasicBlock> targets = new ArrayList<>();
    changes.forEach(edge -> targets.add(edge.to()));
    List<BasicBlock> changed = ssa.reachable.follow(tree, targets);
    List<BasicBlock> connected = new ArrayList<>();
    for (BasicBlock block : changed) {
      if (ssa.isReachable(block)) {
        connected.add(block);
      } else {
        disconnect(block);
      }
      targets.addAll(block.successors());
    }
    DefFixup repair = new DefFixup(ssa, tracer);
    repair.connect(connected);
    repair.spreadTo(targets);
    Set<MemoryPhi> candidates = new LinkedHashSet<>(repair.changedPhis());
    // An entry that has stayed the same may have stopped counting.
    targets.forEach(target -> ssa.phi(target).ifPresent(candidates::add));
    tryRemoveTrivialPhis(candidates);
  }

  private void disconnect(BasicBlock block) {
    Interrupts.poll();
    ssa.list(block).setArriving(ssa.liveOnEntry());
    for (MemoryAccess access : ssa.accesses(block)) {
      if (access instanceof MemoryUseOrDef located) {
        located.clobber.clear();
        located.setDefiningAccess(ssa.liveOnEntry());
        tracer.report(
            Action.REPLACED,
            () -> access.event("%s is unreachable now, so %s gets liveOnEntry.", block, access));
      } else {
        tracer.report(
            Action.ERASED,
            () -> access.event("%s is unreachable now, and loses %s.", block, access));
        ssa.replace(access, ssa.liveOnEntry(), ssa.function().step());
      }
    }
  }

  private void tryRemoveTrivialPhis(Collection<MemoryPhi> candidates) {
    List<MemoryPhi> trivial =
        candidates.stream().filter(phi -> phi.trivialValue().isPresent()).toList();
    if (!trivial.isEmpty()) {
      new TrivialPhiRemoval(ssa, tracer).tryRemoveTrivialPhis(trivial);
    }
  }

  /**
   * Gives the accesses of a block to its one predecessor, which leads nowhere else. Call it just
   * before the instructions are moved. Cached clobbers stay, since every path runs the same code.
   */
  public void mergeBlocks(BasicBlock into, BasicBlock block) {
    ssa.phi(block).ifPresent(this::remove);
    for (MemoryAccess access : ssa.accesses(block)) {
      ssa.list(block).remove(access);
      access.moveTo(into);
      ssa.list(into).add(access);
    }
    for (BasicBlock next : new LinkedHashSet<>(block.successors())) {
      ssa.phi(next).ifPresent(phi -> phi.replaceIncomingBlock(block, into));
    }
    ssa.reachable.remove(block);
  }

  /**
   * Removes the accesses of unreachable blocks that are about to be erased, and their entries in
   * MemoryPhis.
   */
  public void removeBlocks(Collection<BasicBlock> blocks) {
    Set<BasicBlock> targets = new LinkedHashSet<>();
    for (BasicBlock block : blocks) {
      if (ssa.isReachable(block)) {
        throw new IllegalArgumentException(
            block + " is reachable; remove the edges into it, and call changeEdges first");
      }
      targets.addAll(block.successors());
    }
    Set<BasicBlock> doomed = Set.copyOf(blocks);
    targets.forEach(
        target -> ssa.phi(target).ifPresent(phi -> phi.removeEntries(doomed::contains)));
    blocks.forEach(block -> ssa.accesses(block).forEach(this::remove));
  }

  /**
   * Drops every cached clobber. Call it after an edit that may change what an address is, such as
   * replacing a value by one that is not equal to it.
   */
  public void forgetClobbers() {
    ssa.clobbers.forgetAll();
  }
}
