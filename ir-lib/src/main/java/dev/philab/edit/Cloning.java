package dev.philab.edit;

import dev.philab.ir.Alloca;
import dev.philab.ir.BasicBlock;
import dev.philab.ir.Call;
import dev.philab.ir.DebugRecord;
import dev.philab.ir.Funclet;
import dev.philab.ir.Instruction;
import dev.philab.ir.Phi;
import dev.philab.ir.SimpleType;
import dev.philab.ir.Value;
import dev.philab.support.Interrupts;
import dev.philab.trace.Action;
import dev.philab.trace.Event;
import dev.philab.trace.Tracer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Copies a block for one of its predecessors, as tail duplication and jump threading do.
 *
 * <p>The copy's PHIs stay PHIs, though they have one predecessor. In a loop their operand may be a
 * value of the cloned block itself, from the round before, and that use has to be repaired too.
 */
final class Cloning {
  private final BasicBlock block;
  private final BasicBlock predecessor;
  private final Tracer tracer;
  private final Map<Instruction, Instruction> twins = new LinkedHashMap<>();

  Cloning(BasicBlock block, BasicBlock predecessor, Tracer tracer) {
    this.block = block;
    this.predecessor = predecessor;
    this.tracer = tracer;
  }

  static boolean isUsedElsewhere(Instruction value) {
    return value.uses().stream().anyMatch(use -> !use.block().equals(value.block()));
  }

  BlockClone cloneBlock() {
    Edges.checkMovable(predecessor, block);
    block.instructions().forEach(this::checkCopyable);
    BasicBlock copy = copyInstructions();
    tracer.report(Action.PLACED, () -> Event.about(copy, "%s is a copy of %s.", copy, block));
    // The order matters for a self loop, where the block is its own predecessor and successor.
    for (BasicBlock successor : block.successors()) {
      successor.phis().forEach(phi -> addEntry(phi, copy));
    }
    Edges.retarget(predecessor, block, copy, tracer);
    Edges.dropEntries(block, predecessor, tracer);
    BlockClone clone = new BlockClone(block, copy, twins);
    for (Instruction value : clone.usedElsewhere()) {
      tracer.report(
          Action.FOUND,
          () ->
              Event.about(
                      value,
                      "%s is used in other blocks, which %s may now reach in its place.",
                      value,
                      twin(value))
                  .marking(twin(value)));
    }
    return clone;
  }

  /** Refuses what no repair could make valid. */
  private void checkCopyable(Instruction value) {
    if (value.type() == SimpleType.TOKEN && isUsedElsewhere(value)) {
      throw refusal("other blocks use its token " + value + ", and no PHI can merge tokens");
    }
    if (value instanceof Funclet && value.opcode().isExceptionPad()) {
      throw refusal(
          "it begins with a "
              + value.opcode()
              + ", and all exceptions that leave a funclet must go to one place");
    }
    if (value instanceof Alloca && value.users().stream().anyMatch(this::isMarkerElsewhere)) {
      throw refusal(
          "other blocks mark the lifetime of " + value + ", and a marker cannot name a PHI");
    }
  }

  private boolean isMarkerElsewhere(Instruction user) {
    return user instanceof Call call && call.isLifetimeMarker() && !call.block().equals(block);
  }

  private EditException refusal(String reason) {
    return new EditException(block + " cannot be cloned: " + reason);
  }

  private BasicBlock copyInstructions() {
    // The names come first: asking for a number after each insertion would renumber each time.
    List<Instruction> originals = block.instructions();
    List<Instruction> copies = originals.stream().map(this::duplicate).toList();
    BasicBlock copy = block.function().addBlock(block.stem() + ".clone");
    copy.moveAfter(block);
    copies.forEach(copy::append);
    for (int i = 0; i < copies.size(); i++) {
      Interrupts.poll();
      Instruction duplicate = copies.get(i);
      if (!(duplicate instanceof Phi)) {
        for (int operand = 0; operand < duplicate.operandCount(); operand++) {
          duplicate.use(operand).set(twin(duplicate.operand(operand)));
        }
      }
      for (DebugRecord record : originals.get(i).debugRecords()) {
        DebugRecord own = new DebugRecord(record.kind(), record.arguments());
        duplicate.addDebugRecord(own);
        own.mapValues(this::twin);
      }
    }
    return copy;
  }

  private Instruction duplicate(Instruction original) {
    Instruction duplicate = original.duplicate();
    if (duplicate instanceof Phi phi) {
      phi.removeIncomingIf(from -> !from.equals(predecessor));
    }
    if (original.hasResult()) {
      duplicate.setName(original.stem() + ".clone");
      twins.put(original, duplicate);
    }
    return duplicate;
  }

  private void addEntry(Phi phi, BasicBlock copy) {
    phi.valueFrom(block)
        .map(this::twin)
        .ifPresent(
            value -> {
              phi.addIncoming(value, copy);
              tracer.report(
                  Action.PLACED,
                  () ->
                      Event.about(
                          phi, "%s takes %s from the new edge out of %s.", phi, value, copy));
            });
  }

  private Value twin(Value value) {
    Instruction twin = value instanceof Instruction instruction ? twins.get(instruction) : null;
    return twin == null ? value : twin;
  }
}
