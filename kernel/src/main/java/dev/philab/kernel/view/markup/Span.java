package dev.philab.kernel.view.markup;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A run of text in one ink.
 *
 * @param change {@code ADDED} or {@code REMOVED} for the part of a line that differs
 */
public record Span(String text, Ink ink, @Nullable Mention mention, Mark change) {
  public Span(String text, Ink ink) {
    this(text, ink, null, Mark.NONE);
  }

  static String join(List<Span> spans) {
    if (spans.size() == 1) {
      return spans.get(0).text;
    }
    String[] texts = new String[spans.size()];
    for (int i = 0; i < texts.length; i++) {
      texts[i] = spans.get(i).text;
    }
    return String.join("", texts);
  }

  public Span naming(Mention named) {
    return new Span(text, ink, named, change);
  }

  Span changed(Mark how) {
    return new Span(text, ink, mention, how);
  }

  Span part(int start, int end) {
    return end - start == text.length()
        ? this
        : new Span(text.substring(start, end), ink, mention, change);
  }
}
