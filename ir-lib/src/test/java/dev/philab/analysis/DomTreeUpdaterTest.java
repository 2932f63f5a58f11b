package dev.philab.analysis;

import static dev.philab.programs.Dice.pick;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.philab.analysis.internal.Digraph;
import dev.philab.ir.BasicBlock;
import dev.philab.ir.Function;
import dev.philab.ir.IntConstant;
import dev.philab.ir.IrBuilder;
import dev.philab.ir.IrModule;
import dev.philab.ir.Switch;
import dev.philab.pass.Analyses;
import dev.philab.pass.PassContext;
import dev.philab.pipeline.Pipeline;
import dev.philab.programs.BlockGraph;
import dev.philab.programs.Dice;
import dev.philab.sketch.Sketch;
import dev.philab.trace.Action;
import dev.philab.trace.Decision;
import dev.philab.trace.Event;
import dev.philab.trace.Trace;
import dev.philab.trace.Tracer;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class DomTreeUpdaterTest {
  private static void setTargets(BasicBlock block, List<BasicBlock> targets) {
    block.terminator().erase();
    if (targets.isEmpty()) {
      IrBuilder.atEnd(block).unreachable();
      return;
    }
    Switch choice = IrBuilder.atEnd(block).switchOn(IntConstant.i32(0), targets.get(0));
    for (int i = 1; i < targets.size(); i++) {
      choice.addCase(IntConstant.i32(i), targets.get(i));
    }
  }

  private static List<String> decisions(String sketch, String source, String... targets) {
    return trace(sketch, source, targets).decisions().stream().map(Decision::sentence).toList();
  }

  private static Event firstStep(String sketch, String source, String... targets) {
    return trace(sketch, source, targets).steps().get(0).event();
  }

  private static Trace trace(String sketch, String source, String... targets) {
    Function function = Sketch.parse("f", sketch).function();
    DominatorTree tree = DominatorTree.of(function);
    setTargets(function.block(source), List.of(targets).stream().map(function::block).toList());
    Trace trace = Trace.whole();
    trace.begin("update", function);
    tree.applyUpdates(trace);
    assertThat(tree.verify()).isEmpty();
    return trace;
  }

  @Test
  void anInsertionNamesTheLostEdgesThatItStillCounts() {
    String chain = "A -> B\nB -> C\nC";
    Event redirected = firstStep(chain, "A", "C");

    assertThat(redirected.sentence()).contains("to %C avoids %B,", "moves up to %A,");
    assertThat(redirected.state())
        .containsExactly(new Event.Variable("lost edges that still count", List.of("%A → %B")));
    assertThat(firstStep(chain, "A", "B", "C").state()).isEmpty();
  }

  @Test
  void aDeletionThatChangesNothingSaysWhy() {
    assertThat(firstStep("A -> B\nB -> C\nC -> B", "C").sentence())
        .endsWith("as its target dominates its source.");
    assertThat(firstStep("A -> B, C\nB -> C\nC", "B").sentence())
        .endsWith("as the immediate dominator %A still branches there.");
  }

  @Test
  void anInsertionRaisesItsTargetAndWhatThatLeadsTo() {
    assertThat(decisions("A -> B\nB -> C, D\nC -> E\nE -> F\nD -> F\nF", "A", "B", "C"))
        .containsExactly(
            "The immediate dominator of %C is now %A: the new edge leads there without passing %B.",
            "The immediate dominator of %F is now %A: a path from the new edge avoids %B.");
  }

  @Test
  void aDeletionLowersItsTargetAndItsSiblings() {
    assertThat(decisions("A -> B, C\nB -> C, D\nC -> F\nD -> F\nF", "A", "B"))
        .containsExactly(
            "The immediate dominator of %C is now %B, not %A: all paths that are left pass through it.",
            "The immediate dominator of %F is now %B, not %A: all paths that are left pass through it.");
  }

  @Test
  void blocksThatAreCutOffLeaveTheTree() {
    assertThat(decisions("A -> B, C\nB -> E\nC -> D\nD -> E\nE", "A", "B"))
        .containsExactly(
            "Without the edge from %A to %C, no path leads to %C and %D, which leave the dominator tree.",
            "The immediate dominator of %E is now %B, not %A: all paths that are left pass through it.");
  }

  @Test
  void staleAnalysesRefuseToAnswer() {
    Function function = Sketch.parse("f", "A -> B\nB -> B, C\nC").function();
    DominatorTree tree = DominatorTree.of(function);
    LoopInfo loops = LoopInfo.of(tree);
    Loop loop = loops.loops().get(0);
    PostDominatorTree post = PostDominatorTree.of(function);
    DominanceFrontier frontiers = DominanceFrontier.of(tree);
    CycleInfo cycles = CycleInfo.of(function);
    BasicBlock last = function.block("C");
    setTargets(function.block("A"), List.of(last));

    List<Runnable> questions =
        List.of(
            () -> tree.immediateDominator(last),
            () -> tree.dominates(last, last),
            tree::preorder,
            () -> loops.depth(last),
            loop::blocks,
            loop::preheader,
            () -> post.immediatePostDominator(last),
            post::preorder,
            () -> frontiers.frontier(last),
            cycles::cycles);
    for (Runnable question : questions) {
      assertThatThrownBy(question::run)
          .isInstanceOf(StaleAnalysisException.class)
          .hasMessageContaining("@f");
    }
  }

  @Test
  void verifyingFindsAWrongTreeAndWrongLoops() throws ReflectiveOperationException {
    Function function = Sketch.parse("f", "A -> B, C\nB -> C\nC -> B, D\nD").function();
    FlowGraph graph = FlowGraph.of(function);
    // The edge from A to C, the first after the two into B, is made to come from B.
    Field sources = Digraph.class.getDeclaredField("targets");
    sources.setAccessible(true);
    ((int[]) sources.get(graph.predecessors))[2] = 1;
    Analyses analyses = new Analyses(new IrModule(), function);
    DominatorTree tree = analyses.put(Analyses.DOMINATORS, DominatorTree.of(graph));
    PassContext context = new PassContext(analyses, Tracer.NONE, text -> {});

    assertThat(tree.verify()).containsExactly("%C is below %B, but should be below %A");
    assertThat(analyses.loops().verify())
        .contains("%C is in the loop at %B, but should be in no loop");
    assertThatThrownBy(() -> Pipeline.parse("verify<domtree>").run(context))
        .hasMessageContaining("%C is below %B, but should be below %A");
  }

  @Test
  void editsThatLeaveTheSameEdgesMakeNothingStale() {
    Function function = Sketch.parse("f", "A -> B\nB -> B, C\nC").function();
    DominatorTree tree = DominatorTree.of(function);
    Loop loop = LoopInfo.of(tree).loops().get(0);
    PostDominatorTree post = PostDominatorTree.of(function);
    BasicBlock header = function.block("B");
    BasicBlock last = function.block("C");

    setTargets(last, List.of());
    setTargets(header, header.successors());

    assertThat(loop.exitBlocks()).containsExactly(last);
    assertThat(tree.immediateDominator(last)).contains(header);
    assertThat(post.immediatePostDominator(header)).contains(last);
  }

  @Test
  void anUpdateThatAnExceptionEndsIsMadeGood() {
    Function function = Sketch.parse("f", "A -> B\nB -> C\nC").function();
    DominatorTree tree = DominatorTree.of(function);
    setTargets(function.entry(), List.of(function.block("B"), function.block("C")));
    Tracer failing =
        (action, event) -> {
          throw new IllegalStateException("stop");
        };
    assertThatThrownBy(() -> tree.applyUpdates(failing)).hasMessage("stop");

    tree.applyUpdates(Tracer.NONE);

    assertThat(tree.immediateDominator(function.block("C"))).contains(function.entry());
  }

  @Test
  void aLocalChangeInALongFunctionLooksAtFewBlocks() {
    Function function = BlockGraph.ifs(5000).module().function("f");
    DominatorTree tree = DominatorTree.of(function);
    BasicBlock head = function.block("b10");
    setTargets(head, List.of(function.block("b11"), function.block("b14")));
    Trace trace = Trace.counting();
    tree.applyUpdates(trace);

    assertThat(trace.count()).isLessThan(10);
    assertThat(trace.count(Action.REPLACED)).isEqualTo(2);
    assertThat(tree.verify()).isEmpty();
  }

  @Test
  void aBatchThatCostsMoreThanARebuildGivesWayToOne() {
    Function function = BlockGraph.chain(3000).module().function("f");
    DominatorTree tree = DominatorTree.of(function);
    setTargets(function.entry(), function.blocks().subList(1, 3000));
    Trace trace = new Trace(1, 0, Integer.MAX_VALUE);
    trace.begin("update", function);
    tree.applyUpdates(trace);

    assertThat(trace.decisions()).map(Decision::sentence).last().asString().contains("built anew");
    assertThat(tree.verify()).isEmpty();
  }

  @Property(tries = 2000, seed = "1")
  void afterAnyBatchesOfEdgesTheTreeIsThatOfARebuild(@ForAll long seed) {
    Random dice = Dice.seeded(seed);
    Function function = BlockGraph.chain(3 + dice.nextInt(20)).module().function("f");
    DominatorTree tree = DominatorTree.of(function);
    for (int round = 0; round < 25; round++) {
      for (int edits = dice.nextInt(4) == 0 ? 1 + dice.nextInt(6) : 1; edits > 0; edits--) {
        editAtRandom(function, dice);
      }
      if (dice.nextInt(4) == 0) {
        tree.deferUpdates();
        continue;
      }
      tree.applyUpdates(
          (action, event) -> assertThat(event.get().sentence()).doesNotContain("anew"));
      assertThat(tree.verify()).isEmpty();
      DominatorTree rebuilt = DominatorTree.of(function);
      BasicBlock one = pick(dice, function.blocks());
      BasicBlock other = pick(dice, function.blocks());
      assertThat(tree.dominates(one, other)).isEqualTo(rebuilt.dominates(one, other));
      assertThat(tree.nearestCommonDominator(one, other))
          .isEqualTo(rebuilt.nearestCommonDominator(one, other));
      if (dice.nextInt(4) == 0) {
        assertThat(tree.preorder()).isEqualTo(rebuilt.preorder());
        assertThat(tree.level(one)).isEqualTo(rebuilt.level(one));
      }
    }
  }

  /** Adds an edge, removes one, or adds a block. Even the entry may become a target. */
  private static void editAtRandom(Function function, Random dice) {
    BasicBlock block = pick(dice, function.blocks());
    List<BasicBlock> targets = new ArrayList<>(block.successors());
    int kind = dice.nextInt(10);
    if (kind < targets.size() * 2) {
      targets.remove(dice.nextInt(targets.size()));
    } else if (kind == 9) {
      BasicBlock added = function.addBlock("new");
      IrBuilder.atEnd(added).branch(pick(dice, function.blocks()));
      targets.add(added);
    } else {
      targets.add(pick(dice, function.blocks()));
    }
    setTargets(block, targets);
  }
}
