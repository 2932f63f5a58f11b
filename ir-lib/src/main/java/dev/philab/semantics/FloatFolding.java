package dev.philab.semantics;

import dev.philab.ir.Compare;
import dev.philab.ir.Constant;
import dev.philab.ir.Flag;
import dev.philab.ir.FloatConstant;
import dev.philab.ir.FloatType;
import dev.philab.ir.IntConstant;
import dev.philab.ir.IntType;
import dev.philab.ir.Intrinsic;
import dev.philab.ir.Opcode;
import dev.philab.ir.SpecialConstant;
import dev.philab.ir.StructType;
import dev.philab.ir.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Folds one lane of an operation on floats of at most 64 bits. Null stands for one that is not
 * folded. A double has more than twice the precision of each narrower format, so to compute in
 * double and then round is to round correctly.
 */
final class FloatFolding {
  private FloatFolding() {}

  /** Whether {@code nnan} or {@code ninf} makes poison of an operation that meets this value. */
  static boolean breaks(Set<Flag> flags, Constant lane) {
    if (flags.isEmpty()
        || !(lane instanceof FloatConstant number)
        || Double.isFinite(number.doubleValue())) {
      return false;
    }
    return flags.contains(Flag.FAST)
        || flags.contains(Double.isNaN(number.doubleValue()) ? Flag.NNAN : Flag.NINF);
  }

  static Constant binary(Opcode opcode, FloatConstant left, FloatConstant right) {
    double a = left.doubleValue();
    double b = right.doubleValue();
    return FloatRounding.nearest(
        left.type(),
        switch (opcode) {
          case FADD -> a + b;
          case FSUB -> a - b;
          case FMUL -> a * b;
          case FDIV -> a / b;
          case FREM -> a % b;
          default -> throw new IllegalArgumentException(opcode + " is not float arithmetic");
        });
  }

  static Constant compare(Compare.Condition condition, FloatConstant left, FloatConstant right) {
    double a = left.doubleValue();
    double b = right.doubleValue();
    return IntegerFolding.truth(
        switch (condition) {
          case F_FALSE -> false;
          case F_OEQ -> a == b;
          case F_OGT -> a > b;
          case F_OGE -> a >= b;
          case F_OLT -> a < b;
          case F_OLE -> a <= b;
          case F_ONE -> a < b || a > b;
          case F_ORD -> a <= b || a > b;
          case F_UNO -> !(a <= b || a > b);
          case F_UEQ -> !(a < b || a > b);
          case F_UGT -> !(a <= b);
          case F_UGE -> !(a < b);
          case F_ULT -> !(a >= b);
          case F_ULE -> !(a > b);
          case F_UNE -> a != b;
          case F_TRUE -> true;
          default -> throw new IllegalArgumentException(condition + " does not compare floats");
        });
  }

  /** Changes the sign bit alone, so that a NaN keeps its payload. */
  static Constant withSign(FloatConstant number, boolean isNegative) {
    int sign = number.type().bits() - 1;
    return new FloatConstant(
        number.type(), isNegative ? number.bits().setBit(sign) : number.bits().clearBit(sign));
  }

  static boolean isNegative(FloatConstant number) {
    return number.bits().testBit(number.type().bits() - 1);
  }

  /** {@code fptosi} or {@code fptoui}. */
  static Constant toInteger(Opcode opcode, double number, IntType to) {
    BigInteger whole = truncate(number, to);
    boolean fits =
        opcode == Opcode.FPTOSI
            ? IntegerFolding.fitsSigned(whole, to)
            : IntegerFolding.fitsUnsigned(whole, to);
    return fits && !Double.isNaN(number) ? new IntConstant(to, whole) : SpecialConstant.poison(to);
  }

  /** An infinity gives a number that is out of the type's range, and a NaN gives 0. */
  private static BigInteger truncate(double number, IntType to) {
    return Double.isFinite(number)
        ? new BigDecimal(number).toBigInteger()
        : BigInteger.valueOf((long) Math.signum(number)).shiftLeft(to.bits());
  }

