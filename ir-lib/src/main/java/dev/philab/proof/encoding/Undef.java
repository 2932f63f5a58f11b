package dev.philab.proof.encoding;

import dev.philab.proof.smt.SmtOperator;
import dev.philab.proof.smt.Term;
import dev.philab.proof.smt.Terms;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * The rules of {@code undef}, without quantifiers.
 *
 * <p>A formula that holds for all choices holds for each member of a value's set, provided that the
 * value's sample can reach each member. That fails where one choice occurs twice: {@code x + x} is
 * odd if its two uses see different bits. So a second use gets a choice of its own, which may be
 * anything. Both versions of a function name it after the value that it repeats, and so build equal
 * terms for equal code. Where only the first version has it, the two uses are taken to agree, which
 * is one of the things that the first version may do.
 *
 * <p>{@link UndefLanes} and {@link TiedBytes} extend this to the lanes of a vector and to memory.
 */
public final class Undef {
  /** The bits of a result, and when the operation itself makes it poison. */
  record Result(Term bits, Term poison) {
    static Result of(Term bits) {
      return new Result(bits, bits.terms().truth(false));
    }
  }

  /** An operation on bits that are neither undef nor poison. */
  interface Operation {
    Result apply(List<Term> operands);
  }

  private static final String LITERAL = "undef";

  /** These can give any result if one operand can be anything, whatever the other is. */
  private static final Set<SmtOperator> FOLLOWS_EITHER =
      EnumSet.of(SmtOperator.EQUAL, SmtOperator.ADD, SmtOperator.SUB, SmtOperator.BIT_XOR);

  /** Through how many operations the reason why a sample varies is followed. */
  private static final int MAX_FOLLOWED = 4;

  /** How many joins deep a literal is looked for. */
  private static final int MAX_DEPTH = 64;

  private Undef() {}

  /** A value of which nothing is known. Equal arguments give the same one. */
  public static Scalar unknown(
      Terms terms, String name, int width, Terms.Extent extent, List<Term> arguments) {
    return new Scalar(
        terms.symbol(name, width, extent, arguments),
        terms.choice(name + ".use", width, extent, arguments),
        terms.symbol(name + ".poison", Term.BOOLEAN, extent, arguments),
        terms.symbol(name + ".object", Scalar.OBJECT_BITS, extent, arguments));
  }

  /** An unknown value that shares a choice with each other one of its group. */
  public static Scalar tied(Scalar unknown, String group, List<Term> groupArguments) {
    Term use = unknown.sample();
    List<Term> arguments = new ArrayList<>(use.arguments());
    arguments.add(use.terms().choice(group + ".tie", 1, Terms.Extent.STRETCH, groupArguments));
    Term sample = use.terms().choice(use.name(), use.width(), Terms.Extent.STRETCH, arguments);
    return new Scalar(unknown.base(), sample, unknown.poison(), unknown.object());
  }

  /** The constant; with an address, a lane of one or a byte of memory that was never written. */
  static Scalar literal(Terms terms, int width, List<Term> address) {
    Term sample = terms.choice(LITERAL, width, Terms.Extent.CALL, address);
    return new Scalar(
        terms.symbol(LITERAL + ".base", width, Terms.Extent.CALL, address),
        terms.withWitness(sample, sample.like(0)),
        terms.truth(false),
        terms.constant(Scalar.OBJECT_BITS, 0));
  }

  /** A number of which some bits are undef. */
  public static Scalar inBits(Term ones, Term undef) {
    return literal(ones.terms(), ones.width(), List.of())
        .map(any -> any.apply(SmtOperator.BIT_AND, undef).apply(SmtOperator.BIT_OR, ones));
  }

  /** Applies an operation whose result is poison if an operand is. */
  static Scalar lift(List<Scalar> operands, Operation operation) {
    return lift(operands, operation, Undef::independent);
  }

  /** The same for lanes of one operand, which are all seen by one use. */
  static Scalar liftLanes(List<Scalar> lanes, Operation operation) {
    return lift(lanes, operation, UnaryOperator.identity());
  }

  private static Scalar lift(
      List<Scalar> operands, Operation operation, UnaryOperator<List<Term>> uses) {
    Terms terms = operands.get(0).base().terms();
    Result base = operation.apply(operands.stream().map(Scalar::base).toList());
    Result sample =
        operands.stream().anyMatch(Scalar::mayBeUndef)
            ? operation.apply(uses.apply(operands.stream().map(Scalar::sample).toList()))
            : base;
    List<Term> poison = new ArrayList<>(List.of(base.poison, sample.poison));
    operands.forEach(operand -> poison.add(operand.poison()));
    return new Scalar(
        base.bits, sample.bits, terms.any(poison), terms.constant(Scalar.OBJECT_BITS, 0));
  }

