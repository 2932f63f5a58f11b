package dev.philab.text;

import static java.util.Objects.requireNonNull;

import dev.philab.internal.Spelling;
import dev.philab.ir.ArrayType;
import dev.philab.ir.FloatType;
import dev.philab.ir.FunctionType;
import dev.philab.ir.IntType;
import dev.philab.ir.PointerType;
import dev.philab.ir.SimpleType;
import dev.philab.ir.StructType;
import dev.philab.ir.TargetType;
import dev.philab.ir.Type;
import dev.philab.ir.VectorType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads types. A typed pointer such as {@code i32*} becomes {@code ptr}. */
final class TypeParser {
  private static final Map<String, Type> KEYWORDS =
      Stream.<Type>concat(Stream.of(SimpleType.values()), Stream.of(FloatType.values()))
          .collect(Collectors.toUnmodifiableMap(Type::toString, type -> type));
  private static final Pattern INTEGER = Pattern.compile("i\\d+");
  private static final Pattern BYTE = Pattern.compile("b\\d+");
  private static final int MAX_ADDRESS_SPACE = (1 << 24) - 1;

  /** The name of any type but a struct stands for the type, which is printed in its place. */
  private static final int MAX_ALIAS_CHARS = 100_000;

  private final ParserState reading;
  private final Tokens tokens;
  private final Map<String, Type> words = new HashMap<>(KEYWORDS);
  private final Map<String, Type> named = new HashMap<>();
  private final Map<String, StructType> inherited = new LinkedHashMap<>();
  private final Map<String, Integer> definitionEnds = new HashMap<>();
  private final IdentityHashMap<StructType, Integer> depths = new IdentityHashMap<>();
  private final Set<String> unfinished = new HashSet<>();

  TypeParser(ParserState reading) {
    this.reading = reading;
    this.tokens = reading.tokens;
    reading.base.preamble().namedTypes().forEach(type -> inherited.put(type.toString(), type));
  }

  boolean atType() {
    return switch (tokens.kind()) {
      case LOCAL -> true;
      case PUNCTUATION -> tokens.at("[") || tokens.at("{") || tokens.at("<");
      case WORD -> tokens.at("ptr") || tokens.at("target") || word() != null;
      default -> false;
    };
  }

  /** A type that a value can have. */
  Type type() {
    int start = tokens.position();
    Type type = anyType();
    if (type == SimpleType.VOID || type instanceof FunctionType) {
      throw tokens.error(start, "a value cannot have the type " + type);
    }
    return type;
  }

  /** Any type, {@code void} and function types included. */
  Type anyType() {
    Type plain = tokens.at("ptr") ? PointerType.PTR : tokens.at(TokenKind.WORD) ? word() : null;
    if (plain != null && !continuesType(tokens.position() + 1)) {
      tokens.next();
      return plain;
    }
    if (!atType()) {
      throw notAType();
    }
    Type type = skipToLastStar() ? pointer(typedPointerSuffix()) : baseType();
    if (tokens.at("(")) {
      type = tokens.nested(functionReturning(type));
    }
    return type;
  }

  private boolean continuesType(int token) {
    return switch (tokens.kind(token)) {
      case PUNCTUATION -> tokens.is(token, "*") || tokens.is(token, "(");
      case WORD -> tokens.is(token, "addrspace");
      default -> false;
    };
  }

  private SyntaxException notAType() {
    if (tokens.at(TokenKind.WORD) && BYTE.matcher(tokens.text()).matches()) {
      return tokens.unsupported("the byte type " + tokens.text());
    }
    if (tokens.at("x86_mmx")) {
      return tokens.error("x86_mmx was removed in LLVM 20; compile with clang 20 or later");
    }
    return tokens.expected("a type", words.keySet());
  }

