package dev.philab.semantics;

import static dev.philab.semantics.ValuePatterns.as;
import static dev.philab.semantics.ValuePatterns.isFloat;
import static dev.philab.semantics.ValuePatterns.splatOf;

import dev.philab.ir.Compare;
import dev.philab.ir.Flag;
import dev.philab.ir.FloatConstant;
import dev.philab.ir.Instruction;
import dev.philab.ir.Opcode;
import dev.philab.ir.Value;
import dev.philab.semantics.InstructionSimplifier.Simplified;
import org.jspecify.annotations.Nullable;

/**
 * The identities of floats. Few of those of real numbers hold without fast-math flags, because of
 * NaNs, infinities and the sign of zero.
 */
record FloatIdentities(SimplifyQuery query) {
  @Nullable Simplified simplify() {
    if (query.opcode() == Opcode.FNEG) {
      Instruction inner = as(Opcode.FNEG, query.operand(0));
      return inner == null ? null : new Simplified(inner.operand(0), "-(-x) is x");
    } else if (ConstantFolder.hasOwnFloatRules(query.instruction())) {
      return null;
    }
    Value x = query.operand(0);
    Value y = query.operand(1);
    return switch (query.opcode()) {
      case FADD -> query.inEitherOrder(this::add);
      case FSUB -> subtract(x, y);
      case FMUL -> query.inEitherOrder(this::multiply);
      case FDIV -> isFloat(y, 1) ? new Simplified(x, "x / 1.0 is x") : null;
      case FCMP -> compare(((Compare) query.instruction()).condition(), x, y);
      default -> null;
    };
  }

  private @Nullable Simplified add(Value x, Value y) {
    if (isFloat(y, -0.0)) {
      return new Simplified(x, "x + -0.0 is x");
    } else if (isFloat(y, 0)) {
      return query.has(Flag.NSZ)
          ? new Simplified(x, "with nsz, x + 0.0 is x")
          : query.refuse("without nsz, x + 0.0 is not x, as -0.0 + 0.0 is 0.0");
    }
    return null;
  }

  private @Nullable Simplified subtract(Value x, Value y) {
    if (isFloat(y, 0)) {
      return new Simplified(x, "x - 0.0 is x");
    } else if (x.equals(y)) {
      return query.has(Flag.NNAN)
          ? query.zero("with nnan, x - x is 0.0")
          : query.refuse("without nnan, x - x may be a NaN");
    }
    return null;
  }

  private @Nullable Simplified multiply(Value x, Value y) {
    if (isFloat(y, 1)) {
      return new Simplified(x, "x * 1.0 is x");
    } else if (isFloat(y, 0)) {
      return query.has(Flag.NNAN) && query.has(Flag.NSZ)
          ? query.zero("with nnan and nsz, x * 0.0 is 0.0")
          : query.refuse("without nnan and nsz, x * 0.0 may be a NaN or -0.0");
    }
    return null;
  }

  private @Nullable Simplified compare(Compare.Condition predicate, Value x, Value y) {
    boolean ifEqual = ComparePredicates.isTrueWhenEqual(predicate);
    boolean ifNan = ComparePredicates.isTrueWhenUnordered(predicate);
    if (predicate == Compare.Condition.F_TRUE || predicate == Compare.Condition.F_FALSE) {
      return query.truth(ifEqual, "its predicate ignores the operands");
    } else if (mayBeTakenAsNan(x) || mayBeTakenAsNan(y)) {
      return query.truth(ifNan, "an operand is or may be a NaN");
    } else if (x.equals(y)) {
      return ifEqual == ifNan || query.has(Flag.NNAN)
          ? query.truth(ifEqual, "it compares a value with itself")
          : query.refuse("without nnan, its operand may be a NaN, which does not equal itself");
    }
    return null;
  }

  private static boolean mayBeTakenAsNan(Value value) {
    return ValuePatterns.isUndef(value)
        || (splatOf(value) instanceof FloatConstant number
            && number.type().bits() <= Double.SIZE
            && Double.isNaN(number.doubleValue()));
  }
}
