package dev.philab.kernel.jupyter;

import dev.philab.kernel.cell.CellThreads;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/**
 * Runs the evaluator's calls, one at a time, each on a thread of its own. So an interrupt reaches
 * neither a socket nor a later cell, and the memory of a deep stack is given back.
 */
final class Worker {
  static final long TICK_MILLIS = 50;

  private @Nullable Thread running;
  private boolean interrupted;
  private volatile boolean abandoned;

  /** Forgets earlier interrupts. One that comes after this stops the next call, even unstarted. */
  synchronized void beginRequest() {
    interrupted = false;
  }

  synchronized void interrupt() {
    interrupted = true;
    if (running != null) {
      running.interrupt();
    }
  }

  /** Whether there has been an interrupt since the request began. */
  synchronized boolean isInterrupted() {
    return interrupted;
  }

  /** Interrupts the call and stops waiting for it, since the kernel is about to exit. */
  void abandon() {
    abandoned = true;
    interrupt();
  }

  /**
   * Does the work and waits for it, calling {@code tick} now and then on the waiting thread.
   *
   * @return how it failed, if it did
   */
  Optional<Failure> run(Runnable work, Runnable tick) {
    Call call = new Call(work);
    Thread thread = CellThreads.create(call, "philab-cell");
    HeapWatch heap = new HeapWatch();
    Runnable watch =
        () -> {
          if (!call.starved && heap.isFull()) {
            call.starved = true;
            thread.interrupt();
          }
          tick.run();
        };
    start(thread);
    while (!awaitEnd(thread, watch)) {
      if (abandoned) {
        return Optional.of(Failure.of(new CancellationException()));
      }
    }
    return Optional.ofNullable(call.thrown)
        .map(thrown -> Failure.of(call.starved ? new OutOfMemoryError() : thrown));
  }

  private synchronized void start(Thread thread) {
    running = thread;
    if (interrupted) {
      thread.interrupt();
    }
    thread.start();
  }

  private static boolean awaitEnd(Thread thread, Runnable tick) {
    try {
      thread.join(TICK_MILLIS);
      if (!thread.isAlive()) {
        return true;
      }
      tick.run();
      return false;
    } catch (OutOfMemoryError e) {
      // The cell has filled the heap, and is about to fail and free it. Calls must not overlap.
      return false;
    } catch (InterruptedException e) {
      throw new IllegalStateException("a socket's thread was interrupted", e);
    }
  }

  /** Keeps what the work throws without allocating, as the heap may be full. */
  private static final class Call implements Runnable {
    private final Runnable work;
    private @Nullable Throwable thrown;

    /** Whether it was interrupted because it filled the heap. */
    private boolean starved;

    Call(Runnable work) {
      this.work = work;
    }

    @Override
    public void run() {
      try {
        work.run();
      } catch (Throwable e) {
        thrown = e;
      }
    }
  }
}
