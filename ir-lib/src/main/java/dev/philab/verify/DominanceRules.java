package dev.philab.verify;

import dev.philab.analysis.DominatorTree;
import dev.philab.analysis.FlowEdge;
import dev.philab.analysis.GraphViews;
import dev.philab.ir.BasicBlock;
import dev.philab.ir.Function;
import dev.philab.ir.Instruction;
import dev.philab.ir.Opcode;
import dev.philab.ir.Phi;
import dev.philab.ir.Use;
import dev.philab.support.Interrupts;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jgrapht.Graph;
import org.jgrapht.alg.shortestpath.BFSShortestPath;
import org.jgrapht.graph.MaskSubgraph;

/**
 * The rule that makes SSA form: a definition dominates each of its uses. Unreachable code is
 * exempt, so there even {@code %x = add i32 %x, 1} is valid.
 */
final class DominanceRules {
  private DominanceRules() {}

  static void check(DominatorTree dominators, Faults faults) {
    Function function = dominators.graph().function();
    List<Use> undominated = new ArrayList<>();
    for (Instruction user : function.instructions()) {
      Interrupts.poll();
      for (int i = 0; i < user.operandCount(); i++) {
        Use use = user.use(i);
        if (use.value() instanceof Instruction
            && isJudged(use)
            && !dominators.dominates(use.value(), use)) {
          undominated.add(use);
        }
      }
    }
    if (!undominated.isEmpty()) {
      Graph<BasicBlock, FlowEdge> cfg = GraphViews.cfg(function);
      for (Use use : undominated) {
        Instruction definition = (Instruction) use.value();
        faults.at(use, cause(definition, use, dominators), () -> pathAround(definition, use, cfg));
      }
    }
  }

  /** A PHI entry for a block that is not in the function is a fault of the PHI. */
  private static boolean isJudged(Use use) {
    return !use.block().isErased()
        && use.block().function().equals(use.user().function())
        && !CallRules.isWrappedInMetadata(use);
  }

  private static String cause(Instruction definition, Use use, DominatorTree dominators) {
    BasicBlock home = definition.block();
    boolean inPhi = use.user() instanceof Phi;
    if (!inPhi && definition.equals(use.user())) {
      return definition + " uses its own result, which only a PHI may do";
    }
    if (!inPhi && home.equals(use.block())) {
      return "%s does not dominate this use: it is defined further down in %s"
          .formatted(definition, home);
    }
    String start =
        inPhi
            ? "%s does not dominate the end of %s, where this PHI reads it: "
                .formatted(definition, use.block())
            : definition + " does not dominate this use: ";
    if (!dominators.isReachable(home)) {
      return start + "it is defined in " + home + ", which is unreachable";
    }
    if (dominators.dominates(home, use.block())) {
      return start
          + "an invoke has a result only on its normal edge, %s -> %s"
              .formatted(home, definition.successors().get(0));
    }
    return start
        + "%s can be reached without passing its definition in %s".formatted(use.block(), home);
  }

  /** A path has the value once it leaves the definition's block, unless an invoke unwinds. */
  private static List<BasicBlock> pathAround(
      Instruction definition, Use use, Graph<BasicBlock, FlowEdge> cfg) {
    Predicate<FlowEdge> givesValue =
        edge ->
            edge.from().equals(definition.block())
                && (definition.opcode() != Opcode.INVOKE || edge.index() == 0);
    Graph<BasicBlock, FlowEdge> without = new MaskSubgraph<>(cfg, block -> false, givesValue);
    BasicBlock entry = definition.function().entry();
    List<BasicBlock> path =
        new ArrayList<>(
            BFSShortestPath.findPathBetween(without, entry, use.block()).getVertexList());
    if (use.user() instanceof Phi phi) {
      path.add(phi.block());
    }
    return List.copyOf(path);
  }
}
