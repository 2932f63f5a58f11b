package dev.philab.semantics;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.TWO;
import static java.math.BigInteger.ZERO;

import dev.philab.internal.PowersOfTwo;
import dev.philab.ir.Compare.Condition;
import dev.philab.ir.IntConstant;
import dev.philab.ir.IntType;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * A run of consecutive integers of one width, which may wrap around: in {@code i8}, the ten from
 * 251 on are also those from -5 to 4. So one range serves signed and unsigned questions. Where a
 * result is not one run, an operation gives a range that contains it.
 *
 * <p><b>Paper:</b> Navas, Schachte, Søndergaard and Stuckey, "Signedness-Agnostic Program
 * Analysis", 2012, which calls them wrapped intervals.
 *
 * <p><b>LLVM:</b> {@code ConstantRange}.
 *
 * <p><b>Ours differs</b> in keeping a size, not an end, so that empty and full need no convention.
 *
 * @param first the first member, as an unsigned number; 0 if the range is empty or full
 * @param size the number of members
 */
public record ConstantRange(int bits, BigInteger first, BigInteger size) {
  /** The unsigned numbers from {@code start} up to, but without, {@code end}. */
  private record Span(BigInteger start, BigInteger end) {}

  private static final ConstantRange[] FULL = new ConstantRange[Long.SIZE + 1];

  static {
    for (int bits = 0; bits < FULL.length; bits++) {
      FULL[bits] = new ConstantRange(bits, ZERO, count(bits));
    }
  }

  /** Wraps {@code first} to the width, and limits {@code size} to what the width holds. */
  public ConstantRange {
    BigInteger all = count(bits);
    size = size.max(ZERO).min(all);
    first = size.signum() == 0 || size.equals(all) ? ZERO : PowersOfTwo.wrap(first, bits);
  }

  private static BigInteger count(int bits) {
    return PowersOfTwo.of(bits);
  }

  public static ConstantRange full(int bits) {
    return bits < FULL.length ? FULL[bits] : new ConstantRange(bits, ZERO, count(bits));
  }

  public static ConstantRange empty(int bits) {
    return new ConstantRange(bits, ZERO, ZERO);
  }

  public static ConstantRange of(IntConstant only) {
    return new ConstantRange(only.type().bits(), only.value(), ONE);
  }

  /** The whole numbers from {@code min} to {@code max}, both included, wrapped to the width. */
  public static ConstantRange between(int bits, BigInteger min, BigInteger max) {
    return new ConstantRange(bits, min, sum(max, min.negate(), 1));
  }

  /** Exactly the x of which {@code icmp predicate x, right} is true. */
  public static ConstantRange satisfying(Condition predicate, IntConstant right) {
    return allowedBy(predicate, of(right));
  }

  /** Exactly the x of which {@code icmp predicate x, y} is true for some y in {@code right}. */
  public static ConstantRange allowedBy(Condition predicate, ConstantRange right) {
    int bits = right.bits;
    if (right.isEmpty()) {
      return right;
    }
    boolean isSigned = ComparePredicates.isSigned(predicate);
    BigInteger least = isSigned ? PowersOfTwo.signedMin(bits) : ZERO;
    BigInteger greatest = isSigned ? PowersOfTwo.signedMax(bits) : PowersOfTwo.unsignedMax(bits);
    BigInteger min = isSigned ? right.signedMin() : right.unsignedMin();
    BigInteger max = isSigned ? right.signedMax() : right.unsignedMax();
    return switch (predicate) {
      case EQ -> right;
      case NE -> right.size.equals(ONE) ? right.inverse() : full(bits);
      case ULT, SLT -> between(bits, least, max.subtract(ONE));
      case ULE, SLE -> between(bits, least, max);
      case UGT, SGT -> between(bits, min.add(ONE), greatest);
      case UGE, SGE -> between(bits, min, greatest);
      default -> throw new IllegalArgumentException(predicate + " does not compare integers");
    };
  }

  public boolean isEmpty() {
    return size.signum() == 0;
  }

  public boolean isFull() {
    return size.bitLength() > bits;
  }

