package dev.philab.proof.encoding;

import dev.philab.ir.Alloca;
import dev.philab.ir.Argument;
import dev.philab.ir.AttributeKind;
import dev.philab.ir.Call;
import dev.philab.ir.Function;
import dev.philab.ir.Intrinsic;
import dev.philab.ir.MemoryInstruction;
import dev.philab.ir.PointerType;
import dev.philab.ir.SpecialConstant;
import dev.philab.ir.Store;
import dev.philab.ir.Type;
import dev.philab.ir.Value;
import dev.philab.proof.smt.Term;
import dev.philab.semantics.Access;
import dev.philab.semantics.MemoryEffects;
import dev.philab.semantics.MemoryEffects.Location;
import dev.philab.semantics.ValueAttributes;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Plain loads and stores, {@code memcpy} and its relatives, and the lives of stack slots. */
final class AccessTerms {
  static final Set<Intrinsic> TRANSFERS =
      EnumSet.of(
          Intrinsic.MEMCPY,
          Intrinsic.MEMCPY_INLINE,
          Intrinsic.MEMMOVE,
          Intrinsic.MEMSET,
          Intrinsic.MEMSET_INLINE);

  private final Execution at;
  private final World world;
  private final Version version;
  private final State state;
  private final Memories memories;

  AccessTerms(Execution at) {
    this.at = at;
    this.world = at.world();
    this.version = at.version();
    this.state = at.state();
    this.memories = world.memories();
  }

  /** No slot is in a loop, so all can be made when the function is entered. */
  void allocateSlots() {
    for (Alloca slot : version.slots()) {
      boolean isDead = version.startsDead().getOrDefault(slot, false);
      if (version.startsDead().containsKey(slot)) {
        setLifetime(slot, !isDead);
      }
      // Whatever the shared memory holds at first, undef is among its cases.
      if (isDead || version.isRegister(slot) || version.isPrivate(slot)) {
        clear(slot, isDead ? SpecialConstant.Kind.POISON : SpecialConstant.Kind.UNDEF);
      }
    }
  }

  void markLifetime(Call marker) {
    boolean starts = marker.calls(Intrinsic.LIFETIME_START);
    Version.markedSlot(marker)
        .ifPresent(
            slot -> {
              setLifetime(slot, starts);
              clear(slot, starts ? SpecialConstant.Kind.UNDEF : SpecialConstant.Kind.POISON);
              if (!version.isRegister(slot) && !version.isPrivate(slot)) {
                Term object = world.objects().pointerTo(slot).object();
                Term heap =
                    world
                        .terms()
                        .function(
                            starts ? "started" : "ended", Scalar.OBJECT_BITS, state.heap(), object);
                state.values().put(StateVariable.HEAP, List.of(Scalar.of(heap)));
              }
            });
  }

  private void setLifetime(Alloca slot, boolean isLive) {
    state
        .values()
        .put(StateVariable.lifetime(slot), List.of(Scalar.of(world.terms().truth(isLive).asBit())));
  }

  private void clear(Alloca slot, SpecialConstant.Kind contents) {
    if (version.isRegister(slot)) {
      Type type = Objects.requireNonNull(version.origins().registers().get(slot));
      state.values().put(StateVariable.slot(slot), at.value(new SpecialConstant(contents, type)));
      return;
    }
    Term object = world.objects().pointerTo(slot).object();
    MemoryTerm blank =
        memories.of(
            contents == SpecialConstant.Kind.UNDEF
                ? new MemoryTerm.Uninitialized()
                : new MemoryTerm.Repeated(Scalar.poison(world.terms(), Byte.SIZE)));
    if (version.isPrivate(slot)) {
      state.memories().put(object, blank);
    } else {
      at.fill(object, blank);
    }
  }

  void execute(MemoryInstruction access) {
    Type type = access.accessType();
    world.fields().of(type);
    long alignment = access.alignment() > 0 ? access.alignment() : world.layout().alignment(type);
    Scalar pointer = at.scalar(access.address());
    Access kind = access instanceof Store ? Access.WRITE : Access.READ;
    at.requireDefined(pointer);
    at.require(ValueChecks.isAligned(pointer.base(), alignment));
    at.require(
        isAllowed(
            kind, access.address(), pointer, pointer.base().like(world.layout().storeSize(type))));
    Optional<Alloca> register = version.origins().registerAt(access.address());
    if (access instanceof Store store) {
      List<Scalar> value = at.value(store.value());
      requirePromises(access, kind, pointer, value);
      register.ifPresentOrElse(
          slot -> state.values().put(StateVariable.slot(slot), value),
          () -> store(store, pointer, value, alignment));
    } else {
      List<Scalar> loaded =
          register
              .map(slot -> state.get(StateVariable.slot(slot)))
              .orElseGet(
                  () ->
                      new ByteLayout(world)
                          .load(view(access.address(), pointer), pointer, type, alignment));
      requirePromises(access, kind, pointer, loaded);
      if (register.isEmpty()) {
        requireTags(access.address(), pointer, pointer.base().like(world.layout().storeSize(type)));
      }
      if (register.isEmpty()
          && loaded.size() == 1
          && memoriesOf(access.address()).equals(Set.of(world.shared()))) {
        world.noteLoad(loaded.get(0), ByteRegion.of(pointer, world.layout().storeSize(type)));
      }
      at.define(
          ValueChecks.apply(
              at, ValueAttributes.ofMetadata(access, version.module().metadata()), type, loaded));
    }
  }

