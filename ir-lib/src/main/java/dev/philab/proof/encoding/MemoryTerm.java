package dev.philab.proof.encoding;

import dev.philab.proof.smt.Term;
import dev.philab.proof.smt.Terms;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The contents of memory, as the history that led to them. {@link Memories} makes each history
 * once, so two that are built alike are one object.
 */
public final class MemoryTerm {
  /** The last thing that happened. */
  sealed interface Step {}

  /** Bytes of which nothing is known. Equal arguments give the same ones. */
  record Unknown(String name, Terms.Extent extent, List<Term> arguments) implements Step {}

  /** Bytes that were never written. */
  record Uninitialized() implements Step {}

  /**
   * The bytes between the members of an initializer. LLVM emits and folds them as zeros, but the
   * Language Reference does not promise that. So they may be undef, and only zero is sure to be
   * among their values.
   */
  record Padding() implements Step {}

  /** What a call with {@linkplain TagTerms a tag} writes. */
  record Tagged(MemoryTerm contents, int tag) implements Step {}

  /** The same byte everywhere. */
  record Repeated(Scalar value) implements Step {}

  /** One object of another memory, seen at other addresses. */
  record Shifted(MemoryTerm source, Term object, Term distance) implements Step {}

  /** A store. It is a step of its own, since most loads see all of a store or none of it. */
  record Stored(MemoryTerm previous, Place place, Chunk word, Write write) implements Step {}

  /**
   * The instruction that made a store.
   *
   * @param region that of the store, or of all lanes of the value if they are {@linkplain
   *     UndefLanes tied}
   * @param tag see {@link TagTerms}
   */
  record Write(ByteRegion region, int tag) {}

  /** One memory inside a region, and another outside. */
  record Replaced(MemoryTerm previous, ByteRegion region, MemoryTerm inside) implements Step {}

  /** The join of two paths. */
  record Merged(Term condition, MemoryTerm ifTrue, MemoryTerm ifFalse) implements Step {}

  /**
   * The bytes of one access.
   *
   * @param isAligned whether the address is known to be a multiple of the size
   */
  record Place(Term object, Term address, int size, boolean isAligned) {
    static Place of(Scalar pointer, int size, long alignment) {
      return new Place(pointer.object(), pointer.base(), size, alignment % size == 0);
    }

    ByteRegion region() {
      return new ByteRegion(object, address, address.like(size));
    }

    /** Whether each byte of another is sure to be one of these. */
    boolean covers(Place other) {
      return region().contains(other.object, other.address).isTrue()
          && region().contains(other.object, other.address.plus(other.size - 1L)).isTrue();
    }
  }

  private final int id;
  private final Step step;

  MemoryTerm(int id, Step step) {
    this.id = id;
    this.step = step;
  }

  /** Greater than that of each memory in its history. */
  int id() {
    return id;
  }

  Step step() {
    return step;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return this == other;
  }

  @Override
  public int hashCode() {
    return id;
  }
}
