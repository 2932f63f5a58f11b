package dev.philab.ir;

import java.util.List;

/** {@code extractelement}, {@code insertelement} or {@code shufflevector}. */
public final class VectorOperation extends Instruction {
  /** Takes the operands in the order in which they are written. */
  public VectorOperation(Opcode opcode, List<? extends Value> operands) {
    super(opcode, resultType(opcode, operands), operands);
  }

  private VectorOperation(VectorOperation original) {
    super(original);
  }

  /** The type that one of the three operations gives. */
  public static Type resultType(Opcode opcode, List<? extends Value> operands) {
    int count = opcode == Opcode.EXTRACTELEMENT ? 2 : 3;
    if (operands.size() != count) {
      throw new IllegalArgumentException(opcode + " takes " + count + " operands");
    }
    Type vector = operands.get(0).type();
    return switch (opcode) {
      case EXTRACTELEMENT -> vector.scalar();
      case INSERTELEMENT -> vector;
      case SHUFFLEVECTOR -> operands.get(2).type().withScalar(vector.scalar());
      default -> throw new IllegalArgumentException(opcode + " is not a vector operation");
    };
  }

  public Value vector() {
    return operand(0);
  }

  /** The element to insert, or the second vector of a shuffle. */
  public Value other() {
    return operand(1);
  }

  /** The lane to extract or insert, or the mask of a shuffle. */
  public Value selector() {
    return operand(operandCount() - 1);
  }

  @Override
  public Instruction duplicate() {
    return new VectorOperation(this);
  }
}