  private void store(Store store, Scalar pointer, List<Scalar> value, long alignment) {
    Type type = store.accessType();
    long size = world.layout().storeSize(type);
    if (version.isFirst()
        && size > 1
        && value.stream().anyMatch(each -> each.mayBeUndef() || each.poison().hasChoice())) {
      world.ties().note(ByteRegion.of(pointer, size));
    }
    int tag = world.tags().ofWrite(MetadataPromises.of(store, version.module()));
    write(
        store.address(),
        memory -> new ByteLayout(world).store(memory, pointer, type, value, alignment, tag));
  }

  /** The metadata of a read must suit that of the writes which it sees. */
  private void requireTags(Value address, Scalar pointer, Term length) {
    for (String promise : MetadataPromises.of(at.instruction(), version.module())) {
      at.requireMetadata(
          promise, world.tags().allowsRead(promise, view(address, pointer), pointer, length));
    }
  }

  private void requirePromises(
      MemoryInstruction access, Access kind, Scalar pointer, List<Scalar> value) {
    // The accesses to a register all have one type, and no metadata that could conflict.
    if (version.origins().registerAt(access.address()).isEmpty()) {
      for (String promise : MetadataPromises.of(access, version.module())) {
        List<Scalar> subjects = new ArrayList<>(List.of(pointer));
        // A read that sees another value is another read, even after a write without a tag.
        if (kind == Access.READ || MetadataPromises.isOnValue(promise)) {
          subjects.addAll(value);
        }
        at.requireMetadata(
            promise,
            at.holds(
                List.of(kind, world.layout().storeSize(access.accessType()), promise), subjects));
      }
    }
  }

  /** {@code memcpy}, {@code memmove} or {@code memset}, with the values of its arguments. */
  void transfer(Call call, List<Scalar> arguments) {
    Scalar target = arguments.get(0);
    Term given = at.requireDefined(arguments.get(2));
    at.require(
        IntegerTerms.fits(
            IntegerTerms.Sign.UNSIGNED, given, Math.min(given.width(), target.width())));
    Term length = given.unsignedAs(target.width());
    requireUnlessEmpty(Access.WRITE, call.argument(0), target, length);
    MemoryTerm contents;
    if (call.argument(1).type() instanceof PointerType) {
      Scalar source = arguments.get(1);
      requireUnlessEmpty(Access.READ, call.argument(1), source, length);
      Term distance = source.base().minus(target.base());
      if (!call.calls(Intrinsic.MEMMOVE)) {
        Term overlaps = distance.ult(length).or(target.base().minus(source.base()).ult(length));
        at.require(source.object().eq(target.object()).and(overlaps).implies(distance.eq(0)));
      }
      contents =
          memories.of(
              new MemoryTerm.Shifted(view(call.argument(1), source), source.object(), distance));
    } else {
      // LLVM takes a memset of undef for bytes that were never written.
      contents =
          memories.of(
              call.argument(1) instanceof SpecialConstant special
                      && special.kind() == SpecialConstant.Kind.UNDEF
                  ? new MemoryTerm.Uninitialized()
                  : new MemoryTerm.Repeated(arguments.get(1)));
    }
    ByteRegion region = new ByteRegion(target.object(), target.base(), length);
    if (version.isFirst()
        && (contents.step() instanceof MemoryTerm.Shifted || arguments.get(1).mayBeUndef())) {
      world.ties().note(region);
    }
    int tag = world.tags().ofWrite(MetadataPromises.of(call, version.module()));
    MemoryTerm written = tag == 0 ? contents : memories.of(new MemoryTerm.Tagged(contents, tag));
    write(call.argument(0), memory -> memories.replaced(memory, region, written));
  }

  /** Reads some bytes for a function of the library, and fills up with zeros to their limit. */
  List<Scalar> bytesAt(Value address, Scalar pointer, Term length, int limit) {
    requireUnlessEmpty(Access.READ, address, pointer, length);
    Chunk chunk =
        world.reader().read(view(address, pointer), MemoryTerm.Place.of(pointer, limit, 1));
    Scalar zero = Scalar.of(world.terms().constant(Byte.SIZE, 0));
    return IntStream.range(0, limit)
        .mapToObj(i -> Scalar.ifElse(length.like(i).ult(length), chunk.byteAt(i), zero))
        .toList();
  }

  private void requireUnlessEmpty(Access kind, Value address, Scalar pointer, Term length) {
    Term isDefined = pointer.poison().not().and(pointer.sample().eq(pointer.base()));
    at.require(length.eq(0).or(isDefined.and(isAllowed(kind, address, pointer, length))));
    if (kind == Access.READ) {
      requireTags(address, pointer, length);
    }
    if (at.instruction() instanceof Call call && call.isTail()) {
      requireNoSlot(address, pointer, length);
    }
  }

