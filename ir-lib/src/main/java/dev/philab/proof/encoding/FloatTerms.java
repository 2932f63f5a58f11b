package dev.philab.proof.encoding;

import dev.philab.ir.Compare;
import dev.philab.ir.Flag;
import dev.philab.ir.FloatType;
import dev.philab.ir.IntType;
import dev.philab.ir.Intrinsic;
import dev.philab.ir.Opcode;
import dev.philab.ir.Type;
import dev.philab.proof.encoding.IntegerTerms.Sign;
import dev.philab.proof.smt.Term;
import dev.philab.proof.smt.Terms;
import dev.philab.semantics.FunctionAttributes;
import java.math.BigInteger;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Floats, as their bits. An operation is an uninterpreted function, with an axiom in SMT-LIB's
 * theory of floats that the solver sees only if it cannot do without. That theory has one NaN, so
 * the bits of a NaN stay open, as they do in LLVM.
 */
final class FloatTerms {

  /** The one operation that gives no NaN. */
  private static final String FROM_INTEGER = "from.integer";

  private final Stretch stretch;
  private final Version version;
  private final Terms terms;

  FloatTerms(Stretch stretch) {
    this.stretch = stretch;
    this.version = stretch.version();
    this.terms = version.world().terms();
  }

  Scalar binary(Opcode opcode, Set<Flag> flags, FloatType type, Scalar left, Scalar right) {
    boolean commutes = opcode == Opcode.FADD || opcode == Opcode.FMUL;
    String name = opcode.toString().substring(1);
    return arithmetic(
        flags,
        type,
        commutes ? IntegerTerms.inOrder(left, right) : List.of(left, right),
        x -> {
          // C's remainder is not that of IEEE 754.
          String formula =
              opcode == Opcode.FREM
                  ? ""
                  : "(fp." + name + " RNE " + read(type, 1) + read(type, 2) + ")";
          return fold(opcode, type, x.get(0), x.get(1))
              .orElseGet(() -> computed(name, type, formula, x));
        });
  }

  /** What {@code sqrt}, {@code fma} and the like do to one lane, or empty. */
  Optional<Function<List<Scalar>, Scalar>> intrinsic(
      Intrinsic intrinsic, Set<Flag> flags, FloatType type) {
    Function<List<Term>, Term> fused =
        x ->
            computed(
                "fma",
                type,
                "(fp.fma RNE " + read(type, 1) + read(type, 2) + read(type, 3) + ")",
                x);
    Function<List<Term>, Term> operation =
        switch (intrinsic) {
          case FABS -> x -> withSign(type, terms.truth(false), x.get(0));
          case COPYSIGN -> x -> withSign(type, x.get(1).isNegative(), x.get(0));
          case SQRT -> unary("sqrt RNE", type);
          case FLOOR -> unary("roundToIntegral RTN", type);
          case CEIL -> unary("roundToIntegral RTP", type);
          case TRUNC -> unary("roundToIntegral RTZ", type);
          case ROUND -> unary("roundToIntegral RNA", type);
          case ROUNDEVEN, RINT, NEARBYINT -> unary("roundToIntegral RNE", type);
          case FMA, FMULADD -> fused;
          default -> null;
        };
    return Optional.ofNullable(operation)
        .map(
            each ->
                operands ->
                    intrinsic == Intrinsic.FMA || intrinsic == Intrinsic.FMULADD
                        ? multiplyAdd(intrinsic, flags, type, operands, each)
                        : arithmetic(flags, type, operands, each));
  }

  /** The first version's {@code fmuladd} rounds twice, unless the second may fuse the same. */
  private Scalar multiplyAdd(
      Intrinsic intrinsic,
      Set<Flag> flags,
      FloatType type,
      List<Scalar> x,
      Function<List<Term>, Term> fused) {
    boolean mayFuse =
        version.isOpen(List.of(Intrinsic.FMA, x.stream().map(Scalar::base).sorted().toList()));
    if (intrinsic == Intrinsic.FMA) {
      return arithmetic(flags, type, x, fused);
    } else if (!mayFuse && flags.isEmpty()) {
      return binary(
          Opcode.FADD, flags, type, binary(Opcode.FMUL, flags, type, x.get(0), x.get(1)), x.get(2));
    }
    Set<Flag> all = new HashSet<>(flags);
    all.add(Flag.CONTRACT);
    return arithmetic(all, type, x, fused);
  }

  private Function<List<Term>, Term> unary(String operator, FloatType type) {
    return x ->
        computed(
            operator.replace(' ', '.'), type, "(fp." + operator + " " + read(type, 1) + ")", x);
  }

