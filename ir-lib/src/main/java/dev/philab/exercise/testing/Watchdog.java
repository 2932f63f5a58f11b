package dev.philab.exercise.testing;

import dev.philab.internal.Threads;
import dev.philab.internal.Workers;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Does work on a thread of its own, and interrupts the parts of it that go on for too long. What
 * counts is that thread's processor time and the time for which it waits, so a busy machine does
 * not fail a pass.
 */
final class Watchdog {
  private static final Duration TICK = Duration.ofMillis(10);
  private static final long STACK_BYTES = 8L << 20;

  /**
   * A thread that waits for input seems to run, so the clock ends it at this multiple of a limit.
   */
  private static final int CLOCK_FACTOR = 60;

  /** A part has used up its time. The message is its name. */
  static final class Expired extends RuntimeException {
    private static final long serialVersionUID = 1L;

    Expired(String name) {
      super(name);
    }
  }

  /** One limited part of the work. Times are in nanoseconds, and count from the first tick. */
  private static final class Part {
    final String name;
    final long limit;
    long processorAtStart = -1;
    long waited;
    long elapsed;
    long overdue;

    Part(String name, Duration limit) {
      this.name = name;
      this.limit = limit.toNanos();
    }
  }

  private final ThreadMXBean threads = ManagementFactory.getThreadMXBean();
  private @Nullable Part part;
  private boolean isOver;

  /**
   * Waits for the work, in which {@link #limit} may be called.
   *
   * @throws Expired if a part takes no notice of interrupts. Its thread, a daemon, is left behind.
   */
  <T> T supervise(Supplier<T> work) {
    FutureTask<T> task = new FutureTask<>(work::get);
    Thread worker = Threads.daemon(Workers.THREAD_NAME, STACK_BYTES, task);
    worker.start();
    try {
      while (true) {
        try {
          return task.get(TICK.toNanos(), TimeUnit.NANOSECONDS);
        } catch (TimeoutException e) {
          tick(worker);
        }
      }
    } catch (ExecutionException e) {
      throw Threads.unchecked(e.getCause());
    } catch (InterruptedException e) {
      cancel(worker);
      throw Threads.cancelled();
    }
  }

  /**
   * Runs a part of the work. An interrupt that the part makes itself does not outlast it.
   *
   * @return what it threw
   * @throws Expired if its time ran out
   */
  Optional<Throwable> limit(String name, Duration time, Runnable code) {
    Part own = new Part(name, time);
    begin(own);
    Optional<Throwable> thrown = Optional.empty();
    try {
      code.run();
    } catch (Throwable e) {
      thrown = Optional.of(e);
    }
    end(own);
    return thrown;
  }

  private synchronized void begin(Part next) {
    part = next;
  }

  private synchronized void end(Part own) {
    part = null;
    if (isOver) {
      throw new CancellationException("interrupted");
    }
    Thread.interrupted();
    if (own.overdue > 0) {
      throw new Expired(own.name);
    }
  }

  private synchronized void tick(Thread worker) {
    Part now = part;
    if (now == null) {
      return;
    }
    long processor =
        threads.isThreadCpuTimeSupported() ? threads.getThreadCpuTime(worker.getId()) : -1;
    if (now.elapsed == 0) {
      now.processorAtStart = processor;
    }
    now.elapsed += TICK.toNanos();
    now.waited += worker.getState() == Thread.State.RUNNABLE ? 0 : TICK.toNanos();
    long used = processor < 0 ? now.elapsed : processor - now.processorAtStart + now.waited;
    if (used > now.limit || now.elapsed / CLOCK_FACTOR > now.limit) {
      now.overdue += TICK.toNanos();
      worker.interrupt();
      if (now.overdue > Threads.PATIENCE.toNanos()) {
        isOver = true;
        throw new Expired(now.name);
      }
    }
  }

  private void cancel(Thread worker) {
    synchronized (this) {
      isOver = true;
      worker.interrupt();
    }
    Threads.awaitEnd(List.of(worker));
  }
}
