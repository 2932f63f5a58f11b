package dev.philab.ssa.update;

import dev.philab.ir.BasicBlock;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A planned PHI: the values that meet at the top of a block. It ends up either replaced by
 * something that exists, or marked as needing a new PHI.
 */
final class Merge implements Reaching {
  private final BasicBlock block;
  private final List<BasicBlock> predecessors;
  private final List<Reaching> operands = new ArrayList<>();
  private @Nullable Reaching replacement;
  private boolean needsPhi;

  Merge(BasicBlock block, List<BasicBlock> predecessors) {
    this.block = block;
    this.predecessors = predecessors;
  }

  BasicBlock block() {
    return block;
  }

  List<BasicBlock> predecessors() {
    return predecessors;
  }

  /** What comes from each predecessor so far, after replacements. */
  List<Reaching> operands() {
    List<Reaching> resolved = new ArrayList<>(operands.size());
    for (Reaching operand : operands) {
      resolved.add(operand.resolved());
    }
    return resolved;
  }

  boolean isComplete() {
    return operands.size() == predecessors.size();
  }

  /** The predecessor whose operand is to be added next. */
  BasicBlock nextPredecessor() {
    return predecessors.get(operands.size());
  }

  void addOperand(Reaching operand) {
    operands.add(operand);
  }

  boolean isReplaced() {
    return replacement != null;
  }

  void replaceWith(Reaching other) {
    replacement = other;
  }

  boolean needsPhi() {
    return needsPhi;
  }

  void requirePhi() {
    needsPhi = true;
  }

  @Override
  public Reaching resolved() {
    Reaching end = this;
    while (end instanceof Merge merge && merge.replacement != null) {
      end = merge.replacement;
    }
    // Shorten the chain, which in a deep nest of loops is as long as the nest.
    Reaching link = this;
    while (link instanceof Merge merge && merge.replacement != null) {
      link = merge.replacement;
      merge.replacement = end;
    }
    return end;
  }

  @Override
  public String toString() {
    return replacement == null ? "φ(" + block + ")" : resolved().toString();
  }
}
