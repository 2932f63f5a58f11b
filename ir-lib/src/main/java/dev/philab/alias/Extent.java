package dev.philab.alias;

import dev.philab.ir.DataLayout;
import dev.philab.ir.Type;

/**
 * Which bytes an access touches, counted from its pointer.
 *
 * @param bytes 0 unless the extent {@linkplain #isBounded is bounded}
 */
public record Extent(Kind kind, long bytes) {
  /** Any number of bytes from the pointer on. */
  static final Extent AFTER = new Extent(Kind.AFTER, 0);

  /** Any part of the object that the pointer points into. */
  public static final Extent AROUND = new Extent(Kind.AROUND, 0);

  /** The exact extents that nearly all accesses have, by their bytes. */
  private static final Extent[] SMALL = new Extent[65];

  static {
    for (int bytes = 0; bytes < SMALL.length; bytes++) {
      SMALL[bytes] = new Extent(Kind.EXACTLY, bytes);
    }
  }

  /** From the most to the least that can be known. */
  public enum Kind {
    EXACTLY,
    AT_MOST,
    AFTER,
    AROUND
  }

  public Extent {
    if (bytes < 0) {
      throw new IllegalArgumentException("an access cannot have " + bytes + " bytes");
    }
  }

  static Extent exactly(long bytes) {
    return bytes >= 0 && bytes < SMALL.length
        ? SMALL[(int) bytes]
        : new Extent(Kind.EXACTLY, bytes);
  }

  static Extent atMost(long bytes) {
    return new Extent(Kind.AT_MOST, bytes);
  }

  /** What a load or store of this type touches. */
  public static Extent of(Type type, DataLayout layout) {
    long bytes = layout.hasFixedSize(type) ? layout.storeSize(type) : -1;
    return bytes < 0 ? AFTER : exactly(bytes);
  }

  public boolean isExact() {
    return kind == Kind.EXACTLY;
  }

  boolean isLike(Extent other) {
    return kind == other.kind && bytes == other.bytes;
  }

  boolean isAround() {
    return kind == Kind.AROUND;
  }

  /** Whether nothing is touched outside the {@link #bytes} that start at the pointer. */
  public boolean isBounded() {
    return kind == Kind.EXACTLY || kind == Kind.AT_MOST;
  }

  @Override
  public String toString() {
    String count = bytes + (bytes == 1 ? " byte" : " bytes");
    return switch (kind) {
      case EXACTLY -> count;
      case AT_MOST -> "at most " + count;
      case AFTER -> "any number of bytes";
      case AROUND -> "any part of the object";
    };
  }
}
