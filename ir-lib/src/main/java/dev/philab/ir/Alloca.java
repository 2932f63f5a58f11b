package dev.philab.ir;

import java.util.List;

/** Reserves a stack slot and gives its address. */
public final class Alloca extends Instruction {
  private final Type allocatedType;
  private final long alignment;
  int usesGained;

  /** A slot for one value. */
  public Alloca(Type allocatedType) {
    this(allocatedType, IntConstant.i32(1), 0, PointerType.PTR);
  }

  public Alloca(Type allocatedType, Value count, long alignment, PointerType type) {
    super(Opcode.ALLOCA, type, List.of(count));
    this.allocatedType = allocatedType;
    this.alignment = alignment;
  }

  private Alloca(Alloca original) {
    super(original);
    allocatedType = original.allocatedType;
    alignment = original.alignment;
  }

  public Type allocatedType() {
    return allocatedType;
  }

  /** How many values of the allocated type the slot holds. */
  public Value count() {
    return operand(0);
  }

  /** In bytes; 0 if it is left to the data layout. */
  public long alignment() {
    return alignment;
  }

  /**
   * How many uses it has gained so far. While that stays the same, it can only have lost some. A
   * call that gets another callee counts again.
   */
  public int usesGained() {
    return usesGained;
  }

  @Override
  public Instruction duplicate() {
    return new Alloca(this);
  }
}
