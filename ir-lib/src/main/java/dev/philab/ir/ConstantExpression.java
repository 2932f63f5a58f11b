package dev.philab.ir;

import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * An operation on constants that the linker works out, such as the address of a global's field.
 *
 * @param sourceType what a {@code getelementptr} indexes into, and null for other operations
 * @param inRange a {@code getelementptr}'s {@code inrange(…)} as written, or empty
 */
public record ConstantExpression(
    Opcode opcode,
    Type type,
    Set<Flag> flags,
    List<Constant> operands,
    @Nullable Type sourceType,
    String inRange)
    implements Constant {

  public ConstantExpression {
    flags = Flag.ordered(flags);
    operands = List.copyOf(operands);
  }

  @Override
  public String reference(@Nullable IrModule module) {
    StringBuilder head = new StringBuilder(opcode.toString());
    flags.forEach(flag -> head.append(' ').append(flag));
    head.append(inRange.isEmpty() ? " (" : " " + inRange + " (");
    StringJoiner text = new StringJoiner(", ", head, opcode.isCast() ? " to " + type + ")" : ")");
    if (sourceType != null) {
      text.add(sourceType.toString());
    }
    operands.forEach(operand -> text.add(operand.typedReference(module)));
    return text.toString();
  }

  @Override
  public String toString() {
    return reference();
  }
}
