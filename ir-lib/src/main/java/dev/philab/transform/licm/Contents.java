package dev.philab.transform.licm;

import dev.philab.alias.Effects;
import dev.philab.alias.ModRef;
import dev.philab.ir.Call;
import dev.philab.ir.Instruction;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a loop does to memory, with the loops within it. */
final class Contents {
  /**
   * How many instructions one question is put to. Comparing each access with all the others is
   * quadratic, so LLVM too gives up on a loop with more.
   */
  static final int LIMIT = 250;

  private final List<Instruction> accesses = new ArrayList<>();
  private final List<Instruction> writers = new ArrayList<>();
  private @Nullable Instruction thrower;
  private boolean declaresScopes;

  void add(Instruction instruction, Effects effects) {
    ModRef effect = effects.onMemory(instruction);
    if (effect != ModRef.NONE) {
      keep(instruction, accesses);
    }
    if (effect.writes()) {
      keep(instruction, writers);
    }
    if (thrower == null && effects.mayUnwind(instruction)) {
      thrower = instruction;
    }
    declaresScopes |=
        instruction instanceof Call call && call.isIntrinsic("experimental.noalias.scope.decl");
  }

  void addAll(Contents inner) {
    inner.accesses.forEach(access -> keep(access, accesses));
    inner.writers.forEach(writer -> keep(writer, writers));
    thrower = thrower == null ? inner.thrower : thrower;
    declaresScopes |= inner.declaresScopes;
  }

  private static void keep(Instruction instruction, List<Instruction> list) {
    if (list.size() <= LIMIT) {
      list.add(instruction);
    }
  }

  /** All that may read or write, unless there are too many. */
  Optional<List<Instruction>> accesses() {
    return Optional.of(accesses).filter(all -> all.size() <= LIMIT);
  }

  /** All that may write, unless there are too many. */
  Optional<List<Instruction>> writers() {
    return Optional.of(writers).filter(all -> all.size() <= LIMIT);
  }

  /** An instruction that an exception may come out of. */
  Optional<Instruction> thrower() {
    return Optional.ofNullable(thrower);
  }

  boolean declaresScopes() {
    return declaresScopes;
  }
}
