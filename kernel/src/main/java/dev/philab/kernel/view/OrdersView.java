package dev.philab.kernel.view;

import static java.util.stream.Collectors.joining;

import dev.philab.experiment.orders.Dependencies;
import dev.philab.experiment.orders.Histogram;
import dev.philab.ir.IrModule;
import dev.philab.ir.Phi;
import dev.philab.kernel.view.draw.Plot;
import dev.philab.kernel.view.graph.Edge;
import dev.philab.kernel.view.graph.Graph;
import dev.philab.kernel.view.graph.Node;
import dev.philab.kernel.view.graph.Region;
import dev.philab.kernel.view.markup.Ink;
import dev.philab.kernel.view.markup.Line;
import dev.philab.kernel.view.markup.Mark;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The outcomes of all removal orders, and the dependencies behind them. */
public final class OrdersView {
  private static final int MAX_DIGITS = 24;
  private static final int MAX_NODES = 60;
  private static final int MAX_ENTRIES = 4;
  private static final int MAX_CONSTRAINTS = 20;
  private static final MathContext ROUGHLY = new MathContext(3);

  private OrdersView() {}

  /** Which picture of {@code %orders} a file gets. */
  public enum Saved {
    HISTOGRAM,
    /** The dependencies, unless they are too many to draw. */
    GRAPH
  }

  /** A table and a chart. The table's exports have whole numbers and a witness. */
  public static Figure histogram(Histogram histogram, String policy, Saved picture) {
    List<Phi> candidates = histogram.outcomes().get(0).witness();
    BigInteger total = histogram.total();
    String orders =
        histogram.exact() && total.equals(BigInteger.ONE)
            ? "the one order"
            : (histogram.exact() ? "all " : "a random sample of ") + number(total) + " orders";
    String title =
        "%s on %s of %s".formatted(policy, orders, Prose.count(candidates.size(), "candidate"));
    Table shown = new Table(title, "removed", "orders", "share").alignRight("orders", "share");
    Table data =
        new Table(title, "function", "policy", "removed", "orders", "share", "exact", "witness");
    for (Histogram.Outcome outcome : histogram.outcomes()) {
      shown.row(outcome.removed(), number(outcome.orders()), percent(outcome.orders(), total));
      data.row(
          candidates.get(0).function().symbol().name(),
          policy,
          outcome.removed(),
          outcome.orders(),
          share(outcome.orders(), total),
          histogram.exact(),
          outcome.witness());
    }
    if (!histogram.exact()) {
      shown.note("There are too many orders to count, and a sample can miss a rare outcome.");
    }
    Figure table = shown.figureSavedAs(data);
    Figure chart = Chart.titled(title).with(plot(histogram)).figure();
    // The text of the chart would only repeat that of the table.
    Figure both = Figure.stack(List.of(table, chart)).withText(table::text);
    return picture == Saved.HISTOGRAM || candidates.size() > MAX_NODES ? both : both.savedAs(table);
  }

  /** A number of PHIs that no order removes leaves a gap. */
  private static Plot plot(Histogram histogram) {
    BigInteger total = histogram.total();
    int fewest = histogram.outcomes().get(0).removed();
    List<Plot.Bar> bars = new ArrayList<>();
    for (Histogram.Outcome outcome : histogram.outcomes()) {
      while (fewest + bars.size() < outcome.removed()) {
        bars.add(new Plot.Bar(String.valueOf(fewest + bars.size()), 0, ""));
      }
      bars.add(
          new Plot.Bar(
              String.valueOf(outcome.removed()),
              Math.max(Double.MIN_NORMAL, 100 * share(outcome.orders(), total)),
              percent(outcome.orders(), total)));
    }
    return new Plot.Bins("", "PHIs removed", "% of the orders", bars, Plot.highest(bars));
  }

  /** Users above what they use, so that a good order reads from the top down. */
  public static Figure dependencies(IrModule module, Dependencies dependencies) {
    List<Phi> candidates = dependencies.candidates();
    if (candidates.size() > MAX_NODES) {
      return Figure.ofText(
          "The dependencies are drawn for up to %d candidates. These have %s."
              .formatted(MAX_NODES, Prose.count(dependencies.cycles().size(), "cycle")));
    }
    return Pictures.of(graph(module, dependencies));
  }

