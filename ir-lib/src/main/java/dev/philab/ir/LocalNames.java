package dev.philab.ir;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Keeps the names in a function unique, and numbers the values that have none. */
final class LocalNames {
  private final Function function;
  private boolean numbered;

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
    noteChangeOf(value);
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
        new HashMap<>(2 * (function.valueIdLimit() + function.blockIdLimit()));
    forEach(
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
    noteChangeOf(value);
    String name = value.name;
    Map<String, LocalValue> index = byName;
    if (index != null && !name.isEmpty() && index.remove(name, value) && !takenBelow.isEmpty()) {
      // x12 may have been made from x1 or from x.
      for (int end = name.length() - 1; end > 0 && Character.isDigit(name.charAt(end)); end--) {
        takenBelow.remove(name.substring(0, end));
      }
    }
  }

  /** Finds {@code x}, {@code "a b"} or {@code 7}, with or without a {@code %}. */
  Optional<LocalValue> find(String reference) {
    String spelling = reference.startsWith("%") ? reference.substring(1) : reference;
    if (!spelling.isEmpty() && spelling.chars().allMatch(Character::isDigit)) {
      return all().filter(value -> value.reference().equals("%" + spelling)).findFirst();
    }
    return Optional.ofNullable(index().get(Names.unquote(spelling)));
  }

  /** A value has come, gone or moved. Only one that has a number can shift the others'. */
  void noteChangeOf(LocalValue value) {
    if (value.name.isEmpty() && value.type() != SimpleType.VOID) {
      invalidateNumbers();
    }
  }

  void invalidateNumbers() {
    numbered = false;
  }

  /** LLVM asks only that the numbers rise through the text; they may have gaps. */
  void updateNumbers() {
    if (!numbered) {
      int[] next = {0};
      forEach(
          value -> {
            if (value.name.isEmpty() && value.type() != SimpleType.VOID) {
              value.number = Math.max(next[0], value.preferredNumber);
              next[0] = value.number + 1;
            }
          });
      numbered = true;
    }
  }

  /** Everything that can be referred to, in the order of the text. */
  Stream<LocalValue> all() {
    Stream.Builder<LocalValue> values = Stream.builder();
    forEach(values);
    return values.build().filter(value -> value.type() != SimpleType.VOID);
  }

  /** In the order of the text. */
  private void forEach(Consumer<LocalValue> action) {
    function.arguments().forEach(action);
    for (BasicBlock block : function.blocks()) {
      action.accept(block);
      block.instructions().forEach(action);
    }
  }
}
