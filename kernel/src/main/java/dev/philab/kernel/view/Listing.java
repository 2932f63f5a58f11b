package dev.philab.kernel.view;

import static java.util.stream.Collectors.joining;

import dev.philab.kernel.view.markup.Columns;
import dev.philab.kernel.view.markup.Html;
import dev.philab.kernel.view.markup.Ink;
import dev.philab.kernel.view.markup.Line;
import dev.philab.support.Interrupts;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** Makes figures of lines of code. */
public final class Listing {
  /** More lines than this scroll. */
  private static final int MAX_LINES_UNBOXED = 100;

  /** Colours make the HTML five times as long, and the notebook slow to open. */
  private static final int MAX_LINES_COLOURED = 3000;

  private static final int MAX_CHARS = 4_000_000;
  private static final int MAX_COLUMNS = 2000;

  private Listing() {}

  /** Highlighted LLVM assembly. A very long text is cut, with a note. */
  public static Figure ofIr(String assembly) {
    List<String> lines = assembly.lines().toList();
    return of(
        lines, Line::code, "--fn NAME shows one function, and %save writes everything", List.of());
  }

  /** Commands or names for the reader to copy, among some words about them. */
  public static Figure ofCommands(List<String> lines) {
    return new Figure(
        new Figure.Forms(
            () -> String.join("\n", lines), () -> Html.output(Html.wholeWords(lines)), null),
        Map.of());
  }

  /**
   * Lines in a style of the caller's, which must keep their text.
   *
   * @param advice how to see what was cut
   * @param notes sentences below the lines, which are never cut off
   */
  static Figure of(
      List<String> lines, Function<String, Line> style, String advice, List<String> notes) {
    List<String> shown = new ArrayList<>();
    for (int chars = 0; shown.size() < lines.size() && chars < MAX_CHARS; ) {
      Interrupts.poll();
      String text = Columns.shorten(lines.get(shown.size()), MAX_COLUMNS);
      shown.add(text);
      chars += text.length() + 1;
    }
    List<String> below = new ArrayList<>();
    if (shown.size() < lines.size()) {
      below.add(
          "; showing the first " + shown.size() + " of " + lines.size() + " lines; " + advice);
    }
    notes.forEach(note -> below.add("; " + Columns.shorten(note, MAX_COLUMNS)));
    return new Figure(
        new Figure.Forms(
            () -> Stream.concat(shown.stream(), below.stream()).collect(joining("\n")),
            () -> Html.output(html(shown, style, below)),
            null),
        Map.of());
  }

  private static List<String> html(
      List<String> texts, Function<String, Line> style, List<String> notes) {
    List<Line> lines = new ArrayList<>();
    for (String text : texts) {
      Interrupts.poll();
      Line line = style.apply(text);
      lines.add(
          lines.size() < MAX_LINES_COLOURED ? line : Line.of(text, Ink.PLAIN).marked(line.mark()));
    }
    List<Line> below = notes.stream().map(note -> Line.of(note, Ink.NOTE)).toList();
    if (lines.size() > MAX_LINES_UNBOXED) {
      return List.of(
          Html.scrolling(Html.listing(lines)), below.isEmpty() ? "" : Html.listing(below));
    }
    lines.addAll(below);
    return List.of(Html.listing(lines));
  }
}
