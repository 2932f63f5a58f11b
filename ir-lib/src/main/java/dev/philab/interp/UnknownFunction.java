package dev.philab.interp;

import static java.util.Objects.requireNonNull;

import dev.philab.interp.Allocation.State;
import dev.philab.interp.Datum.Pointer;
import dev.philab.interp.Memory.Span;
import dev.philab.ir.AttributeKind;
import dev.philab.ir.Call;
import dev.philab.ir.Function;
import dev.philab.ir.PointerType;
import dev.philab.ir.Type;
import dev.philab.ir.Value;
import dev.philab.semantics.Access;
import dev.philab.semantics.LibrarySummary;
import dev.philab.semantics.MemoryEffects;
import dev.philab.semantics.MemoryEffects.Location;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Stands in for a function without a body, at one call of it. It does only what its {@link
 * Contract} and those of its callers allow.
 *
 * <p>A call that may have a lasting effect is a {@link VisibleEvent}, and its answer follows from
 * the seed and its number. A call that writes nothing, or that returns and writes only through its
 * arguments, is a query: a pass may move, merge or drop it, so its answer follows from all that it
 * can read.
 */
final class UnknownFunction {
  private final Machine machine;
  private final Environment environment;
  private final SharedMemory shared;
  private final Call call;
  private final Contract contract;
  private final String label;
  private final String key;
  private final List<Type> types;
  private final @Nullable LibrarySummary library;
  private final UnknownResult results;

  UnknownFunction(Machine machine, Call call, Allocation callee, Contract contract) {
    this.machine = machine;
    this.environment = machine.environment();
    this.shared = environment.shared();
    this.call = call;
    this.contract = contract;
    this.label = callee.toString();
    this.key =
        callee.owner() instanceof Function ? label : "the function " + shared.spell(callee.start());
    this.types = call.arguments().stream().map(Value::type).toList();
    this.library =
        callee.owner() instanceof Function function
            ? LibrarySummary.find(function.name()).orElse(null)
            : null;
    this.results = new UnknownResult(machine, call, contract, library);
    if (!environment.exists()) {
      throw Halt.unsupported("a call of " + label + ", which has no body here");
    }
  }

  /** Makes the call. The result goes to the frame's {@code onReturn}. */
  void call(Frame frame, Datum[] arguments) {
    // 1. Describe the call, with the memory that the callee can see.
    VisibleEvent event = describe(frame, arguments);
    boolean isQuery = event.action == VisibleEvent.Action.QUERY;
    if (library != null && isFolded(library, arguments)) {
      machine.site().guess("LLVM may know what " + label + " does, and the interpreter does not");
    }
    environment.synchronization().acquire();
    readCopies(arguments, event);
    frame.isInTailCall = call.isTail();
    Optional<Allocation> errno = shared.errno();
    Map<String, Pointer> writable = look(arguments, event);
    if (!isQuery && maySetErrno()) {
      errno
          .map(Allocation::start)
          .filter(pointer -> shared.may(pointer, Access.WRITE))
          .ifPresent(pointer -> writable.put("errno", pointer));
    }

    // 2. Log it. Its identity is the same in two versions, and seeds all that follows.
    String identity = isQuery ? ask(event) : record(event);
    boolean throwsNow =
        environment.throwAt.equals(isQuery ? label : Integer.toString(event.number));
    if (!isQuery && throwsNow && !mayThrow()) {
      throw Halt.undefined("a call of " + label + " threw, though it is nounwind");
    } else if (!isQuery && !throwsNow) {
      haltUnlessItReturns(frame);
    }

    // 3. Write, keep pointers, and return or throw.
    initialize(arguments, identity);
    overwrite(writable, identity, event);
    Datum result = results.make(arguments, identity, event);
    if (!isQuery) {
      keep(arguments, identity);
    }
    if (throwsNow && mayThrow()) {
      new Unwinding(machine).unwind();
    } else {
      finish(frame, event, result);
    }
  }

  private VisibleEvent describe(Frame frame, Datum[] arguments) {
    boolean isQuery =
        !contract.has(AttributeKind.NORETURN)
            && (!contract.effects().allows(Access.WRITE)
                || (library != null && library.onlyReads())
                || (willReturn(frame) && !hasLastingEffect(frame)));
    VisibleEvent event =
        new VisibleEvent(
            isQuery ? VisibleEvent.Action.QUERY : VisibleEvent.Action.CALL,
            key,
            label,
            types,
            List.of(arguments));
    event.mayStop = !willReturn(frame) && library == null;
    event.mayBeCaught = mayThrow() && frame.mayCatch();
    if (event.mayBeCaught && !isQuery && environment.calls() < Variations.MAX_CALLS) {
      event.stack = machine.stack();
    }
    return event;
  }

  private boolean willReturn(Frame frame) {
    return contract.has(AttributeKind.WILLRETURN) || frame.willReturn;
  }

