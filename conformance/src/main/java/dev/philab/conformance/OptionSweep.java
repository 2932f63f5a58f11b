package dev.philab.conformance;

import dev.philab.ir.IrModule;
import dev.philab.pipeline.PassRegistry;
import dev.philab.pipeline.Pipeline;
import dev.philab.text.IrPrinter;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Under lli, a program prints the same after all passes as before, whichever safe option they get.
 *
 * <p>Round n gives each pass its nth option, or none once it has run out. So every option of every
 * pass meets every program, though not every combination does.
 */
record OptionSweep(Lli lli) implements Check {
  /** Those that are faulty on purpose. */
  private static final Set<String> UNSAFE =
      Set.of("cleanup=assert", "cleanup=eager", "removal=eager", "copies=naive");

  private static final List<String> ORDER =
      List.of(
          "mem2reg",
          "sink-address",
          "early-cse",
          "sccp",
          "dse",
          "loop-simplify",
          "lcssa",
          "phi-cleanup",
          "loop-rotate",
          "licm",
          "dce",
          "out-of-ssa");

  @Override
  public String name() {
    return "option-sweep";
  }

  @Override
  public String unit() {
    return "programs";
  }

  @Override
  public boolean isOnRequest() {
    return true;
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
    Map<String, IrModule> byPrefix = new HashMap<>();
    Set<String> tried = new HashSet<>();
    for (List<String> pipeline : pipelines()) {
      String text = IrPrinter.of(result(sample, pipeline, byPrefix)).print();
      if (tried.add(text)) {
        Optional<String> difference = lli.difference(expected.get(), text);
        if (difference.isPresent()) {
          tally.differ(difference.get() + " after " + String.join(",", pipeline));
          return;
        }
      }
    }
    tally.agree();
  }

  /** The later rounds begin alike, and share that work. */
  private static IrModule result(
      Sample sample, List<String> pipeline, Map<String, IrModule> known) {
    IrModule module = sample.module(Form.GIVEN);
    String prefix = "";
    for (String stage : pipeline) {
      IrModule before = module;
      prefix += stage + ",";
      module =
          known.computeIfAbsent(
              prefix,
              unused -> {
                IrModule after = before.copy();
                Pipeline.parse(stage).run(after);
                return after.freeze();
              });
    }
    return module;
  }

  static List<List<String>> pipelines() {
    List<List<String>> variants = ORDER.stream().map(OptionSweep::variants).toList();
    int rounds = variants.stream().mapToInt(List::size).max().orElseThrow();
    return IntStream.range(0, rounds)
        .mapToObj(n -> variants.stream().map(all -> all.get(n < all.size() ? n : 0)).toList())
        .toList();
  }

  private static List<String> variants(String pass) {
    Stream<String> others =
        PassRegistry.builtIn().find(pass).orElseThrow().options().stream()
            .flatMap(option -> option.spellings().stream().skip(1))
            .filter(spelling -> !UNSAFE.contains(spelling))
            .map(spelling -> pass + "<" + spelling + ">");
    return Stream.concat(Stream.of(pass), others).toList();
  }
}
