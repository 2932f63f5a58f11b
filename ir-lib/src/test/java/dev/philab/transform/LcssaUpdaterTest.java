package dev.philab.transform;

import static dev.philab.testing.LcssaExamples.USE_IN_LATER_NEST;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Where a fresh SSA updater for each item differs from a shared one. */
class LcssaUpdaterTest {
  @ParameterizedTest
  @CsvSource({
    "cleanup=none, 1, 0",
    "cleanup=none;updater=shared, 1, 0",
    "no-single-phi-shortcut;cleanup=none, 10, 1",
    "no-single-phi-shortcut;cleanup=none;updater=shared, 8, 0",
    "no-single-phi-shortcut;cleanup=forward;candidates=unused, 9, 1",
    "no-single-phi-shortcut, 8, 0",
    "no-single-phi-shortcut;updater=shared, 8, 0"
  })
  void aFreshUpdaterMakesADeadDuplicateThatOpensALoop(String options, int phis, int faults) {
    String result = Passes.run("lcssa<" + options + ">", USE_IN_LATER_NEST);

    assertThat(Passes.phis(result)).hasSize(phis);
    assertThat(Passes.lcssaFaults(result)).hasSize(faults);
  }

  @Test
  void aSharedUpdaterTrustsAnAnswerThatANewExitPhiHasMadeStale() {
    String text =
        """
        define i32 @f(i32 %n, i1 %c) {
        entry:
          br label %first
        first:
          %x = add i32 %n, 1
          br i1 %c, label %first, label %second
        second:
          br i1 %c, label %second, label %second.exit
        second.exit:
          br label %after
        after:
          br label %done
        done:
          ret i32 %x
        }
        """;
    String shared = Passes.run("lcssa<no-single-phi-shortcut;updater=shared>", text);

    assertThat(Passes.lcssaFaults(shared)).hasSize(1);
    assertThat(shared).contains("ret i32 %x.lcssa\n");
    assertThat(Passes.lcssaFaults(Passes.run("lcssa<no-single-phi-shortcut>", text))).isEmpty();
  }

  @Test
  void theShortcutDoesNotSaveASharedUpdaterWhereLoopsHaveTwoExits() {
    String text =
        """
        define i32 @f(i32 %n, i1 %c) {
        entry:
          br label %first
        first:
          %x = add i32 %n, 1
          br i1 %c, label %first.latch, label %quit
        first.latch:
          br i1 %c, label %first, label %second
        second:
          br i1 %c, label %second.latch, label %abort
        second.latch:
          br i1 %c, label %second, label %second.exit
        second.exit:
          br label %after
        after:
          br label %done
        done:
          ret i32 %x
        quit:
          ret i32 0
        abort:
          ret i32 1
        }
        """;

    assertThat(Passes.lcssaFaults(Passes.run("lcssa<updater=shared>", text))).hasSize(1);
    assertThat(Passes.lcssaFaults(Passes.run("lcssa", text))).isEmpty();
  }
}
