package dev.philab.transform.lcssa;

import dev.philab.analysis.DominatorTree;
import dev.philab.analysis.Loop;
import dev.philab.analysis.LoopInfo;
import dev.philab.ir.BasicBlock;
import dev.philab.ir.Flag;
import dev.philab.ir.Instruction;
import dev.philab.ir.Phi;
import dev.philab.ir.SimpleType;
import dev.philab.ir.Use;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Where values can leave the loops of a function, whose CFG does not change meanwhile. */
final class LoopExits {
  private final LoopInfo loops;
  private final DominatorTree dominators;
  private final Map<Loop, ExitChoice> exits = new HashMap<>();
  private final Map<Loop, List<BasicBlock>> ownBlocks = new HashMap<>();

  LoopExits(LoopInfo loops) {
    this.loops = loops;
    this.dominators = loops.dominators();
    for (BasicBlock block : dominators.graph().blocks()) {
      Loop loop = loops.loopOf(block).orElse(null);
      if (loop != null) {
        ownBlocks.computeIfAbsent(loop, key -> new ArrayList<>()).add(block);
      }
    }
  }

  /**
   * The loop's values that may have to go through an exit. Those of inner loops are closed already,
   * and neither a token nor a swifterror slot can go through a PHI.
   */
  List<Instruction> escapingValues(Loop loop) {
    List<BasicBlock> own = ownBlocks.getOrDefault(loop, List.of());
    // Listing the exits of each loop of a deep nest is quadratic, so first see if it is needed.
    if (escaping(own, loop).isEmpty()) {
      return List.of();
    }
    return escaping(blocksDominatingExits(loop), loop);
  }

  Loop loopOf(Instruction value) {
    return loops.loopOf(value.block()).orElseThrow();
  }

  /** Whether a PHI that was made for {@code closed} lies in a loop that it may in turn escape. */
  boolean isInOtherLoop(Phi phi, Loop closed) {
    Loop other = loops.loopOf(phi.block()).orElse(null);
    return other != null && !closed.contains(other);
  }

  /** Whether the use is reachable, and outside the innermost loop of its value. */
  boolean escapes(Use use) {
    Loop loop =
        use.value() instanceof Instruction value ? loops.loopOf(value.block()).orElse(null) : null;
    return loop != null && dominators.isReachable(use.block()) && !loop.contains(use.block());
  }

  ExitChoice of(Loop loop) {
    return exits.computeIfAbsent(loop, key -> new ExitChoice(key, dominators));
  }

  /** A value in any other block has no reachable use outside the loop. */
  private List<BasicBlock> blocksDominatingExits(Loop loop) {
    Set<BasicBlock> seen = new HashSet<>();
    List<BasicBlock> own = new ArrayList<>();
    Deque<BasicBlock> stack = new ArrayDeque<>(of(loop).all());
    while (!stack.isEmpty()) {
      BasicBlock above = dominators.immediateDominator(stack.removeLast()).orElse(null);
      if (above != null && loop.contains(above) && seen.add(above)) {
        stack.addLast(above);
        if (loop.equals(loops.loopOf(above).orElseThrow())) {
          own.add(above);
        }
      }
    }
    return own;
  }

  private static List<Instruction> escaping(List<BasicBlock> blocks, Loop loop) {
    List<Instruction> values = new ArrayList<>();
    for (BasicBlock block : blocks) {
      for (Instruction value = block.first(); value != null; value = value.next()) {
        if (isUsedOutside(value, loop)
            && value.type() != SimpleType.TOKEN
            && !value.has(Flag.SWIFTERROR)) {
          values.add(value);
        }
      }
    }
    return values;
  }

  private static boolean isUsedOutside(Instruction value, Loop loop) {
    for (Use use = value.firstUse(); use != null; use = use.nextUse()) {
      if (!loop.contains(use.block())) {
        return true;
      }
    }
    return false;
  }
}
