package dev.philab.text;

import dev.philab.ir.Flag;
import dev.philab.ir.Opcode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The words that stand for the constants of an enum: what their {@code toString} gives. */
final class Keywords<E extends Enum<E>> {
  static final Keywords<Opcode> OPCODES = new Keywords<>(List.of(Opcode.values()));
  static final Keywords<Flag> FLAGS = new Keywords<>(List.of(Flag.values()));

  private final Map<String, E> byWord = new HashMap<>();

  Keywords(List<E> constants) {
    constants.forEach(constant -> byWord.put(constant.toString(), constant));
  }

  /** The words of a text, which has blanks between them. */
  static Set<String> words(String text) {
    return Set.of(text.split("\\s+"));
  }

  @Nullable E peek(Tokens tokens) {
    return tokens.at(TokenKind.WORD) ? byWord.get(tokens.text()) : null;
  }

  @Nullable E accept(Tokens tokens) {
    E found = peek(tokens);
    if (found != null) {
      tokens.next();
    }
    return found;
  }

  E expect(Tokens tokens, String description) {
    E found = accept(tokens);
    if (found == null) {
      throw tokens.expected(description, byWord.keySet());
    }
    return found;
  }

  /** Reads the flags after an opcode. */
  static List<Flag> flags(ParserState reading, Opcode opcode) {
    Tokens tokens = reading.tokens;
    if (FLAGS.peek(tokens) == null) {
      return List.of();
    }
    List<Flag> flags = new ArrayList<>(2);
    for (Flag flag = FLAGS.peek(tokens); flag != null; flag = FLAGS.peek(tokens)) {
      if (!flag.appliesTo(opcode)) {
        throw tokens.error("'" + flag + "' does not apply to '" + opcode + "'");
      }
      if (flag.isFastMath() && (opcode == Opcode.SITOFP || opcode == Opcode.UITOFP)) {
        reading.versions.noteNewerWord(tokens.position());
      }
      flags.add(flag);
      tokens.next();
    }
    return flags;
  }
}
