package dev.philab.semantics;

import dev.philab.ir.ArrayType;
import dev.philab.ir.DataLayout;
import dev.philab.ir.GetElementPtr;
import dev.philab.ir.IntConstant;
import dev.philab.ir.StructType;
import dev.philab.ir.Type;
import dev.philab.ir.Value;
import dev.philab.ir.VectorType;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;

/**
 * The bytes that a {@code getelementptr} adds. LLVM's is {@code
 * GEPOperator::accumulateConstantOffset}.
 */
public final class ConstantOffset {
  private ConstantOffset() {}

  /**
   * The sum, not yet wrapped to the width of an index. Empty unless each index is a number and the
   * layout fixes what it steps over.
   */
  public static Optional<BigInteger> of(
      DataLayout layout, Type sourceType, List<? extends Value> indices) {
    // The first index steps through an array of the source type.
    Type outer = new ArrayType(0, sourceType);
    BigInteger offset = BigInteger.ZERO;
    for (Value operand : indices) {
      if (!(operand instanceof IntConstant index)
          || !layout.hasFixedSize(outer)
          || (outer instanceof VectorType && layout.sizeInBits(outer.scalar()) % Byte.SIZE != 0)) {
        return Optional.empty();
      }
      offset =
          offset.add(
              outer instanceof StructType struct
                  ? BigInteger.valueOf(layout.fieldOffset(struct, index.value().intValue()))
                  : index.value().multiply(BigInteger.valueOf(layout.stride(outer))));
      outer = GetElementPtr.step(outer, index).orElseThrow();
    }
    return Optional.of(offset);
  }
}
