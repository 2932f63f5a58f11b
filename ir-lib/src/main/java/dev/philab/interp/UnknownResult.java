package dev.philab.interp;

import dev.philab.interp.Allocation.Kind;
import dev.philab.interp.Datum.Members;
import dev.philab.interp.Datum.Pointer;
import dev.philab.interp.Datum.Poison;
import dev.philab.ir.AttributeKind;
import dev.philab.ir.Call;
import dev.philab.ir.FloatType;
import dev.philab.ir.PointerType;
import dev.philab.ir.Type;
import dev.philab.semantics.Access;
import dev.philab.semantics.LibrarySummary;
import dev.philab.semantics.MemoryEffects.Location;
import dev.philab.semantics.ValueAttributes;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** Makes up what an {@link UnknownFunction} returns, within what its attributes promise. */
final class UnknownResult {
  /** The least size of an object that is returned. */
  private static final int OBJECT_BYTES = 256;

  private final Machine machine;
  private final Environment environment;
  private final SharedMemory shared;
  private final Call call;
  private final Contract contract;
  private final ValueAttributes promised;
  private final boolean isOfLibrary;

  UnknownResult(Machine machine, Call call, Contract contract, @Nullable LibrarySummary library) {
    this.machine = machine;
    this.environment = machine.environment();
    this.shared = environment.shared();
    this.call = call;
    this.contract = contract;
    this.promised = contract.attributes().result();
    this.isOfLibrary = library != null;
  }

  /** The identity seeds the result. What is chosen goes into the event's response. */
  Datum make(Datum[] arguments, String identity, VisibleEvent event) {
    for (int i = 0; i < arguments.length; i++) {
      if (contract.parameters().get(i).isReturned()
          && call.argument(i).type().equals(call.type())) {
        return arguments[i];
      }
    }
    Datum given =
        event.action == VisibleEvent.Action.QUERY
            ? environment.results.get(event.label)
            : environment.results.remove(event.label);
    if (!call.type().isSized()) {
      return Members.NONE;
    } else if (given != null
        && !(given instanceof Poison && (isOfLibrary || contract.has(AttributeKind.ALLOCSIZE)))) {
      // Passes take the results of those to be noundef.
      return given;
    }
    SplittableRandom random = environment.random(identity);
    return Shapes.fill(
        call.type(),
        type ->
            type instanceof PointerType ? pointer(arguments, random, event) : number(type, random));
  }

  /** Zero is common, so that a loop such as {@code while (more())} ends. */
  private Datum number(Type type, SplittableRandom random) {
    long number = random.nextInt(3) == 0 ? 0 : random.nextLong(-4, 16);
    if (type instanceof FloatType format) {
      return FloatFormat.encode(format, number / 2.0);
    }
    int width = Shapes.width(machine.memory().layout(), type);
    return width == 1 ? Datum.of(random.nextBoolean()) : Bits.of(number, width);
  }

  /**
   * Mostly a new object; sometimes null, an odd address, or a pointer that the callee was given.
   */
  private Datum pointer(Datum[] arguments, SplittableRandom random, VisibleEvent event) {
    String name = "the object from " + event.label;
    String objectKey = "object " + random.nextLong();
    int kind = random.nextInt(16);
    long size =
        Math.max(
            Heap.allocSize(contract.attributes(), arguments).orElse(0L),
            Math.max(OBJECT_BYTES, promised.dereferenceableUnlessNull()));
    if (kind < 2 && !promised.isNonNull() && promised.dereferenceable() == 0) {
      event.response++;
      return Pointer.NULL;
    }
    if (contract.attributes().resultHas(AttributeKind.NOALIAS) && !isOfLibrary) {
      Allocation block =
          machine
              .memory()
              .allocate(Kind.HEAP, call, size, Math.max(SharedMemory.REACH, promised.alignment()));
      SharedMemory.scribble(block.bytes(), 0, block.size(), random);
      event.response += 2 + size;
      return block.start();
    }
    boolean isPlain =
        !isOfLibrary
            && !contract.has(AttributeKind.ALLOCSIZE)
            && !contract.attributes().resultHas(AttributeKind.ALIGN);
    boolean isFree = isPlain && promised.dereferenceableUnlessNull() == 0;
    if (isFree && kind >= 2 && kind < 5 && !environment.isQuiet) {
      List<Map.Entry<String, Pointer>> known = List.copyOf(returnable(arguments).entrySet());
      if (!known.isEmpty()) {
        Map.Entry<String, Pointer> picked = known.get(random.nextInt(known.size()));
        event.response += picked.getKey().hashCode();
        return picked.getValue();
      }
    }
    Allocation object =
        shared.returned(objectKey, name, size, Math.max(SharedMemory.REACH, promised.alignment()));
    int offset = kind == 5 && isPlain && promised.dereferenceableUnlessNull() < size ? 1 : 0;
    event.response += 3 + offset;
    return object.start().plus(offset);
  }

  private Map<String, Pointer> returnable(Datum[] arguments) {
    Map<String, Pointer> known = new LinkedHashMap<>();
    if (contract.effects().allows(Location.OTHER, Access.READ)
        && contract.effects().allows(Access.WRITE)) {
      known.putAll(shared.kept());
    }
    for (int i = 0; i < arguments.length; i++) {
      Contract.Parameter promises = contract.parameters().get(i);
      if (promises.mayKeep()
          && promises.byValue() == null
          && arguments[i] instanceof Pointer pointer
          && pointer.object() != null) {
        known.put(UnknownFunction.place(i), pointer);
      }
    }
    known
        .values()
        .removeIf(
            pointer ->
                !shared.may(pointer, Access.READ)
                    || Binding.find(pointer, binding -> !binding.promises().mayKeep()) != null);
    return known;
  }
}
