package dev.philab.ir;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** {@code c"…"}: an array of {@code i8}. */
public final class StringConstant implements Constant {
  private final byte[] bytes;

  public StringConstant(byte[] bytes) {
    this.bytes = bytes.clone();
  }

  public byte[] bytes() {
    return bytes.clone();
  }

  public byte byteAt(int index) {
    return bytes[index];
  }

  @Override
  public ArrayType type() {
    return new ArrayType(bytes.length, IntType.I8);
  }

  @Override
  public String reference(@Nullable IrModule module) {
    return "c\"" + Names.escape(bytes) + '"';
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof StringConstant that && Arrays.equals(bytes, that.bytes);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(bytes);
  }

  @Override
  public String toString() {
    return reference();
  }
}
