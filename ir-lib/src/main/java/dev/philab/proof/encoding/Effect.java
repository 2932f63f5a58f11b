package dev.philab.proof.encoding;

import dev.philab.ir.Instruction;
import dev.philab.proof.smt.Term;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Something that the rest of the program can see: a call, a volatile or atomic access, or the end
 * of the function. The two versions must have the same effects in the same order.
 *
 * @param number how many effects came before it in this stretch
 * @param kind what must be the same, apart from the operands
 * @param memories those that it can look at
 */
public record Effect(
    Instruction instruction,
    Term when,
    Term number,
    String kind,
    Promises promises,
    List<Scalar> operands,
    Map<Term, MemoryTerm> memories,
    Reach reach) {
  boolean hasTiedLanes() {
    return instruction.operands().stream().anyMatch(each -> each.type().member(0).isPresent())
        && UndefLanes.areTied(operands);
  }

  /** A rule that may keep this effect of the second from matching one of the first, as a remark. */
  public Optional<String> remarkAgainst(Effect first) {
    List<Scalar> changed =
        operands.stream().filter(each -> !first.operands.contains(each)).toList();
    if (!changed.isEmpty() && first.hasTiedLanes()) {
      return Optional.of(
          ", where one choice for undef may decide several lanes of the first at once");
    }
    return changed.stream().anyMatch(each -> NanTerms.isRepeated(each.base()))
        ? Optional.of(", where an operation that runs again may give another NaN")
        : Optional.empty();
  }

  /**
   * Which objects of the shared memory it can look at.
   *
   * @param objects those that it is given, if it reaches no others
   */
  public record Reach(Extent extent, List<Term> objects) {
    static final Reach ALL = new Reach(Extent.ALL, List.of());
    static final Reach CALLER = new Reach(Extent.ALL_BUT_SLOTS, List.of());

    /** The cases. */
    public enum Extent {
      ALL,
      ALL_BUT_SLOTS,
      GIVEN
    }
  }
}
