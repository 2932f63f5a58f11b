package dev.philab.interp;

import dev.philab.interp.Allocation.Kind;
import dev.philab.interp.Datum.Pointer;
import dev.philab.interp.Datum.Word;
import dev.philab.ir.Call;
import dev.philab.ir.FloatType;
import dev.philab.ir.Function;
import dev.philab.ir.IntType;
import dev.philab.ir.Intrinsic;
import dev.philab.ir.Type;
import dev.philab.semantics.Access;
import dev.philab.semantics.CallAttributes;
import dev.philab.semantics.MathFunctions;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The functions of the C library that are run. A function is taken for C's if the module only
 * declares it and the call has the right kinds of argument.
 */
final class Libc {
  /** The globals that hold a stream. Both write to the run's one output, which notes the stream. */
  static final Set<String> STREAMS = Set.of("stdout", "stderr");

  /** The functions that give the address of {@code errno}, in the usual C libraries. */
  static final List<String> ERRNO = List.of("__errno_location", "__error", "__errno", "_errno");

  private final Machine machine;
  private final Heap heap;
  private final CharacterTables tables;
  private final CStrings strings;

  Libc(Machine machine) {
    this.machine = machine;
    this.strings = new CStrings(machine);
    this.heap = new Heap(machine, strings);
    this.tables = new CharacterTables(machine);
  }

  Optional<Operation> find(Call call, Function function, CallAttributes attributes) {
    String name = function.name();
    String key = name + " " + Signatures.of(call);
    int width = call.type() instanceof IntType integer ? integer.bits() : Long.SIZE;
    return Optional.ofNullable(heap.find(key, call))
        .or(() -> Optional.ofNullable(formatted(key, call, width)))
        .or(() -> Optional.ofNullable(other(key, width)))
        .or(() -> Optional.ofNullable(tables.find(key)))
        .or(() -> Optional.ofNullable(new StringFunctions(machine, strings).find(key, call, width)))
        .or(() -> Optional.ofNullable(new NumberParsing(machine, strings).find(key, call, width)))
        .or(() -> ERRNO.contains(name) && key.endsWith(" p:") ? errno() : Optional.empty())
        .<Operation>map(body -> x -> body.apply(defined(function, x)))
        .or(() -> maths(name, call))
        .or(() -> heap.byAttributes(call, attributes));
  }

  private Optional<Operation> errno() {
    return machine.environment().shared().errno().map(object -> x -> object.start());
  }

  private static Datum[] defined(Function function, Datum[] arguments) {
    if (arguments.length == 3
        && arguments[2].equals(Word.ZERO)
        && function.name().matches("(mem|b|strn|strncase)cmp")) {
      // With nothing to compare, the pointers may be anything.
      return new Datum[] {Pointer.NULL, Pointer.NULL, Word.ZERO};
    }
    for (Datum argument : arguments) {
      argument.defined("an argument of " + function);
    }
    return arguments;
  }

  private Optional<Operation> maths(String name, Call call) {
    if (call.argumentCount() == 0
        || !(call.argument(0).type() instanceof FloatType type)
        || (type != FloatType.DOUBLE && (type != FloatType.FLOAT || !name.endsWith("f")))) {
      return Optional.empty();
    }
    String base = type == FloatType.FLOAT ? name.replaceFirst("f$", "") : name;
    FloatIntrinsics functions = new FloatIntrinsics(machine.site());
    Intrinsic same = MathFunctions.intrinsicFor(base).orElse(null);
    if (same == null) {
      return call.type().equals(type)
              && call.arguments().stream().allMatch(argument -> argument.type().equals(type))
          ? functions.findInLibrary(base, call.flags(), type, call.argumentCount())
          : Optional.empty();
    }
    boolean storesSecond = call.type().equals(type) && Signatures.of(call).equals("f:fp");
    if (same == Intrinsic.MODF && storesSecond) {
      return Optional.of(x -> storeSecond(functions.modf(call.flags(), type, x[0]), type, x[1]));
    } else if (same == Intrinsic.FREXP && storesSecond) {
      return Optional.of(
          x -> storeSecond(functions.frexp(call.flags(), type, x[0], 32), IntType.I32, x[1]));
    }
    return new Intrinsics(machine).arithmetic(same, call);
  }

