package dev.philab.kernel.view;

import static java.util.stream.Collectors.joining;

import dev.philab.ir.BasicBlock;
import dev.philab.ir.Function;
import dev.philab.ir.Instruction;
import dev.philab.ir.IrModule;
import dev.philab.kernel.view.graph.Edge;
import dev.philab.kernel.view.graph.Excerpt;
import dev.philab.kernel.view.graph.Graph;
import dev.philab.kernel.view.graph.Node;
import dev.philab.kernel.view.graph.Overlay;
import dev.philab.kernel.view.markup.Line;
import dev.philab.kernel.view.markup.Mark;
import dev.philab.support.Interrupts;
import dev.philab.trace.Action;
import dev.philab.trace.Comments;
import dev.philab.trace.Event;
import dev.philab.trace.Step;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The graph for each step of a trace. Steps that change nothing share one copy of the function, and
 * so share the nodes of all blocks that they do not mark.
 */
final class StepGraphs {
  /** Each step draws its block anew, so the steps share this many instructions of a long block. */
  private static final int MAX_REDRAWN = 100_000;

  private final Code code;
  private final Function function;
  private final CfgShape flow;
  private final Graph backdrop;
  private final int instructionsForEach;

  /** The nodes of unmarked blocks, by the comments that they have. */
  private final Map<List<Object>, Node> unmarked = new HashMap<>();

  /** The blocks that the steps so far have erased, and that this copy still has. */
  private final Set<String> erased = new HashSet<>();

  /** The edges that the steps so far have cut, and that this copy still has. */
  private final Set<Edge.Key> cut = new HashSet<>();

  /** One graph for each step. A step that is about no block opens where the one before did. */
  static List<Graph> of(IrModule module, List<Step> steps) {
    Code code = new Code(module);
    List<Graph> graphs = new ArrayList<>();
    for (int start = 0, end = 1; start < steps.size(); end++) {
      Function copy = steps.get(start).function();
      Function next = steps.get(Math.min(end, steps.size() - 1)).function();
      if (end == steps.size() || !next.equals(copy)) {
        StepGraphs drawing = new StepGraphs(code, copy, steps);
        for (Step step : steps.subList(start, end)) {
          Graph graph = drawing.graph(step, next.symbol().equals(copy.symbol()) ? next : copy);
          boolean follows = graph.focus().isEmpty() && !graphs.isEmpty();
          graphs.add(follows ? graph.openingOn(graphs.get(graphs.size() - 1).focus()) : graph);
        }
        start = end;
      }
    }
    return graphs;
  }

  /** Of a function that is too large, the blocks around those that the steps visit are drawn. */
  private StepGraphs(Code code, Function function, List<Step> steps) {
    this.code = code;
    this.function = function;
    List<BasicBlock> visited =
        steps.stream()
            .filter(step -> step.function().symbol().equals(function.symbol()))
            .flatMap(step -> function.blockWithId(step.event().block()).stream())
            .toList();
    flow = new CfgShape(function);
    Excerpt excerpt =
        new Excerpt(flow.graph(code.signature(function)), Code.names(visited), Pictures.MAX_NODES);
    Graph shape = flow.framed(excerpt.stated("blocks", "those that these steps visit"));
    IntStream sizes =
        shape.nodes().stream()
            .filter(node -> !Excerpt.isStub(node))
            .mapToInt(node -> block(node).instructions().size());
    instructionsForEach =
        Math.min(Code.linesForEach(sizes, Code.MAX_LINES), MAX_REDRAWN / steps.size());
    List<Node> nodes =
        shape.nodes().stream()
            .map(
                node ->
                    Excerpt.isStub(node)
                        ? node
                        : filled(node, lines(block(node), Comments.NONE, Map.of())))
            .toList();
    backdrop = shape.withContent(nodes, shape.edges());
  }

  private List<Line> lines(BasicBlock block, Comments comments, Map<Instruction, Mark> marks) {
    return code.lines(block, comments, marks, instructionsForEach);
  }

  private static Node filled(Node node, List<Line> lines) {
    return Code.fitted(node.withLines(lines), Code.MAX_LINES);
  }

  private BasicBlock block(Node node) {
    return flow.block(node.id()).orElseThrow();
  }

