package dev.philab.kernel.command.syntax;

import dev.philab.internal.Spelling;
import dev.philab.kernel.cell.CellException;
import dev.philab.kernel.view.markup.Columns;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Reads a cell: a cell magic with its body, or lines of line magics. Any other is Java. */
public final class Cells {
  private static final Pattern MAGIC = Pattern.compile("%%?[A-Za-z][\\w-]*\\??");
  private static final Pattern LLVM =
      Pattern.compile(
          "(?:define|declare)\\h.*@|target\\h+(?:triple|datalayout)|source_filename|attributes\\h+#"
              + "|[%@!$](?:\"[^\"]*\"|[\\w.$-]+)\\h*=|(?:ret|br|store|call|switch)\\h+(?:i\\d|[a-z]+\\b)");
  private static final Pattern SKETCH =
      Pattern.compile("args\\h+\\*?\\w|[\\w.]+\\h*(?::.*)?(?:->|→)");
  private static final Pattern JAVA_TEXT =
      Pattern.compile("(?s)\"\"\".*?(?:\"\"\"|\\z)|/\\*.*?(?:\\*/|\\z)");
  private static final int QUOTED_LENGTH = 60;
  private static final int MAX_COMMAND_CHARS = 20_000;

  private Cells() {}

  /** Whether a cell is Java: it has no command, and is neither bare LLVM IR nor a bare sketch. */
  public static boolean isJava(String cell) {
    if (hasBody(cell)) {
      return false;
    }
    List<String> lines =
        JAVA_TEXT
            .matcher(cell)
            .replaceAll("\"\"")
            .lines()
            .map(Words::strip)
            .filter(line -> !line.startsWith("//") && !Words.of(line).isEmpty())
            .toList();
    return !lines.isEmpty()
        && !lines.get(0).startsWith("%")
        && !SKETCH.matcher(lines.get(0)).lookingAt()
        && lines.stream()
            .noneMatch(line -> isMagic(Words.of(line)) || LLVM.matcher(line).lookingAt());
  }

  /**
   * The commands of a cell, in order; none if it holds only blank lines and comments.
   *
   * @param names the commands that exist, for the hint in an error
   * @throws CellException if some line is not a command
   */
  public static List<Invocation> parse(String cell, List<String> names) {
    List<String> lines = cell.lines().toList();
    List<Invocation> invocations = new ArrayList<>();
    for (int i = 0; i < lines.size(); i++) {
      List<Word> words = Words.of(lines.get(i));
      if (words.isEmpty()) {
        continue;
      }
      if (!isMagic(words)) {
        throw notCommands(lines, i, invocations, names);
      }
      if (!words.get(0).text().startsWith("%%")) {
        invocations.add(invocation(lines.get(i), words, ""));
      } else if (invocations.isEmpty()) {
        String body = "\n".repeat(i + 1) + String.join("\n", lines.subList(i + 1, lines.size()));
        return List.of(invocation(lines.get(i), words, body));
      } else {
        throw error(words.get(0).text() + " must be the first command of its cell; split the cell");
      }
    }
    return invocations;
  }

  /**
   * Whether a console should run this text rather than ask for another line. A body ends with a
   * blank line, though not with one between the blocks of a function.
   */
  public static boolean isComplete(String cell) {
    if (!hasBody(cell)) {
      return true;
    }
    long open = cell.chars().filter(c -> c == '{').count();
    long closed = cell.chars().filter(c -> c == '}').count();
    String blanks = cell.substring(cell.stripTrailing().length());
    long newlines = blanks.chars().filter(c -> c == '\n').count();
    return newlines >= (open > closed ? 3 : 1);
  }

  /** The name of the command that a line holds, or an empty string if it holds none. */
  public static String commandOn(String line) {
    List<Word> words = Words.of(line);
    return isMagic(words) ? words.get(0).text() : "";
  }

  /** Whether the words of a line are a command. {@code %x = add i32 1, 2} is not one. */
  private static boolean isMagic(List<Word> words) {
    return !words.isEmpty()
        && MAGIC.matcher(words.get(0).text()).matches()
        && (words.size() == 1 || !startsAssignment(words.get(1)));
  }

  /** In quotes, it is a name that happens to start with an equals sign. */
  private static boolean startsAssignment(Word word) {
    return word.text().startsWith("=") && word.end() - word.start() == word.text().length();
  }

  /** Whether the first line that says anything is a cell magic, so that the rest is its body. */
  static boolean hasBody(String cell) {
    return cell.lines()
        .filter(line -> !Words.of(line).isEmpty())
        .limit(1)
        .anyMatch(line -> commandOn(line).startsWith("%%"));
  }

  private static Invocation invocation(String line, List<Word> words, String body) {
    Word first = words.get(0);
    Word last = words.get(words.size() - 1);
    String text = line.substring(first.start(), last.end());
    if (text.length() > MAX_COMMAND_CHARS) {
      throw error(
          "a command cannot have more than "
              + MAX_COMMAND_CHARS
              + " characters: "
              + Columns.shorten(text, QUOTED_LENGTH));
    }
    if (!last.closed()) {
      throw error("a quote is not closed in: " + text);
    }
    if (first.text().endsWith("?")) {
      return new Invocation("%help", List.of(first.text().replace("?", "")), text, "");
    }
    return new Invocation(
        first.text(), words.stream().skip(1).map(Word::text).toList(), text, body);
  }

  private static CellException notCommands(
      List<String> lines, int index, List<Invocation> earlier, List<String> names) {
    if (lines.stream().skip(index).anyMatch(line -> LLVM.matcher(Words.strip(line)).lookingAt())) {
      if (earlier.isEmpty()) {
        return error("this looks like LLVM IR; add %%ir as the first line of the cell");
      }
      return error(
          earlier.size() == 1 && earlier.get(0).name().equals("%ir")
              ? "to read LLVM IR, write %%ir with two percent signs; %ir shows what was read"
              : "line %d looks like LLVM IR; move it to a cell of its own, with %%%%ir as the first line"
                  .formatted(index + 1));
    }
    String line = Words.strip(lines.get(index));
    if (SKETCH.matcher(line).lookingAt()) {
      return error("this looks like a sketch; its cell must start with %%sketch");
    }
    String word = Words.of(line).get(0).text();
    String hint = Spelling.hint(word.startsWith("%") ? word : "%" + word, names);
    return error(
        "line %d is not a command: '%s'%s\nA command starts with %%, and %%help lists them."
                .formatted(index + 1, Columns.shorten(line, QUOTED_LENGTH), hint)
            + " Java needs a cell without commands.");
  }

  private static CellException error(String message) {
    return new CellException("UsageError", message);
  }
}
