package dev.philab.kernel.view.draw;

import dev.philab.kernel.view.layout.Box;
import dev.philab.kernel.view.layout.Metrics;
import dev.philab.kernel.view.markup.Columns;
import dev.philab.kernel.view.markup.Escape;
import java.util.ArrayDeque;
import java.util.Deque;

/**
 * One element of an SVG document in the making. All text is escaped and stays on one line.
 * Attributes are in single quotes, which cost nothing more in a notebook's JSON.
 */
final class Canvas {
  private final StringBuilder out;
  private final Deque<String> open = new ArrayDeque<>(3);

  /** What ends the tag that is being written, if one is. */
  private String tagEnd = "";

  Canvas() {
    this(new StringBuilder(128));
  }

  /** Writes into a buffer that an earlier canvas has grown, and no longer needs. */
  Canvas(StringBuilder buffer) {
    buffer.setLength(0);
    out = buffer;
  }

  /** Starts an element that {@link #end} ends. */
  Canvas start(String name) {
    open.push(name);
    return tag(name, ">");
  }

  /** Writes an element without content. */
  Canvas leaf(String name) {
    return tag(name, "/>");
  }

  private Canvas tag(String name, String end) {
    content().append('<').append(name);
    tagEnd = end;
    return this;
  }

  /** Gives the latest element an attribute. */
  Canvas with(String name, String value) {
    out.append(' ')
        .append(name)
        .append("='")
        .append(Escape.html(value).replace("'", "&#39;"))
        .append('\'');
    return this;
  }

  Canvas with(String name, int value) {
    out.append(' ').append(name).append("='").append(value).append('\'');
    return this;
  }

  Canvas characters(String text) {
    content().append(Escape.html(text));
    return this;
  }

  Canvas end() {
    content().append("</").append(open.pop()).append('>');
    return this;
  }

  /** Starts a group whose origin is at this point. */
  Canvas group(int x, int y) {
    return start("g").with("transform", "translate(" + x + " " + y + ")");
  }

  Canvas rect(Box box) {
    leaf("rect");
    return position(box.x(), box.y()).with("width", box.width()).with("height", box.height());
  }

  /**
   * Starts an element for this content, which is reckoned to be so wide. Beyond ASCII a glyph may
   * come from a font of any width, so the viewer is told to fit the text in. Such an element must
   * get no {@code tspan}, which Typst would spread out.
   */
  Canvas text(int x, int baseline, String content, int width) {
    start("text").position(x, baseline);
    return Columns.isAscii(content) ? this : with("textLength", width);
  }

  /** Text in the small font of labels. */
  Canvas smallText(int x, int baseline, String content, String colour) {
    text(x, baseline, content, Metrics.smallWidth(content)).with("class", "s").with("fill", colour);
    return characters(content).end();
  }

  private Canvas position(int x, int y) {
    if (x != 0) {
      with("x", x);
    }
    return y == 0 ? this : with("y", y);
  }

  private StringBuilder content() {
    out.append(tagEnd);
    tagEnd = "";
    return out;
  }

  /** What has been written, in which some elements may be open. */
  String markup() {
    return content().toString();
  }
}
