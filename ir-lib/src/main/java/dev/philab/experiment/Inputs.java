package dev.philab.experiment;

import dev.philab.interp.Pointees;
import dev.philab.ir.Argument;
import dev.philab.ir.ArrayType;
import dev.philab.ir.AttributeSet;
import dev.philab.ir.Constant;
import dev.philab.ir.FloatType;
import dev.philab.ir.Function;
import dev.philab.ir.GlobalSymbol;
import dev.philab.ir.GlobalVariable;
import dev.philab.ir.IntConstant;
import dev.philab.ir.IntType;
import dev.philab.ir.IrModule;
import dev.philab.ir.PointerType;
import dev.philab.ir.StructType;
import dev.philab.ir.Type;
import dev.philab.ir.Value;
import dev.philab.ir.VectorType;
import dev.philab.support.Interrupts;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Stream;

/**
 * Makes inputs for a function, as text that the interpreter reads. The first ones are small, so
 * that a counterexample is likely to be; later ones mix in extremes and the code's own constants.
 */
final class Inputs {
  private static final int SMALL_ROUNDS = 24;
  private static final int MAX_GLOBAL_BYTES = 256;
  private static final int MAX_NESTING = 3;
  private static final List<String> SPECIAL_FLOATS =
      List.of(
          "0.0", "-0.0", "1.0", "-1.0", "0.1", "inf", "-inf", "nan", "1e-45", "3.4e38", "1e308",
          "5e-324");

  /** A buffer that a later argument may point into. */
  private record Buffer(int argument, long itemSize) {}

  private final IrModule module;
  private final IrModule other;
  private final Function function;
  private final Random random;
  private final List<Type> pointees;
  private final List<BigInteger> constants = new ArrayList<>();
  private final Set<GlobalVariable> globals = new LinkedHashSet<>();
  private int round = -1;

  Inputs(IrModule module, IrModule other, Function function, long seed) {
    this.module = module;
    this.other = other;
    this.function = function;
    this.random = new Random(seed);
    this.pointees =
        function.arguments().stream().map(argument -> Pointees.of(module, argument)).toList();
    for (Function version : List.of(function, other.function(function.toString()))) {
      version.instructions().forEach(instruction -> instruction.operands().forEach(this::note));
    }
  }

  private void note(Value operand) {
    if (operand instanceof IntConstant number) {
      constants.add(number.value());
    } else if (operand instanceof GlobalSymbol symbol) {
      if (module.global(symbol).orElse(null) instanceof GlobalVariable variable
          && isFree(variable)) {
        globals.add(variable);
      }
    } else if (operand instanceof Constant constant) {
      constant.operands().forEach(this::note);
    }
  }

  /** Whether other modules may have put any numbers into a variable before the call. */
  private boolean isFree(GlobalVariable variable) {
    return !variable.properties().linkage().isLocal()
        && !variable.isConstant()
        && holdsNumbers(variable.valueType())
        && module.dataLayout().allocSize(variable.valueType()) <= MAX_GLOBAL_BYTES
        && other.global(variable.symbol()).orElse(null) instanceof GlobalVariable twin
        && !twin.isConstant()
        && twin.valueType().equals(variable.valueType());
  }

  private static boolean holdsNumbers(Type type) {
    if (type instanceof StructType struct) {
      return struct.isSized() && struct.fields().stream().allMatch(Inputs::holdsNumbers);
    } else if (type instanceof ArrayType array) {
      return holdsNumbers(array.element());
    }
    return !type.isScalable()
        && (type.scalar() instanceof IntType
            || (type.scalar() instanceof FloatType format && format.bits() <= Double.SIZE));
  }

  String next() {
    round++;
    // A program starts from its initializers, with a command line that makes sense.
    if (function.name().equals("main")
        && (function.arguments().isEmpty()
            || function.type().parameters().equals(List.of(IntType.I32, PointerType.PTR)))) {
      return "";
    }
    StringJoiner input = new StringJoiner(" ");
    List<Buffer> buffers = new ArrayList<>();
    for (Argument argument : function.arguments()) {
      input.add(
          argument.type() instanceof PointerType
              ? pointer(argument, buffers)
              : value(argument.type(), IntType.I32, 0));
    }
    if (round % 2 == 1) {
      globals.forEach(
          global ->
              input.add(
                  global.symbol().reference() + "=" + value(global.valueType(), IntType.I32, 0)));
    }
    return input.toString();
  }

