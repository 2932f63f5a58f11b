package dev.philab.ir;

import java.util.List;

/** {@code br}, with or without a condition. */
public final class Branch extends Instruction {
  public Branch(BasicBlock target) {
    super(Opcode.BR, SimpleType.VOID, List.of(target));
  }

  public Branch(Value condition, BasicBlock ifTrue, BasicBlock ifFalse) {
    super(Opcode.BR, SimpleType.VOID, List.of(condition, ifTrue, ifFalse));
  }

  private Branch(Branch original) {
    super(original);
  }

  /** A new branch that does the job of a terminator: at its source line, and as a loop's latch. */
  public static Branch standingFor(Instruction terminator, BasicBlock target) {
    Branch branch = new Branch(target);
    branch.setAttachments(
        terminator.attachments().stream()
            .filter(each -> each.kind().equals("dbg") || each.kind().equals("llvm.loop"))
            .toList());
    return branch;
  }

  public boolean isConditional() {
    return operandCount() > 1;
  }

  public Value condition() {
    if (!isConditional()) {
      throw new IllegalStateException(this + " has no condition");
    }
    return operand(0);
  }

  /** Where it goes if the condition holds, or always if it has none. */
  public BasicBlock ifTrue() {
    return (BasicBlock) operand(isConditional() ? 1 : 0);
  }

  /** Where it goes if the condition fails, or always if it has none. */
  public BasicBlock ifFalse() {
    return (BasicBlock) operand(operandCount() - 1);
  }

  @Override
  public Instruction duplicate() {
    return new Branch(this);
  }
}
