package dev.philab.semantics;

import dev.philab.internal.PowersOfTwo;
import dev.philab.ir.Compare;
import dev.philab.ir.Constant;
import dev.philab.ir.Flag;
import dev.philab.ir.IntConstant;
import dev.philab.ir.IntType;
import dev.philab.ir.Intrinsic;
import dev.philab.ir.Opcode;
import dev.philab.ir.SpecialConstant;
import dev.philab.ir.StructType;
import dev.philab.ir.Type;
import java.math.BigInteger;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Folds one lane of an operation on integers. Null stands for one that is not folded. */
final class IntegerFolding {
  private IntegerFolding() {}

  /** Whether it is a division that has undefined behaviour. Poison may stand for any number. */
  static boolean traps(Opcode opcode, Constant left, Constant right) {
    boolean isSigned = opcode == Opcode.SDIV || opcode == Opcode.SREM;
    if (!isSigned && opcode != Opcode.UDIV && opcode != Opcode.UREM) {
      return false;
    }
    if (!(right instanceof IntConstant divisor) || divisor.isZero()) {
      return true;
    }
    return isSigned
        && divisor.value().not().signum() == 0
        && !(left instanceof IntConstant dividend
            && fitsSigned(dividend.value().negate(), dividend.type()));
  }

  /** A division must not {@linkplain #traps trap}. */
  static Constant binary(Opcode opcode, Set<Flag> flags, IntConstant left, IntConstant right) {
    IntType type = left.type();
    boolean isShift = opcode == Opcode.SHL || opcode == Opcode.LSHR || opcode == Opcode.ASHR;
    if (isShift && right.unsigned().compareTo(BigInteger.valueOf(type.bits())) >= 0) {
      return SpecialConstant.poison(type);
    }
    BigInteger signed = exact(opcode, left.value(), isShift ? right.unsigned() : right.value());
    BigInteger unsigned = exact(opcode, left.unsigned(), right.unsigned());
    boolean isSigned = opcode == Opcode.SDIV || opcode == Opcode.SREM || opcode == Opcode.ASHR;
    IntConstant result = new IntConstant(type, isSigned ? signed : unsigned);
    boolean isBroken =
        (flags.contains(Flag.NSW) && !fitsSigned(signed, type))
            || (flags.contains(Flag.NUW) && !fitsUnsigned(unsigned, type))
            || (flags.contains(Flag.DISJOINT) && left.value().and(right.value()).signum() != 0)
            // An exact result can be turned back into the operand.
            || (flags.contains(Flag.EXACT)
                && !binary(isShift ? Opcode.SHL : Opcode.MUL, Set.of(), result, right)
                    .equals(left));
    return isBroken ? SpecialConstant.poison(type) : result;
  }

  private static BigInteger exact(Opcode opcode, BigInteger left, BigInteger right) {
    return switch (opcode) {
      case ADD -> left.add(right);
      case SUB -> left.subtract(right);
      case MUL -> left.multiply(right);
      case UDIV, SDIV -> left.divide(right);
      case UREM, SREM -> left.remainder(right);
      case SHL -> left.shiftLeft(right.intValue());
      case LSHR, ASHR -> left.shiftRight(right.intValue());
      case AND -> left.and(right);
      case OR -> left.or(right);
      case XOR -> left.xor(right);
      default -> throw new IllegalArgumentException(opcode + " is not integer arithmetic");
    };
  }

  static Constant compare(
      Compare.Condition condition, Set<Flag> flags, IntConstant left, IntConstant right) {
    if (flags.contains(Flag.SAMESIGN) && isNegative(left) != isNegative(right)) {
      return SpecialConstant.poison(IntType.I1);
    }
    int signed = left.value().compareTo(right.value());
    int unsigned = left.unsigned().compareTo(right.unsigned());
    return truth(
        switch (condition) {
          case EQ -> signed == 0;
          case NE -> signed != 0;
          case UGT -> unsigned > 0;
          case UGE -> unsigned >= 0;
          case ULT -> unsigned < 0;
          case ULE -> unsigned <= 0;
          case SGT -> signed > 0;
          case SGE -> signed >= 0;
          case SLT -> signed < 0;
          case SLE -> signed <= 0;
          default -> throw new IllegalArgumentException(condition + " does not compare integers");
        });
  }

  /** {@code trunc}, {@code zext} or {@code sext}. */
  static Constant resize(Opcode opcode, Set<Flag> flags, IntConstant number, IntType to) {
    boolean isBroken =
        (flags.contains(Flag.NSW) && !fitsSigned(number.value(), to))
            || (flags.contains(Flag.NUW) && !fitsUnsigned(number.unsigned(), to))
            || (flags.contains(Flag.NNEG) && isNegative(number));
    return isBroken
        ? SpecialConstant.poison(to)
        : new IntConstant(to, opcode == Opcode.SEXT ? number.value() : number.unsigned());
  }

