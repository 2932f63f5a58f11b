package dev.philab.transform.cse;

import dev.philab.ir.BasicBlock;
import dev.philab.ir.Instruction;
import dev.philab.ir.Store;
import dev.philab.semantics.InstructionSimplifier;
import dev.philab.trace.Action;
import dev.philab.trace.Event;
import dev.philab.trace.Tracer;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Puts the steps of {@link CseWalk} into words. Each is reported before its edit is made. */
final class CseNarrator {
  private final Tracer tracer;
  private final Available available;

  /** There is a step for each block and each erasure, and even an event's supplier takes memory. */
  private final boolean isHeard;

  CseNarrator(Tracer tracer, Available available) {
    this.tracer = tracer;
    this.available = available;
    this.isHeard = !tracer.equals(Tracer.NONE);
  }

  void entered(BasicBlock block) {
    if (isHeard) {
      report(
          Action.VISITED,
          () -> Event.about(block, "In %s, what its dominators computed is available.", block));
    }
  }

  void unused(Instruction dead) {
    if (isHeard) {
      report(
          Action.ERASED, () -> Event.about(dead, "Nothing uses %s, and it has no effect.", dead));
    }
  }

  void simplified(Instruction instruction, InstructionSimplifier.Simplified simple) {
    if (isHeard) {
      report(
          Action.ERASED,
          () ->
              Event.about(
                  instruction, "%s is just %s: %s.", instruction, simple.value(), simple.rule()));
    }
  }

  void idle(Store store, Instruction source, MemoryState.Verdict verdict) {
    if (isHeard) {
      String sentence = "%s writes %s, which %s shows to be there already: %s.";
      report(
          Action.ERASED,
          () ->
              Event.about(store, sentence, store, store.value(), source, verdict.reason())
                  .marking(source));
    }
  }

  void kept(Instruction later, Instruction source, MemoryState.Verdict verdict) {
    if (isHeard) {
      String sentence = "%s stays in spite of %s: %s.";
      report(
          Action.KEPT,
          () -> Event.about(later, sentence, later, source, verdict.reason()).marking(source));
    }
  }

  /**
   * Tells that an earlier value replaces an instruction.
   *
   * @param verdict null if the instruction reads no memory
   * @param lost the flags and metadata that the earlier instruction has had to give up
   */
  void replaced(
      Instruction later,
      Available.Entry earlier,
      MemoryState.@Nullable Verdict verdict,
      List<String> lost) {
    if (!isHeard) {
      return;
    }
    Instruction source = earlier.instruction();
    report(
        Action.ERASED,
        () -> {
          String verb = source instanceof Store ? "reads the value of " : "repeats ";
          String predicate =
              verdict == null
                  ? "computes the same as " + source
                  : verb + Event.describe(source) + ": " + verdict.reason();
          String loss =
              lost.isEmpty() ? "" : ", and loses " + Event.describe(lost) + " to be fit for that";
          return Event.about(
                  later, "%s %s. %s replaces it%s.", later, predicate, earlier.value(), loss)
              .marking(source);
        });
  }

  private void report(Action action, Supplier<Event> event) {
    tracer.report(action, () -> event.get().with("available", available.describe()));
  }
}
