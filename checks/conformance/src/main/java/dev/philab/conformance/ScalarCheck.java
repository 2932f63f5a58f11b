package dev.philab.conformance;

import dev.philab.ir.IrModule;
import dev.philab.ir.Phi;

/** opt accepts what the scalar passes make, and {@code out-of-ssa} leaves no PHI. */
record ScalarCheck() implements Check {
  static final String PIPELINE = "early-cse,sccp,out-of-ssa";

  @Override
  public String name() {
    return "scalar-passes";
  }

  @Override
  public void run(Sample sample, ShareTally tally) {
    IrModule module = sample.after(TextVersion.GIVEN, PIPELINE);
    if (!sample.submit(module, tally)) {
      return;
    }
    if (module.definitions().stream()
        .flatMap(function -> function.instructions().stream())
        .anyMatch(Phi.class::isInstance)) {
      tally.differ("a PHI is left");
    } else {
      tally.agree();
    }
  }
}
