package dev.philab.kernel.view;

import dev.philab.ir.BasicBlock;
import dev.philab.ir.Function;
import dev.philab.ir.Instruction;
import dev.philab.ir.IrModule;
import dev.philab.kernel.view.graph.Graph;
import dev.philab.kernel.view.graph.Node;
import dev.philab.kernel.view.graph.Overlay;
import dev.philab.kernel.view.layout.Layout;
import dev.philab.kernel.view.markup.Mark;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The paths that two versions of a function take on one input, drawn on their CFGs. */
public final class PathView {
  /**
   * One run.
   *
   * @param path the blocks in the order in which they ran
   * @param isWhole false if the run went on beyond the path
   * @param fault the instruction that had undefined behaviour, if one had
   */
  public record Panel(
      String title,
      IrModule module,
      Function function,
      List<BasicBlock> path,
      boolean isWhole,
      @Nullable Instruction fault) {}

  private PathView() {}

  /**
   * Side by side if the two have much the same blocks and fit a notebook; else one above the other.
   */
  public static Figure of(Panel first, Panel second) {
    List<Graph> graphs = List.of(graph(first), graph(second));
    Figure figure = isAlike(graphs.get(0), graphs.get(1)) ? beside(graphs) : stacked(graphs);
    String text = text(first) + "\n" + text(second);
    return figure.withText(() -> text);
  }

  private static boolean isAlike(Graph first, Graph second) {
    return Math.max(first.nodes().size(), second.nodes().size()) <= DiffPicture.MAX_BLOCKS_BESIDE
        && first.nodes().get(0).id().equals(second.nodes().get(0).id())
        && !Overlay.turnsAnEdge(first, second);
  }

  private static Figure beside(List<Graph> graphs) {
    Layout layout = Layout.of(graphs);
    return layout.width() <= DiffPicture.MAX_PANEL_WIDTH
        ? Pictures.of(graphs, layout)
        : stacked(graphs);
  }

  private static Figure stacked(List<Graph> graphs) {
    return Figure.stack(graphs.stream().map(Pictures::of).toList())
        .withOmission("It holds the first path; an .html file would hold both.");
  }

  private static Graph graph(Panel panel) {
    CfgView view = new CfgView(panel.module, panel.function);
    if (panel.fault != null) {
      view.mark(panel.fault, Mark.FAULT).explain(Mark.FAULT, "undefined behaviour");
    }
    Map<String, Integer> visits = new HashMap<>();
    for (BasicBlock block : panel.path) {
      view.mark(block, Mark.MARKED);
      visits.merge(Code.name(block), 1, Integer::sum);
    }
    if (!panel.isWhole) {
      view.note("Only the start of this long run is marked.");
    }
    Graph graph = view.markPath(panel.path).explain(Mark.MARKED, "the path taken").graph();
    List<Node> nodes =
        graph.nodes().stream()
            .map(
                node -> {
                  int count = visits.getOrDefault(node.id(), 0);
                  return count > 1 ? node.withRemark(count + " times") : node;
                })
            .toList();
    return graph.withContent(nodes, graph.edges()).withTitle(panel.title);
  }

  private static String text(Panel panel) {
    List<String> names = panel.path.stream().map(BasicBlock::reference).toList();
    int size = names.size();
    if (size == 0 && panel.isWhole) {
      return panel.title + " stops before the end of its first block";
    }
    String path =
        size <= 16 && panel.isWhole
            ? String.join(" → ", names)
            : String.join(" → ", names.subList(0, Math.min(size, 8)))
                + " → …"
                + (panel.isWhole ? " → " + String.join(" → ", names.subList(size - 4, size)) : "");
    return panel.title + " runs through " + path;
  }
}
