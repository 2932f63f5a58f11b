package dev.philab.proof.encoding;

import dev.philab.proof.smt.Term;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Some bytes of memory. The lowest address has the lowest bits.
 *
 * @param poison for each byte
 * @param objects for each byte, the object of the pointer that it is a part of
 */
record Chunk(Term base, Term sample, List<Term> poison, List<Term> objects) {
  /** Takes a scalar of whole bytes. */
  static Chunk of(Scalar value) {
    int size = value.width() / Byte.SIZE;
    return new Chunk(
        value.base(),
        value.sample(),
        Collections.nCopies(size, value.poison()),
        Collections.nCopies(size, value.object()));
  }

  /** Takes bytes that share a choice only if they come from one use. */
  static Chunk of(List<Scalar> bytes) {
    return new Chunk(
        joined(bytes.stream().map(Scalar::base).toList()),
        joined(bytes.stream().map(Scalar::sample).toList()),
        bytes.stream().map(Scalar::poison).toList(),
        bytes.stream().map(Scalar::object).toList());
  }

  /** One bit-vector, with the first part lowest. */
  static Term joined(List<Term> parts) {
    return parts.stream().reduce((low, high) -> high.concat(low)).orElseThrow();
  }

  static Chunk ifElse(Term condition, Chunk ifTrue, Chunk ifFalse) {
    return ifTrue.equals(ifFalse)
        ? ifTrue
        : new Chunk(
            condition.ifElse(ifTrue.base, ifFalse.base),
            condition.ifElse(ifTrue.sample, ifFalse.sample),
            ifElse(condition, ifTrue.poison, ifFalse.poison),
            ifElse(condition, ifTrue.objects, ifFalse.objects));
  }

  private static List<Term> ifElse(Term condition, List<Term> ifTrue, List<Term> ifFalse) {
    return IntStream.range(0, ifTrue.size())
        .mapToObj(i -> condition.ifElse(ifTrue.get(i), ifFalse.get(i)))
        .toList();
  }

  int size() {
    return poison.size();
  }

  Scalar byteAt(int index) {
    return new Scalar(
        base.extract(index * Byte.SIZE, Byte.SIZE),
        sample.extract(index * Byte.SIZE, Byte.SIZE),
        poison.get(index),
        objects.get(index));
  }

  /** The same bytes, fit to be mixed with those of another word. */
  Chunk apartFrom(Chunk other) {
    return new Chunk(base, Undef.apartFrom(List.of(other.sample), sample), poison, objects);
  }
}
