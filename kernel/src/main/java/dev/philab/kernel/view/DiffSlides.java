package dev.philab.kernel.view;

import dev.philab.diff.ModuleDiff;
import dev.philab.diff.Relabelling;
import dev.philab.ir.Function;
import dev.philab.ir.GlobalSymbol;
import dev.philab.kernel.view.PassHistory.Tally;
import dev.philab.kernel.view.draw.Dot;
import dev.philab.kernel.view.draw.Svg;
import dev.philab.kernel.view.graph.Graph;
import dev.philab.kernel.view.markup.Columns;
import dev.philab.kernel.view.page.Slide;
import dev.philab.kernel.view.page.Slideshow;
import dev.philab.kernel.view.page.Viewer;
import dev.philab.text.IrPrinter;
import dev.philab.trace.Comments;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * The change in one function as slides.
 *
 * @param total the graphs of the slide that shows all of the change, on which the show opens
 */
record DiffSlides(Slideshow show, List<Graph> total) {
  private static final String TOTAL = "total";
  private static final int MAX_EXAMPLE_COLUMNS = 240;

  /** One slide. */
  static DiffSlides of(GlobalSymbol function, String sentence, DiffPicture.Drawing drawing) {
    Slide slide = new Slide(TOTAL, sentence, List.of(), Svg.of(drawing.panels(), drawing.layout()));
    return new DiffSlides(show(function, List.of(slide)), drawing.panels());
  }

  /** A slide for each pass, against the version before it, and one for the total. */
  static DiffSlides of(PassHistory history) {
    PassHistory.Versions versions = history.versions().get();
    List<List<PassHistory.Step>> pictures = history.pictures();
    List<String> labels = new ArrayList<>();
    List<String> sentences = new ArrayList<>();
    List<Graph> graphs = new ArrayList<>();
    Code code = new Code(versions.modules().get(0));
    for (int i = 0; i <= pictures.size(); i++) {
      boolean isTotal = i == pictures.size();
      int from = isTotal ? 0 : i;
      int to = isTotal ? i : i + 1;
      String label = isTotal ? TOTAL : label(pictures.get(i));
      Relabelling earlier = new Relabelling(versions.lineage().matching(from, to));
      DiffPicture.Panel before = panel(code.in(versions.modules().get(from)), earlier.function());
      DiffPicture.Panel after =
          panel(code.in(versions.modules().get(to)), earlier.matching().later());
      DiffPicture picture = new DiffPicture(before, after, earlier.matching());
      String what =
          picture.isMarked() ? Tally.of(earlier.matching()).sentence() : unmarked(before, after);
      String remark = isTotal ? "" : pictures.get(i).get(pictures.get(i).size() - 1).remark();
      labels.add(label);
      sentences.add((what + " " + remark).strip());
      String title = after.code().signature(after.function()) + ": " + label;
      graphs.add(picture.merged(versions.notes()).withTitle(title));
    }
    List<Svg> drawn = SharedLayout.draw(graphs);
    List<Slide> slides =
        IntStream.range(0, drawn.size())
            .mapToObj(i -> new Slide(labels.get(i), sentences.get(i), List.of(), drawn.get(i)))
            .toList();
    return new DiffSlides(show(history.function(), slides), List.of(graphs.get(pictures.size())));
  }

  private static Slideshow show(GlobalSymbol function, List<Slide> slides) {
    return new Slideshow(
        function.reference(), Slideshow.Control.BUTTONS, slides, slides.size() - 1);
  }

  private static String label(List<PassHistory.Step> steps) {
    return Prose.some(steps.stream().map(PassHistory.Step::label).toList());
  }

  private static DiffPicture.Panel panel(Code code, Function function) {
    return new DiffPicture.Panel("", code, function, Comments.NONE);
  }

  /** Why nothing is marked, with the first line that reads differently if there is one. */
  private static String unmarked(DiffPicture.Panel before, DiffPicture.Panel after) {
    Set<String> old = new HashSet<>(lines(before));
    return "Changed nothing that pictures show"
        + lines(after).stream()
            .filter(line -> !old.contains(line))
            .findFirst()
            .map(line -> ". One line now reads: " + Columns.shorten(line, MAX_EXAMPLE_COLUMNS))
            .orElse(": only names, attributes, metadata or the order of the text.");
  }

  private static List<String> lines(DiffPicture.Panel panel) {
    String text = IrPrinter.of(panel.code().module()).print(panel.function());
    return ModuleDiff.withoutPredecessors(text).lines().map(String::strip).toList();
  }

  /**
   * Slideshows, of which the reader picks one, above some HTML. The first one's total is what is
   * exported, besides the formats of the words.
   */
  static Figure figure(List<DiffSlides> all, Figure words, List<String> below) {
    Svg total = all.get(0).show.openingPicture();
    return words.showing(
        new Figure.Forms(
            words::text,
            () -> Viewer.html(all.stream().map(DiffSlides::show).toList(), below),
            all.size() == 1 ? total::xml : null),
        Map.of(".svg", total::xml, ".dot", () -> Dot.of(all.get(0).total)));
  }
}
