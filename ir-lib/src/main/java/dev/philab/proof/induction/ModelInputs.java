package dev.philab.proof.induction;

import dev.philab.ir.Argument;
import dev.philab.ir.ArrayType;
import dev.philab.ir.Call;
import dev.philab.ir.FloatConstant;
import dev.philab.ir.FloatType;
import dev.philab.ir.Function;
import dev.philab.ir.GlobalSymbol;
import dev.philab.ir.IntConstant;
import dev.philab.ir.IntType;
import dev.philab.ir.PointerType;
import dev.philab.ir.StructType;
import dev.philab.ir.Type;
import dev.philab.ir.VectorType;
import dev.philab.proof.encoding.Effect;
import dev.philab.proof.encoding.Scalar;
import dev.philab.proof.encoding.Stretch;
import dev.philab.proof.encoding.World;
import dev.philab.proof.smt.SmtQuery;
import dev.philab.proof.smt.Term;
import dev.philab.proof.smt.Terms;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;

/** Turns the solver's reason against a goal into inputs for the interpreter. */
final class ModelInputs {
  /** The size of the buffer that each pointer argument gets, in words of eight bytes. */
  private static final int WORDS = 16;

  /** The size of a buffer, in bytes, if that is not enough. The rest of it holds zeros. */
  private static final int LARGE = 4096;

  /** So many arguments are tried as undef, one at a time. */
  private static final int MAX_UNDEF = 8;

  private static final int MAX_GLOBAL_PARTS = 64;

  private final World world;
  private final Inquiry inquiry;
  private final Stretch first;
  private final Set<Term> wanted = new LinkedHashSet<>();
  private final Set<Scalar> seen = new LinkedHashSet<>();
  private Map<Term, BigInteger> model = Map.of();

  ModelInputs(World world, Inquiry inquiry, Stretch first) {
    this.world = world;
    this.inquiry = inquiry;
    this.first = first;
  }

  /** The plainest input first: one without undef or poison, whose pointers lead to buffers. */
  List<String> find(List<Term> assumptions, Goal goal) {
    // With no model, writing the input only notes which terms it needs.
    words();
    Terms terms = world.terms();
    Term noUndef = terms.all(seen.stream().map(each -> each.sample().eq(each.base())).toList());
    Term noPoison = terms.any(seen.stream().map(Scalar::poison).toList()).not();
    Term plain = buffersOf(WORDS * Long.BYTES);
    Set<List<String>> inputs = new LinkedHashSet<>();
    for (Term wish :
        new LinkedHashSet<>(
            List.of(
                plain.and(noUndef).and(noPoison),
                buffersOf(LARGE).and(noUndef).and(noPoison),
                plain.and(noUndef),
                plain,
                terms.truth(true)))) {
      List<Term> conditions = new ArrayList<>(assumptions);
      conditions.addAll(List.of(goal.formula().not(), wish));
      model =
          wanted.isEmpty()
              ? Map.of()
              : inquiry.solve(new SmtQuery(conditions, goal.observed(), List.copyOf(wanted)));
      if (!model.isEmpty() || wanted.isEmpty()) {
        inputs.add(words());
      }
    }
    inputs.addAll(inputs.stream().findFirst().map(this::withUndef).orElse(List.of()));
    return inputs.stream().map(words -> String.join(" ", words)).toList();
  }

  /** A model may let two uses of an argument differ, and not show that in the argument itself. */
  private List<List<String>> withUndef(List<String> words) {
    List<List<String>> variants = new ArrayList<>();
    for (Argument argument : world.first().function().arguments()) {
      if (variants.size() < MAX_UNDEF
          && !(argument.type() instanceof PointerType)
          && world.input(argument.index()).stream().anyMatch(Scalar::mayBeUndef)) {
        List<String> variant = new ArrayList<>(words);
        variant.set(argument.index(), "undef");
        variants.add(variant);
      }
    }
    return variants;
  }

  /** That each pointer argument is null, or leads into the first half of a buffer of some size. */
  private Term buffersOf(int bytes) {
    List<Term> conditions = new ArrayList<>();
    for (Argument argument : world.first().function().arguments()) {
      if (argument.type() instanceof PointerType) {
        Scalar pointer = world.input(argument.index()).get(0);
        Term start = world.objects().start(pointer.object());
        Term size = world.objects().size(pointer.object());
        Term isInside = pointer.base().minus(start).ult(size.like(bytes / 2));
        conditions.add(
            pointer.base().eq(0).or(isInside.and(size.eq(bytes)).and(start.extract(0, 4).eq(0))));
      }
    }
    return world.terms().all(conditions);
  }

  private BigInteger valueOf(Term term) {
    if (term.isConstant()) {
      return term.number();
    }
    wanted.add(term);
    return model.getOrDefault(term, BigInteger.ZERO);
  }

