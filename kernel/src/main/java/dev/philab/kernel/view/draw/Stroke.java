package dev.philab.kernel.view.draw;

import dev.philab.kernel.view.graph.Edge;
import dev.philab.kernel.view.markup.Mark;

/**
 * The look of an edge. Kinds differ in their dashes, and a mark makes an edge heavier.
 *
 * @param meaning its entry in the legend; empty if it needs none
 */
record Stroke(String colour, double width, String dashes, String meaning) {
  /** That of most edges, which the style sheet gives them. */
  static final Stroke PLAIN = new Stroke(Mark.NONE.colour(), 1.3, "", "");

  static Stroke of(Edge edge) {
    Stroke plain = unmarked(edge);
    return switch (edge.mark()) {
      case NONE -> plain;
      case DIMMED -> new Stroke("#b6bdc5", plain.width, plain.dashes, plain.meaning);
      default -> new Stroke(edge.mark().colour(), 2.6, plain.dashes, plain.meaning);
    };
  }

  static Stroke unmarked(Edge edge) {
    String grey = Mark.NONE.colour();
    if (edge.isBack() && edge.kind() != Edge.Kind.CLOBBER) {
      boolean operand = edge.kind() == Edge.Kind.DEFINING;
      return new Stroke("#3553c9", 1.6, "6 3", operand ? "operand along a back edge" : "back edge");
    }
    return switch (edge.kind()) {
      case TRUE, FLOW, FALSE, PARENT, ORDER -> PLAIN;
      case UNWIND -> new Stroke(grey, 1.3, "2 3", "");
      case DEFINING -> new Stroke(grey, 1.3, "", "defining access");
      case CLOBBER -> new Stroke("#c2410c", 2.2, "2 3", "clobbering access");
    };
  }

  /** Writes a path in this stroke. */
  Canvas draw(Canvas canvas, String path) {
    canvas.leaf("path").with("class", "edge").with("d", path);
    boolean isPlain = colour.equals(PLAIN.colour) && width == PLAIN.width && dashes.isEmpty();
    return isPlain ? canvas : canvas.with("style", css());
  }

  String css() {
    return "stroke:"
        + colour
        + ";stroke-width:"
        + width
        + (dashes.isEmpty() ? "" : ";stroke-dasharray:" + dashes);
  }
}
