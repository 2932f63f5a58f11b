package dev.philab.kernel.view;

import dev.philab.ir.Function;
import dev.philab.ir.GlobalSymbol;
import dev.philab.ir.IrModule;
import dev.philab.support.Interrupts;
import dev.philab.text.IrPrinter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What changed between two modules, which need not be related. The text is a unified diff. */
public final class DiffView {
  private static final int MAX_FUNCTIONS_SHOWN = 3;
  private static final int MAX_ROWS = 20;

  /** A block's list of predecessors changes only with a branch, which the diff shows anyway. */
  private static final Pattern LABEL_COMMENT =
      Pattern.compile("(?m)^((?:\"[^\"]*\"|[^\\s\"]+):) +;.*$");

  private final Side before;
  private final Side after;

  /** One of the two modules. It prints each function once, as that is most of the work. */
  record Side(String name, IrModule module, IrPrinter printer, Map<GlobalSymbol, String> texts) {
    Side(String name, IrModule module, IrPrinter printer) {
      this(name, module, printer, new HashMap<>());
    }

    Optional<Function> definition(GlobalSymbol symbol) {
      return module.function(symbol).filter(function -> !function.isDeclaration());
    }

    /** The number of instructions, which is much cheaper to compare than the text. */
    int size(GlobalSymbol symbol) {
      return definition(symbol).map(function -> function.instructions().size()).orElse(0);
    }

    String text(GlobalSymbol symbol) {
      return texts.computeIfAbsent(
          symbol,
          unused -> {
            String text = module.function(symbol).map(printer::print).orElse("");
            return LABEL_COMMENT.matcher(text).replaceAll("$1");
          });
    }
  }

  /** The names, such as those of two snapshots, head the two sides. */
  public DiffView(String beforeName, IrModule before, String afterName, IrModule after) {
    this.before = new Side(beforeName, before, IrPrinter.of(before));
    // Erasing the last call with some attributes would otherwise renumber the groups of others.
    this.after = new Side(afterName, after, this.before.printer.alongside(after));
  }

  /** The change in one function: a picture, or highlighted text where a picture would not help. */
  public Figure function(GlobalSymbol symbol) {
    if (Math.abs(before.size(symbol) - after.size(symbol)) > TextDiff.MAX_DIFFERENCES) {
      return tooMuch(symbol);
    }
    String oldText = before.text(symbol);
    String newText = after.text(symbol);
    if (oldText.equals(newText)) {
      return Figure.ofText("No change in " + symbol.reference() + ".");
    }
    if (!TextDiff.isFeasible(oldText, newText)) {
      return tooMuch(symbol);
    }
    Figure text =
        TextDiff.of(
            symbol.reference() + " (" + before.name + ")",
            oldText,
            symbol.reference() + " (" + after.name + ")",
            newText);
    return before
        .definition(symbol)
        .flatMap(
            earlier ->
                after
                    .definition(symbol)
                    .flatMap(later -> DiffPicture.of(before, earlier, after, later)))
        .map(picture -> picture.withText(text.display().text()))
        .orElse(text);
  }

  private Figure tooMuch(GlobalSymbol symbol) {
    return summary(List.of(symbol)).note("Too much changed to show line by line.").figure();
  }

  /** The one function that changed; or a table of several, with each change if they are few. */
  public Figure module() {
    List<GlobalSymbol> changed = changed();
    // If only what a group holds has changed, the group says more than its users do.
    Side alone = new Side(after.name, after.module, IrPrinter.of(after.module));
    if (changed.stream()
        .allMatch(
            symbol ->
                before.size(symbol) == alone.size(symbol)
                    && before.text(symbol).equals(alone.text(symbol)))) {
      return outsideFunctions(alone);
    }
    if (changed.size() == 1) {
      return function(changed.get(0));
    }
    if (changed.size() > MAX_FUNCTIONS_SHOWN) {
      return summary(changed)
          .note("%diff --fn NAME shows the change in one of them.")
          .figure(MAX_ROWS);
    }
    return Figure.stack(
        Stream.concat(Stream.of(summary(changed).figure()), changed.stream().map(this::function))
            .toList());
  }

  /** The functions that differ, or that only one side defines. */
  public List<GlobalSymbol> changed() {
    return Stream.concat(after.module.definitions().stream(), before.module.definitions().stream())
        .map(Function::symbol)
        .distinct()
        .filter(this::differs)
        .toList();
  }

  /** Snapshots share the functions that did not change, which then need no printing. */
  private boolean differs(GlobalSymbol symbol) {
    Interrupts.poll();
    return !before.definition(symbol).equals(after.definition(symbol))
        && (before.size(symbol) != after.size(symbol)
            || !before.text(symbol).equals(after.text(symbol)));
  }

  private Figure outsideFunctions(Side later) {
    String oldText = before.printer.print();
    String newText = later.printer.print();
    if (oldText.equals(newText)) {
      return Figure.ofText("No change.");
    }
    return TextDiff.isFeasible(oldText, newText)
        ? TextDiff.of(before.name, oldText, after.name, newText)
        : Figure.ofText("No function changed. Too much else did to show line by line.");
  }

  private Table summary(List<GlobalSymbol> changed) {
    Table table =
        new Table(
            Prose.count(changed.size(), "function")
                + " changed from "
                + before.name
                + " to "
                + after.name,
            "function",
            "blocks before",
            "blocks after",
            "instructions before",
            "instructions after");
    for (GlobalSymbol symbol : changed) {
      Optional<Function> earlier = before.definition(symbol);
      Optional<Function> later = after.definition(symbol);
      table.row(
          symbol.reference(),
          earlier.map(Function::blocks).orElse(List.of()).size(),
          later.map(Function::blocks).orElse(List.of()).size(),
          earlier.map(Function::instructions).orElse(List.of()).size(),
          later.map(Function::instructions).orElse(List.of()).size());
    }
    return table;
  }
}
