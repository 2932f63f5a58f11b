package dev.philab.kernel.view.draw;

import dev.philab.kernel.view.layout.Metrics;
import dev.philab.kernel.view.markup.Columns;
import dev.philab.kernel.view.markup.Ink;
import dev.philab.kernel.view.markup.Line;
import dev.philab.kernel.view.markup.Mark;
import dev.philab.kernel.view.markup.Mention;
import dev.philab.kernel.view.markup.Span;
import java.util.Locale;

/** Writes a line of code, with a class for each ink and the keys that the script follows. */
final class LinePainter {
  private LinePainter() {}

  /** The rules for the classes of spans. */
  static String styles() {
    StringBuilder css = new StringBuilder();
    for (Ink ink : Ink.values()) {
      if (ink != Ink.PLAIN) {
        css.append(".philab .").append(className(ink)).append("{fill:").append(ink.onWhite());
        css.append(ink.isBold() ? ";font-weight:bold}" : "}");
      }
    }
    return css
        + (".philab .old{text-decoration:line-through;fill:" + Mark.REMOVED.colour() + "}")
        + (".philab .new{text-decoration:underline;font-weight:bold;fill:"
            + Mark.ADDED.colour()
            + "}");
  }

  static String className(Ink ink) {
    return switch (ink) {
      case PLAIN -> "";
      case OPCODE -> "o";
      case TYPE -> "t";
      case CONSTANT -> "c";
      case GLOBAL -> "g";
      case LABEL -> "b";
      case COMMENT -> "m";
      case NOTE -> "n";
    };
  }

  static void paint(Canvas canvas, Line line, int left, int baseline) {
    if (line.isAscii()) {
      canvas.text(left, baseline, "", 0);
      for (Span span : line.spans()) {
        String classes = classes(span, line.mark());
        if (classes.isEmpty()) {
          canvas.characters(span.text());
        } else {
          finish(canvas.start("tspan"), span, classes);
        }
      }
      canvas.end();
      return;
    }
    // Each span gets its own place, so that no font's widths can push the line out of its box.
    int columns = 0;
    for (Span span : line.spans()) {
      canvas.text(
          left + Metrics.codeWidth(columns), baseline, span.text(), Metrics.codeWidth(span.text()));
      finish(canvas, span, classes(span, line.mark()));
      columns += Columns.of(span.text());
    }
  }

  private static String classes(Span span, Mark line) {
    String classes = className(span.ink());
    if (span.change() == Mark.ADDED || span.change() == Mark.REMOVED) {
      classes = span.change() == Mark.ADDED ? "new" : "old";
    }
    if (span.mention() != null) {
      boolean isGone = line == Mark.REMOVED || span.change() == Mark.REMOVED;
      String role =
          span.mention().role() == Mention.Role.DEF
              ? (isGone ? "def gone" : "def")
              : (isGone ? "use gone" : "use");
      return classes.isEmpty() ? role : classes + " " + role;
    }
    return classes;
  }

  private static void finish(Canvas canvas, Span span, String classes) {
    if (!classes.isEmpty()) {
      canvas.with("class", classes);
    }
    if (span.mention() != null) {
      // Most keys are just what the span says.
      if (!span.mention().key().equals(span.text())) {
        canvas.with("data-key", span.mention().key());
      }
      facts(canvas, span.mention());
    }
    canvas.characters(span.text()).end();
  }

  static void facts(Canvas canvas, Mention mention) {
    if (!mention.facts().isEmpty()) {
      mention
          .facts()
          .forEach(
              (fact, value) -> canvas.with("data-" + fact.name().toLowerCase(Locale.ROOT), value));
    }
  }
}
