package dev.philab.kernel.view;

import dev.philab.diff.Matching;
import dev.philab.diff.Relabelling;
import dev.philab.ir.BasicBlock;
import dev.philab.ir.Function;
import dev.philab.ir.Instruction;
import dev.philab.ir.LocalValue;
import dev.philab.kernel.view.graph.Excerpt;
import dev.philab.kernel.view.graph.Graph;
import dev.philab.kernel.view.graph.Node;
import dev.philab.kernel.view.graph.Overlay;
import dev.philab.kernel.view.layout.Layout;
import dev.philab.kernel.view.markup.Line;
import dev.philab.trace.Comments;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;

/**
 * Two versions of a function, in which equal labels mean the same block. They stand side by side in
 * one layout if that fits a notebook and no loop has got another header, and are otherwise one
 * graph with the changes marked in it.
 */
final class DiffPicture {
  /** Two panels of this width shrink to about 80% in a notebook that is 900 pixels wide. */
  static final int MAX_PANEL_WIDTH = 540;

  /** More blocks are not tried side by side: a reader could not see both versions of a change. */
  static final int MAX_BLOCKS_BESIDE = 30;

  /** One version of the function, with what is to stand above its instructions. */
  record Panel(String name, Code code, Function function, Comments comments) {}

  private final Panel before;
  private final Panel after;
  private final CfgShape oldFlow;
  private final CfgShape newFlow;
  private final Graph original;
  private final Graph whole;

  /** An edge changes only with its terminator, so the lines tell all. */
  private final List<String> changedBlocks;

  /** The matching is of functions with the same ids as the panels'. */
  DiffPicture(Panel before, Panel after, Matching matching) {
    this.before = before;
    this.after = after;
    oldFlow = new CfgShape(before.function);
    newFlow = new CfgShape(after.function);
    Graph oldShape = oldFlow.graph(before.name());
    Graph newShape = newFlow.graph(after.name());
    Predicate<String> isDrawn = drawnBlocks(oldShape, newShape);
    ToIntFunction<Instruction> laterId =
        instruction ->
            matching
                .earlier()
                .valueWithId(instruction.id())
                .flatMap(matching::partner)
                .map(LocalValue::id)
                .orElse(-1 - instruction.id());
    original = withCode(oldFlow, oldShape, isDrawn, before, laterId);
    whole = Overlay.of(original, withCode(newFlow, newShape, isDrawn, after, Instruction::id));
    changedBlocks = whole.nodes().stream().filter(Node::isMarked).map(Node::id).toList();
  }

  /** Of two sides of a diff, with what is to stand above the instructions of each. */
  static DiffPicture of(
      DiffView.Side before,
      DiffView.Side after,
      Relabelling relabelling,
      Comments old,
      Comments current) {
    Code code = new Code(before.module());
    return new DiffPicture(
        new Panel(before.name(), code, relabelling.function(), old),
        new Panel(after.name(), code.in(after.module()), relabelling.matching().later(), current),
        relabelling.matching());
  }

  /** Highlighted code takes much memory, so a huge function gets it only where its excerpt is. */
  private Predicate<String> drawnBlocks(Graph oldShape, Graph newShape) {
    if (oldShape.nodes().size() + newShape.nodes().size() <= 2 * Pictures.MAX_NODES) {
      return id -> true;
    }
    Graph shapes = Overlay.of(oldShape, newShape);
    List<String> changed =
        shapes.nodes().stream()
            .map(Node::id)
            .filter(
                id ->
                    !oldFlow
                        .block(id)
                        .map(block -> before.code.text(block, before.comments))
                        .equals(
                            newFlow.block(id).map(block -> after.code.text(block, after.comments))))
            .limit(Pictures.MAX_NODES)
            .toList();
    return new Excerpt(shapes, changed, Pictures.MAX_NODES)::keeps;
  }

  /** Graphs side by side, and their layout. */
  record Drawing(List<Graph> panels, Layout layout) {
    Figure figure() {
      return Pictures.of(panels, layout);
    }
  }

  /** If not, the change is only in what pictures leave out. */
  boolean isMarked() {
    return !changedBlocks.isEmpty();
  }

  /** Empty if nothing is marked. */
  Optional<Drawing> drawing(List<String> notes) {
    if (!isMarked()) {
      return Optional.empty();
    }
    if (whole.nodes().size() <= MAX_BLOCKS_BESIDE && !Overlay.turnsAnEdge(original, whole)) {
      Graph overlay = overlay(notes);
      List<Graph> panels =
          List.of(
              finished(Overlay.earlier(overlay, original), oldFlow)
                  .withTitle(before.function + ": " + before.name()),
              finished(Overlay.later(overlay), newFlow)
                  .withTitle(after.function + ": " + after.name()));
      Layout layout = Layout.of(panels);
      if (layout.width() <= MAX_PANEL_WIDTH) {
        return Optional.of(new Drawing(panels, layout));
      }
    }
    List<Graph> merged = List.of(merged(notes));
    return Optional.of(new Drawing(merged, Layout.of(merged)));
  }

  /** Both versions in one graph, which opens on the first change. */
  Graph merged(List<String> notes) {
    return finished(overlay(notes), newFlow)
        .withTitle(after.function + ": " + before.name() + " → " + after.name());
  }

  private Graph overlay(List<String> notes) {
    List<String> seeds = isMarked() ? changedBlocks : List.of(whole.nodes().get(0).id());
    Graph overlay =
        new Excerpt(whole, seeds, Pictures.MAX_NODES)
            .stated("blocks", isMarked() ? "the changes" : seeds.get(0));
    for (String note : notes) {
      overlay = overlay.noting(note);
    }
    String old = before.code.signature(before.function);
    String current = after.code.signature(after.function);
    return old.equals(current) ? overlay : overlay.noting(old + " is now " + current + ".");
  }

  /** An instruction that both versions have must get the same number in each. */
  private static Graph withCode(
      CfgShape flow,
      Graph shape,
      Predicate<String> isDrawn,
      Panel panel,
      ToIntFunction<Instruction> numbers) {
    List<Node> nodes = new ArrayList<>();
    for (Node node : shape.nodes()) {
      if (!isDrawn.test(node.id())) {
        nodes.add(node);
        continue;
      }
      BasicBlock block = flow.block(node.id()).orElseThrow();
      List<Line> lines = new ArrayList<>();
      CommentLines.of(panel.comments, block).forEach(line -> lines.add(line.from("above all")));
      for (Instruction instruction : block.instructions()) {
        int number = numbers.applyAsInt(instruction);
        CommentLines.of(panel.comments, instruction, number)
            .forEach(line -> lines.add(line.from("above " + number)));
        List<Line> rows = panel.code.lines(instruction);
        // A value that was made anew under its old label reads as the same line.
        lines.add(
            rows.get(0)
                .from(instruction.hasResult() ? instruction.reference() : String.valueOf(number)));
        // The case of a switch goes by its value.
        for (Line row : rows.subList(1, rows.size())) {
          lines.add(row.from(number + row.text().replaceFirst(",.*", "")));
        }
      }
      nodes.add(node.withLines(lines));
    }
    return shape.withContent(nodes, shape.edges());
  }

  private static Graph finished(Graph state, CfgShape flow) {
    return flow.framed(Code.fitted(state, Code.MAX_LINES));
  }
}
