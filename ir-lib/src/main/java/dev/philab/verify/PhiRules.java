package dev.philab.verify;

import dev.philab.ir.AggregateConstant;
import dev.philab.ir.BasicBlock;
import dev.philab.ir.Constant;
import dev.philab.ir.Phi;
import dev.philab.ir.SpecialConstant;
import dev.philab.ir.SplatConstant;
import dev.philab.ir.Value;
import dev.philab.ir.VectorType;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * PHIs come first in their block and have one entry for each edge into it. Two edges from one block
 * need two entries, with the same value.
 */
final class PhiRules {
  private final LazyAnalyses analyses;
  private final Faults faults;

  // Of the block whose PHIs are being checked.
  private @Nullable BasicBlock block;
  private List<BasicBlock> sources = List.of();
  private @Nullable Map<BasicBlock, Integer> edges;
  private boolean atTop;

  PhiRules(LazyAnalyses analyses, Faults faults) {
    this.analyses = analyses;
    this.faults = faults;
  }

  /** The PHIs must be given in the order of the text. */
  void check(Phi phi) {
    BasicBlock home = phi.block();
    if (home.equals(block)) {
      atTop &= phi.previous() instanceof Phi;
    } else {
      block = home;
      sources = home.predecessors();
      edges = null;
      atTop = phi.previous() == null;
    }
    if (!atTop) {
      faults.at(phi, "the PHI " + phi + " must come before all other instructions of " + home);
    }
    if (!hasOneEntryEach(phi)) {
      if (edges == null) {
        edges = count(analyses.graph().predecessors(home));
      }
      checkEntries(phi, edges);
      checkCounts(phi, edges);
    }
  }

  /** Most PHIs stand at a join of a few different blocks, where nothing needs counting. */
  private boolean hasOneEntryEach(Phi phi) {
    if (phi.incomingCount() != sources.size() || sources.size() > Integer.SIZE) {
      return false;
    }
    int matched = 0;
    for (int i = 0; i < sources.size(); i++) {
      int position = sources.indexOf(phi.incomingBlock(i));
      matched |= position < 0 ? 0 : 1 << position;
    }
    return Integer.bitCount(matched) == sources.size();
  }

  private void checkEntries(Phi phi, Map<BasicBlock, Integer> edges) {
    Map<BasicBlock, Value> values = new HashMap<>();
    for (int i = 0; i < phi.incomingCount(); i++) {
      BasicBlock source = phi.incomingBlock(i);
      Value value = phi.incomingValue(i);
      Value earlier = values.putIfAbsent(source, value);
      if (!edges.containsKey(source)) {
        String reason = source.isErased() ? "has been erased" : "does not branch to " + phi.block();
        faults.at(phi.use(i), "%s has an entry for %s, which %s".formatted(phi, source, reason));
      } else if (earlier != null && !canonical(earlier).equals(canonical(value))) {
        faults.at(
            phi.use(i),
            "%s has two different values for %s: %s and %s"
                .formatted(phi, source, earlier.reference(), value.reference()));
      }
    }
  }

  /** One spelling for {@code <i32 0, i32 0>}, {@code splat (i32 0)} and {@code zeroinitializer}. */
  private static Value canonical(Value value) {
    if (!(value instanceof AggregateConstant || value instanceof SplatConstant)) {
      return value;
    }
    List<Constant> members =
        ((Constant) value).operands().stream().map(member -> (Constant) canonical(member)).toList();
    if (members.stream().allMatch(SpecialConstant::isZero)) {
      return SpecialConstant.zero(value.type());
    }
    return value.type() instanceof VectorType vector && Set.copyOf(members).size() == 1
        ? new SplatConstant(vector, members.get(0))
        : new AggregateConstant(value.type(), members);
  }

  private void checkCounts(Phi phi, Map<BasicBlock, Integer> edges) {
    Map<BasicBlock, Integer> entries = count(phi.incomingBlocks());
    edges.forEach(
        (source, wanted) -> {
          int found = entries.getOrDefault(source, 0);
          if (found == 0) {
            faults.at(
                phi,
                "%s has no entry for %s, which branches to %s".formatted(phi, source, phi.block()));
          } else if (found != wanted) {
            faults.at(
                phi,
                "%s needs one entry for each edge from %s: that is %d, but it has %d"
                    .formatted(phi, source, wanted, found));
          }
        });
  }

  private static Map<BasicBlock, Integer> count(List<BasicBlock> blocks) {
    Map<BasicBlock, Integer> counts = new LinkedHashMap<>();
    blocks.forEach(block -> counts.merge(block, 1, Integer::sum));
    return counts;
  }
}
