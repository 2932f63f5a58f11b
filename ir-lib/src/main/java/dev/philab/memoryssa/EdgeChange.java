package dev.philab.memoryssa;

import dev.philab.ir.BasicBlock;

/** The edges from one block to another, of which an edit has made more or fewer. */
public record EdgeChange(BasicBlock from, BasicBlock to) {
  private static final int WIDE = 16;

  /** Whether such an edge is there now. One of many cases is sooner found from its target. */
  boolean exists() {
    boolean isWide = from.hasTerminator() && from.terminator().operandCount() > WIDE;
    return (isWide && !to.isErased())
        ? to.predecessors().contains(from)
        : from.successors().contains(to);
  }
}
