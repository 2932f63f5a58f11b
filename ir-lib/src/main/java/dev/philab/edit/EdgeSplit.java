package dev.philab.edit;

import dev.philab.ir.BasicBlock;
import dev.philab.ir.Instruction;
import dev.philab.ir.Phi;
import dev.philab.support.Interrupts;
import dev.philab.trace.Action;
import dev.philab.trace.Event;
import dev.philab.trace.Tracer;

/** Turns {@code A → B} into {@code A → A.B → B}. */
final class EdgeSplit {
  private EdgeSplit() {}

  static BasicBlock split(BasicBlock from, BasicBlock to, Tracer tracer) {
    Edges.checkMovable(from, to);
    Instruction first = to.firstNonPhi();
    if (first != null && first.opcode().isExceptionPad()) {
      throw new EditException(
          "the edge from %s to %s cannot be split: an exception must go straight to its %s"
              .formatted(from, to, first.opcode()));
    }
    BasicBlock middle = from.addBlockTowards(to);
    tracer.report(
        Action.PLACED, () -> Event.about(middle, "The new block %s branches to %s.", middle, to));
    Edges.retarget(from, to, middle, tracer);
    for (Phi phi : to.phis()) {
      Interrupts.poll();
      int entry = phi.incomingBlocks().indexOf(from);
      if (entry >= 0) {
        // However many edges lead into the new block, one leads out.
        phi.setIncomingBlock(entry, middle);
        phi.removeIncomingIf(from::equals);
        tracer.report(
            Action.REPLACED,
            () -> Event.about(phi, "What %s took from %s now comes from %s.", phi, from, middle));
      }
    }
    return middle;
  }
}
