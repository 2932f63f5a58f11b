package dev.philab.interp;

import static java.util.Objects.requireNonNull;

import dev.philab.interp.Allocation.State;
import dev.philab.interp.Datum.Pointer;
import dev.philab.interp.Datum.Poison;
import dev.philab.ir.Argument;
import dev.philab.semantics.Access;
import dev.philab.semantics.ParameterAttributes;
import java.util.BitSet;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A pointer parameter during one call. Every pointer that is based on the argument carries it, in
 * registers and in memory, so that an access can be held to the parameter's attributes.
 */
final class Binding implements Provenance {
  /** The bytes of the object that were read and written in one way. */
  private record Footprint(BitSet read, BitSet written) {
    Footprint() {
      this(new BitSet(), new BitSet());
    }
  }

  /** How many enclosing calls an access is checked against, so that recursion stays linear. */
  static final int MAX_DEPTH = 8;

  private final Allocation object;
  private final long start;
  private final Frame frame;
  private final Argument parameter;
  private final Contract.Parameter promises;
  private final @Nullable Binding outer;
  private final Footprint inside = new Footprint();
  private final Footprint outside = new Footprint();
  private final int depth;
  private boolean ended;

  Binding(Pointer argument, Frame frame, Argument parameter, Contract.Parameter promises) {
    Binding given = argument.binding();
    this.object = requireNonNull(argument.object());
    this.start = argument.offset();
    this.frame = frame;
    this.parameter = parameter;
    this.promises = promises;
    this.outer = given;
    this.depth = given == null ? 1 : given.depth + 1;
    if (promises.isNoAlias()) {
      object.exclusive = Stream.concat(object.exclusive.stream(), Stream.of(this)).toList();
    }
  }

  /** Whether one more call can be tracked for a pointer. */
  static boolean hasRoom(Pointer pointer) {
    Binding given = pointer.binding();
    return (given == null || given.depth < MAX_DEPTH)
        && requireNonNull(pointer.object()).exclusive.size() < MAX_DEPTH;
  }

  /** A pointer without the bindings of calls that have returned; poison if one forbade the copy. */
  static Datum afterReturns(Pointer pointer, Site site) {
    Binding binding = pointer.binding();
    while (binding != null && binding.ended) {
      if (binding.promises.isUncaptured()) {
        return site.poison("a copy of " + binding + ", which is captures(none), outlived the call");
      }
      binding = binding.outer;
    }
    return new Pointer(pointer.address(), pointer.object(), binding);
  }

  /** The innermost binding of a pointer that meets a test, among those of calls in progress. */
  static @Nullable Binding find(Pointer pointer, Predicate<Binding> test) {
    Binding binding = pointer.binding();
    while (binding != null && (binding.ended || !test.test(binding))) {
      binding = binding.outer;
    }
    return binding;
  }

  /** Whether the address stays within the call is not followed, so it counts as a capture. */
  static void seeAddress(Pointer pointer, Site site) {
    if (find(pointer, binding -> binding.promises.isUncaptured()) != null) {
      site.breakPromise("captures(none)");
    }
  }

  /** Notes an access to the object, which is or is not through this parameter. */
  void record(Pointer pointer, int size, Access access, Site site) {
    if (!promises.concernsBytes()) {
      return;
    }
    boolean based = find(pointer, this::equals) != null;
    Footprint own = based ? inside : outside;
    Footprint other = based ? outside : inside;
    int from = (int) pointer.offset();
    if (promises.isNoAlias()
        && (overlaps(other.written(), from, size)
            || (access == Access.WRITE && overlaps(other.read(), from, size)))) {
      throw Halt.undefined(
          this
              + " is noalias, but "
              + ValuePrinter.pointer(pointer)
              + " is written and is also accessed through another pointer");
    }
    if (based
        && access == Access.READ
        && !promises.initializes().isEmpty()
        && isUninitialized(from, size)) {
      site.breakPromise("initializes");
    }
    (access == Access.READ ? own.read() : own.written()).set(from, from + size);
  }

  private static boolean overlaps(BitSet bytes, int from, int size) {
    return from < bytes.length() && IntStream.range(from, from + size).anyMatch(bytes::get);
  }

  private boolean isUninitialized(int from, int size) {
    return IntStream.range(from, from + size)
        .anyMatch(
            at ->
                at >= start
                    && at - start < promises.initializes().length()
                    && promises.initializes().get((int) (at - start))
                    && !inside.written().get(at));
  }

  /** The call returns. What it wrote through a {@code dead_on_return} parameter becomes poison. */
  void end(Site site) {
    ended = true;
    if (promises.isNoAlias()) {
      object.exclusive = object.exclusive.stream().filter(each -> !each.ended).toList();
    }
    if (!promises.initializes().isEmpty() && isUninitialized(0, object.size())) {
      site.breakPromise("initializes");
    }
    if (promises.deadOnReturn() > 0 && object.state() == State.WRITABLE) {
      Poison dead = site.poison(this + " is dead_on_return");
      inside.written().stream()
          .filter(
              at ->
                  promises.deadOnReturn() == ParameterAttributes.WHOLE_OBJECT
                      || (at >= start && at - start < promises.deadOnReturn()))
          .forEach(at -> object.bytes().fill(at, 1, dead));
    }
  }

  Frame frame() {
    return frame;
  }

  Contract.Parameter promises() {
    return promises;
  }

  @Nullable Binding outer() {
    return outer;
  }

  @Override
  public Allocation object() {
    return object;
  }

  @Override
  public Pointer at(long address) {
    return new Pointer(address, object, this);
  }

  @Override
  public String toString() {
    return parameter.reference() + " of " + frame.routine.function();
  }
}
