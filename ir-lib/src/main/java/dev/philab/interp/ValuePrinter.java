package dev.philab.interp;

import dev.philab.interp.Datum.Members;
import dev.philab.interp.Datum.Pointer;
import dev.philab.interp.Datum.Poison;
import dev.philab.interp.Datum.Undef;
import dev.philab.ir.ArrayType;
import dev.philab.ir.DataLayout;
import dev.philab.ir.FloatConstant;
import dev.philab.ir.FloatType;
import dev.philab.ir.IntConstant;
import dev.philab.ir.IntType;
import dev.philab.ir.Names;
import dev.philab.ir.StructType;
import dev.philab.ir.TargetType;
import dev.philab.ir.Type;
import dev.philab.ir.VectorType;
import dev.philab.semantics.FloatRounding;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.StringJoiner;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Writes values and memory for people, as far as it can in the notation of an input. */
final class ValuePrinter {
  private static final int MAX_ITEMS = 64;

  private final DataLayout layout;
  private final Codec codec;

  ValuePrinter(DataLayout layout) {
    // A memory of its own, so that to look at a run does not change it.
    Site site = new Site();
    this.layout = layout;
    this.codec = new Codec(new Memory(layout, site, 0), site);
  }

  static String value(Type type, Datum value) {
    if (!type.isSized()) {
      return type.toString();
    } else if (value instanceof Members members) {
      return list(
          type, members.all().size(), 0, i -> value(Shapes.member(type, i), members.all().get(i)));
    } else if (value instanceof Poison) {
      return "poison";
    } else if (value instanceof Undef undef) {
      return undef(type, undef);
    } else if (value instanceof Pointer pointer) {
      return pointer(pointer);
    } else if (type instanceof FloatType format) {
      return format.bits() > Double.SIZE
          ? new FloatConstant(format, Bits.unsigned(value)).reference()
          : number(format, FloatFormat.decode(format, value));
    }
    return new IntConstant((IntType) type, Bits.unsigned(value)).reference();
  }

  /** If only some bits are undef, they are question marks in a binary number. */
  private static String undef(Type type, Undef undef) {
    if (!(type instanceof IntType integer) || undef.unknown().bitCount() == integer.bits()) {
      return "undef";
    }
    StringBuilder digits = new StringBuilder("0b");
    for (int i = undef.ones().or(undef.unknown()).bitLength() - 1; i >= 0; i--) {
      digits.append(undef.unknown().testBit(i) ? '?' : undef.ones().testBit(i) ? '1' : '0');
    }
    return digits.toString();
  }

  /** With the fewest digits that read back as the same float. */
  static String number(FloatType type, double value) {
    if (!Double.isFinite(value)) {
      return Double.isNaN(value) ? "nan" : value < 0 ? "-inf" : "inf";
    } else if (value == 0) {
      return Double.toString(value);
    }
    BigDecimal shortest = FloatRounding.shortest(type, value);
    if (Math.abs(value) < 1e-5 || Math.abs(value) >= 1e16) {
      return shortest.toString().replace('E', 'e');
    }
    return (value == Math.rint(value)
            ? new BigDecimal(value).setScale(1, RoundingMode.UNNECESSARY)
            : shortest)
        .toPlainString();
  }

  static String pointer(Pointer pointer) {
    if (pointer.object() == null) {
      return pointer.address() == 0 ? "null" : "address 0x" + Long.toHexString(pointer.address());
    }
    long offset = pointer.offset();
    return pointer.object()
        + (offset == 0 ? "" : offset < 0 ? Long.toString(offset) : "+" + offset);
  }

  /** A pointer and the bounds that it is held to. */
  static String place(Pointer pointer) {
    Allocation object = pointer.object();
    return object == null
        ? pointer(pointer)
        : "offset %s of %s, which has %s".formatted(pointer.offset(), object, bytes(object.size()));
  }

  static String bytes(long count) {
    return count + (count == 1 ? " byte" : " bytes");
  }

  static String brackets(Type type) {
    return type instanceof StructType ? "{}" : type instanceof VectorType ? "<>" : "[]";
  }

  /**
   * Memory as a value of a type, where an array is as long as the bytes allow. Of a long array,
   * only the part around the byte at {@code focus} is shown.
   */
  String contents(Bytes bytes, Type type, int focus) {
    if (type instanceof ArrayType array && layout.allocSize(array.element()) > 0) {
      long length = bytes.size() / layout.allocSize(array.element());
      return contents(bytes, 0, new ArrayType(length, array.element()), focus);
    }
    return contents(bytes, 0, type, focus);
  }

  private String contents(Bytes bytes, int at, Type type, int focus) {
    if (!(type instanceof ArrayType || type instanceof StructType)) {
      return type.isSized() && !(type instanceof TargetType)
          ? value(type, codec.read(bytes, at, type))
          : "?";
    }
    int count = Shapes.memberCount(type);
    int first = 0;
    if (type instanceof ArrayType array) {
      if (array.element().equals(IntType.I8) && isText(bytes, at, count)) {
        byte[] text = new byte[count - 1];
        IntStream.range(0, text.length).forEach(i -> text[i] = (byte) bytes.value(at + i));
        return '"' + Names.escape(text) + '"';
      }
      long index = (focus - at) / Math.max(1, layout.allocSize(array.element()));
      first = index >= MAX_ITEMS && index < count ? (int) index : 0;
    }
    return list(
        type,
        count,
        first,
        i -> contents(bytes, at + codec.offset(type, i), Shapes.member(type, i), focus));
  }

  /** Whether bytes begin with a printable character and end with a zero, as a C string does. */
  private static boolean isText(Bytes bytes, int at, int length) {
    return length > 1
        && length <= MAX_ITEMS * 4
        && bytes.isUniform(at, length)
        && bytes.tag(at) == null
        && bytes.value(at) >= ' '
        && bytes.value(at) <= '~'
        && bytes.value(at + length - 1) == 0;
  }

  private static String list(Type type, int count, int first, IntFunction<String> item) {
    String brackets = brackets(type);
    StringJoiner text = new StringJoiner(", ", brackets.substring(0, 1), brackets.substring(1));
    int end = type instanceof ArrayType ? Math.min(count, first + MAX_ITEMS) : count;
    if (first > 0) {
      text.add("(" + first + " more)");
    }
    IntStream.range(first, end).mapToObj(item).forEach(text::add);
    return (end < count ? text.add("(" + (count - end) + " more)") : text).toString();
  }
}
