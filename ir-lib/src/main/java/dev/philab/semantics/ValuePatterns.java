package dev.philab.semantics;

import dev.philab.ir.AggregateConstant;
import dev.philab.ir.Constant;
import dev.philab.ir.Flag;
import dev.philab.ir.FloatConstant;
import dev.philab.ir.Instruction;
import dev.philab.ir.IntConstant;
import dev.philab.ir.Opcode;
import dev.philab.ir.SpecialConstant;
import dev.philab.ir.SplatConstant;
import dev.philab.ir.Value;
import dev.philab.ir.VectorType;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Tests of a value's form, as in LLVM's {@code PatternMatch.h}. A vector counts as a number only if
 * each lane is that number, so that no rule meets a lane that is undef or poison.
 */
final class ValuePatterns {
  private ValuePatterns() {}

  /** The scalar constant that a value is, or has in each lane. */
  static @Nullable Constant splatOf(Value value) {
    if (!(value instanceof Constant constant)) {
      return null;
    } else if (!(value.type() instanceof VectorType vector)) {
      return constant;
    } else if (SpecialConstant.isZero(value)) {
      return SpecialConstant.zero(vector.element());
    }
    boolean hasLanes = value instanceof SplatConstant || value instanceof AggregateConstant;
    List<Constant> lanes = constant.operands();
    return hasLanes && Collections.frequency(lanes, lanes.get(0)) == lanes.size()
        ? lanes.get(0)
        : null;
  }

  static boolean isNumber(Value value, long number) {
    if (!(splatOf(value) instanceof IntConstant constant)) {
      return false;
    }
    // Both are compared as signed numbers of the constant's width, in which the i1 1 is -1.
    int unused = Math.max(0, Long.SIZE - constant.type().bits());
    return constant.value().bitLength() < Long.SIZE
        && constant.value().longValue() == (number << unused) >> unused;
  }

  /** It tells 0.0 from -0.0. */
  static boolean isFloat(Value value, double number) {
    return splatOf(value) instanceof FloatConstant constant
        && FloatConstant.exactly(constant.type(), number).filter(constant::equals).isPresent();
  }

  static boolean isUndef(Value value) {
    return value instanceof SpecialConstant special && special.kind() == SpecialConstant.Kind.UNDEF;
  }

  static boolean isPoison(Value value) {
    return value instanceof SpecialConstant special
        && special.kind() == SpecialConstant.Kind.POISON;
  }

  /** The instruction that a value is, if it has this opcode. */
  static @Nullable Instruction as(Opcode opcode, Value value) {
    return value instanceof Instruction instruction && instruction.opcode() == opcode
        ? instruction
        : null;
  }

  /** The y of {@code whole = opcode x, y} or {@code whole = opcode y, x}. */
  static @Nullable Value otherOperand(Opcode opcode, Value whole, Value x) {
    Instruction binary = as(opcode, whole);
    if (binary == null) {
      return null;
    }
    return binary.operand(0).equals(x) ? binary.operand(1) : leftOperand(opcode, whole, x);
  }

  /** The y of {@code whole = opcode x, y}. */
  static @Nullable Value rightOperand(Opcode opcode, Value whole, Value x) {
    Instruction binary = as(opcode, whole);
    return binary != null && binary.operand(0).equals(x) ? binary.operand(1) : null;
  }

  /** The x of {@code whole = opcode x, y}. */
  static @Nullable Value leftOperand(Opcode opcode, Value whole, Value y) {
    Instruction binary = as(opcode, whole);
    return binary != null && binary.operand(1).equals(y) ? binary.operand(0) : null;
  }

  static boolean hasFlag(Value value, Flag flag) {
    return value instanceof Instruction instruction && instruction.has(flag);
  }

  /** Whether {@code whole} is {@code xor x, -1}. */
  static boolean isNot(Value whole, Value x) {
    Value mask = otherOperand(Opcode.XOR, whole, x);
    return mask != null && isNumber(mask, -1);
  }

  /** Whether {@code whole} is {@code sub 0, x}. */
  static boolean isNegation(Value whole, Value x) {
    Value from = leftOperand(Opcode.SUB, whole, x);
    return from != null && isNumber(from, 0);
  }
}
