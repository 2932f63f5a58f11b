package dev.philab.verify;

import dev.philab.ir.BasicBlock;
import dev.philab.ir.Instruction;
import dev.philab.ir.Use;

/**
 * Control enters a block at the top and leaves it at the bottom, and never returns to the entry.
 */
record BlockRules(Faults faults) {
  void checkEntry(BasicBlock entry) {
    for (Use use : entry.uses()) {
      faults.at(
          use,
          "nothing may branch to the entry block %s; put a new entry block before it"
              .formatted(entry));
    }
  }

  void checkEnd(BasicBlock block) {
    if (!block.hasTerminator()) {
      faults.at(block, block + " does not end with a terminator, such as br or ret");
    }
  }

  void checkIsLast(Instruction terminator) {
    if (terminator.next() != null) {
      faults.at(
          terminator,
          "%s ends a block, but more instructions follow it in %s"
              .formatted(terminator.opcode(), terminator.block()));
    }
  }
}
