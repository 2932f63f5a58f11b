package dev.philab.transform.dse;

import dev.philab.alias.AliasAnalysis;
import dev.philab.ir.Call;
import dev.philab.ir.Instruction;
import dev.philab.ir.Store;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The {@link Write} of each instruction, which up to a hundred walks may ask for. */
final class Writes {
  private final AliasAnalysis aliases;

  /** By the store's id. The pass adds no store. */
  private final @Nullable Write[] ofStores;

  private final Map<Instruction, Optional<Write>> ofCalls = new HashMap<>();

  Writes(AliasAnalysis aliases) {
    this.aliases = aliases;
    this.ofStores = new Write[aliases.function().valueIdLimit()];
  }

  /** Null if it is no write. */
  @Nullable Write of(Instruction instruction) {
    if (instruction instanceof Store) {
      if (ofStores[instruction.id()] == null) {
        ofStores[instruction.id()] = Write.of(instruction, aliases);
      }
      return ofStores[instruction.id()];
    }
    if (!(instruction instanceof Call)) {
      return null;
    }
    Optional<Write> known = ofCalls.get(instruction);
    if (known == null) {
      known = Optional.ofNullable(Write.of(instruction, aliases));
      ofCalls.put(instruction, known);
    }
    return known.orElse(null);
  }

  /** For an instruction that has been changed. */
  void forget(Instruction instruction) {
    ofStores[instruction.id()] = null;
    ofCalls.remove(instruction);
  }

  /** For when alias analysis starts afresh, since it may then know more about a call. */
  void forgetCalls() {
    ofCalls.clear();
  }
}
