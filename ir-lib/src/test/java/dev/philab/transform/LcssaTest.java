package dev.philab.transform;

import static org.assertj.core.api.Assertions.assertThat;

import dev.philab.programs.SteepShape;
import dev.philab.trace.Action;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LcssaTest {
  private static final String UNREACHABLE_USE =
      """
      define i32 @f(i32 %n, i1 %c) {
      entry:
        br label %loop
      loop:
        %x = add i32 %n, 1
        br i1 %c, label %loop, label %exit
      exit:
        ret i32 0
      orphan:
        ret i32 %x
      }
      """;

  private static String closed(String text) {
    String result = Passes.run("lcssa", text);
    assertThat(Passes.lcssaFaults(result)).isEmpty();
    return result;
  }

  @Test
  void aValueGetsAPhiForEachLoopThatItLeaves() {
    String result =
        closed(
            """
            define i32 @f(i32 %n, i1 %c) {
            entry:
              br label %outer
            outer:
              br label %inner
            inner:
              %x = add i32 %n, 1
              br i1 %c, label %inner, label %latch
            latch:
              br i1 %c, label %outer, label %exit
            exit:
              ret i32 %x
            }
            """);

    assertThat(Passes.phis(result))
        .containsExactly(
            "%x.lcssa = phi i32 [ %x, %inner ]", "%x.lcssa.lcssa = phi i32 [ %x.lcssa, %latch ]");
    assertThat(closed(result)).isEqualTo(result);
  }

  @Test
  void aReusedPhiOfALoopThatIsDoneIsClosedToo() {
    String result =
        closed(
            """
            define i32 @f(i32 %n, i1 %c) {
            entry:
              br label %first
            first:
              %x = add i32 %n, 1
              br i1 %c, label %latch, label %left
            latch:
              br i1 %c, label %first, label %right
            left:
              br label %second
            right:
              br label %second
            done:
              ret i32 %x
            second:
              %copy = phi i32 [ %x, %left ], [ %x, %right ], [ %copy, %second ]
              br i1 %c, label %second, label %done
            }
            """);

    assertThat(result).contains("ret i32 %copy.lcssa");
  }

  @Test
  void anInvokesResultGetsNoPhiInItsHandler() {
    String text =
        """
        declare i32 @next()
        declare i32 @personality(...)
        define i32 @f(i1 %c) personality ptr @personality {
        entry:
          br label %loop
        loop:
          %x = invoke i32 @next() to label %latch unwind label %handler
        latch:
          br i1 %c, label %loop, label %exit
        handler:
          %pad = landingpad { ptr, i32 } cleanup
          ret i32 0
        exit:
          ret i32 %x
        }
        """;

    assertThat(Passes.phis(Passes.run("lcssa<cleanup=none>", text)))
        .containsExactly("%x.lcssa = phi i32 [ %x, %latch ]");
  }

  @Test
  void aTokenLeavesItsLoopAsItIs() {
    String result =
        closed(
            """
            declare token @llvm.call.preallocated.setup(i32)
            declare void @llvm.call.preallocated.teardown(token)
            define void @f(i1 %c) {
            entry:
              br label %loop
            loop:
              %token = call token @llvm.call.preallocated.setup(i32 1)
              br i1 %c, label %loop, label %exit
            exit:
              call void @llvm.call.preallocated.teardown(token %token)
              ret void
            }
            """);

    assertThat(Passes.phis(result)).isEmpty();
  }

  @Test
  void aSwifterrorSlotLeavesItsLoopAsItIs() {
    String result =
        Passes.run(
            "lcssa",
            """
            define void @f(i1 %c) {
            entry:
              br label %loop
            loop:
              %error = alloca swifterror ptr
              br i1 %c, label %loop, label %exit
            exit:
              store ptr null, ptr %error
              ret void
            }
            """);
    assertThat(Passes.phis(result)).isEmpty();
  }

  @Test
  void anAllocaLosesItsLifetimeMarkersIfOneIsOutsideItsLoop() {
    String result =
        closed(
            """
            define void @f(i1 %c) {
            entry:
              br label %loop
            loop:
              %slot = alloca i32
              call void @llvm.lifetime.start.p0(ptr %slot)
              br i1 %c, label %loop, label %exit
            exit:
              store i32 0, ptr %slot
              call void @llvm.lifetime.end.p0(ptr %slot)
              ret void
            }
            """);

    assertThat(result).contains("store i32 0, ptr %slot.lcssa").doesNotContain("call void");
  }

  @Test
  void aUseInUnreachableCodeGetsPoisonOrIsRewritten() {
    assertThat(closed(UNREACHABLE_USE)).contains("ret i32 poison").doesNotContain("phi");
    assertThat(Passes.run("lcssa<unreachable-uses=rewrite>", UNREACHABLE_USE))
        .contains("ret i32 %x.lcssa");
  }

  @Test
  void aLoopWithNoExitIsLeftAlone() {
    String endless = UNREACHABLE_USE.replace("i1 %c, label %loop, label %exit", "label %loop");

    assertThat(closed(endless)).isEqualTo(Passes.run("verify", endless));
    assertThat(Passes.run("lcssa<unreachable-uses=rewrite>", endless)).contains("ret i32 %x\n");
  }

  @Test
  void aDebugRecordFollowsALivePhiAndOutlivesADeadOne() {
    String result =
        closed(
            """
            define i32 @f(i32 %n, i1 %c) {
            entry:
              br label %loop
            loop:
              %x = add i32 %n, 1
              br i1 %c, label %latch, label %used
            latch:
              br i1 %c, label %loop, label %watched
            used:
              #dbg_value(i32 %x, !0, !DIExpression(), !0)
              ret i32 %x
            watched:
              #dbg_value(i32 %x, !0, !DIExpression(), !0)
              ret i32 0
            }
            !0 = !{}
            """);

    assertThat(Passes.phis(result)).hasSize(1);
    assertThat(result)
        .containsSubsequence("used:", "#dbg_value(i32 %x.lcssa,", "watched:", "#dbg_value(i32 %x,");
  }

  @Test
  void manyValuesGetPhisOnlyInTheExitsThatLeadToTheirUses() {
    String text =
        Passes.withDebugInfo(
            SteepShape.EXITS
                .text(40)
                // Three exits lead to one use of %v0, and one of them is entered from another.
                .replace("ret i32 %v1\n", "br label %e2\n")
                .replace("ret i32 %v2\n", "br label %join\n")
                .replace("ret i32 %v3\n", "br label %join\njoin:\n ret i32 %v0\n")
                .replace("ret i32 %v9\n", Passes.debugValue("i32 %v4") + "ret i32 %v9\n"));
    String result = Passes.run("lcssa", text);

    assertThat(Passes.lcssaFaults(result)).isEmpty();
    assertThat(Passes.block("e2", result)).contains("[ %v0, %b2 ]", "[ %v0.lcssa");
    assertThat(Passes.block("e9", result)).contains("#dbg_value(i32 %v4,");
    assertThat(Passes.phis(result))
        .hasSameSizeAs(Passes.phis(Passes.run("lcssa<cleanup=scc>", text)));
    assertThat(Passes.sentences("lcssa", text, Action.PLACED))
        .filteredOn(sentence -> sentence.startsWith("%v0 dominates"))
        .hasSize(4);
  }

  @ParameterizedTest
  @ValueSource(strings = {"forward;candidates=unused", "reverse", "eager", "assert", "scc"})
  void otherCleanupsSkipTheNeedlessExitsOnlyIfAllExitsAreDedicated(String cleanup) {
    String pass = "lcssa<cleanup=" + cleanup + ">";
    String dedicated = SteepShape.EXITS.text(40);
    assertThat(exitPhisOfFirstValue(pass, dedicated)).isEqualTo(1);
    // A shared updater takes every exit, and there is no other loop in which it could differ.
    String withAll = Passes.run(pass.replace(">", ";updater=shared>"), dedicated);
    assertThat(Passes.run(pass, dedicated)).isEqualTo(withAll.replaceAll("lcssa\\d+", "lcssa"));
    assertThat(
            exitPhisOfFirstValue(
                pass,
                dedicated
                    .replace("ret i32 %v39", "br label %e38")
                    .replace("ret i32 %v38", "ret i32 0")))
        .isEqualTo(40);
  }

  private static long exitPhisOfFirstValue(String pass, String text) {
    return Passes.sentences(pass, text, Action.PLACED).stream()
        .filter(sentence -> sentence.startsWith("%v0 dominates"))
        .count();
  }
}
