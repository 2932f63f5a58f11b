package dev.philab.interp;

import dev.philab.interp.Datum.Poison;
import dev.philab.interp.Datum.Undef;
import dev.philab.ir.Instruction;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The instruction that is running, which is blamed for any poison or undef made now, and a record
 * of whether the run has stopped being the only possible one.
 */
final class Site {
  private @Nullable Instruction instruction;
  private @Nullable Origin firstChoice;
  private boolean sawAddress;

  void moveTo(Instruction next) {
    instruction = next;
  }

  Origin origin(String reason) {
    return new Origin(reason, Optional.ofNullable(instruction));
  }

  Poison poison(String reason) {
    return new Poison(origin(reason));
  }

  /** Notes that LLVM allows several results here, and that the run goes on with one of them. */
  void choose(String reason) {
    if (firstChoice == null) {
      firstChoice = origin(reason);
    }
  }

  /** Makes the undef bits of a scalar zero, for an operation that cannot keep track of them. */
  Datum settle(Datum value, int width) {
    if (value instanceof Undef undef) {
      choose("undef bits were taken to be zero");
      return Bits.of(undef.ones(), width);
    }
    return value;
  }

  Optional<Origin> firstChoice() {
    return Optional.ofNullable(firstChoice);
  }

  /** Notes that the program has learnt something of where its objects lie. */
  void seeAddress() {
    sawAddress = true;
  }

  boolean sawAddress() {
    return sawAddress;
  }
}
