package dev.philab.ir;

import java.util.List;
import java.util.Optional;

/**
 * Computes an address and touches no memory. The first index steps over whole values of the source
 * type; each further one steps into a member.
 */
public final class GetElementPtr extends Instruction {
  private final Type sourceType;

  public GetElementPtr(Type sourceType, Value base, List<? extends Value> indices) {
    super(Opcode.GETELEMENTPTR, resultType(base, indices), concat(base, indices));
    this.sourceType = sourceType;
  }

  private GetElementPtr(GetElementPtr original) {
    super(original);
    sourceType = original.sourceType;
  }

  /** The base's type, or a vector of it if an index is a vector. */
  public static Type resultType(Value base, List<? extends Value> indices) {
    for (int i = 0; i < indices.size(); i++) {
      Value index = indices.get(i);
      if (index.type() instanceof VectorType && !(base.type() instanceof VectorType)) {
        return index.type().withScalar(base.type());
      }
    }
    return base.type();
  }

  /** The type that an index other than the first steps into, if that index is valid. */
  public static Optional<Type> step(Type outer, Value index) {
    if (outer instanceof ArrayType array) {
      return Optional.of(array.element());
    }
    if (outer instanceof VectorType vector) {
      return Optional.of(vector.element());
    }
    return fieldNumber(index).flatMap(outer::member);
  }

  /** The field that an index into a struct picks: a constant {@code i32}, the same in all lanes. */
  public static Optional<Integer> fieldNumber(Value index) {
    if (!(index instanceof Constant constant) || !index.type().scalar().equals(IntType.I32)) {
      return Optional.empty();
    }
    if (constant instanceof IntConstant number) {
      return Optional.of(number.value().intValue());
    }
    if (SpecialConstant.isZero(constant)) {
      return Optional.of(0);
    }
    boolean lanes = constant instanceof AggregateConstant || constant instanceof SplatConstant;
    return lanes && constant.operands().stream().distinct().count() == 1
        ? fieldNumber(constant.operands().get(0))
        : Optional.empty();
  }

  public Type sourceType() {
    return sourceType;
  }

  public Value base() {
    return operand(0);
  }

  public List<Value> indices() {
    return operands(1, operandCount());
  }

  /** Whether every index is zero, so that the address is that of the base. */
  public boolean hasZeroIndices() {
    for (int i = 1; i < operandCount(); i++) {
      if (!SpecialConstant.isZero(operand(i))) {
        return false;
      }
    }
    return true;
  }

  @Override
  public Instruction duplicate() {
    return new GetElementPtr(this);
  }
}
