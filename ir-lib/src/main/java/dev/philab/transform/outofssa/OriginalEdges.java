package dev.philab.transform.outofssa;

import static java.util.Objects.requireNonNull;

import dev.philab.cfg.CfgEditor;
import dev.philab.cfg.Split;
import dev.philab.cfg.internal.PhiInputs;
import dev.philab.ir.BasicBlock;
import dev.philab.ir.Branch;
import dev.philab.ir.Function;
import dev.philab.ir.Instruction;
import dev.philab.ir.Phi;
import dev.philab.ir.Switch;
import dev.philab.ir.Value;
import dev.philab.support.Interrupts;
import dev.philab.trace.Event;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The edges of a function, and what PHIs take from them, as they were before any was split. All
 * edges from one block to another count as one.
 */
final class OriginalEdges {
  private final CfgEditor cfg;

  /** By target, then by source: the value of each PHI. */
  private final Map<BasicBlock, Map<BasicBlock, Map<Value, Value>>> incoming = new HashMap<>();

  private final Map<BasicBlock, List<BasicBlock>> targets = new HashMap<>();
  private final Map<List<BasicBlock>, BasicBlock> middles = new HashMap<>();

  OriginalEdges(Function function, CfgEditor cfg) {
    this.cfg = cfg;
    for (BasicBlock block : function.blocks()) {
      Interrupts.poll();
      targets.put(block, block.successors().stream().distinct().toList());
      incoming.put(block, PhiInputs.byPredecessor(block));
    }
  }

  Set<BasicBlock> sources(BasicBlock block) {
    return requireNonNull(incoming.get(block)).keySet();
  }

  List<BasicBlock> targets(BasicBlock block) {
    return requireNonNull(targets.get(block));
  }

  /** Whether a branch or switch leads to one block, however many edges it has. */
  boolean leadsToOneBlock(BasicBlock block) {
    Instruction last = block.terminator();
    return (last instanceof Branch || last instanceof Switch) && targets(block).size() == 1;
  }

  Value value(Phi phi, BasicBlock from) {
    return requireNonNull(
        requireNonNull(requireNonNull(incoming.get(phi.block())).get(from)).get(phi));
  }

  /** The block on an edge, which is put there when it is first asked for. */
  BasicBlock split(BasicBlock from, BasicBlock to) {
    splitAll(List.of(from), to);
    return requireNonNull(middles.get(List.of(from, to)));
  }

  /** Splitting the edges into one block together costs one pass over its PHIs. */
  void splitAll(List<BasicBlock> sources, BasicBlock to) {
    List<BasicBlock> whole =
        sources.stream().filter(from -> !middles.containsKey(List.of(from, to))).toList();
    List<BasicBlock> blocks =
        cfg.splitPredecessors(to, whole.stream().map(from -> critical(from, to)).toList());
    for (int i = 0; i < whole.size(); i++) {
      middles.put(List.of(whole.get(i), to), blocks.get(i));
    }
  }

  private static Split critical(BasicBlock from, BasicBlock to) {
    return Split.ofEdge(
        from,
        to,
        middle ->
            Event.about(
                middle,
                "The edge from %s to %s is critical: copies in either block would run on other edges too. %s splits it.",
                from,
                to,
                middle));
  }
}