  /** The "this before that" constraints, one to a line. */
  public static String constraints(Dependencies dependencies) {
    List<Dependencies.Constraint> all = dependencies.constraints();
    int removable = dependencies.removable().size();
    if (all.isEmpty()) {
      return "One pass forward removes " + Prose.count(removable, "PHI") + " in any order.";
    }
    return "One pass forward removes the most, %d, exactly if it takes".formatted(removable)
        + all.stream()
            .limit(MAX_CONSTRAINTS)
            .map(each -> "\n  " + each.first() + " before " + each.then())
            .collect(joining())
        + (all.size() > MAX_CONSTRAINTS
            ? "\n  and so on, for " + Prose.count(all.size() - MAX_CONSTRAINTS, "more use")
            : "");
  }

  private static Graph graph(IrModule module, Dependencies dependencies) {
    List<Node> nodes = new ArrayList<>();
    List<Edge> edges = new ArrayList<>();
    for (Phi phi : dependencies.usersFirst()) {
      nodes.add(node(dependencies, phi, entries(module, phi)));
      for (Phi used : dependencies.operands(phi)) {
        edges.add(edge(dependencies, phi, used));
      }
    }
    List<Region> regions =
        dependencies.cycles().stream()
            .map(cycle -> cycle.stream().map(Phi::toString).toList())
            .map(members -> new Region(members.get(0), "cycle", members))
            .toList();
    return Graph.of("Which candidate uses which", Graph.Arrows.DOWN, nodes, edges)
        .withRegions(regions)
        .explaining(Mark.REMOVED, "goes once its users have gone")
        .explaining(Mark.MARKED, "dead, but held by a cycle")
        .explaining(Mark.DEFINITION, "held by a user that is no candidate");
  }

  private static Node node(Dependencies dependencies, Phi phi, List<Line> code) {
    List<Line> lines = new ArrayList<>(code);
    dependencies.outsideUsers(phi).stream()
        .findFirst()
        .ifPresent(user -> lines.add(Line.of("used by " + user, Ink.NOTE)));
    Mark mark =
        switch (dependencies.fate(phi)) {
          case REMOVABLE -> Mark.REMOVED;
          case HELD_BY_CYCLE -> Mark.MARKED;
          case HELD_FROM_OUTSIDE -> Mark.DEFINITION;
        };
    List<Line> wrapped = lines.stream().flatMap(line -> line.wrapped(48, 2).stream()).toList();
    return Node.of(phi.toString(), wrapped).withRemark("in " + Code.name(phi.block())).marked(mark);
  }

  private static Edge edge(Dependencies dependencies, Phi user, Phi used) {
    String label = dependencies.fate(used) == Dependencies.Fate.REMOVABLE ? "before" : "uses";
    Edge edge = Edge.of(user.toString(), used.toString(), Edge.Kind.FLOW, label);
    boolean closesCycle =
        dependencies.cycles().stream()
            .anyMatch(cycle -> cycle.contains(used) && cycle.indexOf(used) <= cycle.indexOf(user));
    return closesCycle ? edge.back() : edge;
  }

  private static List<Line> entries(IrModule module, Phi phi) {
    List<Line> lines = new ArrayList<>();
    for (int i = 0; i < Math.min(phi.incomingCount(), MAX_ENTRIES); i++) {
      lines.add(
          Line.code(
              "[ %s, %s ]"
                  .formatted(phi.incomingValue(i).reference(module), phi.incomingBlock(i))));
    }
    if (phi.incomingCount() > MAX_ENTRIES) {
      lines.add(Line.of("and " + (phi.incomingCount() - MAX_ENTRIES) + " more", Ink.COMMENT));
    }
    return lines;
  }

  private static double share(BigInteger part, BigInteger whole) {
    return new BigDecimal(part).divide(new BigDecimal(whole), MathContext.DECIMAL64).doubleValue();
  }

  private static String percent(BigInteger part, BigInteger whole) {
    BigDecimal share =
        new BigDecimal(part)
            .divide(new BigDecimal(whole), ROUGHLY)
            .stripTrailingZeros()
            .scaleByPowerOfTen(2);
    return (share.scale() < 0 ? share.toPlainString() : share.toString()) + "%";
  }

  private static String number(BigInteger count) {
    return count.toString().length() > MAX_DIGITS
        ? new BigDecimal(count).round(ROUGHLY).toString()
        : String.format(Locale.ROOT, "%,d", count);
  }
}
