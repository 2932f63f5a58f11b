package dev.philab.kernel.view.markup;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Colours one line of LLVM assembly by the look of its tokens, so broken IR is no obstacle. */
final class Highlighter {
  private static final Set<String> TYPES =
      Set.of(
          "ptr void half bfloat float double fp128 x86_fp80 ppc_fp128 token metadata".split(" "));
  private static final Set<String> CONSTANTS =
      Set.of("true", "false", "null", "none", "undef", "poison", "zeroinitializer");

  private Highlighter() {}

  /**
   * Spans that add up to the line. A local name has a span of its own; other neighbours differ in
   * ink, which keeps the markup short.
   */
  static List<Span> spans(String line) {
    List<Span> spans = new ArrayList<>();
    Ink current = Ink.PLAIN;
    int spanStart = 0;
    boolean opcodeSeen = false;
    for (int start = 0, end; start < line.length(); start = end) {
      end = tokenEnd(line, start);
      char first = line.charAt(start);
      if (first == ' ') {
        continue;
      }
      Ink ink = start == 0 && line.startsWith(":", end) ? Ink.LABEL : inkOf(line, start, end);
      if (ink == Ink.PLAIN && !opcodeSeen && Character.isLetter(first)) {
        opcodeSeen = !line.startsWith("tail", end - "tail".length());
        ink = Ink.OPCODE;
      }
      opcodeSeen |= ink == Ink.TYPE;
      if ((ink != current || first == '%') && start > spanStart) {
        spans.add(new Span(line.substring(spanStart, start), current));
        spanStart = start;
      }
      current = ink;
      if (first == '%') {
        spans.add(new Span(line.substring(start, end), ink));
        spanStart = end;
      }
    }
    if (spanStart < line.length() || spans.isEmpty()) {
      spans.add(new Span(line.substring(spanStart), current));
    }
    return spans;
  }

  /** A token is a comment, a string or a word with its sigil, or any other one character. */
  private static int tokenEnd(String line, int start) {
    char first = line.charAt(start);
    if (first == ';') {
      return line.length();
    }
    boolean hasSigil =
        "%@!#".indexOf(first) >= 0 || (first == 'c' && line.startsWith("\"", start + 1));
    int body = hasSigil ? start + 1 : start;
    if (line.startsWith("\"", body)) {
      int quote = line.indexOf('"', body + 1);
      return quote < 0 ? line.length() : quote + 1;
    }
    int end = body;
    while (end < line.length() && isInWord(line.charAt(end))) {
      end++;
    }
    if (end == body) {
      return start + 1;
    }
    // The exponent of 1.0e+10.
    return line.startsWith("+", end) && isDigit(line, end + 1) ? digitsEnd(line, end + 1) : end;
  }

  private static boolean isInWord(char c) {
    return c > 127 || Character.isLetterOrDigit(c) || "-_$.\\".indexOf(c) >= 0;
  }

  private static boolean isDigit(String line, int at) {
    return at < line.length() && line.charAt(at) >= '0' && line.charAt(at) <= '9';
  }

  private static int digitsEnd(String line, int start) {
    int end = start;
    while (isDigit(line, end)) {
      end++;
    }
    return end;
  }

  private static Ink inkOf(String line, int start, int end) {
    char first = line.charAt(start);
    return switch (first) {
      case ';', '!', '#' -> Ink.COMMENT;
      case '@' -> Ink.GLOBAL;
      case '%' -> Ink.PLAIN;
      case '"' -> Ink.CONSTANT;
      default -> {
        if (isDigit(line, first == '-' ? start + 1 : start) || line.startsWith("c\"", start)) {
          yield Ink.CONSTANT;
        }
        yield end - start == 1 ? Ink.PLAIN : inkOfWord(line.substring(start, end));
      }
    };
  }

  private static Ink inkOfWord(String word) {
    if (TYPES.contains(word) || (word.charAt(0) == 'i' && digitsEnd(word, 1) == word.length())) {
      return Ink.TYPE;
    }
    return CONSTANTS.contains(word) ? Ink.CONSTANT : Ink.PLAIN;
  }
}
