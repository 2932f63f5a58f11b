package dev.philab.conformance;

import dev.philab.ir.IrModule;
import dev.philab.pipeline.Pipeline;
import dev.philab.text.IrPrinter;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Under lli, a program ends after each of some pipelines as it did before.
 *
 * @param pipelines each as a list of steps; those that begin alike share that work
 */
record BehaviourCheck(
    String name, Lli lli, Function<Sample, List<List<String>>> pipelines, boolean isOnRequest)
    implements Check {
  private static final List<List<String>> STEPS =
      List.of(
          List.of(
              "mem2reg<algorithm=pruned>",
              "phi-cleanup",
              "sink-address<no-new-phis>",
              "sink-address",
              "dce",
              "loop-simplify",
              "lcssa",
              "loop-rotate",
              "licm"),
          List.of("mem2reg<algorithm=semi-pruned>", "dse"),
          List.of("mem2reg<algorithm=minimal>", "phi-cleanup"),
          List.of("mem2reg<algorithm=braun>"),
          // Each run of lli is slow, so these passes share one.
          List.of("mem2reg," + ScalarCheck.PIPELINE));

  static BehaviourCheck afterEachPass(Lli lli) {
    List<List<String>> pipelines =
        STEPS.stream()
            .flatMap(all -> IntStream.rangeClosed(1, all.size()).mapToObj(n -> all.subList(0, n)))
            .toList();
    return new BehaviourCheck("behaviour", lli, any -> pipelines, /* isOnRequest= */ false);
  }

  static BehaviourCheck withEachOption(Lli lli) {
    return new BehaviourCheck(
        "option-sweep", lli, any -> OptionSweep.pipelines(), /* isOnRequest= */ true);
  }

  /** Each program gets an order of its own, which its text and the seed decide. */
  static BehaviourCheck inRandomOrder(Lli lli, long seed) {
    return new BehaviourCheck(
        "random-order",
        lli,
        sample ->
            List.of(
                List.of(
                    String.join(
                        ",",
                        OptionSweep.shuffled(
                            new Random(seed * 31 + sample.text(TextVersion.GIVEN).hashCode()))))),
        /* isOnRequest= */ true);
  }

  @Override
  public String unit() {
    return "programs";
  }

  @Override
  public void run(Sample sample, ShareTally tally) {
    sample
        .ending(lli, tally)
        .ifPresent(
            expected ->
                firstDifference(sample, expected).ifPresentOrElse(tally::differ, tally::agree));
  }

  private Optional<String> firstDifference(Sample sample, Lli.Ending expected) {
    IrModule program = sample.module(TextVersion.GIVEN);
    Map<List<String>, IrModule> results = new HashMap<>(Map.of(List.of(), program));
    Set<String> tried = new HashSet<>(Set.of(IrPrinter.of(program).print()));
    for (List<String> steps : pipelines.apply(sample)) {
      String text = IrPrinter.of(result(steps, results)).print();
      if (tried.add(text)) {
        Optional<Lli.Ending> actual = lli.run(text);
        if (!actual.equals(Optional.of(expected))) {
          String how = actual.isEmpty() ? "does not finish in time" : "gives another result";
          return Optional.of("lli " + how + " after " + String.join(",", steps));
        }
      }
    }
    return Optional.empty();
  }

  private static IrModule result(List<String> steps, Map<List<String>, IrModule> known) {
    IrModule module = known.get(steps);
    if (module == null) {
      int last = steps.size() - 1;
      module = result(steps.subList(0, last), known).copy();
      Pipeline.parse(steps.get(last)).run(module);
      known.put(steps, module.freeze());
    }
    return module;
  }
}