  private boolean mayThrow() {
    return library == null && !contract.has(AttributeKind.NOUNWIND);
  }

  private boolean maySetErrno() {
    return library != null
        && library.folding() == LibrarySummary.Folding.NEVER
        && contract.effects().equals(MemoryEffects.ANY);
  }

  private void haltUnlessItReturns(Frame frame) {
    if (contract.has(AttributeKind.NORETURN) || environment.calls() == environment.stopAt) {
      throw willReturn(frame) && library == null
          ? Halt.undefined("a call of " + label + " did not return, though it is willreturn")
          : environment.stop(label);
    }
  }

  private void overwrite(Map<String, Pointer> writable, String identity, VisibleEvent event) {
    boolean writesAll = event.action == VisibleEvent.Action.QUERY || library != null;
    writable.forEach(
        (place, pointer) -> {
          SplittableRandom random = environment.random(identity + place);
          if (!environment.isQuiet && (random.nextBoolean() || writesAll)) {
            event.response +=
                place.hashCode() * shared.overwrite(pointer, SharedMemory.REACH, random);
          }
        });
  }

  private void finish(Frame frame, VisibleEvent event, Datum result) {
    Invocation callback = environment.callback;
    if (callback != null && event.action == VisibleEvent.Action.CALL && mayCallBack()) {
      event.response = ~event.response;
      Consumer<Datum> resume = frame.onReturn;
      environment.callback = null;
      frame.onReturn =
          unused -> {
            environment.callback = callback;
            resume.accept(result);
          };
      machine.enter(callback);
    } else {
      frame.onReturn.accept(result);
    }
  }

  private boolean mayCallBack() {
    return library == null
        && !environment.isQuiet
        && !contract.has(AttributeKind.NOCALLBACK)
        && contract.effects().equals(MemoryEffects.ANY);
  }

  private boolean hasLastingEffect(Frame frame) {
    MemoryEffects effects = contract.effects().and(frame.inherited);
    return effects.allows(Location.INACCESSIBLE, Access.WRITE)
        || effects.allows(Location.ERRNO, Access.WRITE)
        || effects.allows(Location.OTHER, Access.WRITE);
  }

  static String place(int argument) {
    return "what argument " + (argument + 1) + " points to";
  }

  /**
   * The caller makes the copy for {@code byval}, and the callee sees nothing else of the pointer.
   */
  private void readCopies(Datum[] arguments, VisibleEvent event) {
    for (int i = 0; i < arguments.length; i++) {
      Type copied = contract.parameters().get(i).byValue();
      if (copied != null && machine.memory().layout().storeSize(copied) > 0) {
        int size = (int) machine.memory().layout().storeSize(copied);
        Span span = machine.memory().reach(arguments[i], size, 1, Access.READ);
        machine.memory().charge(size);
        event.memory.put(
            place(i), new Image(place(i), copied, span.bytes().slice(span.at(), size), 0));
        event.copied.set(i);
      }
    }
  }

  /** Puts what the callee may read into the event, and gives what it may write. */
  private Map<String, Pointer> look(Datum[] arguments, VisibleEvent event) {
    Map<String, Pointer> readable = new LinkedHashMap<>();
    Map<String, Pointer> writable = new LinkedHashMap<>();
    for (int i = 0; i < arguments.length; i++) {
      List<Datum> lanes =
          types.get(i).scalar() instanceof PointerType && !event.copied.get(i)
              ? arguments[i].members()
              : List.of();
      for (int lane = 0; lane < lanes.size(); lane++) {
        if (lanes.get(lane) instanceof Pointer pointer && pointer.object() != null) {
          String place = lane == 0 ? place(i) : "lane " + lane + " of " + place(i);
          if (mayAccess(i, pointer, Access.READ)) {
            readable.put(place, pointer);
            event.memory.put(place, withoutInitialized(i, shared.image(place, pointer)));
          }
          if (mayAccess(i, pointer, Access.WRITE)) {
            writable.put(place, pointer);
          }
          if (library == null
              && pointer.object().state() == State.WRITABLE
              && pointer.object().size() > 0
              && pointer.object().reaches(pointer.address())) {
            event.mayWrite.put(
                i,
                contract.parameters().get(i).mayWrite()
                    && contract.effects().allows(Location.ARGUMENTS, Access.WRITE)
                    && !machine.memory().rules().forbids(pointer, Access.WRITE));
          }
        }
      }
    }
    if (library == null) {
      beyondArguments(readable)
          .forEach(
              (place, pointer) -> {
                if (!readable.containsKey(place) && mayAccess(pointer, Access.READ)) {
                  event.memory.put(place, shared.image(place, pointer));
                }
                if (!readable.containsKey(place) && mayAccess(pointer, Access.WRITE)) {
                  writable.put(place, pointer);
                }
              });
    }
    return writable;
  }

