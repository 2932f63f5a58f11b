package dev.philab.cfg.internal;

import static java.util.Objects.requireNonNull;

import dev.philab.ir.BasicBlock;
import dev.philab.ir.Phi;
import dev.philab.ir.Value;
import java.util.LinkedHashMap;
import java.util.Map;

/** The PHIs of a block read by edge. To ask each PHI about each edge would take quadratic time. */
public final class PhiInputs {
  private PhiInputs() {}

  /**
   * For each predecessor, once and oldest edge first, the value that each PHI takes from it. The
   * maps are the caller's own, and list the PHIs in their order.
   */
  public static Map<BasicBlock, Map<Value, Value>> byPredecessor(BasicBlock block) {
    Map<BasicBlock, Map<Value, Value>> inputs = new LinkedHashMap<>();
    block.predecessors().forEach(from -> inputs.put(from, new LinkedHashMap<>()));
    for (Phi phi : block.phis()) {
      for (int i = 0; i < phi.incomingCount(); i++) {
        requireNonNull(inputs.get(phi.incomingBlock(i))).put(phi, phi.incomingValue(i));
      }
    }
    return inputs;
  }
}
