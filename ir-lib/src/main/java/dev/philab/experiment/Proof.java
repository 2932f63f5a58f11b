package dev.philab.experiment;

import dev.philab.proof.Invariant;
import java.util.List;
import java.util.Optional;

/** What a {@link Prover} says of two versions of a function. */
public sealed interface Proof {
  /**
   * The second refines the first, for all inputs and any number of rounds.
   *
   * @param invariants one for each loop; none if there is no loop, or if each has so few rounds
   *     that all were followed
   * @param obligations how many facts the proof rests on
   * @param queries how often the solver was asked; equal terms settled the rest
   */
  record Proved(List<Invariant> invariants, int obligations, int queries) implements Proof {
    public Proved {
      invariants = List.copyOf(invariants);
    }
  }

  /**
   * The interpreter has run both on an input that tells them apart.
   *
   * @param report has that input as its counterexample, and names the function that was run
   * @param notReplayed why the interpreter could not try each choice that LLVM leaves to the first,
   *     if it could not. The solver has then shown that none of them allows the second's run.
   */
  record Refuted(EquivalenceReport report, Optional<String> notReplayed) implements Proof {
    public EquivalenceReport.Counterexample counterexample() {
      return report.counterexample().orElseThrow();
    }
  }

  /**
   * No run differs in which each loop has at most this many rounds in all.
   *
   * @param reason why there is no proof for more
   */
  record Bounded(int rounds, String reason) implements Proof {}

  /**
   * Nothing was shown.
   *
   * @param reason a clause, such as {@code "a coroutine is not modelled"}
   */
  record Unknown(String reason) implements Proof {}
}
