package dev.philab.interp;

import dev.philab.interp.Datum.Members;
import dev.philab.interp.Datum.Pointer;
import dev.philab.interp.Datum.Poison;
import dev.philab.interp.Datum.Undef;
import dev.philab.ir.ArrayType;
import dev.philab.ir.DataLayout;
import dev.philab.ir.IntType;
import dev.philab.ir.PointerType;
import dev.philab.ir.SimpleType;
import dev.philab.ir.StructType;
import dev.philab.ir.TargetType;
import dev.philab.ir.Type;
import dev.philab.ir.VectorType;
import dev.philab.support.Interrupts;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** How values of each type are made of scalars. */
final class Shapes {
  /** A value in a register is a list of its members, which the memory limit does not count. */
  private static final long MAX_REGISTER_BYTES = 1 << 20;

  /** One division of wider numbers, or printing one, could outlast the wait for an interrupt. */
  private static final int MAX_INTEGER_BITS = 65_536;

  private Shapes() {}

  static boolean hasMembers(Type type) {
    return type instanceof VectorType || type instanceof ArrayType || type instanceof StructType;
  }

  static int memberCount(Type type) {
    if (type instanceof ArrayType array) {
      return (int) Math.min(array.length(), Integer.MAX_VALUE);
    }
    return type instanceof VectorType vector
        ? vector.length()
        : ((StructType) type).fields().size();
  }

  static Type member(Type type, int index) {
    return type.member(index).orElseThrow();
  }

  /** The bits in a scalar, or in a lane of a vector. */
  static int width(DataLayout layout, Type type) {
    return (int) layout.sizeInBits(type.scalar());
  }

  /** Refuses the types whose size or meaning only a target knows. */
  static void requireSupported(Type type) {
    if (type.scalar() instanceof IntType integer && integer.bits() > MAX_INTEGER_BITS) {
      throw Halt.unsupported("an integer of more than " + MAX_INTEGER_BITS + " bits");
    }
    if (type.isScalable() || type instanceof TargetType || type == SimpleType.X86_AMX) {
      throw Halt.unsupported("a value of type " + type);
    }
  }

  static void requireFitsRegister(DataLayout layout, Type type) {
    requireSupported(type);
    boolean tooLong = type instanceof ArrayType array && array.length() > MAX_REGISTER_BYTES;
    if (tooLong || (type.isSized() && layout.storeSize(type) > MAX_REGISTER_BYTES)) {
      throw Halt.unsupported("a value as large as " + type + " outside memory");
    }
  }

  /** The value in which each scalar is made from its type. */
  static Datum fill(Type type, java.util.function.Function<Type, Datum> scalar) {
    return hasMembers(type)
        ? build(memberCount(type), i -> fill(member(type, i), scalar))
        : scalar.apply(type);
  }

  /** The value in which each scalar is made from its type and from that in {@code value}. */
  static Datum map(Type type, Datum value, BiFunction<Type, Datum, Datum> scalar) {
    return hasMembers(type)
        ? build(memberCount(type), i -> map(member(type, i), value.members().get(i), scalar))
        : scalar.apply(type, value);
  }

  static Datum zero(DataLayout layout, Type type) {
    return fill(type, t -> t instanceof PointerType ? Pointer.NULL : Bits.of(0, width(layout, t)));
  }

  static Datum poison(Type type, Origin origin) {
    return fill(type, scalar -> new Poison(origin));
  }

  static Datum undef(DataLayout layout, Type type, Origin origin) {
    return fill(type, scalar -> Bits.undef(width(layout, scalar), origin));
  }

  static Members build(int count, IntFunction<Datum> member) {
    Interrupts.poll();
    return new Members(IntStream.range(0, count).mapToObj(member).toList());
  }

  /** Lifts an operation on scalars to one that gives {@code type}, lane by lane. */
  static Operation lanewise(Type type, Operation scalar) {
    if (!(type instanceof VectorType vector)) {
      return scalar;
    }
    return operands -> build(vector.length(), i -> scalar.apply(lane(operands, i)));
  }

  /** One lane of each operand. A scalar operand serves for every lane. */
  private static Datum[] lane(Datum[] operands, int index) {
    return Arrays.stream(operands)
        .map(operand -> operand instanceof Members lanes ? lanes.all().get(index) : operand)
        .toArray(Datum[]::new);
  }

  /**
   * Cuts the same bits into other lanes, as a store and a load would. A new lane is poison if it
   * overlaps an old one that is.
   */
  static List<Datum> regroup(DataLayout layout, List<Datum> lanes, int oldWidth, int newWidth) {
    List<Datum> old = lowestFirst(layout, lanes);
    List<Datum> cut = new ArrayList<>();
    for (long start = 0; start < (long) old.size() * oldWidth; start += newWidth) {
      cut.add(slice(old, oldWidth, start, newWidth));
    }
    return lowestFirst(layout, cut);
  }

  private static Datum slice(List<Datum> lanes, int laneWidth, long start, int width) {
    BigInteger ones = BigInteger.ZERO;
    BigInteger unknown = BigInteger.ZERO;
    Origin origin = null;
    for (long i = start / laneWidth; i * laneWidth < start + width; i++) {
      Datum lane = lanes.get((int) i);
      if (lane instanceof Poison) {
        return lane;
      }
      int shift = (int) (i * laneWidth - start);
      ones = ones.or(Bits.unsigned(lane).shiftLeft(shift));
      unknown = unknown.or(Bits.unknown(lane).shiftLeft(shift));
      origin = lane instanceof Undef undef ? undef.origin() : origin;
    }
    return origin == null ? Bits.of(ones, width) : Bits.partial(ones, unknown, width, origin);
  }

  private static List<Datum> lowestFirst(DataLayout layout, List<Datum> lanes) {
    List<Datum> ordered = new ArrayList<>(lanes);
    if (layout.isBigEndian()) {
      Collections.reverse(ordered);
    }
    return ordered;
  }
}
