package dev.philab.memoryssa;

import dev.philab.ir.UseAfterEraseException;
import dev.philab.memoryssa.MemoryPhi.UnreachableEdges;
import dev.philab.support.Interrupts;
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
 * removeMemoryAccess(access): queue = the MemoryPhis that merge it;  replace it
 *                             for each phi in the queue: tryRemoveTrivialPhi(phi)
 * tryRemoveTrivialPhi(phi):   if it merges only one version:  replace it;  recursePhi(that version)
 * recursePhi(version):        for each use of it by a MemoryPhi, newest first:
 *                               tryRemoveTrivialPhi(that MemoryPhi, or what has replaced it since)
 * </pre>
 *
 * <p>The policy decides what happens if a queued MemoryPhi is erased before its turn.
 *
 * <p><b>Paper:</b> Braun et al., "Simple and Efficient Construction of Static Single Assignment
 * Form" (2013): {@code tryRemoveTrivialPhi}.
 *
 * <p><b>LLVM:</b> {@code MemorySSAUpdater::removeMemoryAccess}, {@code tryRemoveTrivialPhi} and
 * {@code recursePhi}.
 *
 * <p><b>Ours differs</b> in having a stack in place of the recursion, and by default in ignoring
 * edges from unreachable blocks.
 */
final class TrivialPhiRemoval {
  /**
   * LLVM goes through all uses of a version after each removal, which takes quadratic time. Of a
   * version with more uses than this, we take only those that no recursion has seen: a MemoryPhi
   * that has become trivial since has a new use. Both remove the same users in the same order. But
   * each use by a removed MemoryPhi also tries the version itself, so the shortcut can leave a
   * version that an earlier removal has kept although it was trivial.
   */
  private static final int MAX_USES_SEEN_AGAIN = 100;

  /** A MemoryPhi that the recursion has yet to try, because it used this version. */
  private record Visit(MemoryPhi user, MemoryAccess version) {}

  private final MemorySsa ssa;

  private final OptimizePhisPolicy policy;
  private final OptimizePhisRecursion recursion;
  private final UnreachableEdges edges;
  private final Set<MemoryPhi> queue = new LinkedHashSet<>();
  private final Deque<Visit> stack = new ArrayDeque<>(1);
  private final RemovalNarrator narrator;
  private final List<MemoryPhi> removed = new ArrayList<>();

  /** The removal of passes and edits, which is safe and leaves the fewest MemoryPhis. */
  TrivialPhiRemoval(MemorySsa ssa, Tracer tracer) {
    this(
        ssa, tracer, OptimizePhisPolicy.WEAK, OptimizePhisRecursion.LLVM, UnreachableEdges.IGNORED);
  }

  TrivialPhiRemoval(
      MemorySsa ssa,
      Tracer tracer,
      OptimizePhisPolicy policy,
      OptimizePhisRecursion recursion,
      UnreachableEdges edges) {
    this.ssa = ssa;
    this.narrator = new RemovalNarrator(tracer, queue);
    this.policy = policy;
    this.recursion = recursion;
    this.edges = edges;
  }

  /** Removes an access, and then looks at the candidates in their order. */
  List<MemoryPhi> removeMemoryAccess(MemoryAccess access, List<MemoryPhi> candidates) {
    MemoryAccess replacement = replacementFor(access);
    narrator.removing(access, replacement);
    boolean merged = access.isMerged();
    ssa.replace(access, replacement, ssa.function().step());
    if (merged && replacement instanceof MemoryPhi phi) {
      // By merging itself, it may have become trivial without a new use of its one version.
      phi.trivialValue().ifPresent(version -> version.merged().markAllUnseen());
    }
    return tryRemoveTrivialPhis(candidates);
  }

  /** Returns the MemoryPhis that went, in that order. */
  List<MemoryPhi> tryRemoveTrivialPhis(Collection<MemoryPhi> candidates) {
    candidates.forEach(this::enqueue);
    while (!queue.isEmpty()) {
      MemoryPhi next = queue.iterator().next();
      queue.remove(next);
      dereference(next).ifPresent(this::removeRecursively);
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
    if (filters && phi.trivialValue(edges).isEmpty()) {
      narrator.notQueued(phi);
    } else if (queue.add(phi)) {
      narrator.queued(phi);
    }
  }

  /** The MemoryPhi that an entry of the queue stands for by now. */
  private Optional<MemoryPhi> dereference(MemoryPhi entry) {
    if (!entry.isRemoved()) {
      return Optional.of(entry);
    }
    if (policy == OptimizePhisPolicy.WEAK) {
      narrator.skippedWeakHandle(entry);
      return Optional.empty();
    }
    if (policy != OptimizePhisPolicy.TRACKING) {
      narrator.foundErased(entry);
      entry.checkAlive();
    }
    MemoryAccess replacement = entry.currentReplacement();
    narrator.followedHandle(entry, replacement);
    if (replacement instanceof MemoryPhi phi) {
      return Optional.of(phi);
    }
    throw entry.useAfterErase(
        "its tracking handle now holds " + replacement + ", which is no MemoryPhi");
  }

  private void removeRecursively(MemoryPhi queued) {
    narrator.tryingQueued(queued);
    tryRemoveTrivialPhi(queued, queued);
    while (!stack.isEmpty()) {
      Interrupts.poll();
      Visit visit = stack.pop();
      MemoryPhi user = visit.user();
      if (!user.isRemoved()) {
        narrator.tryingUserOf(visit.version());
        tryRemoveTrivialPhi(user, queued);
      } else if (recursion == OptimizePhisRecursion.LLVM
          && user.currentReplacement() instanceof MemoryPhi replacement) {
        // recursePhi holds the users in tracking handles.
        narrator.tryingReplacementOf(user);
        tryRemoveTrivialPhi(replacement, queued);
      }
    }
  }

  private void tryRemoveTrivialPhi(MemoryPhi phi, MemoryPhi cause) {
    MemoryAccess only = phi.trivialValue(edges).orElse(null);
    if (only == null) {
      narrator.kept(phi);
    } else if (recursion == OptimizePhisRecursion.LLVM) {
      erase(phi, only, cause);
      recursePhi(only);
    } else {
      List<MemoryPhi> users = phi.mergingPhis();
      erase(phi, only, cause);
      for (int i = users.size() - 1; i >= 0; i--) {
        stack.push(new Visit(users.get(i), phi));
      }
    }
  }

  private void recursePhi(MemoryAccess version) {
    if (version.merged().size() <= MAX_USES_SEEN_AGAIN) {
      version.merged().markAllUnseen();
    }
    for (Operand use : version.merged().takeUnseen()) {
      stack.push(new Visit((MemoryPhi) use.user, version));
    }
  }

  private void erase(MemoryPhi phi, MemoryAccess only, MemoryPhi cause) {
    narrator.erasing(phi, only);
    String step =
        phi == cause
            ? ssa.function().step()
            : ssa.function().step() + ", in the recursion from " + cause;
    if (queue.contains(phi) && policy == OptimizePhisPolicy.ASSERTING) {
      throw new UseAfterEraseException(
          phi.toString(), step, "its asserting handle, still in the queue, stops the erasure");
    }
    ssa.replace(phi, only, step);
    removed.add(phi);
  }
}
