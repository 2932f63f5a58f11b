package dev.philab.ir;

import java.util.List;

/** {@code fneg} or {@code freeze}. */
public final class UnaryOperation extends Instruction {
  public UnaryOperation(Opcode opcode, Value value) {
    super(
        require(opcode, opcode == Opcode.FNEG || opcode == Opcode.FREEZE, "a unary operation"),
        value.type(),
        List.of(value));
  }

  private UnaryOperation(UnaryOperation original) {
    super(original);
  }

  public Value value() {
    return operand(0);
  }

  @Override
  public Instruction duplicate() {
    return new UnaryOperation(this);
  }
}
