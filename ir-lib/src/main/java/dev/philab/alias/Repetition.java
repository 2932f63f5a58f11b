package dev.philab.alias;

import dev.philab.ir.BasicBlock;
import dev.philab.ir.Call;
import dev.philab.ir.Function;
import dev.philab.ir.Instruction;
import dev.philab.ir.Metadata;
import dev.philab.ir.MetadataValue;
import dev.philab.ir.Value;
import dev.philab.support.Interrupts;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import org.jgrapht.Graph;
import org.jgrapht.alg.connectivity.KosarajuStrongConnectivityInspector;
import org.jgrapht.graph.DefaultDirectedGraph;
import org.jgrapht.graph.DefaultEdge;

/**
 * Which instructions can run more than once in a call. Such an instruction is one name for many
 * values, so two mentions of it may differ. The answers follow edits of the CFG.
 */
final class Repetition {
  private final Function function;
  private final BitSet inCycle = new BitSet();
  private long edgeEdits = -1;

  Repetition(Function function) {
    this.function = function;
  }

  boolean mayRepeat(Value value) {
    if (!(value instanceof Instruction instruction) || instruction.block().isEntry()) {
      return false;
    }
    if (edgeEdits != function.edgeEditCount()) {
      findCycles();
      edgeEdits = function.edgeEditCount();
    }
    return inCycle.get(instruction.block().id());
  }

  /**
   * The lists of noalias scopes that are declared in a cycle, and so begin anew each time round.
   */
  List<Metadata> repeatedScopes() {
    List<Metadata> repeatedScopes = new ArrayList<>();
    for (Instruction instruction : function.instructions()) {
      if (instruction instanceof Call call
          && call.isIntrinsic("experimental.noalias.scope.decl")
          && call.operand(0) instanceof MetadataValue list
          && mayRepeat(call)) {
        repeatedScopes.add(list.metadata());
      }
    }
    return repeatedScopes;
  }

  private void findCycles() {
    Graph<BasicBlock, DefaultEdge> cfg = new DefaultDirectedGraph<>(DefaultEdge.class);
    function.blocks().forEach(cfg::addVertex);
    for (BasicBlock block : function.blocks()) {
      Interrupts.poll();
      block.successors().forEach(successor -> cfg.addEdge(block, successor));
    }
    inCycle.clear();
    for (Set<BasicBlock> component :
        new KosarajuStrongConnectivityInspector<>(cfg).stronglyConnectedSets()) {
      for (BasicBlock block : component) {
        inCycle.set(block.id(), component.size() > 1 || cfg.containsEdge(block, block));
      }
    }
  }
}
