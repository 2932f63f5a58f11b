package dev.philab.kernel.view;

import static java.util.stream.Collectors.joining;

import dev.philab.ir.BasicBlock;
import dev.philab.ir.Function;
import dev.philab.ir.Instruction;
import dev.philab.ir.IrModule;
import dev.philab.kernel.view.graph.Node;
import dev.philab.kernel.view.markup.Folding;
import dev.philab.kernel.view.markup.Line;
import dev.philab.support.Interrupts;
import dev.philab.text.IrPrinter;
import java.util.Collection;
import java.util.List;
import java.util.regex.Pattern;

/** Instructions and names as pictures spell them. */
final class Code {
  /** The widest row of a node, so that two arms of a branch fit side by side in a notebook. */
  private static final int COLUMNS = 58;

  private static final int MAX_ROWS = 4;

  /** Strings are matched only to be passed over. */
  private static final Pattern ALIGNMENT = Pattern.compile("(\"[^\"]*+\")|, align \\d++");

  private final IrModule module;
  private final IrPrinter printer;

  Code(IrModule module) {
    this.module = module;
    printer = IrPrinter.brief(module);
  }

  /** An instruction without what has no bearing on control and data flow. */
  List<Line> lines(Instruction instruction) {
    Interrupts.poll();
    String text = ALIGNMENT.matcher(printer.print(instruction)).replaceAll("$1");
    return text.lines().map(line -> Line.code(line.replaceFirst("^ +", "  "))).toList();
  }

  List<Line> lines(BasicBlock block) {
    return block.instructions().stream()
        .flatMap(instruction -> lines(instruction).stream())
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
    return block.reference().substring(1);
  }

  static List<String> names(Collection<BasicBlock> blocks) {
    return blocks.stream().map(Code::name).toList();
  }

  /** The node with about {@code maxLines} of its lines, the long ones wrapped. */
  static Node fitted(Node node, int maxLines) {
    return node.withLines(
        Folding.fold(node.lines(), maxLines).stream()
            .flatMap(line -> line.wrapped(COLUMNS, MAX_ROWS).stream())
            .toList());
  }
}