  private Graph graph(Step step, Function later) {
    Interrupts.poll();
    Event event = step.event();
    Map<Instruction, Mark> marks = new LinkedHashMap<>();
    for (int id : event.values()) {
      if (function.valueWithId(id).orElse(null) instanceof Instruction instruction) {
        marks.putIfAbsent(
            instruction, id == event.values().get(0) ? markOf(step.action()) : Mark.DEFINITION);
      }
    }
    Optional<BasicBlock> atHand = function.blockWithId(event.block());
    atHand.ifPresent(block -> noteLosses(step, block, marks, later));
    Set<BasicBlock> marked = new HashSet<>(atHand.stream().toList());
    marks.keySet().forEach(instruction -> marked.add(instruction.block()));

    List<Node> nodes = new ArrayList<>();
    for (Node node : backdrop.nodes()) {
      nodes.add(Excerpt.isStub(node) ? node : node(node, step, marks, marked));
    }
    List<Edge> edges =
        backdrop.edges().stream()
            .map(
                edge ->
                    cut.contains(edge.key()) || erased.contains(edge.from())
                        ? edge.marked(Mark.REMOVED)
                        : edge)
            .toList();
    // The line that the step is about need not be in the block at hand.
    Optional<BasicBlock> focus =
        marks.entrySet().stream()
            .filter(entry -> entry.getValue() != Mark.DEFINITION)
            .map(entry -> entry.getKey().block())
            .findFirst()
            .or(() -> atHand);
    return backdrop.withContent(nodes, edges).openingOn(focus.map(Code::name).orElse(""));
  }

  /**
   * A step may be told before it is done. The next copy of the function shows which edges it cuts.
   */
  private void noteLosses(
      Step step, BasicBlock block, Map<Instruction, Mark> marks, Function later) {
    if (step.action() == Action.ERASED && step.event().subject().equals(block.toString())) {
      erased.add(Code.name(block));
    } else if (step.action() == Action.REPLACED
        && block.hasTerminator()
        && marks.containsKey(block.terminator())) {
      List<String> targets = Code.names(later.blockWithId(block.id()).orElse(block).successors());
      FlowEdges.of(block).stream()
          .filter(edge -> !targets.contains(edge.to()))
          .forEach(edge -> cut.add(edge.key()));
    }
  }

  private Node node(Node plain, Step step, Map<Instruction, Mark> marks, Set<BasicBlock> marked) {
    BasicBlock block = block(plain);
    Event event = step.event();
    String remark =
        Stream.of(plain.remark(), event.notes().getOrDefault(block.id(), ""))
            .filter(words -> !words.isEmpty())
            .collect(joining(", "));
    if (erased.contains(plain.id())) {
      return Overlay.wholly(plain.withRemark(remark), Mark.REMOVED);
    }
    if (!marked.contains(block)) {
      return unmarked(plain.withRemark(remark), block, step.comments());
    }
    List<Line> lines = new ArrayList<>(lines(block, step.comments(), marks));
    boolean isAtHand = block.id() == event.block();
    // A step that names no instruction is about what an analysis says of the block.
    int top = step.comments().on(block).size();
    int foot = lines.size() - step.comments().after(block).size();
    for (int i = 0; isAtHand && event.values().isEmpty() && i < lines.size(); i++) {
      if (i < top || i >= foot) {
        lines.set(i, lines.get(i).marked(markOf(step.action())));
      }
    }
    return filled(plain.withRemark(remark).marked(isAtHand ? Mark.MARKED : plain.mark()), lines);
  }

  private Node unmarked(Node plain, BasicBlock block, Comments comments) {
    List<Object> key = new ArrayList<>(List.of(block, plain.remark()));
    if (comments.equals(Comments.NONE)) {
      return unmarked.computeIfAbsent(key, unused -> plain);
    }
    key.add(comments.on(block));
    key.add(comments.after(block));
    block.instructions().forEach(instruction -> key.add(comments.on(instruction)));
    return unmarked.computeIfAbsent(key, unused -> filled(plain, lines(block, comments, Map.of())));
  }

  private static Mark markOf(Action action) {
    return switch (action) {
      case PLACED -> Mark.ADDED;
      case ERASED -> Mark.REMOVED;
      default -> Mark.MARKED;
    };
  }
}
