package dev.philab.analysis.internal;

import java.util.Arrays;
import java.util.Objects;

/**
 * A list of node numbers, without boxes. One that is cleared and filled again allocates nothing.
 */
public final class IntList {
  private int[] items = new int[8];
  private int size;

  public int size() {
    return size;
  }

  public int get(int index) {
    return items[Objects.checkIndex(index, size)];
  }

  public void add(int item) {
    if (size == items.length) {
      items = Arrays.copyOf(items, 2 * size);
    }
    items[size++] = item;
  }

  public int removeLast() {
    int last = get(size - 1);
    size--;
    return last;
  }

  public void clear() {
    size = 0;
  }

  /** A copy of the items from this index on. */
  public int[] from(int index) {
    return Arrays.copyOfRange(items, index, size);
  }
}
