package dev.philab.transform.dse;

import static java.util.Objects.requireNonNull;

import dev.philab.alias.AliasAnalysis;
import dev.philab.alias.AliasResult;
import dev.philab.alias.Effects;
import dev.philab.alias.MemoryLocation;
import dev.philab.alias.ModRefResult;
import dev.philab.alias.Observers;
import dev.philab.alias.Reason;
import dev.philab.ir.Alloca;
import dev.philab.ir.Call;
import dev.philab.ir.Instruction;
import dev.philab.ir.Intrinsic;
import dev.philab.ir.MemoryInstruction;
import dev.philab.ir.Opcode;
import dev.philab.ir.Store;
import dev.philab.ir.Value;
import java.util.Optional;

/**
 * Judges the instructions that come after one write.
 *
 * <p>Alias analysis takes a name to mean one value on both sides of a question. That holds until a
 * path comes round a loop: there {@code a[i]} is another address than the one that was written. So
 * such a path has an {@code InteractionAnalysis} of its own, which asks across iterations.
 */
final class InteractionAnalysis {
  /** Where a path is, seen from the write. */
  enum Iteration {
    SAME,
    LATER
  }

  private final Write write;
  private final Iteration iteration;
  private final AliasAnalysis aliases;
  private final Writes writes;
  private final Effects effects;
  private final Observers observers;
  private final Value object;

  /** Whether a write that may not overwrite anything is worth a mention. */
  private final boolean explains;

  InteractionAnalysis(
      Write write,
      Iteration iteration,
      AliasAnalysis sameIteration,
      Writes writes,
      DseNarrator narrator) {
    this.writes = writes;
    this.explains = narrator.isHeard();
    this.write = write;
    this.iteration = iteration;
    this.aliases = iteration == Iteration.SAME ? sameIteration : sameIteration.acrossIterations();
    this.effects = aliases.effects();
    this.observers = new Observers(aliases);
    this.object = aliases.underlyingObject(write.pointer());
  }

  /** Whether the caller can never see the write, however the function ends. */
  boolean isLocal() {
    return aliases.diesAt(Opcode.RET, write.location());
  }

  Interaction with(Instruction next) {
    return switch (next.opcode()) {
      case RET ->
          isLocal()
              ? new Interaction.Ends(Reason.of("the function returns, which ends %s", object))
              : readsAll("the function returns, and its caller may read it");
      case UNREACHABLE -> new Interaction.Ends(Reason.of("%s is never left", next.block()));
      case LOAD, STORE, CMPXCHG, ATOMICRMW -> withAccess((MemoryInstruction) next);
      case FENCE -> observers.isPrivate(object) ? Interaction.NOTHING : publishes(next);
      case CALL, INVOKE, CALLBR -> withCall((Call) next);
      case VA_ARG, CATCHPAD, CATCHRET -> asReader(next).orElse(Interaction.NOTHING);
      default -> asWayOut(next).orElse(Interaction.NOTHING);
    };
  }

  private Interaction withAccess(MemoryInstruction access) {
    if (effects.maySynchronize(access) && !observers.isPrivate(object)) {
      return publishes(access);
    }
    if (access instanceof Store) {
      return asWriter(requireNonNull(writes.of(access)));
    }
    AliasResult alias = aliases.alias(write.location(), access);
    return alias.isNo()
        ? Interaction.NOTHING
        : new Interaction.Reads(
            alias.isMay()
                ? ByteInterval.ALL
                : spanOf(alias, aliases.location(access).orElseThrow()).orElse(ByteInterval.ALL),
            Reason.of(
                "%s %s it (%s)",
                new InstructionDescription(access), alias.isMay() ? "may read" : "reads", alias));
  }

  private static Interaction publishes(Instruction ordered) {
    return readsAll(
        "%s is ordered, so another thread may read it", new InstructionDescription(ordered));
  }

