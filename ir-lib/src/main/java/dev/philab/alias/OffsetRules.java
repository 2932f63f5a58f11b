package dev.philab.alias;

import static dev.philab.alias.LinearExpression.saturated;

import dev.philab.internal.PowersOfTwo;
import dev.philab.ir.IntConstant;
import dev.philab.ir.IntType;
import dev.philab.ir.Value;
import java.math.BigInteger;
import java.util.OptionalLong;
import java.util.function.Predicate;

/**
 * Compares two accesses at offsets from one base. With {@code d} the distance from the first to the
 * second, they overlap just if {@code -size(second) < d < size(first)}.
 */
final class OffsetRules {
  /** What the offsets show, as the end of a sentence. */
  private record Finding(AliasResult.Kind kind, Object conclusion) {}

  private static final Finding SAME =
      new Finding(AliasResult.Kind.MUST, "that is the same address");
  private static final Finding LOWER_UNBOUNDED =
      new Finding(AliasResult.Kind.MAY, "the size of the lower one is not known");
  private static final Finding APART =
      new Finding(AliasResult.Kind.NO, "the one ends before the other begins");
  private static final Finding MAY_REACH =
      new Finding(AliasResult.Kind.MAY, "the lower one may reach the other");
  private static final Finding OVERLAP = new Finding(AliasResult.Kind.PARTIAL, "they overlap");
  private static final Finding BEYOND =
      new Finding(AliasResult.Kind.NO, "nuw keeps the one beyond the end of the other");
  private static final Finding UNBOUNDED =
      new Finding(AliasResult.Kind.MAY, "their sizes are not both known");
  private static final Finding NEVER_MEET =
      new Finding(AliasResult.Kind.NO, "no value that the indices can have makes them meet");
  private static final Finding MAY_MEET =
      new Finding(AliasResult.Kind.MAY, "some value of the indices may make them meet");

  private final Reasons why;

  OffsetRules(Reasons why) {
    this.why = why;
  }

  /**
   * The answer for two addresses with one base.
   *
   * @param bits the width in which offsets are computed
   */
  AliasResult compare(
      Address first,
      Extent firstExtent,
      Address second,
      Extent secondExtent,
      Predicate<Value> isSameInBoth,
      int bits) {
    Finding finding;
    long bytes = 0;
    if (second.offset().hasSameTerms(first.offset(), isSameInBoth)) {
      bytes = constantDistance(first.offset(), second.offset(), bits);
      finding = atConstantDistance(bytes, firstExtent, secondExtent);
    } else if (endsBefore(first, firstExtent, second) || endsBefore(second, secondExtent, first)) {
      finding = BEYOND;
    } else if (!firstExtent.isBounded() || !secondExtent.isBounded()) {
      finding = UNBOUNDED;
    } else {
      LinearExpression distance = second.offset().minus(first.offset(), isSameInBoth);
      finding = atVariableDistance(distance, firstExtent.bytes(), secondExtent.bytes(), bits);
    }
    Reason reason =
        why == Reasons.OMITTED
            ? Reason.OMITTED
            : Reason.of(
                "counted from %s, they are %s at offset %s and %s at offset %s; %s",
                first.base(),
                firstExtent,
                first.offset(),
                secondExtent,
                second.offset(),
                finding.conclusion);
    return finding.kind == AliasResult.Kind.PARTIAL
        ? new AliasResult(finding.kind, OptionalLong.of(bytes), reason)
        : AliasResult.of(finding.kind, reason);
  }

  private static long constantDistance(LinearExpression from, LinearExpression to, int bits) {
    long bytes = to.constantMinus(from);
    long limit = 1L << (Math.min(bits, Long.SIZE - 1) - 1);
    if (-limit <= bytes && bytes < limit) {
      return bytes;
    }
    BigInteger exact = to.constant().subtract(from.constant());
    return saturated(new IntConstant(new IntType(bits), exact).value());
  }

  private static Finding atConstantDistance(long bytes, Extent first, Extent second) {
    if (bytes == 0) {
      return SAME;
    }
    if (!(bytes > 0 ? first : second).isBounded()) {
      return LOWER_UNBOUNDED;
    }
    if (bytes > 0 ? bytes >= first.bytes() : bytes <= -second.bytes()) {
      return APART;
    }
    return first.isExact() && second.isExact() ? OVERLAP : MAY_REACH;
  }

  private Finding atVariableDistance(
      LinearExpression distance, long firstSize, long secondSize, int bits) {
    BigInteger period = period(distance, bits);
    BigInteger phase = distance.constant().mod(period);
    if (saturated(phase) >= firstSize && saturated(phase.subtract(period)) <= -secondSize) {
      return new Finding(
          AliasResult.Kind.NO,
          why.of("they use different parts of every %s bytes, whatever the indices", period));
    }
    Interval range = Interval.of(distance.constant());
    for (LinearExpression.Term term : distance.terms()) {
      range = range.plus(term.range());
    }
    return (saturated(range.low()) >= firstSize || saturated(range.high()) <= -secondSize)
            && (distance.isExact() || Interval.signed(bits).contains(range))
        ? NEVER_MEET
        : MAY_MEET;
  }

  /** The variables change the distance only by multiples of this. */
  private static BigInteger period(LinearExpression distance, int bits) {
    BigInteger period = distance.isExact() ? BigInteger.ZERO : PowersOfTwo.of(bits);
    for (LinearExpression.Term term : distance.terms()) {
      period = period.signum() == 0 ? term.scale().abs() : period.gcd(term.scale());
    }
    return period;
  }

  private static boolean endsBefore(Address low, Extent extent, Address high) {
    BigInteger start = high.leastOffset();
    return start != null
        && extent.isBounded()
        && low.offset().isConstant()
        && low.offset().isExact()
        && saturated(start.subtract(low.offset().constant())) >= extent.bytes();
  }
}
