package dev.philab.ir;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One operation. Each subclass names its operands; {@link #operands} gives them all by position.
 *
 * <p>A new instruction belongs nowhere and is not yet a user of its operands. It becomes one when
 * it is inserted. Constructors do not check operand types: that is the verifier's job.
 */
public abstract sealed class Instruction extends LocalValue
    permits Alloca,
        MemoryInstruction,
        Fence,
        GetElementPtr,
        BinaryOperation,
        UnaryOperation,
        Cast,
        Compare,
        Select,
        Phi,
        Call,
        VaArg,
        VectorOperation,
        AggregateOperation,
        LandingPad,
        Funclet,
        Branch,
        Switch,
        IndirectBranch,
        Exit {
  private final Opcode opcode;

  /** It has room beyond {@link #operandCount} once an operand has been added or removed. */
  private Use[] operands;

  private int operandCount;
  private Set<Flag> flags = Set.of();
  private List<Attachment> attachments = List.of();
  private @Nullable RecordRun debugRecords;
  private @Nullable BasicBlock block;

  Instruction(Opcode opcode, Type type, List<? extends Value> values) {
    super(type);
    this.opcode = opcode;
    this.operandCount = values.size();
    this.operands = new Use[operandCount];
    for (int i = 0; i < operandCount; i++) {
      operands[i] = new Use(this, i, values.get(i));
    }
  }

  /** For {@link #duplicate}. */
  Instruction(Instruction original) {
    super(original.type());
    opcode = original.opcode;
    flags = original.flags;
    attachments = original.attachments;
    operandCount = original.operandCount();
    operands = new Use[operandCount];
    for (int i = 0; i < operandCount; i++) {
      operands[i] = new Use(this, i, original.operands[i].value);
    }
  }

  public final Opcode opcode() {
    return opcode;
  }

  public final boolean isTerminator() {
    return opcode.isTerminator();
  }

  /** Whether it gives a value, as a store or a branch does not. */
  public final boolean hasResult() {
    return type() != SimpleType.VOID;
  }

  public final int operandCount() {
    checkAlive();
    return operandCount;
  }

  public final Value operand(int index) {
    return use(index).value;
  }

  /** The operands as they are now. */
  public final List<Value> operands() {
    return operands(0, operandCount());
  }

  final List<Value> operands(int from, int to) {
    return switch (to - from) {
      case 0 -> List.of();
      case 1 -> List.of(operand(from));
      case 2 -> List.of(operand(from), operand(from + 1));
      case 3 -> List.of(operand(from), operand(from + 1), operand(from + 2));
      default -> {
        Value[] values = new Value[to - from];
        for (int i = from; i < to; i++) {
          values[i - from] = operand(i);
        }
        yield List.of(values);
      }
    };
  }

  /** The use through which one operand can be changed. */
  public final Use use(int index) {
    checkAlive();
    return operands[Objects.checkIndex(index, operandCount)];
  }

  /** Changes each operand that is {@code old}. */
  public final void replaceOperand(Value old, Value replacement) {
    for (int i = 0; i < operandCount(); i++) {
      if (operand(i).equals(old)) {
        use(i).set(replacement);
      }
    }
  }

  /** Where a terminator may go, one block for each edge; nowhere for other instructions. */
  public final List<BasicBlock> successors() {
    checkAlive();
    if (!isTerminator()) {
      return List.of();
    }
    if (this instanceof Branch branch) {
      return branch.isConditional()
          ? List.of(branch.ifTrue(), branch.ifFalse())
          : List.of(branch.ifTrue());
    }
    List<BasicBlock> successors = new ArrayList<>(2);
    for (int i = 0; i < operandCount; i++) {
      if (operand(i) instanceof BasicBlock target) {
        successors.add(target);
      }
    }
    return List.copyOf(successors);
  }

  public final Set<Flag> flags() {
    return flags;
  }

  public final boolean has(Flag flag) {
    return flags.contains(flag);
  }

  public final void setFlags(Collection<Flag> wanted) {
    beginEdit();
    for (Flag flag : wanted) {
      if (!flag.appliesTo(opcode)) {
        throw new IllegalArgumentException(opcode + " cannot be " + flag);
      }
    }
    flags = Flag.ordered(wanted);
  }

  public final List<Attachment> attachments() {
    return attachments;
  }

  /** The metadata of one kind, such as {@code tbaa}. */
  public final Optional<Metadata> attachment(String kind) {
    for (int i = 0; i < attachments.size(); i++) {
      Attachment attachment = attachments.get(i);
      if (attachment.kind().equals(kind)) {
        return Optional.of(attachment.node());
      }
    }
    return Optional.empty();
  }

  public final void setAttachments(List<Attachment> wanted) {
    beginEdit();
    attachments = List.copyOf(wanted);
  }

  /** The debug records that stand just before this instruction. */
  public final List<DebugRecord> debugRecords() {
    return RecordRun.toList(debugRecords);
  }

  /** Puts a new debug record just before this instruction, which must be in a function. */
  public final void addDebugRecord(DebugRecord record) {
    function().beginEdit();
    record.track();
    debugRecords = RecordRun.join(debugRecords, new RecordRun(record), this);
  }

  public final BasicBlock block() {
    checkAlive();
    if (block == null) {
      throw new IllegalStateException(this + " has not been inserted into a block");
    }
    return block;
  }

  public final @Nullable Instruction next() {
    checkAlive();
    return (Instruction) after;
  }

  public final @Nullable Instruction previous() {
    checkAlive();
    return (Instruction) before;
  }

  /** The position in the block, counted from 0. The first call after an edit walks the block. */
  public final int index() {
    return block().chain.indexOf(this);
  }

  /** Whether it stands above another of its block. Only an insertion makes this walk the block. */
  public final boolean comesBefore(Instruction other) {
    if (!block().equals(other.block())) {
      throw new IllegalArgumentException(this + " and " + other + " are in different blocks");
    }
    return block().chain.precedes(this, other);
  }

  /** Inserts this new instruction just before another. */
  public final void insertBefore(Instruction next) {
    place(next.block(), next);
  }

  /** Inserts this new instruction just after another. */
  public final void insertAfter(Instruction previous) {
    place(previous.block(), previous.next());
  }

  /**
   * Moves this instruction within its function. Its debug records stay where they are. If its
   * number would be out of order there, {@code %7} becomes {@code %v7}; no other label changes.
   */
  public final void moveBefore(Instruction next) {
    function().beginEdit();
    checkOperand(next);
    if (!equals(next)) {
      leaveBlock();
      enterBlock(next.block(), next);
      function().numbers.noteMoved(this, this);
    }
  }

  /** A new, unnamed instruction with the same operands, flags and metadata. */
  public abstract Instruction duplicate();

  /**
   * Removes this instruction for good. Nothing but itself may still use it. Analyses are not told:
   * in a pass, erase through {@code Analyses}.
   */
  public final void erase() {
    checkErasable();
    function().beginEdit();
    for (int i = 0; i < operandCount; i++) {
      use(i).unlink();
    }
    leaveBlock();
    markErased();
  }

  /** Throws what {@link #erase} would throw, so that a caller can find out before it starts. */
  public final void checkErasable() {
    function().checkNotFrozen();
    for (Use use = firstUse; use != null; use = use.next) {
      if (!equals(use.user())) {
        throw new IllegalStateException(
            "cannot erase " + this + ": it is still used by " + use.user());
      }
    }
  }

  /** The reference or, for an instruction without a result, something like "store in %entry". */
  @Override
  public final String toString() {
    if (hasResult() && (isPlaced() || !name.isEmpty())) {
      return reference();
    }
    return block == null ? "a new " + opcode : opcode + " in " + block;
  }

  final void place(BasicBlock target, @Nullable Instruction next) {
    checkAlive();
    if (isPlaced()) {
      throw new IllegalStateException(this + " is in a block already; move it instead");
    }
    target.beginEdit();
    for (int i = 0; i < operandCount; i++) {
      target.checkOperand(equals(operand(i)) ? target : operand(i));
    }
    target.function().register(this);
    enterBlock(target, next);
    for (int i = 0; i < operandCount; i++) {
      use(i).link();
    }
  }

  final void enterBlock(BasicBlock target, @Nullable Instruction next) {
    block = target;
    target.chain.insert(this, next);
    target.function().instructionCount++;
    noteEdgeEditAt(target);
    if (next == null) {
      debugRecords = RecordRun.join(target.trailingRecords, debugRecords, this);
      target.trailingRecords = null;
    }
  }

  private void leaveBlock() {
    BasicBlock owner = block();
    if (after instanceof Instruction next) {
      next.debugRecords = RecordRun.join(debugRecords, next.debugRecords, next);
    } else {
      owner.trailingRecords = RecordRun.join(debugRecords, owner.trailingRecords, null);
    }
    debugRecords = null;
    noteEdgeEditAt(owner);
    owner.chain.remove(this);
    owner.function().instructionCount--;
  }

  /** A block's edges are those of its last instruction, if that is a terminator. */
  private void noteEdgeEditAt(BasicBlock owner) {
    if (after == null) {
      owner.forgetSuccessors();
      owner.function().edgeEdits.noteEdited(owner);
    }
  }

  /** An operand that is a block has been linked or unlinked. */
  final void noteTargetEdit() {
    if (block != null) {
      noteEdgeEditAt(block);
    }
  }

  final void addOperand(Value value) {
    beginEdit();
    checkOperand(value);
    if (operandCount == operands.length) {
      operands = Arrays.copyOf(operands, Math.max(2, 2 * operandCount));
    }
    Use use = new Use(this, operandCount, value);
    operands[operandCount++] = use;
    if (isPlaced()) {
      use.link();
    }
  }

  final void removeOperand(int index) {
    BitSet gone = new BitSet();
    gone.set(Objects.checkIndex(index, operandCount()));
    removeOperands(gone);
  }

  final void removeOperands(BitSet gone) {
    beginEdit();
    int kept = gone.nextSetBit(0);
    for (int i = kept; i < operandCount; i++) {
      Use use = operands[i];
      if (!gone.get(i)) {
        use.index = kept;
        operands[kept++] = use;
      } else if (isPlaced()) {
        use.unlink();
      }
    }
    operandCount = kept;
  }

  static List<Value> concat(Value first, List<? extends Value> rest) {
    List<Value> values = new ArrayList<>(rest.size() + 1);
    values.add(first);
    values.addAll(rest);
    return values;
  }

  static Opcode require(Opcode opcode, boolean fits, String kind) {
    if (!fits) {
      throw new IllegalArgumentException(opcode + " is not " + kind);
    }
    return opcode;
  }
}
