package dev.philab.kernel.view.markup;

import static java.util.stream.Collectors.joining;

import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Pattern;

/**
 * Pieces of HTML that survive JupyterLab's sanitiser: no script, no style sheet and no inline SVG.
 * The class {@code tex2jax_ignore} keeps MathJax from reading {@code $} in a name as mathematics.
 */
public final class Html {
  /** A picture shrinks to fit the page, until its small text has 9 pixels; then it scrolls. */
  private static final double SMALLEST_SCALE = 0.82;

  private static final Pattern WORD = Pattern.compile("[^ ]+");

  /** The pages of nbconvert give a {@code pre} the font of prose. */
  private static final String PRE = "<pre style=\"margin:0;font-family:monospace;";

  private Html() {}

  /** One whole output. */
  public static String output(String html) {
    return output(List.of(html));
  }

  /** One whole output. Each part is copied once, where {@code +} would do so several times. */
  public static String output(List<String> parts) {
    StringJoiner html = new StringJoiner("");
    html.add("<div class=\"tex2jax_ignore mathjax_ignore\" style=\"overflow:auto\">");
    parts.forEach(html::add);
    return html.add("</div>").toString();
  }

  /** A long result, in a box that scrolls so that the cells below it can be reached. */
  public static String scrolling(String html) {
    return String.join("", "<div style=\"overflow:auto;max-height:600px\">", html, "</div>");
  }

  /**
   * Lines that wrap only at spaces. JupyterLab breaks printed text anywhere, and a browser also
   * breaks after the hyphens of an option.
   */
  public static String wholeWords(List<String> lines) {
    return lines.stream()
        .map(
            line ->
                WORD.matcher(Escape.html(line))
                    .replaceAll("<span style=\"white-space:nowrap\">$0</span>"))
        .collect(joining("\n", PRE + "white-space:pre-wrap\">", "</pre>"));
  }

  /** A line of prose; nothing if the text is empty. */
  public static String paragraph(String text) {
    return text.isEmpty() ? "" : "<div style=\"margin:4px 0\">" + Escape.html(text) + "</div>";
  }

  /** A picture that is {@code width} pixels wide at its natural size, in parts. */
  public static List<String> image(String svg, int width, String description) {
    return List.of(
        "<img alt=\"" + Escape.html(description),
        "\" style=\"max-width:100%;min-width:" + (int) Math.ceil(width * SMALLEST_SCALE),
        "px\" src=\"data:image/svg+xml;base64,",
        Base64.getEncoder().encodeToString(svg.getBytes(StandardCharsets.UTF_8)),
        "\">");
  }

  /** Highlighted lines. A marked line is tinted; its sign must be a part of its text. */
  public static String listing(List<Line> lines) {
    StringBuilder out = new StringBuilder(PRE + "line-height:1.35;white-space:pre\">");
    for (Line line : lines) {
      out.append(line.mark() == Mark.NONE ? "" : styled(wash(line.mark())));
      for (Span span : line.spans()) {
        String text = Escape.html(span.text());
        if (span.ink() == Ink.PLAIN) {
          out.append(text);
        } else {
          out.append(styled(span.ink().pageStyle())).append(text).append("</span>");
        }
      }
      out.append(line.mark() == Mark.NONE ? "\n" : "</span>\n");
    }
    return out.append("</pre>").toString();
  }

  /** A translucent ground, since the page behind it may be light or dark. */
  private static String wash(Mark mark) {
    int rgb = Integer.decode(mark.colour());
    return "background-color:rgba("
        + (rgb >> 16)
        + ","
        + (rgb >> 8 & 255)
        + ","
        + (rgb & 255)
        + ",0.18)";
  }

  private static String styled(String style) {
    return "<span style=\"" + style + "\">";
  }
}