  /** Gives the first of a pair, and writes the second to an address. */
  private Datum storeSecond(Datum pair, Type type, Datum address) {
    Memory memory = machine.memory();
    Memory.Span span = memory.reach(address, memory.layout().storeSize(type), 1, Access.WRITE);
    machine.codec().write(span.bytes(), span.at(), type, pair.members().get(1));
    return pair.members().get(0);
  }

  private @Nullable Operation formatted(String key, Call call, int width) {
    Printf printf = new Printf(machine, strings, call);
    if (key.startsWith("printf i:p")) {
      return x -> Bits.of(print(printf.format(x, 0)), width);
    } else if (key.startsWith("fprintf i:pp")) {
      return x -> Bits.of(print(x[0], printf.format(x, 1)), width);
    } else if (key.startsWith("sprintf i:pp")) {
      return x -> Bits.of(printTo(printf, x[0], Long.MAX_VALUE, printf.format(x, 1)), width);
    } else if (key.startsWith("snprintf i:pip")) {
      return x -> Bits.of(printTo(printf, x[0], Bits.count(x[1]), printf.format(x, 2)), width);
    }
    return null;
  }

  private @Nullable Operation other(String key, int width) {
    return switch (key) {
      case "puts i:p" -> x -> Bits.of(print(strings.read(x[0]) + '\n'), width);
      case "fputs i:pp" -> x -> Bits.of(Math.min(1, print(x[1], strings.read(x[0]))), width);
      case "putchar i:i", "putc i:ip", "fputc i:ip" ->
          x -> {
            char character = CStrings.character(x[0]);
            if (x.length > 1) {
              print(x[1], String.valueOf(character));
            } else {
              print(String.valueOf(character));
            }
            return Bits.of(character, width);
          };
      case "fwrite i:piip" ->
          x -> {
            long size = Memory.times(Bits.count(x[1]), Bits.count(x[2]));
            return Bits.of(
                print(x[3], strings.readExactly(x[0], size)) == 0 ? 0 : Bits.low(x[2]), width);
          };
      case "ffs i:i", "ffsl i:i", "ffsll i:i" ->
          x -> Bits.of(Bits.unsigned(x[0]).getLowestSetBit() + 1L, width);
      case "isascii i:i" -> x -> truth(Bits.count(x[0]) < 128, width);
      case "isdigit i:i" -> x -> truth(Bits.count(x[0]) >= '0' && Bits.count(x[0]) <= '9', width);
      case "toascii i:i" -> x -> Bits.of(Bits.low(x[0]) & 0x7F, width);
      case "fflush i:p" -> x -> Bits.of(0, width);
      case "abs i:i", "labs i:i", "llabs i:i" -> x -> abs(Bits.signed(x[0], width), width);
      case "exit v:i", "_exit v:i", "_Exit v:i" ->
          x -> {
            throw new Halt(new Outcome.Exited((int) Bits.low(x[0])));
          };
      case "abort v:", "__assert_fail v:ppip" ->
          x -> {
            throw new Halt(new Outcome.Aborted("@" + key.substring(0, key.indexOf(' '))));
          };
      default -> null;
    };
  }

  /** C asks only for a number that is not zero. */
  private Datum truth(boolean holds, int width) {
    return holds
        ? machine.site().chooseOfSign("C leaves open which number stands for true", 1, 1, width)
        : Bits.of(0, width);
  }

  private static Datum abs(BigInteger number, int width) {
    if (!Bits.fitsSigned(number.abs(), width)) {
      throw Halt.undefined(number + " has no absolute value in i" + width);
    }
    return Bits.of(number.abs(), width);
  }

  private int print(String text) {
    machine.print(text.getBytes(StandardCharsets.ISO_8859_1));
    return text.length();
  }

  private int print(Datum stream, String text) {
    Allocation object = ((Pointer) stream).object();
    if (object != null && object.kind() == Kind.OPAQUE && STREAMS.contains(object.toString())) {
      if (object.toString().equals("stderr")) {
        machine.errorOutput().set(machine.outputSize(), machine.outputSize() + text.length());
      }
      return print(text);
    } else if (!machine.environment().exists()) {
      throw Halt.unsupported("output to a stream other than stdout and stderr");
    }
    machine.environment().print(stream, text);
    return text.length();
  }

  private int printTo(Printf printf, Datum buffer, long room, String text) {
    if (room > 0) {
      String written = text.substring(0, (int) Math.min(text.length(), room - 1)) + '\0';
      strings.write(buffer, written);
      printf.requireApart((Pointer) buffer, written.length());
    }
    return text.length();
  }
}
