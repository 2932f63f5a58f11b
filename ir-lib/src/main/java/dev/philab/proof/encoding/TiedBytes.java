package dev.philab.proof.encoding;

import dev.philab.proof.encoding.LastWrite.Addresses;
import dev.philab.proof.smt.Term;
import dev.philab.proof.smt.Terms;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Bytes of memory that one choice may decide together. After {@code store i16} of {@code select i1
 * undef, i16 0, i16 -1}, a load sees two equal bytes; after a store of each half it need not. So
 * what the first version writes at once and may be undef, the second must write at once too.
 */
final class TiedBytes {
  private final World world;
  private final Terms terms;
  private final LastWrite isOneWrite;

  /** Where the first may have tied bytes, which a call or a loop may leave as they are. */
  private final Set<ByteRegion> regions = new LinkedHashSet<>();

  private boolean isAnywhere;

  TiedBytes(World world) {
    this.world = world;
    this.terms = world.terms();
    this.isOneWrite =
        new LastWrite(
            world, bytes -> passesOn(bytes.memory().step()) ? null : world.terms().truth(true));
  }

  /** Notes that the first version writes bytes that may be undef. */
  void note(ByteRegion region) {
    if (region.object().isFixed()) {
      regions.add(region.isFixed() ? region : ByteRegion.whole(region.object()));
    } else {
      isAnywhere = true;
    }
  }

  /**
   * That the second keeps the ties of one byte to any other, or gives it one defined value. It
   * takes the byte by itself to be allowed.
   */
  Term areKept(MemoryTerm first, MemoryTerm second, MemoryTerm.Place place) {
    if (regions.isEmpty() && !isAnywhere) {
      return terms.truth(true);
    }
    Term other = terms.function("compared.neighbour", place.address().width());
    List<Term> both = List.of(place.address(), other);
    Term isTied =
        new LastWrite(world, this::mayBeTied).of(new Addresses(first, place.object(), both));
    Scalar before = world.reader().read(first, place).byteAt(0);
    Scalar after = world.reader().read(second, place).byteAt(0);
    return terms.any(
        List.of(
            isTied.not(),
            other.eq(place.address()),
            before.poison().hasChoice() ? terms.truth(false) : before.poison(),
            after.poison().not().and(before.poison().or(after.sample().eq(before.base()))),
            isOneWrite
                .of(new Addresses(second, place.object(), both))
                .and(
                    Undef.isEntirely(before.sample())
                        .implies(before.poison().or(after.sample().eq(before.sample()))))));
  }

  /** The lanes that a load has read. They may share a choice only if one write gave them all. */
  List<Scalar> loaded(List<Scalar> lanes, MemoryTerm memory, Scalar pointer, long size) {
    if (!UndefLanes.areTied(lanes)) {
      return lanes;
    }
    List<Term> addresses = LongStream.range(0, size).mapToObj(pointer.base()::plus).toList();
    Addresses bytes = new Addresses(memory, pointer.object(), addresses);
    return UndefLanes.withChosenBits(
        lanes,
        bits ->
            isOneWrite
                .of(bytes)
                .ifElse(bits, Undef.anew("loaded" + terms.numberOf(List.of(bytes, bits)), bits)));
  }

  /** A copy keeps what its source has tied. */
  private static boolean passesOn(MemoryTerm.Step step) {
    return step instanceof MemoryTerm.Shifted || step instanceof MemoryTerm.Tagged;
  }

  private @Nullable Term mayBeTied(Addresses bytes) {
    MemoryTerm.Step step = bytes.memory().step();
    if (step instanceof MemoryTerm.Stored store) {
      Term sample = store.word().sample();
      return store.write().region().equals(store.place().region())
          ? terms
              .truth(sample.hasChoice() && store.place().size() > 1)
              .and(Undef.isEntirely(sample).not())
          : terms.truth(true);
    } else if (step instanceof MemoryTerm.Unknown unknown
        && unknown.extent() == Terms.Extent.STRETCH) {
      return terms.truth(isAnywhere).or(terms.any(regions.stream().map(bytes::areAllIn).toList()));
    } else if (step instanceof MemoryTerm.Repeated fill) {
      return terms.truth(fill.value().mayBeUndef());
    }
    return passesOn(step) ? null : terms.truth(false);
  }
}
