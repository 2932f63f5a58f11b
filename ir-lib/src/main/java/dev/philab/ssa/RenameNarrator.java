package dev.philab.ssa;

import dev.philab.analysis.DominatorTree;
import dev.philab.ir.BasicBlock;
import dev.philab.ir.Instruction;
import dev.philab.ir.Phi;
import dev.philab.ir.Store;
import dev.philab.ir.Value;
import dev.philab.ssa.PromotedSlots.Merge;
import dev.philab.trace.Action;
import dev.philab.trace.Event;
import dev.philab.trace.Tracer;
import java.util.List;

/** Puts the steps of {@link RenamePass} into words, each with the stacks as they are then. */
final class RenameNarrator {
  private static final int MAX_STACKS_SHOWN = 12;

  private final Tracer tracer;
  private final DominatorTree dominators;
  private final List<PromotedSlot> slots;

  /** There is a step for each load and store, and even an event's supplier takes memory. */
  private final boolean isSilent;

  RenameNarrator(Tracer tracer, DominatorTree dominators, List<PromotedSlot> slots) {
    this.tracer = tracer;
    this.dominators = dominators;
    this.slots = slots;
    this.isSilent = tracer.equals(Tracer.NONE);
  }

  void entered(BasicBlock block, List<Merge> merges) {
    if (isSilent) {
      return;
    }
    tracer.report(
        Action.VISITED,
        () -> {
          String from =
              dominators
                  .immediateDominator(block)
                  .map(
                      parent ->
                          "Renaming enters %s, a child of %s in the dominator tree"
                              .formatted(block, parent))
                  .orElse("Renaming starts in " + block + " with empty stacks");
          List<Phi> phis = merges.stream().map(Merge::phi).toList();
          Event event =
              phis.isEmpty()
                  ? Event.about(block, "%s.", from)
                  : Event.about(block, "%s, and pushes %s.", from, phis);
          return withStacks(event, slotsOf(merges));
        });
  }

  void stored(PromotedSlot slot, Store store) {
    if (isSilent) {
      return;
    }
    String sentence = "The store defines %s, so %s is pushed and the store goes.";
    tracer.report(
        Action.ERASED,
        () -> withStacks(Event.about(store, sentence, slot, store.value()), List.of(slot)));
  }

  void loaded(PromotedSlot slot, Instruction load, Value top) {
    if (isSilent) {
      return;
    }
    tracer.report(
        Action.REPLACED,
        () -> {
          Event event =
              slot.top == null
                  ? Event.about(load, "No store to %s comes before %s, so it is undef.", slot, load)
                  : Event.about(load, "%s becomes %s, the top of the stack of %s.", load, top, slot)
                      .marking(top);
          return withStacks(event, List.of(slot));
        });
  }

  /** The PHIs of the successor have just got their entries for the block. */
  void passedOn(BasicBlock block, BasicBlock successor, List<Merge> merges) {
    if (isSilent || merges.isEmpty()) {
      return;
    }
    tracer.report(
        Action.VISITED,
        () -> {
          List<String> entries =
              merges.stream()
                  .map(Merge::phi)
                  .map(
                      phi ->
                          phi + " gets " + phi.incomingValue(phi.incomingCount() - 1).reference())
                  .toList();
          Event event =
              Event.about(block, "On the edge from %s to %s, %s.", block, successor, entries);
          for (Merge merge : merges) {
            event = event.marking(merge.phi());
          }
          return withStacks(event, slotsOf(merges));
        });
  }

  /** The definitions from {@code first} on have just been popped. */
  void left(BasicBlock block, List<PromotedSlot.Definition> pushed, int first) {
    if (!isSilent) {
      List<PromotedSlot> popped =
          pushed.subList(first, pushed.size()).stream().map(PromotedSlot.Definition::slot).toList();
      String sentence = "All that %s dominates is done, so its definitions are popped.";
      tracer.report(Action.VISITED, () -> withStacks(Event.about(block, sentence, block), popped));
    }
  }

  /** Shows every stack or, if there are many, those of the variables that the step is about. */
  private Event withStacks(Event step, List<PromotedSlot> involved) {
    Event event = step;
    List<PromotedSlot> shown = slots.size() <= MAX_STACKS_SHOWN ? slots : involved;
    for (PromotedSlot slot : shown.stream().distinct().limit(MAX_STACKS_SHOWN).toList()) {
      event = event.with("stack of " + slot, slot.stack());
    }
    return event;
  }

  private static List<PromotedSlot> slotsOf(List<Merge> merges) {
    return merges.stream().map(Merge::slot).toList();
  }
}
