package dev.philab.exercise;

import dev.philab.analysis.Liveness;
import dev.philab.ir.Alloca;
import dev.philab.ir.BasicBlock;
import dev.philab.ir.LocalValue;
import dev.philab.memoryssa.MemoryAccess;
import dev.philab.memoryssa.MemoryUseOrDef;
import dev.philab.pass.Analyses;
import java.util.Collection;
import java.util.Optional;

/**
 * Judges answers to questions about one valid function. Each method returns nothing for the right
 * answer, and otherwise a hint, which explains one mistake and leaves the rest to the student.
 */
public final class Grader {
  private final Analyses analyses;

  public Grader(Analyses analyses) {
    this.analyses = analyses;
  }

  /** The immediate dominator of a block. The entry and unreachable blocks have none. */
  public Optional<String> immediateDominator(BasicBlock block, Optional<BasicBlock> answer) {
    return new DominanceHints(analyses.dominators()).immediateDominator(block, answer);
  }

  /** The dominance frontier of a block. */
  public Optional<String> frontier(BasicBlock block, Collection<BasicBlock> answer) {
    return new DominanceHints(analyses.dominators()).frontier(block, answer);
  }

  /**
   * The blocks where a variable gets a PHI in pruned form.
   *
   * @throws IllegalArgumentException if the slot cannot be promoted
   */
  public Optional<String> phis(Alloca variable, Collection<BasicBlock> answer) {
    return new PlacementHints(analyses.dominators(), variable).pruned(answer);
  }

  /** Like {@link #phis}, in minimal form: the whole iterated frontier of the stores. */
  public Optional<String> minimalPhis(Alloca variable, Collection<BasicBlock> answer) {
    return new PlacementHints(analyses.dominators(), variable).minimal(answer);
  }

  /** The values that are live into a block, as {@link Liveness} defines that. */
  public Optional<String> liveIn(BasicBlock block, Collection<LocalValue> answer) {
    return new LivenessHints(analyses.flowGraph(), block).liveIn(answer);
  }

  /** The clobber of an access. Both accesses belong to the MemorySSA of the analyses. */
  public Optional<String> clobber(MemoryUseOrDef access, MemoryAccess answer) {
    return ClobberHints.clobber(analyses.memorySsa(), access, answer);
  }
}
