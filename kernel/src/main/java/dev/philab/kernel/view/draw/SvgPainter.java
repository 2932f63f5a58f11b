package dev.philab.kernel.view.draw;

import static java.util.stream.Collectors.joining;

import dev.philab.kernel.view.graph.Graph;
import dev.philab.kernel.view.graph.Node;
import dev.philab.kernel.view.graph.Region;
import dev.philab.kernel.view.layout.Box;
import dev.philab.kernel.view.layout.Layout;
import dev.philab.kernel.view.layout.Metrics;
import dev.philab.kernel.view.layout.Point;
import dev.philab.kernel.view.markup.Ink;
import dev.philab.kernel.view.markup.Line;
import dev.philab.kernel.view.markup.Mark;
import dev.philab.kernel.view.markup.Mention;
import dev.philab.kernel.view.markup.Span;
import dev.philab.support.Interrupts;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;

/** Draws the states that one layout was made for. A node that several have is drawn once. */
public final class SvgPainter {
  private static final int MARGIN = 14;
  private static final int HEADING = 26;
  private static final int PANEL_GAP = 28;
  private static final int MIN_FOOTER_ROOM = 380;
  private static final int MAX_FOOTER_ROOM = 1100;

  /** So many pixels of its block, above and below the line at hand, come into view with it. */
  private static final int CONTEXT = 110;

  private static final String STYLE =
      new Canvas()
          .start("style")
          .characters(
              ".philab text{white-space:pre}.philab .s{font-size:11px}.philab .l{fill:#fff;stroke:#b6bdc5}"
                  + (".philab .edge{fill:none;" + Stroke.PLAIN.css() + "}")
                  + LinePainter.styles())
          .end()
          .markup();

  private record Placed(Box box, String markup) {}

  private final Layout layout;
  private final EdgePainter edges;
  private final IdentityHashMap<Node, Placed> nodes = new IdentityHashMap<>();
  private final StringBuilder buffer = new StringBuilder();

  public SvgPainter(Layout layout) {
    this.layout = layout;
    edges = new EdgePainter(layout);
  }

  /** One picture, with these states side by side. */
  public Svg paint(List<Graph> panels) {
    int panelWidth = layout.width();
    for (Graph panel : panels) {
      panelWidth = Math.max(panelWidth, Metrics.codeWidth(panel.title()));
    }
    int pitch = panelWidth + PANEL_GAP;
    Box scene =
        new Box(
            0,
            0,
            panels.size() * pitch - PANEL_GAP + 2 * MARGIN,
            2 * MARGIN + HEADING + layout.height());
    List<String> body = new ArrayList<>();
    Box focus = scene;
    for (int i = 0; i < panels.size(); i++) {
      int left = MARGIN + i * pitch;
      if (i > 0) {
        Box rule = new Box(left - PANEL_GAP / 2, MARGIN, 1, scene.height() - 2 * MARGIN);
        body.add(new Canvas().rect(rule).with("class", "rule").with("fill", "#d0d7de").markup());
      }
      Point origin = new Point(left + (panelWidth - layout.width()) / 2, MARGIN + HEADING);
      body.add(title(panels.get(i), left));
      paint(panels.get(i), origin, body);
      focus = panels.get(i).nodes().isEmpty() ? focus : focus(panels.get(i), origin);
    }
    return framed(panels, scene, focus, body);
  }

