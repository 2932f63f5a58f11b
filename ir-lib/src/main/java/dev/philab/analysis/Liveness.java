package dev.philab.analysis;

import dev.philab.analysis.internal.IntArrays;
import dev.philab.ir.BasicBlock;
import dev.philab.ir.Function;
import dev.philab.ir.Instruction;
import dev.philab.ir.LocalValue;
import dev.philab.ir.Phi;
import dev.philab.ir.Use;
import dev.philab.support.Interrupts;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.List;

/**
 * A value is <i>live</i> at a point if a path leads from there to a use without passing its
 * definition. A PHI uses its operand on the incoming edge: the operand is live out of that
 * predecessor, but not for that reason live into the PHI's block. Nor is the PHI itself.
 *
 * <p>Each value is followed backwards from its uses to its definition. That needs no fixed point
 * and takes time in proportion to the size of the sets. Arguments are live into the entry.
 *
 * <p><b>Paper:</b> Brandner, Boissinot, Darte, Dupont de Dinechin and Rastello, "Computing Liveness
 * Sets for SSA-Form Programs" (2011), algorithms 6 and 7.
 *
 * <p><b>LLVM:</b> none for IR. {@code LiveVariables} does this for machine code.
 *
 * <p><b>Ours differs</b> from the paper, which counts a PHI as live into its own block.
 */
public final class Liveness {
  private final FlowGraph graph;
  private final List<List<LocalValue>> liveIn = new ArrayList<>();
  private final List<List<LocalValue>> liveOut = new ArrayList<>();

  private Liveness(FlowGraph graph) {
    this.graph = graph;
    for (int block = 0; block < graph.size(); block++) {
      liveIn.add(new ArrayList<>());
      liveOut.add(new ArrayList<>());
    }
    graph.function().arguments().forEach(argument -> follow(argument, IntArrays.NONE));
    for (Instruction definition : graph.function().instructions()) {
      follow(definition, graph.number(definition.block()));
    }
  }

  public static Liveness of(Function function) {
    return of(FlowGraph.of(function));
  }

  public static Liveness of(FlowGraph graph) {
    return new Liveness(graph);
  }

  /** The values that are live before the block's PHIs, in the order of their definitions. */
  public List<LocalValue> liveIn(BasicBlock block) {
    return Collections.unmodifiableList(liveIn.get(graph.number(block)));
  }

  /** The values that are live after the block's terminator, in the order of their definitions. */
  public List<LocalValue> liveOut(BasicBlock block) {
    return Collections.unmodifiableList(liveOut.get(graph.number(block)));
  }

  private void follow(LocalValue value, int home) {
    Deque<Integer> neededAtEnd = new ArrayDeque<>();
    for (Use use : value.uses()) {
      int block = graph.number(use.block());
      if (use.user() instanceof Phi) {
        neededAtEnd.push(block);
      } else if (block != home || use.user().index() <= ((Instruction) value).index()) {
        markLiveIn(value, block, neededAtEnd);
      }
    }
    while (!neededAtEnd.isEmpty()) {
      Interrupts.poll();
      int block = neededAtEnd.pop();
      if (addOnce(liveOut.get(block), value) && block != home) {
        markLiveIn(value, block, neededAtEnd);
      }
    }
  }

  private void markLiveIn(LocalValue value, int block, Deque<Integer> neededAtEnd) {
    if (addOnce(liveIn.get(block), value)) {
      Arrays.stream(graph.predecessors.targets(block)).forEach(neededAtEnd::push);
    }
  }

  /** Values are followed one at a time, so if this one is in the set, it is the last. */
  private static boolean addOnce(List<LocalValue> set, LocalValue value) {
    return (set.isEmpty() || !set.get(set.size() - 1).equals(value)) && set.add(value);
  }
}
