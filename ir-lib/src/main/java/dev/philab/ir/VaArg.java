package dev.philab.ir;

import java.util.List;

/** {@code va_arg}: takes the next variable argument and advances the list. */
public final class VaArg extends Instruction {
  public VaArg(Value list, Type type) {
    super(Opcode.VA_ARG, type, List.of(list));
  }

  private VaArg(VaArg original) {
    super(original);
  }

  /** The address of the argument list. */
  public Value list() {
    return operand(0);
  }

  @Override
  public Instruction duplicate() {
    return new VaArg(this);
  }
}
