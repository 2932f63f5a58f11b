package dev.philab.proof.encoding;

import dev.philab.ir.PointerType;
import dev.philab.ir.Type;
import dev.philab.proof.smt.Term;
import dev.philab.proof.smt.Terms;
import java.util.ArrayList;
import java.util.List;

/** How values lie in memory. */
final class ByteLayout {
  private final World world;
  private final Terms terms;

  ByteLayout(World world) {
    this.world = world;
    this.terms = world.terms();
  }

  List<Scalar> load(MemoryTerm memory, Scalar pointer, Type type, long alignment) {
    List<Scalar> parts = new ArrayList<>();
    for (ScalarLayout.Field field : fieldsOf(type)) {
      Chunk word = world.reader().read(memory, placeOf(pointer, field, alignment));
      int width = world.fields().width(field.type());
      Scalar value =
          new Scalar(word.base(), word.sample(), terms.any(word.poison()), world.shared())
              .map(this::inByteOrder);
      value = unpadded(value, width);
      parts.add(
          field.type() instanceof PointerType
              ? value.withObject(objectOf(word, value.base()))
              : value);
    }
    return world.ties().loaded(parts, memory, pointer, world.layout().storeSize(type));
  }

  /** The object of a pointer that is read from some bytes, which may be parts of several. */
  private Term objectOf(Chunk word, Term address) {
    Term first = word.objects().get(0);
    Term isWhole = terms.all(word.objects().stream().map(first::eq).toList());
    if (isWhole.isTrue()) {
      return first.isFalse() ? exposedAt(address) : first;
    }
    Term mixed = terms.function("mixed", Scalar.OBJECT_BITS, Chunk.joined(word.objects()), address);
    return isWhole.and(first.eq(0).not()).ifElse(first, mixed);
  }

  /** The object that a pointer reaches if it is made from an integer. */
  static Term exposedAt(Term address) {
    Terms terms = address.terms();
    return address.isFalse()
        ? terms.constant(Scalar.OBJECT_BITS, 0)
        : terms.function("exposed", Scalar.OBJECT_BITS, address);
  }

  /** Takes the {@linkplain TagTerms tag} of the store. */
  MemoryTerm store(
      MemoryTerm memory, Scalar pointer, Type type, List<Scalar> value, long alignment, int tag) {
    MemoryTerm padded = withPadding(memory, pointer, type, new MemoryTerm.Uninitialized());
    return withFields(padded, pointer, type, value, alignment, tag);
  }

  /** The memory in which a global holds its initializer. */
  MemoryTerm initialize(Scalar pointer, Type type, List<Scalar> value, long alignment) {
    MemoryTerm padded = withPadding(world.initialMemory(), pointer, type, new MemoryTerm.Padding());
    return withFields(padded, pointer, type, value, alignment, 0);
  }

  private MemoryTerm withPadding(
      MemoryTerm memory, Scalar pointer, Type type, MemoryTerm.Step padding) {
    long size = world.layout().storeSize(type);
    return fieldsOf(type).stream().mapToLong(field -> world.layout().storeSize(field.type())).sum()
            < size
        ? world
            .memories()
            .replaced(memory, ByteRegion.of(pointer, size), world.memories().of(padding))
        : memory;
  }

  private MemoryTerm withFields(
      MemoryTerm memory, Scalar pointer, Type type, List<Scalar> value, long alignment, int tag) {
    List<ScalarLayout.Field> fields = fieldsOf(type);
    ByteRegion whole = ByteRegion.of(pointer, world.layout().storeSize(type));
    boolean isTied = UndefLanes.areTied(value);
    MemoryTerm result = memory;
    for (int i = 0; i < fields.size(); i++) {
      MemoryTerm.Place place = placeOf(pointer, fields.get(i), alignment);
      Scalar part = value.get(i);
      if (!(fields.get(i).type() instanceof PointerType)
          && part.width() == pointer.width()
          && !part.base().isConstant()) {
        part = part.withObject(exposedAt(part.base()));
      } else if (fields.get(i).type() instanceof PointerType
          && part.object().isFalse()
          && !part.base().isFalse()
          && !part.mayBeUndef()) {
        // Bytes of no object are read as an integer is, which would let this pointer reach one.
        part = part.withObject(terms.function("pastNull", Scalar.OBJECT_BITS));
      }
      result =
          world
              .memories()
              .stored(
                  result,
                  place,
                  Chunk.of(part.map(bits -> inByteOrder(padded(bits, place.size())))),
                  new MemoryTerm.Write(isTied ? whole : place.region(), tag));
    }
    return result;
  }

  /** What a store puts in the rest of a byte is not specified. */
  private Term padded(Term bits, int size) {
    int spare = size * Byte.SIZE - bits.width();
    return spare == 0 ? bits : terms.function("padding", spare, bits).concat(bits);
  }

  /** Bytes that no store of this width wrote give anything. */
  private Scalar unpadded(Scalar bytes, int width) {
    Scalar value = bytes.map(bits -> bits.extract(0, width));
    Term isWhole = padded(value.base(), bytes.width() / Byte.SIZE).eq(bytes.base());
    if (isWhole.isTrue()) {
      return value;
    }
    Scalar any = Undef.unknown(terms, "unpadded", width, Terms.Extent.CALL, List.of(bytes.base()));
    return Scalar.ifElse(isWhole, value, any.withObject(value.object()).poisonIf(value.poison()));
  }

  private Term inByteOrder(Term bits) {
    return world.layout().isBigEndian() ? IntegerIntrinsicTerms.reversed(bits, Byte.SIZE) : bits;
  }

  private List<ScalarLayout.Field> fieldsOf(Type type) {
    if (world.fields().hasPackedLanes(type)) {
      throw new NotModelled("a vector in memory whose lanes are not whole bytes");
    }
    return world.fields().of(type);
  }

  private MemoryTerm.Place placeOf(Scalar pointer, ScalarLayout.Field field, long alignment) {
    return MemoryTerm.Place.of(
        pointer.map(address -> address.plus(field.offset())),
        (int) world.layout().storeSize(field.type()),
        Long.lowestOneBit(alignment | field.offset()));
  }
}
