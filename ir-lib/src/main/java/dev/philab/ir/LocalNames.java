package dev.philab.ir;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Keeps the names in a function unique. */
final class LocalNames {
  private final Function function;

  /** Made when it is needed. Most copies and frozen functions never need it. */
  private volatile @Nullable Map<String, LocalValue> byName;

  /** For each name that clashed, a suffix below which all are taken. It only saves searching. */
  private final Map<String, Integer> takenBelow = new HashMap<>();

  LocalNames(Function function) {
    this.function = function;
  }

  void rename(LocalValue value, String wanted) {
    // The index must be made before the value has its new name.
    index();
    remove(value);
    value.name = wanted;
    add(value);
  }

  /** For a value that is about to enter the text. */
  void add(LocalValue value) {
    String wanted = value.name;
    if (!wanted.isEmpty() && index().putIfAbsent(wanted, value) != null) {
      int suffix = takenBelow.getOrDefault(wanted, 1);
      while (index().putIfAbsent(wanted + suffix, value) != null) {
        suffix++;
      }
      takenBelow.put(wanted, suffix + 1);
      value.name = wanted + suffix;
    }
  }

  private Map<String, LocalValue> index() {
    Map<String, LocalValue> known = byName;
    if (known != null) {
      return known;
    }
    Map<String, LocalValue> index =
        new HashMap<>(function.valueIdLimit() + function.blockIdLimit());
    function.forEachLocal(
        value -> {
          if (!value.name.isEmpty()) {
            index.put(value.name, value);
          }
        });
    byName = index;
    return index;
  }

  void dropIndex() {
    byName = null;
    takenBelow.clear();
  }

  void remove(LocalValue value) {
    String name = value.name;
    Map<String, LocalValue> index = byName;
    if (index != null && !name.isEmpty() && index.remove(name, value) && !takenBelow.isEmpty()) {
      // x12 may have been made from x1 or from x.
      for (int end = name.length() - 1; end > 0 && Character.isDigit(name.charAt(end)); end--) {
        takenBelow.remove(name.substring(0, end));
      }
    }
  }

  boolean isTaken(String name) {
    return index().containsKey(name);
  }

  Optional<LocalValue> find(String name) {
    return Optional.ofNullable(index().get(name));
  }
}
