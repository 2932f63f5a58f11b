package dev.philab.ir;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A value that is the same wherever it is used. It is immutable and does not know its uses. */
public sealed interface Constant extends Value
    permits IntConstant,
        FloatConstant,
        SpecialConstant,
        StringConstant,
        AggregateConstant,
        SplatConstant,
        GlobalSymbol,
        BlockAddress,
        ConstantExpression,
        CarriedConstant,
        InlineAsm,
        MetadataValue {

  @Override
  String reference(@Nullable IrModule module);

  @Override
  default String reference() {
    return reference(null);
  }

  /** The constants that this one is made of. */
  default List<Constant> operands() {
    return List.of();
  }

  /** A constant, followed by all that it is made of; nothing for any other value. */
  static List<Constant> partsOf(Value value) {
    List<Constant> parts = new ArrayList<>();
    addParts(value, parts);
    return parts;
  }

  private static void addParts(Value value, List<Constant> parts) {
    if (value instanceof Constant constant) {
      parts.add(constant);
      constant.operands().forEach(part -> addParts(part, parts));
    }
  }
}
