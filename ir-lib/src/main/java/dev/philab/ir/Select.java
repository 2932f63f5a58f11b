package dev.philab.ir;

import java.util.List;

/** Chooses between two values without branching. */
public final class Select extends Instruction {
  public Select(Value condition, Value ifTrue, Value ifFalse) {
    super(Opcode.SELECT, ifTrue.type(), List.of(condition, ifTrue, ifFalse));
  }

  private Select(Select original) {
    super(original);
  }

  public Value condition() {
    return operand(0);
  }

  public Value ifTrue() {
    return operand(1);
  }

  public Value ifFalse() {
    return operand(2);
  }

  @Override
  public Instruction duplicate() {
    return new Select(this);
  }
}
