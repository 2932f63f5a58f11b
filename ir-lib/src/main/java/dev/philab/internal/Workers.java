package dev.philab.internal;

import dev.philab.support.Interrupts;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Predicate;

/** Threads that run jobs ahead of time, and whose results are taken in the order of the jobs. */
public final class Workers implements AutoCloseable {
  public static final String THREAD_NAME = "philab-worker";

  private final List<Thread> threads = new CopyOnWriteArrayList<>();
  private final ExecutorService pool;
  private final int lookahead;
  private final long start = System.nanoTime();
  private final Duration budget;

  /** So many threads, for jobs that must all be done within the budget. */
  public Workers(int count, Duration budget) {
    this(count, 4 * count, budget);
  }

  private Workers(int count, int lookahead, Duration budget) {
    this.pool = Executors.newFixedThreadPool(count, this::newThread);
    this.lookahead = lookahead;
    this.budget = budget;
  }

  /**
   * The result of a job for each item, on so many threads of its own. If several jobs throw, it is
   * the first item's exception that comes out. For short jobs, {@link SharedPool} costs less.
   */
  public static <T, R> List<R> map(List<T> items, int count, Function<T, R> job) {
    if (count <= 1) {
      return items.stream().map(job).toList();
    }
    List<R> results = new ArrayList<>();
    try (Workers workers = new Workers(count, items.size(), ChronoUnit.FOREVER.getDuration())) {
      workers.inOrder(items.size(), i -> job.apply(items.get(i)), results::add);
    } catch (TimeoutException e) {
      throw new AssertionError("there is no budget to run out", e);
    }
    return results;
  }

  private Thread newThread(Runnable work) {
    Thread thread = Threads.daemon(THREAD_NAME, work);
    threads.add(thread);
    return thread;
  }

  /**
   * Passes the results of the jobs from 0 up to {@code jobs} to the taker, while it returns true.
   *
   * @throws TimeoutException if the budget runs out first
   */
  public <T> void inOrder(int jobs, IntFunction<T> job, Predicate<T> taker)
      throws TimeoutException {
    Deque<Future<T>> pending = new ArrayDeque<>();
    int next = 0;
    try {
      while (next < jobs || !pending.isEmpty()) {
        while (next < jobs && pending.size() < lookahead) {
          int index = next++;
          pending.add(pool.submit(() -> job.apply(index)));
        }
        if (!taker.test(await(pending.remove()))) {
          return;
        }
      }
    } finally {
      pending.forEach(future -> future.cancel(true));
    }
  }

  private <T> T await(Future<T> future) throws TimeoutException {
    Interrupts.poll();
    Duration left = budget.minusNanos(System.nanoTime() - start);
    if (left.isNegative()) {
      throw new TimeoutException();
    }
    try {
      return future.get(TimeUnit.NANOSECONDS.convert(left), TimeUnit.NANOSECONDS);
    } catch (InterruptedException e) {
      throw Threads.cancelled();
    } catch (ExecutionException e) {
      throw Threads.unchecked(e.getCause());
    }
  }

  /** Interrupts the threads and waits for them, even if this thread has been interrupted. */
  @Override
  public void close() {
    pool.shutdownNow();
    Threads.awaitEnd(threads);
  }
}
