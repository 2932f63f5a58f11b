package dev.philab.conformance;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/**
 * opt accepts the result of some passes, and after each the dominators, loops and MemorySSA that it
 * has updated equal rebuilt ones.
 */
record UpdateCheck(String name, List<String> passes, boolean isOnRequest) implements Check {
  static final List<String> PASSES =
      List.of("jump-threading", "loop-unroll", "gvn", "instsimplify", "adce", "simplifycfg");

  /** Each of these builds its analysis if there is none, for the next pass to update. */
  private static final String VERIFY = "verify<memoryssa>,verify<domtree>,verify<loops>";

  /** All passes in a row, and on request each alone. */
  static List<Check> all() {
    List<Check> checks =
        new ArrayList<>(List.of(new UpdateCheck("updates", PASSES, /* isOnRequest= */ false)));
    for (String pass : PASSES) {
      checks.add(new UpdateCheck("updates-" + pass, List.of(pass), /* isOnRequest= */ true));
    }
    return checks;
  }

  @Override
  public void run(Sample sample, ShareTally tally) {
    String pipeline =
        passes.stream()
            .map(pass -> "," + pass + "," + VERIFY)
            .collect(Collectors.joining("", VERIFY, ""));
    if (sample.submit(sample.after(TextVersion.GIVEN, pipeline), tally)) {
      tally.agree();
    }
  }
}
