package dev.philab.kernel.java;

import dev.philab.internal.Threads;
import dev.philab.kernel.cell.CellThreads;
import dev.philab.support.Interrupts;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps interrupts from the compiler: one that came while it read a jar would close the jar for
 * good. Work runs on a thread of its own, which gets the caller's interrupt only where it allows.
 */
final class Interruption {

  private static final String THREAD_NAME = "philab-java";

  private @Nullable Thread allowing;
  private boolean requested;

  /** Does the work, and waits for its end even if this thread is interrupted. */
  <T> T shield(Supplier<T> work) {
    FutureTask<T> task = new FutureTask<>(work::get);
    CellThreads.create(task, THREAD_NAME).start();
    try {
      return await(task);
    } catch (ExecutionException e) {
      throw Threads.unchecked(e.getCause());
    } finally {
      handBack();
    }
  }

  /** From now on the work's thread is interrupted if the caller's is, or has been. */
  synchronized void allow() {
    allowing = Thread.currentThread();
    if (requested) {
      allowing.interrupt();
    }
  }

  synchronized void defer() {
    allowing = null;
    Thread.interrupted();
  }

  /** Whether this thread is doing shielded work, and is not in the code of a cell. */
  synchronized boolean isInCompiler() {
    return Thread.currentThread().getName().equals(THREAD_NAME) && allowing == null;
  }

  /** Like {@link Interrupts#poll}, for where interrupts are deferred. */
  synchronized void poll() {
    if (requested) {
      throw new CancellationException("interrupted");
    }
  }

  private <T> T await(Future<T> task) throws ExecutionException {
    while (true) {
      try {
        return task.get();
      } catch (InterruptedException e) {
        request();
      }
    }
  }

  private synchronized void request() {
    requested = true;
    if (allowing != null) {
      allowing.interrupt();
    }
  }

  private synchronized void handBack() {
    if (requested) {
      requested = false;
      Thread.currentThread().interrupt();
    }
  }
}
