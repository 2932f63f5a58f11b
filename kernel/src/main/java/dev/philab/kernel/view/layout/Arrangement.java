package dev.philab.kernel.view.layout;

import static java.util.Objects.requireNonNull;

import dev.philab.kernel.view.graph.Edge;
import dev.philab.kernel.view.graph.Graph;
import dev.philab.kernel.view.graph.Node;
import dev.philab.kernel.view.graph.Overlay;
import dev.philab.kernel.view.graph.Region;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.eclipse.elk.alg.layered.options.LayerConstraint;
import org.eclipse.elk.alg.layered.options.LayeredOptions;
import org.eclipse.elk.core.options.PortSide;
import org.eclipse.elk.graph.ElkNode;
import org.eclipse.elk.graph.ElkPort;

/** The union of some states of a graph, turned into ELK's terms and laid out with arrows down. */
final class Arrangement {
  private final Map<String, Slot> slots = new LinkedHashMap<>();
  private final Map<Edge.Key, Edge> edges = new LinkedHashMap<>();
  private final Level top;
  private final Map<String, Level> regions = new LinkedHashMap<>();
  private final Map<String, Level> homes = new HashMap<>();
  private final Map<String, ElkNode> nodes = new HashMap<>();
  private final Map<Edge.Key, ElkPort> departures = new HashMap<>();
  private final Map<Arrival, ElkPort> arrivals = new HashMap<>();
  private final Map<Edge.Key, List<Supplier<List<Point>>>> legs = new HashMap<>();

  /** Where the states disagree, over a region or the course of an edge, the last one decides. */
  Arrangement(List<Graph> states) {
    top = new Level(states.get(0).arrows());
    List<Graph> lastFirst = new ArrayList<>(states);
    Collections.reverse(lastFirst);
    Overlay.order(states).forEach(id -> slots.put(id, new Slot()));
    lastFirst.forEach(this::reserveRoom);
    nest(lastFirst);
    edges.values().forEach(edge -> slot(edge.to()).arrive(Arrival.of(edge)));
    Map<Level, Integer> leftExits = leftExits();
    boolean up = states.get(0).arrows() == Graph.Arrows.UP;
    slots
        .keySet()
        .forEach(
            id ->
                addNode(
                    id,
                    up || leftExits.getOrDefault(home(id), 0) > 0
                        ? Slot.Side.RIGHT
                        : Slot.Side.LEFT));
    keepOnTop(lastFirst.get(0));
    edges.values().forEach(this::connect);

    List<Level> innermostFirst = new ArrayList<>(regions.values());
    Collections.reverse(innermostFirst);
    innermostFirst.forEach(Level::arrange);
    if (edges.keySet().stream().anyMatch(edge -> edge.kind() == Edge.Kind.ORDER)) {
      top.favourColumns();
    }
    top.arrange();
  }

  private void reserveRoom(Graph state) {
    for (Node node : state.nodes()) {
      slot(node.id()).hold(node);
    }
    for (Edge edge : state.edges()) {
      edges.putIfAbsent(edge.key(), edge);
      slot(edge.from()).depart(edge);
    }
  }

  /** Makes a level of each region of the last state, and gives every node its innermost one. */
  private void nest(List<Graph> lastFirst) {
    for (Region region : lastFirst.get(0).regions()) {
      Level level = new Level(home(region.members().get(0)), Metrics.smallWidth(region.label()));
      regions.put(region.id(), level);
      region.members().forEach(id -> homes.put(id, level));
    }
    // A node that is gone by the end stays in the last region that held it. A block that is merged
    // into another leaves its loop just before it goes, and must not cost all earlier states a
    // frame.
    Set<String> settled = new HashSet<>();
    lastFirst.get(0).nodes().forEach(node -> settled.add(node.id()));
    for (Graph state : lastFirst) {
      for (Region region : state.regions()) {
        Level level = regions.get(region.id());
        if (level != null) {
          region.members().stream()
              .filter(id -> !settled.contains(id))
              .forEach(id -> homes.put(id, level));
        }
      }
      state.regions().stream()
          .filter(region -> regions.containsKey(region.id()))
          .forEach(region -> settled.addAll(region.members()));
    }
  }

