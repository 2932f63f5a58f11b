package dev.philab.ir;

import java.util.List;

/** Reads a value from memory. */
public final class Load extends MemoryInstruction {
  public Load(Type type, Value address) {
    this(type, address, 0, Atomicity.NONE);
  }

  public Load(Type type, Value address, long alignment, Atomicity atomicity) {
    super(Opcode.LOAD, type, List.of(address), alignment, atomicity);
  }

  private Load(Load original) {
    super(original);
  }

  @Override
  public Value address() {
    return operand(0);
  }

  @Override
  public Type accessType() {
    return type();
  }

  @Override
  public Instruction duplicate() {
    return new Load(this);
  }
}
