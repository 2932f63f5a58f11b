package dev.philab.alias;

import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;

/** What an instruction may do to some memory, and why. */
public record ModRefResult(ModRef effect, Reason reason) {
  /** The answers that have no reason, by their effect. */
  private static final Map<ModRef, ModRefResult> PLAIN = new EnumMap<>(ModRef.class);

  static {
    for (ModRef effect : ModRef.values()) {
      PLAIN.put(effect, new ModRefResult(effect, Reason.OMITTED));
    }
  }

  static ModRefResult of(ModRef effect, Reason reason) {
    return reason == Reason.OMITTED
        ? Objects.requireNonNull(PLAIN.get(effect))
        : new ModRefResult(effect, reason);
  }

  static ModRefResult none(Reason reason) {
    return of(ModRef.NONE, reason);
  }

  public boolean isNone() {
    return effect == ModRef.NONE;
  }

  /** What either allows, with the reason of the one that allows more. */
  ModRefResult or(ModRefResult other) {
    ModRef both = effect.or(other.effect);
    if (both == effect) {
      return this;
    }
    if (both == other.effect) {
      return other;
    }
    return of(
        both, reason == Reason.OMITTED ? reason : Reason.of("%s; and %s", reason, other.reason));
  }

  @Override
  public String toString() {
    return effect + ": " + reason;
  }
}
