package dev.philab.kernel.view.page;

import dev.philab.kernel.view.draw.Svg;
import dev.philab.kernel.view.markup.Escape;
import dev.philab.kernel.view.markup.Html;
import dev.philab.support.Interrupts;
import java.util.List;
import java.util.StringJoiner;

/**
 * The HTML of pictures. It holds images, and a {@code <details>} for each step, which is all that
 * an untrusted notebook keeps. Where it may run, a script reads them and shows a viewer instead.
 */
public final class Viewer {
  /** The characters for the images of steps. Beyond it, only every second or third step has one. */
  private static final int IMAGE_BUDGET = 70_000;

  /** A higher image scrolls, so that the cells below it can be reached. */
  private static final int MAX_IMAGE_HEIGHT = 1600;

  private static final String ROOT = "<div class=\"philab-viewer tex2jax_ignore mathjax_ignore\">";

  private Viewer() {}

  /** One picture. The script takes it from the image. */
  public static String html(Svg picture) {
    StringJoiner html = new StringJoiner("").add(ROOT);
    addImage(picture, html);
    return html.add(Script.FOR_PICTURE).add("</div>").toString();
  }

  /** Slideshows, of which the reader picks one, above some HTML. */
  public static String html(List<Slideshow> shows, List<String> below) {
    long size =
        shows.stream().flatMap(show -> show.slides().stream()).mapToLong(Viewer::length).sum();
    // Base 64 takes four characters for three.
    long stride = 1 + size * 4 / 3 / IMAGE_BUDGET;
    StringJoiner html = new StringJoiner("").add(ROOT);
    html.add(
        Html.paragraph(
            "Click a step to open it. Run this cell, or trust the notebook, to step through"
                + (stride == 1 ? " the pictures." : " the pictures of all steps.")));
    int count = 0;
    for (Slideshow show : shows) {
      html.add("<div class=\"philab-show\">");
      html.add(
          shows.size() == 1 ? "" : "<b class=\"philab-name\">" + Escape.html(show.name()) + "</b>");
      for (int i = 0; i < show.slides().size(); i++) {
        Slide slide = show.slides().get(i);
        boolean opens = count == i && i == show.opening();
        count++;
        html.add(opens ? "<details open>" : "<details>").add(details(slide));
        if (opens || (count % stride == 0 && length(slide) < IMAGE_BUDGET)) {
          addImage(slide.picture(), html);
        }
        html.add("</details>");
      }
      html.add("</div>");
    }
    return html.add(Script.forSteps(shows)).add("</div>").add(Html.output(below)).toString();
  }

  private static long length(Slide slide) {
    return slide.picture().lines().stream().mapToLong(String::length).sum();
  }

  private static void addImage(Svg picture, StringJoiner html) {
    Interrupts.poll();
    html.add("<div style=\"overflow:auto");
    html.add(picture.height() > MAX_IMAGE_HEIGHT ? ";max-height:720px\">" : "\">");
    Html.image(picture.xml(), picture.width(), picture.description()).forEach(html::add);
    html.add("</div>");
  }

  private static String details(Slide slide) {
    StringBuilder html = new StringBuilder("<summary style=\"display:list-item\"><b>");
    html.append(Escape.html(slide.label())).append("</b> <span>");
    html.append(Escape.html(slide.sentence())).append("</span></summary>");
    if (!slide.state().isEmpty()) {
      html.append("<dl>");
      for (List<String> row : slide.state()) {
        html.append("<dt>").append(Escape.html(row.get(0))).append("</dt>");
        html.append("<dd>").append(Escape.html(row.get(1))).append("</dd>");
      }
      html.append("</dl>");
    }
    return html.toString();
  }
}
