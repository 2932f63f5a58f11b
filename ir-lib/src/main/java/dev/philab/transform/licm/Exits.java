package dev.philab.transform.licm;

import static dev.philab.alias.Reason.because;

import dev.philab.alias.Reason;
import dev.philab.analysis.DominatorTree;
import dev.philab.analysis.Loop;
import dev.philab.ir.BasicBlock;
import dev.philab.ir.Store;
import java.util.List;
import java.util.Optional;

/** The blocks in which a promoted location is stored back. */
record Exits(Loop loop, List<BasicBlock> blocks, DominatorTree dominators) {
  static Exits of(Loop loop, DominatorTree dominators) {
    return new Exits(loop, loop.exitBlocks(), dominators);
  }

  /** Whether the store has run by the time the loop is left, whichever way that is. */
  boolean allFollow(Store store) {
    return blocks.stream().allMatch(exit -> dominators.dominates(store.block(), exit));
  }

  Optional<Reason> whyUnusable() {
    for (BasicBlock exit : blocks) {
      if (!exit.predecessors().stream().allMatch(loop::contains)) {
        return because("the exit %s can be entered from outside the loop", exit);
      }
      if (exit.firstInsertionPoint() == null) {
        return because("the exit %s can hold nothing but its catchswitch", exit);
      }
    }
    return blocks.isEmpty() ? because("the loop has no exit to store at") : Optional.empty();
  }
}
