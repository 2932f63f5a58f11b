package dev.philab.alias;

import dev.philab.ir.BasicBlock;
import dev.philab.ir.Instruction;
import dev.philab.support.Interrupts;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * For each place in a function, one instruction of some kind that may have run before control gets
 * there. It takes linear time to make, and holds while the CFG and those instructions stay.
 */
final class MayPrecede {
  private final Map<BasicBlock, Instruction> firstIn = new HashMap<>();
  private final Map<BasicBlock, Instruction> onEntry = new HashMap<>();

  /** The instructions of one block must be in their order there. */
  MayPrecede(List<? extends Instruction> instructions) {
    List<Instruction> sources = new ArrayList<>();
    for (Instruction instruction : instructions) {
      if (firstIn.putIfAbsent(instruction.block(), instruction) == null) {
        sources.add(instruction);
      }
    }
    for (Instruction source : sources) {
      Deque<BasicBlock> worklist = new ArrayDeque<>(source.block().successors());
      while (!worklist.isEmpty()) {
        Interrupts.poll();
        BasicBlock block = worklist.remove();
        if (onEntry.putIfAbsent(block, source) == null) {
          worklist.addAll(block.successors());
        }
      }
    }
  }

  /** One of the instructions from which a path leads to this one. */
  Optional<Instruction> before(Instruction place) {
    Instruction first = firstIn.get(place.block());
    return first != null && first.comesBefore(place)
        ? Optional.of(first)
        : Optional.ofNullable(onEntry.get(place.block()));
  }
}
