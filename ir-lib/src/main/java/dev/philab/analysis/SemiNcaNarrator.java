package dev.philab.analysis;

import dev.philab.analysis.internal.PreorderTree;
import dev.philab.analysis.internal.SemiNca;
import dev.philab.ir.BasicBlock;
import dev.philab.trace.Action;
import dev.philab.trace.Event;
import dev.philab.trace.Tracer;
import java.util.List;
import java.util.function.IntFunction;

/** Puts the steps of {@link SemiNca} into words. As there, a vertex is its number in preorder. */
final class SemiNcaNarrator implements SemiNca.Listener {
  private static final int MAX_NOTES = 100;

  private final Tracer tracer;
  private final FlowGraph graph;
  private final String relation;

  /** The node of the graph for each vertex. The one after the blocks is the virtual exit. */
  private final int[] nodes;

  /** The relation is "dominator" or, for a search against the edges, "post-dominator". */
  SemiNcaNarrator(Tracer tracer, FlowGraph graph, String relation, PreorderTree search) {
    this.tracer = tracer;
    this.graph = graph;
    this.relation = relation;
    this.nodes = search.preorder();
  }

  @Override
  public void numbered(int w, int parent) {
    tracer.report(
        Action.VISITED,
        () -> {
          String sentence =
              "The depth-first search reaches %s from %s, and gives it the number %s.";
          return noting(
              Event.about(block(w), sentence, block(w), name(parent), w),
              w,
              v -> v <= w ? "#" + v : "");
        });
  }

  @Override
  public void semidominator(int w, int[] semi) {
    tracer.report(
        Action.VISITED,
        () -> {
          String sentence =
              "The semidominator of %s is %s: no lower number has a path to it through higher numbers only.";
          return noting(
              Event.about(block(w), sentence, name(w), name(semi[w])),
              w,
              v -> "#" + v + (v >= w ? ", semi #" + semi[v] : ""));
        });
  }

  @Override
  public void immediate(int w, int parent, int[] semi, int[] idom) {
    tracer.report(
        Action.FOUND,
        () -> {
          String why =
              parent == semi[w]
                  ? "both its parent in the search and its semidominator"
                  : "the nearest common ancestor of its parent "
                      + name(parent)
                      + " and its semidominator "
                      + name(semi[w]);
          Event event =
              Event.about(
                  block(w),
                  "The immediate %s of %s is %s, %s.",
                  relation,
                  name(w),
                  name(idom[w]),
                  why);
          return noting(
              event,
              w,
              v -> "#" + v + (v == 0 ? "" : v <= w ? ", below #" + idom[v] : ", semi #" + semi[v]));
        });
  }

  /** In a large function only the vertices around {@code w} get a note. */
  private Event noting(Event event, int w, IntFunction<String> note) {
    Event noted = event;
    for (int v = Math.max(0, w - MAX_NOTES); v < Math.min(nodes.length, w + MAX_NOTES); v++) {
      if (nodes[v] < graph.size() && !note.apply(v).isEmpty()) {
        noted = noted.noting(List.of(block(v)), note.apply(v));
      }
    }
    return noted;
  }

  private BasicBlock block(int vertex) {
    return graph.block(nodes[vertex]);
  }

  private String name(int vertex) {
    return (nodes[vertex] < graph.size() ? block(vertex) : "the virtual exit")
        + " (#"
        + vertex
        + ")";
  }
}
