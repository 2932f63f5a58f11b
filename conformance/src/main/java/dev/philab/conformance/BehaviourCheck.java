package dev.philab.conformance;

import dev.philab.ir.IrModule;
import dev.philab.pipeline.Pipeline;
import dev.philab.text.IrPrinter;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** After each pass, lli prints what it printed before, for each file that defines {@code main}. */
record BehaviourCheck(Lli lli) implements Check {
  private static final List<String> PIPELINES =
      List.of(
          "mem2reg<algorithm=pruned>,phi-cleanup,sink-address<no-new-phis>,sink-address,dce"
              + ",loop-simplify,lcssa,loop-rotate,licm",
          "mem2reg<algorithm=semi-pruned>,dse",
          "mem2reg<algorithm=minimal>,phi-cleanup",
          "mem2reg<algorithm=braun>");

  @Override
  public String name() {
    return "behaviour";
  }

  @Override
  public String unit() {
    return "programs";
  }

  @Override
  public void run(Sample sample, Tally tally) {
    if (sample.main().isEmpty()) {
      return;
    }
    Optional<Lli.Ending> expected = lli.run(sample.text(Form.GIVEN));
    if (expected.isEmpty()) {
      tally.note("lli did not finish");
      return;
    }
    Set<String> tried = new HashSet<>(Set.of(IrPrinter.of(sample.module(Form.GIVEN)).print()));
    for (String pipeline : PIPELINES) {
      IrModule module = sample.module(Form.GIVEN).copy();
      for (Pipeline.Stage stage : Pipeline.parse(pipeline).stages()) {
        Pipeline.parse(stage.name()).run(module);
        String text = IrPrinter.of(module).print();
        Optional<String> difference =
            tried.add(text) ? lli.difference(expected.get(), text) : Optional.empty();
        if (difference.isPresent()) {
          tally.differ(difference.get() + " after " + stage.name() + " in " + pipeline);
          return;
        }
      }
    }
    // Each run of lli is slow, so these passes share one.
    IrModule module = sample.module(Form.GIVEN).copy();
    Pipeline.parse("mem2reg," + ScalarCheck.PIPELINE).run(module);
    lli.difference(expected.get(), IrPrinter.of(module).print())
        .ifPresentOrElse(
            how -> tally.differ(how + " after mem2reg," + ScalarCheck.PIPELINE), tally::agree);
  }
}
