package dev.philab.text;

import dev.philab.ir.Function;
import dev.philab.ir.Global;
import dev.philab.ir.GlobalSymbol;
import dev.philab.ir.GlobalVariable;
import dev.philab.ir.IrModule;
import dev.philab.ir.Linkage;
import dev.philab.ir.Preamble;
import dev.philab.support.Interrupts;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads the top level of a text and puts the module together. */
final class ModuleParser {
  private static final Set<String> COMDAT_KINDS =
      Set.of("any", "exactmatch", "largest", "nodeduplicate", "samesize");
  private static final Set<String> OPENING_WORDS =
      Set.of("define", "declare", "attributes", "target", "source_filename");

  private final ParserState reading;
  private final Tokens tokens;
  private final SourceMap places;
  private final Map<String, Global> globals = new LinkedHashMap<>();
  private final Map<String, String> comdats;
  private final List<String> inlineAsm;
  private String sourceFilename;
  private int nextNumber;

  ModuleParser(String text, IrModule base) {
    this.reading = new ParserState(text, base);
    this.tokens = reading.tokens;
    this.places = new SourceMap(tokens);
    this.comdats = new LinkedHashMap<>(base.preamble().comdats());
    this.inlineAsm = new ArrayList<>(base.preamble().inlineAsm());
    this.sourceFilename = base.preamble().sourceFilename();
  }

  ParsedModule module() {
    reading.metadata.readNumberedNodes();
    while (!tokens.at(TokenKind.END)) {
      Interrupts.poll();
      entity();
    }
    for (String comdat : reading.globals.comdatsUsed()) {
      comdats.putIfAbsent(comdat, "any");
    }
    IrModule module =
        new IrModule(
            new Preamble(
                sourceFilename,
                reading.dataLayoutText,
                reading.triple,
                inlineAsm,
                reading.types.namedStructs(),
                comdats));
    reading.base.copy().globals().forEach(module::put);
    globals.values().forEach(module::put);
    module.setMetadata(reading.metadata.table());
    reading.omissions.declareMissing(module, tokens);
    List<String> notes = new ArrayList<>(reading.omissions.notes());
    notes.addAll(reading.versions.notes());
    return new ParsedModule(module, notes, places);
  }

  private void entity() {
    int start = tokens.position();
    if (tokens.at("define")) {
      FunctionScope scope = reading.globals.definition();
      add(scope.function, scope.nameToken);
      BodyParser body = new BodyParser(reading, scope, places.add(scope.function, scope.nameToken));
      reading.retired.inBodyOf(scope.function, body::body);
    } else if (tokens.at("declare")) {
      FunctionScope scope = reading.globals.header();
      if (tokens.at("{")) {
        throw tokens.error(start, "a function with a body starts with 'define'");
      }
      places.add(scope.function, scope.nameToken);
      addUnlessKnown(scope.function, scope.nameToken);
    } else if (tokens.at(TokenKind.GLOBAL)) {
      Global global = reading.globals.variableOrAlias();
      if (global instanceof GlobalVariable variable && variable.initializer() == null) {
        addUnlessKnown(global, start);
      } else {
        add(global, start);
      }
    } else if (tokens.at(TokenKind.LOCAL)
        && tokens.is(start + 1, "=")
        && tokens.is(start + 2, "type")) {
      reading.types.typeDefinition();
    } else if (tokens.at(TokenKind.METADATA_NUMBER)) {
      reading.metadata.skipNumberedNode();
    } else if (tokens.at(TokenKind.METADATA_NAME)) {
      reading.metadata.namedNode();
    } else if (tokens.at(TokenKind.COMDAT)) {
      comdat();
    } else {
      directive();
    }
  }

  private void comdat() {
    String spelling = tokens.spelling(tokens.expect(TokenKind.COMDAT, "a comdat"));
    tokens.expect("=");
    tokens.expect("comdat");
    if (!tokens.atWordIn(COMDAT_KINDS)) {
      throw tokens.expected("a selection kind such as 'any'", COMDAT_KINDS);
    }
    comdats.put(spelling, tokens.next());
  }

  private void directive() {
    if (tokens.accept("attributes")) {
      tokens.expect(TokenKind.ATTRIBUTE_GROUP, "a group's number, such as #0");
      tokens.expect("=");
      reading.attributes.groupBody();
    } else if (tokens.accept("source_filename")) {
      tokens.expect("=");
      String given = ParserState.unquoted(tokens.string());
      sourceFilename = reading.base.preamble().sourceFilename().isEmpty() ? given : sourceFilename;
    } else if (tokens.accept("target")) {
      if (!tokens.accept("triple") && !tokens.accept("datalayout")) {
        throw tokens.expected("'triple' or 'datalayout'");
      }
      tokens.expect("=");
      tokens.string();
    } else if (tokens.accept("module")) {
      moduleAsm();
    } else if (BodyParser.atUseListOrder(tokens)) {
      BodyParser.skipUseListOrder(reading, reading.constants::typedConstant);
    } else if (tokens.at(TokenKind.LOCAL)
        || tokens.at(TokenKind.LABEL)
        || Keywords.OPCODES.peek(tokens) != null) {
      throw tokens.error("instructions and blocks must be inside 'define void @f() { ... }'");
    } else {
      throw tokens.expected("'define', 'declare' or a global", OPENING_WORDS);
    }
  }

  /** LLVM 23 may name the target in brackets, and puts all the lines after one {@code asm}. */
  private void moduleAsm() {
    int start = tokens.position();
    tokens.expect("asm");
    String target = tokens.at("(") ? "(" + tokens.parenthesized() + ")" : "";
    List<String> lines = new ArrayList<>();
    do {
      lines.add(" " + tokens.string());
    } while (tokens.at(TokenKind.STRING));
    inlineAsm.addAll(
        target.isEmpty() ? lines : List.of(target + "\n   " + String.join("\n   ", lines)));
    if (tokens.position() > start + 2) {
      reading.versions.noteNewerWord(start);
    }
  }

  /** In an appended text, a declaration of something that the module has changes nothing. */
  private void addUnlessKnown(Global declaration, int name) {
    if (reading.base.global(declaration.symbol()).isEmpty()) {
      add(declaration, name);
    }
  }

  private void add(Global global, int name) {
    GlobalSymbol symbol = global.symbol();
    if (globals.putIfAbsent(symbol.spelling(), global) != null) {
      throw tokens.error(name, symbol.reference() + " is defined twice");
    }
    if (Lexer.isDigit(symbol.spelling().charAt(0))) {
      int number = (int) tokens.number(name, 1, Integer.MAX_VALUE / 2);
      if (number < nextNumber) {
        throw tokens.error(name, "numbers must rise: this must be @" + nextNumber + " or more");
      }
      nextNumber = number + 1;
    }
    reading.base.global(symbol).ifPresent(old -> checkReplaceable(old, global, name));
  }

  private void checkReplaceable(Global old, Global replacement, int name) {
    String reference = old.symbol().reference();
    if (old instanceof Function function) {
      if (function.hasAddressTakenBlock()) {
        throw tokens.error(name, reference + " cannot be replaced: a blockaddress leads into it");
      }
    } else if (!old.equals(replacement) && isPrivate(old)) {
      // Two pastes from clang each have their own @.str.
      throw tokens.error(name, "the module has another private " + reference + "; rename this one");
    }
  }

  private static boolean isPrivate(Global global) {
    return global.properties().linkage() == Linkage.PRIVATE;
  }
}