  /** {@code sitofp} or {@code uitofp}. */
  static Constant fromInteger(Opcode opcode, Set<Flag> flags, IntConstant number, FloatType to) {
    if (flags.contains(Flag.NNEG) && IntegerFolding.isNegative(number)) {
      return SpecialConstant.poison(to);
    }
    BigDecimal exact = new BigDecimal(opcode == Opcode.SITOFP ? number.value() : number.unsigned());
    return FloatRounding.nearest(to, FloatRounding.approximate(to, exact));
  }

  /** The first argument must be a float. */
  static @Nullable Constant intrinsic(Intrinsic intrinsic, Type result, List<Constant> arguments) {
    FloatConstant first = (FloatConstant) arguments.get(0);
    if (intrinsic == Intrinsic.FABS || intrinsic == Intrinsic.COPYSIGN) {
      return withSign(
          first, intrinsic == Intrinsic.COPYSIGN && isNegative((FloatConstant) arguments.get(1)));
    } else if (intrinsic == Intrinsic.IS_FPCLASS) {
      return IntegerFolding.truth(((IntConstant) arguments.get(1)).value().testBit(classOf(first)));
    } else if (result instanceof IntType integer) {
      return toInteger(intrinsic, first.doubleValue(), integer);
    } else if (result instanceof StructType pair) {
      return split(intrinsic, first, pair);
    }
    double[] x =
        arguments.stream()
            .mapToDouble(
                each ->
                    each instanceof IntConstant number
                        ? number.value().doubleValue()
                        : ((FloatConstant) each).doubleValue())
            .toArray();
    Double computed = compute(intrinsic, first.type(), x);
    return computed == null ? null : FloatRounding.nearest(first.type(), computed);
  }

  private static @Nullable Constant toInteger(Intrinsic intrinsic, double number, IntType to) {
    return switch (intrinsic) {
      case FPTOSI_SAT -> IntegerFolding.clampSigned(truncate(number, to), to);
      case FPTOUI_SAT -> IntegerFolding.clampUnsigned(truncate(number, to), to);
      case LRINT, LLRINT -> unlessPoison(toInteger(Opcode.FPTOSI, Math.rint(number), to));
      case LROUND, LLROUND -> unlessPoison(toInteger(Opcode.FPTOSI, roundAway(number), to));
      default -> null;
    };
  }

  /** Out of range these give some number, which the machine picks. */
  private static @Nullable Constant unlessPoison(Constant result) {
    return ValuePatterns.isPoison(result) ? null : result;
  }

  private static @Nullable Constant split(
      Intrinsic intrinsic, FloatConstant number, StructType pair) {
    FloatType type = number.type();
    double x = number.doubleValue();
    if (intrinsic == Intrinsic.MODF) {
      double whole = roundToZero(x);
      double fraction = Math.copySign(Double.isInfinite(x) ? 0 : x - whole, x);
      return ConstantMembers.join(
          pair, List.of(FloatRounding.nearest(type, fraction), FloatRounding.nearest(type, whole)));
    }
    if (intrinsic != Intrinsic.FREXP || !(pair.fields().get(1) instanceof IntType exponentType)) {
      return null;
    }
    // A subnormal number is made normal first, for its exponent to show.
    int shift = Math.abs(x) < 1 ? Long.SIZE : 0;
    int exponent =
        x == 0 || !Double.isFinite(x) ? 0 : Math.getExponent(Math.scalb(x, shift)) - shift + 1;
    return ConstantMembers.join(
        pair,
        List.of(
            FloatRounding.nearest(type, Math.scalb(x, -exponent)),
            IntConstant.of(exponentType, exponent)));
  }

