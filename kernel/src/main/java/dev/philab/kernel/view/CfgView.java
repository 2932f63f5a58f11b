package dev.philab.kernel.view;

import static java.util.stream.Collectors.joining;

import dev.philab.analysis.Liveness;
import dev.philab.ir.BasicBlock;
import dev.philab.ir.Function;
import dev.philab.ir.Instruction;
import dev.philab.ir.IrModule;
import dev.philab.ir.LocalValue;
import dev.philab.ir.Value;
import dev.philab.kernel.view.graph.Edge;
import dev.philab.kernel.view.graph.Excerpt;
import dev.philab.kernel.view.graph.Graph;
import dev.philab.kernel.view.graph.Node;
import dev.philab.kernel.view.markup.Ink;
import dev.philab.kernel.view.markup.Line;
import dev.philab.kernel.view.markup.Mark;
import dev.philab.trace.Comments;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The control-flow graph of a function, whether or not its IR is valid. A function with too much
 * code is drawn as names, and one with too many blocks only in part.
 */
public final class CfgView {
  private static final int MAX_BLOCKS_WITH_CODE = 30;
  private static final int MAX_BLOCKS_ON_REQUEST = 400;

  // Numbers of blocks to try, until the picture is narrow enough.
  private static final List<Integer> NAMES = List.of(120, 50, 20);
  private static final List<Integer> CODE_AROUND_FOCUS = List.of(7, 5, 3);
  private static final List<Integer> NAMES_AROUND_FOCUS = List.of(30, 12);

  private static final int MAX_LINES = 40;
  private static final int MAX_LINES_ON_REQUEST = 1000;

  private final Function function;
  private final Code code;
  private final CfgShape flow;
  private final Map<LocalValue, Mark> marks = new LinkedHashMap<>();

  private final Set<List<String>> markedEdges = new HashSet<>();
  private Graph shape;
  private Comments comments = Comments.NONE;
  private Detail detail = Detail.FITTING;
  private @Nullable BasicBlock focus;
  private @Nullable Liveness liveness;

  /** How much of each block is drawn. */
  public enum Detail {
    /** Code if the function is small enough, and otherwise names. */
    FITTING,
    /** Names, with only the lines that are marked and the notes of analyses. */
    COMPACT,
    /** All code, for a picture that will be saved or scrolled. */
    FULL
  }

  /** The view of a function that has a body. */
  public CfgView(IrModule module, Function function) {
    this.function = function;
    code = new Code(module);
    flow = new CfgShape(function);
    shape = flow.graph(code.signature(function));
  }

  public CfgView detail(Detail wanted) {
    detail = wanted;
    return this;
  }

  /** Draws only this block, marked, and those nearest to it. */
  public CfgView focus(BasicBlock block) {
    focus = block;
    return mark(block, Mark.MARKED);
  }

  /** Marks the definition and the uses of an argument, an instruction or a block. */
  public CfgView uses(LocalValue value) {
    value.users().forEach(user -> mark(user, Mark.MARKED));
    mark(value, Mark.DEFINITION);
    explain(Mark.DEFINITION, "defines " + value.reference());
    explain(Mark.MARKED, "uses " + value.reference());
    return value.isUsed() ? this : note(value.reference() + " has no uses.");
  }

  /** Lists the values that are live into and out of each block. */
  public CfgView live() {
    liveness = Liveness.of(function);
    return this;
  }

  public Figure figure() {
    List<Supplier<Graph>> attempts = new ArrayList<>();
    int blocks = shape.nodes().size();
    if (focus != null) {
      List<Integer> limits = detail == Detail.COMPACT ? NAMES_AROUND_FOCUS : CODE_AROUND_FOCUS;
      limits.forEach(limit -> attempts.add(() -> graph(detail, limit)));
    } else if (detail == Detail.FITTING) {
      if (blocks <= MAX_BLOCKS_WITH_CODE) {
        attempts.add(() -> graph(detail, MAX_BLOCKS_ON_REQUEST));
      }
      NAMES.forEach(limit -> attempts.add(() -> graph(Detail.COMPACT, limit)));
    } else {
      attempts.add(() -> graph(detail, MAX_BLOCKS_ON_REQUEST));
    }
    return Pictures.firstThatFits(attempts);
  }

