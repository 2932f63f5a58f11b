package dev.philab.transform.looprotate;

import dev.philab.ir.BasicBlock;
import dev.philab.ir.Branch;
import dev.philab.ir.DebugRecord;
import dev.philab.ir.Instruction;
import dev.philab.ir.IrBuilder;
import dev.philab.ir.Phi;
import dev.philab.ir.Value;
import dev.philab.memoryssa.EdgeChange;
import dev.philab.pass.Analyses;
import dev.philab.pass.PassContext;
import dev.philab.support.Interrupts;
import dev.philab.trace.Action;
import dev.philab.trace.Event;
import dev.philab.trace.Tracer;
import java.util.ArrayList;
import java.util.List;

/**
 * Appends the old header of each rotated loop to the old latch, now its only predecessor. They are
 * done together, since MemorySSA looks at the whole function whenever blocks are cut off.
 */
final class LatchMerging {
  private final Analyses analyses;
  private final Tracer tracer;

  LatchMerging(PassContext context) {
    this.analyses = context.analyses();
    this.tracer = context.tracer();
  }

  void merge(List<BasicBlock> oldHeaders) {
    List<BasicBlock> merged = new ArrayList<>();
    for (BasicBlock header : oldHeaders) {
      Interrupts.poll();
      BasicBlock latch = latchOf(header);
      if (latch.terminator() instanceof Branch jump
          && !jump.isConditional()
          && !header.isAddressTaken()) {
        moveInstructions(header, jump);
        merged.add(header);
      } else {
        header.moveAfter(latch);
      }
    }
    List<EdgeChange> edges = new ArrayList<>();
    merged.forEach(header -> edges.addAll(takeOverBranch(header)));
    analyses.updateMemorySsa(
        updater -> {
          updater.changeEdges(edges);
          updater.removeBlocks(merged);
        });
    for (BasicBlock header : merged) {
      tracer.report(
          Action.ERASED, () -> Event.about(header, "Nothing leads to %s any more.", header));
      header.erase();
    }
  }

  private static BasicBlock latchOf(BasicBlock header) {
    return header.predecessors().get(0);
  }

  private void moveInstructions(BasicBlock header, Branch jump) {
    for (Phi phi : header.phis()) {
      Value only = phi.incomingValue(0);
      tracer.report(
          Action.ERASED,
          () -> Event.about(phi, "%s has one entry left, so %s takes its place.", phi, only));
      phi.replaceAllUsesWith(only);
      phi.erase();
    }
    List<DebugRecord> records = takeRecords(jump);
    for (Instruction instruction : header.instructions()) {
      records.addAll(takeRecords(instruction));
      if (instruction.isTerminator()) {
        records.forEach(jump::addDebugRecord);
      } else {
        instruction.moveBefore(jump);
        analyses.updateMemorySsa(updater -> updater.move(instruction));
        records.forEach(instruction::addDebugRecord);
        records.clear();
      }
    }
  }

  /** A record stays behind when its instruction moves, so it has to be carried by hand. */
  private static List<DebugRecord> takeRecords(Instruction instruction) {
    List<DebugRecord> records = new ArrayList<>(instruction.debugRecords());
    records.forEach(DebugRecord::erase);
    return records;
  }

  private List<EdgeChange> takeOverBranch(BasicBlock header) {
    BasicBlock latch = latchOf(header);
    latch.terminator().erase();
    Instruction test = latch.append(header.terminator().duplicate());
    header.terminator().erase();
    IrBuilder.atEnd(header).unreachable();
    List<EdgeChange> edges = new ArrayList<>(List.of(new EdgeChange(latch, header)));
    for (BasicBlock successor : test.successors()) {
      successor
          .phis()
          .forEach(phi -> phi.setIncomingBlock(phi.incomingBlocks().indexOf(header), latch));
      edges.add(new EdgeChange(header, successor));
      edges.add(new EdgeChange(latch, successor));
    }
    tracer.report(
        Action.REPLACED,
        () ->
            Event.about(
                test, "Only %s led to %s, so it takes over that block's code.", latch, header));
    return edges;
  }
}
