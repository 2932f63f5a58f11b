package dev.philab.kernel.view.markup;

import dev.philab.support.Interrupts;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/**
 * One line of a listing or of a node. The factories make every character of it visible.
 *
 * @param origin the same in two versions of a line, such as those of one instruction; or nothing
 */
public record Line(List<Span> spans, Mark mark, String origin) {
  private static final String INDENT = "    ";

  public Line {
    spans = List.copyOf(spans);
  }

  public Line(List<Span> spans, Mark mark) {
    this(spans, mark, "");
  }

  /** A highlighted line of LLVM assembly. */
  public static Line code(String text) {
    return new Line(Highlighter.spans(Escape.visible(text)), Mark.NONE);
  }

  /** A line in a single ink. */
  public static Line of(String text, Ink ink) {
    return new Line(List.of(new Span(Escape.visible(text), ink)), Mark.NONE);
  }

  public Line marked(Mark newMark) {
    return newMark == mark ? this : new Line(spans, newMark, origin);
  }

  public Line from(String newOrigin) {
    return new Line(spans, mark, newOrigin);
  }

  /** This line with the mentions of another that has the same text. */
  public Line namingAs(Line other) {
    List<Span> named = new ArrayList<>();
    Iterator<Span> others = other.spans.iterator();
    Mention mention = null;
    int otherEnd = 0;
    int start = 0;
    for (Span span : spans) {
      while (otherEnd <= start && others.hasNext()) {
        Span next = others.next();
        mention = next.mention();
        otherEnd += next.text().length();
      }
      named.add(span.mention() == null || mention == null ? span : span.naming(mention));
      start += span.text().length();
    }
    return new Line(named, mark, origin);
  }

  public String text() {
    return Span.join(spans);
  }

  /** Whether all of the text is printable ASCII. */
  public boolean isAscii() {
    for (int i = 0; i < spans.size(); i++) {
      if (!Columns.isAscii(spans.get(i).text())) {
        return false;
      }
    }
    return true;
  }

  /** The cells of a monospaced font that the text fills. */
  public int columns() {
    int columns = 0;
    for (int i = 0; i < spans.size(); i++) {
      columns += Columns.of(spans.get(i).text());
    }
    return columns;
  }

  /**
   * This line in at most {@code maxRows} rows of {@code width} columns, the later ones indented. If
   * that is too little room, the last row ends with an ellipsis.
   */
  public List<Line> wrapped(int width, int maxRows) {
    Interrupts.poll();
    if (columns() <= width) {
      return List.of(this);
    }
    String text = text();
    List<Line> rows = new ArrayList<>();
    int start = 0;
    do {
      String indent = rows.isEmpty() ? "" : INDENT;
      String rest = text.substring(start);
      int room = width - indent.length();
      boolean fits = Columns.fitting(rest, room) == rest.length();
      int end = start + (fits ? rest.length() : breakIn(rest, room - 1));
      List<Span> row = slice(start, end);
      if (!indent.isEmpty()) {
        row.add(0, new Span(indent, Ink.PLAIN));
      }
      if (!fits && rows.size() == maxRows - 1) {
        row.add(new Span("…", Ink.COMMENT));
      }
      rows.add(new Line(row, mark));
      start = end;
    } while (start < text.length() && rows.size() < maxRows);
    return rows;
  }

  /** Breaks between a PHI's entries if it can, else between operands, else between words. */
  private static int breakIn(String text, int room) {
    int limit = Columns.fitting(text, room);
    for (String gap : List.of("], ", "},", ", ", " ", "(")) {
      int end = text.lastIndexOf(gap, limit - gap.length()) + gap.length();
      if (end > limit / 3 + gap.length()) {
        return end;
      }
    }
    return limit;
  }

  private List<Span> slice(int from, int to) {
    List<Span> slice = new ArrayList<>();
    int offset = 0;
    for (Span span : spans) {
      int start = Math.max(from - offset, 0);
      int end = Math.min(to - offset, span.text().length());
      if (start < end) {
        slice.add(span.part(start, end));
      }
      offset += span.text().length();
    }
    return slice;
  }
}