  /** The member, if there is exactly one. */
  public Optional<IntConstant> single() {
    return size.equals(ONE)
        ? Optional.of(new IntConstant(new IntType(bits), first))
        : Optional.empty();
  }

  public boolean contains(IntConstant number) {
    return contains(of(number));
  }

  public boolean contains(ConstantRange other) {
    requireSameWidth(other);
    return other.isEmpty() || containsRun(other.first, other.size);
  }

  /** Whether {@code count} consecutive numbers from {@code start} on are all members. */
  private boolean containsRun(BigInteger start, BigInteger count) {
    if (isFull() || count.compareTo(size) > 0) {
      return isFull();
    }
    // The steps from the first member up to the start must leave room for the run.
    if (bits > Long.SIZE) {
      return PowersOfTwo.wrap(start.subtract(first), bits).compareTo(size.subtract(count)) <= 0;
    }
    long steps = (start.longValue() - first.longValue()) & (-1L >>> (Long.SIZE - bits));
    return Long.compareUnsigned(steps, size.longValue() - count.longValue()) <= 0;
  }

  /** The least member. Like the three other bounds, it means nothing in an empty range. */
  public BigInteger unsignedMin() {
    return wraps() ? ZERO : first;
  }

  public BigInteger unsignedMax() {
    return isFull() || wraps() ? PowersOfTwo.unsignedMax(bits) : last();
  }

  public BigInteger signedMin() {
    return wrapsSigned() ? PowersOfTwo.signedMin(bits) : signed(first);
  }

  public BigInteger signedMax() {
    return wrapsSigned() ? PowersOfTwo.signedMax(bits) : signed(last());
  }

  /** It is beyond the width if the range wraps. */
  private BigInteger last() {
    return size.equals(ONE) ? first : sum(first, size, -1);
  }

  private BigInteger signed(BigInteger number) {
    if (number.bitLength() < bits) {
      return number;
    }
    int unused = Long.SIZE - bits;
    return unused >= 0
        ? BigInteger.valueOf((number.longValue() << unused) >> unused)
        : new IntConstant(new IntType(bits), number).value();
  }

  /** Makes one BigInteger in the place of two, for the usual small numbers. */
  private static BigInteger sum(BigInteger a, BigInteger b, int c) {
    return Math.max(a.bitLength(), b.bitLength()) < Long.SIZE - 2
        ? BigInteger.valueOf(a.longValue() + b.longValue() + c)
        : a.add(b).add(BigInteger.valueOf(c));
  }

  /** Whether it goes on from the greatest unsigned number to 0. */
  private boolean wraps() {
    return !isFull() && containsRun(PowersOfTwo.unsignedMax(bits), TWO);
  }

  /** Whether it goes on from the greatest signed number to the least, as a full range does. */
  private boolean wrapsSigned() {
    return containsRun(PowersOfTwo.signedMax(bits), TWO);
  }

  /** Exactly the numbers that are not in this range. */
  public ConstantRange inverse() {
    return new ConstantRange(bits, first.add(size), count(bits).subtract(size));
  }

  /** The smallest range with all that is in both. It is empty only if nothing is. */
  public ConstantRange intersect(ConstantRange other) {
    requireSameWidth(other);
    if (isFull() || other.isFull()) {
      return isFull() ? other : this;
    } else if (contains(other)) {
      return other;
    } else if (other.contains(this)) {
      return this;
    }
    List<Span> common = new ArrayList<>();
    for (Span mine : spans()) {
      for (Span theirs : other.spans()) {
        common.add(new Span(mine.start.max(theirs.start), mine.end.min(theirs.end)));
      }
    }
    return covering(common);
  }

  /** The smallest range with all that is in either. */
  public ConstantRange union(ConstantRange other) {
    requireSameWidth(other);
    if (contains(other)) {
      return this;
    } else if (other.contains(this)) {
      return other;
    }
    List<Span> both = new ArrayList<>(spans());
    both.addAll(other.spans());
    return covering(both);
  }

  private List<Span> spans() {
    BigInteger end = first.add(size);
    return wraps()
        ? List.of(new Span(ZERO, end.subtract(count(bits))), new Span(first, count(bits)))
        : List.of(new Span(first, end));
  }