  private String pointer(Argument argument, List<Buffer> buffers) {
    AttributeSet attributes = argument.attributes();
    long promised =
        attributes.get("dereferenceable").map(a -> Long.parseLong(a.argument())).orElse(0L);
    boolean mayAlias = !attributes.has("noalias");
    if (round > 0 && mayAlias && random.nextInt(3) == 0 && buffers.size() + globals.size() > 0) {
      int pick = random.nextInt(buffers.size() + globals.size());
      if (pick >= buffers.size()) {
        return List.copyOf(globals).get(pick - buffers.size()).symbol().reference();
      }
      Buffer buffer = buffers.get(pick);
      return "&" + (buffer.argument() + 1) + (random.nextBoolean() ? "" : "+" + buffer.itemSize());
    }
    if (round >= SMALL_ROUNDS
        && promised == 0
        && !attributes.has("nonnull")
        && random.nextInt(16) == 0) {
      return "null";
    }
    Type item = pointees.get(argument.index());
    long size = Math.max(1, module.dataLayout().allocSize(item));
    if (mayAlias) {
      buffers.add(new Buffer(argument.index(), size));
    }
    int usual = round < SMALL_ROUNDS ? 4 : random.nextInt(4) == 0 ? 128 : 20;
    long count = Math.max(Math.min(usual, 1024 / size + 1), (promised + size - 1) / size);
    return buffer(item, (int) Math.min(count, 1 << 16), 0);
  }

  /** The type is written out, since the two versions might suggest different ones. */
  private String buffer(Type item, int count, int depth) {
    boolean hasName =
        item instanceof StructType struct
            ? Stream.of(module, other).allMatch(m -> m.preamble().namedTypes().contains(struct))
            : item instanceof IntType || item instanceof FloatType || item.equals(PointerType.PTR);
    if (!hasName) {
      long words = (count * module.dataLayout().allocSize(item) + 3) / 4;
      return buffer(IntType.I32, (int) Math.min(words, 1 << 16), depth);
    }
    StringJoiner items = new StringJoiner(",", item + "[", "]");
    for (int i = 0; i < count; i++) {
      // Bytes end with a zero, in case they are a string.
      boolean last = i == count - 1 && item.equals(IntType.I8);
      items.add(
          last
              ? "0"
              : value(
                  item,
                  item instanceof StructType ? item : IntType.I32,
                  i < 2 ? depth : MAX_NESTING));
    }
    return items.toString();
  }

  private String value(Type type, Type pointee, int depth) {
    if (type instanceof IntType integer) {
      return new IntConstant(integer, integer(integer.bits())).reference();
    } else if (type instanceof FloatType format && format.bits() <= Double.SIZE) {
      return round >= SMALL_ROUNDS && random.nextInt(3) == 0
          ? SPECIAL_FLOATS.get(random.nextInt(SPECIAL_FLOATS.size()))
          : BigDecimal.valueOf(random.nextInt(-100, 200), 1).toString();
    } else if (type instanceof PointerType) {
      boolean isNode = pointee instanceof StructType;
      return depth >= MAX_NESTING || (isNode && random.nextInt(4) == 0)
          ? "null"
          : buffer(pointee, isNode ? 1 : 4, depth + 1);
    }
    Interrupts.poll();
    StringJoiner members = new StringJoiner(",");
    for (int i = 0; type.member(i).isPresent(); i++) {
      if (i == MAX_GLOBAL_BYTES) {
        return "zeroinitializer";
      }
      members.add(value(type.member(i).get(), pointee, depth));
    }
    if (members.length() == 0) {
      return "zeroinitializer";
    }
    return type instanceof StructType
        ? "{" + members + "}"
        : type instanceof VectorType ? "<" + members + ">" : "[" + members + "]";
  }

  private BigInteger integer(int width) {
    if (round < SMALL_ROUNDS) {
      return BigInteger.valueOf(random.nextInt(round < SMALL_ROUNDS / 2 ? 0 : -2, 5));
    }
    BigInteger nudge = BigInteger.valueOf(random.nextInt(-1, 2));
    // Most rounds avoid huge numbers, which as counts and indices end few runs.
    return switch (random.nextInt(round % 4 == 0 ? 8 : 5)) {
      case 0 -> nudge;
      case 1 ->
          constants.isEmpty() ? nudge : constants.get(random.nextInt(constants.size())).add(nudge);
      case 2, 3, 4 -> BigInteger.valueOf(random.nextInt(-4, 18));
      case 5, 6 -> BigInteger.ONE.shiftLeft(width - 1).add(nudge);
      default -> new BigInteger(width, random);
    };
  }
}
