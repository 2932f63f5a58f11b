package dev.philab.transform;

import static org.assertj.core.api.Assertions.assertThat;

import dev.philab.analysis.LoopInfo;
import dev.philab.trace.Trace;
import dev.philab.verify.LoopForm;
import dev.philab.verify.Verifier;
import org.junit.jupiter.api.Test;

class LoopSimplifyTest {
  private static String simplified(String text) {
    String result = Passes.run("loop-simplify", text);
    LoopInfo loops = LoopInfo.of(Verifier.parse(result).function("f"));
    assertThat(loops.loops())
        .isNotEmpty()
        .allMatch(loop -> LoopForm.of(loop, loops).isSimplified());
    return result;
  }

  @Test
  void aLoopGetsAPreheaderALatchAndAnExitOfItsOwn() {
    String result =
        simplified(
            """
            define i32 @f(i1 %c) {
            entry:
              br i1 %c, label %head, label %other
            other:
              br i1 %c, label %head, label %exit
            head:
              %i = phi i32 [ 0, %entry ], [ 1, %other ], [ 2, %head ], [ 3, %body ]
              br i1 %c, label %head, label %body, !llvm.loop !0
            body:
              br i1 %c, label %head, label %exit, !llvm.loop !0
            exit:
              %result = phi i32 [ 9, %other ], [ %i, %body ]
              ret i32 %result
            }
            !0 = distinct !{!0}
            """);

    assertThat(Passes.phis(result))
        .containsExactly(
            "%i.ph = phi i32 [ 0, %entry ], [ 1, %other ]",
            "%i = phi i32 [ %i.ph, %head.preheader ], [ %i.be, %head.backedge ]",
            "%i.be = phi i32 [ 2, %head ], [ 3, %body ]",
            "%result = phi i32 [ 9, %other ], [ %i, %exit.loopexit ]");
    assertThat(result).containsOnlyOnce("!llvm.loop").contains("br label %head, !llvm.loop !0");
  }

  @Test
  void aLandingPadIsCopiedWhetherItIsAHeaderOrAnExit() {
    String result =
        simplified(
            """
            declare void @work()
            declare i32 @personality(...)
            define void @f() personality ptr @personality {
            entry:
              invoke void @work() to label %start unwind label %retry
            start:
              invoke void @work() to label %done unwind label %fail
            retry:
              %first = landingpad { ptr, i32 } cleanup
              invoke void @work() to label %body unwind label %fail
            body:
              invoke void @work() to label %done unwind label %retry
            fail:
              %pad = landingpad { ptr, i32 } cleanup
              resume { ptr, i32 } %pad
            done:
              ret void
            }
            """);

    assertThat(result.lines().filter(line -> line.contains("landingpad"))).hasSize(4);
    assertThat(Passes.phis(result)).singleElement().asString().startsWith("%pad = phi");
  }

  @Test
  void loopsThatShareAnExitEachGetOneAndAnInnerLoopsServesTheOuter() {
    String result =
        simplified(
"""
define i32 @f(i1 %c, ptr %p) {
entry:
  br label %outer
outer:
  br label %inner
inner:
  store i32 0, ptr %p
  br i1 %c, label %more, label %exit
more:
  br i1 %c, label %test, label %exit
test:
  br i1 %c, label %inner, label %latch
latch:
  br i1 %c, label %outer, label %exit
exit:
  %x = phi i32 [ 1, %inner ], [ 3, %latch ], [ 2, %more ]
  ret i32 %x
}
""");
    assertThat(Passes.phis(result))
        .containsExactly(
            "%x.ph = phi i32 [ 1, %inner ], [ 2, %more ]",
            "%x = phi i32 [ %x.ph, %exit.loopexit ], [ 3, %exit.loopexit1 ]");
  }

  @Test
  void loopsThatShareALandingPadEachGetACopyOfIt() {
    String result =
        simplified(
"""
declare void @work()
define void @f(i1 %c) personality ptr null {
entry:
  br i1 %c, label %one, label %other
one:
  invoke void @work() to label %one unwind label %fail
other:
  invoke void @work() to label %other unwind label %fail
fail:
  %pad = landingpad i32 cleanup
  resume i32 %pad
}
""");
    assertThat(Passes.phis(result))
        .containsExactly("%pad = phi i32 [ %lpad, %fail.loopexit ], [ %lpad1, %fail.loopexit1 ]");
  }

  @Test
  void theEdgesOfAnIndirectBranchAreLeftAloneAndTheTraceSaysWhy() {
    String text =
        """
        define void @f(ptr %target, i1 %c) {
        entry:
          indirectbr ptr %target, [label %loop, label %exit]
        loop:
          br i1 %c, label %loop, label %exit
        exit:
          ret void
        }
        """;
    Trace trace = Trace.whole();

    assertThat(Passes.run("loop-simplify", text, trace))
        .contains("[label %loop, label %exit]", "exit.loopexit:")
        .doesNotContain("preheader");
    assertThat(trace.decisions().get(0).sentence())
        .contains("a preheader: the indirectbr in %entry");
  }

  @Test
  void anExitThatAnInnerLoopMustShareIsSharedByTheOuterLoopToo() {
    String text =
"""
define void @f(ptr %target, i1 %c) {
entry:
  br label %outer
outer:
  br i1 %c, label %exit, label %before
before:
  br label %inner
inner:
  indirectbr ptr %target, [label %inner, label %outer, label %exit]
exit:
  ret void
}
""";
    assertThat(Passes.run("loop-simplify", text)).isEqualTo(Passes.run("verify", text));
  }

  @Test
  void aFuncletPadStaysASharedExit() {
    String text =
        """
        declare void @work()
        declare i32 @__CxxFrameHandler3(...)
        define void @f() personality ptr @__CxxFrameHandler3 {
        entry:
          invoke void @work() to label %before unwind label %cleanup
        before:
          br label %loop
        loop:
          invoke void @work() to label %loop unwind label %cleanup
        cleanup:
          %pad = cleanuppad within none []
          cleanupret from %pad unwind to caller
        }
        """;

    assertThat(Passes.run("loop-simplify", text)).isEqualTo(Passes.run("verify", text));
  }
}