  /** The smallest range around some spans leaves out the widest gap between them. */
  private ConstantRange covering(List<Span> spans) {
    spans.removeIf(span -> span.start.compareTo(span.end) >= 0);
    if (spans.isEmpty()) {
      return empty(bits);
    }
    spans.sort(Comparator.comparing(Span::start));
    // The first gap begins where the last span ends, one turn earlier.
    BigInteger reached = ZERO;
    for (Span span : spans) {
      reached = reached.max(span.end);
    }
    reached = reached.subtract(count(bits));
    ConstantRange widestGap = empty(bits);
    for (Span span : spans) {
      BigInteger gap = span.start.subtract(reached);
      if (gap.compareTo(widestGap.size) > 0) {
        widestGap = new ConstantRange(bits, reached, gap);
      }
      reached = reached.max(span.end);
    }
    return widestGap.inverse();
  }

  /** Exactly the sums, which wrap. */
  public ConstantRange add(IntConstant addend) {
    return add(of(addend));
  }

  /** Exactly the sums of a member of each, which wrap. */
  public ConstantRange add(ConstantRange other) {
    requireSameWidth(other);
    if (isEmpty() || other.isEmpty()) {
      return empty(bits);
    }
    return isFull() || other.isFull()
        ? full(bits)
        : new ConstantRange(bits, first.add(other.first), sum(size, other.size, -1));
  }

  /** Exactly the results of {@code 0 - x}. */
  public ConstantRange negate() {
    return isFull() ? this : new ConstantRange(bits, ONE.subtract(first).subtract(size), size);
  }

  public ConstantRange zext(int wider) {
    return isEmpty() ? empty(wider) : between(wider, unsignedMin(), unsignedMax());
  }

  public ConstantRange sext(int wider) {
    return isEmpty() ? empty(wider) : between(wider, signedMin(), signedMax());
  }

  public ConstantRange trunc(int narrower) {
    return new ConstantRange(narrower, first, size);
  }

  /**
   * What {@code icmp predicate x, y} gives, if that is the same for each x in this range and each y
   * in the other. If either is empty, there is no answer.
   */
  public Optional<Boolean> compare(Condition predicate, ConstantRange other) {
    if (isEmpty() || other.isEmpty()) {
      return Optional.empty();
    }
    requireSameWidth(other);
    boolean mayBeTrue = mayHold(predicate, other);
    boolean mayBeFalse = mayHold(ComparePredicates.inverse(predicate), other);
    return mayBeTrue && mayBeFalse ? Optional.empty() : Optional.of(mayBeTrue);
  }

  /** Whether a predicate is true of some pair of members. Neither range is empty. */
  private boolean mayHold(Condition predicate, ConstantRange other) {
    return switch (predicate) {
      case EQ -> containsRun(other.first, ONE) || other.containsRun(first, ONE);
      case NE -> !(size.equals(ONE) && other.size.equals(ONE) && first.equals(other.first));
      case ULT -> unsignedMin().compareTo(other.unsignedMax()) < 0;
      case ULE -> unsignedMin().compareTo(other.unsignedMax()) <= 0;
      case SLT -> signedMin().compareTo(other.signedMax()) < 0;
      case SLE -> signedMin().compareTo(other.signedMax()) <= 0;
      case UGT, UGE, SGT, SGE -> other.mayHold(ComparePredicates.swapped(predicate), this);
      default -> throw new IllegalArgumentException(predicate + " does not compare integers");
    };
  }

  private void requireSameWidth(ConstantRange other) {
    if (bits != other.bits) {
      throw new IllegalArgumentException("ranges of i" + bits + " and of i" + other.bits);
    }
  }

  /** For a sentence: {@code 7}, {@code -5 to 4}, {@code anything but 0}. */
  @Override
  public String toString() {
    if (isEmpty() || isFull()) {
      return isEmpty() ? "nothing" : "anything";
    } else if (size.equals(ONE)) {
      return single().orElseThrow().toString();
    } else if (inverse().size.equals(ONE) || (wraps() && wrapsSigned())) {
      return "anything but " + inverse();
    }
    return wrapsSigned()
        ? unsignedMin() + " to " + unsignedMax()
        : signedMin() + " to " + signedMax();
  }
}
