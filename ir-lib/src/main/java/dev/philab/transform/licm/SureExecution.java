package dev.philab.transform.licm;

import dev.philab.alias.Effects;
import dev.philab.alias.Reason;
import dev.philab.analysis.FlowGraph;
import dev.philab.analysis.Loop;
import dev.philab.analysis.LoopInfo;
import dev.philab.ir.BasicBlock;
import dev.philab.ir.Instruction;
import dev.philab.support.Interrupts;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/**
 * Which instructions are sure to run once their loop is entered. To dominate the exits is not
 * enough for that: on the way, a call may throw or never return, and a cycle may go on for ever.
 *
 * <p>It follows all paths from the header at once, in reverse postorder. A block is sure to run if
 * they all meet there. The walk ends at the first thing that could keep one of them from going on.
 *
 * <p><b>Paper:</b> none.
 *
 * <p><b>LLVM:</b> {@code ICFLoopSafetyInfo::isGuaranteedToExecute}.
 *
 * <p><b>Ours differs</b> in taking any inner loop to be possibly endless, and in not working out
 * that a first test must pass.
 */
final class SureExecution {
  /** What is sure to run, the blocks that only some paths take, and why the walk ended. */
  private record Walk(Set<Instruction> sure, Set<BasicBlock> optional, Reason end) {}

  private final LoopInfo loops;
  private final FlowGraph graph;
  private final Effects effects;
  private final Map<Loop, Walk> walks = new HashMap<>();

  SureExecution(LoopInfo loops, Effects effects) {
    this.loops = loops;
    this.graph = loops.dominators().graph();
    this.effects = effects;
  }

  /** Why the first iteration might not reach an instruction of the loop or of a loop within it. */
  Optional<Reason> whyUnsure(Instruction instruction, Loop loop) {
    Instruction at = instruction;
    Loop inner = loops.loopOf(at.block()).orElseThrow();
    while (true) {
      Walk walk = walks.computeIfAbsent(inner, this::walk);
      if (!walk.sure().contains(at)) {
        return walk.optional().contains(at.block())
            ? Reason.because("a branch may go round %s", at.block())
            : Optional.of(walk.end());
      }
      if (inner == loop) {
        return Optional.empty();
      }
      if (inner.preheader().isEmpty()) {
        return Reason.because("%s has no preheader", inner);
      }
      at = inner.preheader().orElseThrow().terminator();
      inner = inner.parent().orElseThrow();
    }
  }

  private Walk walk(Loop loop) {
    Set<Instruction> sure = new HashSet<>();
    Set<BasicBlock> optional = new HashSet<>();
    Reason end = follow(loop, sure, optional);
    return new Walk(sure, optional, end);
  }

  private Reason follow(Loop loop, Set<Instruction> sure, Set<BasicBlock> optional) {
    TreeSet<BasicBlock> paths =
        new TreeSet<>(Comparator.comparingInt(graph::reversePostorderIndex));
    paths.add(loop.header());
    while (true) {
      Interrupts.poll();
      BasicBlock block = Objects.requireNonNull(paths.pollFirst());
      if (loops.depth(block) > loop.depth()) {
        return Reason.of("%s may run for ever first", loops.loopOf(block).orElseThrow());
      }
      if (!paths.isEmpty()) {
        optional.add(block);
      }
      for (Instruction instruction : block.instructions()) {
        if (paths.isEmpty()) {
          sure.add(instruction);
        }
        if (effects.mayUnwind(instruction)) {
          return Reason.of("%s may throw first", instruction);
        }
        if (effects.mayNotReturn(instruction)) {
          return Reason.of("%s comes first and may not return", instruction);
        }
      }
      for (BasicBlock next : block.successors()) {
        if (!loop.contains(next)) {
          return Reason.of("the loop may be left from %s first", block);
        }
        if (graph.reversePostorderIndex(next) <= graph.reversePostorderIndex(block)) {
          return Reason.of("%s may branch back to %s first", block, next);
        }
        paths.add(next);
      }
    }
  }
}
