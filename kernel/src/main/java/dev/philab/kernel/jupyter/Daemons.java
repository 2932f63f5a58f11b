package dev.philab.kernel.jupyter;

import dev.philab.internal.Threads;
import java.util.concurrent.locks.LockSupport;

/**
 * Threads that outlast a full heap. When a cell fills it, the error goes to whichever thread
 * allocates next, though it is the cell's own failure that frees the memory.
 */
final class Daemons {
  private Daemons() {}

  /** An unstarted thread for a loop, which it enters again after each {@link OutOfMemoryError}. */
  static Thread create(Runnable loop, String name) {
    return Threads.daemon(name, () -> persist(loop));
  }

  private static void persist(Runnable loop) {
    long pauseNanos = 0;
    while (true) {
      // Not in the handler: linking a call for the first time needs memory, as logging would.
      LockSupport.parkNanos(pauseNanos);
      try {
        loop.run();
        return;
      } catch (OutOfMemoryError e) {
        pauseNanos = 20_000_000;
      }
    }
  }
}
