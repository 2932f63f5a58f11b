package dev.philab.interp;

import static java.util.Objects.requireNonNull;

import dev.philab.interp.Allocation.Kind;
import dev.philab.interp.Allocation.State;
import dev.philab.interp.Datum.Members;
import dev.philab.interp.Datum.Pointer;
import dev.philab.interp.Datum.Poison;
import dev.philab.interp.Datum.Undef;
import dev.philab.interp.Datum.Word;
import dev.philab.interp.Memory.Access;
import dev.philab.ir.ArrayType;
import dev.philab.ir.Call;
import dev.philab.ir.FloatType;
import dev.philab.ir.Function;
import dev.philab.ir.GlobalVariable;
import dev.philab.ir.IntType;
import dev.philab.ir.PointerType;
import dev.philab.ir.Type;
import dev.philab.ir.Value;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.SplittableRandom;

/**
 * Stands in for what a module only declares. Without a seed, that is refused. With one, an unknown
 * function acts as one that its attributes allow: its calls are recorded with the memory that it
 * could read, and its results and writes follow from the seed. So two versions of a program that
 * make the same calls get the same answers.
 */
final class Externals {
  /** How much of an object one call overwrites, and the size of an object that one returns. */
  private static final int REACH = 64;

  /** One call that may have had an effect. The output so far tells when it was made. */
  record Event(
      Function callee,
      List<Type> types,
      List<Datum> arguments,
      Map<String, Image> memory,
      int outputSize) {}

  /** What an object held at some time. */
  record Image(String name, Type type, Bytes bytes) {}

  private final Machine machine;
  private final OptionalLong seed;
  private final List<Event> events = new ArrayList<>();
  private final List<Region> shared = new ArrayList<>();
  private final Map<Long, Region> returned = new LinkedHashMap<>();
  private boolean usedSeed;

  Externals(Machine machine, OptionalLong seed) {
    this.machine = machine;
    this.seed = seed;
  }

  /** Lets unknown functions reach an object without being passed its address. */
  void share(Region region) {
    shared.add(region);
  }

  List<Event> events() {
    return events;
  }

  /** The objects that unknown functions have returned. */
  Collection<Region> returned() {
    return returned.values();
  }

  boolean usedSeed() {
    return usedSeed;
  }

  /** Makes up the contents of a global that is defined elsewhere, if there is a seed. */
  boolean invent(GlobalVariable variable, Bytes bytes) {
    if (seed.isEmpty() || bytes.size() == 0) {
      return false;
    }
    scribble(bytes, 0, random(variable.name()));
    return true;
  }

  Operation prepare(Call call, Function callee) {
    if (seed.isEmpty()) {
      throw Halt.unsupported("a call of " + callee + ", which has no body here");
    }
    Permissions may = new Permissions(call, callee);
    List<Type> types = call.arguments().stream().map(Value::type).toList();
    return arguments -> {
      // A call that writes nothing may be moved, merged or dropped, so it is no event.
      String identity =
          may.writeAnything()
              ? record(callee, may, types, arguments)
              : fingerprint(callee, types, arguments);
      if (may.has("noreturn")) {
        throw new Halt(new Outcome.Aborted(callee.toString()));
      }
      for (int i = 0; i < arguments.length; i++) {
        if (may.parameterHas(i, "returned")) {
          return arguments[i];
        }
      }
      SplittableRandom random = random(identity);
      if (may.allocates()) {
        Allocation block = machine.memory().allocate(Kind.HEAP, call, REACH, REACH);
        scribble(block.bytes(), 0, random);
        return block.start();
      }
      return call.hasResult()
          ? Shapes.fill(call.type(), type -> result(callee, type, random))
          : Members.NONE;
    };
  }