  /** A footer that is wider than the scene widens the picture to both sides, so no node moves. */
  private Svg framed(List<Graph> panels, Box scene, Box focus, List<String> body) {
    int room = Math.min(MAX_FOOTER_ROOM, Math.max(MIN_FOOTER_ROOM, scene.width() - 2 * MARGIN));
    Footer footer = new Footer(panels, room);
    int width = Math.max(scene.width(), footer.width() + 2 * MARGIN);
    int height = scene.height() + (footer.height() == 0 ? 0 : footer.height() + 6);
    Box all = new Box((scene.width() - width) / 2, 0, width, height);
    String description = panels.stream().map(SvgPainter::describe).collect(joining(" "));

    Canvas root = new Canvas(buffer).start("svg").with("xmlns", "http://www.w3.org/2000/svg");
    root.with("class", "philab").with("width", width).with("height", height);
    root.with("viewBox", numbers(all)).with("role", "img").with("xml:space", "preserve");
    root.with("fill", Ink.PLAIN.onWhite()).with("text-rendering", "geometricPrecision");
    root.with("font-family", "Menlo,DejaVu Sans Mono,Consolas,monospace").with("font-size", 12);
    root.with("data-scene", numbers(scene)).with("data-focus", numbers(focus));
    List<String> lines = new ArrayList<>(List.of(root.markup()));
    lines.add(new Canvas().start("title").characters(description).end().markup());
    lines.add(STYLE);
    lines.add(new Canvas().rect(all).with("rx", 6).with("fill", "#fff").markup());
    lines.addAll(body);
    if (footer.height() > 0) {
      Canvas canvas =
          new Canvas(buffer).group(all.x() + MARGIN, scene.height() - 4).with("class", "footer");
      footer.paint(canvas);
      lines.add(canvas.end().markup());
    }
    lines.add("</svg>");
    return new Svg(lines, width, height, scene, description);
  }

  private static String numbers(Box box) {
    return box.x() + " " + box.y() + " " + box.width() + " " + box.height();
  }

  private static String describe(Graph graph) {
    return graph.title()
        + ". Nodes: "
        + graph.nodes().size()
        + ", edges: "
        + graph.visibleEdges().size()
        + ".";
  }

  /** A title that is a function's signature defines the arguments. */
  private String title(Graph graph, int left) {
    List<Span> spans = new ArrayList<>();
    for (Span span : Line.code(graph.title()).spans()) {
      Span plain = new Span(span.text(), Ink.PLAIN);
      spans.add(
          span.text().startsWith("%") ? plain.naming(Mention.definition(span.text())) : plain);
    }
    Canvas canvas =
        new Canvas(buffer).group(left, MARGIN).with("class", "heading").with("font-weight", "bold");
    LinePainter.paint(canvas, new Line(spans, Mark.NONE), 0, 10);
    return canvas.end().markup();
  }

  private void paint(Graph graph, Point origin, List<String> out) {
    for (Region region : graph.regions()) {
      layout.frame(region, graph).ifPresent(frame -> out.add(frame(region, frame, origin)));
    }
    edges.paint(graph, origin, out);
    for (Node node : graph.nodes()) {
      Interrupts.poll();
      Box box = moved(layout.box(node), origin);
      Placed placed = nodes.get(node);
      if (placed == null || !placed.box.equals(box)) {
        placed = new Placed(box, NodePainter.paint(new Canvas(buffer), node, box));
        nodes.put(node, placed);
      }
      out.add(placed.markup);
    }
  }

  private static String frame(Region region, Layout.Frame frame, Point origin) {
    Box box = moved(frame.box(), origin);
    Canvas canvas = new Canvas().start("g").rect(box).with("rx", 10).with("stroke", "#b4c3ee");
    canvas.with("fill", frame.depth() % 2 == 1 ? "#f3f6ff" : "#e5ebfd");
    return canvas
        .smallText(origin.x() + frame.labelX(), box.y() + 14, region.label(), "#3553c9")
        .end()
        .markup();
  }

  /**
   * Where the picture opens: the line that it is about with some of its block, or a block's top.
   */
  private Box focus(Graph graph, Point origin) {
    Node node = graph.focused();
    Box box = moved(layout.box(node), origin);
    int line = NodePainter.lineTop(node.focusedLine());
    int top = Math.max(0, line - CONTEXT);
    int bottom = Math.min(box.height(), line + Metrics.LINE_HEIGHT + CONTEXT);
    return new Box(box.x(), box.y() + top, box.width(), bottom - top);
  }

  private static Box moved(Box box, Point by) {
    return new Box(box.x() + by.x(), box.y() + by.y(), box.width(), box.height());
  }
}
