package dev.philab.kernel.view;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.philab.kernel.cell.Display;
import dev.philab.kernel.view.markup.Html;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What a view gives a command: an output to show and, for a picture or a table, files to save. Each
 * form is made only when it is asked for, as a figure within another gives only some of them.
 */
public final class Figure {
  private final Forms forms;
  private final Map<String, Supplier<String>> formats;
  private final String omission;
  private @Nullable Display display;

  /** What makes each part of a {@link Display}. */
  record Forms(
      Supplier<String> text, @Nullable Supplier<String> html, @Nullable Supplier<String> svg) {}

  /** The formats are keyed by file extension. */
  Figure(Forms forms, Map<String, Supplier<String>> formats) {
    this(forms, formats, "");
  }

  private Figure(Forms forms, Map<String, Supplier<String>> formats, String omission) {
    this.forms = forms;
    this.omission = omission;
    this.formats = Map.copyOf(formats);
  }

  /** An output that is only text. */
  public static Figure ofText(String text) {
    return new Figure(new Forms(() -> text, null, null), Map.of());
  }

  public Display display() {
    if (display == null) {
      display = new Display(text(), make(forms.html), make(forms.svg));
    }
    return display;
  }

  private static @Nullable String make(@Nullable Supplier<String> form) {
    return form == null ? null : form.get();
  }

  /** Whether it can be exported under this extension. */
  public boolean has(String extension) {
    return formats.containsKey(extension);
  }

  /**
   * What a file of this name should hold: {@code .svg} or {@code .dot} for a picture, {@code .csv}
   * or {@code .json} for a table, with every row.
   */
  public String export(String fileName) {
    String extension = fileName.substring(fileName.lastIndexOf('.'));
    return requireNonNull(formats.get(extension), extension).get();
  }

  /** A sentence on what a file of its picture lacks, if the output has several pictures. */
  public Optional<String> omission() {
    return Optional.of(omission).filter(sentence -> !sentence.isEmpty());
  }

  Figure withOmission(String sentence) {
    return new Figure(forms, formats, sentence);
  }

  /** Figures one under the other. Each format is that of the first one that has it. */
  static Figure stack(List<Figure> figures) {
    Map<String, Supplier<String>> formats = new HashMap<>();
    figures.forEach(figure -> figure.formats.forEach(formats::putIfAbsent));
    return new Figure(
        new Forms(
            () -> figures.stream().map(Figure::text).collect(joining("\n\n")),
            () -> figures.stream().map(Figure::htmlInStack).collect(joining("<br>")),
            null),
        formats);
  }

  private String htmlInStack() {
    return forms.html == null ? Html.paragraph(text()) : forms.html.get();
  }

  String text() {
    return forms.text.get();
  }

  /** The output as HTML, even if it is only text. */
  String html() {
    return forms.html == null ? Html.output(Html.paragraph(text())) : forms.html.get();
  }

  /** Another output, with this figure's formats and some more. */
  Figure showing(Forms other, Map<String, Supplier<String>> moreFormats) {
    Map<String, Supplier<String>> all = new HashMap<>(formats);
    all.putAll(moreFormats);
    return new Figure(other, all);
  }

  /** This output, with the formats of another figure in the place of its own. */
  Figure savedAs(Figure other) {
    return savedAs(other.formats);
  }

  Figure savedAs(Map<String, Supplier<String>> otherFormats) {
    return new Figure(forms, otherFormats);
  }

  /** This figure with another plain-text form. */
  Figure withText(Supplier<String> text) {
    return new Figure(new Forms(text, forms.html, forms.svg), formats, omission);
  }

  /** This figure with more below it, in its text and in its HTML. */
  Figure followedBy(String text, String html) {
    return showing(new Forms(() -> text() + text, () -> html().concat(html), forms.svg), Map.of());
  }
}
