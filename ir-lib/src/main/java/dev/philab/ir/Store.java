package dev.philab.ir;

import java.util.List;

/** Writes a value to memory. */
public final class Store extends MemoryInstruction {
  public Store(Value value, Value address) {
    this(value, address, 0, Atomicity.NONE);
  }

  public Store(Value value, Value address, long alignment, Atomicity atomicity) {
    super(Opcode.STORE, SimpleType.VOID, List.of(value, address), alignment, atomicity);
  }

  private Store(Store original) {
    super(original);
  }

  public Value value() {
    return operand(0);
  }

  @Override
  public Value address() {
    return operand(1);
  }

  @Override
  public Type accessType() {
    return value().type();
  }

  @Override
  public Instruction duplicate() {
    return new Store(this);
  }
}
