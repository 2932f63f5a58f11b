package dev.philab.diff;

import dev.philab.ir.BasicBlock;
import dev.philab.ir.Instruction;
import dev.philab.ir.LocalValue;
import dev.philab.ir.Phi;
import dev.philab.ir.Value;
import dev.philab.support.Interrupts;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Pairs the instructions of paired blocks, in rounds that ask for less and less evidence.
 *
 * <p>Whenever two instructions pair, so do their operands, if those look alike. That finds an
 * instruction that has moved to another block, and tells a block's PHIs apart in any order.
 */
final class InstructionMatcher {
  /** How many instructions of one shape are tried, so that a long block costs linear time. */
  private static final int MAX_TRIED = 32;

  /** What a round asks of two instructions in paired blocks. */
  enum Round {
    /** Both blocks have equally many of their shape, and no operand differs. */
    SAME_COUNT_AND_OPERANDS,
    SAME_COUNT,
    SAME_OPERANDS,
    SAME_SHAPE,
    SAME_OPCODE;

    boolean needsSameCount() {
      return this == SAME_COUNT_AND_OPERANDS || this == SAME_COUNT;
    }

    boolean needsSameOperands() {
      return this == SAME_COUNT_AND_OPERANDS || this == SAME_OPERANDS;
    }
  }

  /** An operand of an earlier instruction, and what the later one has in its place. */
  private record Operands(@Nullable Value old, @Nullable Value current) {}

  private final Pairs pairs;
  private final InstructionShapes shapes;

  InstructionMatcher(Pairs pairs, InstructionShapes shapes) {
    this.pairs = pairs;
    this.shapes = shapes;
  }

  /** Passes number a variable's PHIs in different orders, so their names come last. */
  void matchByName() {
    for (Instruction old : pairs.earlier.instructions()) {
      if (!(old instanceof Phi)) {
        pairs.namesake(old).ifPresent(current -> pairs.add(old, current));
      }
    }
    for (Instruction old : pairs.earlier.instructions()) {
      if (pairs.of(old) instanceof Instruction current) {
        matchOperands(old, current);
      }
    }
    for (Phi old : pairs.earlier.phis()) {
      pairs
          .namesake(old)
          .filter(current -> ((Instruction) current).block().equals(pairs.of(old.block())))
          .ifPresent(current -> pairs.add(old, current));
    }
  }

  /** PHIs come last, as their users say more about them than their own operands do. */
  void match(Round round) {
    match(round, each -> !(each instanceof Phi));
    match(round, each -> each instanceof Phi);
  }

  private void match(Round round, Predicate<Instruction> isWanted) {
    for (BasicBlock old : pairs.earlier.blocks()) {
      BasicBlock current = pairs.of(old);
      List<Instruction> later = current == null ? List.of() : unpaired(current, isWanted);
      if (!later.isEmpty()) {
        match(round, unpaired(old, isWanted), later);
      }
    }
  }

  private List<Instruction> unpaired(BasicBlock block, Predicate<Instruction> isWanted) {
    List<Instruction> unpaired = new ArrayList<>();
    for (Instruction at = block.first(); at != null; at = at.next()) {
      if (isWanted.test(at) && !pairs.has(at)) {
        unpaired.add(at);
      }
    }
    return unpaired;
  }

  private void match(Round round, List<Instruction> earlier, List<Instruction> later) {
    Function<Instruction, String> key =
        round == Round.SAME_OPCODE ? InstructionShapes::coarse : shapes::of;
    Map<String, Set<Instruction>> alike = new HashMap<>();
    Map<String, Integer> surplus = new HashMap<>();
    for (Instruction current : later) {
      alike.computeIfAbsent(key.apply(current), unused -> new LinkedHashSet<>()).add(current);
      surplus.merge(key.apply(current), 1, Integer::sum);
    }
    earlier.forEach(old -> surplus.merge(key.apply(old), -1, Integer::sum));
    for (Instruction old : earlier) {
      Interrupts.poll();
      Set<Instruction> choices = alike.get(key.apply(old));
      if (choices == null
          || pairs.has(old)
          || (round.needsSameCount() && surplus.getOrDefault(key.apply(old), 0) != 0)) {
        continue;
      }
      choose(round, old, firstUnpaired(choices))
          .ifPresent(
              current -> {
                pairs.add(old, current);
                matchOperands(old, current);
              });
    }
  }

