package dev.philab.kernel.view.graph;

import dev.philab.kernel.view.markup.Columns;
import dev.philab.kernel.view.markup.Escape;
import dev.philab.kernel.view.markup.Mark;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * One state of a picture.
 *
 * @param nodes the first is drawn on top
 * @param edges without a cycle once the back edges are turned round, or some will run astray
 * @param regions nested or disjoint, each before those within it
 * @param legend what the marks mean here; only those that occur are shown
 * @param notes sentences under the picture, such as what was left out
 * @param focus the id of the node on which the picture opens, or nothing
 */
public record Graph(
    String title,
    Arrows arrows,
    List<Node> nodes,
    List<Edge> edges,
    List<Region> regions,
    Map<Mark, String> legend,
    List<String> notes,
    String focus) {

  /** Where forward edges point: down like control flow, or up like a use to its definition. */
  public enum Arrows {
    DOWN,
    UP
  }

  public Graph {
    title = Columns.shorten(title, 80);
    nodes = List.copyOf(nodes);
    edges = List.copyOf(edges);
    regions = List.copyOf(regions);
    legend = Collections.unmodifiableMap(new TreeMap<>(legend));
    notes = List.copyOf(notes);
  }

  private Graph checked() {
    Set<String> ids = new HashSet<>();
    for (Node node : nodes) {
      if (!ids.add(node.id())) {
        throw new IllegalArgumentException("two nodes have the id " + node.id());
      }
    }
    for (Edge edge : edges) {
      if (!ids.contains(edge.from()) || !ids.contains(edge.to())) {
        throw new IllegalArgumentException("an end of " + edge.key() + " is not in the graph");
      }
    }
    return this;
  }

  /** A graph without regions, legend or notes. */
  public static Graph of(String title, Arrows arrows, List<Node> nodes, List<Edge> edges) {
    return new Graph(title, arrows, nodes, edges, List.of(), Map.of(), List.of(), "").checked();
  }

  public Graph withTitle(String newTitle) {
    return new Graph(newTitle, arrows, nodes, edges, regions, legend, notes, focus);
  }

  public Graph withContent(List<Node> newNodes, List<Edge> newEdges) {
    return new Graph(title, arrows, newNodes, newEdges, regions, legend, notes, focus).checked();
  }

  public Graph withRegions(List<Region> newRegions) {
    return new Graph(title, arrows, nodes, edges, newRegions, legend, notes, focus);
  }

  public Graph openingOn(String id) {
    return new Graph(title, arrows, nodes, edges, regions, legend, notes, id);
  }

  /** The focus, or else the first node that is marked, or else the first of all. */
  public Node focused() {
    return nodes.stream()
        .filter(node -> node.id().equals(focus))
        .findFirst()
        .or(() -> nodes.stream().filter(Node::isMarked).findFirst())
        .orElse(nodes.get(0));
  }

  /** This graph with one more entry in its legend. */
  public Graph explaining(Mark mark, String meaning) {
    Map<Mark, String> longer = new TreeMap<>(legend);
    longer.put(mark, Columns.shorten(meaning, 60));
    return new Graph(title, arrows, nodes, edges, regions, longer, notes, focus);
  }

  /** This graph with one more note. */
  public Graph noting(String note) {
    List<String> longer = Stream.concat(notes.stream(), Stream.of(Escape.visible(note))).toList();
    return new Graph(title, arrows, nodes, edges, regions, legend, longer, focus);
  }

  /** The edges that are drawn. */
  public List<Edge> visibleEdges() {
    return edges.stream().filter(edge -> edge.kind() != Edge.Kind.ORDER).toList();
  }

  /** The entries of the legend whose marks occur. */
  public Map<Mark, String> legendInUse() {
    Set<Mark> used = EnumSet.noneOf(Mark.class);
    for (Node node : nodes) {
      used.add(node.mark());
      node.lines().forEach(line -> used.add(line.mark()));
    }
    edges.forEach(edge -> used.add(edge.mark()));
    Map<Mark, String> inUse = new TreeMap<>(legend);
    inUse.keySet().retainAll(used);
    return inUse;
  }
}
