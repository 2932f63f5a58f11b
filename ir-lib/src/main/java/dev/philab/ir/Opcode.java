package dev.philab.ir;

import java.util.Locale;

/** What an instruction does. {@code toString} gives the keyword. */
public enum Opcode {
  RET(Group.TERMINATOR),
  BR(Group.TERMINATOR),
  SWITCH(Group.TERMINATOR),
  INDIRECTBR(Group.TERMINATOR),
  INVOKE(Group.TERMINATOR),
  CALLBR(Group.TERMINATOR),
  RESUME(Group.TERMINATOR),
  CATCHSWITCH(Group.TERMINATOR),
  CATCHRET(Group.TERMINATOR),
  CLEANUPRET(Group.TERMINATOR),
  UNREACHABLE(Group.TERMINATOR),
  ADD(Group.INTEGER_BINARY),
  SUB(Group.INTEGER_BINARY),
  MUL(Group.INTEGER_BINARY),
  UDIV(Group.INTEGER_BINARY),
  SDIV(Group.INTEGER_BINARY),
  UREM(Group.INTEGER_BINARY),
  SREM(Group.INTEGER_BINARY),
  SHL(Group.INTEGER_BINARY),
  LSHR(Group.INTEGER_BINARY),
  ASHR(Group.INTEGER_BINARY),
  AND(Group.INTEGER_BINARY),
  OR(Group.INTEGER_BINARY),
  XOR(Group.INTEGER_BINARY),
  FADD(Group.FLOAT_BINARY),
  FSUB(Group.FLOAT_BINARY),
  FMUL(Group.FLOAT_BINARY),
  FDIV(Group.FLOAT_BINARY),
  FREM(Group.FLOAT_BINARY),
  TRUNC(Group.CAST),
  ZEXT(Group.CAST),
  SEXT(Group.CAST),
  FPTRUNC(Group.CAST),
  FPEXT(Group.CAST),
  FPTOUI(Group.CAST),
  FPTOSI(Group.CAST),
  UITOFP(Group.CAST),
  SITOFP(Group.CAST),
  PTRTOINT(Group.CAST),
  PTRTOADDR(Group.CAST),
  INTTOPTR(Group.CAST),
  BITCAST(Group.CAST),
  ADDRSPACECAST(Group.CAST),
  ALLOCA(Group.OTHER),
  LOAD(Group.OTHER),
  STORE(Group.OTHER),
  FENCE(Group.OTHER),
  CMPXCHG(Group.OTHER),
  ATOMICRMW(Group.OTHER),
  GETELEMENTPTR(Group.OTHER),
  FNEG(Group.OTHER),
  FREEZE(Group.OTHER),
  ICMP(Group.OTHER),
  FCMP(Group.OTHER),
  PHI(Group.OTHER),
  SELECT(Group.OTHER),
  CALL(Group.OTHER),
  VA_ARG(Group.OTHER),
  EXTRACTELEMENT(Group.OTHER),
  INSERTELEMENT(Group.OTHER),
  SHUFFLEVECTOR(Group.OTHER),
  EXTRACTVALUE(Group.OTHER),
  INSERTVALUE(Group.OTHER),
  LANDINGPAD(Group.PAD),
  CATCHPAD(Group.PAD),
  CLEANUPPAD(Group.PAD);

  private enum Group {
    TERMINATOR,
    INTEGER_BINARY,
    FLOAT_BINARY,
    CAST,
    PAD,
    OTHER
  }

  private final String keyword = name().toLowerCase(Locale.ROOT);
  private final Group group;

  Opcode(Group group) {
    this.group = group;
  }

  public boolean isTerminator() {
    return group == Group.TERMINATOR;
  }

  /** Whether it takes two numbers of one type and gives a third. */
  public boolean isBinary() {
    return group == Group.INTEGER_BINARY || group == Group.FLOAT_BINARY;
  }

  public boolean isFloatBinary() {
    return group == Group.FLOAT_BINARY;
  }

  public boolean isCast() {
    return group == Group.CAST;
  }

  /** Whether it begins a block that only an exception can reach. */
  public boolean isExceptionPad() {
    return this == CATCHSWITCH || group == Group.PAD;
  }

  @Override
  public String toString() {
    return keyword;
  }
}
