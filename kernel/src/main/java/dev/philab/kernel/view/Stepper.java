package dev.philab.kernel.view;

import static java.util.Objects.requireNonNull;

import com.google.gson.Gson;
import dev.philab.kernel.view.markup.Escape;
import dev.philab.kernel.view.markup.Html;
import dev.philab.kernel.view.markup.Mark;
import dev.philab.support.Interrupts;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The HTML of a trace: a {@code <details>} for each step, which is all that an untrusted notebook
 * keeps, and a script that turns them into a slider.
 *
 * <p>Neighbouring pictures differ in a line or two, so the script gets each distinct piece of SVG
 * once and puts a picture together when it is shown. The {@code <details>} must carry whole images;
 * they all do while that is affordable, and otherwise every second, third or so does.
 */
final class Stepper {
  /** The characters for pictures, of which the script's pieces take what they need first. */
  private static final int BUDGET = 600_000;

  private static final int LEAST_FOR_IMAGES = 100_000;
  private static final Pattern PIECE_START = Pattern.compile("<(?:g|text|path) ");
  private static final String SCRIPT = resource("stepper.js");

  /** It stands outside the pictures, whose width would otherwise change with the marks in use. */
  private static final String LEGEND =
      "<div style=\"font-size:85%\">"
          + Html.paragraph(
              String.join(
                  "; ",
                  Mark.MARKED.signed("this step"),
                  Mark.DEFINITION.signed("also involved"),
                  Mark.ADDED.signed("placed"),
                  Mark.REMOVED.signed("erased")))
          + "</div>";

  /** What is said at one step. Each row of the state is a name and a value. */
  record Page(String number, String sentence, List<List<String>> state) {}

  private Stepper() {}

  static String html(List<Page> pages, List<StepPictures.Picture> pictures, String note) {
    String data = data(pictures);
    List<String> images = pictures.stream().map(Stepper::image).toList();
    int room = Math.max(BUDGET - data.length(), LEAST_FOR_IMAGES);
    int stride = 1 + images.stream().mapToInt(String::length).sum() / room;
    StringBuilder html =
        new StringBuilder("<div class=\"philab-trace\"><div class=\"philab-steps\">");
    html.append(
        Html.paragraph(
            "Click a step to open it. Run this cell, or trust the notebook, for a slider"
                + (stride == 1 ? "." : " and for the pictures that some steps lack here.")));
    for (int i = 0; i < pages.size(); i++) {
      html.append(i == 0 ? "<details open>" : "<details>").append(details(pages.get(i)));
      html.append(i % stride == 0 ? images.get(i) : "").append("</details>");
    }
    html.append("</div>").append(LEGEND).append(Html.paragraph(note));
    html.append("<script type=\"application/json\">").append(data).append("</script>");
    return Html.output(html + "<script>\n" + SCRIPT + "</script></div>");
  }

  private static String image(StepPictures.Picture picture) {
    Interrupts.poll();
    return picture.svg().html();
  }

  private static String details(Page page) {
    StringBuilder html =
        new StringBuilder("<summary style=\"display:list-item\"><b class=\"philab-number\">");
    html.append(Escape.html(page.number())).append("</b> <span class=\"philab-says\">");
    html.append(Escape.html(page.sentence()))
        .append("</span></summary><div class=\"philab-state\">");
    for (List<String> row : page.state()) {
      html.append("<div style=\"margin:6px 0\"><b>").append(Escape.html(row.get(0))).append("</b>");
      html.append("<div style=\"font-family:monospace\">")
          .append(Escape.html(row.get(1)))
          .append("</div></div>");
    }
    return html.append("</div>").toString();
  }

  /** Gson escapes {@code <}, so no name can end the script element. */
  private static String data(List<StepPictures.Picture> pictures) {
    Map<String, Integer> pieces = new LinkedHashMap<>();
    List<List<Integer>> recipes = new ArrayList<>();
    for (StepPictures.Picture picture : pictures) {
      Interrupts.poll();
      recipes.add(
          cut(picture.svg().xml()).stream()
              .map(piece -> pieces.computeIfAbsent(piece, unused -> pieces.size()))
              .toList());
    }
    Map<String, Object> data = new LinkedHashMap<>();
    data.put("pieces", pieces.keySet());
    data.put("pictures", recipes);
    data.put("focus", pictures.stream().map(StepPictures.Picture::focus).toList());
    return new Gson().toJson(data);
  }

  private static List<String> cut(String svg) {
    List<String> pieces = new ArrayList<>();
    Matcher next = PIECE_START.matcher(svg);
    int start = 0;
    while (next.find()) {
      pieces.add(svg.substring(start, next.start()));
      start = next.start();
    }
    pieces.add(svg.substring(start));
    return pieces;
  }

  private static String resource(String name) {
    try (InputStream in = requireNonNull(Stepper.class.getResourceAsStream(name))) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
