package dev.philab.proof.encoding;

import dev.philab.proof.encoding.LastWrite.Addresses;
import dev.philab.proof.smt.Term;
import dev.philab.proof.smt.Terms;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;

/**
 * When {@code !tbaa} and the other {@link MetadataPromises} of an access hold. That depends on the
 * write that it sees, so each byte of memory has a <i>tag</i>: a number for the metadata of its
 * last write, or 0 for none. Which tags go together is not modelled.
 */
final class TagTerms {
  private static final int BITS = 32;

  /** A longer read is checked at one byte that the solver picks. */
  private static final int MAX_LISTED = 16;

  private final World world;
  private final Terms terms;
  private final LastWrite tags;
  private boolean hasTaggedWrite;

  TagTerms(World world) {
    this.world = world;
    this.terms = world.terms();
    this.tags = new LastWrite(world, this::tagOf);
  }

  /** The tag of a write that makes some promises. */
  int ofWrite(List<String> promises) {
    hasTaggedWrite |= !promises.isEmpty();
    return promises.isEmpty() ? 0 : 1 + terms.numberOf(Set.copyOf(promises));
  }

  /** What a read that makes a promise requires. Where the first makes it, that is granted. */
  Term allowsRead(String promise, MemoryTerm memory, Scalar pointer, Term length) {
    List<Term> offsets =
        length.ule(length.like(MAX_LISTED)).isTrue()
            ? LongStream.range(0, length.number().longValue()).mapToObj(length::like).toList()
            : List.of(terms.function("tagged.offset", length.width()));
    String name = "mayRead" + terms.numberOf(promise);
    List<Term> conditions = new ArrayList<>();
    for (Term offset : offsets) {
      Term tag = tagAt(memory, pointer.object(), pointer.base().plus(offset));
      conditions.add(
          offset.ult(length).implies(tag.eq(0).or(terms.function(name, Term.BOOLEAN, tag))));
    }
    return terms.all(conditions);
  }

  /** That the second leaves a byte with the first's tag, with none, or as the caller left it. */
  Term isKept(MemoryTerm first, MemoryTerm second, MemoryTerm.Place place) {
    if (!hasTaggedWrite) {
      return terms.truth(true);
    }
    Term tag = tagAt(second, place.object(), place.address());
    return terms.any(
        List.of(
            tag.eq(0),
            tag.eq(tagAt(first, place.object(), place.address())),
            tag.eq(tagAt(world.initialMemory(), place.object(), place.address()))));
  }

  private Term tagAt(MemoryTerm memory, Term object, Term address) {
    return tags.of(new Addresses(memory, object, List.of(address)));
  }

  private Term tagOf(Addresses bytes) {
    MemoryTerm.Step step = bytes.memory().step();
    if (step instanceof MemoryTerm.Unknown unknown) {
      List<Term> arguments = new ArrayList<>(unknown.arguments());
      arguments.addAll(List.of(bytes.object(), bytes.addresses().get(0)));
      return terms.symbol(unknown.name() + ".tag", BITS, unknown.extent(), arguments);
    }
    return terms.constant(
        BITS,
        step instanceof MemoryTerm.Stored store
            ? store.write().tag()
            : step instanceof MemoryTerm.Tagged tagged ? tagged.tag() : 0);
  }
}
