package dev.philab.kernel.command.study;

import dev.philab.experiment.orders.Orders;
import dev.philab.kernel.command.Errors;
import dev.philab.kernel.command.Operands;
import dev.philab.memoryssa.OptimizePhisPolicy;
import dev.philab.memoryssa.OptimizePhisRecursion;
import dev.philab.pipeline.PassRegistry;
import dev.philab.pipeline.Pipeline;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that {@code %orders} and {@code philab orders} share. */
public final class OrderOptions {
  /** A longer order is saved, but not shown as a command. */
  public static final int MAX_PHIS_SPELT = 100;

  private static final int SAMPLES_IN_A_STUDY = 24;
  private static final String BEFORE_PHIS = "mem2reg,lcssa<cleanup=none>";
  private static final String BEFORE_MEMORY_PHIS = "mem2reg";

  @Option(
      names = "--policy",
      paramLabel = "POLICY",
      description =
          "The PHI removal policy whose orders are tried. Default: forward. With --mssa, a policy"
              + " of OptimizePhis; by default, all.")
  private @Nullable String policy;

  @Option(
      names = "--after",
      paramLabel = "PIPELINE",
      description =
          "What to run first on each function of the files. Default: "
              + BEFORE_PHIS
              + ", and with --mssa, "
              + BEFORE_MEMORY_PHIS
              + ".")
  private @Nullable String after;

  @Option(
      names = "--recursion",
      paramLabel = "KIND",
      description =
          "With --mssa: the recursion of OptimizePhis, llvm or first-patch. Default: llvm.")
  private @Nullable OptimizePhisRecursion recursion;

  @Option(
      names = "--samples",
      paramLabel = "N",
      description =
          "How many orders to try if there are too many to count. Default: 10000, and over files, "
              + SAMPLES_IN_A_STUDY
              + ".")
  private @Nullable Integer samples;

  @Option(names = "--seed", paramLabel = "S", description = "Chooses that sample. Default: 1.")
  private long seed = Orders.DEFAULT.seed();

  /** The name of the PHI removal policy. It refuses the options that are about MemoryPhis. */
  public String phiPolicy() {
    if (recursion != null) {
      throw Errors.usage("--recursion is about MemoryPhis, so it needs --mssa");
    }
    return Objects.requireNonNullElse(policy, Operands.DEFAULT_POLICY);
  }

  /** The one that was named, or else all. */
  public List<OptimizePhisPolicy> memoryPolicies() {
    Map<String, OptimizePhisPolicy> known = new LinkedHashMap<>();
    Stream.of(OptimizePhisPolicy.values()).forEach(each -> known.put(each.toString(), each));
    return policy == null ? List.copyOf(known.values()) : List.of(Operands.policy(known, policy));
  }

  public OptimizePhisRecursion recursion() {
    return Objects.requireNonNullElse(recursion, OptimizePhisRecursion.LLVM);
  }

  /** How another command is given the same recursion, with a blank before it. */
  public String recursionOption() {
    return recursion == null ? "" : " --recursion " + recursion;
  }

  /** For the function of a snapshot. It refuses the options that are about files. */
  public Orders ordersOfOneFunction() {
    if (after != null) {
      throw Errors.usage("--after needs --files; on a snapshot, run the pipeline with %opt");
    }
    return orders(Orders.DEFAULT.samples());
  }

  /** A row for each function that has candidates. */
  public StudyReport studyPhis(Corpus corpus, PassRegistry registry) {
    return new OrderStudy(
            pipeline(BEFORE_PHIS, registry), phiPolicy(), registry, orders(SAMPLES_IN_A_STUDY))
        .run(corpus);
  }

  /** A row for each policy and each MemoryDef that several MemoryPhis merge. */
  public StudyReport studyMemoryPhis(Corpus corpus, PassRegistry registry) {
    return new MemoryOrderStudy(
            pipeline(BEFORE_MEMORY_PHIS, registry), this, orders(SAMPLES_IN_A_STUDY))
        .run(corpus);
  }

  private Pipeline pipeline(String usual, PassRegistry registry) {
    return Errors.parsed(() -> Pipeline.parse(Objects.requireNonNullElse(after, usual), registry));
  }

  private Orders orders(int usualSamples) {
    if (samples != null && samples <= 0) {
      throw Errors.usage("--samples must be positive");
    }
    return new Orders(Objects.requireNonNullElse(samples, usualSamples), seed);
  }
}
