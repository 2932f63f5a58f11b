package dev.philab.memoryssa;

import dev.philab.ir.UseAfterEraseException;
import dev.philab.support.Interrupts;
import dev.philab.trace.Action;
import dev.philab.trace.Event;
import dev.philab.trace.Tracer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Removes accesses, and the MemoryPhis that become trivial by that.
 *
 * <pre>
 * remove(access):    queue = the MemoryPhis that merge it;  replace it
 *                    for each phi in the queue: tryRemove(phi)
 * tryRemove(phi):    if it is trivial:  users = the MemoryPhis that merge it;  replace it
 *                                       for each user that is still there: tryRemove(user)
 * </pre>
 *
 * <p>The policy decides what an entry of the queue is worth when its turn comes.
 */
final class Removal {
  private final MemorySsa ssa;
  private final Tracer tracer;
  private final OptimizePhisPolicy policy;
  private final Set<MemoryPhi> queue = new LinkedHashSet<>();
  private final List<MemoryPhi> removed = new ArrayList<>();

  Removal(MemorySsa ssa, Tracer tracer, OptimizePhisPolicy policy) {
    this.ssa = ssa;
    this.tracer = tracer;
    this.policy = policy;
  }

  /** Removes an access, and then looks at the candidates in their order. */
  List<MemoryPhi> remove(MemoryAccess access, List<MemoryPhi> candidates) {
    MemoryAccess replacement = replacementFor(access);
    if (access.isUsed()) {
      say(Action.ERASED, access, "%s goes, and its users get %s.", access, replacement);
    } else {
      say(Action.ERASED, access, "%s goes. Nothing uses it.", access);
    }
    ssa.replace(access, replacement, ssa.function().step());
    return removeTrivial(candidates);
  }

  /** Returns the MemoryPhis that went, in that order. */
  List<MemoryPhi> removeTrivial(Collection<MemoryPhi> candidates) {
    candidates.forEach(this::enqueue);
    while (!queue.isEmpty()) {
      MemoryPhi next = queue.iterator().next();
      queue.remove(next);
      dereference(next).ifPresent(this::tryRemove);
    }
    return removed;
  }

  private static MemoryAccess replacementFor(MemoryAccess access) {
    if (access instanceof MemoryUseOrDef located) {
      return located.definingAccess();
    }
    if (access instanceof MemoryPhi phi) {
      return phi.trivialValue()
          .orElseThrow(
              () ->
                  new IllegalArgumentException(
                      "cannot remove " + phi.text() + ": it merges different versions of memory"));
    }
    throw new IllegalArgumentException("cannot remove liveOnEntry");
  }

  private void enqueue(MemoryPhi phi) {
    boolean filters =
        policy == OptimizePhisPolicy.PREFILTER || policy == OptimizePhisPolicy.ASSERTING;
    if (filters && phi.trivialValue().isEmpty()) {
      say(Action.KEPT, phi, "%s in %s is not trivial now, so it is not queued.", phi, phi.block());
    } else if (queue.add(phi)) {
      say(
          Action.VISITED,
          phi,
          "%s in %s is queued, since an entry of it has changed.",
          phi,
          phi.block());
    }
  }

  /** The MemoryPhi that an entry of the queue stands for by now. */
  private Optional<MemoryPhi> dereference(MemoryPhi entry) {
    if (!entry.isRemoved()) {
      return Optional.of(entry);
    }
    if (policy == OptimizePhisPolicy.WEAK) {
      say(Action.VISITED, entry, "The weak handle to %s is empty by now, and is skipped.", entry);
      return Optional.empty();
    }
    if (policy != OptimizePhisPolicy.TRACKING) {
      say(Action.FOUND, entry, "Next in the queue is %s, which has been erased.", entry);
      entry.checkAlive();
    }
    MemoryAccess heir = entry.heir();
    say(Action.FOUND, entry, "The tracking handle to %s has followed it to %s.", entry, heir);
    if (heir instanceof MemoryPhi phi) {
      return Optional.of(phi);
    }
    throw entry.useAfterErase("its tracking handle now holds " + heir + ", which is no MemoryPhi");
  }

  private void tryRemove(MemoryPhi first) {
    Deque<MemoryPhi> work = new ArrayDeque<>(List.of(first));
    while (!work.isEmpty()) {
      Interrupts.poll();
      MemoryPhi phi = work.pop();
      if (phi.isRemoved()) {
        continue;
      }
      Optional<MemoryAccess> only = phi.trivialValue();
      if (only.isEmpty()) {
        say(Action.KEPT, phi, "%s merges different versions, and stays for now.", phi);
      } else {
        List<MemoryPhi> users = phi.mergingPhis();
        erase(phi, only.get(), first);
        for (int i = users.size() - 1; i >= 0; i--) {
          work.push(users.get(i));
        }
      }
    }
  }

  private void erase(MemoryPhi phi, MemoryAccess only, MemoryPhi cause) {
    boolean waits = queue.contains(phi);
    say(
        Action.ERASED,
        phi,
        "%s%s in %s merges only %s, which takes its place.%s",
        phi == cause ? "" : "Recursion: ",
        phi,
        phi.block(),
        only,
        waits ? " It is still in the queue." : "");
    String step =
        phi == cause
            ? ssa.function().step()
            : ssa.function().step() + ", in the recursion from " + cause;
    if (waits && policy == OptimizePhisPolicy.ASSERTING) {
      throw new UseAfterEraseException(
          phi.toString(), step, "its asserting handle, still in the queue, stops the erasure");
    }
    ssa.replace(phi, only, step);
    removed.add(phi);
  }

  private void say(Action action, MemoryAccess access, String format, Object... arguments) {
    tracer.report(
        action,
        () -> {
          Event event = access.event(format, arguments);
          return queue.isEmpty() ? event : event.with("queue", queue);
        });
  }
}
