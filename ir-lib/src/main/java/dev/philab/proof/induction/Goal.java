package dev.philab.proof.induction;

import dev.philab.proof.smt.Term;
import java.util.List;
import java.util.function.Supplier;

/**
 * Something that must hold for the second version to refine the first.
 *
 * @param observed the terms of the second version whose choices may be any
 * @param doubt what may be wrong if it does not hold, as a clause
 * @param easier the same with one check left out; if such a goal holds, its doubt is the better one
 */
record Goal(
    Term formula, List<Term> observed, Supplier<String> doubt, Supplier<List<Goal>> easier) {
  Goal(Term formula, List<Term> observed, Supplier<String> doubt) {
    this(formula, observed, doubt, List::of);
  }
}
