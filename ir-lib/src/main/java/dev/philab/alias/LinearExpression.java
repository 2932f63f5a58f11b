package dev.philab.alias;

import dev.philab.ir.BinaryOperation;
import dev.philab.ir.Cast;
import dev.philab.ir.Flag;
import dev.philab.ir.IntConstant;
import dev.philab.ir.Opcode;
import dev.philab.ir.Value;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A number of bytes of the form {@code constant + scale × variable + …}.
 *
 * @param isExact whether the sum holds as in mathematics. Otherwise the program may have wrapped
 *     around in computing it, and it only holds modulo the size of the address space.
 */
record LinearExpression(BigInteger constant, List<Term> terms, boolean isExact) {
  static final LinearExpression ZERO = of(BigInteger.ZERO);

  /** For two expressions that are evaluated together. */
  static final Predicate<Value> ALWAYS_SAME = variable -> true;

  private static final int MAX_DEPTH = 6;

  /** How the bits of a variable are read as a number. */
  enum Reading {
    SIGNED,
    UNSIGNED
  }

  /**
   * One summand.
   *
   * @param isNonNegative whether a flag promises that the variable is not negative
   */
  record Term(Value variable, Reading reading, BigInteger scale, boolean isNonNegative) {
    Term withScale(BigInteger other) {
      return new Term(variable, reading, other, isNonNegative);
    }

    Interval range() {
      Interval range = Interval.ofSigned(variable);
      if (isNonNegative && range.high().signum() >= 0) {
        range = new Interval(range.low().max(BigInteger.ZERO), range.high());
      }
      return (reading == Reading.SIGNED ? range : range.asUnsigned(Interval.bits(variable)))
          .times(scale);
    }
  }

  static LinearExpression of(BigInteger constant) {
    return new LinearExpression(constant, List.of(), true);
  }

  /** An index of a {@code getelementptr} whose offsets have this many bits. */
  static LinearExpression ofIndex(Value index, int offsetBits) {
    LinearExpression offset = expand(index, Reading.SIGNED, offsetBits, MAX_DEPTH);
    return Interval.bits(index) > offsetBits ? offset.inexact() : offset;
  }

  /** Takes arithmetic with constants apart: {@code (i + 1) * 4} is {@code 4 + 4 × i}. */
  private static LinearExpression expand(Value value, Reading reading, int offsetBits, int depth) {
    if (value instanceof IntConstant number) {
      return of(read(number, reading));
    }
    LinearExpression expanded = null;
    if (depth > 0 && value instanceof Cast cast) {
      expanded = expandCast(cast, reading, offsetBits, depth - 1);
    } else if (depth > 0 && value instanceof BinaryOperation operation) {
      expanded = expandArithmetic(operation, reading, offsetBits, depth - 1);
    }
    return expanded != null
        ? expanded
        : new LinearExpression(
            BigInteger.ZERO, List.of(new Term(value, reading, BigInteger.ONE, false)), true);
  }

  private static @Nullable LinearExpression expandCast(
      Cast cast, Reading reading, int offsetBits, int depth) {
    if (cast.opcode() == Opcode.SEXT && reading == Reading.SIGNED) {
      return expand(cast.source(), Reading.SIGNED, offsetBits, depth);
    }
    if (cast.opcode() != Opcode.ZEXT) {
      return null;
    }
    if (!cast.has(Flag.NNEG)) {
      return expand(cast.source(), Reading.UNSIGNED, offsetBits, depth);
    }
    // Both readings agree, and the signed one is the more likely to meet its like.
    LinearExpression signed = expand(cast.source(), Reading.SIGNED, offsetBits, depth);
    if (signed.terms.size() == 1 && signed.terms.get(0).variable.equals(cast.source())) {
      Term term = new Term(cast.source(), Reading.SIGNED, BigInteger.ONE, true);
      return new LinearExpression(BigInteger.ZERO, List.of(term), true);
    }
    return signed;
  }

  private static @Nullable LinearExpression expandArithmetic(
      BinaryOperation operation, Reading reading, int offsetBits, int depth) {
    boolean exact =
        operation.has(Flag.DISJOINT)
            || operation.has(reading == Reading.SIGNED ? Flag.NSW : Flag.NUW);
    int bits = Interval.bits(operation);
    // Wrapping at the width of an address does no harm; wrapping at a smaller width does.
    if (!(operation.right() instanceof IntConstant right) || (!exact && bits < offsetBits)) {
      return null;
    }
    BigInteger number = read(right, reading);
    boolean shifts = right.unsigned().compareTo(BigInteger.valueOf(bits)) < 0;
    LinearExpression left = expand(operation.left(), reading, offsetBits, depth);
    LinearExpression result =
        switch (operation.opcode()) {
          case ADD -> left.plus(of(number));
          case OR -> exact ? left.plus(of(number)) : null;
          case SUB -> left.plus(of(number.negate()));
          case MUL -> left.times(number);
          case SHL ->
              shifts ? left.times(BigInteger.ONE.shiftLeft(right.unsigned().intValue())) : null;
          default -> null;
        };
    return result == null || exact ? result : result.inexact();
  }

