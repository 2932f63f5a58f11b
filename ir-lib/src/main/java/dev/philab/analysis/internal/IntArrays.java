package dev.philab.analysis.internal;

import java.util.Arrays;

/** Arrays that are indexed by the numbers of a graph's nodes. */
public final class IntArrays {
  /** No node. */
  public static final int NONE = -1;

  private IntArrays() {}

  /** 0, 1, 2 and so on. */
  public static int[] identity(int length) {
    int[] array = new int[length];
    for (int i = 0; i < length; i++) {
      array[i] = i;
    }
    return array;
  }

  public static int[] filled(int length, int value) {
    int[] array = new int[length];
    Arrays.fill(array, value);
    return array;
  }

  /** The array or, if it is shorter than that, a longer one whose new places hold {@code NONE}. */
  public static int[] grown(int[] array, int length) {
    if (length <= array.length) {
      return array;
    }
    int[] longer = Arrays.copyOf(array, length + length / 2);
    Arrays.fill(longer, array.length, longer.length, NONE);
    return longer;
  }
}
