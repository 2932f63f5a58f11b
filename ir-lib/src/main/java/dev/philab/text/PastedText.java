package dev.philab.text;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds the IR in what was copied from a terminal or a review. Each line keeps its number, so that
 * errors point into the text as it was pasted.
 */
final class PastedText {
  /** Begins a file in a patch, or on a review's page, which has only the path. */
  private static final Pattern FILE =
      Pattern.compile("\\h*\\+{3} \"?([^\\t\"]*).*|(\\w[-\\w.+]*+(?:/[-\\w.+]++)++)");

  private static final Pattern HEADER =
      Pattern.compile(
          "\\h*(diff |[Ii]ndex[ :]|={5}|--- |@@ |\\\\ |(new|deleted) file mode|-- ?$).*");
  private static final Pattern MARKED = Pattern.compile("\\h*([-+]).*");
  private static final Pattern TARGET = Pattern.compile("\\h*target (datalayout|triple)\\b.*");
  private static final Pattern STRING_OR_COMMENT = Pattern.compile("\"[^\"]*+\"|;.*");
  private static final String MISSING =
      "lines of a function are missing here, as a diff shows only those near a change; paste the"
          + " new file, or a diff with all its context (git diff -W, or diff -U9999)";

  /**
   * A text, and what to tell of where it is from.
   *
   * @param refusal why it must not be read, even if it parses
   */
  record Reading(String text, List<String> notes, Optional<Diagnostic> refusal) {}

  private enum Role {
    ADDED,
    REMOVED,
    CONTEXT,
    /** Begins a hunk or a file, so that lines may be left out before it. */
    BORDER,
    OTHER
  }

  /** A line of a diff, and the number of the file that it belongs to. */
  private record Line(int number, String text, Role role, int file) {
    String unmarked() {
      return role == Role.ADDED ? text.replaceFirst("\\+", " ") : text;
    }

    String code() {
      return STRING_OR_COMMENT.matcher(unmarked()).replaceAll("");
    }

    boolean addsCode() {
      return role == Role.ADDED && !code().isBlank();
    }

    boolean isOnNewSide() {
      return role == Role.ADDED || role == Role.CONTEXT;
    }
  }

  /** Where a function is cut by the border of a hunk, and whether the diff adds code to it. */
  private record Gap(Line line, boolean isInChange) {
    Diagnostic diagnostic() {
      return new Diagnostic(line.number, 1, line.text, MISSING);
    }
  }

  private PastedText() {}

  /** The texts that may be meant, the likeliest first; none if nothing was recognised. */
  static List<Reading> readings(String pasted) {
    String text = TerminalColours.strip(pasted);
    List<Line> lines = lines(text);
    if (lines.stream().anyMatch(line -> line.role == Role.REMOVED)
        || lines.stream()
            .noneMatch(line -> line.role == Role.ADDED && !line.unmarked().isBlank())) {
      return text.equals(pasted)
          ? List.of()
          : List.of(new Reading(text, List.of(), Optional.empty()));
    }
    List<Reading> readings = new ArrayList<>();
    if (gaps(lines, line -> line.role == Role.ADDED).isEmpty()) {
      readings.add(addedLines(lines));
    }
    List<Gap> gaps = gaps(lines, Line::isOnNewSide);
    Optional<Gap> inChange = gaps.stream().filter(Gap::isInChange).findFirst();
    // A gap in mere context does not explain why the added lines cannot be read.
    if (gaps.isEmpty() || inChange.isPresent() || readings.isEmpty()) {
      readings.add(
          new Reading(
              join(lines, Line::isOnNewSide),
              List.of("This is a diff; its new side was read."),
              inChange.or(() -> gaps.stream().findFirst()).map(Gap::diagnostic)));
    }
    return readings;
  }

  private static List<Line> lines(String text) {
    List<Line> lines = new ArrayList<>();
    int files = 0;
    // What precedes the first file of a patch is its description.
    boolean isIr = text.lines().noneMatch(FILE.asMatchPredicate());
    for (String line : text.lines().toList()) {
      Matcher file = FILE.matcher(line);
      Matcher marked = MARKED.matcher(line);
      Role role = Role.CONTEXT;
      if (file.matches()) {
        isIr = Objects.requireNonNullElse(file.group(1), line).strip().endsWith(".ll");
        files++;
        role = Role.BORDER;
      } else if (!isIr) {
        role = Role.OTHER;
      } else if (HEADER.matcher(line).matches()) {
        role = line.strip().startsWith("@@") ? Role.BORDER : Role.OTHER;
      } else if (marked.matches()) {
        role = marked.group(1).equals("+") ? Role.ADDED : Role.REMOVED;
      }
      lines.add(new Line(lines.size() + 1, line, role, files));
    }
    return lines;
  }

  /** What added code means depends on the target of its file. */
  private static Reading addedLines(List<Line> lines) {
    Set<Integer> files = lines.stream().filter(Line::addsCode).map(Line::file).collect(toSet());
    Predicate<Line> isTarget =
        line ->
            line.role == Role.CONTEXT
                && files.contains(line.file)
                && TARGET.matcher(line.text).matches();
    return new Reading(
        join(lines, isTarget.or(line -> line.role == Role.ADDED)),
        List.of(
            "This is a diff; only the lines that it adds%s were read."
                .formatted(lines.stream().anyMatch(isTarget) ? " and its target" : "")),
        Optional.empty());
  }

  /** The places where the braces of some lines do not pair up within a hunk. */
  private static List<Gap> gaps(List<Line> lines, Predicate<Line> wanted) {
    List<Gap> gaps = new ArrayList<>();
    boolean hasHunks = lines.stream().anyMatch(line -> line.role == Role.BORDER);
    long depth = 0;
    boolean isChanged = false;
    for (Line line : lines) {
      boolean closes = false;
      if (wanted.test(line)) {
        String code = line.code();
        isChanged = line.addsCode() || (isChanged && !code.strip().startsWith("define "));
        closes = code.contains("}");
        depth += code.chars().filter(c -> c == '{').count();
        depth -= code.chars().filter(c -> c == '}').count();
      }
      boolean endsHunk = line.role == Role.BORDER || line.number == lines.size();
      if (hasHunks && (depth < 0 || (depth > 0 && endsHunk))) {
        gaps.add(new Gap(line, isChanged));
        depth = 0;
      }
      isChanged &= !endsHunk && !(closes && depth == 0);
    }
    return gaps;
  }

  private static String join(List<Line> lines, Predicate<Line> wanted) {
    return lines.stream()
        .map(line -> wanted.test(line) ? line.unmarked() : "")
        .collect(joining("\n"));
  }
}
