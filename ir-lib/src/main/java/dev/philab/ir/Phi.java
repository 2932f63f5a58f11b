package dev.philab.ir;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Takes the value that belongs to the edge by which its block was entered. It has one entry for
 * each edge, so a block that branches here twice is listed twice. Operand {@code i} is entry {@code
 * i}.
 */
public final class Phi extends Instruction {
  final List<BasicBlock> blocks = new ArrayList<>(2);

  /** A PHI with no entries yet. */
  public Phi(Type type) {
    super(Opcode.PHI, type, List.of());
  }

  private Phi(Phi original) {
    super(original);
    blocks.addAll(original.blocks);
  }

  public int incomingCount() {
    return operandCount();
  }

  public Value incomingValue(int index) {
    return operand(index);
  }

  public BasicBlock incomingBlock(int index) {
    checkAlive();
    return blocks.get(index);
  }

  public List<BasicBlock> incomingBlocks() {
    checkAlive();
    return List.copyOf(blocks);
  }

  /** The value for an edge from {@code predecessor}, if there is an entry for it. */
  public Optional<Value> valueFrom(BasicBlock predecessor) {
    checkAlive();
    int index = blocks.indexOf(predecessor);
    return index < 0 ? Optional.empty() : Optional.of(operand(index));
  }

  /**
   * The one value that it merges, if it is <i>trivial</i>: all its operands are that value or the
   * PHI itself. This is LLVM's {@code hasConstantValue}.
   */
  public Optional<Value> uniqueValue() {
    Value only = null;
    for (int i = 0; i < incomingCount(); i++) {
      Value value = operand(i);
      if (!equals(value) && !value.equals(only)) {
        if (only != null) {
          return Optional.empty();
        }
        only = value;
      }
    }
    return Optional.ofNullable(only);
  }

  /** Adds an entry and returns this PHI. */
  public Phi addIncoming(Value value, BasicBlock predecessor) {
    checkOperand(predecessor);
    addOperand(value);
    blocks.add(predecessor);
    return this;
  }

  public void setIncomingBlock(int index, BasicBlock predecessor) {
    beginEdit();
    checkOperand(predecessor);
    blocks.set(index, predecessor);
  }

  /** Makes the entries for one block those for another. */
  public void replaceIncomingBlock(BasicBlock old, BasicBlock predecessor) {
    beginEdit();
    checkOperand(predecessor);
    blocks.replaceAll(from -> from.equals(old) ? predecessor : from);
  }

  /** Removes an entry. The later ones move up. */
  public void removeIncoming(int index) {
    removeOperand(index);
    blocks.remove(index);
  }

  /** Asks of each entry's block in turn, and removes all that it accepts in one pass. */
  public void removeIncomingIf(Predicate<BasicBlock> isGone) {
    checkAlive();
    BitSet gone = new BitSet();
    for (int i = 0; i < blocks.size(); i++) {
      if (isGone.test(blocks.get(i))) {
        gone.set(i);
      }
    }
    if (!gone.isEmpty()) {
      removeOperands(gone);
      int kept = gone.nextSetBit(0);
      for (int i = kept; i < blocks.size(); i++) {
        if (!gone.get(i)) {
          blocks.set(kept++, blocks.get(i));
        }
      }
      blocks.subList(kept, blocks.size()).clear();
    }
  }

  @Override
  public Instruction duplicate() {
    return new Phi(this);
  }
}
