package dev.philab.ir;

import java.util.List;

/** {@code cmpxchg}: gives the old value, and whether it was as expected and so was replaced. */
public final class CompareExchange extends MemoryInstruction {
  private final Atomicity.Ordering failureOrdering;

  public CompareExchange(
      Value address,
      Value expected,
      Value replacement,
      long alignment,
      Atomicity success,
      Atomicity.Ordering failureOrdering) {
    super(
        Opcode.CMPXCHG,
        StructType.of(List.of(expected.type(), IntType.I1), StructType.Form.PADDED),
        List.of(address, expected, replacement),
        alignment,
        success);
    this.failureOrdering = failureOrdering;
  }

  private CompareExchange(CompareExchange original) {
    super(original);
    failureOrdering = original.failureOrdering;
  }

  @Override
  public Value address() {
    return operand(0);
  }

  public Value expected() {
    return operand(1);
  }

  public Value replacement() {
    return operand(2);
  }

  public Atomicity.Ordering failureOrdering() {
    return failureOrdering;
  }

  @Override
  public Type accessType() {
    return expected().type();
  }

  @Override
  public Instruction duplicate() {
    return new CompareExchange(this);
  }
}
