package dev.philab.kernel.view;

import static java.util.stream.Collectors.joining;

import dev.philab.internal.Threads;
import dev.philab.kernel.view.draw.Dot;
import dev.philab.kernel.view.draw.GraphText;
import dev.philab.kernel.view.draw.Svg;
import dev.philab.kernel.view.graph.Edge;
import dev.philab.kernel.view.graph.Graph;
import dev.philab.kernel.view.graph.Node;
import dev.philab.kernel.view.graph.Region;
import dev.philab.kernel.view.layout.Layout;
import dev.philab.kernel.view.markup.Line;
import dev.philab.kernel.view.page.Viewer;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Makes figures of graphs. */
public final class Pictures {
  /** The blocks or accesses in one picture. Of more, an excerpt is shown. */
  static final int MAX_NODES = 2000;

  private Pictures() {}

  /**
   * Draws a small graph on a daemon thread, so that the first real picture finds the code loaded.
   */
  public static void warmUp() {
    Threads.daemon("philab-warm-up", () -> of(sample()).display()).start();
  }

  /** The picture of one graph. */
  static Figure of(Graph graph) {
    return of(List.of(graph), Layout.of(List.of(graph)));
  }

  /** Some of the states that a layout was made for, side by side. */
  static Figure of(List<Graph> panels, Layout layout) {
    Svg svg = Svg.of(panels, layout);
    return new Figure(
        new Figure.Forms(
            () -> panels.stream().map(GraphText::of).collect(joining("\n\n")),
            () -> Viewer.html(svg),
            svg::xml),
        Map.of(".svg", svg::xml, ".dot", () -> Dot.of(panels)));
  }

  private static Graph sample() {
    List<Node> nodes =
        Stream.of("entry", "head", "body", "exit")
            .map(name -> Node.of(name, List.of(Line.code("%x = add i32 %y, 1"))))
            .toList();
    List<Edge> edges =
        List.of(
            Edge.of("entry", "head", Edge.Kind.FLOW, ""),
            Edge.of("head", "body", Edge.Kind.TRUE, "true"),
            Edge.of("head", "exit", Edge.Kind.FALSE, "false"),
            Edge.of("body", "head", Edge.Kind.FLOW, "").back());
    return Graph.of("sample", Graph.Arrows.DOWN, nodes, edges)
        .withRegions(List.of(new Region("head", "loop", List.of("head", "body"))));
  }
}
