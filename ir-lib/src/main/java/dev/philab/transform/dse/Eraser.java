package dev.philab.transform.dse;

import dev.philab.alias.Effects;
import dev.philab.ir.Instruction;
import dev.philab.ir.Value;
import dev.philab.pass.Analyses;
import dev.philab.pass.PassContext;
import dev.philab.support.Interrupts;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Erases a write at once, and the operands that die with it either then or later. */
final class Eraser {
  private final DseOptions options;
  private final Analyses analyses;
  private final DseNarrator narrator;
  private final Effects effects;
  private final Set<Instruction> queue = new LinkedHashSet<>();

  Eraser(DseOptions options, PassContext context) {
    this.options = options;
    this.analyses = context.analyses();
    this.narrator =
        new DseNarrator(context.tracer(), options.removal(), Collections.unmodifiableSet(queue));
    this.effects = analyses.memorySsa().aliases().effects();
  }

  /** The narrator, whose events show this queue. */
  DseNarrator narrator() {
    return narrator;
  }

  void erase(Instruction write) {
    List<Instruction> dead = eraseAlone(write);
    if (options.removal() == DseOptions.Removal.EAGER) {
      drain();
      return;
    }
    dead.forEach(narrator::queued);
  }

  /** Erases what is queued, and what becomes dead through that. */
  void drain() {
    while (!queue.isEmpty()) {
      Interrupts.poll();
      Instruction dead = queue.iterator().next();
      narrator.operandErased(dead);
      eraseAlone(dead);
    }
  }

  /** Queues the operands that nothing needs any more, and tells which they are. */
  private List<Instruction> eraseAlone(Instruction instruction) {
    List<Value> operands = instruction.operands();
    queue.remove(instruction);
    analyses.erase(instruction, options.trivialPhis());
    List<Instruction> dead = new ArrayList<>();
    for (Value operand : operands) {
      if (operand instanceof Instruction made
          && !made.isErased()
          && !made.isUsed()
          && effects.isRemovableWhenUnused(made)
          && queue.add(made)) {
        dead.add(made);
      }
    }
    return dead;
  }
}
