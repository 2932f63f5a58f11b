package dev.philab.kernel.view;

import static java.util.stream.Collectors.joining;

import dev.philab.ir.BasicBlock;
import dev.philab.ir.Function;
import dev.philab.ir.GlobalSymbol;
import dev.philab.ir.Instruction;
import dev.philab.ir.IrModule;
import dev.philab.kernel.view.draw.Svg;
import dev.philab.kernel.view.graph.Excerpt;
import dev.philab.kernel.view.graph.Graph;
import dev.philab.kernel.view.graph.Node;
import dev.philab.kernel.view.graph.Overlay;
import dev.philab.kernel.view.layout.Layout;
import dev.philab.kernel.view.markup.Line;
import dev.philab.kernel.view.markup.Mark;
import dev.philab.support.Interrupts;
import dev.philab.trace.Action;
import dev.philab.trace.Event;
import dev.philab.trace.Step;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Draws the steps of a trace. The steps on one function share a layout, so its blocks stay put,
 * until a loop gets another header.
 */
final class StepPictures {
  /** Of a larger function, only the blocks that the steps visit and their neighbours are drawn. */
  private static final int MAX_BLOCKS = 20;

  private static final int MAX_LINES = 24;

  /** A picture, and the {@linkplain Svg#bounds bounds} of the block at hand, if there is one. */
  record Picture(Svg svg, List<Integer> focus) {}

  private StepPictures() {}

  static List<Picture> of(IrModule module, List<Step> steps) {
    List<Picture> pictures = new ArrayList<>();
    int start = 0;
    for (int end = 1; end <= steps.size(); end++) {
      GlobalSymbol function = steps.get(start).function().symbol();
      if (end == steps.size() || !steps.get(end).function().symbol().equals(function)) {
        pictures.addAll(ofOneFunction(new Code(module), steps.subList(start, end)));
        start = end;
      }
    }
    return pictures;
  }

  private static List<Picture> ofOneFunction(Code code, List<Step> steps) {
    List<Integer> visited = steps.stream().map(step -> step.event().block()).distinct().toList();
    // Steps that change nothing share one copy of the function, and so one backdrop.
    Map<Function, Graph> backdrops = new HashMap<>();
    List<Graph> graphs = new ArrayList<>();
    for (Step step : steps) {
      Interrupts.poll();
      Graph backdrop =
          backdrops.computeIfAbsent(step.function(), copy -> backdrop(code, copy, visited));
      graphs.add(withStep(code, step, backdrop));
    }
    List<Picture> pictures = new ArrayList<>();
    int start = 0;
    for (int end = 1; end <= graphs.size(); end++) {
      if (end == graphs.size() || Overlay.turnsAnEdge(graphs.get(end - 1), graphs.get(end))) {
        Layout layout = Layout.of(graphs.subList(start, end));
        graphs.subList(start, end).forEach(graph -> pictures.add(picture(graph, layout)));
        start = end;
      }
    }
    return pictures;
  }

  private static Picture picture(Graph graph, Layout layout) {
    Interrupts.poll();
    Svg svg = Svg.of(List.of(graph), layout);
    List<Integer> focus =
        graph.nodes().stream()
            .filter(node -> node.mark() == Mark.MARKED)
            .findFirst()
            .map(node -> svg.bounds(layout.box(node), layout))
            .orElse(List.of());
    return new Picture(svg, focus);
  }

  /** The blocks to draw, still without code, with their edges and loops. */
  private static Graph backdrop(Code code, Function function, List<Integer> visited) {
    CfgShape flow = new CfgShape(function);
    List<BasicBlock> seeds =
        visited.stream().flatMap(id -> function.blockWithId(id).stream()).toList();
    Excerpt excerpt =
        new Excerpt(
            flow.graph(code.signature(function)),
            Code.names(seeds.isEmpty() ? List.of(function.entry()) : seeds),
            Math.max(MAX_BLOCKS, seeds.size()));
    Graph graph = flow.framed(excerpt.graph());
    return excerpt.isWhole()
        ? graph
        : graph.noting(
            "Showing %d of %d blocks, around those that these steps visit."
                .formatted(excerpt.size(), function.blocks().size()));
  }

  private static Graph withStep(Code code, Step step, Graph backdrop) {
    List<Node> nodes =
        backdrop.nodes().stream()
            .map(
                node ->
                    Excerpt.isStub(node)
                        ? node
                        : filled(code, step, node, step.function().block("%" + node.id())))
            .toList();
    return backdrop.withContent(nodes, backdrop.edges());
  }

  private static Node filled(Code code, Step step, Node empty, BasicBlock block) {
    Event event = step.event();
    List<Line> lines = new ArrayList<>();
    Mark own =
        event.values().isEmpty() && block.id() == event.block() ? markOf(step.action()) : Mark.NONE;
    step.comments().on(block).forEach(text -> lines.add(CfgView.comment(text).marked(own)));
    for (Instruction instruction : block.instructions()) {
      int rank = event.values().indexOf(instruction.id());
      Mark mark = rank < 0 ? Mark.NONE : rank == 0 ? markOf(step.action()) : Mark.DEFINITION;
      step.comments()
          .on(instruction)
          .forEach(text -> lines.add(CfgView.comment(text).marked(mark)));
      code.lines(instruction).forEach(line -> lines.add(line.marked(mark)));
    }
    String remark =
        Stream.of(empty.remark(), event.notes().getOrDefault(block.id(), ""))
            .filter(words -> !words.isEmpty())
            .collect(joining(", "));
    Mark mark = block.id() == event.block() ? Mark.MARKED : empty.mark();
    return Code.fitted(empty.withLines(lines).withRemark(remark).marked(mark), MAX_LINES);
  }

  private static Mark markOf(Action action) {
    return switch (action) {
      case PLACED -> Mark.ADDED;
      case ERASED -> Mark.REMOVED;
      default -> Mark.MARKED;
    };
  }
}
