package dev.philab.interp;

import dev.philab.interp.Datum.Pointer;
import dev.philab.interp.Datum.Poison;
import dev.philab.interp.Datum.Undef;
import dev.philab.interp.Datum.Word;
import dev.philab.ir.Compare.Condition;
import dev.philab.ir.Flag;
import dev.philab.ir.Opcode;
import java.math.BigInteger;
import java.util.Set;
import java.util.function.BinaryOperator;

/** Integer arithmetic and comparison at any width, with the flags that make poison. */
final class Integers {
  private final Site site;

  Integers(Site site) {
    this.site = site;
  }

  Datum binary(Opcode opcode, Set<Flag> flags, int width, Datum left, Datum right) {
    if (left instanceof Word a && right instanceof Word b) {
      Word quick = Words.binary(opcode, flags, width, a.bits(), b.bits());
      if (quick != null) {
        return quick;
      }
    }
    checkDivision(opcode, width, left, right);
    if (left instanceof Poison || right instanceof Poison) {
      return left instanceof Poison ? left : right;
    }
    if (left instanceof Undef || right instanceof Undef) {
      return Undefs.poisonAtExtremes(
              width, left, right, (a, b) -> exact(opcode, flags, width, a, b))
          .or(() -> Undefs.binary(opcode, width, left, right))
          .orElseGet(
              () ->
                  exact(opcode, flags, width, site.settle(left, width), site.settle(right, width)));
    }
    return exact(opcode, flags, width, left, right);
  }

  /** Division is undefined if any value that its operands may stand for would trap. */
  private static void checkDivision(Opcode opcode, int width, Datum left, Datum right) {
    boolean signed = opcode == Opcode.SDIV || opcode == Opcode.SREM;
    if (!signed && opcode != Opcode.UDIV && opcode != Opcode.UREM) {
      return;
    }
    if (Undefs.mayBe(right, BigInteger.ZERO)) {
      right.defined("the divisor");
      throw Halt.undefined("division by zero");
    }
    BigInteger least = BigInteger.ONE.shiftLeft(width - 1);
    if (signed && Undefs.mayBe(right, Bits.ones(width)) && Undefs.mayBe(left, least)) {
      left.defined("the number divided by -1");
      throw Halt.undefined("division overflows: " + least.negate() + " / -1");
    }
  }

  /** Works without bounds, so that a flag is broken just when the result does not fit. */
  private Datum exact(Opcode opcode, Set<Flag> flags, int width, Datum left, Datum right) {
    BigInteger a = Bits.unsigned(left);
    BigInteger b = Bits.unsigned(right);
    boolean shift = opcode == Opcode.SHL || opcode == Opcode.LSHR || opcode == Opcode.ASHR;
    if (shift && Bits.count(right) >= width) {
      return site.poison("an i" + width + " was shifted by " + b);
    }
    BigInteger signedA = Bits.signed(left, width);
    BigInteger signedB = shift ? b : Bits.signed(right, width);
    BigInteger result =
        opcode == Opcode.SDIV || opcode == Opcode.SREM || opcode == Opcode.ASHR
            ? unbounded(opcode, signedA, signedB)
            : unbounded(opcode, a, b);
    if (flags.contains(Flag.NSW) && !Bits.fitsSigned(unbounded(opcode, signedA, signedB), width)) {
      return site.poison("signed overflow on " + signedA + " and " + signedB);
    }
    if (flags.contains(Flag.NUW) && !Bits.fitsUnsigned(result, width)) {
      return site.poison("unsigned overflow on " + a + " and " + b);
    }
    if (flags.contains(Flag.EXACT)) {
      BigInteger divisor = shift ? BigInteger.ONE.shiftLeft(b.intValue()) : b;
      BigInteger rest = opcode == Opcode.SDIV ? signedA.remainder(signedB) : a.remainder(divisor);
      if (rest.signum() != 0) {
        return site.poison("an exact " + opcode + " left a remainder");
      }
    }
    if (flags.contains(Flag.DISJOINT) && a.and(b).signum() != 0) {
      return site.poison(a + " and " + b + " are not disjoint");
    }
    return Bits.of(result, width);
  }

  static BigInteger unbounded(Opcode opcode, BigInteger a, BigInteger b) {
    return switch (opcode) {
      case ADD -> a.add(b);
      case SUB -> a.subtract(b);
      case MUL -> a.multiply(b);
      case UDIV, SDIV -> a.divide(b);
      case UREM, SREM -> a.remainder(b);
      case SHL -> a.shiftLeft(b.intValue());
      case LSHR, ASHR -> a.shiftRight(b.intValue());
      case AND -> a.and(b);
      case OR -> a.or(b);
      case XOR -> a.xor(b);
      default -> throw new IllegalArgumentException(opcode + " is not integer arithmetic");
    };
  }

  /** Compares integers, or pointers by their addresses. */
  Datum compare(Condition condition, Set<Flag> flags, int width, Datum left, Datum right) {
    if (left instanceof Poison || right instanceof Poison) {
      return left instanceof Poison ? left : right;
    }
    if (left instanceof Undef || right instanceof Undef) {
      BinaryOperator<Datum> test = (a, b) -> compare(condition, flags, width, a, b);
      return Undefs.poisonAtExtremes(width, left, right, test)
          .orElseGet(() -> Undefs.compare(condition, width, left, right, test));
    }
    int unsigned;
    int signed;
    if (left instanceof Word a && right instanceof Word b) {
      unsigned = Long.compareUnsigned(a.bits(), b.bits());
      signed = Long.compare(Bits.signExtend(a.bits(), width), Bits.signExtend(b.bits(), width));
    } else {
      unsigned = Bits.unsigned(left).compareTo(Bits.unsigned(right));
      signed = Bits.signed(left, width).compareTo(Bits.signed(right, width));
    }
    if (left instanceof Pointer a
        && right instanceof Pointer b
        && a.object() != b.object()
        && condition != Condition.EQ
        && condition != Condition.NE) {
      site.seeAddress();
    }
    // The two orders disagree just when the signs do.
    if ((unsigned < 0) != (signed < 0) && flags.contains(Flag.SAMESIGN)) {
      return site.poison("the operands of a samesign comparison differ in sign");
    }
    return Datum.of(holds(condition, unsigned, signed));
  }

  private static boolean holds(Condition condition, int unsigned, int signed) {
    return switch (condition) {
      case EQ -> unsigned == 0;
      case NE -> unsigned != 0;
      case UGT -> unsigned > 0;
      case UGE -> unsigned >= 0;
      case ULT -> unsigned < 0;
      case ULE -> unsigned <= 0;
      case SGT -> signed > 0;
      case SGE -> signed >= 0;
      case SLT -> signed < 0;
      case SLE -> signed <= 0;
      default -> throw new IllegalArgumentException(condition + " does not compare integers");
    };
  }
}
