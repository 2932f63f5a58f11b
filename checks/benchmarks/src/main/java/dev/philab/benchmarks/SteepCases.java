package dev.philab.benchmarks;

import dev.philab.programs.SteepShape;
import java.io.PrintStream;
import java.util.function.Predicate;

/** Runs each {@link SteepShape} at two sizes through the passes that it is meant for. */
final class SteepCases {
  private static final int SMALL = 1000;
  private static final int ROUNDS = 5;

  /** A run this long is not repeated: the JIT has settled within it. */
  private static final long LONG_NANOSECONDS = 4_000_000_000L;

  private SteepCases() {}

  static void report(Predicate<String> isWanted, PrintStream out) {
    for (SteepShape shape : SteepShape.values()) {
      for (String pass : shape.passes()) {
        String name = "steep " + pass + " on " + shape;
        if (isWanted.test(name)) {
          out.printf("%-48s %s%n", name, measure(Work.pass(pass), shape));
        }
      }
    }
  }

  /** The sizes take turns, so that the JIT and a busy machine treat them alike. */
  private static String measure(Work work, SteepShape shape) {
    SizedFunction smaller = SizedFunction.of(shape.text(SMALL));
    SizedFunction larger = SizedFunction.of(shape.text(SMALL * Growth.FACTOR));
    Cost large = work.cost(larger);
    Cost small = work.cost(smaller);
    for (int round = 1; round < ROUNDS && large.nanoseconds() < LONG_NANOSECONDS; round++) {
      large = large.least(work.cost(larger));
      small = small.least(work.cost(smaller));
    }
    double time = (double) large.nanoseconds() / small.nanoseconds();
    return "%6.1f to %6.1f ms  time %5.1f (goal: %.0f)  memory %5.1f  %s"
        .formatted(
            small.nanoseconds() / 1e6,
            large.nanoseconds() / 1e6,
            time,
            Growth.TIME_GOAL,
            (double) large.bytes() / small.bytes(),
            time <= Growth.TIME_GOAL ? "met" : "MISSED");
  }
}
