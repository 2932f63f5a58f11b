package dev.philab.kernel.view;

import static java.util.stream.Collectors.joining;

import dev.philab.diff.FunctionDiff;
import dev.philab.diff.ModuleDiff;
import dev.philab.diff.Relabelling;
import dev.philab.ir.Function;
import dev.philab.ir.GlobalSymbol;
import dev.philab.ir.IrModule;
import dev.philab.text.IrPrinter;
import dev.philab.trace.Comments;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** What changed between two modules, which need not be related. The text is a unified diff. */
public final class DiffView {
  private static final String ADVICE = "%diff --fn NAME shows any of them.";

  /** The smallest picture still takes about as much room and time as so many instructions. */
  private static final int MIN_COST = 25;

  /** To find the excerpt of a larger function would take many seconds, and much of the heap. */
  private static final int MAX_DRAWN_BLOCKS = 20_000;

  private final Side before;
  private final Side after;
  private final ModuleDiff diff;

  /** One of the two modules. */
  record Side(String name, IrModule module) {
    Optional<Function> definition(GlobalSymbol symbol) {
      return module.function(symbol).filter(function -> !function.isDeclaration());
    }

    /** The number of instructions, which is much cheaper to compare than the text. */
    int size(GlobalSymbol symbol) {
      return module.global(symbol).orElse(null) instanceof Function function
          ? function.instructionCount()
          : 0;
    }

    int blocks(GlobalSymbol symbol) {
      return module.global(symbol).orElse(null) instanceof Function function
          ? function.blocks().size()
          : 0;
    }

    /** Whether a picture holds all of the function. */
    boolean fitsPicture(GlobalSymbol symbol) {
      return size(symbol) <= Code.MAX_LINES && blocks(symbol) <= Pictures.MAX_NODES;
    }
  }

  /** The names, such as those of two snapshots, head the two sides. */
  public DiffView(String beforeName, IrModule before, String afterName, IrModule after) {
    this.before = new Side(beforeName, before);
    this.after = new Side(afterName, after);
    this.diff = new ModuleDiff(before, after);
  }

  /** The change in one function: a picture, or highlighted text where a picture would not help. */
  public Figure function(GlobalSymbol symbol) {
    return function(symbol, List.of());
  }

  private Figure function(GlobalSymbol symbol, List<String> moreNotes) {
    if (isTooLargeToDraw(symbol) && !isTooMuch(symbol)) {
      String why =
          "A diff of more than %s has no picture."
              .formatted(Prose.count(MAX_DRAWN_BLOCKS, "block"));
      return text(symbol, Stream.concat(moreNotes.stream(), Stream.of(why)).toList());
    }
    Figure text = text(symbol, moreNotes);
    return drawing(symbol, moreNotes)
        .map(drawing -> drawing.figure().withText(text::text))
        .orElse(text);
  }

  /** The change in one function without a picture: a unified diff, a table or a sentence. */
  Figure text(GlobalSymbol symbol, List<String> moreNotes) {
    if (isTooMuch(symbol)) {
      return tooMuch(symbol, moreNotes);
    }
    FunctionDiff change = diff.function(symbol);
    if (!change.isChanged()) {
      boolean isRenamed = change.isRenamed() || change.isReordered();
      return sentences(
          isRenamed ? sameButForNames(List.of(symbol)) : "No change in " + symbol.reference() + ".",
          moreNotes);
    }
    List<String> notes = new ArrayList<>();
    change.relabelling().ifPresent(relabelling -> notes.addAll(notes(relabelling)));
    notes.addAll(moreNotes);
    return TextDiff.of(
        symbol.reference() + " (" + before.name + ")",
        change.earlierText(),
        symbol.reference() + " (" + after.name + ")",
        change.laterText(),
        notes);
  }

  /** Empty unless both sides define the function, and a picture can show how it differs. */
  private Optional<DiffPicture.Drawing> drawing(GlobalSymbol symbol, List<String> moreNotes) {
    if (isTooLargeToDraw(symbol)
        || (!(before.fitsPicture(symbol) && after.fitsPicture(symbol)) && isTooMuch(symbol))) {
      return Optional.empty();
    }
    Side shown = new Side(before.name, diff.earlierContext());
    return diff.relabelling(symbol)
        .flatMap(
            earlier ->
                DiffPicture.of(shown, after, earlier, Comments.NONE, Comments.NONE)
                    .drawing(Stream.concat(notes(earlier).stream(), moreNotes.stream()).toList()));
  }

  private boolean isTooLargeToDraw(GlobalSymbol symbol) {
    return Math.max(before.blocks(symbol), after.blocks(symbol)) > MAX_DRAWN_BLOCKS;
  }

  /** Whether too many lines differ for a unified diff. */
  private boolean isTooMuch(GlobalSymbol symbol) {
    return Math.abs(before.size(symbol) - after.size(symbol)) > TextDiff.MAX_DIFFERENCES
        || !TextDiff.isFeasible(
            diff.function(symbol).earlierText(), diff.function(symbol).laterText());
  }

