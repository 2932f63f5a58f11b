package dev.philab.kernel.cell;

import dev.philab.internal.Threads;

/** The threads on which the code of a cell runs. */
public final class CellThreads {
  private static final long STACK_BYTES = 64L << 20;

  private CellThreads() {}

  /** An unstarted thread with a deep stack, which does not keep the kernel from exiting. */
  public static Thread create(Runnable work, String name) {
    return Threads.daemon(name, STACK_BYTES, work);
  }
}
