package dev.philab.memoryssa;

import dev.philab.ir.Instruction;
import java.util.List;
import java.util.Optional;

/** The access of an instruction. */
public abstract sealed class MemoryUseOrDef extends MemoryAccess permits MemoryUse, MemoryDef {
  final Instruction instruction;
  final Operand defining = new Operand(this);
  final Operand clobber = new Operand(this);

  MemoryUseOrDef(MemorySsa owner, int number, Instruction instruction) {
    super(owner, number, instruction.block());
    this.instruction = instruction;
  }

  public final Instruction instruction() {
    checkAlive();
    return instruction;
  }

  /**
   * The version of memory that the instruction finds: the nearest MemoryDef or MemoryPhi above it,
   * whatever that writes. Unlike in LLVM, finding the clobber never changes this.
   */
  public final MemoryAccess definingAccess() {
    checkAlive();
    return defining.value();
  }

  /** What {@link ClobberWalker#clobber(MemoryUseOrDef)} answered, if that is still known. */
  public final Optional<MemoryAccess> cachedClobber() {
    checkAlive();
    return clobber.isSet() ? Optional.of(clobber.value()) : Optional.empty();
  }

  @Override
  public final String formula() {
    String kind = this instanceof MemoryUse ? "MemoryUse" : number() + " = MemoryDef";
    return kind + "(" + definingAccess().reference() + ")";
  }

  final void setDefiningAccess(MemoryAccess version) {
    defining.moveTo(version.defined());
  }

  final void cacheClobber(MemoryAccess version) {
    if (!clobber.isSet()) {
      owner.clobbers.note(this);
    }
    clobber.moveTo(version.clobbered());
  }

  @Override
  final List<Operand> operands() {
    return List.of(defining, clobber);
  }
}
