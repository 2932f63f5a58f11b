package dev.philab.kernel.view.draw;

import dev.philab.kernel.view.graph.Node;
import dev.philab.kernel.view.layout.Box;
import dev.philab.kernel.view.layout.Metrics;
import dev.philab.kernel.view.markup.Ink;
import dev.philab.kernel.view.markup.Line;
import dev.philab.kernel.view.markup.Mark;
import dev.philab.support.Interrupts;
import java.util.List;

/** Draws a node: a title bar over lines of code. */
final class NodePainter {
  private static final int RADIUS = 5;

  private NodePainter() {}

  static String paint(Canvas canvas, Node node, Box box) {
    // The origin is where text starts, so that no line has to say so.
    canvas.group(box.x() + Metrics.GUTTER, box.y());
    canvas.with(
        "class",
        "box def"
            + (node.isMarked() ? " marked" : "")
            + (node.mark() == Mark.REMOVED ? " gone" : ""));
    LinePainter.facts(canvas.with("data-key", node.mention().key()), node.mention());
    Box outline = new Box(-Metrics.GUTTER, 0, box.width(), box.height());
    canvas.rect(outline).with("rx", RADIUS).with("fill", barColour(node));
    outline(canvas, node.mark());
    if (node.mark() == Mark.DIMMED) {
      canvas.start("g").with("opacity", "0.62");
    }
    title(canvas, node, box.width());
    if (!node.lines().isEmpty()) {
      body(canvas, node.lines(), outline);
    }
    if (node.mark() == Mark.DIMMED) {
      canvas.end();
    }
    return canvas.end().markup();
  }

  private static void outline(Canvas canvas, Mark mark) {
    canvas.with("stroke", mark == Mark.NONE ? "#7d8793" : mark.colour());
    if (mark == Mark.DIMMED) {
      canvas.with("stroke-dasharray", "4 3");
    } else if (mark != Mark.NONE) {
      canvas.with("stroke-width", 2);
    }
  }

  static String barColour(Node node) {
    if (node.mark() != Mark.NONE) {
      return node.mark().tint();
    }
    return switch (node.tone()) {
      case NEUTRAL -> "#e6ebf1";
      case WRITE -> "#ffe2c7";
      case READ -> "#d8eef7";
      case MERGE -> "#e9defa";
    };
  }

  private static void title(Canvas canvas, Node node, int width) {
    int length = Metrics.codeWidth(node.heading());
    boolean alone = node.lines().isEmpty() && node.remark().isEmpty();
    canvas.text(alone ? (width - length) / 2 - Metrics.GUTTER : 0, 15, node.heading(), length);
    canvas.with("class", LinePainter.className(Ink.LABEL)).characters(node.heading()).end();
    if (!node.remark().isEmpty()) {
      int x = width - Metrics.GUTTER - Metrics.MARGIN - Metrics.smallWidth(node.remark());
      canvas.smallText(x, 15, node.remark(), Mark.NONE.colour());
    }
  }

  private static void body(Canvas canvas, List<Line> lines, Box outline) {
    int left = outline.x() + 1;
    int width = outline.width() - 2;
    int height = outline.height() - Metrics.TITLE_HEIGHT - 1;
    canvas
        .rect(new Box(left, Metrics.TITLE_HEIGHT, width, height))
        .with("rx", 4)
        .with("fill", "#fff");
    for (int i = 0; i < lines.size(); i++) {
      Interrupts.poll();
      Mark mark = lines.get(i).mark();
      int top = lineTop(i);
      if (mark != Mark.NONE) {
        canvas.rect(new Box(left, top, width, Metrics.LINE_HEIGHT)).with("fill", mark.tint());
        canvas.text(left + 3, top + 12, mark.sign(), 8).with("fill", mark.colour());
        canvas.with("font-weight", "bold").characters(mark.sign()).end();
      }
      LinePainter.paint(canvas, lines.get(i), 0, top + 12);
    }
  }

  /** How far below the top of its node the line with this index starts. */
  static int lineTop(int index) {
    return Metrics.TITLE_HEIGHT + Metrics.LEADING + index * Metrics.LINE_HEIGHT;
  }
}
