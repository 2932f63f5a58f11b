package dev.philab.alias;

import dev.philab.ir.DataLayout;
import dev.philab.ir.Flag;
import dev.philab.ir.GetElementPtr;
import dev.philab.ir.IntConstant;
import dev.philab.ir.IntType;
import dev.philab.ir.PointerType;
import dev.philab.ir.StructType;
import dev.philab.ir.Type;
import dev.philab.ir.Value;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/**
 * A pointer as a base and an offset from it, with all the {@code getelementptr}s between summed up.
 *
 * @param leastOffset what {@code nuw} flags promise that the offset is at least, or null
 * @param isInBounds whether the base is promised to be inside the same object
 */
record Address(
    Value base, LinearExpression offset, @Nullable BigInteger leastOffset, boolean isInBounds) {
  static Address of(Value pointer, Facts facts) {
    Value base = pointer;
    LinearExpression offset = LinearExpression.ZERO;
    BigInteger least = BigInteger.ZERO;
    boolean inBounds = true;
    for (int step = 0; step < Pointers.MAX_STEPS; step++) {
      Value source = PointerOrigin.sameAddress(base, facts);
      if (source != null && indexBits(source, facts) == indexBits(base, facts)) {
        base = source;
        continue;
      }
      Pointers.Indexing indexing = Pointers.indexing(base);
      LinearExpression added =
          indexing == null ? null : offsetOf(indexing, indexBits(base, facts), facts.layout);
      if (indexing == null || added == null) {
        break;
      }
      least = least == null ? null : addLeast(least, indexing, added);
      inBounds &= indexing.flags().contains(Flag.INBOUNDS);
      offset = offset.plus(added);
      base = indexing.base();
    }
    if (offset.isConstant() && !offset.isExact()) {
      IntType width = new IntType(indexBits(pointer, facts));
      offset = LinearExpression.of(new IntConstant(width, offset.constant()).value()).inexact();
    }
    return new Address(base, offset, least, inBounds);
  }

  static int indexBits(Value pointer, Facts facts) {
    return pointer.type() instanceof PointerType type ? facts.layout.indexBits(type) : 0;
  }

  private static @Nullable BigInteger addLeast(
      BigInteger least, Pointers.Indexing indexing, LinearExpression added) {
    if (added.isConstant() && added.isExact()) {
      return least.add(added.constant());
    }
    return indexing.flags().contains(Flag.NUW) ? least : null;
  }

  private static boolean isZeroOffset(Value index, int bits) {
    return index instanceof IntConstant number && number.isZero() && number.type().bits() <= bits;
  }

  /** Null if a step has no fixed size. */
  private static @Nullable LinearExpression offsetOf(
      Pointers.Indexing indexing, int bits, DataLayout layout) {
    LinearExpression sum = LinearExpression.ZERO;
    Type outer = null;
    for (int i = 0; i < indexing.indices().size(); i++) {
      Value index = indexing.indices().get(i);
      Type inner =
          outer == null ? indexing.sourceType() : GetElementPtr.step(outer, index).orElse(null);
      if (inner == null
          || !inner.isSized()
          || inner.isScalable()
          || !(index.type() instanceof IntType)) {
        return null;
      }
      if (outer instanceof StructType struct) {
        int field = GetElementPtr.fieldNumber(index).orElseThrow();
        sum = sum.plus(LinearExpression.of(BigInteger.valueOf(layout.fieldOffset(struct, field))));
      } else if (!isZeroOffset(index, bits)) {
        long stride = outer == null ? layout.allocSize(inner) : layout.stride(outer);
        sum = sum.plus(LinearExpression.ofIndex(index, bits).times(BigInteger.valueOf(stride)));
      }
      outer = inner;
    }
    boolean noWrap =
        indexing.flags().contains(Flag.INBOUNDS) || indexing.flags().contains(Flag.NUSW);
    return noWrap ? sum : sum.inexact();
  }
}
