package dev.philab.transform;

import static org.assertj.core.api.Assertions.assertThat;

import dev.philab.ir.Function;
import dev.philab.ir.IrModule;
import dev.philab.pipeline.Pipeline;
import dev.philab.programs.SteepShape;
import dev.philab.ssa.update.UpdateAlgorithm;
import dev.philab.verify.Verifier;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JumpThreadingTest {
  /** The edge from {@code %miss} decides the branch in {@code %test}, which has these lines. */
  private static String flagged(String lines) {
    return """
    declare void @use(i32)
    declare void @barrier() convergent
    declare void @once() noduplicate
    declare i32 @_setjmp(ptr) returns_twice
    declare token @llvm.call.preallocated.setup(i32)
        declare void @llvm.call.preallocated.teardown(token)
    define i32 @f(i1 %c, i32 %n, ptr %p) {
    entry:
      br i1 %c, label %hit, label %miss
    hit:
      call void @use(i32 1)
      br label %test
    miss:
      call void @use(i32 2)
      br label %test
    test:
      %x = phi i32 [ %n, %hit ], [ 0, %miss ]
      LINES
      %some = icmp ne i32 %x, 0
      br i1 %some, label %yes, label %no
    yes:
      call void @use(i32 3)
      br label %no
    no:
      ret i32 %x
    }
    """
        .replace("LINES", lines);
  }

  /** The second branch tests {@code %second}, on the true edge of the first. */
  private static String nested(String first, String second) {
    return """
    declare void @llvm.assume(i1)
    define i32 @f(i8 %x, i8 %y, ptr %p) {
    entry:
      FIRST
      br i1 %first, label %inner, label %other
    inner:
      SECOND
      br i1 %second, label %yes, label %no
    yes:
      ret i32 1
    no:
      ret i32 2
    other:
      ret i32 3
    }
    """
        .replace("FIRST", first)
        .replace("SECOND", second);
  }

  private static String threaded(String first, String second) {
    return Passes.run("jump-threading", nested(first, second));
  }

  @Test
  void anEdgeThatBringsAConstantSkipsTheTest() {
    String result = Passes.run("jump-threading", flagged(""));

    assertThat(Passes.block("miss", result)).endsWith("br label %no");
    assertThat(Passes.block("hit", result)).contains("%some = icmp ne i32 %n, 0");
    assertThat(Passes.phis(result))
        .containsExactly("%x.merge = phi i32 [ 0, %miss ], [ %n, %yes ], [ %n, %hit ]");
  }

  @Test
  void theTraceShowsTheThreeUpdates() {
    List<String> steps =
        Passes.sentences("jump-threading", flagged("store i32 %x, ptr %p"), any -> true);

    assertThat(String.join("\n", steps))
        .containsSubsequence(
            "Entered from %miss, %test always goes to %no: %some is false, as %x is 0.",
            "%test.thread is a copy of %test.",
            "The immediate dominator of %no is now %entry",
            "MemoryPhi",
            "%x.merge is inserted in %no");
  }

  @Test
  void eachAlgorithmPlacesThePhi() {
    for (UpdateAlgorithm algorithm : UpdateAlgorithm.values()) {
      assertThat(
              Passes.phis(Passes.run("jump-threading<algorithm=" + algorithm + ">", flagged(""))))
          .hasSize(1);
    }
  }

  @Test
  void aLargeBlockIsCopiedOnlyWithAHigherThreshold() {
    String text = flagged("store volatile i32 1, ptr %p\n".repeat(6));

    assertThat(Passes.refusals("jump-threading", text))
        .contains("would copy 7 instructions, and the limit is 6");
    assertThat(Passes.refusals("jump-threading<threshold=7>", text)).isEmpty();
  }

  @Test
  void whatMustNotBeCopiedStays() {
    assertThat(Passes.refusals("jump-threading", flagged("call void @barrier()")))
        .contains("is convergent");
    assertThat(Passes.refusals("jump-threading", flagged("call void @once()")))
        .contains("noduplicate");
    assertThat(Passes.refusals("jump-threading", flagged("%r = call i32 @_setjmp(ptr %p)")))
        .contains("returns twice");
    String token =
        flagged("%id = call token @llvm.call.preallocated.setup(i32 0)")
            .replace(
                "call void @use(i32 3)", "call void @llvm.call.preallocated.teardown(token %id)");
    assertThat(Passes.refusals("jump-threading", token)).contains("no PHI can merge tokens");
  }

  @Test
  void anIndirectBranchKeepsItsEdge() {
    String text =
        flagged("")
            .replace(
                "@use(i32 2)\n  br label %test", "@use(i32 2)\n  indirectbr ptr %p, [label %test]");

    assertThat(Passes.refusals("jump-threading", text)).contains("goes to whatever address");
  }

  @Test
  void anEdgeOfACallbrCanBeThreaded() {
    String text =
        flagged("")
            .replace(
                "@use(i32 2)\n  br label %test",
                "@use(i32 2)\n  callbr void asm \"\", \"!i\"() to label %test [label %yes]")
            .replace("ret i32 %x", "ret i32 0");

    assertThat(Passes.run("jump-threading", text)).contains("to label %no [label %yes]");
  }

  @Test
  void aDominatingConditionDecidesByRangeOrByPredicate() {
    assertThat(
            threaded(
                "%first = icmp ult i8 %x, 5",
                "%wide = zext i8 %x to i32\n%second = icmp sgt i32 %wide, 9"))
        .doesNotContain("ret i32 1");
    assertThat(threaded("%first = icmp slt i8 %x, %y", "%second = icmp ne i8 %y, %x"))
        .doesNotContain("ret i32 2");
    assertThat(threaded("%first = icmp ult i8 %x, 5", "%second = icmp ult i8 %x, 4"))
        .contains("ret i32 1", "ret i32 2");
  }

  @Test
  void anAssumptionDecidesToo() {
    assertThat(
            threaded(
                "%set = icmp ne ptr %p, null\n"
                    + "call void @llvm.assume(i1 %set)\n"
                    + "%first = trunc i8 %x to i1",
                "%second = icmp eq ptr %p, null"))
        .doesNotContain("ret i32 1");
  }

  @Test
  void aFreezeMayLeaveTheRangeOfItsOperand() {
    String second =
        "%small = and i8 %y, 3\n%frozen = freeze i8 %small\n%second = icmp ult i8 %frozen, 4";

    assertThat(threaded("%first = trunc i8 %x to i1", second)).contains("ret i32 1", "ret i32 2");
  }

  @Test
  void aLoopGetsNoSecondEntry() {
    String text =
        """
        define void @f(i32 %n, ptr %p) {
        entry:
          br label %head
        head:
          %first = phi i1 [ true, %entry ], [ false, %latch ]
          br i1 %first, label %begin, label %latch
        begin:
          store i32 0, ptr %p
          br label %latch
        latch:
          %more = load volatile i1, ptr %p
          br i1 %more, label %head, label %exit
        exit:
          ret void
        }
        """;

    assertThat(Passes.refusals("jump-threading", text)).contains("it heads a loop");
    assertThat(Passes.run("jump-threading", text)).isEqualTo(Passes.run("verify", text));
  }

  /** The guard on the back edge is about the value of the round before. */
  @Test
  void aTestInOneRoundSaysNothingOfTheNext() {
    String text =
        """
        define i32 @f(ptr %p) {
        entry:
          br label %head
        head:
          %old = phi i32 [ 0, %entry ], [ %new, %latch ]
          %new = load volatile i32, ptr %p
          %same = icmp eq i32 %new, %old
          br i1 %same, label %exit, label %latch
        latch:
          store volatile i32 0, ptr %p
          br label %head
        exit:
          ret i32 %new
        }
        """;

    assertThat(Passes.sentences("jump-threading", text, any -> true)).isEmpty();
  }

  @Test
  void aSuspendAndASwiftErrorSlotAreNotCopied() {
    assertThat(
            Passes.refusals(
                "jump-threading", flagged("call i8 @llvm.coro.suspend(token none, i1 true)")))
        .contains("belongs to a coroutine");
    String slot =
        flagged("%error = alloca swifterror ptr")
            .replace("call void @use(i32 3)", "store ptr null, ptr %error");
    assertThat(Passes.refusals("jump-threading", slot)).contains("swifterror");
  }

  /** From 16 cases on, the switch is not copied. */
  @ParameterizedTest
  @ValueSource(ints = {15, 16})
  void eachEdgeThatDecidesASwitchGoesStraightToItsCase(int cases) {
    for (String pass : SteepShape.CASES.passes()) {
      IrModule module = Verifier.parse(SteepShape.CASES.text(cases));
      Pipeline.parse(pass + ",verify,verify<domtree>").run(module);

      Function function = module.function("f");
      for (int i = 0; i < cases; i++) {
        assertThat(function.block("from" + i).successors())
            .containsExactly(function.block("to" + i));
      }
    }
  }

  /** The cycle of %a and %b stays irreducible when %first, where a search enters it, has gone. */
  @Test
  @Timeout(60)
  void anEdgeIsNotThreadedRoundAnIrreducibleCycle() {
    String text =
        """
        declare void @use(i32)
        define void @f(i1 %c, i1 %d, i32 %s) {
        entry:
          br i1 false, label %first, label %pick
        pick:
          switch i32 %s, label %known [ i32 0, label %a  i32 1, label %b ]
        known:
          call void @use(i32 3)
          br label %a
        first:
          %z = phi i1 [ %c, %entry ], [ %y, %b ]
          br label %a
        a:
          %x = phi i1 [ true, %known ], [ %c, %pick ], [ %z, %first ]
          call void @use(i32 1)
          br i1 %x, label %b, label %exit
        b:
          %y = phi i1 [ %x, %a ], [ %d, %pick ]
          call void @use(i32 2)
          br i1 %y, label %first, label %exit
        exit:
          ret void
        }
        """;

    for (String pass : List.of("jump-threading", "simplifycfg")) {
      assertThat(Passes.refusals(pass, text)).contains("it lies on an irreducible cycle");
    }
  }
}
