package dev.philab.semantics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.philab.ir.Compare.Condition;
import dev.philab.ir.IntConstant;
import dev.philab.ir.IntType;
import dev.philab.ir.Opcode;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tries each range of one to three bits against the set of its members, kept as a mask. */
class ConstantRangeTest {
  private static final List<Condition> PREDICATES =
      Arrays.stream(Condition.values()).filter(each -> each.opcode() == Opcode.ICMP).toList();
  private static final List<ConstantRange> RANGES =
      IntStream.rangeClosed(1, 3).boxed().flatMap(bits -> all(bits).stream()).toList();

  private static List<ConstantRange> all(int bits) {
    int count = 1 << bits;
    return IntStream.range(0, count * (count + 1))
        .mapToObj(i -> range(bits, i % count, i / count))
        .distinct()
        .toList();
  }

  private static ConstantRange range(int bits, int first, int size) {
    return new ConstantRange(bits, BigInteger.valueOf(first), BigInteger.valueOf(size));
  }

  private static IntStream members(ConstantRange range) {
    return IntStream.range(0, range.size().intValue()).map(i -> range.first().intValue() + i);
  }

  private static int mask(int bits, IntStream numbers) {
    return numbers.map(x -> 1 << Math.floorMod(x, 1 << bits)).reduce(0, (a, b) -> a | b);
  }

  private static int mask(ConstantRange range) {
    return mask(range.bits(), members(range));
  }

  private static int where(int bits, IntPredicate test) {
    return mask(bits, IntStream.range(0, 1 << bits).filter(test));
  }

  private static IntConstant number(int bits, int value) {
    return IntConstant.of(new IntType(bits), value);
  }

  private static boolean holds(Condition predicate, int bits, int x, int y) {
    return IntegerFolding.compare(predicate, Set.of(), number(bits, x), number(bits, y))
        .equals(IntConstant.TRUE);
  }

  @Test
  void unionAndIntersectionAreTheSmallestRangesAroundTheSets() {
    for (int bits = 1; bits <= 3; bits++) {
      List<ConstantRange> ranges = all(bits);
      int[] masks = ranges.stream().mapToInt(ConstantRangeTest::mask).toArray();
      for (ConstantRange a : ranges) {
        for (ConstantRange b : ranges) {
          isSmallestAround(mask(a) | mask(b), a.union(b), masks);
          isSmallestAround(mask(a) & mask(b), a.intersect(b), masks);
          assertEquals((mask(b) & ~mask(a)) == 0, a.contains(b));
          assertEquals(
              mask(bits, members(a).flatMap(x -> members(b).map(y -> x + y))), mask(a.add(b)));
        }
      }
    }
  }

  private static void isSmallestAround(int set, ConstantRange range, int[] masks) {
    assertEquals(0, set & ~mask(range));
    assertEquals(
        Arrays.stream(masks).filter(m -> (set & ~m) == 0).map(Integer::bitCount).min().orElse(-1),
        range.size().intValue());
  }

  @Test
  void inverseNegationAndCastsKeepEachMember() {
    for (ConstantRange a : RANGES) {
      int bits = a.bits();
      assertEquals(where(bits, x -> !a.contains(number(bits, x))), mask(a.inverse()));
      assertEquals(mask(bits, members(a).map(x -> -x)), mask(a.negate()));
      assertEquals(mask(1, members(a)), mask(a.trunc(1)));
      assertEquals(a.size().intValue() == 1, a.single().isPresent());
      assertThat(members(a).mapToObj(x -> number(bits, x)))
          .allMatch(x -> a.zext(4).contains(number(4, x.unsigned().intValue())))
          .allMatch(x -> a.sext(4).contains(number(4, x.value().intValue())));
    }
  }

  @Test
  void comparisonsAreExact() {
    for (Condition predicate : PREDICATES) {
      for (ConstantRange b : RANGES) {
        int bits = b.bits();
        int mayBeTrue = where(bits, x -> members(b).anyMatch(y -> holds(predicate, bits, x, y)));
        int mayBeFalse = where(bits, x -> members(b).anyMatch(y -> !holds(predicate, bits, x, y)));
        assertEquals(mayBeTrue, mask(ConstantRange.allowedBy(predicate, b)));
        for (ConstantRange a : all(bits)) {
          boolean isTrue = (mask(a) & mayBeTrue) != 0;
          boolean isFalse = (mask(a) & mayBeFalse) != 0;
          assertEquals(
              isTrue == isFalse ? Optional.empty() : Optional.of(isTrue), a.compare(predicate, b));
        }
      }
    }
  }

  @Test
  void predicatesAreSwappedInvertedAndImpliedAsTheirResultsAre() {
    for (Condition p : PREDICATES) {
      for (int i = 0; i < 16; i++) {
        int x = i / 4;
        int y = i % 4;
        assertEquals(holds(p, 2, x, y), holds(ComparePredicates.swapped(p), 2, y, x));
        assertEquals(holds(p, 2, x, y), !holds(ComparePredicates.inverse(p), 2, x, y));
        for (Condition q : PREDICATES) {
          boolean result = holds(q, 2, x, y);
          if (holds(p, 2, x, y)) {
            assertEquals(result, ComparePredicates.implied(p, q).orElse(result));
          }
        }
      }
    }
    assertEquals(Condition.F_UGE, ComparePredicates.inverse(Condition.F_OLT));
    assertEquals(Condition.F_ULE, ComparePredicates.swapped(Condition.F_UGE));
  }

  /** Up to 64 bits the answers are computed in longs, and beyond that in BigIntegers. */
  @ParameterizedTest
  @ValueSource(ints = {32, 62, 63, 64, 65, 128})
  void wideRangesHaveTheBoundsOfTheirMembers(int bits) {
    IntType type = new IntType(bits);
    for (BigInteger edge : List.of(BigInteger.ZERO, BigInteger.ONE.shiftLeft(bits - 1))) {
      for (int start = -4; start < 3; start++) {
        BigInteger first = edge.add(BigInteger.valueOf(start));
        List<IntConstant> members =
            IntStream.range(0, 3)
                .mapToObj(i -> new IntConstant(type, first.add(BigInteger.valueOf(i))))
                .toList();
        List<BigInteger> signed = members.stream().map(IntConstant::value).sorted().toList();
        List<BigInteger> unsigned = members.stream().map(IntConstant::unsigned).sorted().toList();
        ConstantRange range = ConstantRange.between(bits, first, first.add(BigInteger.TWO));
        assertThat(
                List.of(
                    range.signedMin(), range.signedMax(), range.unsignedMin(), range.unsignedMax()))
            .containsExactly(signed.get(0), signed.get(2), unsigned.get(0), unsigned.get(2));
        assertThat(members).allMatch(range::contains).noneMatch(range.inverse()::contains);
        IntConstant before = new IntConstant(type, first.subtract(BigInteger.ONE));
        assertThat(List.of(range.contains(before), range.inverse().contains(before)))
            .containsExactly(false, true);
      }
    }
  }

  @Test
  void readsAsPartOfASentence() {
    assertThat(List.of(range(8, 251, 10), range(8, 0, 200), range(8, 1, 255), range(8, 9, 250)))
        .hasToString("[-5 to 4, 0 to 199, anything but 0, anything but 3 to 8]");
  }
}