  CfgView mark(LocalValue blockOrInstruction, Mark mark) {
    marks.put(blockOrInstruction, mark);
    return this;
  }

  /** Marks the edges between consecutive blocks. */
  CfgView markPath(List<BasicBlock> path) {
    for (int i = 1; i < path.size(); i++) {
      markedEdges.add(Code.names(path.subList(i - 1, i + 1)));
    }
    return this;
  }

  CfgView comments(Comments source) {
    comments = source;
    return this;
  }

  static Line comment(String text) {
    return Line.of("; " + text, Ink.NOTE);
  }

  CfgView explain(Mark mark, String meaning) {
    shape = shape.explaining(mark, meaning);
    return this;
  }

  CfgView note(String sentence) {
    shape = shape.noting(sentence);
    return this;
  }

  /** At most so many blocks, with their code unless the detail is {@code COMPACT}. */
  Graph graph(Detail drawn, int limit) {
    int blocks = shape.nodes().size();
    // From the entry, only forward: a common exit would lead back to blocks all over the function.
    List<String> seeds = marks.isEmpty() ? flow.nearestToEntry(limit) : seeds();
    Excerpt excerpt = new Excerpt(shape, seeds, limit);
    Graph graph = excerpt.graph();
    List<Node> nodes =
        graph.nodes().stream()
            .map(node -> excerpt.keeps(node.id()) ? filled(node, drawn) : node)
            .toList();
    List<Edge> edges =
        graph.edges().stream()
            .map(
                edge ->
                    markedEdges.contains(List.of(edge.from(), edge.to()))
                        ? edge.marked(Mark.MARKED)
                        : edge)
            .toList();
    graph = flow.framed(graph.withContent(nodes, edges));
    if (!excerpt.isWhole()) {
      graph =
          graph.noting(
              "Showing the "
                  + excerpt.size()
                  + " of "
                  + blocks
                  + " blocks nearest to "
                  + seeds.get(0)
                  + ".");
    }
    if (drawn != detail) {
      graph =
          graph.noting(
              "Too large to read with its code; --focus BLOCK shows the code around a block.");
    }
    return graph;
  }

  /** The focus, or else the blocks in which something is marked, or else the entry. */
  private List<String> seeds() {
    if (focus != null) {
      return List.of(Code.name(focus));
    }
    List<BasicBlock> seeds = new ArrayList<>();
    for (LocalValue value : marks.keySet()) {
      if (value instanceof Instruction instruction) {
        seeds.add(instruction.block());
      } else if (value instanceof BasicBlock block) {
        seeds.add(block);
      }
    }
    return Code.names(seeds.isEmpty() ? List.of(function.entry()) : seeds);
  }

  private Node filled(Node node, Detail drawn) {
    BasicBlock block = flow.block(node.id()).orElseThrow();
    List<Line> lines = new ArrayList<>();
    comments.on(block).forEach(text -> lines.add(comment(text)));
    if (liveness != null) {
      lines.add(comment("live in: " + references(liveness.liveIn(block))));
    }
    for (Instruction instruction : block.instructions()) {
      if (drawn != Detail.COMPACT || marks.containsKey(instruction)) {
        comments.on(instruction).forEach(text -> lines.add(comment(text)));
        Mark mark = marks.getOrDefault(instruction, Mark.NONE);
        code.lines(instruction).forEach(line -> lines.add(line.marked(mark)));
      }
    }
    if (liveness != null) {
      lines.add(comment("live out: " + references(liveness.liveOut(block))));
    }
    Node whole = node.withLines(lines).marked(marks.getOrDefault(block, node.mark()));
    boolean unfolded = detail == Detail.FULL || block.equals(focus);
    return Code.fitted(whole, unfolded ? MAX_LINES_ON_REQUEST : MAX_LINES);
  }

  private static String references(Collection<? extends Value> values) {
    return values.isEmpty() ? "none" : values.stream().map(Value::reference).collect(joining(", "));
  }
}
