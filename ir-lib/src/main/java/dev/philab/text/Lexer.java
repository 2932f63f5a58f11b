package dev.philab.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.philab.support.Interrupts;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Cuts a whole text into tokens, which are all kept so that the parser can jump about. */
final class Lexer {
  private static final Pattern FLOAT =
      Pattern.compile(
          "[-+]?\\d+\\.\\d*([eE][-+]?\\d+)?"
              + "|[-+]?0x\\p{XDigit}+\\.\\p{XDigit}*[pP][-+]?\\d+"
              + "|0x[KLMHR]?\\p{XDigit}+"
              + "|[-+](inf\\b|qnan\\b|s?nan\\(0x\\p{XDigit}+\\))");
  private static final Pattern HEX_NUMBER = Pattern.compile("[usf]0x\\p{XDigit}+");

  private static final Pattern SURROGATE_PAIR = Pattern.compile("[^\\x00-\\uFFFF]");

  /** What a decoder puts in the place of bytes that are not UTF-8. */
  private static final char UNDECODABLE = '\uFFFD';

  /** Reading a number takes quadratic time. This is enough for every value of an i65536. */
  private static final int MAX_DIGITS = 20_000;

  /** A low guess, so that the array seldom has to grow. */
  private static final int CHARS_PER_TOKEN = 4;

  /** Room for the keywords, and for the names that one part of a function uses. */
  private static final int MAX_RECENT = 1 << 13;

  private static final int TOKENS_PER_POLL = 1024;

  private static final String LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_";
  private static final String DIGITS = "0123456789";
  private static final boolean[] BEGINS_WORD = table(LETTERS);
  private static final boolean[] IN_WORD = table(LETTERS + DIGITS);
  private static final boolean[] IN_NAME = table(LETTERS + DIGITS + "-.$");
  private static final boolean[] IN_NUMBER = table(DIGITS);

  private final String text;

  /** A byte for each char of the text, which is '?' beyond Latin-1. Scanning these is cheaper. */
  private final byte[] bytes;

  private int at;

  /** By a hash of its text, the last lexeme that had it. The length is a power of two. */
  private final @Nullable Lexeme[] recent;

  private Lexeme[] tokens;
  private int count;
  private int @Nullable [] starts;

  Lexer(String text) {
    this.text = text;
    bytes = bytesOf(text);
    tokens = new Lexeme[text.length() / CHARS_PER_TOKEN + 1];
    recent = new Lexeme[Math.min(MAX_RECENT, Integer.highestOneBit(tokens.length))];
    skipBlanks();
    while (at < bytes.length) {
      Interrupts.poll();
      addSomeTokens();
    }
  }

  /** The encoder would write one byte for the two chars of a surrogate pair. */
  private static byte[] bytesOf(String text) {
    boolean hasPairs = text.codePointCount(0, text.length()) < text.length();
    return (hasPairs ? SURROGATE_PAIR.matcher(text).replaceAll("??") : text).getBytes(ISO_8859_1);
  }

  /** For each byte, whether it is one of these. */
  private static boolean[] table(String members) {
    boolean[] table = new boolean[256];
    for (int i = 0; i < members.length(); i++) {
      table[members.charAt(i)] = true;
    }
    return table;
  }

  int count() {
    return count;
  }

  /** Past the last token, this is {@link Lexeme#END}. */
  Lexeme get(int token) {
    return token < count ? tokens[token] : Lexeme.END;
  }

  /** The offset of a token in the text. Few callers ask, so the offsets are found on demand. */
  int start(int token) {
    if (starts == null) {
      starts = new int[count + 1];
      at = 0;
      for (int i = 0; i <= count; i++) {
        skipBlanks();
        starts[i] = at;
        at += get(i).text.length();
      }
    }
    return starts[Math.min(token, count)];
  }

  private void addSomeTokens() {
    for (int i = 0; i < TOKENS_PER_POLL && at < bytes.length; i++) {
      int start = at;
      TokenKind kind = token();
      if (at - start > MAX_DIGITS && isNumber(kind, start)) {
        throw error(start, "a number cannot have more than " + MAX_DIGITS + " digits");
      }
      if (count == tokens.length) {
        tokens = Arrays.copyOf(tokens, count + count / 2 + 1);
      }
      tokens[count++] = lexeme(kind, start);
      skipBlanks();
    }
  }

  /** The number of a value or a block counts too. */
  private boolean isNumber(TokenKind kind, int start) {
    return kind == TokenKind.INTEGER
        || kind == TokenKind.FLOAT
        || skip(IN_NUMBER, start + 1) >= at - 1;
  }

  /** Most tokens repeat a recent one, and need no string of their own. */
  private Lexeme lexeme(TokenKind kind, int start) {
    int hash = 0;
    for (int i = start; i < at; i++) {
      hash = 31 * hash + bytes[i];
    }
    int slot = hash & (recent.length - 1);
    Lexeme known = recent[slot];
    if (known == null || !isRepeated(known, start)) {
      known = new Lexeme(kind, text.substring(start, at), start);
      recent[slot] = known;
    }
    return known;
  }

  /** A '?' may stand for different characters. */
  private boolean isRepeated(Lexeme earlier, int start) {
    if (earlier.text.length() != at - start) {
      return false;
    }
    for (int i = start, j = earlier.offset; i < at; i++, j++) {
      if (bytes[i] != bytes[j] || bytes[i] == '?') {
        return false;
      }
    }
    return true;
  }

  private char peek(int offset) {
    return offset < bytes.length ? (char) (bytes[offset] & 0xFF) : 0;
  }

