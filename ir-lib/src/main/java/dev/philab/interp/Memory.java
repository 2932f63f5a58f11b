package dev.philab.interp;

import dev.philab.interp.Allocation.Kind;
import dev.philab.interp.Allocation.State;
import dev.philab.interp.Datum.Pointer;
import dev.philab.ir.DataLayout;
import dev.philab.ir.Instruction;
import dev.philab.ir.PointerType;
import dev.philab.ir.Type;
import dev.philab.semantics.Access;
import dev.philab.semantics.FunctionAttributes;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * The objects of one run. It hands them out, checks each access, and counts bytes against the
 * limit.
 */
final class Memory {
  /** What an object costs besides its bytes, so that empty ones cannot be made without end. */
  private static final int OVERHEAD = 64;

  /** The alignment of what {@code malloc} gives, and of objects that state none. */
  static final int USUAL_ALIGNMENT = 16;

  private final DataLayout layout;
  private final Site site;
  private final long limit;
  private final AddressSpace addresses;
  private final AccessRules rules;

  /** The live objects whose address has been an integer, which alone an integer can lead to. */
  private final NavigableMap<Long, Allocation> exposed = new TreeMap<>();

  private long used;
  private long clock;

  /** A memory in which no program runs. */
  Memory(DataLayout layout, Site site, long limit) {
    this(layout, site, limit, AddressSpace.Placement.ASCENDING);
  }

  Memory(DataLayout layout, Site site, long limit, AddressSpace.Placement placement) {
    this.layout = layout;
    this.site = site;
    this.limit = limit;
    this.addresses = new AddressSpace(Shapes.width(layout, PointerType.PTR), placement);
    this.rules = new AccessRules(this, site);
  }

  AccessRules rules() {
    return rules;
  }

  /** A number that is greater each time. */
  long now() {
    return ++clock;
  }

  DataLayout layout() {
    return layout;
  }

  /** Counts bytes against the limit. A negative number stands for one too large for a long. */
  void charge(long bytes) {
    requireRoom(bytes);
    used += bytes;
  }

  void requireRoom(long bytes) {
    if (bytes < 0 || bytes > limit - used) {
      throw new Halt(Outcome.LimitReached.MEMORY);
    }
  }

  void refund(long bytes) {
    used -= bytes;
  }

  /** A new, uninitialised object. */
  Allocation allocate(Kind kind, Object owner, long size, long alignment) {
    charge(size);
    charge(OVERHEAD);
    Allocation object =
        new Allocation(kind, owner, addresses.place(kind, size, alignment), (int) size);
    object.madeAt = now();
    return object;
  }

  /** The alignment of an object of a type, given what the IR states, where 0 is nothing. */
  long alignment(Type type, long stated) {
    return stated != 0 ? stated : Math.max(layout.alignment(type), USUAL_ALIGNMENT);
  }

  /** The size of {@code count} items, or more than any limit if that overflows. */
  static long times(long count, long size) {
    return Math.multiplyHigh(count, size) == 0 && count * size >= 0 ? count * size : Long.MAX_VALUE;
  }

  void release(Allocation object) {
    refund((long) object.size() + OVERHEAD);
    object.setState(State.FREED);
    exposed.remove(object.base());
  }

  void expose(Allocation object) {
    site.seeAddress();
    if (object.state() != State.FREED) {
      exposed.put(object.base(), object);
    }
  }

  boolean isExposed(Allocation object) {
    return exposed.containsKey(object.base());
  }

  /** The pointer that an integer stands for. */
  Pointer pointerTo(long address) {
    Map.Entry<Long, Allocation> below = exposed.floorEntry(address);
    return new Pointer(
        address,
        below != null && address - below.getKey() <= below.getValue().size()
            ? below.getValue()
            : null);
  }

  /** A range of bytes that has been checked, by its start. */
  record Span(Bytes bytes, int at) {}

  /** The bytes that an access touches, unless it is undefined. */
  Span reach(Datum address, long size, long alignment, Access access) {
    Pointer pointer = locate(address, size, alignment, access);
    return rules.apply(pointer, (int) size, access);
  }