  /**
   * In {@code void (%node)**} only the last star counts. Not reading what is before it is also what
   * lets a struct hold a pointer to itself.
   */
  private boolean skipToLastStar() {
    int start = tokens.position();
    int last = -1;
    int at = tokens.skip(start);
    while (true) {
      int star = tokens.is(at, "addrspace") ? at + 4 : at;
      if (tokens.is(star, "*")) {
        last = at;
        at = star + 1;
      } else if (tokens.is(at, "(")) {
        at = tokens.skip(at);
      } else {
        break;
      }
    }
    if (last == start + 1 && (tokens.at("void") || tokens.at("ptr"))) {
      throw tokens.error("there is no " + tokens.text() + "*; write ptr");
    }
    tokens.seek(last < 0 ? start : last);
    return last >= 0;
  }

  private int typedPointerSuffix() {
    int space = addressSpace(0);
    tokens.expect("*");
    return space;
  }

  /** Reads {@code addrspace(N)} if it is there. */
  int addressSpace(int otherwise) {
    if (!tokens.accept("addrspace")) {
      return otherwise;
    }
    tokens.expect("(");
    boolean symbolic = tokens.at("\"A\"") || tokens.at("\"G\"") || tokens.at("\"P\"");
    int space =
        symbolic
            ? reading.dataLayout.addressSpace(tokens.next().charAt(1))
            : (int) tokens.number(MAX_ADDRESS_SPACE);
    tokens.expect(")");
    return space;
  }

  static PointerType pointer(int addressSpace) {
    return addressSpace == 0 ? PointerType.PTR : new PointerType(addressSpace);
  }

  private Type baseType() {
    if (tokens.accept("ptr")) {
      return pointer(addressSpace(0));
    }
    Type word = tokens.at(TokenKind.WORD) ? word() : null;
    if (word != null) {
      tokens.next();
      return word;
    }
    return tokens.at(TokenKind.LOCAL)
        ? named(tokens.expect(TokenKind.LOCAL, "a type"))
        : tokens.nested(this::compound);
  }

  private @Nullable Type word() {
    String word = tokens.text();
    Type known = words.get(word);
    if (known == null && word.startsWith("i") && INTEGER.matcher(word).matches()) {
      int bits = (int) tokens.number(tokens.position(), 1, Integer.MAX_VALUE);
      known = tokens.checked(tokens.position(), () -> new IntType(bits));
      words.put(word, known);
    }
    return known;
  }

  private Type compound() {
    if (tokens.accept("target")) {
      tokens.expect("(");
      List<String> parameters =
          tokens.listUntil(")", () -> atType() ? anyType().toString() : tokens.next());
      return new TargetType("target(" + String.join(", ", parameters) + ")");
    }
    if (tokens.accept("{")) {
      return StructType.of(tokens.listUntil("}", this::member), StructType.Form.PADDED);
    }
    if (tokens.accept("[")) {
      long length = tokens.number(-1);
      tokens.expect("x");
      Type element = member();
      if (element == SimpleType.X86_AMX) {
        throw tokens.error(tokens.position() - 1, "an array cannot hold an x86_amx");
      }
      tokens.expect("]");
      return new ArrayType(length, element);
    }
    tokens.expect("<");
    Type type =
        tokens.accept("{")
            ? StructType.of(tokens.listUntil("}", this::member), StructType.Form.PACKED)
            : vector();
    tokens.expect(">");
    return type;
  }

  private Type member() {
    int start = tokens.position();
    Type type = type();
    if (type instanceof SimpleType && !type.isSized()) {
      throw tokens.error(start, "a struct or array cannot hold a " + type);
    }
    return type;
  }

  private Type vector() {
    int start = tokens.position();
    boolean scalable = tokens.accept("vscale");
    if (scalable) {
      tokens.expect("x");
    }
    int length = (int) tokens.number(Integer.MAX_VALUE);
    tokens.expect("x");
    Type element = type();
    if (length == 0
        || !(element instanceof IntType
            || element instanceof FloatType
            || element instanceof PointerType
            || element instanceof TargetType)) {
      throw tokens.error(start, "a vector holds one or more integers, floats or pointers");
    }
    return new VectorType(length, element, scalable);
  }

