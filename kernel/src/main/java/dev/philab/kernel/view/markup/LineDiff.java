package dev.philab.kernel.view.markup;

import static dev.philab.kernel.view.markup.Alignment.align;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Two versions of a block's lines in one list. A line that is in both with other operands stands
 * once, marked {@code CHANGED}, with each old operand before the new one.
 */
public final class LineDiff {
  private static final Pattern WORD = Pattern.compile("[%@]?\"[^\"]*+\"|[^\\s,()\\[\\]{}]++|.");

  /** It stands between an old operand and the new one, and belongs to neither side. */
  private static final Span GAP = new Span(" ", Ink.PLAIN).changed(Mark.CHANGED);

  private LineDiff() {}

  public static List<Line> merge(List<Line> before, List<Line> after) {
    List<Line> lines = new ArrayList<>();
    align(
        before,
        after,
        Line::text,
        (old, same) -> lines.add(same),
        (gone, come) -> replace(gone, come, lines));
    return lines;
  }

  /** A merged line as one side has it: without the spans that only the other side has. */
  public static Line without(Line line, Mark other) {
    return line.mark() == Mark.CHANGED
        ? new Line(
            line.spans().stream()
                .filter(s -> s.change() != other && s.change() != Mark.CHANGED)
                .toList(),
            Mark.CHANGED)
        : line;
  }

  private static void replace(List<Line> gone, List<Line> come, List<Line> lines) {
    align(
        gone,
        come,
        line -> line.origin().isEmpty() ? line.text() : line.origin(),
        (old, current) -> lines.addAll(changed(old, current)),
        (removed, added) -> {
          removed.forEach(line -> lines.add(line.marked(Mark.REMOVED)));
          added.forEach(line -> lines.add(line.marked(Mark.ADDED)));
        });
  }

  /** One line; or both, if so much is replaced that one line would be harder to read. */
  private static List<Line> changed(Line old, Line current) {
    if (old.text().equals(current.text())) {
      return List.of(current);
    }
    if (opcode(old).equals(opcode(current))) {
      List<Span> spans = new ArrayList<>();
      compare(phrases(old), phrases(current), spans);
      if (Math.min(count(spans, Mark.REMOVED), count(spans, Mark.ADDED))
          <= count(spans, Mark.NONE)) {
        return List.of(new Line(joined(spans), Mark.CHANGED));
      }
    }
    return List.of(old.marked(Mark.REMOVED), current.marked(Mark.ADDED));
  }

  private static int count(List<Span> words, Mark change) {
    int count = 0;
    for (Span word : words) {
      count += word.change() == change && !word.text().isBlank() ? 1 : 0;
    }
    return count;
  }

  private static String opcode(Line line) {
    for (Span span : line.spans()) {
      if (span.ink() == Ink.OPCODE) {
        return span.text().strip();
      }
    }
    return "";
  }

  /** Phrases come and go whole. Where one takes the place of another, their words are compared. */
  private static void compare(List<List<Span>> before, List<List<Span>> after, List<Span> out) {
    align(
        before,
        after,
        Span::join,
        (old, same) -> out.addAll(same),
        (removed, added) -> {
          if (removed.size() == 1 && added.size() == 1 && removed.get(0).size() > 1) {
            compare(oneByOne(removed.get(0)), oneByOne(added.get(0)), out);
            return;
          }
          removed.forEach(phrase -> phrase.forEach(word -> out.add(word.changed(Mark.REMOVED))));
          if (!removed.isEmpty() && !added.isEmpty()) {
            out.add(GAP);
          }
          added.forEach(phrase -> phrase.forEach(word -> out.add(word.changed(Mark.ADDED))));
        });
  }

  private static List<List<Span>> oneByOne(List<Span> words) {
    return words.stream().map(List::of).toList();
  }

  /** A phrase is a word, or all within brackets or braces, such as an entry of a PHI. */
  private static List<List<Span>> phrases(Line line) {
    List<List<Span>> phrases = new ArrayList<>();
    int depth = 0;
    Matcher word = WORD.matcher("");
    for (Span span : line.spans()) {
      for (word.reset(span.text()); word.find(); ) {
        if (depth == 0) {
          phrases.add(new ArrayList<>(1));
        }
        Span part = span.part(word.start(), word.end());
        phrases.get(phrases.size() - 1).add(part);
        switch (part.text()) {
          case "[", "{" -> depth++;
          case "]", "}" -> depth = Math.max(0, depth - 1);
          default -> {}
        }
      }
    }
    return phrases;
  }

  /** Joins neighbours that look alike, which keeps the markup short. */
  private static List<Span> joined(List<Span> words) {
    List<Span> spans = new ArrayList<>();
    for (Span word : words) {
      int last = spans.size() - 1;
      if (last >= 0 && looksAlike(spans.get(last), word)) {
        spans.set(
            last,
            new Span(spans.get(last).text().concat(word.text()), word.ink(), null, word.change()));
      } else {
        spans.add(word);
      }
    }
    return spans;
  }

  private static boolean looksAlike(Span one, Span other) {
    return one.mention() == null
        && other.mention() == null
        && one.ink() == other.ink()
        && one.change() == other.change();
  }
}