  private List<Instruction> firstUnpaired(Set<Instruction> choices) {
    List<Instruction> first = new ArrayList<>();
    for (var each = choices.iterator(); each.hasNext() && first.size() < MAX_TRIED; ) {
      Instruction choice = each.next();
      if (pairs.has(choice)) {
        each.remove();
      } else {
        first.add(choice);
      }
    }
    return first;
  }

  private Optional<Instruction> choose(Round round, Instruction old, List<Instruction> choices) {
    Stream<Instruction> all = choices.stream();
    if (round.needsSameOperands()) {
      return all.filter(current -> differences(old, current) == 0).findFirst();
    }
    // Instructions that differ both in their names and in their operands have nothing in common.
    return all.filter(current -> !Pairs.isNamed(old) || !Pairs.isNamed(current))
        .min(Comparator.comparingLong(current -> differences(old, current)));
  }

  private void matchOperands(Instruction old, Instruction current) {
    Deque<Operands> pending = new ArrayDeque<>(operands(old, current));
    while (!pending.isEmpty()) {
      Operands next = pending.remove();
      if (next.old instanceof Instruction one
          && next.current instanceof Instruction other
          && mayPair(one, other)
          && (!(Pairs.isNamed(one) && Pairs.isNamed(other)) || differences(one, other) == 0)) {
        pairs.add(one, other);
        pending.addAll(operands(one, other));
      }
    }
  }

  private boolean mayPair(Instruction old, Instruction current) {
    return !pairs.has(old)
        && !pairs.has(current)
        && shapes.of(old).equals(shapes.of(current))
        && (!(old instanceof Phi) || current.block().equals(pairs.of(old.block())));
  }

  /** How many operands are not partners, and cannot become partners either. */
  private long differences(Instruction old, Instruction current) {
    return operands(old, current).stream().filter(each -> !mayAgree(each)).count();
  }

  private boolean mayAgree(Operands operands) {
    if (operands.old instanceof LocalValue old && operands.current instanceof LocalValue current) {
      return current.equals(pairs.of(old))
          || (old instanceof Instruction one
              && current instanceof Instruction other
              && mayPair(one, other));
    }
    return operands.old != null
        && operands.current != null
        && InstructionShapes.spell(operands.old).equals(InstructionShapes.spell(operands.current));
  }

  /** By position or, for PHIs, by the edge. */
  private List<Operands> operands(Instruction old, Instruction current) {
    List<Operands> operands = new ArrayList<>();
    if (old instanceof Phi one && current instanceof Phi other) {
      Map<BasicBlock, Value> entries = new HashMap<>();
      for (int i = 0; i < other.incomingCount(); i++) {
        entries.put(other.incomingBlock(i), other.incomingValue(i));
      }
      for (int i = 0; i < one.incomingCount(); i++) {
        operands.add(
            new Operands(one.incomingValue(i), entries.get(pairs.of(one.incomingBlock(i)))));
      }
    } else {
      for (int i = 0; i < old.operandCount(); i++) {
        operands.add(
            new Operands(old.operand(i), i < current.operandCount() ? current.operand(i) : null));
      }
    }
    for (int i = old.operandCount(); i < current.operandCount(); i++) {
      operands.add(new Operands(null, current.operand(i)));
    }
    return operands;
  }

  /** Whether every instruction has a partner of its shape in its block, with paired operands. */
  boolean isComplete() {
    return pairs.earlier.instructions().size() == pairs.later.instructions().size()
        && pairs.earlier.instructions().stream()
            .allMatch(
                old ->
                    pairs.of(old) instanceof Instruction current
                        && current.block().equals(pairs.of(old.block()))
                        && (old instanceof Phi || old.index() == current.index())
                        && shapes.of(old).equals(shapes.of(current))
                        && differences(old, current) == 0);
  }
}
