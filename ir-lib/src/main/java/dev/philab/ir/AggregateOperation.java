package dev.philab.ir;

import java.util.List;
import java.util.Optional;

/** {@code extractvalue} or {@code insertvalue}, on a member of a struct or array in a register. */
public final class AggregateOperation extends Instruction {
  private final List<Integer> path;

  private AggregateOperation(Opcode opcode, Type type, List<Value> operands, List<Integer> path) {
    super(opcode, type, operands);
    this.path = List.copyOf(path);
  }

  private AggregateOperation(AggregateOperation original) {
    super(original);
    path = original.path;
  }

  public static AggregateOperation extract(Value aggregate, List<Integer> path) {
    Type member = memberType(aggregate.type(), path);
    return new AggregateOperation(Opcode.EXTRACTVALUE, member, List.of(aggregate), path);
  }

  public static AggregateOperation insert(Value aggregate, Value member, List<Integer> path) {
    Type expected = memberType(aggregate.type(), path);
    if (!expected.equals(member.type())) {
      throw new IllegalArgumentException("that member is " + expected + ", not " + member.type());
    }
    List<Value> operands = List.of(aggregate, member);
    return new AggregateOperation(Opcode.INSERTVALUE, aggregate.type(), operands, path);
  }

  private static Type memberType(Type aggregate, List<Integer> path) {
    Type type = aggregate;
    for (int index : path) {
      Optional<Type> member = type instanceof VectorType ? Optional.empty() : type.member(index);
      if (member.isEmpty()) {
        throw new IllegalArgumentException(type + " has no member " + index);
      }
      type = member.get();
    }
    return type;
  }

  public Value aggregate() {
    return operand(0);
  }

  /** The new member of an {@code insertvalue}. */
  public Value inserted() {
    return operand(1);
  }

  /** The index at each level, outermost first. */
  public List<Integer> path() {
    return path;
  }

  @Override
  public Instruction duplicate() {
    return new AggregateOperation(this);
  }
}
