package dev.philab.kernel.view.layout;

import dev.philab.kernel.view.graph.Node;
import dev.philab.kernel.view.markup.Columns;
import dev.philab.kernel.view.markup.Line;

/**
 * The sizes on which layout and drawing agree. No font is measured: drawing fits each line into the
 * width that is reckoned here.
 */
public final class Metrics {
  public static final int LINE_HEIGHT = 16;
  public static final int TITLE_HEIGHT = 22;
  public static final int LABEL_HEIGHT = 15;

  /** Between the left side of a node and its text; the signs of marked lines stand here. */
  public static final int GUTTER = 15;

  /** Between the right side of a node and its text. */
  public static final int MARGIN = 9;

  /** Above the first line of a node and below the last. */
  public static final int LEADING = 4;

  /** Between a node and the labels of the edges that leave it. */
  public static final int LABEL_GAP = 4;

  private Metrics() {}

  /** The width of text in a 12 pixel monospaced font, whose cells are 0.6 em wide. */
  public static int codeWidth(String text) {
    return codeWidth(Columns.of(text));
  }

  public static int codeWidth(int columns) {
    return (columns * 72 + 9) / 10;
  }

  /** The width of text in the 11 pixel font of labels and remarks. */
  public static int smallWidth(String text) {
    return (Columns.of(text) * 66 + 9) / 10;
  }

  /** The width of the tag on an edge. */
  public static int labelWidth(String caption) {
    return caption.isEmpty() ? 0 : smallWidth(caption) + 10;
  }

  static int width(Node node) {
    int widest = codeWidth(node.heading());
    if (!node.remark().isEmpty()) {
      widest += 12 + smallWidth(node.remark());
    }
    for (Line line : node.lines()) {
      widest = Math.max(widest, codeWidth(line.columns()));
    }
    return GUTTER + widest + (node.lines().isEmpty() ? GUTTER : MARGIN);
  }

  static int height(Node node) {
    int lines = node.lines().size();
    return TITLE_HEIGHT + (lines == 0 ? 0 : lines * LINE_HEIGHT + 2 * LEADING);
  }
}
