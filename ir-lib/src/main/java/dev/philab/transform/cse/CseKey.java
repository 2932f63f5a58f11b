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
import java.util.List;
import java.util.Objects;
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

  // There is a key for nearly each instruction, and few need a list for their operands.
  private final Value first;
  private final @Nullable Value second;
  private final @Nullable Value third;
  private final List<Value> rest;

  private CseKey(
      Opcode opcode,
      Type type,
      Object detail,
      Value first,
      @Nullable Value second,
      @Nullable Value third,
      List<Value> rest) {
    this.opcode = opcode;
    this.type = type;
    this.detail = detail;
    this.first = first;
    this.second = second;
    this.third = third;
    this.rest = rest;
  }

  private CseKey(Opcode opcode, Type type, Object detail, Value first, @Nullable Value second) {
    this(opcode, type, detail, first, second, null, List.of());
  }

  /** The value in memory that a load reads or a store leaves. */
  public static CseKey inMemory(MemoryInstruction access) {
    return new CseKey(Opcode.LOAD, access.accessType(), NO_DETAIL, access.address(), null);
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
        ? Optional.of(of(call, List.of(call.signature(), call.bundles()), null))
        : Optional.empty();
  }

  /** The expression of an instruction that only computes; empty for any other. */
  public static Optional<CseKey> ofPure(Instruction instruction) {
    return Optional.ofNullable(pure(instruction, null));
  }

  /** As if the instruction had these operands. */
  public static Optional<CseKey> ofPure(Instruction instruction, List<Value> operands) {
    return Optional.ofNullable(pure(instruction, operands));
  }

  /** Without operands, it takes the instruction's own. */
  static @Nullable CseKey pure(Instruction instruction, @Nullable List<Value> operands) {
    if (instruction instanceof Compare compare) {
      return ofComparison(
          compare.condition(), operand(compare, operands, 0), operand(compare, operands, 1));
    } else if (instruction instanceof BinaryOperation binary) {
      Value left = operand(binary, operands, 0);
      Value right = operand(binary, operands, 1);
      return isCommutative(binary.opcode()) && !isInOrder(left, right)
          ? new CseKey(binary.opcode(), binary.type(), NO_DETAIL, right, left)
          : new CseKey(binary.opcode(), binary.type(), NO_DETAIL, left, right);
    } else if (instruction instanceof GetElementPtr address) {
      return of(address, address.sourceType(), operands);
    } else if (instruction instanceof AggregateOperation operation) {
      return of(operation, operation.path(), operands);
    }
    boolean pure =
        instruction instanceof Cast
            || instruction instanceof UnaryOperation
            || instruction instanceof Select
            || instruction instanceof VectorOperation;
    return pure ? of(instruction, NO_DETAIL, operands) : null;
  }

  /** The expression of an {@code icmp} or {@code fcmp}. */
  public static CseKey ofComparison(Compare.Condition condition, Value left, Value right) {
    Type type = left.type().withScalar(IntType.I1);
    return isInOrder(left, right)
        ? new CseKey(condition.opcode(), type, condition, left, right)
        : new CseKey(condition.opcode(), type, ComparePredicates.swapped(condition), right, left);
  }

  private static CseKey of(Instruction instruction, Object detail, @Nullable List<Value> operands) {
    int count = instruction.operandCount();
    return new CseKey(
        instruction.opcode(),
        instruction.type(),
        detail,
        operand(instruction, operands, 0),
        count > 1 ? operand(instruction, operands, 1) : null,
        count > 2 ? operand(instruction, operands, 2) : null,
        count > 3
            ? (operands == null ? instruction.operands() : operands).subList(3, count)
            : List.of());
  }

  private static Value operand(Instruction instruction, @Nullable List<Value> operands, int index) {
    return operands == null ? instruction.operand(index) : operands.get(index);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof CseKey that
        && opcode == that.opcode
        && first.equals(that.first)
        && Objects.equals(second, that.second)
        && Objects.equals(third, that.third)
        && rest.equals(that.rest)
        && type.equals(that.type)
        && detail.equals(that.detail);
  }

  /**
   * Types and most details seldom tell two expressions with the same operands apart, and are slow
   * to hash.
   */
  @Override
  public int hashCode() {
    int hash =
        31 * (31 * (31 * opcode.hashCode() + hashOf(first)) + hashOf(second)) + hashOf(third);
    if (opcode == Opcode.EXTRACTVALUE || opcode == Opcode.INSERTVALUE) {
      return 31 * hash + detail.hashCode();
    }
    return rest.isEmpty() ? hash : 31 * hash + rest.hashCode();
  }

  private static int hashOf(@Nullable Value operand) {
    if (operand instanceof LocalValue local) {
      return local.id() * 0x9E3779B1; // Ids are close together, so sums of them would collide.
    }
    return operand instanceof IntConstant number
        ? number.value().hashCode()
        : Objects.hashCode(operand);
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
