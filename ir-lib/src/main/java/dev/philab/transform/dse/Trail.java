package dev.philab.transform.dse;

import dev.philab.ir.BasicBlock;
import dev.philab.ir.Instruction;
import java.util.List;

/**
 * What PHI translation has found out about a write: a path that leaves it and takes these edges, in
 * this order, finds that the killer overwrites these of its bytes.
 */
record Trail(Instruction killer, Span covered, List<Hop> hops) {
  /** The progress of a path that the trail says nothing about any more. */
  static final int LOST = -1;

  /** An edge on which the address changes its name. */
  record Hop(BasicBlock from, BasicBlock to) {
    @Override
    public String toString() {
      return from + " → " + to;
    }
  }

  /**
   * How many hops a path has made once it has taken one more edge.
   *
   * @param repeats whether the edge may give the written address a new value
   */
  int progressAfter(int progress, Hop edge, boolean repeats) {
    if (progress == LOST) {
      return LOST;
    }
    if (progress < hops.size() && hops.get(progress).equals(edge)) {
      return progress + 1;
    }
    // After a hop the address is named by the PHIs of that block, until it is entered again.
    boolean renamed = progress == 0 ? repeats : hops.get(progress - 1).to().equals(edge.to());
    return renamed ? LOST : progress;
  }
}
