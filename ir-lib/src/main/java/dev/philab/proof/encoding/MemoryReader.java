package dev.philab.proof.encoding;

import dev.philab.proof.smt.Term;
import dev.philab.proof.smt.Terms;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads bytes by going back through a memory's history. A step that cannot have written them leaves
 * no trace in the result, so two loads with only such steps between them are one term.
 */
final class MemoryReader {
  private record Read(MemoryTerm memory, MemoryTerm.Place place) {}

  private final World world;
  private final Terms terms;
  private final Map<Read, Chunk> known = new HashMap<>();
  private final Deque<Read> pending = new ArrayDeque<>();

  MemoryReader(World world) {
    this.world = world;
    this.terms = world.terms();
  }

  Chunk read(MemoryTerm memory, MemoryTerm.Place place) {
    Read wanted = new Read(memory, place);
    pending.push(wanted);
    while (!pending.isEmpty()) {
      world.poll();
      Read next = pending.element();
      Chunk word = known.containsKey(next) ? known.get(next) : attempt(next.memory, next.place);
      if (word != null) {
        known.put(next, word);
        pending.pop();
      }
    }
    return Objects.requireNonNull(known.get(wanted));
  }

  /** An earlier read, or null after putting it on the stack. */
  private @Nullable Chunk earlier(MemoryTerm memory, MemoryTerm.Place place) {
    Read read = new Read(memory, place);
    Chunk word = known.get(read);
    if (word == null) {
      pending.push(read);
    }
    return word;
  }

  /** Null if an earlier read must be done first. */
  private @Nullable Chunk attempt(MemoryTerm memory, MemoryTerm.Place place) {
    MemoryTerm.Step step = memory.step();
    if (step instanceof MemoryTerm.Stored store) {
      return throughStore(store, place);
    } else if (step instanceof MemoryTerm.Replaced change) {
      return throughRegion(change, place);
    } else if (step instanceof MemoryTerm.Merged join) {
      return either(join.condition(), join.ifTrue(), join.ifFalse(), place);
    } else if (step instanceof MemoryTerm.Shifted view) {
      Term address = place.address().plus(view.distance());
      return earlier(
          view.source(), new MemoryTerm.Place(view.object(), address, place.size(), false));
    } else if (step instanceof MemoryTerm.Repeated fill) {
      return bytes(place, i -> fill.value());
    } else if (step instanceof MemoryTerm.Tagged tagged) {
      return earlier(tagged.contents(), place);
    }
    return bytes(place, i -> unwritten(step, place.object(), place.address().plus(i)));
  }

  /** A byte that this stretch has not written. */
  private Scalar unwritten(MemoryTerm.Step step, Term object, Term address) {
    List<Term> at = List.of(object, address);
    if (step instanceof MemoryTerm.Unknown unknown) {
      List<Term> arguments = Stream.concat(unknown.arguments().stream(), at.stream()).toList();
      Scalar any = Undef.unknown(terms, unknown.name(), Byte.SIZE, unknown.extent(), arguments);
      // A call or a loop may leave the tied bytes of an earlier store in an object.
      return unknown.extent() == Terms.Extent.CALL
          ? any
          : Undef.tied(any, unknown.name(), arguments.subList(0, arguments.size() - 1));
    } else if (step instanceof MemoryTerm.Padding) {
      Term zero = terms.constant(Byte.SIZE, 0);
      Term any = terms.choice("padding.use", Byte.SIZE, Terms.Extent.CALL, at);
      return new Scalar(zero, terms.withWitness(any, zero), terms.truth(false), world.shared());
    }
    return Undef.literal(terms, Byte.SIZE, at);
  }

  private static Chunk bytes(MemoryTerm.Place place, IntFunction<Scalar> byteAt) {
    return Chunk.of(IntStream.range(0, place.size()).mapToObj(byteAt).toList());
  }

  private @Nullable Chunk either(
      Term condition, MemoryTerm ifTrue, MemoryTerm ifFalse, MemoryTerm.Place place) {
    if (condition.isConstant()) {
      return earlier(condition.isTrue() ? ifTrue : ifFalse, place);
    }
    Chunk first = earlier(ifTrue, place);
    Chunk second = first == null ? null : earlier(ifFalse, place);
    return first == null || second == null ? null : Chunk.ifElse(condition, first, second);
  }

  private @Nullable Chunk throughRegion(MemoryTerm.Replaced change, MemoryTerm.Place place) {
    List<Term> inside = insideOf(change.region(), place);
    if (inside.stream().distinct().count() == 1) {
      return either(inside.get(0), change.inside(), change.previous(), place);
    }
    Chunk newer = earlier(change.inside(), place);
    Chunk older = newer == null ? null : earlier(change.previous(), place);
    if (newer == null || older == null) {
      return null;
    }
    Chunk apart = newer.apartFrom(older);
    return bytes(place, i -> Scalar.ifElse(inside.get(i), apart.byteAt(i), older.byteAt(i)));
  }

  /** For each byte of an access, whether it lies in a region. */
  private List<Term> insideOf(ByteRegion region, MemoryTerm.Place place) {
    // An access to an object that is too small has undefined behaviour. A read of the source of a
    // copy may reach past that, but is never taken for aligned.
    boolean isTooLarge =
        place.isAligned() && world.objects().isSmallerThan(region.object(), place.size());
    return IntStream.range(0, place.size())
        .mapToObj(
            i ->
                isTooLarge
                    ? terms.truth(false)
                    : region.contains(place.object(), place.address().plus(i)))
        .toList();
  }

  private @Nullable Chunk throughStore(MemoryTerm.Stored store, MemoryTerm.Place place) {
    MemoryTerm.Place written = store.place();
    Term isSameObject = written.object().eq(place.object());
    if (isSameObject.isFalse()) {
      return earlier(store.previous(), place);
    }
    Term distance = place.address().minus(written.address());
    if (written.size() == place.size()
        && (distance.isFalse() || (written.isAligned() && place.isAligned()))) {
      Term isSame =
          isSameObject.and(
              distance.isConstant() ? distance.eq(0) : place.address().eq(written.address()));
      Chunk older = isSame.isTrue() ? store.word() : earlier(store.previous(), place);
      return older == null ? null : Chunk.ifElse(isSame, store.word(), older);
    } else if (written.covers(place)) {
      return bytes(place, i -> store.word().byteAt(distance.number().intValue() + i));
    }
    Chunk older = earlier(store.previous(), place);
    if (older == null || insideOf(written.region(), place).stream().allMatch(Term::isFalse)) {
      return older;
    }
    Chunk newer = place.size() == 1 ? store.word() : store.word().apartFrom(older);
    return bytes(
        place,
        i -> {
          Scalar result = older.byteAt(i);
          for (int j = 0; j < newer.size(); j++) {
            result =
                Scalar.ifElse(isSameObject.and(distance.eq((long) j - i)), newer.byteAt(j), result);
          }
          return result;
        });
  }
}
