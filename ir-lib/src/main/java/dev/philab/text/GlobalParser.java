package dev.philab.text;

import static java.util.Objects.requireNonNull;

import dev.philab.ir.Attachment;
import dev.philab.ir.AttributeList;
import dev.philab.ir.AttributeSet;
import dev.philab.ir.Constant;
import dev.philab.ir.Function;
import dev.philab.ir.FunctionHeader;
import dev.philab.ir.FunctionType;
import dev.philab.ir.Global;
import dev.philab.ir.GlobalAlias;
import dev.philab.ir.GlobalProperties;
import dev.philab.ir.GlobalSymbol;
import dev.philab.ir.GlobalVariable;
import dev.philab.ir.IntType;
import dev.philab.ir.Linkage;
import dev.philab.ir.PointerType;
import dev.philab.ir.Type;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads variables, aliases and the headers of functions. */
final class GlobalParser {
  private static final Keywords<Linkage> LINKAGES = new Keywords<>(List.of(Linkage.values()));
  private static final Keywords<GlobalAlias.Kind> ALIASES =
      new Keywords<>(List.of(GlobalAlias.Kind.values()));
  private static final Set<Linkage> OF_DECLARATIONS =
      EnumSet.of(Linkage.EXTERNAL, Linkage.EXTERN_WEAK);
  private static final Set<Linkage> OF_DEFINITIONS =
      EnumSet.complementOf(EnumSet.of(Linkage.EXTERN_WEAK, Linkage.COMMON, Linkage.APPENDING));
  private static final Set<String> QUALIFIERS =
      Keywords.words(
          """
          dso_local dso_preemptable default hidden protected dllimport dllexport thread_local
          unnamed_addr local_unnamed_addr externally_initialized""");
  private static final Set<String> CLAUSES =
      Keywords.words(
          """
          section partition comdat align prefalign gc code_model prefix prologue personality
          no_sanitize_address no_sanitize_hwaddress sanitize_memtag sanitize_address_dyninit""");

  private final ParserState reading;
  private final Tokens tokens;
  private final Map<String, FunctionScope> definitions = new LinkedHashMap<>();
  private final Set<String> comdatsUsed = new LinkedHashSet<>();

  GlobalParser(ParserState reading) {
    this.reading = reading;
    this.tokens = reading.tokens;
  }

  /** The spellings of the comdats that globals are in. */
  Set<String> comdatsUsed() {
    return comdatsUsed;
  }

  /** Reads {@code @name = …}. */
  Global variableOrAlias() {
    String spelling = tokens.spelling(tokens.expect(TokenKind.GLOBAL, "a global's name"));
    tokens.expect("=");
    Linkage written = LINKAGES.accept(tokens);
    List<String> qualifiers = new ArrayList<>();
    qualifiers(qualifiers);
    GlobalAlias.Kind kind = ALIASES.accept(tokens);
    if (kind != null) {
      Type valueType = reading.types.anyType();
      tokens.expect(",");
      Constant target =
          reading.types.atType()
              ? reading.constants.typedConstant()
              : new ConstantExpressionParser(reading).expression();
      if (!(target.type() instanceof PointerType pointer)) {
        throw tokens.error(tokens.position() - 1, "an " + kind + " must lead to a pointer");
      }
      reading.omissions.noteAliased(target);
      GlobalProperties properties = trailing(spelling, written, qualifiers);
      return new GlobalAlias(
          new GlobalSymbol(spelling, pointer), kind, valueType, target, properties);
    }
    GlobalSymbol symbol =
        new GlobalSymbol(spelling, new PointerType(reading.types.addressSpace(0)));
    qualifiers(qualifiers);
    boolean constant = tokens.accept("constant");
    if (!constant && !tokens.accept("global")) {
      throw tokens.expected("'global' or 'constant'");
    }
    Type type = reading.types.type();
    boolean declared = written != null && OF_DECLARATIONS.contains(written);
    Constant initializer = declared ? null : reading.constants.constant(type);
    GlobalProperties properties = trailing(spelling, written, qualifiers);
    return new GlobalVariable(
        symbol, type, constant, initializer, properties, reading.attributes.ofWhole());
  }

  private void qualifiers(List<String> into) {
    while (tokens.atWordIn(QUALIFIERS)) {
      String word = tokens.next();
      into.add(tokens.at("(") ? word + "(" + tokens.parenthesized() + ")" : word);
    }
  }

  private GlobalProperties trailing(
      String spelling, @Nullable Linkage linkage, List<String> qualifiers) {
    List<GlobalProperties.Clause> clauses = new ArrayList<>();
    List<Attachment> attachments = new ArrayList<>();
    while (tokens.accept(",")) {
      if (tokens.at(TokenKind.METADATA_NAME)) {
        reading.metadata.attachment(attachments);
      } else {
        clauses.add(clause(spelling));
      }
    }
    return new GlobalProperties(orExternal(linkage), qualifiers, clauses, attachments);
  }

  private static Linkage orExternal(@Nullable Linkage written) {
    return written == null ? Linkage.EXTERNAL : written;
  }

