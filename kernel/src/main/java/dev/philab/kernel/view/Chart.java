package dev.philab.kernel.view;

import static java.util.stream.Collectors.joining;

import dev.philab.kernel.view.draw.ChartPainter;
import dev.philab.kernel.view.draw.Plot;
import dev.philab.kernel.view.draw.Svg;
import dev.philab.kernel.view.markup.Escape;
import dev.philab.kernel.view.markup.Html;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Bars and histograms, one under the other. {@link Table} makes them from its columns. */
public final class Chart {
  private static final int MAX_BARS = 500;
  private static final int MAX_HISTOGRAMS = 100;

  private final String title;
  private final List<Plot> plots;

  private Chart(String title, List<Plot> plots) {
    this.title = title;
    this.plots = plots;
  }

  /** A chart with no panel yet. The title may be empty. */
  public static Chart titled(String title) {
    return new Chart(title, List.of());
  }

  /** This chart with one more panel. */
  public Chart with(Plot plot) {
    if (plot instanceof Plot.Bars && plot.bars().size() > MAX_BARS) {
      throw new IllegalArgumentException(
          "%d bars are more than the %d that are drawn; a histogram takes any number of rows"
              .formatted(plot.bars().size(), MAX_BARS));
    }
    return new Chart(title, Stream.concat(plots.stream(), Stream.of(plot)).toList());
  }

  /** This chart with a histogram for each named group of values. They share their axes. */
  public Chart withHistograms(String xAxis, String yAxis, Map<String, List<Double>> groups) {
    if (groups.size() > MAX_HISTOGRAMS) {
      throw new IllegalArgumentException(
          "%d histograms are more than the %d that are drawn"
              .formatted(groups.size(), MAX_HISTOGRAMS));
    }
    List<Double> all = groups.values().stream().flatMap(List::stream).toList();
    Binning binning = Binning.of(all);
    Map<String, List<Plot.Bar>> counts = new LinkedHashMap<>();
    groups.forEach((name, values) -> counts.put(name, binning.count(values, all)));
    double highest = counts.values().stream().mapToDouble(Plot::highest).max().orElse(0);
    List<Plot> more = new ArrayList<>(plots);
    counts.forEach(
        (name, bars) ->
            more.add(new Plot.Bins(name, xAxis + binning.remark(), yAxis, bars, highest)));
    return new Chart(title, List.copyOf(more));
  }

  /** The picture, which is saved as SVG, PNG or PDF. */
  public Figure figure() {
    Svg svg = ChartPainter.paint(title, plots);
    String text =
        Stream.concat(Stream.of(title), plots.stream().map(Chart::text))
            .filter(line -> !line.isEmpty())
            .map(Escape::visible)
            .collect(joining("\n"));
    Supplier<String> html =
        () -> Html.output(Html.image(svg.xml(), svg.width(), svg.description()));
    return new Figure(new Figure.Forms(() -> text, html, svg::xml), Map.of(".svg", svg::xml));
  }

  private static String text(Plot plot) {
    String name = plot.title();
    if (plot instanceof Plot.Bins bins) {
      name += (name.isEmpty() ? "" : ", ") + bins.yAxis() + " by " + bins.xAxis();
    }
    return plot.bars().stream()
        .map(bar -> bar.label() + ": " + bar.caption())
        .collect(joining("; ", name + ". ", ""));
  }
}
