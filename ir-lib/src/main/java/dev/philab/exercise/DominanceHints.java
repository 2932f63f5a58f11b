package dev.philab.exercise;

import dev.philab.analysis.DominanceFrontier;
import dev.philab.analysis.DominatorTree;
import dev.philab.ir.BasicBlock;
import java.util.Collection;
import java.util.Optional;

/** What is wrong with an immediate dominator or a frontier. */
record DominanceHints(DominatorTree tree) {
  Optional<String> immediateDominator(BasicBlock block, Optional<BasicBlock> answer) {
    if (answer.equals(tree.immediateDominator(block))) {
      return Optional.empty();
    }
    return Optional.of(
        answer
            .map(guess -> whyNotParent(guess, block))
            .orElse(
                "It has one. Which blocks does every path from the entry to " + block + " pass?"));
  }

  private String whyNotParent(BasicBlock guess, BasicBlock block) {
    if (guess.equals(block)) {
      return "Every block dominates itself, so the immediate dominator must be another block.";
    }
    if (!tree.isReachable(block)) {
      return "Begin by looking for a path from the entry to " + block + ".";
    }
    return tree.dominates(guess, block)
        ? "%s does dominate %s, but it is not the last block that every path there must pass."
            .formatted(guess, block)
        : "This path gets to %s without passing %s: %s"
            .formatted(block, guess, Paths.avoiding(guess, block));
  }

  Optional<String> frontier(BasicBlock block, Collection<BasicBlock> answer) {
    return Sets.hint(
        DominanceFrontier.of(tree).frontier(block),
        answer,
        guess -> whyNotInFrontier(guess, block),
        missing ->
            "Mark the blocks that %s dominates, itself too, and follow every edge that starts in one."
                .formatted(block));
  }

  private String whyNotInFrontier(BasicBlock guess, BasicBlock block) {
    if (!tree.isReachable(guess) || !tree.isReachable(block)) {
      return "Begin by looking for a path from the entry to %s."
          .formatted(tree.isReachable(guess) ? block : guess);
    }
    if (tree.strictlyDominates(block, guess)) {
      return "Every path to %s passes %s first, so the dominance of %s does not end there."
          .formatted(guess, block, block);
    }
    return tree.graph().predecessors(guess).stream()
        .filter(tree::isReachable)
        .findFirst()
        .map(
            before ->
                "%s dominates no predecessor of %s. For example, this path gets to %s without it: %s"
                    .formatted(block, guess, before, Paths.avoiding(block, before)))
        .orElse("No edge leads to " + guess + ", so it is in no frontier.");
  }
}
