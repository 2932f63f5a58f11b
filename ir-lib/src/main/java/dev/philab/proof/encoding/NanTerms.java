package dev.philab.proof.encoding;

import static dev.philab.proof.encoding.FloatClasses.isNan;

import dev.philab.ir.Call;
import dev.philab.ir.FloatType;
import dev.philab.ir.Instruction;
import dev.philab.ir.Opcode;
import dev.philab.proof.smt.Term;
import dev.philab.proof.smt.Terms;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The bits of a NaN that arithmetic gives. Each run of an operation picks them anew: any sign, and
 * either no payload or that of an operand which is a NaN, perhaps made quiet.
 */
final class NanTerms {
  private static final String COMPUTED = "float.";
  private static final String REPEATED = ".run";
  private static final String CONVERTED = ".from.";

  /** Through how many operations a payload is followed. */
  private static final int MAX_DEPTH = 4;

  /** For each result of the first version, whether its bits are looked at no more than once. */
  private final Map<Term, Boolean> isSeenOnce = new HashMap<>();

  /** The name of the function that stands for an operation with a result of some type. */
  static String nameOf(FloatType type, String operation) {
    return COMPUTED + type.name() + "." + operation;
  }

  private static boolean isComputed(Term bits) {
    return bits.name().startsWith(COMPUTED);
  }

  /** Whether it is the result of a later run of an operation. */
  static boolean isRepeated(Term bits) {
    return isComputed(bits) && bits.name().contains(REPEATED);
  }

  private static FloatType typeOf(Term computed) {
    return FloatType.valueOf(computed.name().split("\\.", -1)[1]);
  }

  /** What this run of an operation gives: the same number as an earlier one, but any NaN. */
  static Term ofRun(Stretch stretch, Term computed) {
    Object run = stretch.runOf(computed);
    if (run.equals(computed)) {
      return computed;
    }
    Terms terms = computed.terms();
    FloatType type = typeOf(computed);
    String name = computed.name() + REPEATED + terms.numberOf(run);
    Term again = terms.symbol(name, computed.width(), Terms.Extent.CALL, computed.arguments());
    return terms.withAxiom(
        again, () -> isNan(type, computed).ifElse(isNan(type, again), again.eq(computed)));
  }

  /** Notes how the first version uses the result of an instruction. */
  void note(Instruction instruction, List<Scalar> result) {
    for (Scalar part : result) {
      if (isComputed(part.sample())) {
        isSeenOnce.merge(part.sample(), hasOneReader(instruction), Boolean::logicalAnd);
      }
    }
  }

  /** Whether it has one use, which runs once for each run of it and does not hand it on. */
  private static boolean hasOneReader(Instruction instruction) {
    if (instruction.users().size() != 1) {
      return false;
    }
    Instruction user = instruction.users().get(0);
    boolean reads =
        user.opcode().isFloatBinary()
            || (user instanceof Call call && !call.type().equals(instruction.type()));
    return user.operands().stream().filter(instruction::equals).count() == 1
        && (user.opcode() == Opcode.RET || (reads && user.block().equals(instruction.block())));
  }

  /**
   * When the first is a NaN, and the second one that the first may give as well. Bits that are
   * looked at twice would have to be the same both times, so those are not picked here.
   */
  Term isOtherNan(Term first, Term second) {
    if (!isSeenOnce.getOrDefault(first, false) || !FloatClasses.isIeee(typeOf(first))) {
      return first.terms().truth(false);
    }
    FloatType type = typeOf(first);
    List<Term> sources = new ArrayList<>();
    collectSources(first, sources, 0);
    return isNan(type, first).and(isNan(type, second)).and(isAmong(type, sources, second, 0));
  }

  /** The values whose payloads the first may pass on. */
  private void collectSources(Term computed, List<Term> sources, int depth) {
    for (Term operand :
        computed.name().contains(CONVERTED) ? List.<Term>of() : computed.arguments()) {
      sources.add(operand);
      if (depth < MAX_DEPTH && isSeenOnce.getOrDefault(operand, false)) {
        collectSources(operand, sources, depth + 1);
      }
    }
  }

  /** That a NaN has no payload or that of a source, whatever the second version picks. */
  private static Term isAmong(FloatType type, List<Term> sources, Term nan, int depth) {
    Terms terms = nan.terms();
    int quiet = type.bits() - type.exponentBits() - 2;
    List<Term> cases = new ArrayList<>(List.of(nan.extract(0, quiet).eq(0)));
    for (Term source : sources) {
      cases.add(
          isNan(type, source)
              .and(source.bit(quiet).implies(nan.bit(quiet)))
              .and(source.extract(0, quiet).eq(nan.extract(0, quiet))));
    }
    if (depth < MAX_DEPTH
        && isComputed(nan)
        && typeOf(nan) == type
        && !nan.name().contains(CONVERTED)) {
      cases.add(
          terms.all(
              nan.arguments().stream()
                  .map(each -> isNan(type, each).implies(isAmong(type, sources, each, depth + 1)))
                  .toList()));
    }
    return terms.any(cases);
  }
}
