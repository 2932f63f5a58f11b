package dev.philab.memoryssa;

import static java.util.Objects.requireNonNull;

import dev.philab.ir.BasicBlock;
import dev.philab.ir.LocalValue;
import dev.philab.ir.UseAfterEraseException;
import dev.philab.trace.Event;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A node of a {@link MemorySsa}. All but a {@link MemoryUse} stand for a version of memory.
 *
 * <p>Once it is removed it still tells its number and its name; everything else throws {@link
 * UseAfterEraseException}.
 */
public abstract sealed class MemoryAccess permits LiveOnEntry, MemoryPhi, MemoryUseOrDef {
  static final int NO_NUMBER = -1;

  final MemorySsa owner;

  // Who refers to this version: as their defining access, as an incoming value, as their clobber.
  // Most accesses need one of these lists or none, so each is null until it is asked for.
  private @Nullable OperandList defined;
  private @Nullable OperandList merged;
  private @Nullable OperandList clobbered;

  // The links that an AccessList keeps.
  @Nullable MemoryAccess before;
  @Nullable MemoryAccess after;

  private final int number;
  private BasicBlock block;
  private @Nullable String removedBy;

  /** Itself, or once it is removed what took its place, which may have been removed too. */
  private MemoryAccess replacement = this;

  MemoryAccess(MemorySsa owner, int number, BasicBlock block) {
    this.owner = owner;
    this.number = number;
    this.block = block;
  }

  /**
   * The number of the version: 0 for liveOnEntry, and -1 for a MemoryUse, which makes none. It
   * never changes, is never reused and is the same in copies.
   */
  public final int number() {
    return number;
  }

  /** The block that it is in. For liveOnEntry that is the entry. */
  public final BasicBlock block() {
    checkAlive();
    return block;
  }

  /**
   * The accesses that this one is the defining access of, oldest first, and then the MemoryPhis
   * that merge it, once for each edge. A cached clobber is not a use.
   */
  public final List<MemoryAccess> users() {
    checkAlive();
    return Stream.concat(defined().operands().stream(), merged().operands().stream())
        .map(operand -> operand.user)
        .toList();
  }

  /**
   * The MemoryPhis that merge this version, in the order in which LLVM's OptimizePhis takes them:
   * oldest first, each at the place of its newest use.
   */
  public final List<MemoryPhi> mergingPhis() {
    checkAlive();
    if (!isMerged()) {
      return List.of();
    }
    Set<MemoryPhi> phis = new LinkedHashSet<>();
    for (Operand operand : merged().operands()) {
      phis.remove(operand.user);
      phis.add((MemoryPhi) operand.user);
    }
    return List.copyOf(phis);
  }

  public final boolean isUsed() {
    checkAlive();
    return (defined != null && !defined.isEmpty()) || isMerged();
  }

  /** How it is written as an operand: its number, or {@code liveOnEntry}. */
  public String reference() {
    return Integer.toString(number);
  }

  /** The line that LLVM prints for it, such as {@code 2 = MemoryDef(1)}. */
  public abstract String text();

  /** Like {@link #text}, but always with the defining access, and never with a clobber. */
  public String formula() {
    return text();
  }

  public final boolean isRemoved() {
    return removedBy != null;
  }

  /**
   * Does nothing, unless this access has been removed.
   *
   * @throws UseAfterEraseException if it has
   */
  final void checkAlive() {
    if (removedBy != null) {
      throw new UseAfterEraseException(toString(), removedBy);
    }
  }

  /** A name for use in sentences, such as "MemoryDef 2". */
  @Override
  public abstract String toString();

  /** Everything that this access refers to. */
  abstract List<Operand> operands();

  final OperandList defined() {
    if (defined == null) {
      defined = new OperandList(this);
    }
    return defined;
  }

  final OperandList merged() {
    if (merged == null) {
      merged = new OperandList(this);
    }
    return merged;
  }

  final OperandList clobbered() {
    if (clobbered == null) {
      clobbered = new OperandList(this);
    }
    return clobbered;
  }

  final boolean isMerged() {
    return merged != null && !merged.isEmpty();
  }

  /** Clears its own operands, and the clobbers that are cached on it. */
  final void dropOperands() {
    for (Operand operand : operands()) {
      operand.clear();
    }
    // A clobber further up stays right: one write fewer lies between it and its access.
    if (clobbered != null) {
      for (Operand cached : clobbered.operands()) {
        cached.clear();
      }
    }
  }

  /** Gives its users to another version, after those that this has. */
  final void handUsersTo(MemoryAccess heir) {
    if (defined != null) {
      heir.defined = heir.defined().followedBy(defined);
    }
    if (merged != null) {
      // LLVM moves the newest use first, which reverses them. OptimizePhis depends on their order.
      heir.merged = heir.merged().followedBy(merged.reverse());
    }
  }

  final void moveTo(BasicBlock home) {
    block = home;
  }

  final void markRemoved(String step, MemoryAccess successor) {
    removedBy = step;
    replacement = successor;
  }

  /** The access that stands for this one now: itself, unless it has been removed. */
  final MemoryAccess currentReplacement() {
    MemoryAccess at = this;
    while (at.replacement != at) {
      at.replacement = at.replacement.replacement;
      at = at.replacement;
    }
    return at;
  }

  final UseAfterEraseException useAfterErase(String detail) {
    return new UseAfterEraseException(toString(), requireNonNull(removedBy), detail);
  }

  /** An event about this access, which marks its instruction or else its block. */
  final Event event(String format, Object... arguments) {
    LocalValue place = this instanceof MemoryUseOrDef located ? located.instruction : block;
    return Event.about(place, format, arguments).withSubject(toString());
  }
}
