package dev.philab.kernel.view.layout;

import dev.philab.kernel.view.graph.Edge;
import dev.philab.kernel.view.graph.Graph;
import dev.philab.kernel.view.graph.Node;
import dev.philab.kernel.view.graph.Region;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Places for everything in one or more states of a graph. A node has the same corner and width in
 * each state, and an edge the same route.
 */
public final class Layout {
  private final Arrangement arrangement;
  private final Graph.Arrows arrows;

  /**
   * The place of a region.
   *
   * @param labelX where its label starts, on the top side
   * @param depth 1 for an outermost region
   */
  public record Frame(Box box, int labelX, int depth) {}

  private Layout(List<Graph> states) {
    arrangement = new Arrangement(states);
    arrows = states.get(0).arrows();
  }

  /** Lays out these states together. */
  public static Layout of(List<Graph> states) {
    return LayoutThread.run(() -> new Layout(states));
  }

  public int width() {
    return arrangement.bounds().width();
  }

  public int height() {
    return arrangement.bounds().height();
  }

  /** The box of a node in one of its states. It touches the side of its slot where edges arrive. */
  public Box box(Node node) {
    Box slot = arrangement.bounds(node.id());
    return oriented(new Box(slot.x(), slot.y(), slot.width(), Metrics.height(node)));
  }

  /** The corners of an edge, which starts on the box that {@code from} has in the state at hand. */
  public List<Point> route(Edge edge, Node from) {
    List<Point> points = new ArrayList<>(arrangement.route(edge.key()));
    int start = arrangement.bounds(from.id()).y() + Metrics.height(from);
    points.set(0, new Point(points.get(0).x(), start));
    List<Point> corners = new ArrayList<>();
    for (Point point : points) {
      Point next = arrows == Graph.Arrows.DOWN ? point : new Point(point.x(), height() - point.y());
      int size = corners.size();
      if (size >= 2 && inLine(corners.get(size - 2), corners.get(size - 1), next)) {
        corners.remove(size - 1);
      }
      corners.add(next);
    }
    return corners;
  }

  private static boolean inLine(Point a, Point b, Point c) {
    return (a.x() == b.x() && b.x() == c.x()) || (a.y() == b.y() && b.y() == c.y());
  }

  /** The frame of a region, unless the states disagree so that it would enclose the wrong nodes. */
  public Optional<Frame> frame(Region region, Graph state) {
    return arrangement
        .level(region, state)
        .map(
            level ->
                new Frame(
                    oriented(level.bounds()),
                    level.bounds().x() + level.labelOffset(),
                    level.depth()));
  }

  private Box oriented(Box box) {
    return arrows == Graph.Arrows.DOWN
        ? box
        : new Box(box.x(), height() - box.bottom(), box.width(), box.height());
  }
}
