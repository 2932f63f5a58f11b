package dev.philab.conformance;

import dev.philab.ir.IrModule;
import dev.philab.ir.Phi;
import dev.philab.pipeline.Pipeline;
import dev.philab.text.IrPrinter;

/** opt accepts what the scalar passes make, and {@code out-of-ssa} leaves no PHI. */
record ScalarCheck() implements Check {
  static final String PIPELINE = "early-cse,sccp,out-of-ssa";

  @Override
  public String name() {
    return "scalar-passes";
  }

  @Override
  public void run(Sample sample, Tally tally) {
    IrModule module = sample.module(Form.GIVEN).copy();
    Pipeline.parse(PIPELINE).run(module);
    Opt.Answer verdict = sample.ask(IrPrinter.of(module).print(), "-disable-output");
    if (!verdict.accepted()) {
      tally.differ("opt rejects the result: " + verdict.complaint());
    } else if (module.definitions().stream()
        .flatMap(function -> function.instructions().stream())
        .anyMatch(Phi.class::isInstance)) {
      tally.differ("a PHI is left");
    } else {
      tally.agree();
    }
  }
}
