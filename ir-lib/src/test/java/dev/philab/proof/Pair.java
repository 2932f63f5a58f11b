package dev.philab.proof;

import static org.assertj.core.api.Assertions.assertThat;

import dev.philab.experiment.Proof;
import dev.philab.experiment.Prover;
import dev.philab.ir.IrModule;
import dev.philab.proof.induction.Conclusion;
import dev.philab.proof.induction.Validation;
import dev.philab.proof.soundness.InProcessZ3;
import dev.philab.proof.soundness.PassResult;
import dev.philab.verify.Verifier;

/** Two versions of {@code @src}. */
record Pair(IrModule first, IrModule second) {
  /** Takes a module in which {@code @tgt} is the second version. */
  static Pair of(String text) {
    return new Pair(
        Verifier.parse(text),
        Verifier.parse(text.replace("@src(", "@old(").replace("@tgt(", "@src(")));
  }

  /** Takes each piece of text that the second version lacks, followed by what it has there. */
  static Pair edited(String text, String... changes) {
    String second = text;
    for (int i = 0; i < changes.length; i += 2) {
      assertThat(second).contains(changes[i]);
      second = second.replace(changes[i], changes[i + 1]);
    }
    return new Pair(Verifier.parse(text), Verifier.parse(second));
  }

  static Pair after(String pipeline, String text) {
    PassResult result = PassResult.of(Verifier.parse(text), pipeline);
    assertThat(result.after().function("src").instructions().toString())
        .as("what the passes leave")
        .isNotEqualTo(result.before().function("src").instructions().toString());
    return new Pair(result.before(), result.after());
  }

  Proof proof() {
    return new Prover(InProcessZ3.FULL, Prover.DEFAULT_TIMEOUT).prove(first, second, "src");
  }

  void isProved() {
    assertThat(proof()).isInstanceOf(Proof.Proved.class);
  }

  void isRefuted() {
    isNotProved();
    assertThat(proof()).isInstanceOf(Proof.Refuted.class);
  }

  /** Neither method may prove it, even where the interpreter would have refuted it first. */
  void isNotProved() {
    assertThat(validation().byInduction()).isNotInstanceOf(Conclusion.Holds.class);
    assertThat(validation().byUnrolling()).isNotInstanceOf(Conclusion.Holds.class);
  }

  /** It is not proved, for a reason that says this. */
  void isDoubted(String reason) {
    assertThat(
            new Validation(first, second, "src", InProcessZ3.FULL, Prover.DEFAULT_TIMEOUT)
                .byInduction())
        .isInstanceOfSatisfying(
            Conclusion.Open.class, open -> assertThat(open.reason()).contains(reason));
  }

  private Validation validation() {
    return new Validation(first, second, "src", new InProcessZ3(200_000), Prover.DEFAULT_TIMEOUT);
  }
}
