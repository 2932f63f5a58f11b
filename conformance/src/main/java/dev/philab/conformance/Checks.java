package dev.philab.conformance;

import java.util.ArrayList;
import java.util.List;

/** Every check, in the order of the report. */
final class Checks {
  private Checks() {}

  static List<Check> all(int mutantsPerFile, long seed) {
    List<Check> checks = new ArrayList<>();
    for (Form form : Form.values()) {
      checks.add(new RoundTripCheck(form));
    }
    checks.add(new AcceptanceCheck());
    checks.add(new MutationCheck(mutantsPerFile, seed));
    checks.addAll(FlowCheck.ALL);
    checks.addAll(PassCheck.ALL);
    checks.add(new ScalarCheck());
    checks.addAll(RemovalCheck.ALL);
    checks.addAll(LoopCheck.ALL);
    checks.add(new LoopOptimizationCheck());
    checks.add(new DseCheck());
    for (Form form : Form.values()) {
      checks.add(new MemorySsaCheck(form));
    }
    checks.addAll(List.of(new ClobberCheck(), AliasCheck.ALIAS, AliasCheck.MOD_REF));
    return checks;
  }
}
