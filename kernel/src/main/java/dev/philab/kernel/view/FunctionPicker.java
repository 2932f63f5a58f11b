package dev.philab.kernel.view;

import dev.philab.ir.GlobalSymbol;
import dev.philab.kernel.view.markup.Html;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * The changes in several functions: pictures to pick from, as far as a budget goes, and a table.
 */
public final class FunctionPicker {
  /** If all pictures together have no more instructions, every function is drawn. */
  public static final int WHOLE_BUDGET = 6000;

  /** The instructions that are drawn otherwise. A sample must not make a large module slow. */
  private static final int SAMPLE_BUDGET = 300;

  /** The plain text has the diffs of up to so many functions. */
  private static final int MAX_TEXTS = 3;

  private static final int MAX_TEXT_ROWS = 20;
  private static final int MAX_HTML_ROWS = 500;

  /**
   * A function that might be drawn.
   *
   * @param cost the instructions in all its pictures
   * @param slides empty if pictures do not show its change
   */
  record Choice(GlobalSymbol function, long cost, Supplier<Optional<DiffSlides>> slides) {}

  private FunctionPicker() {}

  /**
   * Draws the functions that fit the budget.
   *
   * @param advice how to see one of the others
   * @param more what follows the table
   */
  static Figure figure(DiffView diff, List<Choice> choices, String advice, List<Figure> more) {
    Map<GlobalSymbol, DiffSlides> drawn = new LinkedHashMap<>();
    List<Choice> affordable = affordable(choices);
    affordable.forEach(
        choice -> choice.slides.get().ifPresent(slides -> drawn.put(choice.function, slides)));
    List<GlobalSymbol> functions = choices.stream().map(Choice::function).toList();
    List<String> notes = new ArrayList<>(diff.notesOnModule());
    if (affordable.size() < choices.size()) {
      notes.add(
          "Drawn: %d of the %d. A change this large gets pictures of at most %d instructions. %s"
              .formatted(drawn.size(), choices.size(), SAMPLE_BUDGET, advice));
    } else if (functions.size() > MAX_TEXTS && drawn.size() < functions.size()) {
      List<GlobalSymbol> others = functions.stream().filter(f -> !drawn.containsKey(f)).toList();
      notes.add(
          "Not drawn, as new, gone or changed only in what pictures omit: %s. %s"
              .formatted(Prose.some(others), advice));
    }
    Table table = diff.summary(functions);
    List<Figure> below = new ArrayList<>(List.of(table.figure(MAX_HTML_ROWS)));
    notes.forEach(table::note);
    List<Figure> words = new ArrayList<>(List.of(table.figure(MAX_TEXT_ROWS)));
    for (GlobalSymbol function :
        functions.size() <= MAX_TEXTS ? functions : List.<GlobalSymbol>of()) {
      Figure text = diff.text(function, List.of());
      words.add(text);
      if (!drawn.containsKey(function)) {
        below.add(text);
      }
    }
    words.addAll(more);
    below.addAll(more);
    Figure all = Figure.stack(words);
    if (drawn.isEmpty()) {
      return all;
    }
    List<String> html =
        Stream.concat(notes.stream().map(Html::paragraph), below.stream().map(Figure::html))
            .toList();
    return DiffSlides.figure(List.copyOf(drawn.values()), all, html)
        .withOmission(
            functions.size() == 1
                ? ""
                : "It shows %s, of %d functions that changed; --fn NAME picks another."
                    .formatted(drawn.keySet().iterator().next().reference(), functions.size()));
  }

  static boolean drawsAll(List<Choice> choices) {
    return affordable(choices).size() == choices.size();
  }

  /** A sample is from the first {@code WHOLE_BUDGET}, so no versions need be kept of the rest. */
  private static List<Choice> affordable(List<Choice> choices) {
    List<Choice> sample = new ArrayList<>();
    long passed = 0;
    long spent = 0;
    for (Choice choice : choices) {
      passed += choice.cost;
      if (passed > WHOLE_BUDGET) {
        return sample;
      }
      if (spent + choice.cost <= SAMPLE_BUDGET) {
        spent += choice.cost;
        sample.add(choice);
      }
    }
    return choices;
  }
}
