package dev.philab.ir;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A struct, array or vector with each of its members written out. */
public record AggregateConstant(Type type, List<Constant> operands) implements Constant {
  public AggregateConstant {
    operands = List.copyOf(operands);
  }

  @Override
  public String reference(@Nullable IrModule module) {
    List<String> members = operands.stream().map(member -> member.typedReference(module)).toList();
    if (type instanceof StructType struct) {
      return struct.bracket(members);
    }
    String list = String.join(", ", members);
    return type instanceof VectorType ? "<" + list + ">" : "[" + list + "]";
  }

  @Override
  public String toString() {
    return reference();
  }
}