  private static @Nullable Double compute(Intrinsic intrinsic, FloatType type, double[] x) {
    return switch (intrinsic) {
      case SQRT -> Math.sqrt(x[0]);
      case FLOOR -> Math.floor(x[0]);
      case CEIL -> Math.ceil(x[0]);
      case TRUNC -> roundToZero(x[0]);
      case RINT, NEARBYINT, ROUNDEVEN -> Math.rint(x[0]);
      case ROUND -> roundAway(x[0]);
      case CANONICALIZE -> x[0];
      case MINIMUM -> Math.min(x[0], x[1]);
      case MAXIMUM -> Math.max(x[0], x[1]);
      case MINNUM, MINIMUMNUM -> Math.min(numberOr(x[0], x[1]), numberOr(x[1], x[0]));
      case MAXNUM, MAXIMUMNUM -> Math.max(numberOr(x[0], x[1]), numberOr(x[1], x[0]));
      case FMA -> fma(type, x[0], x[1], x[2]);
      case FMULADD -> FloatRounding.nearest(type, x[0] * x[1]).doubleValue() + x[2];
      case LDEXP -> Math.scalb(x[0], (int) x[1]);
      case SIN -> StrictMath.sin(x[0]);
      case COS -> StrictMath.cos(x[0]);
      case TAN -> StrictMath.tan(x[0]);
      case ASIN -> StrictMath.asin(x[0]);
      case ACOS -> StrictMath.acos(x[0]);
      case ATAN -> StrictMath.atan(x[0]);
      case ATAN2 -> StrictMath.atan2(x[0], x[1]);
      case SINH -> StrictMath.sinh(x[0]);
      case COSH -> StrictMath.cosh(x[0]);
      case TANH -> StrictMath.tanh(x[0]);
      case EXP -> StrictMath.exp(x[0]);
      case EXP2 -> StrictMath.pow(2, x[0]);
      case EXP10 -> StrictMath.pow(10, x[0]);
      case LOG -> StrictMath.log(x[0]);
      case LOG2 -> log2(x[0]);
      case LOG10 -> StrictMath.log10(x[0]);
      // Java gives NaN where C gives 1.
      case POW, POWI ->
          x[0] == 1 || (x[0] == -1 && Double.isInfinite(x[1])) ? 1.0 : StrictMath.pow(x[0], x[1]);
      default -> null;
    };
  }

  private static double numberOr(double number, double otherwise) {
    return Double.isNaN(number) ? otherwise : number;
  }

  private static double roundToZero(double number) {
    return Math.copySign(Math.floor(Math.abs(number)), number);
  }

  private static double roundAway(double number) {
    double whole = roundToZero(number);
    return Math.abs(number - whole) >= 0.5 ? whole + Math.signum(number) : whole;
  }

  /** Exact for the powers of two. */
  private static double log2(double number) {
    int exponent = number >= 2 || number < 0.5 ? Math.getExponent(number) : 0;
    return exponent + StrictMath.log(Math.scalb(number, -exponent)) / StrictMath.log(2);
  }

  /** To round to double first would be to round twice. */
  private static double fma(FloatType type, double a, double b, double c) {
    double fused = Math.fma(a, b, c);
    return fused == 0 || !Double.isFinite(fused)
        ? fused
        : FloatRounding.approximate(
            type, new BigDecimal(a).multiply(new BigDecimal(b)).add(new BigDecimal(c)));
  }

  /**
   * The bit in a mask of {@code llvm.is.fpclass}: signalling and quiet NaN, then -inf up to inf.
   */
  private static int classOf(FloatConstant number) {
    int fractionBits = number.type().bits() - 1 - number.type().exponentBits();
    double x = number.doubleValue();
    if (Double.isNaN(x)) {
      return number.bits().testBit(fractionBits - 1) ? 1 : 0;
    }
    boolean isNormal = number.bits().clearBit(number.type().bits() - 1).bitLength() > fractionBits;
    int magnitude = Double.isInfinite(x) ? 3 : isNormal ? 2 : x == 0 ? 0 : 1;
    return isNegative(number) ? 5 - magnitude : 6 + magnitude;
  }
}