  /** A tail call may not reach the caller's slots. */
  private void requireNoSlot(Value address, Scalar pointer, Term length) {
    if (!version.origins().of(address).contains(Origins.Mark.FOREIGN)) {
      at.require(length.eq(0).or(world.objects().isSlot(pointer.object()).not()));
    } else if (version.origins().showsSlot()) {
      at.requirePromise("tail", List.of(pointer));
    }
  }

  private Term isAllowed(Access kind, Value address, Scalar pointer, Term length) {
    List<Term> conditions =
        new ArrayList<>(List.of(ValueChecks.isDereferenceable(at, pointer, length)));
    boolean isConstant = new ConstantTerms(at.stretch()).isConstant(pointer.object());
    if (kind == Access.WRITE && isReadOnly(address)) {
      return world.terms().truth(false);
    } else if (!isConstant && !isPermitted(kind, address)) {
      String name = "permits." + kind + world.terms().numberOf(version.promises().onAccesses());
      conditions.add(world.terms().function(name, Term.BOOLEAN, pointer.object()));
    }
    if (kind == Access.WRITE) {
      conditions.add(
          isConstant
              ? world.terms().truth(false)
              : world.objects().isWritable(state.heap(), pointer.object()));
      for (Alloca slot : version.startsDead().keySet()) {
        if (version.origins().mayBeFrom(address, slot)) {
          Term isThis = pointer.object().eq(world.objects().pointerTo(slot).object());
          conditions.add(
              isThis.implies(state.get(StateVariable.lifetime(slot)).get(0).base().eq(1)));
        }
      }
    }
    if (!isConstant) {
      conditions.add(world.noAlias().allows(version, kind, address, pointer, length));
    }
    return world.terms().all(conditions);
  }

  /**
   * Whether the function's attributes are sure to allow an access. If not, the first must make it.
   */
  private boolean isPermitted(Access kind, Value address) {
    Function function = version.function();
    MemoryEffects allowed = MemoryEffects.of(function.header().attributes().function());
    Predicate<Argument> through =
        argument ->
            allowed.allows(Location.ARGUMENTS, kind)
                && MemoryEffects.of(argument.attributes()).allows(kind);
    // Memory that is neither a slot nor an argument's may be errno.
    boolean reachesOther =
        allowed.allows(Location.OTHER, kind) && allowed.allows(Location.ERRNO, kind);
    for (Object origin : version.origins().of(address)) {
      boolean isForeign = origin == Origins.Mark.FOREIGN;
      if ((origin instanceof Argument argument && !through.test(argument))
          || ((isForeign || origin == Origins.Mark.GLOBAL) && !reachesOther)
          || (isForeign
              && !function.arguments().stream()
                  .filter(version.origins()::escapes)
                  .allMatch(through))) {
        return false;
      }
    }
    return true;
  }

  /**
   * Whether a pointer is sure to come from an argument whose attributes rule out a write. A {@code
   * writeonly} one may be read, if nobody can tell.
   */
  private boolean isReadOnly(Value address) {
    List<Object> roots =
        version.origins().of(address).stream().filter(each -> each != Origins.Mark.MOVED).toList();
    return !roots.isEmpty()
        && roots.stream()
            .allMatch(root -> root instanceof Argument argument && isReadOnly(argument));
  }

  /** The copy that {@code byval} makes belongs to the caller. */
  private boolean isReadOnly(Argument argument) {
    return !MemoryEffects.of(argument.attributes()).allows(Access.WRITE)
        || (argument.attributes().has(AttributeKind.BYVAL)
            && !MemoryEffects.of(version.function().header().attributes().function())
                .allows(Access.WRITE));
  }

  /** The keys of the memories that a pointer may lead into. */
  Set<Term> memoriesOf(Value address) {
    Set<Term> keys = new LinkedHashSet<>();
    for (Object origin : version.origins().of(address)) {
      if (origin instanceof Alloca slot && version.isPrivate(slot)) {
        keys.add(world.objects().pointerTo(slot).object());
      } else if (origin != Origins.Mark.MOVED) {
        keys.add(world.shared());
      }
    }
    return keys;
  }

  /** One memory with all that a pointer may lead to. */
  MemoryTerm view(Value address, Scalar pointer) {
    Optional<MemoryTerm> constant = new ConstantTerms(at.stretch()).contentsOf(pointer.object());
    if (constant.isPresent()) {
      return constant.get();
    }
    Set<Term> keys = memoriesOf(address);
    MemoryTerm view = state.memory(keys.size() == 1 ? keys.iterator().next() : world.shared());
    for (Term key : keys) {
      if (!key.equals(world.shared())) {
        view = memories.replaced(view, ByteRegion.whole(key), state.memory(key));
      }
    }
    return view;
  }

  /** A memory that the state has dropped is never read again. */
  void write(Value address, UnaryOperator<MemoryTerm> change) {
    memoriesOf(address)
        .forEach(
            key ->
                state.memories().computeIfPresent(key, (unused, memory) -> change.apply(memory)));
  }
}
