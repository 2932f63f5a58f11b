package dev.philab.alias;

import dev.philab.analysis.FlowGraph;
import dev.philab.analysis.internal.IntArrays;
import dev.philab.analysis.internal.IntList;
import dev.philab.ir.BasicBlock;
import dev.philab.ir.Call;
import dev.philab.ir.Function;
import dev.philab.ir.Instruction;
import dev.philab.ir.Intrinsic;
import dev.philab.ir.Metadata;
import dev.philab.ir.MetadataValue;
import dev.philab.ir.Value;
import dev.philab.support.Interrupts;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Which instructions can run more than once in a call. Such an instruction is one name for many
 * values, so two mentions of it may differ. The answers follow edits of the CFG.
 *
 * <p>It finds the strongly connected components as Kosaraju does: in reverse postorder, each block
 * takes those that lead to it and have not been taken.
 */
final class Repetition {
  private final Function function;
  private @Nullable FlowGraph graph;

  /** By block number, the least reverse postorder index in its component; null until needed. */
  private int @Nullable [] componentStarts;

  private long edgeEdits;
  private final BitSet inCycle = new BitSet();

  /** The graph saves building another, if it is still current when one is needed. */
  Repetition(Function function, @Nullable FlowGraph graph) {
    this.function = function;
    this.graph = graph;
  }

  FlowGraph graph() {
    if (graph == null || !graph.isCurrent()) {
      graph = FlowGraph.of(function);
    }
    return graph;
  }

  /** Nothing is claimed of an unreachable block. */
  boolean mayRepeat(Value value) {
    if (!(value instanceof Instruction instruction) || instruction.block().isEntry()) {
      return false;
    }
    return lowestReached(instruction.block()) == IntArrays.NONE
        || inCycle.get(graph().number(instruction.block()));
  }

  /** The least reverse postorder index that a path from a block comes to; -1 if unreachable. */
  int lowestReached(BasicBlock block) {
    if (componentStarts == null || edgeEdits != function.edgeEditCount()) {
      componentStarts = findComponents(graph());
      edgeEdits = function.edgeEditCount();
    }
    return componentStarts[graph().number(block)];
  }

  private int[] findComponents(FlowGraph cfg) {
    int[] starts = IntArrays.filled(cfg.size(), IntArrays.NONE);
    inCycle.clear();
    List<BasicBlock> order = cfg.reversePostorder();
    IntList stack = new IntList();
    for (int index = 0; index < order.size(); index++) {
      int first = cfg.number(order.get(index));
      if (starts[first] == IntArrays.NONE) {
        starts[first] = index;
        stack.add(first);
      }
      while (stack.size() > 0) {
        Interrupts.poll();
        int block = stack.removeLast();
        for (int i = 0; i < cfg.predecessorCount(block); i++) {
          int from = cfg.predecessor(block, i);
          if (starts[from] == IntArrays.NONE && cfg.isReachable(cfg.block(from))) {
            starts[from] = index;
            stack.add(from);
          }
          if (starts[from] == index) {
            inCycle.set(from);
          }
        }
      }
    }
    return starts;
  }

  /**
   * The lists of noalias scopes that are declared in a cycle, and so begin anew each time round.
   */
  List<Metadata> repeatedScopes() {
    List<Metadata> repeatedScopes = new ArrayList<>();
    for (Instruction instruction : function.instructions()) {
      if (instruction instanceof Call call
          && call.calls(Intrinsic.EXPERIMENTAL_NOALIAS_SCOPE_DECL)
          && call.operand(0) instanceof MetadataValue list
          && mayRepeat(call)) {
        repeatedScopes.add(list.metadata());
      }
    }
    return repeatedScopes;
  }
}
