package dev.philab.conformance;

import dev.philab.ir.Alloca;
import dev.philab.ir.Function;
import dev.philab.ir.Instruction;
import dev.philab.ir.IrModule;
import dev.philab.ir.Phi;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A pipeline's result is valid for opt, and as good as that of opt's own pipeline.
 *
 * @param subject without such an instruction, opt's pipeline has nothing to do and is not run
 */
record PassCheck(
    String name,
    String ours,
    String theirs,
    Class<? extends Instruction> subject,
    Comparison comparison)
    implements Check {
  /** Says how our version of a function falls short of opt's, if it does. */
  interface Comparison {
    Optional<String> shortfall(Function ours, Function theirs);
  }

  static final List<PassCheck> ALL =
      List.of(
          new PassCheck(
              "mem2reg-allocas", "mem2reg", "mem2reg", Alloca.class, PassCheck::otherAllocas),
          new PassCheck(
              "mem2reg-phis", "mem2reg,phi-cleanup", "mem2reg", Alloca.class, PassCheck::morePhis),
          new PassCheck("dce", "dce", "dce", Instruction.class, PassCheck::otherInstructions));

  @Override
  public void run(Sample sample, ShareTally tally) {
    sample
        .reprint(sample.after(TextVersion.GIVEN, ours), tally)
        .ifPresent(result -> compare(result, expected(sample), tally));
  }

  private IrModule expected(Sample sample) {
    IrModule modern = sample.module(TextVersion.MODERN);
    return modern.definitions().stream().allMatch(function -> named(function, subject).isEmpty())
        ? modern
        : sample.afterOpt(TextVersion.GIVEN, theirs);
  }

  private void compare(IrModule result, IrModule expected, ShareTally tally) {
    List<String> shortfalls = new ArrayList<>();
    for (Function function : expected.definitions()) {
      if (!Opt.skips(function)) {
        comparison
            .shortfall(result.function(function.symbol()).orElseThrow(), function)
            .ifPresent(shortfall -> shortfalls.add(function + " " + shortfall));
      }
    }
    if (shortfalls.isEmpty()) {
      tally.agree();
    } else {
      tally.differ(String.join("; ", shortfalls));
    }
  }

  private static Optional<String> otherAllocas(Function ours, Function theirs) {
    return difference(ours, theirs, Alloca.class);
  }

  private static Optional<String> otherInstructions(Function ours, Function theirs) {
    return difference(ours, theirs, Instruction.class);
  }

  private static Optional<String> difference(
      Function ours, Function theirs, Class<? extends Instruction> kind) {
    List<String> left = named(ours, kind);
    List<String> wanted = named(theirs, kind);
    return left.equals(wanted)
        ? Optional.empty()
        : Optional.of("keeps " + left.size() + " where opt keeps " + wanted.size());
  }

  private static Optional<String> morePhis(Function ours, Function theirs) {
    int more = named(ours, Phi.class).size() - named(theirs, Phi.class).size();
    return more > 0 ? Optional.of("has " + more + " PHIs more than opt's") : Optional.empty();
  }

  /** Numbers are left out, since they shift with every other difference. */
  private static List<String> named(Function function, Class<? extends Instruction> kind) {
    return function.instructions().stream()
        .filter(kind::isInstance)
        .map(instruction -> instruction.opcode() + " " + instruction.name())
        .toList();
  }
}
