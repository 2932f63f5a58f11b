package dev.philab.ssa.update;

import static java.util.Objects.requireNonNull;

import dev.philab.ir.BasicBlock;
import dev.philab.ir.Instruction;
import dev.philab.ir.Phi;
import dev.philab.ir.Value;
import dev.philab.support.Interrupts;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Looks for an existing value or PHI that can replace a merge.
 *
 * <p>A PHI matches if each of its operands is what the merge expects. Where that is another merge,
 * the operand must be a PHI of that merge's block which matches in turn, and so on. Around a loop
 * the question comes back to the first PHI, so each PHI is assumed to match until an operand shows
 * otherwise, and the whole web is accepted or rejected together.
 *
 * <p><b>Paper:</b> none.
 *
 * <p><b>LLVM:</b> {@code FindSingularVal}, {@code FindExistingPHI} and {@code CheckIfPHIMatches} in
 * {@code SSAUpdaterImpl}.
 *
 * <p><b>Ours differs</b> in refusing a PHI that has flags, and in trying only the users of an
 * expected value where a block has many PHIs.
 */
final class ExistingPhis {
  /** Trying each of so many PHIs for each of as many variables would take quadratic time. */
  private static final int MANY = 32;

  private final Map<Merge, Phi> assumed = new LinkedHashMap<>();
  private final Deque<Merge> unchecked = new ArrayDeque<>();

  private ExistingPhis() {}

  /** Replaces the merge, and the rest of its web, if it can. Tells whether it is now replaced. */
  static boolean tryExisting(Merge merge, Plan plan) {
    return findSingularVal(merge, plan) || findExistingPhi(merge, plan) || merge.isReplaced();
  }

  private static boolean findSingularVal(Merge merge, Plan plan) {
    List<Reaching> operands = merge.operands();
    Reaching first = operands.get(0);
    boolean undecided = first instanceof Merge other && !other.needsPhi();
    if (undecided || !operands.stream().allMatch(first::sameAs)) {
      return false;
    }
    // Poison that was given as a definition must not be taken for the lack of one.
    merge.replaceWith(
        operands.stream()
            .filter(each -> !each.equals(plan.variable().undefined()))
            .findFirst()
            .orElse(first));
    plan.narrator().foundSingleValue(merge.block(), first);
    return true;
  }

  private static boolean findExistingPhi(Merge merge, Plan plan) {
    for (Phi phi : candidates(merge)) {
      if (merge.sameAs(Reaching.Known.of(phi))) {
        return true;
      }
      if (phi.type().equals(plan.variable().type) && tryWeb(merge, phi, plan)) {
        return true;
      }
    }
    return false;
  }

  /** The block's PHIs or, where there are many, those that use a value which the merge expects. */
  private static List<Phi> candidates(Merge merge) {
    BasicBlock block = merge.block();
    int phis = 0;
    for (Instruction at = block.first(); at instanceof Phi && phis < MANY; at = at.next()) {
      phis++;
    }
    if (phis == MANY) {
      for (Reaching operand : merge.operands()) {
        if (operand instanceof Reaching.Known known && known.value() instanceof Instruction value) {
          return value.users().stream()
              .filter(user -> user instanceof Phi && user.block().equals(block))
              .map(Phi.class::cast)
              .distinct()
              .sorted((one, other) -> one.comesBefore(other) ? -1 : 1)
              .toList();
        }
      }
    }
    return block.phis();
  }

  private static boolean tryWeb(Merge merge, Phi phi, Plan plan) {
    ExistingPhis web = new ExistingPhis();
    if (!web.checkIfPhiMatches(merge, phi)) {
      plan.narrator().rejectedPhi(phi, merge);
      return false;
    }
    web.assumed.forEach((each, match) -> each.replaceWith(Reaching.Known.of(match)));
    web.assumed.forEach((each, match) -> plan.narrator().reusedPhi(match, each));
    return true;
  }

  private boolean checkIfPhiMatches(Merge merge, Phi phi) {
    assumed.put(merge, phi);
    unchecked.push(merge);
    while (!unchecked.isEmpty()) {
      Interrupts.poll();
      Merge next = unchecked.pop();
      if (!operandsMatch(next, requireNonNull(assumed.get(next)))) {
        return false;
      }
    }
    return true;
  }

  private boolean operandsMatch(Merge merge, Phi phi) {
    // A flag such as nnan makes the PHI poison where the variable is not.
    if (!phi.flags().isEmpty() || !Plan.coversExactly(phi, merge.predecessors())) {
      return false;
    }
    Map<BasicBlock, Value> actual = new HashMap<>();
    for (int i = 0; i < phi.incomingCount(); i++) {
      actual.put(phi.incomingBlock(i), phi.incomingValue(i));
    }
    List<Reaching> expected = merge.operands();
    for (int i = 0; i < expected.size(); i++) {
      if (!canBe(expected.get(i), requireNonNull(actual.get(merge.predecessors().get(i))))) {
        return false;
      }
    }
    return true;
  }

  private boolean canBe(Reaching expected, Value actual) {
    if (!(expected instanceof Merge merge)) {
      return expected.sameAs(Reaching.Known.of(actual));
    }
    if (merge.needsPhi() || !(actual instanceof Phi phi) || !phi.block().equals(merge.block())) {
      return false;
    }
    Phi earlier = assumed.putIfAbsent(merge, phi);
    if (earlier == null) {
      unchecked.push(merge);
    }
    return earlier == null || earlier.equals(phi);
  }
}
