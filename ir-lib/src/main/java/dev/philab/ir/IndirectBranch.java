package dev.philab.ir;

import java.util.List;

/** {@code indirectbr}: jumps to a {@link BlockAddress}, which must be that of a successor. */
public final class IndirectBranch extends Instruction {
  public IndirectBranch(Value address, List<BasicBlock> targets) {
    super(Opcode.INDIRECTBR, SimpleType.VOID, concat(address, targets));
  }

  private IndirectBranch(IndirectBranch original) {
    super(original);
  }

  public Value address() {
    return operand(0);
  }

  @Override
  public Instruction duplicate() {
    return new IndirectBranch(this);
  }
}