  private Supplier<Type> functionReturning(Type result) {
    return () -> {
      tokens.expect("(");
      List<Type> parameters = new ArrayList<>();
      boolean variadic = parameters(() -> parameters.add(type()));
      return new FunctionType(result, parameters, variadic);
    };
  }

  /** Reads a list up to its {@code )}, and tells whether it ended in {@code ...}. */
  boolean parameters(Runnable parameter) {
    boolean variadic = false;
    if (!tokens.at(")")) {
      do {
        variadic = tokens.accept("...");
        if (!variadic) {
          parameter.run();
        }
      } while (!variadic && tokens.accept(","));
    }
    if (!tokens.accept(")")) {
      throw tokens.expected("',' or ')'");
    }
    return variadic;
  }

  private Type named(int token) {
    String spelling = tokens.spelling(token);
    Type known = named.get(spelling);
    Integer definition = reading.index.types.get(spelling);
    if (known == null && definition != null) {
      if (!unfinished.add(spelling)) {
        throw tokens.error(token, "the type %" + spelling + " contains itself");
      }
      known = tokens.readAt(definition, () -> definition(spelling));
      named.put(spelling, known);
    }
    known = known == null ? inherited.get("%" + spelling) : known;
    if (known == null) {
      throw tokens.error(
          token,
          "expected a type, but no '%%%s = type' defines one%s"
              .formatted(spelling, Spelling.hint(spelling, reading.index.types.keySet())));
    }
    return known;
  }

  private Type definition(String spelling) {
    int start = tokens.position();
    boolean alias = tokens.at(TokenKind.LOCAL);
    Type type =
        tokens.accept("opaque") ? StructType.of(List.of(), StructType.Form.OPAQUE) : anyType();
    definitionEnds.put(spelling, tokens.position());
    checkExtent(type, start);
    if (alias || !(type instanceof StructType body)) {
      return type;
    }
    StructType struct = body.named(spelling);
    StructType earlier = inherited.putIfAbsent(struct.toString(), struct);
    if (earlier != null && !earlier.equals(struct)) {
      throw tokens.error(start, "the module defines " + earlier + " as " + earlier.body());
    }
    return struct;
  }

  /** Through names, a short text can build a type too deep to lay out or too long to print. */
  private void checkExtent(Type type, int start) {
    if (depth(type) > Tokens.MAX_NESTING) {
      throw tokens.error(start, "this is nested more than " + Tokens.MAX_NESTING + " levels deep");
    }
    if (!(type instanceof StructType) && type.toString().length() > MAX_ALIAS_CHARS) {
      throw tokens.error(start, "this type is too long to write out; give its structs names");
    }
  }

  private int depth(Type type) {
    if (type instanceof ArrayType array) {
      return 1 + depth(array.element());
    }
    if (!(type instanceof StructType struct)) {
      return 0;
    }
    Integer depth = depths.get(struct);
    if (depth == null) {
      depth = 1 + struct.fields().stream().mapToInt(this::depth).max().orElse(0);
      depths.put(struct, depth);
    }
    return depth;
  }

  /** Reads {@code %T = type …}. */
  void typeDefinition() {
    int name = tokens.expect(TokenKind.LOCAL, "a type's name");
    named(name);
    tokens.seek(requireNonNull(definitionEnds.get(tokens.spelling(name))));
  }

  /** The named structs: those of the module appended to, then this text's in its order. */
  List<StructType> namedStructs() {
    Set<StructType> all = new LinkedHashSet<>(reading.base.preamble().namedTypes());
    for (String spelling : reading.index.types.keySet()) {
      if (named.get(spelling) instanceof StructType struct) {
        all.add(struct);
      }
    }
    return List.copyOf(all);
  }
}
