package dev.philab.semantics;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/**
 * Remembers what some texts mean. Real code has a few dozen attribute lists and intrinsic names,
 * and asks about them at each call. It is safe for any thread.
 */
final class DecodedTexts<V> {
  /** At this many texts all are forgotten, since a kernel reads modules for days. */
  private static final int MAX_TEXTS = 1000;

  private final Map<String, V> known = new ConcurrentHashMap<>();
  private final Function<String, V> decode;

  DecodedTexts(Function<String, V> decode) {
    this.decode = decode;
  }

  V get(String text) {
    if (known.size() >= MAX_TEXTS) {
      known.clear();
    }
    return known.computeIfAbsent(text, decode);
  }
}
