package dev.philab.experiment;

import dev.philab.experiment.EquivalenceReport.Counterexample;
import dev.philab.interp.Difference;
import dev.philab.interp.Interpreter;
import dev.philab.interp.Limits;
import dev.philab.interp.Outcome;
import dev.philab.interp.Run;
import dev.philab.ir.Function;
import dev.philab.ir.IrModule;
import dev.philab.ir.PointerType;
import dev.philab.support.Interrupts;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;

/**
 * Tests whether a second version of a function may replace a first, by running both on the same
 * inputs. The second may be more defined than the first, never less. Testing can find a difference;
 * it cannot show that there is none.
 *
 * @param runs how many inputs to try, at most
 * @param limits for each run of the first version; the second may take four times the steps
 */
public record Equivalence(int runs, long seed, Limits limits) {
  public static final Equivalence DEFAULT =
      new Equivalence(200, 1, new Limits(200_000, Limits.DEFAULT.memoryBytes()));

  private static final int SLACK = 4;

  public Equivalence {
    if (runs <= 0) {
      throw new IllegalArgumentException("the number of runs must be positive");
    }
  }

  /**
   * Compares the functions of one name in two valid modules, and stops at the first difference.
   *
   * @throws IllegalArgumentException if they differ in type, or the modules in data layout
   */
  public EquivalenceReport check(IrModule first, IrModule second, String name) {
    Function before = first.function(name);
    Function after = second.function(name);
    if (!before.type().equals(after.type())) {
      throw new IllegalArgumentException(
          "%s has the type %s in the first and %s in the second"
              .formatted(before, before.type(), after.type()));
    }
    if (first.dataLayout().isBigEndian() != second.dataLayout().isBigEndian()
        || first.dataLayout().sizeInBits(PointerType.PTR)
            != second.dataLayout().sizeInBits(PointerType.PTR)) {
      throw new IllegalArgumentException(
          "the two differ in byte order or in the size of a pointer");
    }
    Limits generous =
        new Limits(Math.min(limits.steps(), Long.MAX_VALUE / SLACK) * SLACK, limits.memoryBytes());
    Inputs inputs = new Inputs(first, second, before, seed);
    Set<String> settled = new HashSet<>();
    Map<String, Integer> inconclusive = new LinkedHashMap<>();
    int agreed = 0;
    for (int i = 0; i < runs; i++) {
      Interrupts.poll();
      String input = inputs.next();
      if (settled.contains(input)) {
        continue;
      }
      long runSeed = seed + i;
      Run expected = new Interpreter(first).withLimits(limits).withSeed(runSeed).run(before, input);
      if (!expected.usedSeed()) {
        settled.add(input);
      }
      if (!expected.outcome().isComplete()) {
        inconclusive.merge(excuse("the first", expected.outcome()), 1, Integer::sum);
        continue;
      }
      Run actual = new Interpreter(second).withLimits(generous).withSeed(runSeed).run(after, input);
      Optional<Difference> difference = difference(expected, actual);
      Optional<String> doubt = doubt(expected, actual);
      if (difference.isEmpty() && actual.outcome().isComplete()) {
        agreed++;
      } else if (difference.isEmpty()) {
        inconclusive.merge(excuse("the second", actual.outcome()), 1, Integer::sum);
      } else if (doubt.isPresent()) {
        inconclusive.merge(doubt.get(), 1, Integer::sum);
      } else {
        OptionalLong needed =
            expected.usedSeed() || actual.usedSeed()
                ? OptionalLong.of(runSeed)
                : OptionalLong.empty();
        Counterexample found =
            new Counterexample(input, needed, difference.get(), expected, actual);
        return new EquivalenceReport(agreed, inconclusive, Optional.of(found));
      }
    }
    return new EquivalenceReport(agreed, inconclusive, Optional.empty());
  }

  private static Optional<Difference> difference(Run expected, Run actual) {
    if (actual.outcome() instanceof Outcome.Undefined) {
      return Optional.of(
          new Difference("the result", expected.outcome().toString(), actual.outcome().toString()));
    }
    return actual.outcome().isComplete() ? expected.differenceTo(actual) : Optional.empty();
  }

  /** Why a difference may be none: the first could have behaved otherwise, and so as the second. */
  private static Optional<String> doubt(Run expected, Run actual) {
    Optional<String> choice =
        expected
            .firstChoice()
            .map(
                origin ->
                    "they differ, but the first could have run otherwise: " + origin.reason());
    return choice.isEmpty() && (expected.sawAddress() || actual.sawAddress())
        ? Optional.of("they differ, but that may depend on the addresses of objects")
        : choice;
  }

  private static String excuse(String version, Outcome outcome) {
    if (outcome instanceof Outcome.Unsupported unsupported) {
      return version + " needs what the interpreter lacks: " + unsupported.what();
    }
    return version
        + (outcome instanceof Outcome.Undefined ? " has undefined behaviour" : " " + outcome);
  }
}