  /** The same samples, changed so that no two share a choice. */
  private static List<Term> independent(List<Term> samples) {
    List<Term> result = new ArrayList<>();
    samples.forEach(sample -> result.add(apartFrom(result, sample)));
    return result;
  }

  static Term apartFrom(List<Term> others, Term sample) {
    Term use = sample;
    while (use.hasChoice() && others.stream().anyMatch(use::sharesChoiceWith)) {
      use = anew("again" + use.id(), use);
    }
    return use;
  }

  /** Another use of a sample, as a choice of its own. */
  static Term anew(String name, Term sample) {
    Terms terms = sample.terms();
    Term again = terms.choice(name, sample.width(), extentOf(sample), List.of());
    terms.withAxiom(
        again, () -> mayVary(sample, MAX_FOLLOWED).or(again.eq(sample).and(varies(again).not())));
    return terms.withWitness(again, sample);
  }

  /**
   * Whether two uses of a sample can differ. Only the first version's undefined behaviour tells
   * that they cannot. A bit, its test and their negations have one answer.
   */
  static Term varies(Term sample) {
    Term test = sample.width() == 1 ? sample.eq(1) : sample;
    Term plain = test.is(SmtOperator.NOT) ? test.not() : test;
    return plain.hasChoice()
        ? sample
            .terms()
            .symbol("varies" + plain.id(), Term.BOOLEAN, Terms.Extent.STRETCH, List.of())
        : sample.terms().truth(false);
  }

  /** A result varies only if an operand does, and a choice only by its test or the arm it takes. */
  private static Term mayVary(Term sample, int depth) {
    Term own = varies(sample);
    if (own.isFalse()
        || depth == 0
        || sample.is(SmtOperator.SYMBOL)
        || sample.arguments().size() > 3) {
      return own;
    }
    List<Term> parts = sample.arguments().stream().map(each -> mayVary(each, depth - 1)).toList();
    return own.and(
        sample.is(SmtOperator.ITE)
            ? parts.get(0).or(sample.argument(0).ifElse(parts.get(1), parts.get(2)))
            : sample.terms().any(parts));
  }

  private static Terms.Extent extentOf(Term term) {
    return term.isFixed() ? Terms.Extent.CALL : Terms.Extent.STRETCH;
  }

  /** Whether some use of the value may be poison, or differ from another use. */
  static Term isUndefined(Scalar value) {
    if (!value.mayBeUndef() && !value.poison().hasChoice()) {
      return value.poison();
    }
    Terms terms = value.base().terms();
    String name = "undefined" + terms.numberOf(List.of(value.sample(), value.poison()));
    Term flag = terms.symbol(name, Term.BOOLEAN, Terms.Extent.STRETCH, List.of());
    return terms.withAxiom(
        flag, () -> flag.or(value.sample().eq(value.base()).and(value.poison().not())));
  }

  /** A condition under which a sample is sure to reach every pattern of bits. */
  public static Term isEntirely(Term sample) {
    return isEntirely(sample, new HashMap<>(), 0);
  }

  private static Term isEntirely(Term term, Map<Term, Term> known, int depth) {
    Term result = known.get(term);
    if (result != null) {
      return result;
    } else if (!term.hasChoice() || depth == MAX_DEPTH) {
      result = term.terms().truth(false);
    } else if (term.is(SmtOperator.ITE) && !term.argument(0).hasChoice()) {
      result =
          term.argument(0)
              .ifElse(
                  isEntirely(term.argument(1), known, depth + 1),
                  isEntirely(term.argument(2), known, depth + 1));
    } else if (term.is(SmtOperator.ITE)
        && term.width() == 1
        && term.argument(1).isConstant()
        && term.argument(2).isConstant()) {
      result = isEntirely(term.argument(0), known, depth + 1);
    } else if (term.is(SmtOperator.NOT)) {
      result = isEntirely(term.argument(0), known, depth + 1);
    } else if (FOLLOWS_EITHER.contains(term.operator())
        && !term.argument(0).sharesChoiceWith(term.argument(1))) {
      result =
          isEntirely(term.argument(0), known, depth + 1)
              .or(isEntirely(term.argument(1), known, depth + 1));
    } else if (term.is(SmtOperator.EXTRACT)
        || (term.is(SmtOperator.CONCAT) && !term.argument(0).sharesChoiceWith(term.argument(1)))) {
      result =
          term.terms()
              .all(
                  term.arguments().stream()
                      .map(part -> isEntirely(part, known, depth + 1))
                      .toList());
    } else {
      result = term.terms().truth(term.name().equals(LITERAL));
    }
    known.put(term, result);
    return result;
  }
}
