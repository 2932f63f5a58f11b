package dev.philab.alias;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A cache that a pass may clear after each edit. {@code HashMap.clear} would take as long as the
 * map has ever been large, so this makes a new map when it next needs one.
 */
final class Memo<K, V> {
  private @Nullable Map<K, V> known;

  @Nullable V get(K key) {
    return known == null ? null : known.get(key);
  }

  void put(K key, V value) {
    if (known == null) {
      known = new HashMap<>();
    }
    known.put(key, value);
  }

  void clear() {
    known = null;
  }
}
