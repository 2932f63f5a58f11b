package dev.philab.transform.cse;

import static java.util.Objects.requireNonNull;

import dev.philab.analysis.DominatorTree;
import dev.philab.ir.BasicBlock;
import dev.philab.ir.Instruction;
import dev.philab.ir.LocalValue;
import dev.philab.ir.MemoryInstruction;
import dev.philab.ir.Store;
import dev.philab.ir.Value;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The expressions that have been computed on every path to the block at hand: those of its
 * dominators. Blocks must come in a preorder of the dominator tree, so that one that has stopped
 * dominating the block at hand never does again.
 */
final class Available {
  /**
   * An instruction that computed an expression.
   *
   * @param lastChange the last instruction up to it that may write, or else the join before it
   * @param hidden the earlier entry for the same expression
   */
  record Entry(
      CseKey expression, Instruction instruction, LocalValue lastChange, @Nullable Entry hidden) {
    Value value() {
      return instruction instanceof Store store ? store.value() : instruction;
    }
  }

  private static final int SHOWN = 16;

  private final DominatorTree dominators;
  private final Deque<Entry> newestFirst = new ArrayDeque<>();
  private final Map<CseKey, Entry> byExpression = new HashMap<>();

  Available(DominatorTree dominators) {
    this.dominators = dominators;
  }

  /** Forgets what does not dominate this block. */
  void enter(BasicBlock block) {
    while (!newestFirst.isEmpty()) {
      BasicBlock scope = newestFirst.element().instruction.block();
      if (dominators.dominates(scope, block)) {
        return;
      }
      while (!newestFirst.isEmpty() && newestFirst.element().instruction.block().equals(scope)) {
        Entry gone = newestFirst.pop();
        if (gone.hidden == null) {
          byExpression.remove(gone.expression);
        } else {
          byExpression.put(gone.expression, gone.hidden);
        }
      }
    }
  }

  void add(Entry entry) {
    byExpression.put(entry.expression, entry);
    newestFirst.push(entry);
  }

  /** The nearest instruction that computed it. */
  @Nullable Entry find(CseKey expression) {
    return byExpression.get(expression);
  }

  /** The newest entries, as a trace shows them. */
  List<String> describe() {
    return newestFirst.stream()
        .limit(SHOWN)
        .filter(
            entry -> entry.instruction.equals(requireNonNull(find(entry.expression)).instruction))
        .map(
            entry ->
                entry.instruction() instanceof MemoryInstruction access
                    ? "*" + access.address().reference() + " = " + entry.value().reference()
                    : entry.value().reference())
        .toList();
  }
}
