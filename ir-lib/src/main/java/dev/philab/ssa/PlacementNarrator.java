package dev.philab.ssa;

import dev.philab.ir.BasicBlock;
import dev.philab.ir.Phi;
import dev.philab.trace.Action;
import dev.philab.trace.Event;
import dev.philab.trace.Tracer;
import java.util.Collection;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Puts the steps of {@link PhiPlacement} into words, each with the worklist as it is then. */
final class PlacementNarrator {
  private final Tracer tracer;

  /** Null if liveness plays no part. */
  private final @Nullable LiveInBlocks liveIn;

  /** There are steps for each slot, and even an event's supplier takes memory. */
  private final boolean isHeard;

  /** Where the slot at hand is live. */
  private List<BasicBlock> live = List.of();

  PlacementNarrator(Tracer tracer, @Nullable LiveInBlocks liveIn) {
    this.tracer = tracer;
    this.liveIn = liveIn;
    this.isHeard = !tracer.equals(Tracer.NONE);
  }

  void foundLocal(PromotedSlot slot) {
    if (isHeard) {
      String sentence =
          "No block loads %s without storing it first, so it carries no value from block to block"
              + " and needs no PHI.";
      tracer.report(Action.FOUND, () -> Event.about(slot.alloca, sentence, slot));
    }
  }

  void started(PromotedSlot slot) {
    if (!isHeard) {
      return;
    }
    live = liveIn == null ? List.of() : liveIn.find(slot);
    List<BasicBlock> stores = slot.definingBlocks;
    tracer.report(
        Action.FOUND,
        () ->
            withState(
                stores.isEmpty()
                    ? Event.about(
                        slot.alloca,
                        "%s is never stored, so the search has nowhere to start.",
                        slot)
                    : Event.about(
                        slot.alloca,
                        "%s is stored in %s. The search for its PHIs starts from there.",
                        slot,
                        stores),
                slot,
                stores));
  }

  void placed(PromotedSlot slot, BasicBlock source, Phi phi, Supplier<List<BasicBlock>> worklist) {
    if (!isHeard) {
      return;
    }
    tracer.report(
        Action.PLACED,
        () -> {
          String sentence =
              "%s is in the frontier of %s, which %s %s, so it gets a PHI and joins the worklist.";
          String verb = slot.definingBlocks.contains(source) ? "stores" : "has a PHI for";
          return withState(
              Event.about(phi, sentence, phi.block(), source, verb, slot),
              slot,
              Stream.concat(worklist.get().stream(), Stream.of(phi.block())).toList());
        });
  }

  void pruned(
      PromotedSlot slot, BasicBlock source, BasicBlock join, Supplier<List<BasicBlock>> worklist) {
    if (isHeard) {
      String sentence = "%s is in the frontier of %s, but %s is not live there, so it gets no PHI.";
      tracer.report(
          Action.KEPT,
          () -> withState(Event.about(join, sentence, join, source, slot), slot, worklist.get()));
    }
  }

  void finished(PromotedSlot slot, List<BasicBlock> placed) {
    if (!isHeard) {
      return;
    }
    tracer.report(
        Action.VISITED,
        () -> {
          String result = placed.isEmpty() ? "no PHI" : "a PHI in " + Event.describe(placed);
          String sentence = "The frontiers hold nothing new, so the worklist runs out: %s has %s.";
          return withState(Event.about(slot.alloca, sentence, slot, result), slot, List.of());
        });
  }

  private Event withState(Event event, PromotedSlot slot, Collection<BasicBlock> worklist) {
    return event
        .with("variable", List.of(slot))
        .with("worklist", worklist)
        .noting(live, slot + " live in")
        .noting(slot.definingBlocks, "stores " + slot);
  }
}
