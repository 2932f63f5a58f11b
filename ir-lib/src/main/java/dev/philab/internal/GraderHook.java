package dev.philab.internal;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;

/**
 * Tells a grader what the code under test is about to do, so that it can tell a student's own work
 * from a call of the built-in one. All threads count, as that code may start some.
 */
public final class GraderHook {
  /** An edit of a function, or a question to the instruction simplifier. It has no name. */
  public static final GraderHook REWRITE = new GraderHook();

  /** The setting up of a dataflow analysis, by its name. */
  public static final GraderHook ANALYSIS = new GraderHook();

  private final List<Consumer<String>> listeners = new CopyOnWriteArrayList<>();

  private GraderHook() {}

  /** Runs the listeners on this thread. They may throw to stop it. */
  public void announce(String name) {
    if (!listeners.isEmpty()) {
      listeners.forEach(listener -> listener.accept(name));
    }
  }

  /** Does some work, during which the listener hears of each announcement. */
  public void listen(Consumer<String> listener, Runnable work) {
    listeners.add(listener);
    try {
      work.run();
    } finally {
      listeners.remove(listener);
    }
  }

  /** Ends each {@link #listen} of this listener early, for work that has been left running. */
  public void dismiss(Consumer<String> listener) {
    listeners.removeIf(listener::equals);
  }
}
