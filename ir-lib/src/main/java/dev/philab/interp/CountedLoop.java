package dev.philab.interp;

import dev.philab.analysis.Cycle;
import dev.philab.analysis.DominatorTree;
import dev.philab.ir.Alloca;
import dev.philab.ir.BasicBlock;
import dev.philab.ir.Branch;
import dev.philab.ir.Call;
import dev.philab.ir.Cast;
import dev.philab.ir.Compare;
import dev.philab.ir.Flag;
import dev.philab.ir.Instruction;
import dev.philab.ir.IntConstant;
import dev.philab.ir.Load;
import dev.philab.ir.Opcode;
import dev.philab.ir.Phi;
import dev.philab.ir.Store;
import dev.philab.ir.Value;
import dev.philab.semantics.ComparePredicates;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Proves that a loop ends, from a counter that each iteration tests and changes by a constant. The
 * counter is a PHI or a stack slot. Either it must not wrap, so that the test would branch on
 * poison in the end; or its step is odd, so that it takes every value, and the loop ends when it
 * equals a bound that does not change.
 */
record CountedLoop(Cycle loop, DominatorTree dominators) {
  boolean ends() {
    return loop.isReducible()
        && loop.exitingBlocks().stream().filter(this::runsOnceEachTime).anyMatch(this::endsAt);
  }

  private boolean runsOnceEachTime(BasicBlock block) {
    return loop.latches().stream().allMatch(latch -> dominators.dominates(block, latch))
        && loop.children().stream().noneMatch(inner -> inner.contains(block));
  }

  private boolean endsAt(BasicBlock block) {
    if (!(block.terminator() instanceof Branch branch)
        || !(branch.condition() instanceof Compare test)) {
      return false;
    }
    boolean exitsIfEqual =
        ComparePredicates.isTrueWhenEqual(test.condition()) != loop.contains(branch.ifTrue());
    return counts(test.left(), exitsIfEqual && isInvariant(test.right()))
        || counts(test.right(), exitsIfEqual && isInvariant(test.left()));
  }

  private boolean counts(Value tested, boolean meetsBound) {
    Value counter = tested instanceof Cast cast ? cast.operand(0) : tested;
    return increment(counter)
        .or(() -> addend(counter).flatMap(step -> increment(((Instruction) counter).operand(0))))
        .filter(
            next ->
                Stream.of(Flag.NSW, Flag.NUW, Flag.INBOUNDS).anyMatch(next::has)
                    || (meetsBound
                        && counter.equals(tested)
                        && next.opcode() != Opcode.GETELEMENTPTR
                        && addend(next).orElseThrow().value().testBit(0)))
        .isPresent();
  }

  /** The instruction that computes a counter's next value from its present one. */
  private Optional<Instruction> increment(Value counter) {
    List<Value> next = List.of();
    if (counter instanceof Phi phi && phi.block().equals(loop.header())) {
      next = loop.latches().stream().flatMap(each -> phi.valueFrom(each).stream()).toList();
    } else if (counter instanceof Load load && !isInvariant(load) && isOfPlainSlot(load)) {
      List<Store> stores = stores(load.address());
      if (stores.size() == 1 && runsOnceEachTime(stores.get(0).block())) {
        next = List.of(stores.get(0).value());
      }
    }
    return next.stream().distinct().count() == 1
            && next.get(0) instanceof Instruction step
            && addend(step).isPresent()
            && isSame(step.operand(0), counter)
        ? Optional.of(step)
        : Optional.empty();
  }

  private boolean isSame(Value value, Value counter) {
    return value.equals(counter)
        || (value instanceof Load one
            && counter instanceof Load other
            && loop.contains(one.block())
            && one.address().equals(other.address()));
  }

  private static Optional<IntConstant> addend(Value value) {
    return value instanceof Instruction step
            && Set.of(Opcode.ADD, Opcode.SUB, Opcode.GETELEMENTPTR).contains(step.opcode())
            && step.operandCount() == 2
            && step.operand(1) instanceof IntConstant number
            && number.value().signum() != 0
        ? Optional.of(number)
        : Optional.empty();
  }

  private boolean isInvariant(Value value) {
    return !(value instanceof Instruction instruction)
        || !loop.contains(instruction.block())
        || (value instanceof Load load && isOfPlainSlot(load) && stores(load.address()).isEmpty());
  }

  /** Whether it reads a stack slot that is only loaded from and stored to. */
  private static boolean isOfPlainSlot(Load load) {
    return load.address() instanceof Alloca slot
        && slot.users().stream()
            .allMatch(
                user ->
                    user instanceof Load
                        || (user instanceof Store store && !store.value().equals(slot))
                        || (user instanceof Call call && call.isLifetimeMarker()));
  }

  private List<Store> stores(Value slot) {
    return ((Alloca) slot)
        .users().stream()
            .filter(user -> user instanceof Store && loop.contains(user.block()))
            .map(Store.class::cast)
            .toList();
  }
}