  Scalar negate(Set<Flag> flags, FloatType type, Scalar operand) {
    return arithmetic(
        flags, type, List.of(operand), x -> withSign(type, x.get(0).isNegative().not(), x.get(0)));
  }

  private Term withSign(FloatType type, Term isNegative, Term bits) {
    if (type == FloatType.PPC_FP128) {
      throw new NotModelled("the sign of " + type);
    }
    return isNegative.asBit().concat(bits.extract(0, bits.width() - 1));
  }

  private Scalar arithmetic(
      Set<Flag> flags,
      FloatType type,
      List<Scalar> operands,
      Function<List<Term>, Term> operation) {
    List<Scalar> checked = operands.stream().map(each -> checked(flags, type, each)).toList();
    return flagged(flags, type, Undef.lift(checked, x -> Undef.Result.of(operation.apply(x))));
  }

  /** A result under fast-math flags. */
  Scalar flagged(Set<Flag> flags, FloatType type, Scalar exact) {
    Scalar result = checked(flags, type, exact);
    List<Flag> loosening = flags.stream().filter(FloatTerms::loosens).sorted().toList();
    Scalar loose = loosening.isEmpty() ? result : inexact(loosening, result);
    return loose.equals(result) ? result : checked(flags, type, loose);
  }

  /**
   * A result that need not be the exact one. The first version gives the exact one, or whatever the
   * second gives for the same code.
   *
   * @param permission the fast-math flags or the {@code !fpmath} that allow it
   */
  Scalar inexact(Object permission, Scalar exact) {
    Object operation = List.of(permission, exact.base());
    if (!version.isOpen(operation)) {
      return exact;
    }
    String name = "loosely" + terms.numberOf(stretch.runOf(operation));
    return exact.map(bits -> terms.function(name, bits.width(), bits));
  }

  /** Whether a flag allows other results than the exact one and poison. */
  static boolean loosens(Flag flag) {
    return flag.isFastMath() && flag != Flag.NNAN && flag != Flag.NINF;
  }

  private Scalar checked(Set<Flag> flags, FloatType type, Scalar value) {
    boolean isFast = flags.contains(Flag.FAST);
    int excluded =
        (isFast || flags.contains(Flag.NNAN) ? FloatClasses.NAN : 0)
            | (isFast || flags.contains(Flag.NINF) ? FloatClasses.INFINITE : 0);
    return excluded == 0
        ? value
        : value.poisonWhere(bits -> FloatClasses.isIn(excluded, type, bits));
  }

  Scalar compare(
      Compare.Condition condition, Set<Flag> flags, FloatType type, Scalar left, Scalar right) {
    // The keyword is o or u, for whether a NaN fails or passes, and then the relation.
    String keyword = condition.toString();
    boolean isSwapped = keyword.endsWith("gt") || keyword.endsWith("ge");
    List<Scalar> operands = isSwapped ? List.of(right, left) : List.of(left, right);
    return Undef.lift(
        operands.stream().map(each -> checked(flags, type, each)).toList(),
        x -> {
          Term unordered =
              terms.any(x.stream().map(bits -> FloatClasses.isNan(type, bits)).toList());
          Term holds =
              switch (condition) {
                case F_FALSE, F_UNO -> terms.truth(false);
                case F_TRUE, F_ORD -> unordered.not();
                case F_OEQ, F_UEQ -> relation("eq", type, x);
                case F_ONE, F_UNE -> unordered.or(relation("eq", type, x)).not();
                case F_OLT, F_ULT, F_OGT, F_UGT -> relation("lt", type, x);
                default -> relation("leq", type, x);
              };
          boolean passesNan = keyword.startsWith("u") || condition == Compare.Condition.F_TRUE;
          return Undef.Result.of((passesNan ? holds.or(unordered) : holds).asBit());
        });
  }

  private Term relation(String name, FloatType type, List<Term> x) {
    return defined(
        name + "." + type,
        Term.BOOLEAN,
        type,
        "(= $0 (fp." + name + " " + read(type, 1) + read(type, 2) + "))",
        x);
  }

