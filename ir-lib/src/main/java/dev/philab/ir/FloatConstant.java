package dev.philab.ir;

import java.math.BigInteger;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A floating-point number, kept as the bits that a {@code bitcast} to an integer would give. */
public record FloatConstant(FloatType type, BigInteger bits) implements Constant {
  private static final int DOUBLE_FRACTION = 52;
  private static final long DOUBLE_INFINITY = 0x7FFL << DOUBLE_FRACTION;

  /** The constant equal to {@code value}, if the format, at most 64 bits wide, holds it exactly. */
  public static Optional<FloatConstant> exactly(FloatType type, double value) {
    return fromDoubleBits(type, Double.doubleToRawLongBits(value));
  }

  /** Like {@link #exactly}, for a double given as bits so that a NaN keeps its payload. */
  public static Optional<FloatConstant> fromDoubleBits(FloatType type, long wide) {
    if (type.bits() > Double.SIZE) {
      return Optional.empty();
    }
    long narrow = type == FloatType.DOUBLE ? wide : truncate(type, wide);
    FloatConstant constant = new FloatConstant(type, new BigInteger(Long.toUnsignedString(narrow)));
    return constant.doubleBits() == wide ? Optional.of(constant) : Optional.empty();
  }

  private static long truncate(FloatType type, long wide) {
    int fractionBits = fractionBits(type);
    long sign = (wide >>> 63) << (type.bits() - 1);
    long top = (1L << type.exponentBits()) - 1;
    if ((wide & DOUBLE_INFINITY) == DOUBLE_INFINITY) {
      long fraction = wide & ((1L << DOUBLE_FRACTION) - 1);
      return sign | (top << fractionBits) | (fraction >>> (DOUBLE_FRACTION - fractionBits));
    }
    double magnitude = Math.abs(Double.longBitsToDouble(wide));
    int exponent = Math.max(Math.getExponent(magnitude), 1 - bias(type));
    // The significand's leading one, which a subnormal lacks, carries into the exponent field.
    long significand = (long) Math.scalb(magnitude, fractionBits - exponent);
    long field = Math.min(exponent + bias(type) - 1L, top - 1);
    return sign | ((field << fractionBits) + significand);
  }

  /** The bits of the equal double. The format must be at most 64 bits wide. */
  public long doubleBits() {
    if (type.bits() > Double.SIZE) {
      throw new IllegalStateException("a double cannot hold every " + type);
    }
    long narrow = bits.longValue();
    if (type == FloatType.DOUBLE) {
      return narrow;
    }
    int fractionBits = fractionBits(type);
    long sign = (narrow >>> (type.bits() - 1)) << 63;
    long fraction = narrow & ((1L << fractionBits) - 1);
    int top = (1 << type.exponentBits()) - 1;
    int field = (int) (narrow >>> fractionBits) & top;
    if (field == top) {
      return sign | DOUBLE_INFINITY | (fraction << (DOUBLE_FRACTION - fractionBits));
    }
    double significand = (double) (field == 0 ? fraction : fraction | (1L << fractionBits));
    int exponent = Math.max(field, 1) - bias(type) - fractionBits;
    return sign | Double.doubleToRawLongBits(Math.scalb(significand, exponent));
  }

  /** The equal double. The format must be at most 64 bits wide. */
  public double doubleValue() {
    return Double.longBitsToDouble(doubleBits());
  }

  private static int fractionBits(FloatType type) {
    return type.bits() - 1 - type.exponentBits();
  }

  private static int bias(FloatType type) {
    return (1 << (type.exponentBits() - 1)) - 1;
  }

  @Override
  public String reference(@Nullable IrModule module) {
    return switch (type) {
      case FLOAT, DOUBLE -> decimalIfExact(doubleBits());
      case HALF -> String.format("0xH%04X", bits);
      case BFLOAT -> String.format("0xR%04X", bits);
      case X86_FP80 -> String.format("0xK%020X", bits);
      // These two are written low half first.
      case FP128, PPC_FP128 ->
          String.format(
              "0x%c%016X%016X",
              type == FloatType.FP128 ? 'L' : 'M',
              bits.longValue(),
              bits.shiftRight(64).longValue());
    };
  }

  /** Six significant digits if they read back as the same number, which is LLVM's rule. */
  private static String decimalIfExact(long wide) {
    double value = Double.longBitsToDouble(wide);
    if (Double.isFinite(value)) {
      String decimal = String.format(Locale.ROOT, "%.5e", value).replace("e", "0e");
      if (Double.doubleToRawLongBits(Double.parseDouble(decimal)) == wide) {
        return decimal;
      }
    }
    return String.format("0x%X", wide);
  }

  @Override
  public String toString() {
    return reference();
  }
}
