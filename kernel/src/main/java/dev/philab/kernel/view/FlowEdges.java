package dev.philab.kernel.view;

import dev.philab.ir.BasicBlock;
import dev.philab.ir.Branch;
import dev.philab.ir.Funclet;
import dev.philab.ir.Instruction;
import dev.philab.ir.Opcode;
import dev.philab.ir.Switch;
import dev.philab.kernel.view.graph.Edge;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The labelled edges that leave a block. */
final class FlowEdges {
  private FlowEdges() {}

  /** None if the block has no terminator. The cases of a switch share an edge for each target. */
  static List<Edge> of(BasicBlock block) {
    Instruction last = block.last();
    List<BasicBlock> targets = block.successors();
    if (last instanceof Branch branch) {
      return branch.isConditional()
          ? List.of(
              edge(block, branch.ifTrue(), Edge.Kind.TRUE, "true"),
              edge(block, branch.ifFalse(), Edge.Kind.FALSE, "false"))
          : List.of(edge(block, branch.ifTrue(), Edge.Kind.FLOW, ""));
    }
    if (last instanceof Switch choice) {
      return cases(choice);
    }
    if (last != null && last.opcode() == Opcode.INVOKE) {
      return List.of(
          edge(block, targets.get(0), Edge.Kind.FLOW, "normal"),
          edge(block, targets.get(1), Edge.Kind.UNWIND, "unwind"));
    }
    Optional<BasicBlock> unwind =
        last instanceof Funclet funclet ? funclet.unwindDestination() : Optional.empty();
    return targets.stream()
        .distinct()
        .map(
            to ->
                unwind.equals(Optional.of(to))
                    ? edge(block, to, Edge.Kind.UNWIND, "unwind")
                    : edge(block, to, Edge.Kind.FLOW, ""))
        .toList();
  }

  private static List<Edge> cases(Switch choice) {
    Map<BasicBlock, List<String>> labels = new LinkedHashMap<>();
    for (Switch.Case option : choice.cases()) {
      labels
          .computeIfAbsent(option.target(), to -> new ArrayList<>())
          .add(option.value().reference());
    }
    labels.computeIfAbsent(choice.defaultTarget(), to -> new ArrayList<>()).add(0, "default");
    List<Edge> edges = new ArrayList<>();
    labels.forEach(
        (to, values) ->
            edges.add(edge(choice.block(), to, Edge.Kind.FLOW, String.join(", ", values))));
    return edges;
  }

  private static Edge edge(BasicBlock from, BasicBlock to, Edge.Kind kind, String label) {
    return Edge.of(Code.name(from), Code.name(to), kind, label);
  }
}
