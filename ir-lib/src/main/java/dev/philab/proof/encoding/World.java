package dev.philab.proof.encoding;

import dev.philab.ir.Argument;
import dev.philab.ir.AttributeKind;
import dev.philab.ir.DataLayout;
import dev.philab.ir.GlobalSymbol;
import dev.philab.ir.IrModule;
import dev.philab.ir.PointerType;
import dev.philab.ir.Type;
import dev.philab.proof.smt.SmtOperator;
import dev.philab.proof.smt.Term;
import dev.philab.proof.smt.Terms;
import dev.philab.semantics.ValueAttributes;
import dev.philab.support.Interrupts;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What the two versions of a function have in common: their inputs, objects and terms. */
public final class World {
  /** The time for a proof is over. */
  public static final class OutOfTime extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  private final Terms terms = new Terms();
  private final Memories memories = new Memories();
  private final Instant deadline;
  private final DataLayout layout;
  private final ScalarLayout fields;
  private final Version first;
  private final Version second;
  private final ObjectTable objects;
  private final MemoryReader reader;
  private final NoAliasTerms noAlias;
  private final TiedBytes ties;
  private final TagTerms tags;
  private final RunKeys runs = new RunKeys();
  private final NanTerms nans = new NanTerms();
  private final Map<GlobalSymbol, MemoryTerm> constantContents = new HashMap<>();
  private final Map<List<Integer>, Scalar> pinned = new HashMap<>();
  private final Map<Term, ByteRegion> loads = new HashMap<>();
  private final Map<List<Scalar>, List<Scalar>> castSources = new HashMap<>();
  private int polls;

  /** Takes two valid modules of one data layout, with functions of this name and of one type. */
  @SuppressWarnings("NullAway") // The parts keep this world, and ask it nothing until it is whole.
  public World(IrModule before, IrModule after, String name, Instant deadline) {
    this.deadline = deadline;
    layout = before.dataLayout();
    if (!layout.isKnown()
        || layout.indexBits(PointerType.PTR) != layout.sizeInBits(PointerType.PTR)) {
      throw new NotModelled("this target's data layout");
    }
    fields = new ScalarLayout(layout);
    first = new Version(this, before, before.function(name));
    second = new Version(this, after, after.function(name));
    if (first.isNullValid() != second.isNullValid()) {
      throw new NotModelled("a change of " + AttributeKind.NULL_POINTER_IS_VALID);
    }
    noAlias = new NoAliasTerms(first, second);
    objects = new ObjectTable(this);
    reader = new MemoryReader(this);
    ties = new TiedBytes(this);
    tags = new TagTerms(this);
  }

  public Terms terms() {
    return terms;
  }

  public Memories memories() {
    return memories;
  }

  public Version first() {
    return first;
  }

  public Version second() {
    return second;
  }

  public ObjectTable objects() {
    return objects;
  }

  DataLayout layout() {
    return layout;
  }

  ScalarLayout fields() {
    return fields;
  }

  NoAliasTerms noAlias() {
    return noAlias;
  }

  TiedBytes ties() {
    return ties;
  }

  TagTerms tags() {
    return tags;
  }

  RunKeys runs() {
    return runs;
  }

  /** To be called before the two versions are run from the entry once more. */
  public void forgetRuns() {
    runs.clear();
  }

  NanTerms nans() {
    return nans;
  }

  /** Whether null is the address of object 0, which then may have bytes. */
  boolean isNullValid() {
    return first.isNullValid();
  }

  MemoryReader reader() {
    return reader;
  }

  Map<GlobalSymbol, MemoryTerm> constantContents() {
    return constantContents;
  }

  /** For the result of a bitcast that changes the number of lanes, its operand. */
  Map<List<Scalar>, List<Scalar>> castSources() {
    return castSources;
  }

  public Duration timeLeft() {
    return Duration.between(Instant.now(), deadline);
  }

  /** Throws at an interrupt, or when the time is over. */
  public void poll() {
    Interrupts.poll();
    if (polls++ % 256 == 0 && timeLeft().isNegative()) {
      throw new OutOfTime();
    }
  }

  /** The key of the memory that holds all objects but the slots that do not escape. */
  public Term shared() {
    return terms.constant(Scalar.OBJECT_BITS, 0);
  }

  /** What that memory holds when the function is called. */
  public MemoryTerm initialMemory() {
    return memories.of(new MemoryTerm.Unknown("memory", Terms.Extent.CALL, List.of()));
  }

  /** What the caller passes. Since the first version rules it out, a noundef one is defined. */
  public List<Scalar> input(int index) {
    Argument argument = first.function().argument(index);
    ValueAttributes promised = ValueAttributes.of(argument.attributes());
    List<Scalar> parts = new ArrayList<>();
    for (Scalar part : unknown("argument" + index, argument.type(), Terms.Extent.CALL, List.of())) {
      Scalar value = part.object().isFalse() ? part : objects.placeArgument(argument, part);
      parts.add(
          pinned.getOrDefault(
              List.of(index, parts.size()),
              ValueChecks.rulesOutUndef(promised) ? value.asDefined() : value));
    }
    return parts;
  }

  /** Gives one scalar of an argument a known value. */
  public void pin(int argument, int part, Scalar value) {
    pinned.put(List.of(argument, part), value);
  }

  /** A value of which nothing is known. Equal arguments give the same one. */
  List<Scalar> unknown(String name, Type type, Terms.Extent extent, List<Term> arguments) {
    List<Scalar> parts = new ArrayList<>();
    for (ScalarLayout.Field field : fields.of(type)) {
      Scalar part =
          Undef.unknown(
              terms, name + "." + parts.size(), fields.width(field.type()), extent, arguments);
      parts.add(field.type() instanceof PointerType ? part : part.withObject(shared()));
    }
    return parts;
  }

  /** What a load of a scalar would give, if it is defined. */
  public Scalar load(MemoryTerm memory, ByteRegion place, Type type) {
    return new ByteLayout(this)
        .load(memory, Scalar.pointer(place.object(), place.address()), type, 1)
        .get(0);
  }

  void noteLoad(Scalar value, ByteRegion place) {
    loads.putIfAbsent(value.base(), place);
  }

  /** A place in the shared memory from which a value was loaded, at least on one path. */
  public Optional<ByteRegion> placeOf(Scalar value) {
    Term bits = value.base();
    while (!loads.containsKey(bits) && bits.is(SmtOperator.ITE)) {
      bits = bits.argument(2);
    }
    return Optional.ofNullable(loads.get(bits));
  }

  /** What a load would give when the function is called. */
  public List<Scalar> loadAtEntry(Scalar pointer, Type type) {
    return new ByteLayout(this).load(initialMemory(), pointer, type, 1);
  }

  /** How many scalars a type has, or many if it cannot be loaded. */
  public long countParts(Type type) {
    try {
      return layout.hasFixedSize(type) && !fields.hasPackedLanes(type)
          ? fields.of(type).size()
          : Long.MAX_VALUE;
    } catch (NotModelled e) {
      return Long.MAX_VALUE;
    }
  }

  /** Whether a type is a scalar that fills a region. */
  public boolean fills(Type type, ByteRegion region) {
    Term length = region.length();
    return length != null
        && fields.count(type) == 1
        && type.member(0).isEmpty()
        && length.eq(layout.storeSize(type)).isTrue();
  }
}
