package dev.philab.kernel.view;

import static java.util.stream.Collectors.joining;

import dev.philab.ir.GlobalSymbol;
import dev.philab.ir.IrModule;
import dev.philab.kernel.view.draw.Svg;
import dev.philab.kernel.view.graph.Graph;
import dev.philab.kernel.view.markup.Columns;
import dev.philab.kernel.view.markup.Escape;
import dev.philab.kernel.view.markup.Html;
import dev.philab.kernel.view.markup.Mark;
import dev.philab.kernel.view.page.Slide;
import dev.philab.kernel.view.page.Slideshow;
import dev.philab.kernel.view.page.Viewer;
import dev.philab.trace.Action;
import dev.philab.trace.Decision;
import dev.philab.trace.Event;
import dev.philab.trace.Step;
import dev.philab.trace.Trace;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A trace as a stepper, or its decisions as a table. */
public final class TraceView {
  /** The most steps that one output shows. */
  public static final int MAX_STEPS = 80;

  private static final int MAX_VARIABLES = 12;
  private static final int MAX_ENTRIES = 16;
  private static final int MAX_SENTENCE_COLUMNS = 600;

  private static final List<Map.Entry<Mark, String>> MEANINGS =
      List.of(
          Map.entry(Mark.MARKED, "this step"),
          Map.entry(Mark.DEFINITION, "also involved"),
          Map.entry(Mark.ADDED, "placed"),
          Map.entry(Mark.REMOVED, "erased"));
  private static final String LEGEND =
      "<div style=\"font-size:85%\">"
          + Html.paragraph(
              MEANINGS.stream()
                  .map(each -> each.getKey().signed(each.getValue()))
                  .collect(joining("; ")))
          + "</div>";

  private TraceView() {}

