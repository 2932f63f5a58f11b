package dev.philab.interp;

import dev.philab.ir.AttributeKind;
import dev.philab.ir.Instruction;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/**
 * What else unknown functions could have done in two runs that agree, as words to add to their
 * input.
 */
final class Variations {
  /** How many exceptions are tried on one input. Another seed picks others. */
  private static final int THROWS = 3;

  /** Only the first calls of a run are made to throw. */
  static final int MAX_CALLS = 64;

  private Variations() {}

  static List<String> of(Run first, Run second, long seed) {
    List<String> exceptions =
        new ArrayList<>(
            Stream.concat(exceptions(first, first, second), exceptions(second, first, second))
                .distinct()
                .toList());
    Collections.shuffle(exceptions, new Random(seed));
    boolean calledWeak =
        first.machine().calledInterposable() || second.machine().calledInterposable();
    return Stream.concat(
            calledWeak ? Stream.of("weak=unknown") : Stream.empty(),
            exceptions.stream().limit(THROWS))
        .toList();
  }

  /** An exception of each type that a landing pad names, and of another, at each call below it. */
  private static Stream<String> exceptions(Run run, Run first, Run second) {
    Environment world = run.machine().environment();
    return Stream.concat(world.events().stream(), world.queries().stream())
        .filter(call -> call.mayBeCaught && (call.number > 0 || call.label.startsWith("@")))
        .filter(
            call ->
                !first.declares(call.label, AttributeKind.NOUNWIND)
                    && !second.declares(call.label, AttributeKind.NOUNWIND))
        .limit(MAX_CALLS)
        .flatMap(
            call -> {
              String word = "throw=" + (call.number > 0 ? call.number : call.label);
              return types(call.stack).map(type -> word + type);
            });
  }

  private static Stream<String> types(List<Instruction> stack) {
    return Stream.concat(
        Stream.of(""), Unwinding.pads(stack).flatMap(Unwinding::types).map(type -> ":" + type));
  }
}
