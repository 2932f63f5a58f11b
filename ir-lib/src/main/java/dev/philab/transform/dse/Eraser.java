package dev.philab.transform.dse;

import dev.philab.alias.Effects;
import dev.philab.ir.Instruction;
import dev.philab.ir.Value;
import dev.philab.pass.Analyses;
import dev.philab.pass.PassContext;
import dev.philab.support.Interrupts;
import dev.philab.trace.Action;
import dev.philab.trace.Event;
import dev.philab.trace.Tracer;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** Erases a write at once, and the operands that die with it either then or later. */
final class Eraser {
  private final DseOptions options;
  private final Analyses analyses;
  private final Tracer tracer;
  private final Effects effects;
  private final Set<Instruction> queue = new LinkedHashSet<>();

  Eraser(DseOptions options, PassContext context) {
    this.options = options;
    this.analyses = context.analyses();
    this.tracer = context.tracer();
    this.effects = new Effects(analyses.module());
  }

  void erase(Instruction write, Supplier<Event> why) {
    tracer.report(Action.ERASED, () -> withQueue(why.get()));
    List<Instruction> dead = eraseAlone(write);
    if (options.removal() == DseOptions.Removal.EAGER) {
      drain();
      return;
    }
    for (Instruction operand : dead) {
      tracer.report(
          Action.FOUND,
          () ->
              withQueue(
                  Event.about(
                      operand,
                      "Nothing uses %s now. It is queued until no walk can hold it.",
                      operand)));
    }
  }

  /** Erases what is queued, and what becomes dead through that. */
  void drain() {
    while (!queue.isEmpty()) {
      Interrupts.poll();
      Instruction dead = queue.iterator().next();
      String format =
          options.removal() == DseOptions.Removal.EAGER
              ? "Nothing uses %s now, so it is erased at once."
              : "%s is taken from the queue and erased.";
      tracer.report(Action.ERASED, () -> withQueue(Event.about(dead, format, dead)));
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

  private Event withQueue(Event event) {
    return options.removal() == DseOptions.Removal.EAGER ? event : event.with("queue", queue);
  }
}
