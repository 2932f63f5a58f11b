package dev.philab.ir;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The debug records that stand together in one place.
 *
 * <p>Records point at the run, not at the instruction, so a whole run can move at once. When a row
 * of stores is erased, each hands on the records of all before it.
 */
final class RecordRun {
  /** The instruction that they stand before; null at the end of a block. */
  @Nullable Instruction position;

  private final Deque<DebugRecord> records = new ArrayDeque<>(2);

  RecordRun(DebugRecord only) {
    addLast(only);
  }

  static List<DebugRecord> toList(@Nullable RecordRun run) {
    return run == null ? List.of() : List.copyOf(run.records);
  }

  /** One run in the place of two. Only the shorter one's records are moved. */
  static @Nullable RecordRun join(
      @Nullable RecordRun upper, @Nullable RecordRun lower, @Nullable Instruction position) {
    RecordRun joined = upper == null ? lower : lower == null ? upper : upper.followedBy(lower);
    if (joined != null) {
      joined.position = position;
    }
    return joined;
  }

  void remove(DebugRecord record) {
    records.remove(record);
    record.run = null;
  }

  private RecordRun followedBy(RecordRun lower) {
    if (lower.records.size() <= records.size()) {
      lower.records.forEach(this::addLast);
      return this;
    }
    records.descendingIterator().forEachRemaining(lower::addFirst);
    return lower;
  }

  private void addFirst(DebugRecord record) {
    records.addFirst(record);
    record.run = this;
  }

  private void addLast(DebugRecord record) {
    records.addLast(record);
    record.run = this;
  }
}
