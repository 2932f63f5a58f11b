package dev.philab.semantics;

import dev.philab.ir.AggregateConstant;
import dev.philab.ir.ArrayType;
import dev.philab.ir.Constant;
import dev.philab.ir.ConstantExpression;
import dev.philab.ir.DataLayout;
import dev.philab.ir.GlobalSymbol;
import dev.philab.ir.GlobalVariable;
import dev.philab.ir.IntConstant;
import dev.philab.ir.IntType;
import dev.philab.ir.IrModule;
import dev.philab.ir.PointerType;
import dev.philab.ir.SpecialConstant;
import dev.philab.ir.StringConstant;
import dev.philab.ir.StructType;
import dev.philab.ir.Type;
import dev.philab.ir.Value;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;

/** Reads the initializers of constant globals. LLVM's is {@code ConstantFoldLoadFromConstPtr}. */
final class ConstantLoads {
  private final IrModule module;
  private final DataLayout layout;

  ConstantLoads(IrModule module) {
    this.module = module;
    this.layout = module.dataLayout();
  }

  /**
   * What lies at an address, if that is a member of this type, among zeros, or made of integers.
   */
  Optional<Constant> read(Value address, Type type) {
    Value base = address;
    BigInteger offset = BigInteger.ZERO;
    while (base instanceof ConstantExpression step && step.sourceType() != null) {
      List<Constant> indices = step.operands().subList(1, step.operands().size());
      Optional<BigInteger> added = ConstantOffset.of(layout, step.sourceType(), indices);
      if (added.isEmpty()) {
        return Optional.empty();
      }
      offset = offset.add(added.get());
      base = step.operands().get(0);
    }
    // Addresses wrap at the width of an index.
    IntType index = new IntType(layout.indexBits((PointerType) address.type()));
    offset = new IntConstant(index, offset).value();
    return base instanceof GlobalSymbol symbol
            && module.global(symbol).orElse(null) instanceof GlobalVariable variable
            && variable.initializer() != null
            && variable.isConstant()
            && module.hasDefinitiveInitializer(variable)
            && offset.bitLength() < Long.SIZE
        ? contents(variable.initializer(), offset.longValue(), type)
        : Optional.empty();
  }

  private Optional<Constant> contents(Constant whole, long offset, Type type) {
    return member(whole, offset, type)
        .or(
            () ->
                type instanceof IntType integer && isWholeBytes(integer)
                    ? fromBytes(whole, offset, integer)
                    : Optional.empty());
  }

  private static boolean isWholeBytes(IntType type) {
    return type.bits() % Byte.SIZE == 0;
  }

  /** Empty if a byte is padding, undefined or no part of an integer. */
  private Optional<Constant> fromBytes(Constant whole, long offset, IntType type) {
    BigInteger value = BigInteger.ZERO;
    for (int i = 0; i < type.bits() / Byte.SIZE; i++) {
      if (!(member(whole, offset + i, IntType.I8).orElse(null) instanceof IntConstant part)) {
        return Optional.empty();
      }
      value = value.or(part.unsigned().shiftLeft(lowestBitOf(i, type)));
    }
    return Optional.of(new IntConstant(type, value));
  }

  /** Where the byte at this offset in memory lies in an integer. */
  private int lowestBitOf(int offset, IntType type) {
    return layout.isBigEndian() ? type.bits() - (offset + 1) * Byte.SIZE : offset * Byte.SIZE;
  }

  private Optional<Constant> member(Constant whole, long offset, Type type) {
    Type outer = whole.type();
    if (offset < 0 || offset > layout.storeSize(outer) - layout.storeSize(type)) {
      return Optional.empty();
    } else if (outer.equals(type)) {
      return Optional.of(whole).filter(found -> !SpecialConstant.isUndefined(found));
    } else if (whole.equals(SpecialConstant.zero(outer))) {
      return Optional.of(SpecialConstant.zero(type));
    } else if (whole instanceof IntConstant number
        && isWholeBytes(number.type())
        && type.equals(IntType.I8)) {
      return Optional.of(
          new IntConstant(
              IntType.I8, number.value().shiftRight(lowestBitOf((int) offset, number.type()))));
    } else if (whole instanceof StringConstant string && type.equals(IntType.I8)) {
      return Optional.of(IntConstant.of(IntType.I8, string.byteAt((int) offset)));
    } else if (whole instanceof AggregateConstant && outer instanceof ArrayType array) {
      long stride = layout.stride(array);
      return member(whole.operands().get((int) (offset / stride)), offset % stride, type);
    } else if (whole instanceof AggregateConstant && outer instanceof StructType struct) {
      int field = struct.fields().size() - 1;
      while (layout.fieldOffset(struct, field) > offset) {
        field--;
      }
      return member(whole.operands().get(field), offset - layout.fieldOffset(struct, field), type);
    }
    return Optional.empty();
  }
}
