package dev.philab.text;

import dev.philab.internal.Spelling;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;

/** A cursor over the tokens of a text. A token is known by its position among them. */
final class Tokens {
  /** Types, constants and metadata are read by recursion, which this keeps within the stack. */
  static final int MAX_NESTING = 256;

  private static final Set<String> NO_SPACE_AFTER = Set.of("(", "{", "!");
  private static final Set<String> NO_SPACE_BEFORE = Set.of(",", ")", "}", ":");

  private final String source;
  private final Lexer lexed;
  private int position;

  /** The token at the position. */
  private Lexeme current;

  private int nesting;

  Tokens(String source) {
    this.source = source;
    this.lexed = new Lexer(source);
    this.current = lexed.get(0);
  }

  int position() {
    return position;
  }

  int count() {
    return lexed.count();
  }

  Lexeme get(int token) {
    return lexed.get(token);
  }

  void seek(int token) {
    position = token;
    current = lexed.get(token);
  }

  /** Reads something that stands elsewhere in the text, and comes back. */
  <T> T readAt(int token, Supplier<T> reader) {
    int resume = position;
    seek(token);
    T result = nested(reader);
    seek(resume);
    return result;
  }

  <T> T nested(Supplier<T> reader) {
    if (++nesting > MAX_NESTING) {
      throw error("this is nested more than " + MAX_NESTING + " levels deep");
    }
    T result = reader.get();
    nesting--;
    return result;
  }

  TokenKind kind(int token) {
    return lexed.get(token).kind;
  }

  TokenKind kind() {
    return current.kind;
  }

  /** The offset in the text of a token's first character. */
  int start(int token) {
    return lexed.start(token);
  }

  /** The offset after its last. */
  int end(int token) {
    return start(token) + text(token).length();
  }

  String text(int token) {
    return lexed.get(token).text;
  }

  String text() {
    return current.text;
  }

  /** See {@link Lexeme#spelling}. */
  String spelling(int token) {
    return lexed.get(token).spelling();
  }

  boolean is(int token, String text) {
    return text(token).equals(text);
  }

  boolean at(String text) {
    return current.text.equals(text);
  }

  boolean at(TokenKind kind) {
    return current.kind == kind;
  }

  boolean atWordIn(Set<String> words) {
    return at(TokenKind.WORD) && words.contains(text());
  }

  /** Moves past the current token and returns its text. */
  String next() {
    if (at(TokenKind.END)) {
      throw error("the text ends too soon");
    }
    String text = text();
    seek(position + 1);
    return text;
  }

  boolean accept(String text) {
    boolean found = at(text);
    if (found) {
      seek(position + 1);
    }
    return found;
  }

  /** Takes a comma, unless it leads to an instruction's metadata. */
  boolean acceptListComma() {
    return kind(position + 1) != TokenKind.METADATA_NAME && accept(",");
  }

  /** Takes a comma and a word, if both are there. */
  boolean acceptAfterComma(String word) {
    return is(position + 1, word) && accept(",") && accept(word);
  }

  void expect(String text) {
    if (!accept(text)) {
      throw expected("'" + text + "'");
    }
  }

  /** Moves past a token of this kind and returns its position. */
  int expect(TokenKind kind, String description) {
    if (!at(kind)) {
      throw expected(description);
    }
    seek(position + 1);
    return position - 1;
  }

  /** A string with its quotes and escapes. */
  String string() {
    return text(expect(TokenKind.STRING, "a string"));
  }

  /** A whole number from 0 to {@code max}, which is unsigned. */
  long number(long max) {
    return number(expect(TokenKind.INTEGER, "a number"), 0, max);
  }

  /** The number in a token, after {@code skip} characters such as the {@code !} of {@code !7}. */
  long number(int token, int skip, long max) {
    String text = text(token);
    int end = text.length() - (kind(token) == TokenKind.LABEL ? 1 : 0);
    try {
      long number = Long.parseUnsignedLong(text, skip, end, 10);
      if (Long.compareUnsigned(number, max) <= 0) {
        return number;
      }
    } catch (NumberFormatException e) {
      throw outOfRange(token, max);
    }
    throw outOfRange(token, max);
  }