  private Interaction withCall(Call call) {
    if (call.isLifetimeMarker()) {
      boolean ends =
          call.calls(Intrinsic.LIFETIME_END)
              && object instanceof Alloca
              && call.argumentCount() > 0
              && isSameAddress(call.argument(call.argumentCount() - 1), object);
      return ends
          ? new Interaction.Ends(Reason.of("the lifetime of %s ends in %s", object, call.block()))
          : Interaction.NOTHING;
    }
    Value freed = effects.freedPointer(call).orElse(null);
    if (freed != null && (isSameAddress(freed, object) || isSameAddress(freed, write.pointer()))) {
      return new Interaction.Ends(Reason.of("%s frees it", new InstructionDescription(call)));
    }
    // An invoke may come to its landing pad before it has written anything.
    if (!call.isTerminator() && aliases.initializes(call, write.location())) {
      return asWayOut(call).orElse(new Interaction.Overwrites(ByteInterval.ALL));
    }
    Optional<Interaction> observer = asReader(call);
    observer = observer.isPresent() ? observer : asWayOut(call);
    if (observer.isPresent()) {
      return observer.get();
    }
    Write later = Write.of(call, aliases);
    return later == null ? Interaction.NOTHING : asWriter(later);
  }

  private Optional<Interaction> asReader(Instruction next) {
    ModRefResult result = aliases.modRefWithThreads(next, write.location());
    return result.effect().reads()
        ? Optional.of(
            readsAll("%s may read it (%s)", new InstructionDescription(next), result.reason()))
        : Optional.empty();
  }

  private Optional<Interaction> asWayOut(Instruction next) {
    Optional<Reason> observer = observers.ifControlLeaves(next, write.location());
    if (observer.isPresent()) {
      return Optional.of(readsAll("%s %s", new InstructionDescription(next), observer.get()));
    }
    return next.opcode() == Opcode.RESUME
        ? Optional.of(
            new Interaction.Ends(Reason.of("the function unwinds, which ends %s", object)))
        : Optional.empty();
  }

  private Interaction asWriter(Write later) {
    if (later.instruction().equals(write.instruction())) {
      return Interaction.NOTHING; // It cannot be its own killer: it would be gone.
    }
    AliasResult alias = aliases.alias(write.location(), later.location());
    if (alias.isNo()) {
      return Interaction.NOTHING;
    }
    if (fillsTheObject(later) || (alias.isMust() && hasSameLength(later))) {
      return new Interaction.Overwrites(ByteInterval.ALL);
    }
    Optional<ByteInterval> bytes =
        later.isExact() ? spanOf(alias, later.location()) : Optional.empty();
    if (bytes.isPresent()) {
      return new Interaction.Overwrites(bytes.get());
    }
    if (!explains) {
      return Interaction.NOTHING;
    }
    return new Interaction.MayOverwrite(
        Reason.of(
            "%s is not certain to overwrite it%s (%s)",
            new InstructionDescription(later.instruction()),
            iteration == Iteration.SAME ? "" : " in a later iteration",
            alias));
  }

  private boolean fillsTheObject(Write later) {
    return later.isExact()
        && aliases.objectSize(object).orElse(-1) == later.span().size()
        && isSameAddress(later.pointer(), object);
  }

  private boolean hasSameLength(Write later) {
    return write.length().isPresent()
        && write.length().equals(later.length())
        && (iteration == Iteration.SAME || !(write.length().get() instanceof Instruction));
  }

  /** Which bytes of the write a later location is, if that is known. */
  private Optional<ByteInterval> spanOf(AliasResult alias, MemoryLocation later) {
    return alias.offset().isPresent() && write.location().extent().isBounded()
        ? ByteInterval.of(alias.offset().getAsLong(), later.extent())
        : Optional.empty();
  }

  private boolean isSameAddress(Value a, Value b) {
    return aliases.alias(MemoryLocation.at(a, 1), MemoryLocation.at(b, 1)).isMust();
  }

  private static Interaction readsAll(String pattern, Object... parts) {
    return new Interaction.Reads(ByteInterval.ALL, Reason.of(pattern, parts));
  }
}
