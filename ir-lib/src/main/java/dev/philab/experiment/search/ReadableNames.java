package dev.philab.experiment.search;

import dev.philab.analysis.DominatorTree;
import dev.philab.ir.Alloca;
import dev.philab.ir.Argument;
import dev.philab.ir.BasicBlock;
import dev.philab.ir.Branch;
import dev.philab.ir.Function;
import dev.philab.ir.IrModule;
import dev.philab.ir.LocalValue;
import dev.philab.ir.Phi;
import dev.philab.ir.Switch;
import dev.philab.pass.Analyses;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Names each block and value for the part that it plays, such as {@code loop2} or {@code slot}. */
final class ReadableNames {
  private ReadableNames() {}

  /** Leaves only numbers, in the order of the text. */
  static void clear(Function function) {
    function.values().forEach(value -> value.setName(""));
    function.renumber();
  }

  /** The specimen with new names, in a module of its own. */
  static Specimen of(Specimen specimen) {
    IrModule module = specimen.module().copy();
    Function function = module.put(specimen.function().copy());
    Analyses analyses = new Analyses(module, function);
    Map<String, List<LocalValue>> byRole = new LinkedHashMap<>();
    for (LocalValue value : function.values()) {
      byRole.computeIfAbsent(role(value, analyses), unused -> new ArrayList<>()).add(value);
    }
    clear(function);
    byRole.forEach(
        (role, values) -> {
          for (int i = 0; i < values.size(); i++) {
            values.get(i).setName(values.size() == 1 ? role : role + (i + 1));
          }
        });
    return new Specimen(module, function);
  }

  private static String role(LocalValue value, Analyses analyses) {
    if (value instanceof BasicBlock block) {
      return role(block, analyses);
    } else if (value instanceof Argument) {
      return "arg";
    } else if (value instanceof Phi) {
      return "merged";
    } else if (value instanceof Alloca) {
      return "slot";
    }
    boolean decides =
        value.users().stream().anyMatch(user -> user instanceof Branch || user instanceof Switch);
    return decides ? "c" : "x";
  }

  private static String role(BasicBlock block, Analyses analyses) {
    DominatorTree dominators = analyses.dominators();
    if (block.isEntry()) {
      return "entry";
    } else if (!dominators.isReachable(block)) {
      return "dead";
    } else if (block.successors().isEmpty()) {
      return "exit";
    }
    List<BasicBlock> from = block.predecessors().stream().filter(dominators::isReachable).toList();
    if (from.stream().anyMatch(each -> dominators.dominates(block, each))) {
      return "loop";
    } else if (block.successors().stream().anyMatch(to -> dominators.dominates(to, block))) {
      return "latch";
    }
    return from.size() > 1 ? "join" : "block";
  }
}
