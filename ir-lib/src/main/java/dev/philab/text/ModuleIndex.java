package dev.philab.text;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Where each thing is defined. LLVM assembly may use a type, an attribute group or a function
 * before its definition, so the parser looks here and reads the definition when it first needs it.
 * Each map is in the order of the text.
 */
final class ModuleIndex {
  /** By spelling, the token after {@code %T = type}. */
  final Map<String, Integer> types = new LinkedHashMap<>();

  /** By spelling, the {@code define} token. */
  final Map<String, Integer> definitions = new LinkedHashMap<>();

  /** By {@code #N}, the token after the equals sign. */
  final Map<String, Integer> attributeGroups = new LinkedHashMap<>();

  /** The {@code !N} tokens that begin a definition. */
  final List<Integer> metadata = new ArrayList<>();

  /** By {@code datalayout} or {@code triple}, the string token. */
  final Map<String, Integer> target = new LinkedHashMap<>();

  ModuleIndex(Tokens tokens) {
    int define = -1;
    for (int at = 0, count = tokens.count(); at < count; at++) {
      Lexeme token = tokens.get(at);
      if (token.kind == TokenKind.WORD && token.text.equals("define")) {
        define = at;
      } else if (token.kind == TokenKind.GLOBAL && define >= 0) {
        definitions.putIfAbsent(token.spelling(), define);
        define = -1;
      } else if (token.kind == TokenKind.PUNCTUATION && at > 0 && token.text.equals("=")) {
        note(tokens, at - 1, tokens.kind(at - 1));
      }
    }
  }

  private void note(Tokens tokens, int name, TokenKind kind) {
    if (kind == TokenKind.LOCAL && tokens.is(name + 2, "type")) {
      if (types.put(tokens.spelling(name), name + 3) != null) {
        throw tokens.error(name, "the type " + tokens.text(name) + " is defined twice");
      }
    } else if (kind == TokenKind.ATTRIBUTE_GROUP) {
      attributeGroups.put(tokens.text(name), name + 2);
    } else if (kind == TokenKind.METADATA_NUMBER) {
      metadata.add(name);
    } else if (name > 0 && tokens.is(name - 1, "target")) {
      target.put(tokens.text(name), name + 2);
    }
  }
}
