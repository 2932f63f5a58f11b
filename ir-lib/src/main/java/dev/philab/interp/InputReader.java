package dev.philab.interp;

import static java.util.stream.Collectors.joining;

import dev.philab.internal.Spelling;
import dev.philab.interp.Allocation.Kind;
import dev.philab.interp.Allocation.State;
import dev.philab.interp.Datum.Members;
import dev.philab.interp.Datum.Pointer;
import dev.philab.interp.internal.Pointees;
import dev.philab.ir.Argument;
import dev.philab.ir.ArrayType;
import dev.philab.ir.DataLayout;
import dev.philab.ir.FloatType;
import dev.philab.ir.Function;
import dev.philab.ir.Global;
import dev.philab.ir.GlobalVariable;
import dev.philab.ir.IntType;
import dev.philab.ir.Names;
import dev.philab.ir.PointerType;
import dev.philab.ir.StructType;
import dev.philab.ir.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the arguments of a run, in the notation of {@link Interpreter#run}, into memory. */
final class InputReader {
  private static final String NAME = "(?:\"[^\"]*\"|[\\w.$-]+)";

  private static final Pattern WORD = Pattern.compile("[-+]?[\\w.]+(?:(?<=[eEpP])[-+]\\d+)?");
  private static final Pattern ASSIGNMENT = Pattern.compile("(@" + NAME + ")=");
  private static final Pattern REFERENCE =
      Pattern.compile("(@" + NAME + "|&\\d{1,9})(?:\\+(\\d{1,18}))?");
  private static final Pattern BUFFER = Pattern.compile("(\\w*|%" + NAME + ")\\[");
  private static final Pattern TEXT = Pattern.compile("\"([^\"]*)\"");
  private static final Pattern REPEAT = Pattern.compile("\\*\\s*(\\d{1,9})");
  static final Pattern SETTING =
      Pattern.compile(
          "(?:stop|choices)=\\d{1,9}|writes=none|weak=unknown|throw=([1-9]\\d{0,8}|@"
              + NAME
              + ")(?::(@"
              + NAME
              + "))?");
  private static final Pattern CALL = Pattern.compile("(before|callback)=(@" + NAME + ")\\(");
  private static final Pattern ADDRESS = Pattern.compile("-?\\d\\w*");
  private static final Pattern OFFSET = Pattern.compile("\\+(\\d{1,18})");
  private static final Pattern CONSTANT = Pattern.compile("const\\s+");
  private static final int ALIGNMENT = 64;
  private static final int MAX_DEPTH = 200;

  private final Machine machine;
  private final DataLayout layout;
  private final Function function;
  private final String text;
  private final List<Datum> arguments = new ArrayList<>();
  private final List<VisibleObject> buffers = new ArrayList<>();
  private int at;
  private int depth;

  InputReader(Machine machine, Function function, String text) {
    this.machine = machine;
    this.layout = machine.memory().layout();
    this.function = function;
    this.text = text;
  }

  /** The calls to make, of which that of the function is the last. */
  List<Invocation> read() {
    List<Invocation> calls = new ArrayList<>();
    int count = function.arguments().size();
    for (skipBlanks(); at < text.length(); skipBlanks()) {
      Optional<MatchResult> call = accept(CALL);
      if (call.isPresent()) {
        Invocation invocation = invocation(call.get().group(2));
        if (call.get().group(1).equals("before")) {
          calls.add(invocation);
        } else {
          machine.environment().callback = invocation;
        }
        continue;
      }
      Optional<MatchResult> assignment = accept(ASSIGNMENT);
      Optional<MatchResult> setting = assignment.isPresent() ? Optional.empty() : accept(SETTING);
      if (assignment.isPresent()) {
        assign(assignment.get().group(1));
      } else if (setting.isPresent()) {
        set(setting.get());
      } else if (arguments.size() == count) {
        throw miscount("more");
      } else {
        readArgument(function.argument(arguments.size()));
      }
    }
    if (arguments.size() < count) {
      throw miscount(Integer.toString(arguments.size()));
    }
    buffers.forEach(machine.environment().shared()::share);
    calls.add(new Invocation(function, arguments));
    return calls;
  }

  /** Reads the arguments of another call, up to its closing bracket. */
  private Invocation invocation(String name) {
    if (!(global(name) instanceof Function callee) || callee.isDeclaration()) {
      throw new IllegalArgumentException(name + " is not a function with a body");
    }
    List<Datum> values = new ArrayList<>();
    for (Argument parameter : callee.arguments()) {
      values.add(value(parameter.type(), parameter.reference() + " of " + name, IntType.I32));
    }
    skipBlanks();
    if (!accept(")")) {
      throw expected(at, "a ) after " + values.size() + " arguments", name);
    }
    return new Invocation(callee, values);
  }

  /** The objects that the input made, in the order in which they begin in it. */
  List<VisibleObject> buffers() {
    return buffers;
  }

  private IllegalArgumentException miscount(String given) {
    int count = function.arguments().size();
    String list =
        function.arguments().stream()
            .map(a -> a.typedReference(null))
            .collect(joining(", ", " (", ")"));
    return new IllegalArgumentException(
        "%s takes %d argument%s%s, but was given %s"
            .formatted(function, count, count == 1 ? "" : "s", count == 0 ? "" : list, given));
  }

  private void readArgument(Argument argument) {
    boolean pointer = argument.type() instanceof PointerType;
    Type items = pointer ? Pointees.of(machine.module(), argument) : IntType.I32;
    arguments.add(value(argument.type(), argument.reference(), items));
  }

  private void set(MatchResult setting) {
    Environment world = machine.environment();
    String[] sides = setting.group().split("=", 2);
    switch (sides[0]) {
      case "stop" -> world.stopAt = Integer.parseInt(sides[1]);
      case "choices" -> machine.site().choices().shuffle(Long.parseLong(sides[1]));
      case "writes" -> world.isQuiet = true;
      case "weak" -> world.replacesWeak = true;
      default -> {
        world.throwAt = setting.group(1);
        world.thrownType = Objects.toString(setting.group(2), "");
      }
    }
  }

  private void assign(String name) {
    if (global(name) instanceof Function callee
        && callee.isDeclaration()
        && callee.type().result().isSized()) {
      machine
          .environment()
          .results
          .put(callee.toString(), value(callee.type().result(), "*" + name, IntType.I32));
      return;
    }
    if (!(global(name) instanceof GlobalVariable variable)
        || !variable.valueType().isSized()
        || (variable.isConstant()
            && variable.initializer() != null
            && !variable.properties().linkage().isInterposable())) {
      throw new IllegalArgumentException(name + " is not a variable that can be set");
    }
    Allocation object = machine.globals().object(variable);
    if (!accept("seeded")) {
      Datum value = value(variable.valueType(), "*" + name, IntType.I32);
      machine.codec().write(object.bytes(), 0, variable.valueType(), value);
    } else if (machine.environment().exists()) {
      machine.environment().disturb(variable, object.bytes());
    } else {
      throw new IllegalArgumentException(name + "=seeded needs a seed");
    }
    object.setState(variable.isConstant() ? State.CONSTANT : State.WRITABLE);
  }

  private Global global(String name) {
    return machine.module().find(name).orElseThrow(() -> noGlobal(name));
  }

  private IllegalArgumentException noGlobal(String name) {
    List<String> known =
        machine.module().globals().stream().map(g -> g.symbol().reference()).toList();
    return new IllegalArgumentException("there is no global " + name + Spelling.hint(name, known));
  }

  /**
   * A buffer in the value is called {@code name} and, unless it says otherwise, holds {@code
   * items}.
   */
  private Datum value(Type type, String name, Type items) {
    skipBlanks();
    Datum plain =
        type instanceof IntType integer && integer.bits() <= Long.SIZE
            ? shortInteger(integer.bits())
            : null;
    if (plain != null) {
      return plain;
    }
    Shapes.requireFitsRegister(layout, type);
    Origin origin = machine.site().origin("it is part of the input");
    if (accept("poison")) {
      return Shapes.poison(type, origin);
    } else if (accept("undef")) {
      return Shapes.undef(layout, type, origin);
    } else if (accept("zeroinitializer")) {
      return Shapes.zero(layout, type);
    } else if (type instanceof PointerType) {
      return pointer(name, items);
    } else if (Shapes.hasMembers(type)) {
      return members(type, name, items);
    } else if (type instanceof IntType || type instanceof FloatType) {
      int start = at;
      Optional<Datum> number = accept(WORD).flatMap(word -> Numerals.parse(type, word.group()));
      return number.orElseThrow(() -> expected(start, "a value of type " + type, name));
    }
    throw Halt.unsupported("a function that takes a " + type);
  }

  /** The fast path for most of an input: a decimal number that surely fits. */
  private @Nullable Datum shortInteger(int width) {
    int digits = text.startsWith("-", at) ? at + 1 : at;
    int end = digits;
    while (end < text.length() && text.charAt(end) >= '0' && text.charAt(end) <= '9') {
      end++;
    }
    if (end == digits
        || end - digits > 18
        || (end < text.length() && ",]>} ".indexOf(text.charAt(end)) < 0)) {
      return null;
    }
    long number = Long.parseLong(text, at, end, 10);
    if (Bits.signExtend(number, width) != number) {
      return null;
    }
    at = end;
    return Bits.of(number, width);
  }

  private Datum members(Type type, String name, Type items) {
    String brackets = ValuePrinter.brackets(type);
    int start = at;
    int count = Shapes.memberCount(type);
    if (accept(brackets.substring(0, 1))) {
      List<Datum> members =
          list(
              brackets.substring(1),
              name,
              i -> {
                Type member =
                    type.member(i)
                        .orElseThrow(
                            () -> expected(start, count + " members in " + brackets, name));
                return value(member, name + "." + i, items);
              });
      if (members.size() == count) {
        return new Members(members);
      }
    }
    throw expected(start, count + " members in " + brackets, name);
  }

  private List<Datum> list(String closer, String name, IntFunction<Datum> item) {
    if (++depth > MAX_DEPTH) {
      throw new IllegalArgumentException("the input nests more than " + MAX_DEPTH + " deep");
    }
    List<Datum> items = new ArrayList<>();
    for (skipBlanks(); !accept(closer); skipBlanks()) {
      if (at == text.length()) {
        throw expected(at, closer, name);
      }
      Datum value = item.apply(items.size());
      skipBlanks();
      int times =
          text.startsWith("*", at)
              ? accept(REPEAT).map(repeat -> Integer.parseInt(repeat.group(1))).orElse(1)
              : 1;
      machine.memory().requireRoom((long) items.size() + times);
      items.addAll(Collections.nCopies(times, value));
    }
    depth--;
    return items;
  }

  private Datum pointer(String name, Type items) {
    int start = at;
    if (accept("null")) {
      return Pointer.NULL;
    }
    if (accept("function")) {
      return allocate(buffers.size(), name, IntType.I8, 0).start();
    }
    Optional<Datum> address =
        accept(ADDRESS).flatMap(word -> Numerals.parse(IntType.I64, word.group()));
    if (address.isPresent() && depth > 0) {
      return new Pointer(
          Bits.low(address.get())
              & Bits.mask(Math.min(Long.SIZE, Shapes.width(layout, PointerType.PTR))),
          null);
    }
    at = start;
    return accept(REFERENCE)
        .map(this::reference)
        .or(() -> object(name, items))
        .orElseThrow(
            () ->
                expected(start, "a pointer, such as [1,2,3], \"text\", null, @global or &1", name));
  }

  private Optional<Pointer> object(String name, Type items) {
    boolean isConstant = accept(CONSTANT).isPresent();
    Optional<Pointer> made =
        accept(TEXT)
            .map(match -> string(name, match.group(1)))
            .or(
                () ->
                    accept(BUFFER)
                        .map(
                            match ->
                                buffer(
                                    name,
                                    match.group(1).isEmpty() ? items : type(match.group(1)))));
    if (isConstant) {
      made.map(Pointer::object).ifPresent(object -> object.setState(State.CONSTANT));
    }
    return made.map(
        pointer ->
            pointer.plus(accept(OFFSET).map(match -> Long.parseLong(match.group(1))).orElse(0L)));
  }

  private Pointer reference(MatchResult match) {
    String target = match.group(1);
    Datum base;
    if (target.startsWith("@")) {
      base = machine.globals().evaluate(global(target).symbol());
    } else {
      int index = Integer.parseInt(target.substring(1)) - 1;
      base = index >= 0 && index < arguments.size() ? arguments.get(index) : Members.NONE;
    }
    if (base instanceof Pointer pointer) {
      return pointer.plus(match.group(2) == null ? 0 : Long.parseLong(match.group(2)));
    }
    throw new IllegalArgumentException(
        target + " is not an earlier pointer argument; they count from &1");
  }

  private Pointer string(String name, String escaped) {
    byte[] bytes =
        Names.unescape(
            escaped.replace("\\\\", "\\5C").replace("\\n", "\\0A").replace("\\t", "\\09") + "\\00");
    Allocation object = allocate(buffers.size(), name, IntType.I8, bytes.length);
    object.bytes().put(0, bytes);
    return object.start();
  }

  private Pointer buffer(String name, Type item) {
    int position = buffers.size();
    // A pointer in a struct often leads to another of its kind, as in a list or a tree.
    Type inner = item instanceof StructType ? item : IntType.I32;
    List<Datum> items = list("]", name, i -> value(item, name + "[" + i + "]", inner));
    Allocation object = allocate(position, name, item, items.size());
    for (int i = 0; i < items.size(); i++) {
      machine.codec().write(object.bytes(), (int) (i * layout.allocSize(item)), item, items.get(i));
    }
    return object.start();
  }

  private Allocation allocate(int position, String name, Type item, int count) {
    long size = Memory.times(count, layout.allocSize(item));
    Allocation object = machine.memory().allocate(Kind.OUTSIDE, name, size, ALIGNMENT);
    buffers.add(
        position, new VisibleObject("input " + buffers.size(), object, new ArrayType(count, item)));
    return object;
  }

  private Type type(String name) {
    if (name.matches("i[1-9]\\d{0,5}")) {
      return new IntType(Integer.parseInt(name.substring(1)));
    }
    List<Type> known = new ArrayList<>(machine.module().preamble().namedTypes());
    known.addAll(List.of(FloatType.values()));
    known.add(PointerType.PTR);
    return known.stream()
        .filter(type -> type.isSized() && type.toString().equals(name))
        .findFirst()
        .orElseThrow(
            () -> new IllegalArgumentException("a buffer cannot hold items of type " + name));
  }

  private IllegalArgumentException expected(int position, String what, String name) {
    String rest = text.substring(position).strip();
    return new IllegalArgumentException(
        "%s needs %s, but %s"
            .formatted(name, what, rest.isEmpty() ? "the input ends" : "the input has: " + rest));
  }

  private void skipBlanks() {
    while (at < text.length()
        && (text.charAt(at) == ',' || Character.isWhitespace(text.charAt(at)))) {
      at++;
    }
  }

  private boolean accept(String literal) {
    boolean found = text.startsWith(literal, at);
    at += found ? literal.length() : 0;
    return found;
  }

  private Optional<MatchResult> accept(Pattern pattern) {
    Matcher matcher = pattern.matcher(text).region(at, text.length());
    if (!matcher.lookingAt()) {
      return Optional.empty();
    }
    at = matcher.end();
    return Optional.of(matcher);
  }
}
