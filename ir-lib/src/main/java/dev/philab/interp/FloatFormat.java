package dev.philab.interp;

import dev.philab.interp.Datum.Word;
import dev.philab.ir.FloatConstant;
import dev.philab.ir.FloatType;
import dev.philab.ir.Type;
import dev.philab.semantics.FloatRounding;

/**
 * Converts between floats and Java's doubles. A double has more than twice the precision of each
 * narrower format, so to add, multiply, divide or take a root in double and then round is to round
 * correctly.
 */
final class FloatFormat {
  private FloatFormat() {}

  static double decode(FloatType type, Datum bits) {
    return switch (type) {
      case DOUBLE -> Double.longBitsToDouble(Bits.low(bits));
      case FLOAT -> Float.intBitsToFloat((int) Bits.low(bits));
      case HALF, BFLOAT -> new FloatConstant(type, Bits.unsigned(bits)).doubleValue();
      default -> throw tooWide(type);
    };
  }

  static boolean isNan(Type type, Datum value) {
    return value instanceof Word
        && type instanceof FloatType format
        && Double.isNaN(decode(format, value));
  }

  static int fractionBits(FloatType type) {
    return type.bits() - 1 - type.exponentBits();
  }

  /** The nearest float, with ties to even. Every NaN becomes the quiet one without a payload. */
  static Datum encode(FloatType type, double value) {
    return switch (type) {
      case DOUBLE -> new Word(Double.doubleToLongBits(value));
      case FLOAT -> Bits.of(Float.floatToIntBits((float) value), Float.SIZE);
      case HALF, BFLOAT -> Bits.of(FloatRounding.nearest(type, value).bits(), type.bits());
      default -> throw tooWide(type);
    };
  }

  private static Halt tooWide(FloatType type) {
    return Halt.unsupported("arithmetic on " + type);
  }
}
