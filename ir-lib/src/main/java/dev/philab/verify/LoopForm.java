package dev.philab.verify;

import dev.philab.analysis.FlowGraph;
import dev.philab.analysis.Loop;
import dev.philab.analysis.LoopInfo;
import dev.philab.ir.BasicBlock;
import dev.philab.ir.Flag;
import dev.philab.ir.SimpleType;
import dev.philab.ir.Use;
import dev.philab.support.Interrupts;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Which of the forms that loop passes rely on a loop is in. Valid IR need be in none of them.
 *
 * @param sharedExits the exit blocks that can also be entered from outside the loop
 * @param escapingUses the uses outside the loop of values defined in it. A PHI in an exit block
 *     uses its operand inside the loop, so it is not among them.
 */
public record LoopForm(
    boolean hasPreheader,
    boolean hasSingleLatch,
    List<BasicBlock> sharedExits,
    List<Use> escapingUses) {
  public LoopForm {
    sharedExits = List.copyOf(sharedExits);
    escapingUses = List.copyOf(escapingUses);
  }

  /** The form of one of the loops of {@code loops}. */
  public static LoopForm of(Loop loop, LoopInfo loops) {
    FlowGraph graph = loops.dominators().graph();
    return new LoopForm(
        loop.preheader().isPresent(),
        loop.latch().isPresent(),
        loop.exitBlocks().stream()
            .filter(exit -> !graph.predecessors(exit).stream().allMatch(loop::contains))
            .toList(),
        loop.blocks().stream().flatMap(block -> escapingUses(block, loop, graph)).toList());
  }

  /** A fault for each use outside the innermost loop of its definition: none in LCSSA form. */
  public static List<Fault> lcssaFaults(LoopInfo loops) {
    FlowGraph graph = loops.dominators().graph();
    Faults faults = new Faults(graph.function(), Fault.Kind.LCSSA, new ArrayList<>());
    for (BasicBlock block : graph.blocks()) {
      Interrupts.poll();
      loops
          .loopOf(block)
          .ifPresent(
              loop ->
                  escapingUses(block, loop, graph)
                      .forEach(use -> faults.at(use, cause(use, loop))));
    }
    return List.copyOf(faults.all());
  }

  public boolean hasDedicatedExits() {
    return sharedExits.isEmpty();
  }

  /** Whether it is in the form that {@code loop-simplify} gives. */
  public boolean isSimplified() {
    return hasPreheader && hasSingleLatch && hasDedicatedExits();
  }

  /** Whether values leave this loop only through PHIs in its exit blocks. */
  public boolean isLcssa() {
    return escapingUses.isEmpty();
  }

  /**
   * Tokens and swifterror slots cannot go through a PHI, and unreachable code needs none, so all
   * are exempt.
   */
  private static Stream<Use> escapingUses(BasicBlock block, Loop loop, FlowGraph graph) {
    return block.instructions().stream()
        .filter(
            definition -> definition.type() != SimpleType.TOKEN && !definition.has(Flag.SWIFTERROR))
        .flatMap(definition -> definition.uses().stream())
        .filter(use -> !use.block().isErased())
        .filter(use -> graph.isReachable(use.block()) && !loop.contains(use.block()));
  }

  private static String cause(Use use, Loop loop) {
    return "%s is defined in %s and used outside it without a PHI in an exit block"
        .formatted(use.value().reference(), loop);
  }
}
