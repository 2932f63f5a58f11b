package dev.philab.transform.outofssa;

import static java.util.Objects.requireNonNull;

import dev.philab.ir.BasicBlock;
import dev.philab.ir.Instruction;

/** Where a group of copies goes. */
record Place(BasicBlock block, Kind kind) {
  /** In the order in which they run. */
  enum Kind {
    /** At the top, to take back copies that were made for an exception that did not come here. */
    UNDO,
    /** At the top, below any PHIs and exception pad. */
    TOP,
    /** Just before the terminator. */
    END
  }

  /** The instruction that the copies go before, as the block is now. */
  Instruction next() {
    return kind == Kind.END ? block.terminator() : requireNonNull(block.firstInsertionPoint());
  }

  @Override
  public String toString() {
    return (kind == Kind.END ? "the end of " : "the top of ") + block;
  }
}
