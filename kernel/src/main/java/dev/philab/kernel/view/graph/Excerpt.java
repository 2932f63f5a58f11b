package dev.philab.kernel.view.graph;

import dev.philab.kernel.view.markup.Mark;
import dev.philab.support.Interrupts;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Cuts a graph that is too large to draw down to the surroundings of some nodes. */
public final class Excerpt {
  /** Layout time grows with edges, and a computed goto can join every block to every other. */
  private static final int EDGES_PER_NODE = 10;

  /** A node's neighbours outside the excerpt are named if they are no more than this. */
  private static final int MAX_NAMED = 3;

  private static final String STUB = "…";

  private final Graph graph;
  private final Map<String, List<Edge>> leaving = new HashMap<>();
  private final Map<String, List<Edge>> arriving = new HashMap<>();
  private final Set<String> kept = new HashSet<>();

  /**
   * Keeps up to {@code limit} nodes: the seeds in their order, then the nearest others. If those
   * are too few, the graph's other parts follow.
   */
  public Excerpt(Graph graph, List<String> seeds, int limit) {
    this.graph = graph;
    for (Edge edge : graph.edges()) {
      leaving.computeIfAbsent(edge.from(), id -> new ArrayList<>()).add(edge);
      arriving.computeIfAbsent(edge.to(), id -> new ArrayList<>()).add(edge);
    }
    Deque<String> queue = new ArrayDeque<>(seeds);
    Iterator<Node> others = graph.nodes().iterator();
    int edges = 0;
    while (kept.size() < limit
        && edges < limit * EDGES_PER_NODE
        && (!queue.isEmpty() || others.hasNext())) {
      Interrupts.poll();
      String id = queue.isEmpty() ? others.next().id() : queue.remove();
      if (kept.add(id)) {
        for (String neighbour : neighbours(id)) {
          if (kept.contains(neighbour)) {
            edges++;
          } else {
            queue.add(neighbour);
          }
        }
      }
    }
  }

  /** Successors and predecessors in turn, so that a wide switch does not crowd out the way in. */
  private List<String> neighbours(String id) {
    List<Edge> out = leaving.getOrDefault(id, List.of());
    List<Edge> in = arriving.getOrDefault(id, List.of());
    List<String> neighbours = new ArrayList<>();
    for (int i = 0; i < Math.max(out.size(), in.size()); i++) {
      if (i < out.size()) {
        neighbours.add(out.get(i).to());
      }
      if (i < in.size()) {
        neighbours.add(in.get(i).from());
      }
    }
    return neighbours;
  }

  public boolean keeps(String id) {
    return kept.contains(id);
  }

  /**
   * The graph if it is kept whole. Otherwise the kept nodes among stubs for their neighbours, with
   * a note such as "Showing the 2000 of 3000 blocks nearest to entry."
   */
  public Graph stated(String nodes, String centre) {
    return kept.size() == graph.nodes().size()
        ? graph
        : graph()
            .noting(
                "Showing the "
                    + kept.size()
                    + " of "
                    + graph.nodes().size()
                    + " "
                    + nodes
                    + " nearest to "
                    + centre
                    + ".");
  }

  /**
   * The kept nodes, and dimmed stubs without lines for the other ends of their edges. No regions.
   */
  private Graph graph() {
    List<Edge> edges = new ArrayList<>();
    Set<String> named = new HashSet<>();
    Map<String, Node> crowds = new HashMap<>();
    for (Node node : graph.nodes()) {
      String id = node.id();
      if (keeps(id)) {
        List<Edge> out = leaving.getOrDefault(id, List.of());
        out.stream().filter(edge -> keeps(edge.to())).forEach(edges::add);
        List<Edge> cutOut = out.stream().filter(edge -> !keeps(edge.to())).toList();
        List<Edge> cutIn =
            arriving.getOrDefault(id, List.of()).stream()
                .filter(edge -> !keeps(edge.from()))
                .toList();
        if (cutOut.size() > MAX_NAMED) {
          crowds.put(after(id), crowd(after(id), cutOut));
          edges.add(Edge.of(id, after(id), cutOut.get(0).kind().look(), ""));
        } else {
          edges.addAll(cutOut);
          cutOut.forEach(edge -> named.add(edge.to()));
        }
        if (cutIn.size() > MAX_NAMED) {
          crowds.put(before(id), crowd(before(id), cutIn));
          edges.add(Edge.of(before(id), id, cutIn.get(0).kind().look(), ""));
        } else {
          edges.addAll(cutIn);
          cutIn.forEach(edge -> named.add(edge.from()));
        }
      }
    }
    return graph.withContent(nodes(named, crowds), edges).withRegions(List.of());
  }

  /** In the graph's order, so that the first is still one that belongs on top. */
  private List<Node> nodes(Set<String> named, Map<String, Node> crowds) {
    boolean down = graph.arrows() == Graph.Arrows.DOWN;
    List<Node> nodes = new ArrayList<>();
    for (Node node : graph.nodes()) {
      String id = node.id();
      if (keeps(id)) {
        Optional.ofNullable(crowds.get(down ? before(id) : after(id))).ifPresent(nodes::add);
        nodes.add(node);
        Optional.ofNullable(crowds.get(down ? after(id) : before(id))).ifPresent(nodes::add);
      } else if (named.contains(id)) {
        nodes.add(node.withLines(List.of()).withRemark(STUB).marked(Mark.DIMMED));
      }
    }
    return nodes;
  }

  private static Node crowd(String id, List<Edge> edges) {
    return new Node(id, edges.size() + " more", STUB, List.of(), Node.Tone.NEUTRAL, Mark.DIMMED);
  }

  /** Whether a node of {@link #stated} only stands for what was left out. */
  public static boolean isStub(Node node) {
    return node.remark().equals(STUB);
  }

  /** For the stub of many nodes, the kept node that they are next to; for others, the id itself. */
  public static String anchor(String id) {
    return id.strip();
  }

  // The ids that views choose are printed names, and so hold no line feed.
  private static String before(String id) {
    return "\n" + id;
  }

  private static String after(String id) {
    return id + "\n";
  }
}