  private String record(Function callee, Permissions may, List<Type> types, Datum[] arguments) {
    String identity = callee + " #" + events.size();
    Map<String, Image> seen = new LinkedHashMap<>();
    Map<String, Pointer> writable = new LinkedHashMap<>();
    for (int i = 0; i < arguments.length; i++) {
      String key = "what argument " + (i + 1) + " points to";
      if (arguments[i] instanceof Pointer pointer && pointer.object() != null) {
        if (may.through(i, Access.READ)) {
          image(key, new ArrayType(0, Pointees.elementOf(pointer.object())), pointer)
              .ifPresent(image -> seen.put(key, image));
        }
        if (may.through(i, Access.WRITE)) {
          writable.put(key, pointer);
        }
      } else if (types.get(i) instanceof PointerType && !(arguments[i] instanceof Pointer)) {
        machine.site().choose("an unknown function was given a pointer that may be any");
      }
    }
    for (Region region : shared) {
      if (may.elsewhere(Access.READ)) {
        image(region.object().toString(), region.type(), region.object().start())
            .ifPresent(image -> seen.put(region.key(), image));
      }
      if (may.elsewhere(Access.WRITE)) {
        writable.put(region.key(), region.object().start());
      }
    }
    machine.memory().charge((long) REACH * (1 + arguments.length + seen.size()));
    events.add(new Event(callee, types, List.of(arguments), seen, machine.outputSize()));
    writable.forEach((key, pointer) -> overwrite(pointer, random(identity + key)));
    return identity;
  }

  private Optional<Image> image(String name, Type type, Pointer pointer) {
    Bytes bytes = requireNonNull(pointer.object()).bytes();
    if (pointer.offset() < 0 || pointer.offset() >= bytes.size()) {
      return Optional.empty();
    }
    machine.memory().charge(bytes.size() - pointer.offset());
    return Optional.of(new Image(name, type, bytes.copy((int) pointer.offset())));
  }

  private static void overwrite(Pointer pointer, SplittableRandom random) {
    Allocation object = requireNonNull(pointer.object());
    if (object.state() == State.WRITABLE
        && object.reaches(pointer.address())
        && random.nextBoolean()) {
      scribble(object.bytes(), (int) pointer.offset(), random);
    }
  }

  /** Writes small numbers, which make good indices and counts, and spares pointers. */
  private static void scribble(Bytes bytes, int from, SplittableRandom random) {
    for (int i = 0; i < Math.min(REACH, bytes.size() - from); i++) {
      Word value = new Word(i % Integer.BYTES == 0 ? random.nextInt(8) : 0);
      if (!(bytes.tag(from + i) instanceof Allocation)) {
        bytes.fill(from + i, 1, value);
      }
    }
  }

  private String fingerprint(Function callee, List<Type> types, Datum[] arguments) {
    StringBuilder text = new StringBuilder(callee.toString());
    for (int i = 0; i < arguments.length; i++) {
      if (types.get(i).isSized()) {
        Shapes.map(types.get(i), arguments[i], (type, scalar) -> spell(text, scalar));
      }
    }
    return text.toString();
  }

  private Datum spell(StringBuilder text, Datum scalar) {
    if (scalar instanceof Poison || scalar instanceof Undef) {
      machine.site().choose("an unknown function was given a value that may be any");
    } else {
      text.append(' ')
          .append(scalar instanceof Pointer pointer ? pointer.offset() : Bits.low(scalar));
    }
    return scalar;
  }

  /** Zero is common, so that a loop such as {@code while (more())} ends. */
  private Datum result(Function callee, Type type, SplittableRandom random) {
    if (type instanceof PointerType) {
      return returned
          .computeIfAbsent(random.nextLong(), key -> object(callee, key))
          .object()
          .start();
    }
    long number = random.nextInt(3) == 0 ? 0 : random.nextLong(-4, 16);
    if (type instanceof FloatType format) {
      return FloatFormat.encode(format, number / 2.0);
    }
    int width = Shapes.width(machine.memory().layout(), type);
    return width == 1 ? Datum.of(random.nextBoolean()) : Bits.of(number, width);
  }

  private Region object(Function callee, long key) {
    String name = "the object from " + callee;
    Allocation object = machine.memory().allocate(Kind.OUTSIDE, name, REACH, REACH);
    scribble(object.bytes(), 0, new SplittableRandom(key));
    return new Region(name + key, object, new ArrayType(0, IntType.I32));
  }

  private SplittableRandom random(String purpose) {
    usedSeed = true;
    return new SplittableRandom(
        new SplittableRandom(seed.orElseThrow()).nextLong() + purpose.hashCode());
  }
}
