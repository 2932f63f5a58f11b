package dev.philab.ir;

import java.util.List;

/** Arithmetic or logic on two values of one type. */
public final class BinaryOperation extends Instruction {
  public BinaryOperation(Opcode opcode, Value left, Value right) {
    super(
        require(opcode, opcode.isBinary(), "a binary operation"),
        left.type(),
        List.of(left, right));
  }

  private BinaryOperation(BinaryOperation original) {
    super(original);
  }

  public Value left() {
    return operand(0);
  }

  public Value right() {
    return operand(1);
  }

  @Override
  public Instruction duplicate() {
    return new BinaryOperation(this);
  }
}
