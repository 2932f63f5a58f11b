package dev.philab.cfg;

import static dev.philab.programs.Dice.pick;
import static org.assertj.core.api.Assertions.assertThat;

import dev.philab.analysis.AnalysisPrinter;
import dev.philab.analysis.DominatorTree;
import dev.philab.analysis.Loop;
import dev.philab.analysis.LoopInfo;
import dev.philab.edit.Editor;
import dev.philab.experiment.Equivalence;
import dev.philab.ir.BasicBlock;
import dev.philab.ir.Function;
import dev.philab.ir.IrModule;
import dev.philab.ir.Phi;
import dev.philab.ir.SpecialConstant;
import dev.philab.pass.Analyses;
import dev.philab.pass.PassContext;
import dev.philab.pipeline.Pipeline;
import dev.philab.programs.Dice;
import dev.philab.programs.RandomProgram;
import dev.philab.ssa.DeadPhis;
import dev.philab.ssa.update.UpdateAlgorithm;
import dev.philab.text.IrPrinter;
import dev.philab.trace.Event;
import dev.philab.trace.Tracer;
import dev.philab.verify.Verifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Random edits of functions with irreducible cycles, unreachable blocks and repeated edges. */
class CfgEditorPropertyTest {
  private static final Tracer SPEAKING =
      (action, event) -> assertThat(event.get().sentence()).isNotBlank();

  private static final Equivalence QUICK = new Equivalence(6, 1, Equivalence.DEFAULT.limits());

  /** A function under edit, and the analyses that must stay the same objects and stay right. */
  private static final class Subject {
    final Random dice;
    final IrModule module;
    final Function function;
    final Analyses analyses;
    final Tracer tracer;
    final CfgEditor cfg;
    final DominatorTree tree;
    final LoopInfo loops;

    Subject(IrModule module, long seed) {
      this.dice = Dice.seeded(seed);
      this.module = module;
      function = module.function("f");
      analyses = new Analyses(module, function);
      loops = analyses.loops();
      tree = analyses.dominators();
      if (dice.nextInt(4) > 0) {
        analyses.memorySsa().walker().optimizeUses();
      }
      tracer = dice.nextBoolean() ? Tracer.NONE : SPEAKING;
      cfg = new CfgEditor(analyses, tracer);
    }

    void assertAnalysesAreRight() {
      assertThat(analyses.dominators()).isSameAs(tree);
      assertThat(analyses.loops()).isSameAs(loops);
      assertThat(tree.verify()).isEmpty();
      assertThat(loops.verify()).isEmpty();
      analyses.keptMemorySsa().ifPresent(memory -> assertThat(memory.verify().faults()).isEmpty());
      // Listing them finds the loops again, which must not be all that keeps them right.
      if (dice.nextInt(4) == 0) {
        assertThat(AnalysisPrinter.loops(loops))
            .isEqualTo(AnalysisPrinter.loops(LoopInfo.of(function)));
      }
    }

    /** Its version of a block of another copy. */
    BasicBlock same(BasicBlock block) {
      return function.blockWithId(block.id()).orElseThrow();
    }

    String text() {
      return IrPrinter.of(module).print(function);
    }

    void editAtRandom() {
      BasicBlock block = pick(dice, function.blocks());
      BasicBlock other = pick(dice, function.blocks());
      BasicBlock next = block.successors().isEmpty() ? null : pick(dice, block.successors());
      switch (next == null ? 0 : dice.nextInt(10)) {
        case 0 ->
            cfg.deleteBlocks(
                function.blocks().stream().filter(each -> !tree.isReachable(each)).toList());
        case 1 -> cfg.splitEdge(block, next);
        case 2 -> splitSomePredecessors(next);
        case 3 -> cfg.foldBranch(block, next);
        case 4, 5 -> {
          if (Obstacles.toMerge(next).isEmpty()) {
            cfg.mergeIntoPredecessor(next);
          }
        }
        case 6 -> cfg.cloneRegion(region(next), block);
        case 7 -> {
          if (!next.successors().isEmpty()) {
            cfg.cloneWithJump(next, block, pick(dice, next.successors()), ".clone");
          }
        }
        default -> {
          if (!other.isEntry() && !other.equals(next)) {
            cfg.redirect(block, next, other, phi -> SpecialConstant.poison(phi.type()));
          }
        }
      }
    }

    void splitSomePredecessors(BasicBlock target) {
      List<BasicBlock> sources =
          target.predecessors().stream().distinct().filter(from -> dice.nextInt(3) > 0).toList();
      if (!sources.isEmpty()) {
        Split split =
            new Split(
                sources,
                "split",
                ".ph",
                Split.Placement.BEFORE_TARGET,
                added -> Event.about(added, "New."));
        cfg.splitPredecessors(target, List.of(split));
      }
    }

