package dev.philab.interp;

import java.util.function.Consumer;

/** An instruction, intrinsic or library function whose types and flags have been looked at. */
@FunctionalInterface
interface Operation {
  Datum apply(Datum... operands);

  /** One without a result. */
  static Operation effect(Consumer<Datum[]> action) {
    return operands -> {
      action.accept(operands);
      return Datum.Members.NONE;
    };
  }
}
