package dev.philab.ssa.update;

import dev.philab.support.Interrupts;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Drops each merge of only one value and itself, and then those that this makes trivial.
 *
 * <p><b>Paper:</b> Braun et al., "Simple and Efficient Construction of Static Single Assignment
 * Form" (2013): {@code tryRemoveTrivialPhi}.
 *
 * <p><b>LLVM:</b> {@code MemorySSAUpdater::tryRemoveTrivialPhi}, for MemoryPhis.
 *
 * <p><b>Ours differs</b> in working on planned merges, so that no PHI is inserted only to be
 * erased, and in also dropping a cycle that no definition feeds.
 */
final class TrivialMerges {
  private final Plan plan;
  private final Map<Merge, List<Merge>> users = new HashMap<>();

  TrivialMerges(Plan plan) {
    this.plan = plan;
  }

  /** Takes note of a merge that has just got its last operand. */
  void completed(Merge merge) {
    merge.operands().forEach(operand -> addUsers(operand, List.of(merge)));
    tryRemoveTrivialPhi(List.of(merge));
  }

  /**
   * Drops the merges that no definition feeds. In an irreducible cycle they may feed each other, so
   * that none is trivial by itself.
   */
  void dropUndefined(List<Merge> merges) {
    List<Merge> open = merges.stream().filter(merge -> !merge.isReplaced()).toList();
    Set<Merge> unfed = new LinkedHashSet<>(open);
    Deque<Merge> worklist = new ArrayDeque<>();
    open.stream().filter(TrivialMerges::hasDefinedOperand).forEach(worklist::add);
    while (!worklist.isEmpty()) {
      Interrupts.poll();
      Merge merge = worklist.remove();
      if (unfed.remove(merge)) {
        worklist.addAll(usersOf(merge));
      }
    }
    for (Merge merge : unfed) {
      merge.replaceWith(plan.variable().undefined());
      plan.narrator().droppedUnfed(merge.block());
    }
    unfed.forEach(merge -> tryRemoveTrivialPhi(usersOf(merge)));
  }

  private static boolean hasDefinedOperand(Merge merge) {
    return merge.operands().stream()
        .anyMatch(each -> each instanceof Reaching.Known known && known.isDefined());
  }

  private void tryRemoveTrivialPhi(List<Merge> suspects) {
    Deque<Merge> worklist = new ArrayDeque<>(suspects);
    while (!worklist.isEmpty()) {
      Interrupts.poll();
      Merge merge = worklist.pop();
      if (merge.isReplaced()) {
        continue;
      }
      Reaching only = uniqueValue(merge);
      if (only != null) {
        merge.replaceWith(only);
        plan.narrator().droppedTrivial(merge.block(), only);
        List<Merge> affected = usersOf(merge).stream().filter(user -> !user.isReplaced()).toList();
        addUsers(only, affected);
        worklist.addAll(affected);
      }
    }
  }

  /** Like {@code Phi.uniqueValue}, which cannot be used: a merge is not in the IR. */
  private @Nullable Reaching uniqueValue(Merge merge) {
    Reaching only = null;
    for (Reaching operand : merge.operands()) {
      if (!operand.equals(merge) && !operand.equals(only)) {
        if (only != null) {
          return null;
        }
        only = operand;
      }
    }
    return only == null ? plan.variable().undefined() : only;
  }

  private List<Merge> usersOf(Merge merge) {
    return users.getOrDefault(merge, List.of());
  }

  private void addUsers(Reaching operand, List<Merge> more) {
    if (operand instanceof Merge merge) {
      users.computeIfAbsent(merge, unused -> new ArrayList<>()).addAll(more);
    }
  }
}
