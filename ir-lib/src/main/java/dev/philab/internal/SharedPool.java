package dev.philab.internal;

import dev.philab.support.Interrupts;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/**
 * The threads that help a caller with many short jobs. The caller works too, and waits only for
 * jobs that have begun. So a busy pool delays nobody, and a job may use the pool itself.
 */
public final class SharedPool {
  private static final String THREAD_NAME = "philab-shared";
  private static final int IDLE_SECONDS = 60;
  private static final int ITEMS_PER_THREAD = 8;
  private static final Executor POOL = newPool();

  private SharedPool() {}

  private static Executor newPool() {
    int size = Math.max(1, Runtime.getRuntime().availableProcessors() - 1);
    ThreadPoolExecutor pool =
        new ThreadPoolExecutor(
            size,
            size,
            IDLE_SECONDS,
            TimeUnit.SECONDS,
            new LinkedBlockingQueue<>(),
            work -> Threads.daemon(THREAD_NAME, work));
    pool.allowCoreThreadTimeOut(true);
    return pool;
  }

  /**
   * The result of a job for each item, on all processors if there are many items. The jobs must
   * share nothing that changes. If several throw, it is the first item's exception that comes out,
   * and the jobs that still run are interrupted.
   */
  public static <T, R> List<R> map(List<T> items, Function<T, R> job) {
    int count =
        Math.min(Runtime.getRuntime().availableProcessors(), items.size() / ITEMS_PER_THREAD);
    return count <= 1 ? items.stream().map(job).toList() : map(items, count - 1, job);
  }

  static <T, R> List<R> map(List<T> items, int helpers, Function<T, R> job) {
    List<FutureTask<R>> tasks = new ArrayList<>(items.size());
    for (T item : items) {
      tasks.add(new FutureTask<>(() -> job.apply(item)));
    }
    // Each thread goes through all the tasks: running one that another has taken does nothing.
    for (int i = 0; i < helpers; i++) {
      POOL.execute(() -> tasks.forEach(FutureTask::run));
    }
    List<R> results = new ArrayList<>(tasks.size());
    try {
      int next = 0;
      for (FutureTask<R> wanted : tasks) {
        while (!wanted.isDone() && next < tasks.size()) {
          Interrupts.poll();
          tasks.get(next++).run();
        }
        Interrupts.poll();
        results.add(wanted.get());
      }
      return results;
    } catch (InterruptedException e) {
      throw Threads.cancelled();
    } catch (ExecutionException e) {
      throw Threads.unchecked(e.getCause());
    } finally {
      // From the end, so that an interrupted helper finds nothing more to begin.
      for (int i = tasks.size() - 1; i >= results.size(); i--) {
        tasks.get(i).cancel(true);
      }
    }
  }
}
