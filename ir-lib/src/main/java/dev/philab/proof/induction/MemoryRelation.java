package dev.philab.proof.induction;

import dev.philab.proof.encoding.ByteRegion;
import dev.philab.proof.encoding.Memories;
import dev.philab.proof.encoding.MemoryTerm;
import dev.philab.proof.encoding.State;
import dev.philab.proof.induction.PairedStep.Arrival;
import dev.philab.proof.smt.Term;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * What is believed of one memory at a pair of blocks. Outside what the loop writes, each version
 * keeps what it first arrived with. Inside, the two hold the same unknown bytes, except in the
 * regions that are set apart, such as a variable that the second keeps in a register.
 */
final class MemoryRelation {
  private static final int MAX_REGIONS = 48;

  private final String name;
  private final Term key;
  private final Guesses guesses;
  private final Set<ByteRegion> written = new LinkedHashSet<>();
  private final Set<ByteRegion> apart = new LinkedHashSet<>();
  private boolean isAllWritten;
  private boolean isCommon = true;

  MemoryRelation(String name, Term key, Guesses guesses) {
    this.name = name;
    this.key = key;
    this.guesses = guesses;
  }

  /** Weakens it until these arrivals satisfy it, and tells whether that changed it. */
  boolean admit(List<Arrival> arrivals) {
    List<Object> before = List.of(written.size(), apart.size(), isAllWritten, isCommon);
    for (Arrival arrival : arrivals) {
      noteWrites(arrivals.get(0).first(), arrival.first());
      noteWrites(arrivals.get(0).second(), arrival.second());
    }
    for (Arrival arrival : arrivals) {
      MemoryTerm first = arrival.first().memories().get(key);
      MemoryTerm second = arrival.second().memories().get(key);
      if (first == null || second == null) {
        isCommon = false;
      }
      while (first != null
          && second != null
          && isCommon
          && varies()
          && !isAlike(arrival, first, second)) {
        isCommon = apart.addAll(writtenByOne(first, second));
      }
    }
    return !before.equals(List.of(written.size(), apart.size(), isAllWritten, isCommon));
  }

  private boolean varies() {
    return isAllWritten || !written.isEmpty();
  }

  private void noteWrites(State earliest, State later) {
    MemoryTerm before = earliest.memories().get(key);
    MemoryTerm after = later.memories().get(key);
    if (before != null && after != null && !isAllWritten) {
      Optional<List<ByteRegion>> regions = Memories.difference(before, after);
      isAllWritten =
          regions.isEmpty() || regions.get().stream().anyMatch(each -> !each.object().isFixed());
      regions.orElse(List.of()).forEach(each -> written.add(widened(each)));
      isAllWritten |= written.size() > MAX_REGIONS;
    }
  }

  private static ByteRegion widened(ByteRegion region) {
    return region.isFixed() ? region : ByteRegion.whole(region.object());
  }

  private boolean isAlike(Arrival arrival, MemoryTerm first, MemoryTerm second) {
    boolean isPlain =
        Memories.difference(first, second)
            .filter(
                regions -> regions.stream().map(MemoryRelation::widened).allMatch(apart::contains))
            .isPresent();
    return isPlain
        || guesses.holds(
            arrival,
            refinement -> {
              Term isUnchanged =
                  isAllWritten ? key.terms().truth(false) : refinement.isIn(key, written).not();
              return isUnchanged
                  .or(refinement.isIn(key, apart))
                  .or(refinement.of(key, first, second));
            });
  }

  private static List<ByteRegion> writtenByOne(MemoryTerm first, MemoryTerm second) {
    List<ByteRegion> regions = Memories.difference(first, second).orElse(List.of());
    return regions.stream()
        .filter(each -> each.object().isFixed() && Collections.frequency(regions, each) % 2 == 1)
        .map(MemoryRelation::widened)
        .toList();
  }

  /** The regions that the loop writes, whose contents the second may keep in a register. */
  Set<ByteRegion> changing() {
    return written;
  }

  /** What a version has in any state that satisfies it, given what it first arrived with. */
  MemoryTerm general(VersionSide side, MemoryTerm earliest) {
    if (!varies()) {
      return earliest;
    }
    Memories memories = guesses.world().memories();
    MemoryTerm own = memories.unknown(name + ".second");
    MemoryTerm inside = side == VersionSide.FIRST || isCommon ? memories.unknown(name) : own;
    MemoryTerm result = isAllWritten ? inside : earliest;
    for (ByteRegion region : isAllWritten ? Set.<ByteRegion>of() : written) {
      result = memories.replaced(result, region, inside);
    }
    for (ByteRegion region : side == VersionSide.FIRST ? Set.<ByteRegion>of() : apart) {
      result = memories.replaced(result, region, own);
    }
    return result;
  }

  Optional<String> describe(String subject, Function<ByteRegion, String> places) {
    if (!varies() || !isCommon) {
      return Optional.empty();
    }
    String exceptions = apart.stream().map(places).distinct().collect(Collectors.joining(" and "));
    return Optional.of(
        subject + " is the same" + (apart.isEmpty() ? "" : ", but for " + exceptions));
  }
}
