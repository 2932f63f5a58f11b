package dev.philab.edit;

import dev.philab.ir.BasicBlock;
import dev.philab.ir.Opcode;
import dev.philab.ir.Phi;
import dev.philab.support.Interrupts;
import dev.philab.trace.Action;
import dev.philab.trace.Event;
import dev.philab.trace.Tracer;
import java.util.Collections;
import java.util.List;

/** What the edits of the CFG have in common. "The edges" are all those between two blocks. */
final class Edges {
  private Edges() {}

  /** Refuses unless there is an edge, and it can be made to lead elsewhere. */
  static void checkMovable(BasicBlock from, BasicBlock to) {
    if (!from.successors().contains(to)) {
      List<BasicBlock> targets = from.successors().stream().distinct().toList();
      throw new EditException(
          "there is no edge from %s to %s; %s branches %s"
              .formatted(
                  from, to, from, targets.isEmpty() ? "nowhere" : "to " + Event.describe(targets)));
    }
    if (from.terminator().opcode() == Opcode.INDIRECTBR) {
      throw new EditException(
          ("the edge from %s to %s cannot be changed: an indirectbr goes to whatever address it is"
                  + " given")
              .formatted(from, to));
    }
  }

  /** Changes the terminator and no PHI. Returns the number of edges. */
  static int retarget(BasicBlock from, BasicBlock old, BasicBlock target, Tracer tracer) {
    int count = Collections.frequency(from.successors(), old);
    from.terminator().replaceOperand(old, target);
    tracer.report(
        Action.REPLACED,
        () ->
            Event.about(
                from.terminator(), "%s now branches to %s in the place of %s.", from, target, old));
    return count;
  }

  /** Removes the entries for edges from {@code from}, which are gone, from the block's PHIs. */
  static void dropEntries(BasicBlock block, BasicBlock from, Tracer tracer) {
    for (Phi phi : block.phis()) {
      Interrupts.poll();
      tracer.report(
          Action.ERASED,
          () -> Event.about(phi, "%s loses its entry for %s, as that edge is gone.", phi, from));
      phi.removeIncomingIf(from::equals);
    }
  }
}