  private GlobalProperties.Clause clause(String owner) {
    if (!tokens.atWordIn(CLAUSES)) {
      throw tokens.expected("a property such as 'align' or 'section'", CLAUSES);
    }
    String keyword = tokens.next();
    Constant constant = null;
    String text = "";
    switch (keyword) {
      case "align" -> text = " " + tokens.alignment();
      case "prefalign" -> {
        reading.versions.noteNewerWord(tokens.position() - 1);
        tokens.expect("(");
        text = "(" + tokens.alignment() + ")";
        tokens.expect(")");
      }
      case "section", "partition", "gc", "code_model" -> text = " " + tokens.string();
      case "prefix", "prologue" -> constant = reading.constants.typedConstant();
      case "personality" -> {
        constant = reading.constants.typedConstant();
        reading.omissions.noteFunction(constant, new FunctionType(IntType.I32, List.of(), true));
      }
      case "comdat" -> {
        String comdat = owner;
        if (tokens.accept("(")) {
          comdat = tokens.spelling(tokens.expect(TokenKind.COMDAT, "a comdat such as $name"));
          tokens.expect(")");
          text = "($" + comdat + ")";
        }
        comdatsUsed.add(comdat);
      }
      default -> {}
    }
    return new GlobalProperties.Clause(keyword, text, constant);
  }

  /** The scope of a function that the text defines. Its header is read when it is first needed. */
  FunctionScope definition(String spelling) {
    FunctionScope scope = definitions.get(spelling);
    if (scope == null) {
      scope = tokens.readAt(requireNonNull(reading.index.definitions.get(spelling)), this::header);
      definitions.put(spelling, scope);
    }
    return scope;
  }

  /** Reads from {@code define} up to the body, unless a {@code blockaddress} has done so. */
  FunctionScope definition() {
    int name = tokens.position();
    while (tokens.kind(name) != TokenKind.GLOBAL && tokens.kind(name) != TokenKind.END) {
      name++;
    }
    if (tokens.kind(name) == TokenKind.END
        || !Objects.equals(
            reading.index.definitions.get(tokens.spelling(name)), tokens.position())) {
      // It has no name or is a second definition; either is reported once the header is read.
      return header();
    }
    FunctionScope scope = definition(tokens.spelling(name));
    tokens.seek(scope.bodyStart);
    return scope;
  }

  /** Reads a declaration, or a definition up to its body. */
  FunctionScope header() {
    boolean defined = tokens.next().equals("define");
    List<Attachment> attachments = new ArrayList<>();
    while (!defined && tokens.at(TokenKind.METADATA_NAME)) {
      reading.metadata.attachment(attachments);
    }
    Linkage linkage = orExternal(LINKAGES.accept(tokens));
    if (!(defined ? OF_DEFINITIONS : OF_DECLARATIONS).contains(linkage)) {
      String kind = defined ? "definition" : "declaration";
      throw tokens.error(tokens.position() - 1, "a function's " + kind + " cannot be " + linkage);
    }
    List<String> qualifiers = new ArrayList<>();
    qualifiers(qualifiers);
    Optional.of(reading.attributes.convention())
        .filter(c -> !c.isEmpty())
        .ifPresent(qualifiers::add);
    AttributeSet ofResult = reading.attributes.ofValue();
    Type result = reading.types.anyType();
    int name = tokens.expect(TokenKind.GLOBAL, "the function's name, such as @f");

    List<Type> types = new ArrayList<>();
    List<AttributeSet> ofParameters = new ArrayList<>();
    List<Integer> names = new ArrayList<>();
    tokens.expect("(");
    boolean variadic =
        reading.types.parameters(
            () -> {
              types.add(reading.types.type());
              ofParameters.add(reading.attributes.ofValue());
              if (tokens.at(TokenKind.WORD) && !reading.types.atType()) {
                throw reading.attributes.unknown("the parameter's name");
              }
              boolean isNamed = tokens.at(TokenKind.LOCAL);
              names.add(isNamed ? tokens.expect(TokenKind.LOCAL, "a name") : FunctionScope.UNNAMED);
            });

    qualifiers(qualifiers);
    int space = reading.types.addressSpace(reading.dataLayout.programAddressSpace());
    GlobalSymbol symbol = new GlobalSymbol(tokens.spelling(name), new PointerType(space));
    AttributeSet ofFunction = reading.attributes.ofWhole();
    List<GlobalProperties.Clause> clauses = new ArrayList<>();
    while (tokens.atWordIn(CLAUSES)) {
      clauses.add(clause(symbol.spelling()));
      ofFunction = AttributeParser.union(ofFunction, reading.attributes.ofWhole());
    }
    if (defined && tokens.at(TokenKind.WORD) && Keywords.OPCODES.peek(tokens) == null) {
      throw reading.attributes.unknown("'{'");
    }
    while (defined && tokens.at(TokenKind.METADATA_NAME)) {
      reading.metadata.attachment(attachments);
    }
    FunctionHeader header =
        new FunctionHeader(
            symbol,
            new FunctionType(result, types, variadic),
            new AttributeList(ofFunction, ofResult, ofParameters),
            new GlobalProperties(linkage, qualifiers, clauses, attachments));
    return new FunctionScope(reading, new Function(header), name, names);
  }
}
