package dev.philab.proof.encoding;

import dev.philab.proof.smt.Term;
import dev.philab.proof.smt.Terms;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Predicate;

/** Makes each {@link MemoryTerm} once. */
public final class Memories {
  /** How many stores back a store looks for one that it overwrites. */
  private static final int LOOK_BACK = 24;

  private final Map<MemoryTerm.Step, MemoryTerm> made = new HashMap<>();

  MemoryTerm of(MemoryTerm.Step step) {
    return made.computeIfAbsent(step, unused -> new MemoryTerm(made.size(), step));
  }

  /** Contents of which nothing is known, for one stretch of a run. */
  public MemoryTerm unknown(String name, Term... arguments) {
    return of(new MemoryTerm.Unknown(name, Terms.Extent.STRETCH, List.of(arguments)));
  }

  public MemoryTerm replaced(MemoryTerm previous, ByteRegion region, MemoryTerm inside) {
    Term length = region.length();
    return previous.equals(inside) || (length != null && length.isFalse())
        ? previous
        : of(new MemoryTerm.Replaced(previous, region, inside));
  }

  MemoryTerm merged(Term condition, MemoryTerm ifTrue, MemoryTerm ifFalse) {
    if (condition.isConstant() || ifTrue.equals(ifFalse)) {
      return condition.isTrue() ? ifTrue : ifFalse;
    }
    return of(new MemoryTerm.Merged(condition, ifTrue, ifFalse));
  }

  /** Leaves out the stores that this one overwrites, so that removing those changes nothing. */
  MemoryTerm stored(
      MemoryTerm previous, MemoryTerm.Place place, Chunk word, MemoryTerm.Write write) {
    Predicate<MemoryTerm.Step> isOverwritten =
        step -> step instanceof MemoryTerm.Stored store && place.covers(store.place());
    return of(
        new MemoryTerm.Stored(without(previous, isOverwritten, LOOK_BACK), place, word, write));
  }

  /** A memory that is the same in some objects, and has fewer writes to others. */
  MemoryTerm restrictedTo(MemoryTerm memory, List<Term> objects) {
    return without(
        memory,
        step -> {
          Term written =
              step instanceof MemoryTerm.Stored store
                  ? store.place().object()
                  : ((MemoryTerm.Replaced) step).region().object();
          return objects.stream().allMatch(each -> each.eq(written).isFalse());
        },
        LOOK_BACK);
  }

  /** The test is given stores, and other writes to a region. */
  private MemoryTerm without(MemoryTerm memory, Predicate<MemoryTerm.Step> isGone, int budget) {
    if (budget > 0 && memory.step() instanceof MemoryTerm.Stored store) {
      MemoryTerm before = without(store.previous(), isGone, budget - 1);
      return isGone.test(store)
          ? before
          : of(new MemoryTerm.Stored(before, store.place(), store.word(), store.write()));
    } else if (budget > 0
        && memory.step() instanceof MemoryTerm.Replaced change
        && isGone.test(change)) {
      return without(change.previous(), isGone, budget - 1);
    } else if (budget > 0 && memory.step() instanceof MemoryTerm.Merged join) {
      return merged(
          join.condition(),
          without(join.ifTrue(), isGone, budget / 2),
          without(join.ifFalse(), isGone, budget / 2));
    }
    return memory;
  }

  /**
   * What was written on the way to two memories since they were one, once for each write. They are
   * the same everywhere else. Empty if they may differ anywhere.
   */
  public static Optional<List<ByteRegion>> difference(MemoryTerm first, MemoryTerm second) {
    List<ByteRegion> regions = new ArrayList<>();
    NavigableSet<MemoryTerm> open = new TreeSet<>(Comparator.comparingInt(MemoryTerm::id));
    open.addAll(List.of(first, second));
    while (open.size() > 1) {
      MemoryTerm.Step newest = Objects.requireNonNull(open.pollLast()).step();
      if (newest instanceof MemoryTerm.Stored store) {
        regions.add(store.write().region());
        open.add(store.previous());
      } else if (newest instanceof MemoryTerm.Replaced change) {
        regions.add(change.region());
        open.add(change.previous());
      } else if (newest instanceof MemoryTerm.Merged join) {
        open.addAll(List.of(join.ifTrue(), join.ifFalse()));
      } else {
        return Optional.empty();
      }
    }
    return Optional.of(regions);
  }
}
