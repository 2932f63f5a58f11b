package dev.philab.memoryssa;

import static java.util.Objects.requireNonNull;

import dev.philab.ir.BasicBlock;
import dev.philab.ir.Function;
import dev.philab.ir.Global;
import dev.philab.ir.Instruction;
import dev.philab.ir.IrModule;
import dev.philab.ir.LocalValue;
import dev.philab.ir.MetadataTable;
import dev.philab.support.Interrupts;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Copies a MemorySSA so exactly that any update does the same to the copy as to the original. */
final class MemorySsaCopier {
  private final MemorySsa original;
  private final MemorySsa copy;
  private final Map<Operand, Operand> operandTwins = new HashMap<>();

  MemorySsaCopier(MemorySsa original, MemorySsa empty) {
    this.original = original;
    this.copy = empty;
  }

  /** Whether all that alias analysis could read in one module is the same in a later one. */
  static boolean keepsMeaning(IrModule old, IrModule later) {
    if (old.equals(later)) {
      return true;
    }
    for (Global global : old.globals()) {
      Global now = later.global(global.symbol()).orElse(null);
      boolean same =
          (global instanceof Function before && now instanceof Function after)
              ? before.header().equals(after.header())
                  && before.isDeclaration() == after.isDeclaration()
              : global.equals(now);
      if (!same) {
        return false;
      }
    }
    MetadataTable table = later.metadata();
    return old.preamble().dataLayout().equals(later.preamble().dataLayout())
        && old.preamble().triple().equals(later.preamble().triple())
        && (table.equals(old.metadata())
            || table.numbered().entrySet().containsAll(old.metadata().numbered().entrySet()));
  }

  MemorySsa copy() {
    copy.nextNumber = original.nextNumber;
    List<MemoryAccess> accesses = original.accesses();
    List<MemoryAccess> twins = accesses.stream().map(this::duplicate).toList();
    // Only now does every operand have a twin. Going by use lists keeps them in order.
    copyUses(original.liveOnEntry(), copy.liveOnEntry());
    for (int i = 0; i < accesses.size(); i++) {
      copy.add(twins.get(i));
      copyUses(accesses.get(i), twins.get(i));
    }
    copy.reachable.addAll(original.reachable);
    for (BasicBlock block : original.function().blocks()) {
      int arriving = original.list(block).arriving().number();
      copy.list(twinOf(block)).setArriving(copy.withNumber(arriving).orElseThrow());
    }
    return copy;
  }

  private MemoryAccess duplicate(MemoryAccess access) {
    Interrupts.poll();
    MemoryAccess twin;
    if (access instanceof MemoryPhi phi) {
      MemoryPhi merge = new MemoryPhi(copy, phi.number(), twinOf(phi.block()));
      phi.incoming().forEach(entry -> merge.addEdge(twinOf(entry.block())));
      twin = merge;
    } else {
      Instruction instruction = twinOf(((MemoryUseOrDef) access).instruction());
      twin =
          access instanceof MemoryDef
              ? new MemoryDef(copy, access.number(), instruction)
              : new MemoryUse(copy, instruction);
    }
    List<Operand> operands = access.operands();
    for (int i = 0; i < operands.size(); i++) {
      operandTwins.put(operands.get(i), twin.operands().get(i));
    }
    return twin;
  }

  private void copyUses(MemoryAccess access, MemoryAccess twin) {
    copyList(access.defined(), twin.defined());
    copyList(access.merged(), twin.merged());
    for (Operand cached : access.clobbered().operands()) {
      ((MemoryUseOrDef) requireNonNull(operandTwins.get(cached)).user).cacheClobber(twin);
    }
  }

  private void copyList(OperandList from, OperandList to) {
    from.operands().forEach(operand -> requireNonNull(operandTwins.get(operand)).moveTo(to));
  }

  private BasicBlock twinOf(BasicBlock block) {
    block.checkAlive();
    return copy.function().blockWithId(block.id()).orElseThrow(() -> missing(block));
  }

  private Instruction twinOf(Instruction instruction) {
    instruction.checkAlive();
    if (copy.function().valueWithId(instruction.id()).orElse(null) instanceof Instruction twin
        && twin.opcode() == instruction.opcode()) {
      return twin;
    }
    throw missing(instruction);
  }

  private IllegalArgumentException missing(LocalValue value) {
    return new IllegalArgumentException(
        copy.function()
            + " is not an unedited copy of "
            + original.function()
            + ": it lacks "
            + value);
  }
}