  private SyntaxException outOfRange(int token, long max) {
    return error(token, "expected a number from 0 to " + Long.toUnsignedString(max));
  }

  /** The number after {@code align}. */
  long alignment() {
    long alignment = number(1L << 32);
    if (Long.bitCount(alignment) != 1) {
      throw error(position - 1, "an alignment must be a power of two");
    }
    return alignment;
  }

  /** Reads items with commas between them, and then the closing bracket. */
  <T> List<T> listUntil(String closer, Supplier<T> item) {
    List<T> items = new ArrayList<>();
    if (!at(closer)) {
      do {
        items.add(item.get());
      } while (accept(","));
    }
    if (!accept(closer)) {
      throw expected("',' or '" + closer + "'");
    }
    return items;
  }

  /** The position after a token or, if it opens a bracket, after the one that closes it. */
  int skip(int token) {
    int depth = 0;
    int at = token;
    do {
      if (kind(at) == TokenKind.END) {
        throw error(token, depth == 0 ? "the text ends too soon" : "this bracket is never closed");
      }
      if (kind(at) == TokenKind.PUNCTUATION) {
        char c = text(at).charAt(0);
        depth += "([{<".indexOf(c) >= 0 ? 1 : ")]}>".indexOf(c) >= 0 ? -1 : 0;
      }
      at++;
    } while (depth > 0);
    return at;
  }

  /** Reads {@code (…)} without looking into it, and returns the inside with LLVM's spacing. */
  String parenthesized() {
    if (!at("(")) {
      throw expected("'('");
    }
    int open = position;
    seek(skip(open));
    return join(open + 1, position - 1);
  }

  /** The tokens of a range with LLVM's spacing. */
  String join(int from, int to) {
    if (to == from + 1) {
      return text(from);
    }
    StringBuilder text = new StringBuilder();
    for (int token = from; token < to; token++) {
      boolean tight =
          token == from
              || NO_SPACE_AFTER.contains(text(token - 1))
              || NO_SPACE_BEFORE.contains(text(token));
      text.append(tight ? "" : " ").append(text(token));
    }
    return text.toString();
  }

  SyntaxException expected(String description) {
    if (at(TokenKind.END)) {
      int end = position == 0 ? 0 : end(position - 1);
      String cause = "expected " + description + ", but the text ends here";
      return new SyntaxException(Diagnostic.at(source, end, cause));
    }
    String found = text().lines().findFirst().orElse("");
    found = found.length() > 40 ? found.substring(0, 40) + "..." : found;
    return error("expected " + description + ", but found '" + found + "'");
  }

  /** Like {@link #expected(String)}, with the nearest of the words that would have fitted. */
  SyntaxException expected(String description, Collection<String> words) {
    String hint = at(TokenKind.WORD) ? Spelling.hint(text(), new TreeSet<>(words)) : "";
    SyntaxException plain = expected(description);
    return hint.isEmpty() ? plain : error(plain.diagnostic().cause() + hint);
  }

  /** For what LLVM 23 added, but clang does not write for ordinary programs. */
  SyntaxException unsupported(String what) {
    return error(what + " is new in LLVM 23, and PhiLab does not read it");
  }

  SyntaxException error(String cause) {
    return error(position, cause);
  }

  SyntaxException error(int token, String cause) {
    return new SyntaxException(locate(token, cause));
  }

  Diagnostic locate(int token, String cause) {
    return Diagnostic.at(source, start(token), cause);
  }

  /** Runs a constructor of the IR, and reports its refusal at a token. */
  <T> T checked(int token, Supplier<T> constructor) {
    try {
      return constructor.get();
    } catch (IllegalArgumentException e) {
      throw refusal(token, e);
    }
  }

  /** What a constructor of the IR threw, as an error at a token. */
  SyntaxException refusal(int token, IllegalArgumentException thrown) {
    return thrown instanceof SyntaxException located
        ? located
        : error(token, String.valueOf(thrown.getMessage()));
  }
}
