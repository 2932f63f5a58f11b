package dev.philab.alias;

import dev.philab.ir.Instruction;
import dev.philab.ir.Value;
import org.jspecify.annotations.Nullable;

/** Combines the answers for the values that a PHI or a select chooses from. */
final class MergeAliasResults {
  private final Instruction chooser;
  private final Reasons why;
  private @Nullable AliasResult combined;

  MergeAliasResults(Instruction chooser, Reasons why) {
    this.why = why;
    this.chooser = chooser;
  }

  /** Whether a further choice could still change the result. */
  boolean isUndecided() {
    return combined == null || !combined.isMay();
  }

  void add(Value choice, AliasResult result) {
    if (result.isMay()) {
      combined =
          result.because(why.of("%s may be %s, and then %s", chooser, choice, result.reason()));
    } else if (combined == null) {
      combined =
          result.because(
              why.of(
                  "that holds for each choice of %s; if it is %s, %s",
                  chooser, choice, result.reason()));
    } else if (combined.isNo() != result.isNo()) {
      combined = AliasResult.may(why.of("it depends on whether %s is %s", chooser, choice));
    } else if (!combined.offset().equals(result.offset())) {
      combined =
          AliasResult.of(
              AliasResult.Kind.PARTIAL, why.of("they overlap for each choice of %s", chooser));
    }
  }

  AliasResult result() {
    return combined != null ? combined : AliasResult.may(why.of("%s has no first value", chooser));
  }
}