  /** The function as one slide, with a sentence. */
  FunctionPicker.Choice choice(GlobalSymbol symbol, Supplier<String> sentence) {
    return new FunctionPicker.Choice(
        symbol,
        Math.max(MIN_COST, Math.max(before.size(symbol), after.size(symbol))),
        () ->
            drawing(symbol, List.of())
                .map(drawing -> DiffSlides.of(symbol, sentence.get(), drawing)));
  }

  /** For a function that both sides define. Empty if they share it, so that nothing differs. */
  public Optional<AnalysisDiffView> analyses(GlobalSymbol symbol) {
    Side shown = new Side(before.name, diff.earlierContext());
    return diff.relabelling(symbol).map(earlier -> new AnalysisDiffView(shown, after, earlier));
  }

  static List<String> notes(Relabelling relabelling) {
    List<String> notes = new ArrayList<>();
    List<String> renamings =
        relabelling.renamings().stream()
            .map(each -> each.earlier() + " is now " + each.shown())
            .toList();
    if (!renamings.isEmpty()) {
      notes.add("Both sides have the later names: " + Prose.some(renamings) + ".");
    }
    relabelling.displaced().stream()
        .findFirst()
        .ifPresent(
            first ->
                notes.add(
                    "What is gone and has lost its label is marked old: %s was %s."
                        .formatted(first.shown(), first.earlier())));
    if (relabelling.isReordered()) {
      notes.add("Both sides have the later order of PHIs and their entries.");
    }
    return notes;
  }

  /** "@f is the same but for names." */
  private String sameButForNames(List<GlobalSymbol> symbols) {
    List<FunctionDiff> changes = symbols.stream().map(diff::function).toList();
    List<String> exceptions = new ArrayList<>();
    if (changes.stream().anyMatch(FunctionDiff::isRenamed)) {
      exceptions.add("names");
    }
    if (changes.stream().anyMatch(FunctionDiff::isReordered)) {
      exceptions.add("the order of PHIs or their entries");
    }
    return Prose.some(symbols.stream().map(GlobalSymbol::reference).toList())
        + (symbols.size() == 1 ? " is" : " are")
        + " the same but for "
        + String.join(" and ", exceptions)
        + ".";
  }

  private static Figure sentences(String first, List<String> others) {
    return Figure.ofText(Stream.concat(Stream.of(first), others.stream()).collect(joining("\n")));
  }

  private Figure tooMuch(GlobalSymbol symbol, List<String> notes) {
    Table table = summary(List.of(symbol)).note("Too much changed to show line by line.");
    notes.forEach(table::note);
    return table.figure();
  }

  /** The one function that changed; or several to pick from, with a table. */
  public Figure module() {
    List<GlobalSymbol> changed = diff.changed();
    // If only what a group or a node holds has changed, it says more than its users do.
    if (diff.renamed().isEmpty() && readTheSame(changed)) {
      return outsideFunctions();
    }
    if (changed.isEmpty()) {
      return Figure.ofText(String.join("\n", notesOnModule()));
    }
    if (changed.size() == 1) {
      return function(changed.get(0), notesOnModule());
    }
    return FunctionPicker.figure(
        this, changed.stream().map(symbol -> choice(symbol, () -> "")).toList(), ADVICE, List.of());
  }

  /** Whether the later side has no body for the function. */
  boolean isGone(GlobalSymbol symbol) {
    return after.definition(symbol).isEmpty();
  }

  /** What differs besides the functions that changed. */
  List<String> notesOnModule() {
    List<String> notes = new ArrayList<>();
    List<GlobalSymbol> renamed = diff.renamed();
    if (!renamed.isEmpty()) {
      notes.add(sameButForNames(renamed));
    }
    List<String> others = diff.otherChanges();
    if (!others.isEmpty()) {
      notes.add("Changed outside the functions' bodies: " + Prose.some(others) + ".");
    }
    return notes;
  }

  /** The functions that differ by more than names, or that only one side defines. */
  public List<GlobalSymbol> changed() {
    return diff.changed();
  }

  /** Whether each of these functions has the same text in its own module as in the other. */
  private boolean readTheSame(List<GlobalSymbol> symbols) {
    IrPrinter earlier = IrPrinter.of(before.module);
    IrPrinter later = IrPrinter.of(after.module);
    return symbols.stream()
        .allMatch(
            symbol ->
                before.size(symbol) == after.size(symbol)
                    && before
                        .definition(symbol)
                        .map(earlier::print)
                        .map(ModuleDiff::withoutPredecessors)
                        .equals(
                            after
                                .definition(symbol)
                                .map(later::print)
                                .map(ModuleDiff::withoutPredecessors)));
  }

  private Figure outsideFunctions() {
    String oldText = ModuleDiff.withoutPredecessors(IrPrinter.of(before.module).print());
    String newText = ModuleDiff.withoutPredecessors(IrPrinter.of(after.module).print());
    if (oldText.equals(newText)) {
      return Figure.ofText("No change.");
    }
    return TextDiff.isFeasible(oldText, newText)
        ? TextDiff.of(before.name, oldText, after.name, newText, List.of())
        : Figure.ofText("No function changed. Too much else did to show line by line.");
  }

  Table summary(List<GlobalSymbol> changed) {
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
      table.row(
          symbol.reference(),
          before.blocks(symbol),
          after.blocks(symbol),
          before.size(symbol),
          after.size(symbol));
    }
    return table;
  }
}
