package dev.philab.experiment;

import dev.philab.interp.internal.Pointees;
import dev.philab.ir.Argument;
import dev.philab.ir.Attribute;
import dev.philab.ir.AttributeKind;
import dev.philab.ir.AttributeSet;
import dev.philab.ir.Function;
import dev.philab.ir.Global;
import dev.philab.ir.GlobalVariable;
import dev.philab.ir.Instruction;
import dev.philab.ir.IntType;
import dev.philab.ir.Intrinsic;
import dev.philab.ir.IrModule;
import dev.philab.ir.Load;
import dev.philab.ir.PointerType;
import dev.philab.ir.Type;
import dev.philab.semantics.ValueAttributes;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;

/**
 * Makes inputs for a function. The ordinary ones start small, so that a counterexample is likely to
 * be, and then mix in extremes and the code's own constants. The probes are those that most
 * functions are not defined on: all extremes, poison, and pointers that are good for little.
 */
final class Inputs {
  private static final int SMALL_ROUNDS = 24;
  private static final int LEAD_ALIGNMENT = 16;
  private static final int MAX_VARIABLES = 32;

  /** What is unusual about a probe, besides its numbers. */
  private enum Twist {
    NONE,
    POISON,
    POINTERS
  }

  /** What an input sets. Each includes those before it. */
  private enum Given {
    ARGUMENTS,
    VARIABLES,
    /** What some unknown functions return. */
    RESULTS
  }

  /** A buffer that a later argument may point into. */
  private record Buffer(int argument, long itemSize) {}

  private final IrModule module;
  private final IrModule other;
  private final Function function;
  private final Random random;
  private final Mentions mentions;
  private final Numbers numbers;
  private final List<Type> pointees;
  private final List<PointeeLayout> shapes;
  private final Map<GlobalVariable, PointeeLayout> variables = new LinkedHashMap<>();
  private final List<Function> unknown;
  private final List<Function> writers;
  private final Map<Integer, String> propagated;
  private int round = -1;
  private int probes;

  Inputs(IrModule module, IrModule other, Function function, List<Function> writers, long seed) {
    this.writers = writers;
    this.propagated = PropagatedArguments.of(module, other, function);
    this.module = module;
    this.other = other;
    this.function = function;
    this.random = new Random(seed);
    this.mentions = Mentions.of(module, other, function);
    this.numbers = new Numbers(random, mentions);
    this.pointees =
        function.arguments().stream().map(argument -> Pointees.of(module, argument)).toList();
    this.shapes =
        function.arguments().stream()
            .map(
                argument ->
                    PointeeLayout.of(
                        module,
                        argument.type() instanceof PointerType ? List.of(argument) : List.of()))
            .toList();
    this.unknown =
        mentions.functions().stream()
            .filter(
                callee ->
                    callee.isDeclaration()
                        && other
                            .function(callee.symbol())
                            .filter(
                                twin -> twin.isDeclaration() && twin.type().equals(callee.type()))
                            .isPresent())
            .filter(callee -> Mentions.isPlain(callee.type().result()))
            .toList();
    mentions.variables().stream()
        .limit(MAX_VARIABLES)
        .forEach(
            variable -> variables.put(variable, PointeeLayout.of(module, pointersFrom(variable))));
  }

  private List<Instruction> pointersFrom(GlobalVariable variable) {
    return !(variable.valueType() instanceof PointerType)
        ? List.of()
        : mentions.bodies().stream()
            .flatMap(body -> body.instructions().stream())
            .filter(
                each ->
                    each instanceof Load load
                        && load.type() instanceof PointerType
                        && load.address().equals(variable.symbol()))
            .toList();
  }

  /**
   * Whether it is a program, which starts from its initializers with a command line that makes
   * sense.
   */
  boolean isProgram() {
    return function.name().equals("main")
        && (function.arguments().isEmpty()
            || function.type().parameters().equals(List.of(IntType.I32, PointerType.PTR)));
  }

  Input next() {
    round++;
    // Most rounds avoid huge numbers, which as counts and indices end few runs.
    Numbers.Style style =
        round < SMALL_ROUNDS / 2
            ? Numbers.Style.TINY
            : round < SMALL_ROUNDS
                ? Numbers.Style.SMALL
                : round % 4 == 0 ? Numbers.Style.MIXED : Numbers.Style.MODEST;
    return make(style, Twist.NONE, round % 2 == 1 ? Given.VARIABLES : Given.ARGUMENTS);
  }

