package dev.philab.kernel.view.layout;

import dev.philab.internal.Workers;
import dev.philab.support.Interrupts;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/**
 * The one thread that runs ELK. A phase of a wide layout can take seconds and cannot be stopped, so
 * an interrupted caller leaves it behind. And ELK's classes initialise each other in a cycle, so
 * two threads could deadlock.
 */
final class LayoutThread {
  /** ELK's searches recurse over the graph. */
  private static final long STACK_BYTES = 64L << 20;

  private static final ExecutorService THREAD =
      new ThreadPoolExecutor(
          0, 1, 1, TimeUnit.MINUTES, new LinkedBlockingQueue<>(), LayoutThread::daemon);

  private LayoutThread() {}

  static Layout run(Callable<Layout> work) {
    Interrupts.poll();
    Future<Layout> result = THREAD.submit(work);
    try {
      return result.get();
    } catch (InterruptedException e) {
      result.cancel(true);
      Thread.currentThread().interrupt();
      throw new CancellationException("interrupted");
    } catch (ExecutionException e) {
      throw Workers.unwrapped(e);
    }
  }

  private static Thread daemon(Runnable work) {
    Thread thread = new Thread(null, work, "philab-layout", STACK_BYTES);
    thread.setDaemon(true);
    return thread;
  }
}
