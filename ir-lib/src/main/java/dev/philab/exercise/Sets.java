package dev.philab.exercise;

import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Judges an answer that is a set, so that order and repetition do not matter. */
final class Sets {
  private Sets() {}

  /** Explains the first member that does not belong, or else hints at one that is missing. */
  static <T> Optional<String> hint(
      List<T> right,
      Collection<T> answer,
      java.util.function.Function<T, String> extra,
      java.util.function.Function<T, String> missing) {
    String praise =
        answer.isEmpty() ? "The set is not empty. " : "Right so far, but there is more. ";
    return firstOutside(answer, right)
        .map(extra)
        .or(() -> firstOutside(right, answer).map(member -> praise + missing.apply(member)));
  }

  private static <T> Optional<T> firstOutside(Collection<T> members, Collection<T> others) {
    Set<T> excluded = new HashSet<>(others);
    return members.stream().filter(member -> !excluded.contains(member)).findFirst();
  }
}
