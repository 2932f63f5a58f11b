package dev.philab.kernel.view;

import static java.util.stream.Collectors.joining;

import dev.philab.analysis.DominatorTree;
import dev.philab.diff.AccessComments;
import dev.philab.diff.AnalysisDiff;
import dev.philab.diff.ModuleDiff;
import dev.philab.diff.Relabelling;
import dev.philab.ir.Function;
import dev.philab.ir.IrModule;
import dev.philab.kernel.view.graph.Excerpt;
import dev.philab.kernel.view.graph.Graph;
import dev.philab.kernel.view.graph.Overlay;
import dev.philab.memoryssa.MemorySsa;
import dev.philab.text.IrPrinter;
import dev.philab.trace.Comments;
import java.util.List;

/** What changed in the dominator tree or the MemorySSA of a function. */
public final class AnalysisDiffView {
  private static final int MAX_LINES = 200;

  private final DiffView.Side before;
  private final DiffView.Side after;
  private final Relabelling relabelling;
  private final Function later;

  /**
   * The earlier side's module is the {@linkplain ModuleDiff#earlierContext context} to print in.
   */
  AnalysisDiffView(DiffView.Side before, DiffView.Side after, Relabelling relabelling) {
    this.before = before;
    this.after = after;
    this.relabelling = relabelling;
    this.later = relabelling.matching().later();
  }

  /** Both trees in one picture, with the old and the new edge of each block that has moved. */
  public Figure dominatorTree() {
    List<AnalysisDiff.Change> changes = new AnalysisDiff(relabelling).dominators();
    if (changes.isEmpty()) {
      return Figure.ofText("No change in the dominator tree of " + later + ".");
    }
    String title = "Dominator tree of " + later + ": " + before.name() + " → " + after.name();
    Graph whole =
        Overlay.of(
            DominanceView.graph(DominatorTree.of(relabelling.function())),
            DominanceView.graph(DominatorTree.of(later)));
    Excerpt excerpt =
        new Excerpt(
            whole,
            changes.stream().map(change -> change.subject().substring(1)).toList(),
            Pictures.MAX_NODES);
    Graph shown =
        excerpt
            .stated("blocks", "the changes")
            .withTitle(title)
            .openingOn(changes.get(0).subject().substring(1));
    for (String note : DiffView.notes(relabelling)) {
      shown = shown.noting(note);
    }
    String lines =
        changes.stream().limit(MAX_LINES).map(AnalysisDiffView::sentence).collect(joining("\n"));
    return Pictures.of(shown)
        .withText(
            () ->
                title
                    + "\n"
                    + lines
                    + (changes.size() > MAX_LINES
                        ? "\nand " + (changes.size() - MAX_LINES) + " more"
                        : ""));
  }

  private static String sentence(AnalysisDiff.Change change) {
    if (change.earlier().isEmpty()) {
      return change.subject() + " joins the tree " + change.later().orElseThrow() + ".";
    }
    return change.subject()
        + " was "
        + change.earlier().orElseThrow()
        + change
            .later()
            .map(place -> ", and is now " + place + ".")
            .orElse(", and has left the tree.");
  }

  /** The diff of the code, with each access as a comment above its instruction. */
  public Figure memorySsa(MemorySsa old, MemorySsa current) {
    if (new AnalysisDiff(relabelling).memorySsa(old, current).isEmpty()) {
      return Figure.ofText("No change in the MemorySSA of " + later + ".");
    }
    AccessComments comments = new AccessComments(relabelling, old, current);
    String oldText = text(before.module(), relabelling.function(), comments.earlier());
    String newText = text(after.module(), later, comments.later());
    if (!TextDiff.isFeasible(oldText, newText)) {
      return Figure.ofText(
          "Too much changed in the MemorySSA of " + later + " to show line by line.");
    }
    List<String> notes = DiffView.notes(relabelling);
    Figure text =
        TextDiff.of(
            later + " (" + before.name() + ")",
            oldText,
            later + " (" + after.name() + ")",
            newText,
            notes);
    return DiffPicture.of(before, after, relabelling, comments.earlier(), comments.later())
        .drawing(notes)
        .map(drawing -> drawing.figure().withText(text::text))
        .orElse(text);
  }

  private static String text(IrModule module, Function function, Comments comments) {
    return IrPrinter.brief(module).print(function, comments::on).replaceAll("(?m)^; ", "  ; ");
  }
}