  /** Whether an object may lie at address zero, for the instruction that is running. */
  static boolean isNullValid(Site site) {
    Instruction at = site.instruction();
    return at != null
        && (FunctionAttributes.isNullPointerValid(at.function())
            || at.operands().stream()
                .anyMatch(
                    operand ->
                        operand.type().scalar() instanceof PointerType type
                            && type.addressSpace() != 0));
  }

  /** The pointer with its object, if an access there is possible. Nothing is accessed yet. */
  Pointer locate(Datum address, long size, long alignment, Access access) {
    Pointer given = (Pointer) address.defined("the address");
    Pointer pointer = given.object() == null ? pointerTo(given.address()) : given;
    Allocation object = pointer.object();
    if (object == null && isNullValid(site)) {
      throw Halt.unsupported(
          "an access at " + ValuePrinter.pointer(given) + ", where an object may be");
    } else if (object == null) {
      String place =
          given.address() == 0 ? "null" : ValuePrinter.place(given) + ", where no object is";
      throw Halt.undefined(describe(access, size) + " at " + place);
    }
    checkState(object, size, access);
    long offset = pointer.offset();
    if (offset < 0 || size > object.size() - offset) {
      throw Halt.undefined(
          "out of bounds: " + describe(access, size) + " at " + ValuePrinter.place(pointer));
    }
    if ((pointer.address() & (alignment - 1)) != 0) {
      throw Halt.undefined(
          "%s at %s, which is not aligned to %d"
              .formatted(describe(access, size), ValuePrinter.pointer(pointer), alignment));
    }
    return pointer;
  }

  private static void checkState(Allocation object, long size, Access access) {
    State state = object.state();
    if (state == State.FREED) {
      String fault =
          object.kind() != Kind.STACK ? "use after free: " : "use of a dead stack slot: ";
      throw Halt.undefined(fault + describe(access, size) + " in " + object);
    } else if (state == State.UNAVAILABLE) {
      throw Halt.unsupported("an access to " + object + ", whose contents are not known");
    } else if (state != State.WRITABLE && access == Access.WRITE) {
      String why = state == State.CONSTANT ? ", which is constant" : " outside its lifetime";
      throw Halt.undefined("a write to " + object + why);
    }
  }

  private static String describe(Access access, long size) {
    return (access == Access.READ ? "a read of " : "a write of ") + ValuePrinter.bytes(size);
  }

  /** {@code memmove}. With no bytes to copy, the pointers may be anything. */
  void move(Datum target, Datum source, long size) {
    if (size != 0) {
      Span from = reach(source, size, 1, Access.READ);
      Span to = reach(target, size, 1, Access.WRITE);
      to.bytes().copyFrom(from.bytes(), from.at(), to.at(), (int) size);
    }
  }

  /** {@code memcpy}, for which the ranges are the same or apart. */
  void copy(Datum target, Datum source, long size) {
    move(target, source, size);
    requireSameStartOrApart(target, size, source, size);
  }

  static void requireSameStartOrApart(Datum target, long written, Datum source, long read) {
    if (target instanceof Pointer to
        && source instanceof Pointer from
        && to.address() != from.address()) {
      requireApart(to, written, from, read);
    }
  }

  /** For a copy of the C library, whose ranges are known to be in bounds. */
  static void requireApart(Pointer to, long written, Pointer from, long read) {
    long distance = to.address() - from.address();
    if (written > 0 && read > 0 && distance < read && -distance < written) {
      throw Halt.undefined("a copy between overlapping ranges of " + to.object());
    }
  }

  void fill(Datum target, Datum value, long size) {
    if (size != 0) {
      Span to = reach(target, size, 1, Access.WRITE);
      to.bytes().fill(to.at(), (int) size, value);
    }
  }

  /** Makes a stack slot live and uninitialised. */
  void startLifetime(Allocation slot) {
    slot.setState(State.WRITABLE);
    slot.bytes().forget(0, slot.size());
  }

  void endLifetime(Allocation slot) {
    slot.lifetimes++;
    slot.setState(State.DORMANT);
    slot.bytes().fill(0, slot.size(), site.poison("a stack slot was read outside its lifetime"));
  }
}
