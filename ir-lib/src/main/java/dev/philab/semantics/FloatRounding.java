package dev.philab.semantics;

import dev.philab.ir.FloatConstant;
import dev.philab.ir.FloatType;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/** Rounds to the formats of at most 64 bits, to the nearest and with ties to even. */
public final class FloatRounding {
  private FloatRounding() {}

  /** Every NaN becomes the quiet one without a payload. */
  public static FloatConstant nearest(FloatType type, double value) {
    return FloatConstant.exactly(type, round(type, value)).orElseThrow();
  }

  private static double round(FloatType type, double value) {
    if (Double.isNaN(value)) {
      return Double.NaN;
    }
    if (type == FloatType.DOUBLE) {
      return value;
    }
    int maxExponent = (1 << (type.exponentBits() - 1)) - 1;
    int lastPlace =
        Math.max(Math.getExponent(value), 1 - maxExponent)
            - (type.bits() - 1 - type.exponentBits());
    double rounded = Math.scalb(Math.rint(Math.scalb(value, -lastPlace)), lastPlace);
    return Math.getExponent(rounded) > maxExponent
        ? Math.copySign(Double.POSITIVE_INFINITY, value)
        : rounded;
  }

  /**
   * The fewest digits that read back as the same finite float. Those of {@link Double#toString}
   * differ between releases of Java.
   */
  public static BigDecimal shortest(FloatType type, double value) {
    BigDecimal exact = new BigDecimal(value);
    for (int digits = 1; ; digits++) {
      BigDecimal near = exact.round(new MathContext(digits, RoundingMode.HALF_EVEN));
      if (round(type, approximate(type, near)) == round(type, value)) {
        return near;
      }
    }
  }

  /** A double that {@link #nearest} rounds as it would the exact number. */
  public static double approximate(FloatType type, BigDecimal exact) {
    double near = Double.parseDouble(exact.toString());
    if (type == FloatType.DOUBLE || Double.isInfinite(near)) {
      return near;
    }
    // Of the two neighbours take the odd one, which is never a tie in a narrower format.
    int side = exact.compareTo(new BigDecimal(near));
    if (side == 0 || (Double.doubleToLongBits(near) & 1) == 1) {
      return near;
    }
    return side > 0 ? Math.nextUp(near) : Math.nextDown(near);
  }
}