  private List<String> words() {
    List<String> words = new ArrayList<>();
    for (Argument argument : world.first().function().arguments()) {
      List<Scalar> parts = world.input(argument.index());
      String text = argument.type() instanceof PointerType ? pointer(argument, parts.get(0)) : "";
      words.add(text.isEmpty() ? text(argument.type(), parts.iterator()) : text);
    }
    for (GlobalSymbol symbol : List.copyOf(world.objects().globals().values())) {
      world
          .first()
          .module()
          .variable(symbol)
          .filter(
              variable ->
                  !variable.isConstant()
                      && world.countParts(variable.valueType()) <= MAX_GLOBAL_PARTS)
          .ifPresent(
              variable ->
                  words.add(
                      symbol
                          + "="
                          + contents(world.objects().pointerTo(symbol), variable.valueType())));
    }
    Set<String> answered = new HashSet<>();
    for (Effect effect : first.effects()) {
      if (effect.instruction() instanceof Call call
          && world.countParts(call.type()) == 1
          && !call.callsIntrinsic()) {
        Scalar value = first.resultOf(effect).get(0);
        String result = text(call.type(), List.of(value).iterator());
        // A pointer that leads somewhere is left to the seed.
        boolean canBeWritten = !isUsable(value) || !(call.type() instanceof PointerType);
        boolean isUnknown =
            world
                .first()
                .module()
                .function(call.callee())
                .filter(Function::isDeclaration)
                .isPresent();
        if (valueOf(effect.when()).signum() != 0
            && isUnknown
            && canBeWritten
            && answered.add(call.calleeName())) {
          words.add(call.callee() + "=" + result);
        }
      }
    }
    return words;
  }

  /** Empty for null, undef and poison. */
  private String pointer(Argument argument, Scalar pointer) {
    Term start = world.objects().start(pointer.object());
    BigInteger object = valueOf(pointer.object());
    boolean isLarge =
        valueOf(world.objects().size(pointer.object())).equals(BigInteger.valueOf(LARGE));
    BigInteger offset =
        valueOf(pointer.base().minus(start))
            .mod(BigInteger.valueOf(isLarge ? LARGE : WORDS * Long.BYTES));
    String buffer =
        contents(
            new Scalar(start, start, pointer.poison(), pointer.object()),
            new ArrayType(WORDS, IntType.I64));
    String rest = isLarge ? ", 0*" + (LARGE / Long.BYTES - WORDS) : "";
    String text =
        "i64" + buffer.replace("]", rest + "]") + (offset.signum() == 0 ? "" : "+" + offset);
    for (int i = argument.index() - 1; i >= 0; i--) {
      if (world.first().function().argument(i).type() instanceof PointerType) {
        Scalar other = world.input(i).get(0);
        BigInteger distance = valueOf(pointer.base()).subtract(valueOf(other.base()));
        if (valueOf(other.object()).equals(object) && isUsable(other)) {
          text =
              "&"
                  + (i + 1)
                  + (distance.signum() == 0 ? "" : (distance.signum() > 0 ? "+" : "") + distance);
        }
      }
    }
    return isUsable(pointer) ? text : "";
  }

  private boolean isUsable(Scalar pointer) {
    return special(pointer).isEmpty() && valueOf(pointer.base()).signum() != 0;
  }

  private String contents(Scalar pointer, Type type) {
    return text(type, world.loadAtEntry(pointer, type).iterator());
  }

  private Optional<String> special(Scalar value) {
    seen.add(value);
    boolean isUndef = !valueOf(value.sample()).equals(valueOf(value.base()));
    return valueOf(value.poison()).signum() != 0
        ? Optional.of("poison")
        : Optional.of("undef").filter(unused -> isUndef);
  }

  private String text(Type type, Iterator<Scalar> parts) {
    if (type instanceof StructType || type instanceof ArrayType || type instanceof VectorType) {
      String brackets = type instanceof StructType ? "{}" : type instanceof ArrayType ? "[]" : "<>";
      StringJoiner members =
          new StringJoiner(", ", brackets.substring(0, 1), brackets.substring(1));
      for (int i = 0; type.member(i).isPresent(); i++) {
        members.add(text(type.member(i).orElseThrow(), parts));
      }
      return members.toString();
    }
    Scalar value = parts.next();
    return special(value).orElse(number(type, valueOf(value.base())));
  }

  private static String number(Type type, BigInteger bits) {
    if (type instanceof IntType integer) {
      return new IntConstant(integer, bits).reference();
    }
    if (!(type instanceof FloatType format)) {
      return "null";
    }
    double number = format.bits() > Double.SIZE ? 0 : new FloatConstant(format, bits).doubleValue();
    return Double.isNaN(number)
        ? "nan"
        : Double.isInfinite(number) ? (number < 0 ? "-inf" : "inf") : Double.toString(number);
  }
}