  Input probe() {
    round = Math.max(round + 1, SMALL_ROUNDS);
    int turn = probes++;
    List<Numbers.Style> styles =
        List.of(
            Numbers.Style.EXTREME,
            Numbers.Style.EDGY,
            Numbers.Style.RANDOM,
            Numbers.Style.EXTREME,
            Numbers.Style.SMALL);
    Twist twist = turn % 3 == 2 ? Twist.POINTERS : turn % 7 == 4 ? Twist.POISON : Twist.NONE;
    return make(
        styles.get(turn % styles.size()), twist, turn % 2 == 1 ? Given.RESULTS : Given.VARIABLES);
  }

  private Input make(Numbers.Style style, Twist twist, Given given) {
    Input.Builder input = new Input.Builder();
    if (isProgram()) {
      return input.build();
    }
    Values values = new Values(module, other, random, numbers, style, input);
    List<Buffer> buffers = new ArrayList<>();
    int count = function.arguments().size();
    int poisoned = twist == Twist.POISON ? random.nextInt(count + unknown.size() + 1) : -1;
    for (Argument argument : function.arguments()) {
      input.add(" ");
      if (propagated.containsKey(argument.index())) {
        input.add(propagated.get(argument.index()));
      } else if (argument.index() == poisoned
          && !argument.attributes().has(AttributeKind.NOUNDEF)) {
        values.poisoned(argument.type());
      } else if (argument.type() instanceof PointerType) {
        pointer(argument, twist, buffers, values, input);
      } else {
        values.value(argument.type());
      }
    }
    if (given != Given.ARGUMENTS) {
      variables.forEach((variable, shape) -> variable(variable, shape, twist, values, input));
    }
    for (int i = 0; i < unknown.size(); i++) {
      Type result = unknown.get(i).type().result();
      if (count + i == poisoned) {
        input.add(" " + unknown.get(i) + "=");
        values.poisoned(result);
      } else if (given == Given.RESULTS
          && !(result instanceof PointerType)
          && random.nextInt(unknown.size()) < 2) {
        input.add(" " + unknown.get(i) + "=");
        values.value(result);
      }
    }
    if (probes > 0 && twist == Twist.NONE && !writers.isEmpty()) {
      otherCalls(values, input);
    }
    return input.build();
  }

  /** Calls that change internal variables, before the function's own or during it. */
  private void otherCalls(Values values, Input.Builder input) {
    for (int left = random.nextInt(4); left > 0; left--) {
      Function writer = writers.get(random.nextInt(writers.size()));
      boolean isCallback = left == 1 && Writers.isLeaf(writer) && random.nextBoolean();
      input.add((isCallback ? " callback=" : " before=") + writer + "(");
      for (Argument parameter : writer.arguments()) {
        input.add(parameter.index() == 0 ? "" : ",");
        values.value(parameter.type());
      }
      input.add(")");
    }
  }

  private void variable(
      GlobalVariable variable,
      PointeeLayout shape,
      Twist twist,
      Values values,
      Input.Builder input) {
    input.add(" " + variable.symbol().reference() + "=");
    if (module.dataLayout().allocSize(variable.valueType()) > Mentions.MAX_GLOBAL_BYTES) {
      input.add("seeded");
    } else if (!(variable.valueType() instanceof PointerType)) {
      values.value(variable.valueType());
    } else if (twist == Twist.POINTERS && random.nextBoolean()) {
      input.add(symbol(shape).orElse("null"));
    } else if (random.nextInt(8) == 0) {
      input.add("null");
    } else {
      values.shaped(shape, 0);
    }
  }

  /** A global that a pointer may be: a function of the type that it is called as, or a variable. */
  private Optional<String> symbol(PointeeLayout shape) {
    List<? extends Global> options =
        shape.calledAs().isEmpty()
            ? List.copyOf(variables.keySet())
            : module.functions().stream()
                .filter(
                    each ->
                        each.isDeclaration()
                            && each.type().equals(shape.calledAs().get())
                            && !Intrinsic.isReserved(each.name())
                            && other.function(each.symbol()).isPresent())
                .toList();
    return options.isEmpty()
        ? Optional.empty()
        : Optional.of(options.get(random.nextInt(options.size())).symbol().reference());
  }

