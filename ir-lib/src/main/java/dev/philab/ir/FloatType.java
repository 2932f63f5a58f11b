package dev.philab.ir;

import java.util.Locale;

/** The floating-point formats. */
public enum FloatType implements Type {
  HALF(16, 5),
  BFLOAT(16, 8),
  FLOAT(32, 8),
  DOUBLE(64, 11),
  X86_FP80(80, 15),
  FP128(128, 15),
  /** The sum of two doubles. */
  PPC_FP128(128, 11);

  private final String keyword = name().toLowerCase(Locale.ROOT);
  private final int bits;
  private final int exponentBits;

  FloatType(int bits, int exponentBits) {
    this.bits = bits;
    this.exponentBits = exponentBits;
  }

  public int bits() {
    return bits;
  }

  public int exponentBits() {
    return exponentBits;
  }

  @Override
  public String toString() {
    return keyword;
  }
}
