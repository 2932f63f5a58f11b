package dev.philab.proof.encoding;

import dev.philab.ir.FloatType;
import dev.philab.proof.smt.Term;
import dev.philab.proof.smt.Terms;
import java.util.ArrayList;
import java.util.List;

/** The classes of floats, as the masks of {@code llvm.is.fpclass} and {@code nofpclass}. */
final class FloatClasses {
  static final int NAN = 0x3;
  static final int INFINITE = 0x204;

  private FloatClasses() {}

  /** Whether it is laid out as IEEE 754 has it. */
  static boolean isIeee(FloatType type) {
    return type != FloatType.X86_FP80 && type != FloatType.PPC_FP128;
  }

  static Term isNan(FloatType type, Term bits) {
    return isIn(NAN, type, bits);
  }

  static Term isIn(int mask, FloatType type, Term bits) {
    Terms terms = bits.terms();
    if (!isIeee(type)) {
      return terms.function("class." + type + "." + mask, Term.BOOLEAN, bits);
    }
    int fractionBits = type.bits() - type.exponentBits() - 1;
    Term exponent = bits.extract(fractionBits, type.exponentBits());
    Term hasFraction = bits.extract(0, fractionBits).eq(0).not();
    Term isHighest = exponent.eq(-1);
    Term isLowest = exponent.eq(0);
    Term isQuiet = bits.bit(fractionBits - 1);
    // From infinity down to zero. The mask has these for negative numbers, and then in reverse.
    List<Term> magnitudes =
        List.of(
            isHighest.and(hasFraction.not()),
            isHighest.or(isLowest).not(),
            isLowest.and(hasFraction),
            isLowest.and(hasFraction.not()));
    List<Term> classes = new ArrayList<>();
    classes.add(
        isHighest.and(hasFraction).and(isQuiet.ifElse(has(terms, mask, 1), has(terms, mask, 0))));
    for (int i = 0; i < magnitudes.size(); i++) {
      classes.add(
          magnitudes
              .get(i)
              .and(bits.isNegative().ifElse(has(terms, mask, 2 + i), has(terms, mask, 9 - i))));
    }
    return terms.any(classes);
  }

  private static Term has(Terms terms, int mask, int bit) {
    return terms.truth((mask >> bit & 1) != 0);
  }
}