  private void skipBlanks() {
    while (at < bytes.length) {
      byte c = bytes[at];
      if (c == ' ' || c == '\n') {
        at++;
      } else if (c == ';' || (c == '^' && isDigit(peek(at + 1)))) {
        // A line that starts with ^ is a summary for the linker, which opt -S leaves out too.
        while (at < bytes.length && bytes[at] != '\n' && bytes[at] != '\r') {
          at++;
        }
      } else if (c == '/' && peek(at + 1) == '*') {
        at = closing("*/", at + 2, "this comment is never closed");
      } else if ((c < ' ' || c == '?') && isInvisible(text.charAt(at))) {
        at++;
      } else {
        return;
      }
    }
  }

  /** Web pages and editors add non-breaking spaces, zero-width spaces and byte-order marks. */
  private static boolean isInvisible(char c) {
    return c < 128
        ? c < ' ' && Character.isWhitespace(c)
        : Character.isSpaceChar(c) || Character.getType(c) == Character.FORMAT;
  }

  private TokenKind token() {
    char c = peek(at);
    return switch (c) {
      case '%' -> name(TokenKind.LOCAL);
      case '@' -> name(TokenKind.GLOBAL);
      case '!' -> metadata();
      case '#' -> {
        at = skip(IN_NAME, at + 1);
        yield isDigit(peek(at - 1)) ? TokenKind.ATTRIBUTE_GROUP : TokenKind.DEBUG_RECORD;
      }
      case '"' -> {
        string();
        yield acceptColon() ? TokenKind.LABEL : TokenKind.STRING;
      }
      case '=', ',', '*', '(', ')', '[', ']', '{', '}', '<', '>', '|', ':' -> {
        at++;
        yield TokenKind.PUNCTUATION;
      }
      default -> wordOrNumber(c);
    };
  }

  private TokenKind name(TokenKind kind) {
    int sigil = at++;
    if (peek(at) == '"') {
      string();
    } else {
      at = isDigit(peek(at)) ? skip(IN_NUMBER, at) : skip(IN_NAME, at);
    }
    if (at == sigil + 1) {
      throw error(sigil, "expected a name after '" + text.charAt(sigil) + "'");
    }
    return kind;
  }

  private TokenKind metadata() {
    int start = ++at;
    if (isDigit(peek(at))) {
      at = skip(IN_NUMBER, at);
      return TokenKind.METADATA_NUMBER;
    }
    while (IN_NAME[peek(at)] || peek(at) == '\\') {
      at++;
    }
    return at == start ? TokenKind.PUNCTUATION : TokenKind.METADATA_NAME;
  }

  private void string() {
    int start = at;
    at = closing("\"", at + 1, "this string is never closed");
    for (int i = start; i < at; i++) {
      if (text.charAt(i) == UNDECODABLE) {
        throw error(i, unexpected(UNDECODABLE));
      }
    }
  }

  private int closing(String closer, int from, String complaint) {
    int found = text.indexOf(closer, from);
    if (found < 0) {
      throw error(at, complaint);
    }
    return found + closer.length();
  }

  private TokenKind wordOrNumber(char c) {
    int start = at;
    int wordEnd = skip(IN_WORD, start);
    at = skip(IN_NAME, wordEnd);
    if (at > start && acceptColon()) {
      return TokenKind.LABEL;
    }
    if (BEGINS_WORD[c]) {
      at = wordEnd;
      boolean hex = peek(start + 1) == '0' && HEX_NUMBER.matcher(text).region(start, at).matches();
      return !hex ? TokenKind.WORD : c == 'f' ? TokenKind.FLOAT : TokenKind.INTEGER;
    }
    at = start;
    if (c == '$') {
      return name(TokenKind.COMDAT);
    }
    if (text.startsWith("...", start)) {
      at += 3;
      return TokenKind.PUNCTUATION;
    }
    int digits = c == '-' || c == '+' ? start + 1 : start;
    at = skip(IN_NUMBER, digits);
    if (at == digits || peek(at) == '.' || peek(at) == 'x') {
      Matcher number = FLOAT.matcher(text).region(start, text.length());
      if (number.lookingAt()) {
        at = number.end();
        return TokenKind.FLOAT;
      }
    }
    if (at == digits) {
      throw error(start, unexpected(text.codePointAt(start)));
    }
    return TokenKind.INTEGER;
  }

  private static String unexpected(int c) {
    return switch (c) {
      case UNDECODABLE -> "this text is not UTF-8; save it again as UTF-8";
      case '\u201C', '\u201D' -> "this is a typographic quote; LLVM IR needs a straight one (\")";
      case '\u2013', '\u2212' -> "this is a typographic dash; LLVM IR needs a plain minus (-)";
      case '\u001B' -> "this is a terminal's colour code; print the IR again without colours";
      case '`' -> "unexpected '`'; leave out the Markdown fence around the code";
      case '/' -> "unexpected '/'; a comment in LLVM IR starts with ';'";
      default ->
          Character.isLetter(c)
              ? "a name with '" + Character.toString(c) + "' in it needs quotes, as in %\"name\""
              : String.format("unexpected character '%c' (U+%04X)", c < ' ' ? '?' : c, c);
    };
  }

  private boolean acceptColon() {
    boolean found = peek(at) == ':';
    at += found ? 1 : 0;
    return found;
  }

  private int skip(boolean[] members, int from) {
    int end = from;
    while (end < bytes.length && members[bytes[end] & 0xFF]) {
      end++;
    }
    return end;
  }

  static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }

  private SyntaxException error(int offset, String cause) {
    return new SyntaxException(Diagnostic.at(text, offset, cause));
  }
}