    /** The loop that the block heads, or a few blocks that follow it. */
    List<BasicBlock> region(BasicBlock first) {
      if (loops.isHeader(first) && dice.nextBoolean()) {
        Loop loop = loops.loopOf(first).orElseThrow();
        if (loop.blocks().size() < 12) {
          return loop.blocks();
        }
      }
      List<BasicBlock> region = new ArrayList<>(List.of(first));
      for (int more = dice.nextInt(5); more > 0; more--) {
        pick(dice, region).successors().stream()
            .filter(each -> dice.nextBoolean())
            .forEach(region::add);
      }
      return region;
    }
  }

  @Property(tries = 3000, seed = "1")
  void dominatorsLoopsAndMemorySsaEqualRebuiltOnesAfterEachEdit(@ForAll long seed) {
    Subject subject = new Subject(RandomProgram.SLOTS.module(seed), seed);
    for (int step = 0; step < 10; step++) {
      if (subject.dice.nextInt(4) == 0) {
        subject.cfg.batch(() -> List.of(1, 2, 3, 4).forEach(unused -> subject.editAtRandom()));
      } else {
        subject.editAtRandom();
      }
      subject.assertAnalysesAreRight();
    }
  }

  @Property(tries = 500, seed = "2")
  void phisAlwaysHaveOneEntryForEachEdge(@ForAll long seed) {
    Subject subject = new Subject(RandomProgram.VALUES.module(seed), seed);
    for (int step = 0; step < 10; step++) {
      subject.editAtRandom();
      for (Phi phi : subject.function.phis()) {
        assertThat(phi.incomingBlocks())
            .containsExactlyInAnyOrderElementsOf(phi.block().predecessors());
      }
    }
  }

  @Property(tries = 200, seed = "5")
  void cloningWithAJumpEqualsCloningAndFolding(@ForAll long seed) {
    Subject direct = new Subject(RandomProgram.VALUES.module(seed), seed);
    Subject folded = new Subject(direct.module.copy(), seed);
    BasicBlock from = direct.function.entry();
    for (int step = 0; step < 4 && !from.successors().isEmpty(); step++) {
      BasicBlock block = pick(direct.dice, from.successors());
      if (block.successors().isEmpty()) {
        break;
      }
      BasicBlock target = pick(direct.dice, block.successors());
      ClonedRegion clone = folded.cfg.cloneRegion(List.of(folded.same(block)), folded.same(from));
      folded.cfg.foldBranch(clone.copy(), folded.same(target));
      direct.cfg.cloneWithJump(block, from, target, ".clone");

      assertThat(direct.text()).isEqualTo(folded.text());
      from = target;
    }
  }

  @Property(tries = 600, seed = "3")
  void splittingMergingAndCloningWithRepairKeepBehaviour(@ForAll long seed) {
    IrModule original = RandomProgram.SLOTS.module(seed);
    Pipeline.parse("mem2reg").run(original);
    Subject subject = new Subject(original.copy(), seed);
    Editor editor = new Editor(subject.analyses, subject.tracer);
    for (int step = 0; step < 4; step++) {
      BasicBlock block = pick(subject.dice, subject.tree.preorder());
      if (block.successors().isEmpty()) {
        continue;
      }
      BasicBlock next = pick(subject.dice, block.successors());
      if (Obstacles.toMerge(next).isEmpty() && subject.dice.nextBoolean()) {
        editor.merge(next);
      } else if (subject.dice.nextInt(4) == 0) {
        subject.splitSomePredecessors(next);
      } else {
        int firstNew = subject.function.valueIdLimit();
        editor.repair(
            editor.cloneBlocks(subject.region(next), block),
            pick(subject.dice, List.of(UpdateAlgorithm.values())));
        List<Phi> added =
            subject.function.phis().stream().filter(phi -> phi.id() >= firstNew).toList();
        assertThat(added).noneMatch(phi -> phi.uniqueValue().isPresent());
        assertThat(DeadPhis.among(added)).isEmpty();
      }
      Verifier.requireValid(subject.module, subject.function);
      subject.assertAnalysesAreRight();
    }
    assertThat(subject.function.values())
        .noneMatch(value -> value.name().matches(".*(clone|merge).*(clone|merge).*"));
    assertThat(QUICK.check(original, subject.module, "f").counterexample()).isEmpty();
  }

  /** A pass that changed an edge behind the editor's back would leave other objects. */
  @Property(tries = 300, seed = "4")
  void noBuiltInPassMakesDominatorsOrLoopsStale(@ForAll long seed) {
    Subject subject = new Subject(RandomProgram.SLOTS.module(seed), seed);
    String passes =
        "loop-simplify,loop-rotate,licm,mem2reg,lcssa,loop-rotate,sink-address,early-cse,dse,sccp,phi-cleanup,dce,"
            + "gvn,instsimplify,loop-unroll,jump-threading,simplifycfg,adce,out-of-ssa";
    for (String pass : passes.split(",")) {
      Pipeline.parse(pass + ",verify<domtree>,verify<loops>")
          .run(new PassContext(subject.analyses, subject.tracer, text -> {}));
      subject.assertAnalysesAreRight();
    }
  }
}
