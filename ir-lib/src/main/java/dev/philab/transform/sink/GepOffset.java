package dev.philab.transform.sink;

import static java.util.stream.Collectors.joining;

import dev.philab.ir.DataLayout;
import dev.philab.ir.IntConstant;
import dev.philab.ir.IntType;
import dev.philab.ir.PointerType;
import dev.philab.ir.Type;
import dev.philab.ir.Value;
import dev.philab.semantics.ConstantOffset;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a {@code getelementptr} adds to its base.
 *
 * @param bytes the sum, if it is a known number
 */
record GepOffset(Type sourceType, List<Value> indices, @Nullable IntConstant bytes) {
  static GepOffset of(
      Type sourceType, List<? extends Value> indices, PointerType pointer, DataLayout layout) {
    IntType width = new IntType(layout.indexBits(pointer));
    BigInteger sum = ConstantOffset.of(layout, sourceType, indices).orElse(null);
    return new GepOffset(
        sourceType, List.copyOf(indices), sum == null ? null : new IntConstant(width, sum));
  }

  /** One way to write both offsets, if they are equal: as they are, or else in bytes. */
  Optional<GepOffset> common(GepOffset other) {
    if (equals(other)) {
      return Optional.of(this);
    }
    return (bytes != null && bytes.equals(other.bytes))
        ? Optional.of(new GepOffset(IntType.I8, List.of(bytes), bytes))
        : Optional.empty();
  }

  boolean isZero() {
    return bytes != null && bytes.isZero();
  }

  @Override
  public String toString() {
    return bytes != null
        ? bytes.reference() + " bytes"
        : sourceType + indices.stream().map(Value::reference).collect(joining("][", "[", "]"));
  }
}
