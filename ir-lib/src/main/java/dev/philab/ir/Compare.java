package dev.philab.ir;

import java.util.List;
import java.util.Locale;

/** {@code icmp} or {@code fcmp}. */
public final class Compare extends Instruction {
  /** What is asked. Those for floats begin with F; of them, U means "or either is a NaN". */
  public enum Condition {
    EQ,
    NE,
    UGT,
    UGE,
    ULT,
    ULE,
    SGT,
    SGE,
    SLT,
    SLE,
    F_FALSE,
    F_OEQ,
    F_OGT,
    F_OGE,
    F_OLT,
    F_OLE,
    F_ONE,
    F_ORD,
    F_UNO,
    F_UEQ,
    F_UGT,
    F_UGE,
    F_ULT,
    F_ULE,
    F_UNE,
    F_TRUE;

    private final String keyword = name().replace("F_", "").toLowerCase(Locale.ROOT);

    public Opcode opcode() {
      return compareTo(F_FALSE) >= 0 ? Opcode.FCMP : Opcode.ICMP;
    }

    @Override
    public String toString() {
      return keyword;
    }
  }

  private final Condition condition;

  public Compare(Condition condition, Value left, Value right) {
    super(condition.opcode(), left.type().withScalar(IntType.I1), List.of(left, right));
    this.condition = condition;
  }

  private Compare(Compare original) {
    super(original);
    condition = original.condition;
  }

  public Condition condition() {
    return condition;
  }

  public Value left() {
    return operand(0);
  }

  public Value right() {
    return operand(1);
  }

  @Override
  public Instruction duplicate() {
    return new Compare(this);
  }
}