  private void pointer(
      Argument argument, Twist twist, List<Buffer> buffers, Values values, Input.Builder input) {
    AttributeSet attributes = argument.attributes();
    PointeeLayout shape = shapes.get(argument.index());
    long promised = promisedBytes(attributes);
    // A slot for the result, or for a copy, is the callee's own.
    boolean isOwn =
        Stream.of(
                AttributeKind.SRET,
                AttributeKind.INALLOCA,
                AttributeKind.PREALLOCATED,
                AttributeKind.SWIFTERROR)
            .anyMatch(attributes::has);
    boolean mayAlias = !isOwn && !attributes.has(AttributeKind.NOALIAS);
    Optional<String> alias =
        mayAlias && round > 0 && random.nextInt(3) == 0 ? alias(shape, buffers) : Optional.empty();
    if (alias.isPresent()) {
      input.add(alias.get());
      return;
    }
    if (round >= SMALL_ROUNDS
        && (promised == 0 || attributes.has(AttributeKind.DEREFERENCEABLE_OR_NULL))
        && !attributes.has(AttributeKind.NONNULL)
        && random.nextInt(twist == Twist.POINTERS ? 6 : 16) == 0) {
      input.add("null");
      return;
    }
    Type item = pointees.get(argument.index());
    long size = Math.max(1, module.dataLayout().allocSize(item));
    if (mayAlias) {
      buffers.add(new Buffer(argument.index(), size));
    }
    if (twist == Twist.POINTERS && !isOwn && shape.calledAs().isEmpty() && random.nextInt(4) != 0) {
      meagre(argument, promised, values, input);
    } else if (shape.calledAs().isPresent() || (shape.holdsPointers() && round % 4 != 2)) {
      values.shaped(shape, promised);
    } else {
      int usual = round < SMALL_ROUNDS ? 4 : random.nextInt(probes == 0 ? 4 : 16) == 0 ? 128 : 20;
      long lead =
          round % 2 == 0 || isOwn
              ? 0
              : (shape.lead() + LEAD_ALIGNMENT - 1) / LEAD_ALIGNMENT * LEAD_ALIGNMENT;
      long least = (Math.max(promised, shape.extent()) + size - 1) / size;
      values.buffer(
          item, Math.max(Math.min(usual, 1024 / size + 1), least) + (lead + size - 1) / size, 0);
      input.add(lead == 0 ? "" : "+" + lead);
    }
  }

  private Optional<String> alias(PointeeLayout shape, List<Buffer> buffers) {
    if (shape.calledAs().isPresent()) {
      return symbol(shape);
    } else if (buffers.size() + variables.size() == 0) {
      return Optional.empty();
    }
    int pick = random.nextInt(buffers.size() + variables.size());
    if (pick >= buffers.size()) {
      return Optional.of(
          List.copyOf(variables.keySet()).get(pick - buffers.size()).symbol().reference());
    }
    Buffer buffer = buffers.get(pick);
    return Optional.of(
        "&" + (buffer.argument() + 1) + (random.nextBoolean() ? "" : "+" + buffer.itemSize()));
  }

  /**
   * A pointer that gives no more than is promised: short, misaligned, inside its buffer or
   * constant.
   */
  private void meagre(Argument argument, long promised, Values values, Input.Builder input) {
    AttributeSet attributes = argument.attributes();
    long alignment = ValueAttributes.of(attributes).alignment();
    long extent = shapes.get(argument.index()).extent();
    long offset =
        random.nextInt(3) == 0
            ? 0
            : Math.min(
                alignment
                    * (random.nextBoolean() ? 1 << random.nextInt(6) : 4 * random.nextInt(1, 16)),
                Mentions.MAX_GLOBAL_BYTES);
    long length =
        switch (random.nextInt(4)) {
          case 0 -> promised;
          case 1 -> Math.max(promised, random.nextInt(1, 17));
          case 2 -> Math.max(promised, extent);
          default -> Math.max(promised, extent) + 64;
        };
    boolean isWritable =
        Stream.of(
                AttributeKind.WRITABLE,
                AttributeKind.DEAD_ON_RETURN,
                AttributeKind.DEAD_ON_UNWIND,
                AttributeKind.INITIALIZES)
            .anyMatch(attributes::has);
    input.add(!isWritable && random.nextInt(4) == 0 ? "const " : "");
    values.buffer(IntType.I8, Math.max(1, offset + length), 0);
    input.add(offset == 0 ? "" : "+" + offset);
  }

  private long promisedBytes(AttributeSet attributes) {
    long promised =
        Math.min(Integer.MAX_VALUE, ValueAttributes.of(attributes).dereferenceableUnlessNull());
    return attributes.all().stream()
        .map(Attribute::type)
        .filter(type -> type != null && Mentions.isPlain(type))
        .mapToLong(module.dataLayout()::allocSize)
        .reduce(promised, Math::max);
  }
}
