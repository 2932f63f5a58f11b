package dev.philab.ir;

import java.util.List;
import java.util.Locale;

/** {@code atomicrmw}: combines a value into memory in one step, and gives what was there before. */
public final class AtomicUpdate extends MemoryInstruction {
  /** How the old value and the operand are combined. */
  public enum Operation {
    XCHG,
    ADD,
    SUB,
    AND,
    NAND,
    OR,
    XOR,
    MAX,
    MIN,
    UMAX,
    UMIN,
    UINC_WRAP,
    UDEC_WRAP,
    USUB_COND,
    USUB_SAT,
    FADD,
    FSUB,
    FMAX,
    FMIN,
    FMAXIMUM,
    FMINIMUM;

    public boolean isFloat() {
      return compareTo(FADD) >= 0;
    }

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  private final Operation operation;

  public AtomicUpdate(
      Operation operation, Value address, Value value, long alignment, Atomicity atomicity) {
    super(Opcode.ATOMICRMW, value.type(), List.of(address, value), alignment, atomicity);
    this.operation = operation;
  }

  private AtomicUpdate(AtomicUpdate original) {
    super(original);
    operation = original.operation;
  }

  public Operation operation() {
    return operation;
  }

  @Override
  public Value address() {
    return operand(0);
  }

  public Value value() {
    return operand(1);
  }

  @Override
  public Type accessType() {
    return type();
  }

  @Override
  public Instruction duplicate() {
    return new AtomicUpdate(this);
  }
}