  static @Nullable Constant intrinsic(Intrinsic intrinsic, Type result, List<IntConstant> x) {
    IntConstant a = x.get(0);
    IntConstant b = x.get(Math.min(1, x.size() - 1));
    IntType type = a.type();
    BigInteger bits = a.unsigned();
    boolean edgeIsPoison = x.size() > 1 && !b.isZero();
    return switch (intrinsic) {
      case SMAX -> new IntConstant(type, a.value().max(b.value()));
      case SMIN -> new IntConstant(type, a.value().min(b.value()));
      case UMAX -> new IntConstant(type, bits.max(b.unsigned()));
      case UMIN -> new IntConstant(type, bits.min(b.unsigned()));
      case SCMP -> IntConstant.of((IntType) result, a.value().compareTo(b.value()));
      case UCMP -> IntConstant.of((IntType) result, bits.compareTo(b.unsigned()));
      case ABS ->
          edgeIsPoison && !fitsSigned(a.value().abs(), type)
              ? SpecialConstant.poison(type)
              : new IntConstant(type, a.value().abs());
      case CTPOP -> IntConstant.of(type, bits.bitCount());
      case CTLZ, CTTZ -> {
        if (a.isZero()) {
          yield edgeIsPoison ? SpecialConstant.poison(type) : IntConstant.of(type, type.bits());
        }
        yield IntConstant.of(
            type,
            intrinsic == Intrinsic.CTLZ ? type.bits() - bits.bitLength() : bits.getLowestSetBit());
      }
      case BSWAP -> type.bits() % Short.SIZE == 0 ? reverse(a, Byte.SIZE) : null;
      case BITREVERSE -> reverse(a, 1);
      case FSHL, FSHR -> {
        int amount = x.get(2).unsigned().mod(BigInteger.valueOf(type.bits())).intValue();
        BigInteger both = bits.shiftLeft(type.bits()).or(b.unsigned());
        yield new IntConstant(
            type, both.shiftRight(intrinsic == Intrinsic.FSHL ? type.bits() - amount : amount));
      }
      default -> checked(intrinsic, result, a, b);
    };
  }

  /** The intrinsics that saturate, or tell of an overflow. */
  private static @Nullable Constant checked(
      Intrinsic intrinsic, Type result, IntConstant a, IntConstant b) {
    return switch (intrinsic) {
      case SADD_SAT, SADD_WITH_OVERFLOW -> checked(Opcode.ADD, Flag.NSW, result, a, b);
      case UADD_SAT, UADD_WITH_OVERFLOW -> checked(Opcode.ADD, Flag.NUW, result, a, b);
      case SSUB_SAT, SSUB_WITH_OVERFLOW -> checked(Opcode.SUB, Flag.NSW, result, a, b);
      case USUB_SAT, USUB_WITH_OVERFLOW -> checked(Opcode.SUB, Flag.NUW, result, a, b);
      case SMUL_WITH_OVERFLOW -> checked(Opcode.MUL, Flag.NSW, result, a, b);
      case UMUL_WITH_OVERFLOW -> checked(Opcode.MUL, Flag.NUW, result, a, b);
      case SSHL_SAT -> checked(Opcode.SHL, Flag.NSW, result, a, b);
      case USHL_SAT -> checked(Opcode.SHL, Flag.NUW, result, a, b);
      default -> null;
    };
  }

  private static Constant checked(
      Opcode opcode, Flag limit, Type result, IntConstant a, IntConstant b) {
    Constant wrapped = binary(opcode, Set.of(), a, b);
    boolean overflows = !binary(opcode, Set.of(limit), a, b).equals(wrapped);
    if (result instanceof StructType) {
      return ConstantMembers.join(result, List.of(wrapped, truth(overflows)));
    } else if (!overflows) {
      return wrapped;
    }
    return limit == Flag.NSW
        ? clampSigned(
            exact(opcode, a.value(), opcode == Opcode.SHL ? b.unsigned() : b.value()), a.type())
        : clampUnsigned(exact(opcode, a.unsigned(), b.unsigned()), a.type());
  }

  /** Reverses the order of the groups of {@code unit} bits. */
  private static IntConstant reverse(IntConstant number, int unit) {
    int width = number.type().bits();
    BigInteger reversed = BigInteger.ZERO;
    for (int bit = 0; bit < width; bit++) {
      if (number.value().testBit(bit)) {
        reversed = reversed.setBit(width - unit - bit / unit * unit + bit % unit);
      }
    }
    return new IntConstant(number.type(), reversed);
  }

  static IntConstant clampSigned(BigInteger number, IntType type) {
    BigInteger least = PowersOfTwo.signedMin(type.bits());
    return new IntConstant(type, number.max(least).min(least.not()));
  }

  static IntConstant clampUnsigned(BigInteger number, IntType type) {
    return fitsUnsigned(number, type)
        ? new IntConstant(type, number)
        : IntConstant.of(type, number.signum() < 0 ? 0 : -1);
  }

  static boolean fitsSigned(BigInteger number, IntType type) {
    return number.bitLength() < type.bits();
  }

  static boolean fitsUnsigned(BigInteger number, IntType type) {
    return number.signum() >= 0 && number.bitLength() <= type.bits();
  }

  static boolean isNegative(IntConstant number) {
    return number.value().signum() < 0;
  }

  static IntConstant truth(boolean holds) {
    return holds ? IntConstant.TRUE : IntConstant.FALSE;
  }
}
