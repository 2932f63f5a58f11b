package dev.philab.kernel.view.markup;

import com.github.difflib.DiffUtils;
import com.github.difflib.patch.AbstractDelta;
import dev.philab.support.Interrupts;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Pairs the items of two lists that have equal keys, in order.
 *
 * <p>Myers's algorithm finds the most pairs, in time quadratic in the number of differences. So
 * long lists are first cut at items whose key each list has once, as in a patience diff.
 */
public final class Alignment<T> {
  private static final int MAX_DIFFERENCES = 2000;

  /** Indices of equal keys, and the anchor before them. */
  private record Anchor(int before, int after, @Nullable Anchor previous) {}

  private final Function<T, String> key;
  private final BiConsumer<T, T> paired;
  private final BiConsumer<List<T>, List<T>> differing;

  private Alignment(
      Function<T, String> key, BiConsumer<T, T> paired, BiConsumer<List<T>, List<T>> differing) {
    this.key = key;
    this.paired = paired;
    this.differing = differing;
  }

  /** Goes through both lists, and reports each pair and each stretch between pairs. */
  public static <T> void align(
      List<T> before,
      List<T> after,
      Function<T, String> key,
      BiConsumer<T, T> paired,
      BiConsumer<List<T>, List<T>> differing) {
    new Alignment<>(key, paired, differing).align(before, after);
  }

  private void align(List<T> before, List<T> after) {
    int i = 0;
    int j = 0;
    if (before.size() + after.size() > MAX_DIFFERENCES) {
      for (Anchor anchor : anchors(keys(before), keys(after))) {
        myers(before.subList(i, anchor.before), after.subList(j, anchor.after));
        paired.accept(before.get(anchor.before), after.get(anchor.after));
        i = anchor.before + 1;
        j = anchor.after + 1;
      }
    }
    myers(before.subList(i, before.size()), after.subList(j, after.size()));
  }

  private List<String> keys(List<T> items) {
    List<String> keys = new ArrayList<>(items.size());
    items.forEach(item -> keys.add(key.apply(item)));
    return keys;
  }

  /** Of the keys that each list has once, the most that are in the same order in both. */
  private static Deque<Anchor> anchors(List<String> before, List<String> after) {
    Map<String, Integer> oldIndices = uniqueIndices(before);
    Map<String, Integer> newIndices = uniqueIndices(after);
    // For each length of a rising chain, the chain that ends lowest, by that end.
    TreeMap<Integer, Anchor> chains = new TreeMap<>();
    for (int i = 0; i < before.size(); i++) {
      Interrupts.poll();
      int j = newIndices.getOrDefault(before.get(i), -1);
      if (j >= 0 && oldIndices.getOrDefault(before.get(i), -1) >= 0) {
        Map.Entry<Integer, Anchor> shorter = chains.lowerEntry(j);
        chains.tailMap(j, false).pollFirstEntry();
        chains.put(j, new Anchor(i, j, shorter == null ? null : shorter.getValue()));
      }
    }
    Deque<Anchor> anchors = new ArrayDeque<>();
    Anchor last = chains.isEmpty() ? null : chains.lastEntry().getValue();
    for (Anchor anchor = last; anchor != null; anchor = anchor.previous) {
      anchors.push(anchor);
    }
    return anchors;
  }

  /** The index of each key, or -1 if it is repeated. */
  private static Map<String, Integer> uniqueIndices(List<String> keys) {
    Map<String, Integer> indices = new HashMap<>();
    for (int i = 0; i < keys.size(); i++) {
      indices.merge(keys.get(i), i, (first, second) -> -1);
    }
    return indices;
  }

  private void myers(List<T> before, List<T> after) {
    List<String> oldKeys = keys(before);
    List<String> newKeys = keys(after);
    if (oldKeys.equals(newKeys)) {
      for (int i = 0; i < before.size(); i++) {
        paired.accept(before.get(i), after.get(i));
      }
      return;
    }
    if (before.isEmpty() || after.isEmpty() || !differInAtMost(MAX_DIFFERENCES, oldKeys, newKeys)) {
      differing.accept(before, after);
      return;
    }
    int i = 0;
    int j = 0;
    for (AbstractDelta<String> delta :
        DiffUtils.diff(oldKeys, newKeys, Alignment::isEqual).getDeltas()) {
      while (i < delta.getSource().getPosition()) {
        paired.accept(before.get(i++), after.get(j++));
      }
      int oldEnd = i + delta.getSource().size();
      int newEnd = j + delta.getTarget().size();
      differing.accept(before.subList(i, oldEnd), after.subList(j, newEnd));
      i = oldEnd;
      j = newEnd;
    }
    while (i < before.size()) {
      paired.accept(before.get(i++), after.get(j++));
    }
  }

  /** Whether no more than so many items are in only one of the lists, whatever their order. */
  public static <T> boolean differInAtMost(int limit, List<T> before, List<T> after) {
    if (before.size() + after.size() <= limit) {
      return true;
    }
    Map<T, Integer> surplus = new HashMap<>();
    before.forEach(key -> surplus.merge(key, 1, Integer::sum));
    after.forEach(key -> surplus.merge(key, -1, Integer::sum));
    return surplus.values().stream().mapToInt(Math::abs).sum() <= limit;
  }

  private static boolean isEqual(String left, String right) {
    Interrupts.poll();
    return left.equals(right);
  }
}
