package dev.philab.internal;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** Making threads, waiting for them, and handing on what went wrong on them. */
public final class Threads {
  /** How long to wait for work that does not poll for interrupts. */
  public static final Duration PATIENCE = Duration.ofSeconds(5);

  private Threads() {}

  /** An unstarted thread that does not keep the program from exiting. */
  public static Thread daemon(String name, Runnable work) {
    return daemon(name, 0, work);
  }

  /** The same with a stack of this size, or of the usual one for 0. */
  public static Thread daemon(String name, long stackBytes, Runnable work) {
    Thread thread = new Thread(null, work, name, stackBytes);
    thread.setDaemon(true);
    return thread;
  }

  /**
   * Gives interrupted threads some time to end. An earlier interrupt of this thread is kept, and
   * only a new one ends the wait.
   */
  public static void awaitEnd(List<Thread> threads) {
    boolean interrupted = Thread.interrupted();
    try {
      for (Thread thread : threads) {
        thread.join(PATIENCE.toMillis());
      }
    } catch (InterruptedException again) {
      interrupted = true;
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  /** What to throw when a wait is interrupted. It sets this thread's interrupt flag again. */
  public static CancellationException cancelled() {
    Thread.currentThread().interrupt();
    return new CancellationException("interrupted");
  }

  /** What another thread threw, for this one to throw. An error is thrown from here. */
  public static RuntimeException unchecked(@Nullable Throwable thrown) {
    if (thrown instanceof Error error) {
      throw error;
    }
    return thrown instanceof RuntimeException cause ? cause : new IllegalStateException(thrown);
  }
}
