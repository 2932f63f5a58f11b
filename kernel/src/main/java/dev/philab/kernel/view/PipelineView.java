package dev.philab.kernel.view;

import dev.philab.ir.GlobalSymbol;
import dev.philab.kernel.view.FunctionPicker.Choice;
import dev.philab.kernel.view.PassHistory.Tally;
import dev.philab.kernel.view.markup.Html;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a pipeline changed, pass by pass. The text is the total's diff and a table of the passes.
 */
public final class PipelineView {
  private static final String ADVICE =
      "%diff --fn NAME shows the total for any of them, and this command with --fn NAME its passes.";

  private final DiffView total;
  private final List<String> passes;
  private final @Nullable GlobalSymbol only;
  private final Map<GlobalSymbol, PassHistory> histories = new LinkedHashMap<>();

  /**
   * A view of a pipeline's run.
   *
   * @param passes those of the steps and those that changed nothing, in order
   * @param histories of the functions that changed, in the order of the module
   * @param only the one function to show, although the passes may have changed others
   */
  public PipelineView(
      DiffView total,
      List<String> passes,
      List<PassHistory> histories,
      @Nullable GlobalSymbol only) {
    this.only = only;
    this.total = total;
    this.passes = passes;
    histories.forEach(history -> this.histories.put(history.function(), history));
  }

  public Figure figure() {
    return only == null ? module() : function(only);
  }

  /** All functions. One that a pass changed and another changed back is among them. */
  private Figure module() {
    Set<GlobalSymbol> changed = new LinkedHashSet<>(total.changed());
    Set<GlobalSymbol> shown = new LinkedHashSet<>();
    histories.values().stream()
        .filter(history -> history.steps().size() > 1 || changed.contains(history.function()))
        .forEach(history -> shown.add(history.function()));
    shown.addAll(changed);
    if (shown.size() > 1 && shown.stream().anyMatch(histories::containsKey)) {
      return several(shown);
    }
    return shown.stream()
        .findFirst()
        .flatMap(this::walked)
        .map(history -> slides(history, total.notesOnModule()))
        .orElseGet(() -> withAccount(total.module()));
  }

  private Figure function(GlobalSymbol symbol) {
    return walked(symbol)
        .map(history -> slides(history, List.of()))
        .orElseGet(() -> withAccount(total.function(symbol)));
  }

  /** The function's history, if that shows more than the total's diff. */
  private Optional<PassHistory> walked(GlobalSymbol symbol) {
    return Optional.ofNullable(histories.get(symbol))
        .filter(each -> each.pictures().size() > 1 || total.isGone(symbol));
  }

  /** Pass by pass; but if that cannot be done for all functions and their totals can, those. */
  private Figure several(Set<GlobalSymbol> symbols) {
    List<Choice> totals =
        symbols.stream().map(each -> total.choice(each, () -> changedBy(each))).toList();
    List<Choice> walks = totals.stream().map(this::passByPass).toList();
    if (FunctionPicker.drawsAll(walks) || !FunctionPicker.drawsAll(totals)) {
      return FunctionPicker.figure(total, walks, ADVICE, List.of(account()));
    }
    Figure advice = Figure.ofText("With --fn NAME, this command draws each pass of a function.");
    return FunctionPicker.figure(total, totals, ADVICE, List.of(account(), advice));
  }

  private List<PassHistory.Step> steps(GlobalSymbol symbol) {
    return Optional.ofNullable(histories.get(symbol)).map(PassHistory::steps).orElse(List.of());
  }

  private String changedBy(GlobalSymbol symbol) {
    List<String> labels = steps(symbol).stream().map(PassHistory.Step::label).toList();
    return labels.isEmpty() ? "" : "Changed by " + Prose.some(labels) + ".";
  }

  private Choice passByPass(Choice whole) {
    int steps = steps(whole.function()).size();
    return steps < (total.isGone(whole.function()) ? 1 : 2)
        ? whole
        : new Choice(
            whole.function(),
            whole.cost() * (steps + 1),
            () -> walked(whole.function()).map(DiffSlides::of).or(whole.slides()));
  }

  private Figure slides(PassHistory history, List<String> notes) {
    Figure words = Figure.stack(List.of(total.text(history.function(), notes), account()));
    return DiffSlides.figure(
        List.of(DiffSlides.of(history)),
        words,
        Stream.concat(idle().stream(), notes.stream()).map(Html::paragraph).toList());
  }

  /** A diff with the account as text, and with a sentence on the passes under its picture. */
  private Figure withAccount(Figure diff) {
    List<String> active = active();
    if (active.isEmpty() || passes.size() == 1) {
      return diff;
    }
    boolean isTooLarge = histories.size() == 1 && active.size() > 1;
    String sentence =
        "Changed by "
            + String.join(", ", active)
            + (isTooLarge ? "; the function is too large to draw pass by pass." : ".")
            + idle().map(" "::concat).orElse("");
    return diff.followedBy("\n\n" + account().text(), Html.output(Html.paragraph(sentence)));
  }

  private List<String> active() {
    Set<String> labels = new HashSet<>();
    histories.values().forEach(history -> history.steps().forEach(step -> labels.add(step.pass())));
    return passes.stream().filter(labels::contains).toList();
  }

  private Optional<String> idle() {
    List<String> idle = new ArrayList<>(passes);
    idle.removeAll(new HashSet<>(active()));
    String idleWords = only == null ? "Changed nothing" : "Left " + only + " alone";
    return idle.isEmpty()
        ? Optional.empty()
        : Optional.of(idleWords + ": " + String.join(", ", idle) + ".");
  }

  /** A row for each pass that changed something, with the functions if there are several. */
  private Figure account() {
    Map<String, Set<GlobalSymbol>> functions = new HashMap<>();
    Map<String, Tally> tallies = new HashMap<>();
    for (PassHistory history : histories.values()) {
      for (PassHistory.Step step : history.steps()) {
        functions
            .computeIfAbsent(step.pass(), unused -> new LinkedHashSet<>())
            .add(history.function());
        tallies.merge(step.pass(), step.tally(), Tally::plus);
      }
    }
    int columns = histories.size() == 1 ? 3 : 4;
    Table table =
        new Table(
            "", Arrays.copyOf(new String[] {"pass", "instructions", "blocks", "in"}, columns));
    for (String pass : active()) {
      Tally tally = tallies.getOrDefault(pass, Tally.NONE);
      Object[] row = {
        pass,
        "+" + tally.instructionsAdded() + " -" + tally.instructionsRemoved(),
        "+" + tally.blocksAdded() + " -" + tally.blocksRemoved(),
        Prose.some(List.copyOf(functions.getOrDefault(pass, Set.of())))
      };
      table.row(Arrays.copyOf(row, columns));
    }
    idle().ifPresent(table::note);
    return table.figure();
  }
}
