package dev.philab.transform.cse;

import dev.philab.alias.Effects;
import dev.philab.ir.AggregateOperation;
import dev.philab.ir.BinaryOperation;
import dev.philab.ir.Call;
import dev.philab.ir.Cast;
import dev.philab.ir.Compare;
import dev.philab.ir.GetElementPtr;
import dev.philab.ir.Instruction;
import dev.philab.ir.IntConstant;
import dev.philab.ir.IntType;
import dev.philab.ir.LocalValue;
import dev.philab.ir.MemoryInstruction;
import dev.philab.ir.Opcode;
import dev.philab.ir.Select;
import dev.philab.ir.Type;
import dev.philab.ir.UnaryOperation;
import dev.philab.ir.Value;
import dev.philab.ir.VectorOperation;
import dev.philab.semantics.ComparePredicates;
import dev.philab.semantics.Coroutines;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What an instruction computes. Two instructions with equal expressions give the same value, as
 * long as any memory that they read is the same. Flags and metadata are not part of it.
 */
public final class CseKey {
  private static final String NO_DETAIL = "";

  private final Opcode opcode;
  private final Type type;

  /** What the opcode leaves open, such as the condition of a comparison. */
  private final Object detail;

  private final Value[] operands;

  private CseKey(Opcode opcode, Type type, Object detail, Value... operands) {
    this.opcode = opcode;
    this.type = type;
    this.detail = detail;
    this.operands = operands;
  }

  /** The value in memory that a load reads or a store leaves. */
  public static CseKey inMemory(MemoryInstruction access) {
    return new CseKey(Opcode.LOAD, access.accessType(), NO_DETAIL, access.address());
  }

  /** The expression of a call, if a second one like it gives the same from the same memory. */
  public static Optional<CseKey> ofCall(Call call, Effects effects) {
    boolean isRepeatable =
        call.opcode() == Opcode.CALL
            && call.type().isSized()
            && !effects.mayWrite(call)
            && !call.isMustTail()
            // The result of a convergent call depends on which other threads make it too.
            && !effects.isConvergent(call)
            // A coroutine may go on in another thread, where even errno has another address.
            && !Coroutines.isCoroutine(call.function());
    // Operands alone do not tell where the arguments end and which bundle each input is in.
    return isRepeatable
        ? Optional.of(of(call, List.of(call.signature(), call.bundles()), operandsOf(call)))
        : Optional.empty();
  }

  /** The expression of an instruction that only computes; empty for any other. */
  public static Optional<CseKey> ofPure(Instruction instruction) {
    return isPure(instruction)
        ? Optional.of(pure(instruction, operandsOf(instruction)))
        : Optional.empty();
  }

  /** As if the instruction had these operands. */
  public static Optional<CseKey> ofPure(Instruction instruction, List<Value> operands) {
    return isPure(instruction)
        ? Optional.of(pure(instruction, operands.toArray(new Value[0])))
        : Optional.empty();
  }

  private static boolean isPure(Instruction instruction) {
    return instruction instanceof GetElementPtr
        || instruction instanceof BinaryOperation
        || instruction instanceof Compare
        || instruction instanceof Cast
        || instruction instanceof UnaryOperation
        || instruction instanceof Select
        || instruction instanceof AggregateOperation
        || instruction instanceof VectorOperation;
  }

  private static CseKey pure(Instruction instruction, Value[] operands) {
    if (instruction instanceof Compare compare) {
      return ofComparison(compare.condition(), operands[0], operands[1]);
    } else if (isCommutative(instruction.opcode()) && !isInOrder(operands[0], operands[1])) {
      return of(instruction, NO_DETAIL, operands[1], operands[0]);
    } else if (instruction instanceof GetElementPtr address) {
      return of(address, address.sourceType(), operands);
    } else if (instruction instanceof AggregateOperation operation) {
      return of(operation, operation.path(), operands);
    }
    return of(instruction, NO_DETAIL, operands);
  }

  /** The expression of an {@code icmp} or {@code fcmp}. */
  public static CseKey ofComparison(Compare.Condition condition, Value left, Value right) {
    Type type = left.type().withScalar(IntType.I1);
    return isInOrder(left, right)
        ? new CseKey(condition.opcode(), type, condition, left, right)
        : new CseKey(condition.opcode(), type, ComparePredicates.swapped(condition), right, left);
  }

  private static CseKey of(Instruction instruction, Object detail, Value... operands) {
    return new CseKey(instruction.opcode(), instruction.type(), detail, operands);
  }

  private static Value[] operandsOf(Instruction instruction) {
    Value[] operands = new Value[instruction.operandCount()];
    for (int i = 0; i < operands.length; i++) {
      operands[i] = instruction.operand(i);
    }
    return operands;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof CseKey that
        && opcode == that.opcode
        && Arrays.equals(operands, that.operands)
        && type.equals(that.type)
        && detail.equals(that.detail);
  }

  /**
   * Types and most details seldom tell two expressions with the same operands apart, and are slow
   * to hash.
   */
  @Override
  public int hashCode() {
    int hash = opcode.hashCode();
    for (Value operand : operands) {
      hash = 31 * hash + hashOf(operand);
    }
    boolean hasPath = opcode == Opcode.EXTRACTVALUE || opcode == Opcode.INSERTVALUE;
    return hasPath ? 31 * hash + detail.hashCode() : hash;
  }

  private static int hashOf(Value operand) {
    if (operand instanceof LocalValue local) {
      return local.id() * 0x9E3779B1; // Ids are close together, so sums of them would collide.
    }
    return operand instanceof IntConstant number ? number.value().hashCode() : operand.hashCode();
  }

  /** Any fixed order makes {@code a + b} equal {@code b + a}. This one has constants last. */
  private static boolean isInOrder(Value left, Value right) {
    return !(right instanceof LocalValue second)
        || (left instanceof LocalValue first && first.id() <= second.id());
  }

  private static boolean isCommutative(Opcode opcode) {
    return switch (opcode) {
      case ADD, MUL, AND, OR, XOR, FADD, FMUL -> true;
      default -> false;
    };
  }
}
