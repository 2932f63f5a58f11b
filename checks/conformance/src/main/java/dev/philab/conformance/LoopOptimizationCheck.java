package dev.philab.conformance;

import dev.philab.analysis.LoopInfo;
import dev.philab.ir.IrModule;
import dev.philab.verify.LoopForm;
import java.util.stream.Stream;

/** opt accepts what {@code loop-rotate,licm} makes of a file with loops, and LCSSA form holds. */
record LoopOptimizationCheck() implements Check {
  @Override
  public String name() {
    return "loop-optimizations";
  }

  @Override
  public void run(Sample sample, ShareTally tally) {
    if (loops(sample.module(TextVersion.GIVEN)).allMatch(loops -> loops.loops().isEmpty())) {
      return;
    }
    IrModule module = sample.after(TextVersion.GIVEN, "loop-rotate,licm");
    if (!sample.submit(module, tally)) {
      return;
    }
    if (loops(module).anyMatch(loops -> !LoopForm.lcssaFaults(loops).isEmpty())) {
      tally.differ("the result is not in LCSSA form");
    } else {
      tally.agree();
    }
  }

  private static Stream<LoopInfo> loops(IrModule module) {
    return module.definitions().stream().map(LoopInfo::of);
  }
}
