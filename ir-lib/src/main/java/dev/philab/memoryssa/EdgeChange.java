package dev.philab.memoryssa;

import dev.philab.ir.BasicBlock;

/** The edges from one block to another, of which an edit has made more or fewer. */
public record EdgeChange(BasicBlock from, BasicBlock to) {
  /** Whether such an edge is there now. */
  boolean exists() {
    return from.successors().contains(to);
  }
}
