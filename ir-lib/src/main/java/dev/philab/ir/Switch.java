package dev.philab.ir;

import java.util.ArrayList;
import java.util.List;

/** Branches on an integer. Its successors are the default and then the cases. */
public final class Switch extends Instruction {
  /** Where one value leads. */
  public record Case(IntConstant value, BasicBlock target) {}

  /** A switch with no cases yet. */
  public Switch(Value condition, BasicBlock defaultTarget) {
    super(Opcode.SWITCH, SimpleType.VOID, List.of(condition, defaultTarget));
  }

  private Switch(Switch original) {
    super(original);
  }

  public Value condition() {
    return operand(0);
  }

  public BasicBlock defaultTarget() {
    return (BasicBlock) operand(1);
  }

  public List<Case> cases() {
    List<Case> cases = new ArrayList<>();
    for (int i = 2; i < operandCount(); i += 2) {
      cases.add(new Case((IntConstant) operand(i), (BasicBlock) operand(i + 1)));
    }
    return cases;
  }

  /** Adds a case and returns this switch. */
  public Switch addCase(IntConstant value, BasicBlock target) {
    checkOperand(target);
    addOperand(value);
    addOperand(target);
    return this;
  }

  @Override
  public Instruction duplicate() {
    return new Switch(this);
  }
}
