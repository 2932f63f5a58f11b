package dev.philab.conformance;

import static java.util.stream.Collectors.joining;

import dev.philab.interp.Interpreter;
import dev.philab.interp.Outcome;
import dev.philab.interp.Run;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * The interpreter prints what lli prints, and ends with the same status, for each file that defines
 * {@code main}. A program that lli does not finish is counted apart.
 */
record InterpreterCheck(Lli lli) implements Check {
  @Override
  public String name() {
    return "interpreter";
  }

  @Override
  public String unit() {
    return "programs";
  }

  @Override
  public void run(Sample sample, ShareTally tally) {
    Optional<Lli.Ending> theirs = sample.ending(lli, tally);
    if (theirs.isEmpty()) {
      return;
    }
    Run ours =
        new Interpreter(sample.module(TextVersion.GIVEN)).run(sample.main().orElseThrow(), "");
    OptionalInt status = status(ours.outcome());
    if (status.isEmpty()) {
      tally.differ(
          ours.outcome()
              + ours.stack().stream()
                  .limit(1)
                  .map(at -> " at " + at + " in " + at.function())
                  .collect(joining()));
    } else {
      ShareTally.firstDifference(
              lines(new Lli.Ending(ours.output(), status.getAsInt())), "lli", lines(theirs.get()))
          .ifPresentOrElse(tally::differ, tally::agree);
    }
  }

  private static OptionalInt status(Outcome outcome) {
    if (outcome instanceof Outcome.Returned returned && returned.value().matches("-?\\d+")) {
      return OptionalInt.of(new BigInteger(returned.value()).intValue() & 0xFF);
    }
    return outcome instanceof Outcome.Exited exited
        ? OptionalInt.of(exited.status() & 0xFF)
        : OptionalInt.empty();
  }

  private static List<String> lines(Lli.Ending ending) {
    return List.of((ending.output() + "\nstatus " + ending.status()).split("\n", -1));
  }
}
