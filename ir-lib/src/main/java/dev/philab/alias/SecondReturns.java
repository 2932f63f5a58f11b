package dev.philab.alias;

import static java.util.Objects.requireNonNull;

import dev.philab.ir.BasicBlock;
import dev.philab.ir.Branch;
import dev.philab.ir.Call;
import dev.philab.ir.Compare;
import dev.philab.ir.Function;
import dev.philab.ir.Instruction;
import dev.philab.ir.IrModule;
import dev.philab.ir.PointerType;
import dev.philab.ir.SpecialConstant;
import dev.philab.ir.Value;
import dev.philab.semantics.NonLocalJumps;
import dev.philab.support.Interrupts;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * The edges that {@code setjmp} adds to a function, and that its CFG does not show. Once a {@code
 * returns_twice} call has run, any call that may not return may jump back to it. Values are then as
 * they were at the first return, but memory is as the jump left it.
 *
 * <pre>
 * %again = call i32 &#64;setjmp(ptr %env)    ; counts as a write of %slot
 * store i32 2, ptr %slot                  ; a load after the second return finds this
 * call void &#64;work()                       ; may jump back
 * </pre>
 *
 * <p>LLVM's passes ignore these edges for stack slots, as C allows unless the variable is volatile.
 * The LangRef has no such rule, so ours do not. The answers hold until an instruction is added or
 * moved, or the CFG changes.
 */
public final class SecondReturns {
  /** With more writes between the returns, each object is taken to be written. */
  private static final int MAX_WRITERS = 250;

  private final Effects effects;
  private final List<Call> calls = new ArrayList<>();
  private final MayPrecede earlier;

  /** What may write memory after a first return and before a jump. */
  private final Set<Instruction> writers = new LinkedHashSet<>();

  public SecondReturns(IrModule module, Function function) {
    this(new Effects(module), function);
  }

  SecondReturns(Effects effects, Function function) {
    this.effects = effects;
    for (Call call : CallScan.in(function)) {
      if (effects.returnsTwice(call)) {
        calls.add(call);
      }
    }
    this.earlier = new MayPrecede(calls);
    if (!calls.isEmpty()) {
      findWriters(function);
    }
  }

  private void findWriters(Function function) {
    Set<BasicBlock> leadToJump = new HashSet<>();
    Deque<BasicBlock> worklist = new ArrayDeque<>();
    function.instructions().stream()
        .filter(effects::mayJumpOrExit)
        .map(Instruction::block)
        .distinct()
        .forEach(worklist::add);
    while (!worklist.isEmpty()) {
      Interrupts.poll();
      worklist.remove().predecessors().stream().filter(leadToJump::add).forEach(worklist::add);
    }
    for (BasicBlock block : function.blocks()) {
      boolean jumpFollows = leadToJump.contains(block);
      for (Instruction at = block.terminator(); at != null; at = at.previous()) {
        jumpFollows = jumpFollows || effects.mayJumpOrExit(at);
        if (jumpFollows && earlier.before(at).isPresent() && effects.mayWrite(at)) {
          writers.add(at);
        }
      }
    }
  }

  /** The calls that may return twice. */
  public List<Call> calls() {
    return List.copyOf(calls);
  }

  /**
   * Whether an instruction may write memory between the first return of such a call and a second.
   */
  public boolean writesBetween(Instruction instruction) {
    return writers.contains(instruction);
  }

  /** Whether an object may hold something else at a second return than at the first. */
  boolean mayChange(Value object, AliasAnalysis aliases) {
    if (!aliases.isUncaptured(object) || writers.size() > MAX_WRITERS) {
      return true;
    }
    MemoryLocation whole = MemoryLocation.around(object);
    // Only an operand leads to an uncaptured object.
    return writers.stream()
        .filter(writer -> !writer.isErased())
        .flatMap(writer -> writer.operands().stream())
        .filter(operand -> operand.type() instanceof PointerType)
        .anyMatch(
            pointer ->
                !aliases.acrossIterations().alias(MemoryLocation.around(pointer), whole).isNo());
  }

  /** One of those calls that an instruction may make return again. */
  public Optional<Instruction> targetOfJump(Instruction instruction) {
    return !calls.isEmpty() && effects.mayJumpOrExit(instruction)
        ? earlier.before(instruction)
        : Optional.empty();
  }

  /**
   * Where control goes when a call returns again. After {@code if (setjmp(env))} that is just the
   * branch for a result other than 0.
   */
  public static List<Instruction> resumptions(Call call) {
    if (call.isTerminator()) {
      return call.successors().stream().map(block -> requireNonNull(block.first())).toList();
    }
    if (NonLocalJumps.isSetjmp(call)
        && call.next() instanceof Compare test
        && test.left().equals(call)
        && SpecialConstant.isZero(test.right())
        && test.next() instanceof Branch branch
        && branch.isConditional()
        && branch.condition().equals(test)) {
      if (test.condition() == Compare.Condition.NE) {
        return List.of(requireNonNull(branch.ifTrue().first()));
      } else if (test.condition() == Compare.Condition.EQ) {
        return List.of(requireNonNull(branch.ifFalse().first()));
      }
    }
    return List.of(requireNonNull(call.next()));
  }
}