  /**
   * The first of the steps that the trace has kept. The module gives the context for printing them.
   */
  public static Figure stepper(IrModule module, Trace trace) {
    List<Step> steps = trace.steps().stream().limit(MAX_STEPS).toList();
    if (steps.isEmpty()) {
      return Figure.ofText(
          trace.count() == 0
              ? "No step was reported, so there is none to show."
              : "The run ends before that range: it has "
                  + Prose.count(trace.count(), "step")
                  + ".");
    }
    Optional<Step> result =
        steps.size() == trace.steps().size() ? trace.result() : Optional.empty();
    List<Step> drawn = Stream.concat(steps.stream(), result.stream()).toList();
    List<Graph> graphs = StepGraphs.of(module, drawn);
    List<Svg> pictures = pictures(drawn, graphs);
    List<Slide> slides = new ArrayList<>();
    String note =
        cutNote(steps.get(0).number(), steps.get(steps.size() - 1).number(), trace.count());
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < steps.size(); i++) {
      Slide page = slide(steps.get(i), trace, pictures.get(i));
      slides.add(page);
      if (i == 0 || !heading(steps.get(i)).equals(heading(steps.get(i - 1)))) {
        text.append(Escape.visible(heading(steps.get(i)))).append('\n');
      }
      text.append(
          String.format(
              Locale.ROOT, "%4d. %s\n", steps.get(i).number(), Escape.visible(page.sentence())));
      page.state()
          .forEach(row -> text.append("      " + Escape.visible(String.join(": ", row)) + "\n"));
    }
    result.ifPresent(
        last ->
            slides.add(
                new Slide(
                    last.title() + ", result",
                    last.event().sentence(),
                    List.of(),
                    pictures.get(steps.size()))));
    Slideshow show = new Slideshow("", Slideshow.Control.SLIDER, slides, 0);
    Supplier<Figure> first = () -> Pictures.of(captioned(graphs.get(0), slides.get(0)));
    return new Figure(
        new Figure.Forms(
            () -> (text + note).strip(),
            () -> Viewer.html(List.of(show), List.of(LEGEND, Html.paragraph(note))),
            null),
        Map.of(".svg", () -> first.get().export(".svg"), ".dot", () -> first.get().export(".dot")));
  }

  /** Each function gets its own layout, though its blocks may have the names of another's. */
  private static List<Svg> pictures(List<Step> steps, List<Graph> graphs) {
    List<Svg> pictures = new ArrayList<>();
    for (int end = 1; end <= steps.size(); end++) {
      GlobalSymbol function = steps.get(end - 1).function().symbol();
      if (end == steps.size() || !steps.get(end).function().symbol().equals(function)) {
        pictures.addAll(SharedLayout.draw(graphs.subList(pictures.size(), end)));
      }
    }
    return pictures;
  }

  /** A step that is saved alone must say in its picture what the stepper says around it. */
  private static Graph captioned(Graph step, Slide slide) {
    Graph graph = step.noting(slide.label() + ". " + slide.sentence());
    for (List<String> row : slide.state()) {
      graph = graph.noting(String.join(": ", row));
    }
    for (Map.Entry<Mark, String> meaning : MEANINGS) {
      graph = graph.explaining(meaning.getKey(), meaning.getValue());
    }
    return graph;
  }

  /** What was decided and why, without the steps that only looked. */
  public static Figure explanation(Trace trace) {
    List<Decision> decisions = trace.decisions();
    boolean manyRuns = decisions.stream().map(TraceView::heading).distinct().count() > 1;
    Table table =
        manyRuns
            ? new Table("Decisions", "step", "in", "action", "subject", "why")
            : new Table(
                decisions.isEmpty() ? "Decisions" : "Decisions of " + heading(decisions.get(0)),
                "step",
                "action",
                "subject",
                "why");
    for (Decision each : decisions) {
      List<Object> cells =
          new ArrayList<>(
              List.of(each.number(), each.action().toString(), each.subject(), each.sentence()));
      if (manyRuns) {
        cells.add(1, heading(each));
      }
      table.row(cells.toArray());
    }
    int made = trace.count() - trace.count(Action.VISITED);
    if (made > decisions.size()) {
      table.note("These are the first " + decisions.size() + " of " + made + " decisions.");
    }
    return decisions.isEmpty() ? Figure.ofText("No decision was reported.") : table.figure();
  }

  private static String heading(Step step) {
    return step.title() + " on " + step.function();
  }

  private static String heading(Decision decision) {
    return decision.title() + " on " + decision.function();
  }

  private static Slide slide(Step step, Trace trace, Svg picture) {
    List<Event.Variable> all = step.event().state();
    // Where there is not room for all, those that hold something say more.
    List<Event.Variable> shown =
        all.stream()
            .filter(variable -> all.size() <= MAX_VARIABLES || !variable.entries().isEmpty())
            .limit(MAX_VARIABLES)
            .toList();
    List<List<String>> state = new ArrayList<>();
    shown.forEach(variable -> state.add(List.of(variable.name(), entries(variable.entries()))));
    if (shown.size() < all.size()) {
      state.add(List.of("not shown", (all.size() - shown.size()) + " more"));
    }
    return new Slide(
        step.title() + ", step " + step.number() + " of " + trace.count(),
        Columns.shorten(step.event().sentence(), MAX_SENTENCE_COLUMNS),
        state,
        picture);
  }

  /** A long list loses its middle, since a queue is read at one end and a stack at the other. */
  private static String entries(List<String> entries) {
    if (entries.size() <= MAX_ENTRIES) {
      return entries.isEmpty() ? "(empty)" : String.join(", ", entries);
    }
    int half = MAX_ENTRIES / 2;
    return entries(entries.subList(0, half))
        + ", ("
        + (entries.size() - 2 * half)
        + " more), "
        + entries(entries.subList(entries.size() - half, entries.size()));
  }

  private static String cutNote(int first, int last, int total) {
    if (first == 1 && last == total) {
      return "";
    }
    String shown = "Showing steps " + first + " to " + last + " of " + total + ".";
    return last == total
        ? shown
        : shown
            + " --steps "
            + (last + 1)
            + "-"
            + Math.min(total, last + MAX_STEPS)
            + " shows the next ones.";
  }
}
