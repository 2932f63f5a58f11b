package dev.philab.trace;

import dev.philab.ir.LocalValue;
import java.util.List;

/** What an analysis has to say above an instruction, or at the top of a block. */
@FunctionalInterface
public interface Comments {
  Comments NONE = value -> List.of();

  List<String> on(LocalValue blockOrInstruction);
}
