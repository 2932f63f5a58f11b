package dev.philab.ir;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** An intrusive doubly linked list: the blocks of a function or the instructions of a block. */
final class Chain<T extends LocalValue> {
  /** What the items' positions tell. A removal leaves a gap in them, but keeps their order. */
  private enum Positions {
    NOTHING,
    ORDER,
    INDEX
  }

  private @Nullable T first;
  private @Nullable T last;
  private int size;
  private Positions positions = Positions.INDEX;

  /** Readers of a frozen function may race to set it, which is safe as the list is immutable. */
  private @Nullable List<T> snapshot;

  @Nullable T first() {
    return first;
  }

  @Nullable T last() {
    return last;
  }

  /** Links {@code item} in before {@code next}, or at the end if that is null. */
  void insert(T item, @Nullable LocalValue next) {
    if (next != null) {
      positions = Positions.NOTHING;
    }
    item.position = last == null ? 0 : last.position + 1;
    join(next == null ? last : next.before, item);
    join(item, next);
    size++;
  }

  void remove(T item) {
    join(item.before, item.after);
    item.before = null;
    item.after = null;
    size--;
    if (positions == Positions.INDEX) {
      positions = Positions.ORDER;
    }
  }

  @SuppressWarnings("unchecked") // Only a T is ever inserted.
  private void join(@Nullable LocalValue left, @Nullable LocalValue right) {
    if (left == null) {
      first = (T) right;
    } else {
      left.after = right;
    }
    if (right == null) {
      last = (T) left;
    } else {
      right.before = left;
    }
    snapshot = null;
  }

  /** The items as they are now. It is made at most once between two changes. */
  @SuppressWarnings("unchecked") // Only a T is ever inserted.
  List<T> toList() {
    List<T> known = snapshot;
    if (known == null) {
      LocalValue[] items = new LocalValue[size];
      int index = 0;
      for (LocalValue item = first; item != null; item = item.after) {
        items[index++] = item;
      }
      known = (List<T>) List.of(items);
      snapshot = known;
    }
    return known;
  }

  boolean precedes(T one, T other) {
    if (positions == Positions.NOTHING) {
      number();
    }
    return one.position < other.position;
  }

  int indexOf(T item) {
    number();
    return item.position;
  }

  /** Makes each position an index. Until the next change, no question then writes to an item. */
  void number() {
    if (positions != Positions.INDEX) {
      int index = 0;
      for (LocalValue item = first; item != null; item = item.after) {
        item.position = index++;
      }
      positions = Positions.INDEX;
    }
  }
}
