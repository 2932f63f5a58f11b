package dev.philab.ir;

/** An integer of some width. Whether it is signed is up to each operation. */
public record IntType(int bits) implements Type {
  /** The widest integer that LLVM allows. */
  private static final int MAX_BITS = 1 << 23;

  public static final IntType I1 = new IntType(1);
  public static final IntType I8 = new IntType(8);
  public static final IntType I16 = new IntType(16);
  public static final IntType I32 = new IntType(32);
  public static final IntType I64 = new IntType(64);

  public IntType {
    if (bits < 1 || bits > MAX_BITS) {
      throw new IllegalArgumentException("an integer has from 1 to " + MAX_BITS + " bits");
    }
  }

  @Override
  public String toString() {
    return "i" + bits;
  }
}
