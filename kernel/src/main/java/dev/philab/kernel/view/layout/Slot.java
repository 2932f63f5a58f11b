package dev.philab.kernel.view.layout;

import static java.util.Objects.requireNonNull;

import dev.philab.kernel.view.graph.Edge;
import dev.philab.kernel.view.graph.Node;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The room that a node needs in all of its states, and the places where its edges attach. */
final class Slot {
  private static final int ARRIVAL_SPACING = 18;
  private static final int LABEL_SPACING = 8;

  private final Map<Edge.Key, Integer> labelWidths = new LinkedHashMap<>();
  private final Set<Arrival> arrivals = new LinkedHashSet<>();
  private int boxWidth;
  private int boxHeight;

  void hold(Node node) {
    boxWidth = Math.max(boxWidth, Metrics.width(node));
    boxHeight = Math.max(boxHeight, Metrics.height(node));
  }

  void depart(Edge edge) {
    labelWidths.merge(edge.key(), Metrics.labelWidth(edge.caption()), Math::max);
  }

  void arrive(Arrival arrival) {
    arrivals.add(arrival);
  }

  /** Even, so that the middle is a whole pixel. */
  int width() {
    int width =
        Math.max(boxWidth, Math.max(labelsWidth(), (arrivals.size() + 1) * ARRIVAL_SPACING));
    return width + width % 2;
  }

  /** The height of the box and of the labels on the side that edges leave. */
  int height() {
    return boxHeight + labelsHeight();
  }

  private int labelsHeight() {
    boolean labelled = labelWidths.values().stream().anyMatch(width -> width > 0);
    return labelled ? Metrics.LABEL_GAP + Metrics.LABEL_HEIGHT : 0;
  }

  /** How far from the left side each edge leaves, from left to right. */
  Map<Edge.Key, Integer> departures() {
    List<Edge.Key> edges = new ArrayList<>(labelWidths.keySet());
    edges.sort(Comparator.comparing(Edge.Key::kind));
    if (labelsHeight() == 0 && edges.size() <= 3) {
      return fromTheMiddle(edges, Side.RIGHT);
    }
    double spare = (double) (width() - labelsWidth()) / edges.size();
    Map<Edge.Key, Integer> offsets = new LinkedHashMap<>();
    double left = 0;
    for (Edge.Key edge : edges) {
      double share = requireNonNull(labelWidths.get(edge)) + LABEL_SPACING + spare;
      offsets.put(edge, (int) Math.round(left + share / 2));
      left += share;
    }
    return offsets;
  }

  /** How far from the left side edges arrive: forward edges in the middle, back edges beside. */
  Map<Arrival, Integer> arrivals(Side backEdges) {
    List<Arrival> ordered = new ArrayList<>(arrivals);
    ordered.sort(Comparator.comparing(Arrival::course).thenComparing(Arrival::look));
    return fromTheMiddle(ordered, backEdges);
  }

  /** With their first edges in the middle, a chain of nodes makes a straight column. */
  private <T> Map<T, Integer> fromTheMiddle(List<T> ends, Side side) {
    int step = Math.min(ARRIVAL_SPACING, width() / 2 / Math.max(1, ends.size()));
    Map<T, Integer> offsets = new LinkedHashMap<>();
    for (T end : ends) {
      offsets.put(end, width() / 2 + offsets.size() * (side == Side.LEFT ? -step : step));
    }
    return offsets;
  }

  private int labelsWidth() {
    return labelWidths.values().stream().mapToInt(width -> width + LABEL_SPACING).sum();
  }

  enum Side {
    LEFT,
    RIGHT
  }
}
