package dev.philab.text;

import dev.philab.ir.Names;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** The text of a token, and its kind. Tokens that are written alike mostly share one. */
final class Lexeme {
  static final Lexeme END = new Lexeme(TokenKind.END, "", 0);

  final TokenKind kind;
  final String text;

  /** Where one of those tokens begins. */
  final int offset;

  private @Nullable String spelling;

  Lexeme(TokenKind kind, String text, int offset) {
    this.kind = kind;
    this.offset = offset;
    this.text = text;
  }

  /** A name or label without its sigil or colon, spelt the one way that the printer spells it. */
  String spelling() {
    if (spelling == null) {
      spelling =
          canonical(
              kind == TokenKind.LABEL ? text.substring(0, text.length() - 1) : text.substring(1));
    }
    return spelling;
  }

  private static String canonical(String written) {
    if (isNumber(written)) {
      boolean isPadded = written.length() > 1 && written.charAt(0) == '0';
      return isPadded ? new BigInteger(written).toString() : written;
    }
    return Names.quote(Names.unquote(written));
  }

  private static boolean isNumber(String text) {
    int end = 0;
    while (end < text.length() && Lexer.isDigit(text.charAt(end))) {
      end++;
    }
    return end == text.length();
  }
}
