package dev.philab.text;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.regex.Pattern;

/** The codes that colour a text in a terminal, and that come along when it is copied. */
public final class TerminalColours {
  /** The escape character as it is, and as editors and pagers show it. */
  private static final List<String> ESCAPES = List.of("\u001B", "\u241B", "^[", "ESC");

  private static final Pattern COLOUR =
      Pattern.compile(
          ESCAPES.stream().map(Pattern::quote).collect(joining("|", "(?:", ")\\[[\\d;]*+[mK]")));

  private TerminalColours() {}

  /** The text without them. */
  public static String strip(String text) {
    return mayHaveColours(text) ? COLOUR.matcher(text).replaceAll("") : text;
  }

  /** Trying {@link #COLOUR} at each character takes about as long as parsing the text. */
  private static boolean mayHaveColours(String text) {
    for (int at = text.indexOf('['); at >= 0; at = text.indexOf('[', at + 1)) {
      for (int i = 0; i < ESCAPES.size(); i++) {
        if (text.startsWith(ESCAPES.get(i), at - ESCAPES.get(i).length())) {
          return true;
        }
      }
    }
    return false;
  }
}
