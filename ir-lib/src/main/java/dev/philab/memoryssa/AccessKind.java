package dev.philab.memoryssa;

import dev.philab.alias.Effects;
import dev.philab.alias.ModRef;
import dev.philab.ir.Call;
import dev.philab.ir.Instruction;
import dev.philab.ir.Intrinsic;
import java.util.EnumSet;
import java.util.Set;

/** The access that an instruction needs. A later kind is safe in place of an earlier one. */
enum AccessKind {
  NONE("no access"),
  USE("a MemoryUse"),
  DEF("a MemoryDef");

  /** Intrinsics that claim to write memory only so that they are neither moved nor deleted. */
  private static final Set<Intrinsic> MARKERS =
      EnumSet.of(
          Intrinsic.ASSUME,
          Intrinsic.EXPERIMENTAL_NOALIAS_SCOPE_DECL,
          Intrinsic.PSEUDOPROBE,
          Intrinsic.ALLOW_RUNTIME_CHECK,
          Intrinsic.ALLOW_UBSAN_CHECK);

  private final String description;

  AccessKind(String description) {
    this.description = description;
  }

  static AccessKind neededBy(Instruction instruction, Effects effects) {
    ModRef effect = effects.onMemory(instruction);
    if (effect == ModRef.NONE
        || (instruction instanceof Call call && MARKERS.contains(call.intrinsic().orElse(null)))) {
      return NONE;
    }
    return effect.writes() ? DEF : USE;
  }

  static AccessKind of(MemoryUseOrDef access) {
    return access instanceof MemoryDef ? DEF : USE;
  }

  @Override
  public String toString() {
    return description;
  }
}
