package dev.philab.semantics;

import dev.philab.ir.Attribute;
import dev.philab.ir.AttributeKind;
import dev.philab.ir.AttributeSet;
import dev.philab.ir.Instruction;
import dev.philab.ir.IntConstant;
import dev.philab.ir.Metadata;
import dev.philab.ir.MetadataTable;
import dev.philab.ir.Type;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What attributes, or the metadata of the same names, say of a value. A value that breaks {@code
 * nonnull}, {@code align}, a range or {@code nofpclass} becomes poison; to break {@code noundef} or
 * {@code dereferenceable} is undefined behaviour.
 *
 * @param alignment in bytes, and 1 if nothing is said
 * @param ranges the value is in each of these
 * @param excludedClasses of floats, as a mask of {@code llvm.is.fpclass}
 */
public record ValueAttributes(
    boolean isNoUndef,
    boolean isNonNull,
    long alignment,
    long dereferenceable,
    long dereferenceableOrNull,
    List<Ranges> ranges,
    int excludedClasses) {
  /**
   * Some ranges of integers. One may wrap around.
   *
   * @param bounds pairs of a first value and the one after the last
   */
  public record Ranges(List<BigInteger> bounds) {
    public boolean contains(BigInteger number, int width) {
      BigInteger count = BigInteger.ONE.shiftLeft(width);
      for (int i = 0; i + 1 < bounds.size(); i += 2) {
        BigInteger length = bounds.get(i + 1).subtract(bounds.get(i)).mod(count);
        if (number.subtract(bounds.get(i)).mod(count).compareTo(length) < 0) {
          return true;
        }
      }
      return false;
    }

    /** Without a width, only single ranges that do not wrap can be told to lie in each other. */
    private boolean isWithin(Ranges other) {
      return equals(other)
          || (isAscendingPair()
              && other.isAscendingPair()
              && bounds.get(0).compareTo(other.bounds.get(0)) >= 0
              && bounds.get(1).compareTo(other.bounds.get(1)) <= 0);
    }

    private boolean isAscendingPair() {
      return bounds.size() == 2 && bounds.get(0).compareTo(bounds.get(1)) < 0;
    }
  }

  private static final Pattern NUMBER = Pattern.compile("(?<!\\w)-?\\d+");
  private static final DecodedTexts<List<BigInteger>> NUMBERS =
      new DecodedTexts<>(
          text ->
              NUMBER.matcher(text).results().map(each -> new BigInteger(each.group())).toList());
  private static final BigInteger MAX_BYTES = BigInteger.valueOf(Long.MAX_VALUE);

  private static final ValueAttributes NONE = decode(kind -> Optional.empty());

  private static final Map<String, Integer> FLOAT_CLASSES =
      Map.ofEntries(
          Map.entry("snan", 0x1),
          Map.entry("qnan", 0x2),
          Map.entry("nan", 0x3),
          Map.entry("ninf", 0x4),
          Map.entry("nnorm", 0x8),
          Map.entry("nsub", 0x10),
          Map.entry("nzero", 0x20),
          Map.entry("pzero", 0x40),
          Map.entry("psub", 0x80),
          Map.entry("pnorm", 0x100),
          Map.entry("pinf", 0x200),
          Map.entry("inf", 0x204),
          Map.entry("norm", 0x108),
          Map.entry("sub", 0x90),
          Map.entry("zero", 0x60),
          Map.entry("all", 0x3FF));

  /** From the attributes of a parameter or a result. */
  public static ValueAttributes of(AttributeSet attributes) {
    return attributes.isEmpty()
        ? NONE
        : decode(kind -> attributes.get(kind).map(ValueAttributes::numbers));
  }

  /** From an instruction's {@code !range}, {@code !nonnull} and the like. */
  public static ValueAttributes ofMetadata(Instruction instruction, MetadataTable table) {
    return decode(
        kind -> instruction.attachment(kind.toString()).map(node -> numbers(table.elements(node))));
  }

  private static ValueAttributes decode(Function<AttributeKind, Optional<List<BigInteger>>> find) {
    return new ValueAttributes(
        find.apply(AttributeKind.NOUNDEF).isPresent(),
        find.apply(AttributeKind.NONNULL).isPresent(),
        Math.max(1, first(find.apply(AttributeKind.ALIGN))),
        first(find.apply(AttributeKind.DEREFERENCEABLE)),
        first(find.apply(AttributeKind.DEREFERENCEABLE_OR_NULL)),
        find.apply(AttributeKind.RANGE).map(Ranges::new).stream().toList(),
        (int) first(find.apply(AttributeKind.NOFPCLASS)));
  }

  /** The numbers in an attribute's brackets. Classes of floats give one mask. */
  static List<BigInteger> numbers(Attribute attribute) {
    List<BigInteger> written = NUMBERS.get(attribute.argument());
    if (!attribute.is(AttributeKind.NOFPCLASS) || !written.isEmpty()) {
      return written;
    }
    int mask = 0;
    for (String word : attribute.argument().split("\\s+", -1)) {
      mask |= FLOAT_CLASSES.getOrDefault(word, 0);
    }
    return List.of(BigInteger.valueOf(mask));
  }

  private static List<BigInteger> numbers(List<Metadata> elements) {
    List<BigInteger> numbers = new ArrayList<>();
    for (Metadata element : elements) {
      if (element instanceof Metadata.OfValue held && held.value() instanceof IntConstant number) {
        numbers.add(number.unsigned());
      }
    }
    return numbers;
  }

  /** A count that is too large for a long is as good as the largest that fits. */
  static long first(Optional<List<BigInteger>> numbers) {
    return numbers
        .filter(all -> !all.isEmpty())
        .map(all -> all.get(0).min(MAX_BYTES).longValue())
        .orElse(0L);
  }

  /** Whether a {@code range} attribute has bounds of this type. */
  public static boolean isRangeOf(Attribute range, Type type) {
    return range.argument().startsWith(type + " ");
  }

  /** How many bytes can be read from the pointer, unless it is null. */
  public long dereferenceableUnlessNull() {
    return Math.max(dereferenceable, dereferenceableOrNull);
  }

  /** What holds if both do. */
  public ValueAttributes and(ValueAttributes other) {
    return new ValueAttributes(
        isNoUndef || other.isNoUndef,
        isNonNull || other.isNonNull,
        Math.max(alignment, other.alignment),
        Math.max(dereferenceable, other.dereferenceable),
        Math.max(dereferenceableOrNull, other.dereferenceableOrNull),
        other.ranges.isEmpty()
            ? ranges
            : Stream.concat(ranges.stream(), other.ranges.stream()).toList(),
        excludedClasses | other.excludedClasses);
  }

  /** Whether these say all that the others do. Where that is hard to tell, the answer is no. */
  public boolean implies(ValueAttributes other) {
    return (isNoUndef || !other.isNoUndef)
        && (isNonNull || !other.isNonNull)
        && alignment >= other.alignment
        && dereferenceable >= other.dereferenceable
        && dereferenceableUnlessNull() >= other.dereferenceableOrNull
        && (other.excludedClasses & ~excludedClasses) == 0
        && other.ranges.stream()
            .allMatch(wide -> ranges.stream().anyMatch(narrow -> narrow.isWithin(wide)));
  }
}
