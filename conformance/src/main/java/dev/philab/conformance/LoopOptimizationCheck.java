package dev.philab.conformance;

import dev.philab.analysis.LoopInfo;
import dev.philab.ir.IrModule;
import dev.philab.pipeline.Pipeline;
import dev.philab.text.IrPrinter;
import dev.philab.verify.LoopForm;
import java.util.stream.Stream;

/** opt accepts what {@code loop-rotate,licm} makes of a file with loops, and LCSSA form holds. */
record LoopOptimizationCheck() implements Check {
  @Override
  public String name() {
    return "loop-optimizations";
  }

  @Override
  public void run(Sample sample, Tally tally) {
    IrModule module = sample.module(Form.GIVEN).copy();
    if (loops(module).allMatch(loops -> loops.loops().isEmpty())) {
      return;
    }
    Pipeline.parse("loop-rotate,licm").run(module);
    Opt.Answer verdict = sample.ask(IrPrinter.of(module).print(), "-disable-output");
    if (!verdict.accepted()) {
      tally.differ("opt rejects the result: " + verdict.complaint());
    } else if (loops(module).anyMatch(loops -> !LoopForm.lcssaFaults(loops).isEmpty())) {
      tally.differ("the result is not in LCSSA form");
    } else {
      tally.agree();
    }
  }

  private static Stream<LoopInfo> loops(IrModule module) {
    return module.definitions().stream().map(LoopInfo::of);
  }
}
