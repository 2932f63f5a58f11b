package dev.philab.semantics;

import static dev.philab.semantics.ValuePatterns.isNumber;

import dev.philab.ir.Call;
import dev.philab.ir.Compare;
import dev.philab.ir.Intrinsic;
import dev.philab.semantics.InstructionSimplifier.Simplified;
import org.jspecify.annotations.Nullable;

/** The identities of the arithmetic intrinsics. */
record IntrinsicIdentities(SimplifyQuery query) {
  @Nullable Simplified simplify() {
    Intrinsic intrinsic = ((Call) query.instruction()).intrinsic().orElse(null);
    if (intrinsic == null) {
      return null;
    }
    return switch (intrinsic) {
      case SMAX -> extreme(intrinsic, Compare.Condition.SGE);
      case SMIN -> extreme(intrinsic, Compare.Condition.SLE);
      case UMAX -> extreme(intrinsic, Compare.Condition.UGE);
      case UMIN -> extreme(intrinsic, Compare.Condition.ULE);
      case ABS ->
          query.range(query.operand(0)).signedMin().signum() >= 0
              ? new Simplified(query.operand(0), "its argument is not negative")
              : null;
      case BSWAP, BITREVERSE ->
          query.operand(0) instanceof Call inner && inner.calls(intrinsic)
              ? new Simplified(inner.argument(0), "reversing twice changes nothing")
              : null;
      case FABS, FLOOR, CEIL, TRUNC, ROUND, ROUNDEVEN ->
          query.operand(0) instanceof Call inner && inner.calls(intrinsic)
              ? new Simplified(inner, "applying it again changes nothing")
              : null;
      case SADD_SAT, UADD_SAT, SSUB_SAT, USUB_SAT ->
          isNumber(query.operand(1), 0)
              ? new Simplified(query.operand(0), "it adds or subtracts 0")
              : null;
      case FSHL, FSHR ->
          isNumber(query.operand(2), 0)
              ? new Simplified(
                  query.operand(intrinsic == Intrinsic.FSHL ? 0 : 1),
                  "a shift by 0 changes nothing")
              : null;
      default -> null;
    };
  }

  /** A minimum or maximum is x where {@code x wins y}. */
  private @Nullable Simplified extreme(Intrinsic intrinsic, Compare.Condition wins) {
    return query.inEitherOrder(
        (x, y) ->
            x.equals(y)
                    || (x instanceof Call inner
                        && inner.calls(intrinsic)
                        && inner.arguments().contains(y))
                    || query.range(x).compare(wins, query.range(y)).orElse(false)
                ? new Simplified(x, "that argument is always " + wins + " the other")
                : null);
  }
}
