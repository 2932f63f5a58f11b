package dev.philab.proof.encoding;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Names the runs of operations that may give another result each time, such as another NaN, across
 * the stretches of one walk through a function. A value may outlive its stretch, so a run of the
 * second version in a later one must not get the same name.
 */
final class RunKeys {
  /** For each operation, the stretch in which either version ran it first. */
  private final Map<Object, String> firstStretches = new HashMap<>();

  private final Map<Object, Object> firstKeysOfSecond = new HashMap<>();

  /** Starts another walk. */
  void clear() {
    firstStretches.clear();
    firstKeysOfSecond.clear();
  }

  /**
   * The first version follows the second's run at the same point, or else its earliest.
   *
   * @param earlier how many equal operations may have run before it in this stretch
   */
  Object of(Version version, String stretch, Object operation, int earlier) {
    boolean isRepeated =
        !firstStretches.computeIfAbsent(operation, unused -> stretch).equals(stretch)
            || earlier > 0;
    Object own = List.of(stretch, operation, earlier);
    Object key = isRepeated && version.isOpen(own) ? own : operation;
    if (!version.isFirst()) {
      firstKeysOfSecond.putIfAbsent(operation, key);
    }
    return version.isFirst() && key.equals(operation)
        ? firstKeysOfSecond.getOrDefault(operation, key)
        : key;
  }
}
