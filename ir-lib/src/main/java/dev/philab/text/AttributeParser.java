package dev.philab.text;

import dev.philab.ir.Attribute;
import dev.philab.ir.AttributeKind;
import dev.philab.ir.AttributeSet;
import dev.philab.ir.Type;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads attributes and calling conventions. Attribute groups are expanded where they are used. */
final class AttributeParser {
  private static final List<String> KEYWORDS =
      Stream.of(AttributeKind.values()).map(AttributeKind::toString).toList();

  /** What LLVM 23 added. It also gave {@code dead_on_return} a size. */
  private static final Set<AttributeKind> NEWER =
      EnumSet.of(
          AttributeKind.DENORMAL_FPENV,
          AttributeKind.FLATTEN,
          AttributeKind.NOIPA,
          AttributeKind.NOOUTLINE);

  private static final Pattern CONVENTION =
      Pattern.compile("\\w*cc|cc\\d+|(aarch64|amdgpu|ptx|spir)_\\w+");

  private static final String ACCESS = "(none|read|write|readwrite)";
  private static final String PLACE = "(argmem|inaccessiblemem|errnomem|target_mem[01]?): ";
  private static final String CAPTURE = "(address|address_is_null|provenance|read_provenance)";
  private static final String CAPTURES = "(none|%s(, %1$s)*)".formatted(CAPTURE);

  /** What may stand in an attribute's brackets, and how to say so. */
  private record Argument(Pattern form, String description) {
    Argument(String form, String description) {
      this(Pattern.compile(form), description);
    }
  }

  /** The arguments that analyses read, where a slip would change their answers. */
  private static final Map<String, Argument> CHECKED =
      Map.of(
          "memory",
          new Argument(
              "(%s)?%s(, %1$s%2$s)*".formatted(PLACE, ACCESS),
              "none, read, write or readwrite, and then exceptions such as 'argmem: read'"),
          "captures",
          new Argument(
              "%s(, ret: %1$s)?|ret: %1$s".formatted(CAPTURES),
              "none, or some of address, address_is_null, provenance and read_provenance"),
          "dead_on_return",
          new Argument("[1-9]\\d*", "a number of bytes above 0"),
          "dereferenceable",
          new Argument("[1-9]\\d*", "a number of bytes above 0"),
          "dereferenceable_or_null",
          new Argument("[1-9]\\d*", "a number of bytes above 0"));

  private final ParserState reading;
  private final Tokens tokens;
  private final Map<String, AttributeSet> groups = new HashMap<>();

  /** Clang writes the same few sets on nearly every argument. */
  private final Map<List<Attribute>, AttributeSet> shared = new HashMap<>();

  AttributeParser(ParserState reading) {
    this.reading = reading;
    this.tokens = reading.tokens;
  }

  /** The calling convention, or empty if none is written. */
  String convention() {
    if (!tokens.at(TokenKind.WORD)
        || reading.types.atType()
        || !CONVENTION.matcher(tokens.text()).matches()) {
      return "";
    }
    String word = tokens.next();
    if (word.equals("cc")) {
      return "cc " + tokens.number(1023);
    }
    return tokens.at("(") ? word + "(" + tokens.parenthesized() + ")" : word;
  }

  /** The attributes of a parameter or a result. */
  AttributeSet ofValue() {
    if (!atValueAttribute()) {
      return AttributeSet.EMPTY;
    }
    List<Attribute> all = new ArrayList<>(2);
    do {
      all.add(attribute());
    } while (atValueAttribute());
    return shared.computeIfAbsent(all, AttributeSet::new);
  }

  private boolean atValueAttribute() {
    return atAttribute() || tokens.at("align");
  }

  /** The attributes of a function, a call or a variable, which may name groups. */
  AttributeSet ofWhole() {
    AttributeSet all = AttributeSet.EMPTY;
    while (atAttribute() || tokens.at(TokenKind.ATTRIBUTE_GROUP)) {
      all = union(all, atAttribute() ? new AttributeSet(List.of(attribute())) : group());
    }
    return all;
  }

  static AttributeSet union(AttributeSet first, AttributeSet second) {
    return first.isEmpty()
        ? second
        : new AttributeSet(Stream.concat(first.all().stream(), second.all().stream()).toList());
  }

  private AttributeSet group() {
    String name = tokens.next();
    Integer definition = reading.index.attributeGroups.get(name);
    if (definition == null) {
      reading.omissions.noteIgnored("attribute groups");
      return AttributeSet.EMPTY;
    }
    return groups.computeIfAbsent(name, unused -> tokens.readAt(definition, this::groupBody));
  }

  /** Reads the braces of {@code attributes #0 = {…}}. */
  AttributeSet groupBody() {
    tokens.expect("{");
    List<Attribute> all = new ArrayList<>();
    while (!tokens.accept("}")) {
      if (!atValueAttribute()) {
        throw unknown("'}'");
      }
      all.add(attribute());
    }
    return new AttributeSet(all);
  }

  /** For a token that is neither an attribute nor what else may stand here. */
  SyntaxException unknown(String alternative) {
    return tokens.expected(
        "an attribute of LLVM " + LlvmVersion.NEWEST + " or older, or " + alternative, KEYWORDS);
  }

  private boolean atAttribute() {
    if (!tokens.at(TokenKind.WORD)) {
      return tokens.at(TokenKind.STRING);
    }
    // After a function or a variable, align is a property of its own.
    return AttributeKind.named(tokens.text())
        .filter(kind -> kind != AttributeKind.ALIGN)
        .isPresent();
  }

  private Attribute attribute() {
    int start = tokens.position();
    String name = tokens.next();
    if (name.startsWith("\"")) {
      return new Attribute(name, tokens.accept("=") ? tokens.string() : "", null);
    }
    AttributeKind kind = AttributeKind.named(name).orElseThrow();
    // In a group, an alignment follows an equals sign.
    if (kind == AttributeKind.ALIGN || (kind == AttributeKind.ALIGNSTACK && tokens.at("="))) {
      boolean bracketed = !tokens.accept("=") && tokens.accept("(");
      long alignment = tokens.alignment();
      if (bracketed) {
        tokens.expect(")");
      }
      return new Attribute(name, Long.toString(alignment), null);
    }
    if (kind.syntax() == AttributeKind.Syntax.TYPE) {
      tokens.expect("(");
      Type type = reading.types.anyType();
      tokens.expect(")");
      return new Attribute(name, type.toString(), type);
    }
    boolean hasArgument =
        kind.syntax() == AttributeKind.Syntax.ARGUMENT
            || (kind.syntax() == AttributeKind.Syntax.OPTIONAL_ARGUMENT && tokens.at("("));
    String argument = hasArgument ? argument(name) : "";
    if (NEWER.contains(kind)
        || (hasArgument
            && (kind == AttributeKind.DEAD_ON_RETURN || argument.contains("target_mem:")))) {
      reading.versions.noteNewerWord(start);
    }
    return new Attribute(name, argument, null);
  }

  private String argument(String attribute) {
    int inside = tokens.position() + 1;
    String text = tokens.parenthesized();
    Argument wanted = CHECKED.get(attribute);
    if (wanted != null && !wanted.form().matcher(text).matches()) {
      throw tokens.error(inside, attribute + " takes " + wanted.description());
    }
    return text;
  }
}
