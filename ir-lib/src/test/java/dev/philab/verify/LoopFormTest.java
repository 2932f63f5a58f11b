package dev.philab.verify;

import static org.assertj.core.api.Assertions.assertThat;

import dev.philab.analysis.LoopInfo;
import org.junit.jupiter.api.Test;

class LoopFormTest {
  private static LoopInfo loops(String text) {
    return LoopInfo.of(Verifier.parse(text).function("f"));
  }

  @Test
  void aValueThatLeavesThroughAnExitPhiKeepsTheForm() {
    LoopInfo loops =
        loops(
            """
            define i32 @f(i1 %c) {
            entry:
              br label %loop
            loop:
              %x = add i32 1, 2
              %error = alloca swifterror ptr
              br i1 %c, label %loop, label %exit
            exit:
              %x.lcssa = phi i32 [ %x, %loop ]
              store ptr null, ptr %error
              ret i32 %x.lcssa
            dead:
              ret i32 %x
            }
            """);
    LoopForm form = LoopForm.of(loops.loops().get(0), loops);
    assertThat(form.isSimplified()).isTrue();
    assertThat(form.isLcssa()).isTrue();
    assertThat(LoopForm.lcssaFaults(loops)).isEmpty();
  }

  @Test
  void eachMissingFormIsReported() {
    LoopInfo loops =
        loops(
            """
            define i32 @f(i1 %c) {
            entry:
              br i1 %c, label %loop, label %shared
            loop:
              %x = add i32 1, 2
              br i1 %c, label %loop, label %latch
            latch:
              switch i32 %x, label %loop [ i32 0, label %shared i32 1, label %own ]
            shared:
              ret i32 0
            own:
              ret i32 %x
            }
            """);
    LoopForm form = LoopForm.of(loops.loops().get(0), loops);
    assertThat(form.hasPreheader()).isFalse();
    assertThat(form.hasSingleLatch()).isFalse();
    assertThat(form.sharedExits()).hasToString("[%shared]");
    assertThat(form.escapingUses()).map(use -> use.block().name()).containsExactly("own");
    assertThat(LoopForm.lcssaFaults(loops))
        .map(Fault::cause)
        .containsExactly(
            "%x is defined in the loop at %loop and used outside it without a PHI in an exit block");
  }
}