  /**
   * By how many the true edges that leave each level outnumber its other exits. Its back edges
   * climb the side with fewer exits, where they cross fewer.
   */
  private Map<Level, Integer> leftExits() {
    Map<Level, Integer> balance = new HashMap<>();
    for (Edge edge : edges.values()) {
      Level from = home(edge.from());
      if (!encloses(from, home(edge.to()))) {
        balance.merge(from, edge.kind() == Edge.Kind.TRUE ? 1 : -1, Integer::sum);
      }
    }
    return balance;
  }

  private static boolean encloses(Level outer, Level inner) {
    Level level = inner;
    while (level.depth() > outer.depth()) {
      level = level.parent();
    }
    return level == outer;
  }

  private void addNode(String id, Slot.Side backEdges) {
    Slot slot = slot(id);
    ElkNode node = home(id).addNode(slot.width(), slot.height());
    nodes.put(id, node);
    slot.arrivals(backEdges)
        .forEach((arrival, x) -> arrivals.put(arrival, Level.addPort(node, PortSide.NORTH, x)));
    slot.departures()
        .forEach((edge, x) -> departures.put(edge, Level.addPort(node, PortSide.SOUTH, x)));
  }

  private void keepOnTop(Graph state) {
    if (state.nodes().isEmpty()) {
      return;
    }
    String first = state.nodes().get(0).id();
    LayerConstraint layer = LayerConstraint.LAST;
    if (state.arrows() == Graph.Arrows.DOWN) {
      // A layer of its own keeps unreachable blocks below the entry, but allows no edge to it.
      boolean entered =
          home(first) != top || edges.keySet().stream().anyMatch(edge -> edge.to().equals(first));
      layer = entered ? LayerConstraint.FIRST : LayerConstraint.FIRST_SEPARATE;
    }
    Level level = home(first);
    if (level == top) {
      requireNonNull(nodes.get(first)).setProperty(LayeredOptions.LAYERING_LAYER_CONSTRAINT, layer);
      return;
    }
    while (level.depth() > 1) {
      level = level.parent();
    }
    level.constrain(layer);
  }

  /** Leads an edge out of the regions that hold only its start, and into those of its end. */
  private void connect(Edge edge) {
    Arrival arrival = Arrival.of(edge);
    int straightness = straightness(edge);
    Level leaving = home(edge.from());
    Level entering = home(edge.to());
    ElkPort from = requireNonNull(departures.get(edge.key()));
    ElkPort to = requireNonNull(arrivals.get(arrival));
    List<Supplier<List<Point>>> way = new ArrayList<>();
    Deque<Supplier<List<Point>>> wayIn = new ArrayDeque<>();
    while (leaving != entering) {
      if (leaving.depth() >= entering.depth()) {
        Level.Gate gate = leaving.exit(arrival);
        way.add(leaving.link(from, gate.inside(), Edge.Course.FORWARD, straightness));
        from = gate.outside();
        leaving = leaving.parent();
      } else {
        Level.Gate gate = entering.entrance(arrival);
        wayIn.addFirst(entering.link(gate.inside(), to, Edge.Course.FORWARD, straightness));
        to = gate.outside();
        entering = entering.parent();
      }
    }
    way.add(leaving.link(from, to, edge.course(), straightness));
    way.addAll(wayIn);
    legs.put(edge.key(), way);
  }

  private static int straightness(Edge edge) {
    if (edge.kind() == Edge.Kind.ORDER) {
      return 50;
    }
    return edge.isBack() || edge.kind() == Edge.Kind.CLOBBER ? 0 : 5;
  }

  private Slot slot(String id) {
    return requireNonNull(slots.get(id), id);
  }

  private Level home(String id) {
    return homes.getOrDefault(id, top);
  }

  Box bounds() {
    return top.bounds();
  }

  Box bounds(String id) {
    return home(id).bounds(requireNonNull(nodes.get(id), id));
  }

  List<Point> route(Edge.Key edge) {
    return requireNonNull(legs.get(edge)).stream().flatMap(leg -> leg.get().stream()).toList();
  }

  /** The level of a region, if it holds just the region's members among the nodes of this state. */
  Optional<Level> level(Region region, Graph state) {
    Set<String> members = new HashSet<>(region.members());
    return Optional.ofNullable(regions.get(region.id()))
        .filter(
            level ->
                state.nodes().stream()
                    .allMatch(
                        node -> members.contains(node.id()) == encloses(level, home(node.id()))));
  }
}
