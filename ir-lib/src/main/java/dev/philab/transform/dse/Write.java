package dev.philab.transform.dse;

import dev.philab.alias.AliasAnalysis;
import dev.philab.alias.Effects;
import dev.philab.alias.MemoryLocation;
import dev.philab.ir.Call;
import dev.philab.ir.Instruction;
import dev.philab.ir.Intrinsic;
import dev.philab.ir.Store;
import dev.philab.ir.Value;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An instruction that writes one place: a store, a memset or its like, or a call that says so.
 *
 * @param fills whether it writes every byte of an exact location, as a masked store need not
 * @param span the bytes that it may write
 */
record Write(Instruction instruction, MemoryLocation location, boolean fills, ByteInterval span) {
  Write(Instruction instruction, MemoryLocation location, boolean fills) {
    this(
        instruction,
        location,
        fills,
        location.extent().isBounded()
            ? new ByteInterval(0, location.extent().bytes())
            : ByteInterval.ALL);
  }

  /** Null if it is no write. */
  static @Nullable Write of(Instruction instruction, AliasAnalysis aliases) {
    if (instruction instanceof Store) {
      return new Write(instruction, aliases.location(instruction).orElseThrow(), true);
    }
    if (!(instruction instanceof Call call) || isMarker(call)) {
      return null;
    }
    if (Transfer.of(call).isPresent()) {
      return new Write(call, aliases.argumentLocation(call, 0), true);
    }
    MemoryLocation place = aliases.writtenLocation(call).orElse(null);
    Effects effects = aliases.effects();
    // A call that may take a lock in shared memory does more than write there.
    return place != null
            && (aliases.isUncaptured(aliases.underlyingObject(place.pointer()))
                || !effects.maySynchronize(call))
        ? new Write(call, place, effects.isLibraryCall(call))
        : null;
  }

  /** These claim to write their argument only so that they keep their place. */
  private static boolean isMarker(Call call) {
    return call.isLifetimeMarker()
        || call.calls(Intrinsic.INVARIANT_START)
        || call.calls(Intrinsic.INVARIANT_END);
  }

  Value pointer() {
    return location.pointer();
  }

  /** How many bytes a memset, memcpy or memmove writes. Other writes have no such operand. */
  Optional<Value> length() {
    return instruction instanceof Call call && Transfer.of(call).isPresent()
        ? Optional.of(call.argument(Transfer.LENGTH))
        : Optional.empty();
  }

  /** Whether it writes a known number of bytes for certain. */
  boolean isExact() {
    return location.extent().isExact() && fills;
  }

  /** Why it must stay even if nobody reads what it writes. */
  Optional<String> whyPinned(Effects effects) {
    if (instruction instanceof Store store) {
      if (store.isUnordered()) {
        return Optional.empty();
      }
      return Optional.of(
          store.isVolatile() ? "it is volatile" : "it is " + store.atomicity().ordering());
    }
    if (effects.mayNotReturn(instruction)) {
      return Optional.of(effects.isVolatile(instruction) ? "it is volatile" : "it may not return");
    }
    if (effects.mayUnwind(instruction) || instruction.isTerminator()) {
      return Optional.of("it may pass control elsewhere");
    }
    return instruction.isUsed() ? Optional.of("its result is used") : Optional.empty();
  }
}