  Scalar cast(Opcode opcode, Set<Flag> flags, Type from, Type to, Scalar source) {
    Sign sign = opcode == Opcode.SITOFP || opcode == Opcode.FPTOSI ? Sign.SIGNED : Sign.UNSIGNED;
    if (to instanceof IntType integer) {
      return Undef.lift(List.of(source), x -> toInteger(sign, (FloatType) from, integer.bits(), x));
    }
    FloatType type = (FloatType) to;
    Scalar checked =
        from instanceof FloatType format
            ? checked(flags, format, source)
            : flags.contains(Flag.NNEG) ? source.poisonWhere(Term::isNegative) : source;
    // A plain integer is read with its sign, and so an unsigned one gets a zero in front.
    Scalar operand =
        opcode == Opcode.UITOFP ? checked.map(bits -> bits.unsignedAs(bits.width() + 1)) : checked;
    String formula =
        from instanceof FloatType format
            ? (FloatClasses.isIeee(format)
                ? "(" + converter(type) + " RNE " + read(format, 1) + ")"
                : "")
            : "(" + converter(type) + " RNE $1)";
    String name = from instanceof FloatType ? "from." + from : FROM_INTEGER;
    return flagged(flags, type, operand.map(bits -> computed(name, type, formula, List.of(bits))));
  }

  private Undef.Result toInteger(Sign sign, FloatType type, int width, List<Term> x) {
    String name = sign + "." + width + "." + type;
    String whole = "(fp.roundToIntegral RTZ " + read(type, 1) + ")";
    boolean isSigned = sign == Sign.SIGNED;
    String limit =
        "("
            + converter(type)
            + " RNE (_ bv"
            + BigInteger.ONE.shiftLeft(isSigned ? width - 1 : width)
            + " "
            + (width + 2)
            + "))";
    String lowest = isSigned ? "(fp.neg " + limit + ")" : "(" + converter(type) + " RNE #b00)";
    String fits =
        "(and (not (fp.isInfinite %s)) (fp.leq %s %s) (fp.lt %s %s))"
            .formatted(whole, lowest, whole, whole, limit);
    String converted =
        "((_ fp.to_" + (isSigned ? "s" : "u") + "bv " + width + ") RTZ " + whole + ")";
    return new Undef.Result(
        defined("to." + name, width, type, "(=> " + fits + " (= $0 " + converted + "))", x),
        defined("fits." + name, Term.BOOLEAN, type, "(= $0 " + fits + ")", x).not());
  }

  /** The formula has {@code $1} for the first operand, and is empty if SMT-LIB has none. */
  private Term computed(String name, FloatType type, String formula, List<Term> operands) {
    String axiom = formula.isEmpty() ? "" : "(= " + read(type, 0) + formula + ")";
    Term result = defined(NanTerms.nameOf(type, name), type.bits(), type, axiom, operands);
    return name.equals(FROM_INTEGER) ? result : NanTerms.ofRun(stretch, result);
  }

  private Term defined(String name, int width, FloatType type, String axiom, List<Term> operands) {
    if (FunctionAttributes.mayFlushSubnormals(version.function())) {
      throw new NotModelled("arithmetic that may flush subnormal floats");
    }
    Term result = terms.symbol(name, width, Terms.Extent.CALL, operands);
    return axiom.isEmpty() || !FloatClasses.isIeee(type)
        ? result
        : terms.withAxiom(
            result,
            () ->
                terms.template(
                    axiom, Stream.concat(Stream.of(result), operands.stream()).toList()));
  }

  private static String converter(FloatType type) {
    return "(_ to_fp " + type.exponentBits() + " " + (type.bits() - type.exponentBits()) + ")";
  }

  private static String read(FloatType type, int argument) {
    return "(" + converter(type) + " $" + argument + ") ";
  }

  /** A double holds the exact result of two floats closely enough that rounding twice is right. */
  private Optional<Term> fold(Opcode opcode, FloatType type, Term left, Term right) {
    boolean isDouble = type == FloatType.DOUBLE;
    if (!left.isConstant()
        || !right.isConstant()
        || !(isDouble || type == FloatType.FLOAT)
        || FunctionAttributes.mayFlushSubnormals(version.function())) {
      return Optional.empty();
    }
    double a =
        isDouble
            ? Double.longBitsToDouble(left.number().longValue())
            : Float.intBitsToFloat(left.number().intValue());
    double b =
        isDouble
            ? Double.longBitsToDouble(right.number().longValue())
            : Float.intBitsToFloat(right.number().intValue());
    double result =
        switch (opcode) {
          case FADD -> a + b;
          case FSUB -> a - b;
          case FMUL -> a * b;
          case FDIV -> a / b;
          default -> a % b;
        };
    return Double.isNaN(result)
        ? Optional.empty()
        : Optional.of(
            left.like(
                isDouble
                    ? Double.doubleToRawLongBits(result)
                    : Float.floatToRawIntBits((float) result)));
  }
}
