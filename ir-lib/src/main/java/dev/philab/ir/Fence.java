package dev.philab.ir;

import java.util.List;

/** Orders the memory operations around it, as other threads see them. */
public final class Fence extends Instruction {
  private final Atomicity atomicity;

  public Fence(Atomicity atomicity) {
    super(Opcode.FENCE, SimpleType.VOID, List.of());
    this.atomicity = atomicity;
  }

  private Fence(Fence original) {
    super(original);
    atomicity = original.atomicity;
  }

  public Atomicity atomicity() {
    return atomicity;
  }

  @Override
  public Instruction duplicate() {
    return new Fence(this);
  }
}