  private Map<String, Pointer> beyondArguments(Map<String, Pointer> readable) {
    return contract.effects().only(Location.OTHER).equals(MemoryEffects.NONE)
        ? shared.errno().map(errno -> Map.of("errno", errno.start())).orElse(Map.of())
        : shared.reachable(readable);
  }

  private boolean mayAccess(Pointer pointer, Access access) {
    return contract.effects().allows(requireNonNull(pointer.object()).location, access)
        && shared.may(pointer, access);
  }

  private boolean mayAccess(int index, Pointer pointer, Access access) {
    Contract.Parameter promises = contract.parameters().get(index);
    boolean allowed =
        access == Access.READ
            ? promises.mayRead() && (library == null || library.reads(index))
            : promises.mayWrite()
                && promises.deadOnReturn() == 0
                && (library == null || library.writes(index));
    return allowed
        && contract.effects().allows(Location.ARGUMENTS, access)
        && shared.may(pointer, access);
  }

  /** The callee does not see what was in the bytes that it initializes. */
  private Image withoutInitialized(int index, Image image) {
    BitSet initialized = contract.parameters().get(index).initializes();
    if (initialized.isEmpty()) {
      return image;
    }
    machine.memory().charge(image.bytes().size());
    Bytes bytes = image.bytes().slice(0, image.bytes().size());
    initialized.stream()
        .map(at -> at + image.offset())
        .filter(at -> at < bytes.size())
        .forEach(at -> bytes.forget(at, 1));
    return new Image(image.name(), image.type(), bytes, image.offset());
  }

  private void initialize(Datum[] arguments, String identity) {
    for (int i = 0; i < arguments.length; i++) {
      BitSet bytes = contract.parameters().get(i).initializes();
      for (int from = bytes.nextSetBit(0);
          from >= 0;
          from = bytes.nextSetBit(bytes.nextClearBit(from))) {
        int length = bytes.nextClearBit(from) - from;
        Pointer start = (Pointer) arguments[i].defined("an argument that is initialized");
        Span span = machine.memory().reach(start.plus(from), length, 1, Access.WRITE);
        span.bytes().forget(span.at(), length);
        SharedMemory.scribble(span.bytes(), span.at(), length, environment.random(identity + i));
      }
    }
  }

  private void keep(Datum[] arguments, String identity) {
    for (int i = 0; i < arguments.length; i++) {
      Contract.Parameter promises = contract.parameters().get(i);
      if (library == null
          && contract.effects().allows(Location.OTHER, Access.WRITE)
          && promises.mayKeep()
          && promises.mayWrite()
          && promises.byValue() == null
          && arguments[i] instanceof Pointer pointer
          && pointer.object() != null) {
        shared.keep("argument " + (i + 1) + " of " + identity, pointer);
      }
    }
  }

  private String record(VisibleEvent event) {
    String inputs = contract.effects().isIdempotent() ? spell(event) : "";
    if (!environment.repeats(inputs) || contract.has(AttributeKind.NORETURN)) {
      environment.recordCall(event, contract.effects(), inputs);
    }
    return key + " #" + (environment.calls() - 1);
  }

  private String ask(VisibleEvent event) {
    for (Location location : List.of(Location.INACCESSIBLE, Location.ERRNO, Location.OTHER)) {
      if ((library == null || library.onlyReads())
          && contract.effects().allows(location, Access.READ)) {
        event.epoch += environment.epoch(location);
      }
    }
    String inputs = spell(event);
    event.response = inputs.hashCode();
    environment.recordQuery(inputs, event);
    return inputs;
  }

  /** All that a call depends on, in words that two versions share. */
  private String spell(VisibleEvent event) {
    StringBuilder text = new StringBuilder(key);
    for (int i = 0; i < types.size(); i++) {
      if (types.get(i).isSized() && !event.copied.get(i)) {
        Shapes.map(
            types.get(i), event.arguments.get(i), (type, scalar) -> spell(text, type, scalar));
      }
    }
    long digest = event.epoch;
    for (Map.Entry<String, Image> seen : event.memory.entrySet()) {
      digest += seen.getKey().hashCode() * (shared.digest(seen.getValue().bytes()) + 1);
    }
    return digest == 0 ? text.toString() : text + " " + digest;
  }

  private Datum spell(StringBuilder text, Type type, Datum scalar) {
    text.append(' ')
        .append(
            scalar instanceof Pointer pointer
                ? shared.spell(pointer)
                : FloatFormat.isNan(type, scalar) ? "nan" : ValuePrinter.value(type, scalar));
    return scalar;
  }

  private static boolean isFolded(LibrarySummary function, Datum[] arguments) {
    return switch (function.folding()) {
      case NEVER -> false;
      case ALWAYS -> true;
      case ON_CONSTANTS ->
          Stream.of(arguments)
              .anyMatch(
                  each ->
                      each instanceof Pointer pointer
                          && pointer.object() != null
                          && pointer.object().state() == State.CONSTANT);
    };
  }
}