  private static BigInteger read(IntConstant number, Reading reading) {
    return reading == Reading.SIGNED ? number.value() : number.unsigned();
  }

  boolean isConstant() {
    return terms.isEmpty();
  }

  boolean isZero() {
    return isConstant() && constant.signum() == 0;
  }

  LinearExpression inexact() {
    return isExact ? new LinearExpression(constant, terms, false) : this;
  }

  LinearExpression times(BigInteger factor) {
    if (factor.signum() == 0) {
      return ZERO;
    }
    if (factor.equals(BigInteger.ONE)) {
      return this;
    }
    if (isConstant()) {
      return new LinearExpression(constant.multiply(factor), terms, isExact);
    }
    List<Term> scaled = new ArrayList<>(terms.size());
    for (int i = 0; i < terms.size(); i++) {
      scaled.add(terms.get(i).withScale(terms.get(i).scale.multiply(factor)));
    }
    return new LinearExpression(constant.multiply(factor), scaled, isExact);
  }

  /**
   * The difference, in which terms cancel only if their variable is known to be the same in both.
   */
  LinearExpression minus(LinearExpression other, Predicate<Value> isSameInBoth) {
    if (other.isConstant()) {
      return new LinearExpression(
          constant.subtract(other.constant), terms, isExact && other.isExact);
    }
    return plus(other.times(BigInteger.valueOf(-1)), isSameInBoth);
  }

  /** The difference of the constants, or the nearest that a long can hold. */
  long constantMinus(LinearExpression other) {
    return constant.bitLength() < Long.SIZE - 1 && other.constant.bitLength() < Long.SIZE - 1
        ? constant.longValue() - other.constant.longValue()
        : saturated(constant.subtract(other.constant));
  }

  static long saturated(BigInteger number) {
    if (number.bitLength() < Long.SIZE) {
      return number.longValue();
    }
    return number.signum() < 0 ? Long.MIN_VALUE : Long.MAX_VALUE;
  }

  boolean isSameAs(LinearExpression other, Predicate<Value> isSameInBoth) {
    return constant.equals(other.constant) && hasSameTerms(other, isSameInBoth);
  }

  /** Whether the two differ by a constant. In each, no two terms are alike. */
  boolean hasSameTerms(LinearExpression other, Predicate<Value> isSameInBoth) {
    if (terms.size() != other.terms.size()) {
      return false;
    }
    for (int i = 0; i < terms.size(); i++) {
      Term term = terms.get(i);
      int at = indexOfLike(term, other.terms);
      if (at < 0
          || !other.terms.get(at).scale.equals(term.scale)
          || !isSameInBoth.test(term.variable)) {
        return false;
      }
    }
    return true;
  }

  private static int indexOfLike(Term term, List<Term> among) {
    for (int i = 0; i < among.size(); i++) {
      if (among.get(i).variable.equals(term.variable) && among.get(i).reading == term.reading) {
        return i;
      }
    }
    return -1;
  }

  LinearExpression plus(LinearExpression other) {
    if (other.isZero() && other.isExact) {
      return this;
    }
    return isZero() && isExact ? other : plus(other, ALWAYS_SAME);
  }

  private LinearExpression plus(LinearExpression other, Predicate<Value> isSameInBoth) {
    if (other.isConstant()) {
      return new LinearExpression(constant.add(other.constant), terms, isExact && other.isExact);
    }
    List<Term> sum = new ArrayList<>(terms);
    for (Term term : other.terms) {
      int at = indexOfLike(term, sum);
      if (at >= 0 && isSameInBoth.test(term.variable)) {
        sum.set(at, term.withScale(term.scale.add(sum.get(at).scale)));
      } else {
        sum.add(term);
      }
    }
    for (int i = sum.size() - 1; i >= 0; i--) {
      if (sum.get(i).scale.signum() == 0) {
        sum.remove(i);
      }
    }
    return new LinearExpression(constant.add(other.constant), sum, isExact && other.isExact);
  }

  /** For example "8 + 4*%i". */
  @Override
  public String toString() {
    StringJoiner text = new StringJoiner(" + ");
    if (constant.signum() != 0 || terms.isEmpty()) {
      text.add(constant.toString());
    }
    for (Term term : terms) {
      text.add(
          (term.scale.equals(BigInteger.ONE) ? "" : term.scale + "*") + term.variable.reference());
    }
    return text.toString();
  }
}
