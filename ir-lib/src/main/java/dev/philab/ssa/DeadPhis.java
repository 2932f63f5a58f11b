package dev.philab.ssa;

import dev.philab.ir.Phi;
import dev.philab.ir.Use;
import dev.philab.ir.Value;
import dev.philab.support.Interrupts;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Finds the PHIs that nothing needs, by marking those that something does.
 *
 * <p><b>Paper:</b> none; it is the mark phase of mark and sweep.
 *
 * <p><b>LLVM:</b> {@code RecursivelyDeleteDeadPHINode}.
 *
 * <p><b>Ours differs</b> in following every use. LLVM follows a chain in which each value has one
 * user.
 */
public final class DeadPhis {
  private DeadPhis() {}

  /**
   * Those of {@code candidates} from which no chain of uses leads to anything but a candidate, in
   * the order given. So a cycle of PHIs that only feed each other is dead.
   */
  public static List<Phi> among(Collection<Phi> candidates) {
    if (allHaveRealUsers(candidates)) {
      return List.of();
    }
    Set<Phi> unmarked = new LinkedHashSet<>(candidates);
    Deque<Phi> live = new ArrayDeque<>();
    for (Phi phi : candidates) {
      if (hasUserOutside(phi, unmarked)) {
        live.add(phi);
      }
    }
    for (Phi phi : live) {
      unmarked.remove(phi);
    }
    while (!live.isEmpty() && !unmarked.isEmpty()) {
      Interrupts.poll();
      for (Value operand : live.remove().operands()) {
        if (operand instanceof Phi phi && unmarked.remove(phi)) {
          live.add(phi);
        }
      }
    }
    return List.copyOf(unmarked);
  }

  /** That is the common case, and it takes no set to find it. */
  private static boolean allHaveRealUsers(Collection<Phi> phis) {
    for (Phi phi : phis) {
      Use use = phi.firstUse();
      while (use != null && use.user() instanceof Phi) {
        use = use.nextUse();
      }
      if (use == null) {
        return false;
      }
    }
    return true;
  }

  private static boolean hasUserOutside(Phi phi, Set<Phi> phis) {
    for (Use use = phi.firstUse(); use != null; use = use.nextUse()) {
      if (!phis.contains(use.user())) {
        return true;
      }
    }
    return false;
  }
}
