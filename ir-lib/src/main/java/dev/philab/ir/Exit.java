package dev.philab.ir;

import java.util.List;
import java.util.Optional;

/** A terminator with no successors: {@code ret}, {@code resume} or {@code unreachable}. */
public final class Exit extends Instruction {
  private Exit(Opcode opcode, List<Value> operands) {
    super(opcode, SimpleType.VOID, operands);
  }

  private Exit(Exit original) {
    super(original);
  }

  public static Exit ret(Value value) {
    return new Exit(Opcode.RET, List.of(value));
  }

  public static Exit retVoid() {
    return new Exit(Opcode.RET, List.of());
  }

  /** Lets an exception go on to the caller. */
  public static Exit resume(Value exception) {
    return new Exit(Opcode.RESUME, List.of(exception));
  }

  public static Exit unreachable() {
    return new Exit(Opcode.UNREACHABLE, List.of());
  }

  /** What is returned or thrown on. */
  public Optional<Value> value() {
    return operandCount() == 0 ? Optional.empty() : Optional.of(operand(0));
  }

  @Override
  public Instruction duplicate() {
    return new Exit(this);
  }
}
