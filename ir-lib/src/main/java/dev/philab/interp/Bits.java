package dev.philab.interp;

import dev.philab.internal.PowersOfTwo;
import dev.philab.interp.Datum.Pointer;
import dev.philab.interp.Datum.Undef;
import dev.philab.interp.Datum.Wide;
import dev.philab.interp.Datum.Word;
import java.math.BigInteger;

/** Moves between scalars and the numbers that their bits spell. */
final class Bits {
  private Bits() {}

  /** The scalar with the low {@code width} bits of a two's complement number. */
  static Datum of(BigInteger number, int width) {
    return width <= Long.SIZE ? of(number.longValue(), width) : new Wide(number.and(ones(width)));
  }

  static Datum of(long number, int width) {
    return width <= Long.SIZE
        ? new Word(number & mask(width))
        : of(BigInteger.valueOf(number), width);
  }

  /** A scalar of which the {@code unknown} bits, if there are any, are undef. */
  static Datum partial(BigInteger number, BigInteger unknown, int width, Origin origin) {
    BigInteger open = unknown.and(ones(width));
    return open.signum() == 0
        ? of(number, width)
        : new Undef(number.and(ones(width)).andNot(open), open, origin);
  }

  static Undef undef(int width, Origin origin) {
    return new Undef(BigInteger.ZERO, ones(width), origin);
  }

  /** The bits that are known to be set. */
  static BigInteger unsigned(Datum scalar) {
    if (scalar instanceof Wide wide) {
      return wide.bits();
    } else if (scalar instanceof Undef undef) {
      return undef.ones();
    }
    long bits = scalar instanceof Pointer pointer ? pointer.address() : ((Word) scalar).bits();
    return bits < 0 ? BigInteger.valueOf(bits).and(ones(Long.SIZE)) : BigInteger.valueOf(bits);
  }

  static BigInteger signed(Datum scalar, int width) {
    BigInteger bits = unsigned(scalar);
    return bits.testBit(width - 1) ? bits.subtract(BigInteger.ONE.shiftLeft(width)) : bits;
  }

  /** The low 64 bits. */
  static long low(Datum scalar) {
    return scalar instanceof Word word ? word.bits() : unsigned(scalar).longValue();
  }

  /** A size or index, as an unsigned number. One that no long holds is as good as the largest. */
  static long count(Datum scalar) {
    BigInteger number = unsigned(scalar);
    return number.bitLength() < Long.SIZE ? number.longValue() : Long.MAX_VALUE;
  }

  static BigInteger unknown(Datum scalar) {
    return scalar instanceof Undef undef ? undef.unknown() : BigInteger.ZERO;
  }

  static BigInteger ones(int width) {
    return PowersOfTwo.unsignedMax(width);
  }

  /** The low {@code width} bits of a long, for a width from 1 to 64. */
  static long mask(int width) {
    return -1L >>> (Long.SIZE - width);
  }

  static long signExtend(long bits, int width) {
    return bits << (Long.SIZE - width) >> (Long.SIZE - width);
  }

  static boolean fitsSigned(BigInteger number, int width) {
    return number.bitLength() < width;
  }

  static boolean fitsUnsigned(BigInteger number, int width) {
    return number.signum() >= 0 && number.bitLength() <= width;
  }
}
