package dev.philab.kernel.view.markup;

import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.regex.Pattern;

/** Keeps a user's text as text in each output format. */
public final class Escape {
  private static final Pattern NUMBER = Pattern.compile("[-+]?\\d+(\\.\\d+)?([eE][-+]?\\d+)?");
  private static final Pattern FORMULA = Pattern.compile("\\s*[-+=@]|[\t\r]");
  private static final Pattern CSV_SYNTAX = Pattern.compile("[\",\r\n]");

  private Escape() {}

  /**
   * Spells characters that are invisible, reorder their neighbours or are illegal in XML as LLVM
   * does, byte by byte: a line feed becomes {@code \0A}.
   */
  public static String visible(String text) {
    if (Columns.isAscii(text)) {
      return text;
    }
    StringBuilder out = new StringBuilder(text.length());
    text.codePoints()
        .forEach(
            c -> {
              if (isVisible(c)) {
                out.appendCodePoint(c);
              } else {
                byte[] bytes = Character.toString(c).getBytes(StandardCharsets.UTF_8);
                out.append(HexFormat.of().withUpperCase().withPrefix("\\").formatHex(bytes));
              }
            });
    return out.toString();
  }

  /** One line, for the content of an element or an attribute in double quotes. */
  public static String html(String text) {
    return isPlain(text)
        ? text
        : visible(text)
            .replace("&", "&amp;")
            .replace("<", "&lt;")
            .replace(">", "&gt;")
            .replace("\"", "&quot;");
  }

  /** Nearly all text needs no escape, which one look at each character tells. */
  private static boolean isPlain(String text) {
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c < ' ' || c > '~' || c == '&' || c == '<' || c == '>' || c == '"') {
        return false;
      }
    }
    return true;
  }

  /** One line, for the inside of a quoted DOT string, where Graphviz also expands entities. */
  public static String dot(String text) {
    return visible(text).replace("\\", "\\\\").replace("\"", "\\\"").replace("&", "&amp;");
  }

  /** A whole CSV field. An apostrophe disarms what a spreadsheet would run as a formula. */
  public static String csv(String text) {
    boolean formula = FORMULA.matcher(text).lookingAt() && !NUMBER.matcher(text).matches();
    String field = formula ? "'" + text : text;
    return CSV_SYNTAX.matcher(field).find() ? '"' + field.replace("\"", "\"\"") + '"' : field;
  }

  private static boolean isVisible(int c) {
    return switch (Character.getType(c)) {
      case Character.CONTROL,
          Character.FORMAT,
          Character.SURROGATE,
          Character.LINE_SEPARATOR,
          Character.PARAGRAPH_SEPARATOR ->
          false;
      default -> c != 0xFFFE && c != 0xFFFF;
    };
  }
}
