package dev.philab.kernel.view;

import static java.util.stream.Collectors.joining;

import dev.philab.ir.BasicBlock;
import dev.philab.ir.Function;
import dev.philab.ir.Instruction;
import dev.philab.ir.IrModule;
import dev.philab.ir.LocalValue;
import dev.philab.ir.Names;
import dev.philab.ir.Phi;
import dev.philab.ir.Value;
import dev.philab.kernel.view.graph.Graph;
import dev.philab.kernel.view.graph.Node;
import dev.philab.kernel.view.markup.Columns;
import dev.philab.kernel.view.markup.Escape;
import dev.philab.kernel.view.markup.Folding;
import dev.philab.kernel.view.markup.Line;
import dev.philab.kernel.view.markup.Mark;
import dev.philab.kernel.view.markup.Mention;
import dev.philab.kernel.view.markup.Span;
import dev.philab.support.Interrupts;
import dev.philab.text.IrPrinter;
import dev.philab.trace.Comments;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Instructions and names as pictures spell them. */
final class Code {
  /** The widest row of a node, so that two arms of a branch fit side by side in a notebook. */
  private static final int COLUMNS = 58;

  /** Enough for a PHI with an entry for each block that a picture can hold. */
  private static final int MAX_ROWS = 1000;

  /** The lines of code in one picture. Beyond it the longest blocks are folded. */
  static final int MAX_LINES = 50_000;

  private static final int MAX_OPERAND_COLUMNS = 24;

  /** Strings are matched only to be passed over. */
  private static final Pattern ALIGNMENT = Pattern.compile("(\"[^\"]*+\")|, align \\d++");

  private final IrModule module;
  private final IrPrinter printer;
  private final Matcher alignments = ALIGNMENT.matcher("");

  /** By an instruction's text, which the versions in a diff or a trace mostly share. */
  private final Map<String, List<Line>> known;

  Code(IrModule module) {
    this(module, new HashMap<>());
  }

  private Code(IrModule module, Map<String, List<Line>> known) {
    this.module = module;
    this.known = known;
    printer = IrPrinter.brief(module);
  }

  /** For another version of the module. The two share the lines that they have made. */
  Code in(IrModule other) {
    return new Code(other, known);
  }

  IrModule module() {
    return module;
  }

  /** An instruction without what has no bearing on control and data flow. */
  List<Line> lines(Instruction instruction) {
    return known.computeIfAbsent(text(instruction), text -> highlighted(instruction, text));
  }

  private static List<Line> highlighted(Instruction instruction, String text) {
    List<Line> lines = new ArrayList<>(1);
    for (String line : text.split("\n", -1)) {
      lines.add(Line.code(line.startsWith(" ") ? "  " + line.strip() : line));
    }

    // A type can have the name of a value, and stands before it. So the text is read backwards.
    Map<String, Deque<Mention>> mentions = mentions(instruction);
    for (int row = lines.size() - 1; row >= 0; row--) {
      List<Span> spans = new ArrayList<>(lines.get(row).spans());
      for (int i = spans.size() - 1; i >= 0; i--) {
        Span span = spans.get(i);
        Deque<Mention> left = mentions.get(span.text());
        if (row == 0 && i == 0 && instruction.hasResult()) {
          spans.set(i, span.naming(Mention.definition(key(instruction))));
        } else if (left != null && !left.isEmpty()) {
          spans.set(i, span.naming(left.removeLast()));
        }
      }
      lines.set(row, new Line(spans, Mark.NONE));
    }
    return List.copyOf(lines);
  }

  private String text(Instruction instruction) {
    Interrupts.poll();
    String text = printer.print(instruction);
    return text.contains(", align ") ? alignments.reset(text).replaceAll("$1") : text;
  }

  /** What a block's node would say, which is much cheaper to compare than its lines. */
  List<String> text(BasicBlock block, Comments comments) {
    List<String> text = new ArrayList<>(comments.on(block));
    for (Instruction instruction : block.instructions()) {
      text.addAll(comments.on(instruction));
      text.add(text(instruction));
    }
    return text;
  }

  /** The uses of local values and blocks, by their keys. */
  private static Map<String, Deque<Mention>> mentions(Instruction instruction) {
    List<Mention> uses = new ArrayList<>();
    for (Value operand : instruction.operands()) {
      if (operand instanceof LocalValue local) {
        uses.add(Mention.use(key(local)));
      }
    }
    if (instruction instanceof Phi phi) {
      for (int i = 0; i < phi.incomingCount(); i++) {
        String operand = Columns.shorten(phi.incomingValue(i).reference(), MAX_OPERAND_COLUMNS);
        uses.add(
            Mention.use(key(phi.incomingBlock(i)))
                .with(Mention.Fact.PHI, key(phi))
                .with(Mention.Fact.BRINGS, operand));
      }
    }
    Map<String, Deque<Mention>> byKey = new HashMap<>();
    uses.forEach(use -> byKey.computeIfAbsent(use.key(), key -> new ArrayDeque<>(1)).add(use));
    return byKey;
  }

  /**
   * The lines of about so many of a block's instructions, with an analysis's comments. An
   * instruction's comments share its mark.
   */
  List<Line> lines(BasicBlock block, Comments comments, Map<Instruction, Mark> marks, int limit) {
    List<Line> lines = new ArrayList<>(CommentLines.of(comments, block));
    lines.addAll(
        Folding.fold(
            block.instructions(),
            limit,
            "instructions",
            marks::containsKey,
            each -> lines(each, comments, marks.getOrDefault(each, Mark.NONE))));
    comments.after(block).forEach(text -> lines.add(CommentLines.plain(text)));
    return lines;
  }

  /** An instruction below its comments, all with one mark. */
  private List<Line> lines(Instruction instruction, Comments comments, Mark mark) {
    return Stream.concat(
            CommentLines.of(comments, instruction).stream(), lines(instruction).stream())
        .map(line -> line.marked(mark))
        .toList();
  }

  /** The name and arguments of a function. */
  String signature(Function function) {
    return function.arguments().stream()
        .map(argument -> argument.typedReference(module))
        .collect(joining(", ", function + "(", ")"));
  }

  /** A block's label, which is also the id of its node. */
  static String name(BasicBlock block) {
    return block.name().isEmpty() ? block.reference().substring(1) : Names.quote(block.name());
  }

  static List<String> names(Collection<BasicBlock> blocks) {
    return blocks.stream().map(Code::name).toList();
  }

  /** The key by which a {@link Mention} names a value or a block. */
  static String key(LocalValue value) {
    return Escape.visible(value.reference());
  }

  /** The graph with its long lines wrapped, and with about so many lines in all. */
  static Graph fitted(Graph graph, int maxLines) {
    int each = linesForEach(graph.nodes().stream().mapToInt(node -> node.lines().size()), maxLines);
    return graph.withContent(
        graph.nodes().stream().map(node -> fitted(node, each)).toList(), graph.edges());
  }

  static Node fitted(Node node, int maxLines) {
    List<Line> rows = new ArrayList<>();
    Folding.fold(node.lines(), maxLines)
        .forEach(line -> rows.addAll(line.wrapped(COLUMNS, MAX_ROWS)));
    return node.withLines(rows);
  }

  /** The most lines that each node may keep, so that together they have no more than the total. */
  static int linesForEach(IntStream linesOfNodes, int total) {
    int[] sizes = linesOfNodes.sorted().toArray();
    int left = total;
    for (int i = 0; i < sizes.length; i++) {
      int share = left / (sizes.length - i);
      if (sizes[i] > share) {
        return share;
      }
      left -= sizes[i];
    }
    return total;
  }
}
