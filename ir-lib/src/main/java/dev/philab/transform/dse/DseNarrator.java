package dev.philab.transform.dse;

import dev.philab.alias.Effects;
import dev.philab.alias.Reason;
import dev.philab.ir.Instruction;
import dev.philab.ir.IntConstant;
import dev.philab.trace.Action;
import dev.philab.trace.Event;
import dev.philab.trace.Tracer;
import java.util.Collection;
import java.util.List;
import java.util.function.Supplier;

/** Puts the steps of {@code dse} into words. Each is reported before its edit is made. */
final class DseNarrator {
  private final Tracer tracer;
  private final DseOptions.Removal removal;
  private final Collection<Instruction> queue;

  /** The queue is a view of the one that {@link Eraser} keeps. */
  DseNarrator(Tracer tracer, DseOptions.Removal removal, Collection<Instruction> queue) {
    this.tracer = tracer;
    this.removal = removal;
    this.queue = queue;
  }

  /** The steps that come for each write ask this first, since even a supplier takes memory. */
  boolean isHeard() {
    return !tracer.equals(Tracer.NONE);
  }

  void compared(Instruction earlier, KillerWalk.Address address, Instruction killer) {
    if (!isHeard()) {
      return;
    }
    String format = "is compared with %s, the address of %s.";
    tracer.report(
        Action.VISITED,
        () ->
            InstructionDescription.event(
                    earlier, format, address, new InstructionDescription(killer))
                .marking(killer));
  }

  void translated(KillingPath.Edge edge, KillerWalk.Address below, KillerWalk.Address above) {
    if (!isHeard()) {
      return;
    }
    String format = "Up the edge %s, the address %s is called %s.";
    tracer.report(
        Action.VISITED,
        () -> Event.about(edge.to(), format, edge, below, above).marking(above.pointer()));
  }

  void dead(Instruction write, StoreVerdict verdict) {
    erased(
        () ->
            marking(
                verdict.involved(),
                InstructionDescription.event(write, "is dead: %s.", verdict.reason())));
  }

  void noOp(Instruction write, List<Instruction> sources) {
    erased(
        () -> {
          LazyList since = new LazyList(sources.stream().map(InstructionDescription::new).toList());
          Reason reason = Reason.of("nothing has changed those bytes since %s", since);
          return marking(
              sources,
              InstructionDescription.event(write, "writes what is there already: %s.", reason));
        });
  }

  void merged(Instruction narrow, Instruction wide, IntConstant value, ByteInterval bytes) {
    String format = "is merged into %s, which stores %s instead: nothing reads its %s in between.";
    erased(
        () ->
            InstructionDescription.event(
                    narrow, format, new InstructionDescription(wide), value, bytes)
                .marking(wide));
  }

  void shortened(Instruction write, ByteInterval kept, StoreVerdict verdict) {
    String format = "is shortened to its %s, as nothing reads the others. The rest stays: %s.";
    tracer.report(
        Action.REPLACED,
        () ->
            marking(
                verdict.involved(),
                InstructionDescription.event(write, format, kept, verdict.reason())));
  }

  void kept(Instruction write, StoreVerdict verdict) {
    if (!isHeard()) {
      return;
    }
    tracer.report(
        Action.KEPT,
        () ->
            marking(
                verdict.involved(),
                InstructionDescription.event(write, "stays: %s.", verdict.reason())));
  }

  void notJudged(Write write, Effects effects) {
    tracer.report(
        Action.KEPT,
        () ->
            InstructionDescription.event(
                write.instruction(),
                "stays: %s.",
                write.whyPinned(effects).orElse("its block is unreachable")));
  }

  void queued(Instruction operand) {
    String format = "Nothing uses %s now. It is queued until no walk can hold it.";
    tracer.report(Action.FOUND, () -> withQueue(Event.about(operand, format, operand)));
  }

  void operandErased(Instruction operand) {
    String format =
        removal == DseOptions.Removal.EAGER
            ? "Nothing uses %s now, so it is erased at once."
            : "%s is taken from the queue and erased.";
    erased(() -> Event.about(operand, format, operand));
  }

  private void erased(Supplier<Event> event) {
    tracer.report(Action.ERASED, () -> withQueue(event.get()));
  }

  private Event withQueue(Event event) {
    return removal == DseOptions.Removal.EAGER ? event : event.with("queue", queue);
  }

  private static Event marking(List<Instruction> involved, Event event) {
    Event marked = event;
    for (Instruction instruction : involved) {
      marked = marked.marking(instruction);
    }
    return marked;
  }
}
