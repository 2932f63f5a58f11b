package dev.philab.ir;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Instructions that run one after the other: PHIs first, a terminator last. A block that breaks
 * these rules can be built, so that it can be shown; the verifier reports it.
 *
 * <p>The uses of a block are the edges into it. PHIs name blocks without using them.
 */
public final class BasicBlock extends LocalValue {
  final Chain<Instruction> chain = new Chain<>();

  /** Debug records whose instruction is gone or still to come. The next one appended takes them. */
  @Nullable RecordRun trailingRecords;

  boolean addressTaken;

  /** The answer of {@link #successors()}, until the last instruction is edited. */
  private @Nullable List<BasicBlock> successors;

  // Its place in the function's EdgeEdits.
  long lastEdgeEdit;
  @Nullable BasicBlock editedBefore;
  @Nullable BasicBlock editedAfter;

  BasicBlock() {
    super(SimpleType.LABEL);
  }

  /** The instructions as they are now. The list does not follow later edits. */
  public List<Instruction> instructions() {
    checkAlive();
    return chain.toList();
  }

  public @Nullable Instruction first() {
    checkAlive();
    return chain.first();
  }

  public @Nullable Instruction last() {
    checkAlive();
    return chain.last();
  }

  /** The PHIs that the block begins with. */
  public List<Phi> phis() {
    List<Phi> phis = new ArrayList<>();
    for (Instruction at = first(); at instanceof Phi phi; at = at.next()) {
      phis.add(phi);
    }
    return phis;
  }

  /** The first instruction that is not a PHI. */
  public @Nullable Instruction firstNonPhi() {
    Instruction at = first();
    while (at instanceof Phi) {
      at = at.next();
    }
    return at;
  }

  /**
   * The first instruction that ordinary code may go before: the one below the PHIs and any
   * exception pad. A block with a {@code catchswitch} has none.
   */
  public @Nullable Instruction firstInsertionPoint() {
    Instruction first = firstNonPhi();
    return first != null && first.opcode().isExceptionPad() ? first.next() : first;
  }

  public boolean hasTerminator() {
    Instruction last = last();
    return last != null && last.isTerminator();
  }

  /** The last instruction, which must be a terminator. */
  public Instruction terminator() {
    Instruction last = last();
    if (last == null || !last.isTerminator()) {
      throw new IllegalStateException(this + " has no terminator");
    }
    return last;
  }

  /**
   * The target of each edge out, in the terminator's order. A block may be there twice. The list
   * does not follow later edits.
   */
  public List<BasicBlock> successors() {
    Instruction last = last();
    List<BasicBlock> known = successors;
    if (known == null) {
      known = last == null ? List.of() : last.successors();
      successors = known;
    }
    return known;
  }

  void forgetSuccessors() {
    successors = null;
  }

  /** The source of each edge in, oldest edge first. A block may be there twice. */
  public List<BasicBlock> predecessors() {
    checkAlive();
    List<BasicBlock> predecessors = new ArrayList<>(2);
    for (Use use = firstUse; use != null; use = use.next) {
      if (use.user().isTerminator() && use.user().next() == null) {
        predecessors.add(use.user().block());
      }
    }
    return predecessors;
  }

  /** The block that all edges in come from, if there is one. It looks no further than a second. */
  public Optional<BasicBlock> uniquePredecessor() {
    checkAlive();
    BasicBlock only = null;
    for (Use use = firstUse; use != null; use = use.next) {
      if (only != null && !only.equals(use.user().block())) {
        return Optional.empty();
      }
      only = use.user().block();
    }
    return Optional.ofNullable(only);
  }

  /** Where the block goes, if it ends in an unconditional branch. */
  public Optional<BasicBlock> jumpTarget() {
    return last() instanceof Branch jump && !jump.isConditional()
        ? Optional.of(jump.ifTrue())
        : Optional.empty();
  }

  public boolean isEntry() {
    checkAlive();
    return before == null;
  }

  /** The position in the function's text, counted from 0. */
  public int index() {
    return function().chain.indexOf(this);
  }

  /** Adds a new instruction at the end. */
  public <T extends Instruction> T append(T instruction) {
    instruction.place(this, null);
    return instruction;
  }

  /** Adds a new instruction at the start, which is the place for a new PHI. */
  public <T extends Instruction> T prepend(T instruction) {
    instruction.place(this, first());
    return instruction;
  }

  /**
   * Moves all instructions of another block to the end of this one, with their debug records, and
   * erases that block. Nothing may branch to it.
   */
  public void absorb(BasicBlock other) {
    beginEdit();
    checkOperand(other);
    if (equals(other) || other.isUsed()) {
      throw new IllegalStateException("cannot erase " + other + ": it is still in use");
    }
    List<Instruction> moved = other.instructions();
    for (Instruction instruction : moved) {
      other.chain.remove(instruction);
      function().instructionCount--;
      instruction.enterBlock(this, null);
    }
    other.erase();
    if (!moved.isEmpty()) {
      function().numbers.noteMoved(moved.get(0), moved.get(moved.size() - 1));
    }
  }

  /**
   * Moves this block in the function's text. Control flow is not changed. If their numbers would be
   * out of order there, the block {@code %7} becomes {@code %bb7} and its {@code %8} {@code %v8}.
   */
  public void moveAfter(BasicBlock other) {
    checkOperand(other);
    moveTo(equals(other) ? this : other.after);
  }

  /** Like {@link #moveAfter}. A block that is moved before the entry becomes the entry. */
  public void moveBefore(BasicBlock other) {
    checkOperand(other);
    moveTo(other);
  }

  /** Makes this block the entry. */
  public void moveToFront() {
    moveTo(function().entry());
  }

  private void moveTo(@Nullable LocalValue next) {
    beginEdit();
    if (equals(next)) {
      return;
    }
    function().chain.remove(this);
    function().chain.insert(this, next);
    function().edgeEdits.noteEdited(this);
    function().numbers.noteMoved(this, Objects.<LocalValue>requireNonNullElse(last(), this));
  }

  /** The constant for {@code indirectbr} to jump to. From now on the address counts as taken. */
  public BlockAddress takeAddress() {
    if (!addressTaken) {
      beginEdit();
      addressTaken = true;
    }
    return new BlockAddress(function().symbol(), id);
  }

  public boolean isAddressTaken() {
    return addressTaken;
  }

  /**
   * Erases the block and its instructions. No other block may still branch to it or use its values;
   * the caller removes it from the PHIs of its successors.
   */
  public void erase() {
    beginEdit();
    List<LocalValue> doomed = new ArrayList<>(instructions());
    doomed.add(this);
    for (LocalValue value : doomed) {
      for (Instruction user : value.users()) {
        if (!equals(user.block())) {
          throw new IllegalStateException(
              "cannot erase " + this + ": " + value + " is still used by " + user);
        }
      }
    }
    for (Instruction instruction : instructions()) {
      instruction.replaceAllUsesWith(SpecialConstant.poison(instruction.type()));
      instruction.erase();
    }
    RecordRun.toList(trailingRecords).forEach(DebugRecord::untrack);
    function().chain.remove(this);
    function().edgeEdits.noteErased(this);
    markErased();
  }
}
