package dev.philab.transform.sccp;

import dev.philab.alias.Effects;
import dev.philab.ir.BasicBlock;
import dev.philab.ir.Branch;
import dev.philab.ir.DebugRecord;
import dev.philab.ir.Exit;
import dev.philab.ir.Instruction;
import dev.philab.ir.Phi;
import dev.philab.ir.SpecialConstant;
import dev.philab.ir.Value;
import dev.philab.memoryssa.EdgeChange;
import dev.philab.pass.Analyses;
import dev.philab.pass.PassContext;
import dev.philab.support.Interrupts;
import dev.philab.trace.Action;
import dev.philab.trace.Event;
import dev.philab.trace.Tracer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Makes the function say what the {@link Solution} has shown. */
final class Rewriter {
  private final Analyses analyses;
  private final Tracer tracer;
  private final Solution solution;
  private final List<BasicBlock> live = new ArrayList<>();
  private final List<BasicBlock> dead = new ArrayList<>();
  private boolean choseForUndefined;

  Rewriter(PassContext context, Solution solution) {
    this.analyses = context.analyses();
    this.tracer = context.tracer();
    this.solution = solution;
    for (BasicBlock block : analyses.function().blocks()) {
      (solution.isExecutable(block) ? live : dead).add(block);
    }
  }

  void rewrite() {
    live.forEach(this::replaceConstants);
    if (choseForUndefined) {
      analyses.forgetClobbers();
    }
    // Each step is told while the CFG is whole, so that a trace draws dead blocks where they were.
    Map<BasicBlock, BasicBlock> folded = new LinkedHashMap<>();
    for (BasicBlock block : live) {
      solution.onlyTarget(block.terminator()).ifPresent(target -> folded.put(block, target));
    }
    folded.forEach(
        (block, target) -> tracer.report(Action.REPLACED, () -> isFolded(block, target)));
    live.forEach(block -> block.phis().forEach(phi -> dropEntries(phi, folded.keySet())));
    dead.forEach(block -> tracer.report(Action.ERASED, () -> isDead(block)));

    List<EdgeChange> removed = new ArrayList<>();
    folded.forEach((block, target) -> removed.addAll(foldBranch(block, target)));
    analyses.updateMemorySsa(
        updater -> {
          updater.changeEdges(removed);
          updater.removeBlocks(dead);
        });
    eraseDeadBlocks();
  }

  private void replaceConstants(BasicBlock block) {
    Effects effects = new Effects(analyses.module());
    for (Instruction instruction : block.instructions()) {
      Interrupts.poll();
      if (solution.of(instruction) instanceof Lattice.Known known) {
        boolean goes = effects.isRemovableWhenUnused(instruction);
        tracer.report(
            goes ? Action.ERASED : Action.REPLACED,
            () ->
                Event.about(
                    instruction, "%s is always %s, which replaces it.", instruction, known));
        choseForUndefined |= instruction.operands().stream().anyMatch(SpecialConstant::isUndefined);
        instruction.replaceAllUsesWith(known.constant());
        if (goes) {
          analyses.erase(instruction);
        }
      }
    }
  }

  private static Event isFolded(BasicBlock block, BasicBlock target) {
    Instruction old = block.terminator();
    Value condition = Solution.conditionOf(old).orElseThrow();
    return Event.about(
        old, "%s branches on %s, so it can go straight to %s.", block, condition, target);
  }

  private static Event isDead(BasicBlock block) {
    String fate = block.isAddressTaken() ? "is emptied; its address is still in use" : "goes";
    return Event.about(block, "No executable edge leads to %s, so it %s.", block, fate);
  }

  /** Returns the edges that are gone, or fewer than they were. */
  private static List<EdgeChange> foldBranch(BasicBlock block, BasicBlock target) {
    Instruction old = block.terminator();
    List<BasicBlock> lost = new ArrayList<>(old.successors());
    lost.remove(target);
    Branch branch = Branch.standingFor(old, target);
    old.erase();
    block.append(branch);
    return lost.stream().distinct().map(to -> new EdgeChange(block, to)).toList();
  }

  /** Keeps the entries of executable edges, but only one for a branch that has been folded. */
  private void dropEntries(Phi phi, Set<BasicBlock> folded) {
    Set<BasicBlock> seen = new HashSet<>();
    Set<BasicBlock> lost = new LinkedHashSet<>();
    phi.removeIncomingIf(
        from -> {
          if (solution.isExecutable(new Solution.Edge(from, phi.block()))) {
            return !seen.add(from) && folded.contains(from);
          }
          lost.add(from);
          return true;
        });
    if (!lost.isEmpty()) {
      tracer.report(
          Action.REPLACED,
          () -> Event.about(phi, "%s no longer merges a value from %s.", phi, lost));
    }
  }

  private void eraseDeadBlocks() {
    // Dead blocks may use each other, so all are emptied before any is erased.
    for (BasicBlock block : dead) {
      Interrupts.poll();
      for (Instruction instruction : block.instructions()) {
        instruction.debugRecords().forEach(DebugRecord::erase);
        instruction.replaceAllUsesWith(SpecialConstant.poison(instruction.type()));
        instruction.erase();
      }
      block.append(Exit.unreachable());
    }
    dead.stream().filter(block -> !block.isAddressTaken()).forEach(BasicBlock::erase);
  }
}
