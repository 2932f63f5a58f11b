package dev.philab.transform.dse;

import dev.philab.ir.BasicBlock;
import dev.philab.ir.Instruction;
import java.util.List;

/**
 * What PHI translation has found out about a write: a path that leaves it and takes these edges, in
 * this order, finds that the killer overwrites these of its bytes.
 */
record KillingPath(Instruction killer, ByteInterval covered, List<Edge> edges) {
  /** The progress of a path that the killing path says nothing about any more. */
  static final int LOST = -1;

  /** An edge on which the address changes its name. */
  record Edge(BasicBlock from, BasicBlock to) {
    boolean is(BasicBlock source, BasicBlock target) {
      return from.equals(source) && to.equals(target);
    }

    @Override
    public String toString() {
      return from + " → " + to;
    }
  }

  /**
   * How many edges a path has made once it has taken one more edge.
   *
   * @param repeats whether the edge may give the written address a new value
   */
  int progressAfter(int progress, BasicBlock from, BasicBlock to, boolean repeats) {
    if (progress == LOST) {
      return LOST;
    }
    if (progress < edges.size() && edges.get(progress).is(from, to)) {
      return progress + 1;
    }
    // After such an edge the address is named by the PHIs of that block, until it is entered again.
    boolean renamed = progress == 0 ? repeats : edges.get(progress - 1).to().equals(to);
    return renamed ? LOST : progress;
  }
}
