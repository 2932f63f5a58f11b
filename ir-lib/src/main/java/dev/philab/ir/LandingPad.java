package dev.philab.ir;

import java.util.List;

/** Receives an exception. Each operand is a clause: a filter if it is an array, else a catch. */
public final class LandingPad extends Instruction {
  private final boolean cleanup;

  public LandingPad(Type type, boolean cleanup, List<? extends Value> clauses) {
    super(Opcode.LANDINGPAD, type, clauses);
    this.cleanup = cleanup;
  }

  private LandingPad(LandingPad original) {
    super(original);
    cleanup = original.cleanup;
  }

  /** Whether it is entered even when no clause matches. */
  public boolean isCleanup() {
    return cleanup;
  }

  @Override
  public Instruction duplicate() {
    return new LandingPad(this);
  }
}
