package dev.philab.transform.gvn;

import dev.philab.ir.Argument;
import dev.philab.ir.BasicBlock;
import dev.philab.ir.Branch;
import dev.philab.ir.Compare;
import dev.philab.ir.Constant;
import dev.philab.ir.FloatConstant;
import dev.philab.ir.FloatType;
import dev.philab.ir.Instruction;
import dev.philab.ir.IntConstant;
import dev.philab.ir.IntType;
import dev.philab.ir.LocalValue;
import dev.philab.ir.Opcode;
import dev.philab.ir.Phi;
import dev.philab.ir.PointerType;
import dev.philab.ir.Select;
import dev.philab.ir.SpecialConstant;
import dev.philab.ir.Switch;
import dev.philab.ir.Use;
import dev.philab.ir.Value;
import dev.philab.semantics.ComparePredicates;
import dev.philab.transform.cse.CseKey;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * What a branch, a switch or an {@code llvm.assume} proves in the blocks that it dominates.
 *
 * <pre>
 * %c = icmp eq i32 %x, 7
 * br i1 %c, label %then, label %else     ; in %then, %c is true and %x is 7
 * </pre>
 *
 * <p>Values that compare equal need not be the same. A pointer also has a provenance, so another
 * replaces it only in comparisons. The two zeros of a float are equal, so only a normal constant
 * replaces a float. No undef can be involved, as a branch on one is undefined behaviour.
 *
 * <p><b>Paper:</b> none.
 *
 * <p><b>LLVM:</b> {@code GVNPass::propagateEquality}.
 *
 * <p><b>Ours differs</b> in looking each operand up in a table, where LLVM walks the value's uses,
 * and in not replacing a pointer by null.
 */
final class Equalities {
  /** How many parts of a condition are followed through {@code and}, {@code or} and {@code not}. */
  private static final int MAX_PARTS = 32;

  /** A value, and the block whose branch or assumption shows that another equals it. */
  record Known(Value value, BasicBlock source) {}

  private record Equal(Value left, Value right) {}

  private final GvnRound round;

  /** A key is a value, or the {@link CseKey} of a comparison. */
  private final ScopedTable<Object, Known> known;

  /** For each block that ends in a switch, the targets to which just one case leads. */
  private final Map<BasicBlock, Map<BasicBlock, Value>> loneCases = new HashMap<>();

  Equalities(GvnRound round) {
    this.round = round;
    this.known = new ScopedTable<>(round.dominators);
  }

  /** Learns from the edge into a block, if there is just one way into it from outside. */
  void enter(BasicBlock block) {
    List<BasicBlock> ways =
        round.predecessors(block).stream()
            .filter(from -> !round.dominators.dominates(block, from))
            .toList();
    if (ways.size() == 1) {
      onEdge(ways.get(0), block).ifPresent(equal -> learn(equal, block, ways.get(0)));
    }
  }

  /** Learns that a condition holds in the rest of this block, and below it. */
  void assume(Value condition, BasicBlock block) {
    learn(new Equal(condition, IntConstant.TRUE), block, block);
  }

  /** A better value for a use. That of a PHI must be asked for after its whole incoming block. */
  Optional<Known> find(Use use) {
    if (!(use.value() instanceof LocalValue value)
        || (value.type() instanceof PointerType && !(use.user() instanceof Compare))) {
      return Optional.empty();
    }
    Optional<Known> dominating = known.find(value, use.block());
    if (dominating.isPresent() || !(use.user() instanceof Phi phi)) {
      return dominating;
    }
    return onEdge(use.block(), phi.block())
        .filter(equal -> equal.left.equals(value))
        .map(equal -> new Known(equal.right, use.block()));
  }

  /** The result of a comparison, if it or its opposite has been tested. */
  Optional<Known> find(CseKey comparison, BasicBlock block) {
    return known.find(comparison, block);
  }

  private Optional<Equal> onEdge(BasicBlock from, BasicBlock to) {
    if (from.terminator() instanceof Branch branch
        && branch.isConditional()
        && !branch.ifTrue().equals(branch.ifFalse())) {
      return Optional.of(new Equal(branch.condition(), truth(to.equals(branch.ifTrue()))));
    } else if (from.terminator() instanceof Switch choice) {
      return Optional.ofNullable(loneCases.computeIfAbsent(from, key -> loneCases(choice)).get(to))
          .map(value -> new Equal(choice.condition(), value));
    }
    return Optional.empty();
  }

  private static Map<BasicBlock, Value> loneCases(Switch choice) {
    Map<BasicBlock, Value> values = new HashMap<>();
    Set<BasicBlock> targets = new HashSet<>(List.of(choice.defaultTarget()));
    for (Switch.Case each : choice.cases()) {
      if (targets.add(each.target())) {
        values.put(each.target(), each.value());
      } else {
        values.remove(each.target());
      }
    }
    return values;
  }

  private void learn(Equal first, BasicBlock scope, BasicBlock source) {
    Deque<Equal> worklist = new ArrayDeque<>(List.of(first));
    for (int parts = 0; parts < MAX_PARTS && !worklist.isEmpty(); parts++) {
      Equal equal = worklist.remove();
      boolean swap = isOlder(equal.left, equal.right);
      Value older = swap ? equal.left : equal.right;
      if (!((swap ? equal.right : equal.left) instanceof LocalValue newer)
          || newer.equals(older)
          || SpecialConstant.isUndefined(older)) {
        continue;
      }
      known.put(newer, scope, new Known(older, source));
      if (newer instanceof Instruction condition
          && older instanceof IntConstant result
          && result.type().equals(IntType.I1)) {
        if (condition instanceof Compare compare) {
          learnComparison(compare, !result.isZero(), scope, source);
        }
        worklist.addAll(consequences(condition, !result.isZero()));
      }
    }
  }

  private void learnComparison(Compare test, boolean holds, BasicBlock scope, BasicBlock source) {
    known.put(
        CseKey.ofComparison(test.condition(), test.left(), test.right()),
        scope,
        new Known(truth(holds), source));
    known.put(
        CseKey.ofComparison(ComparePredicates.inverse(test.condition()), test.left(), test.right()),
        scope,
        new Known(truth(!holds), source));
  }

  /** What follows from the result of an instruction of type {@code i1}. */
  private static List<Equal> consequences(Instruction condition, boolean holds) {
    Value result = truth(holds);
    if (condition instanceof Compare test) {
      Compare.Condition proved =
          holds ? test.condition() : ComparePredicates.inverse(test.condition());
      boolean same =
          proved == Compare.Condition.EQ
              || (proved == Compare.Condition.F_OEQ
                  && (isNormalFloat(test.left()) || isNormalFloat(test.right())));
      return same ? List.of(new Equal(test.left(), test.right())) : List.of();
    } else if (condition.opcode() == (holds ? Opcode.AND : Opcode.OR)) {
      return condition.operands().stream().map(part -> new Equal(part, result)).toList();
    } else if (condition instanceof Select select
        && truth(!holds).equals(holds ? select.ifFalse() : select.ifTrue())) {
      return List.of(
          new Equal(select.condition(), result),
          new Equal(holds ? select.ifTrue() : select.ifFalse(), result));
    } else if (condition.opcode() == Opcode.XOR && condition.operand(1).equals(IntConstant.TRUE)) {
      return List.of(new Equal(condition.operand(0), truth(!holds)));
    }
    return List.of();
  }

  /** A target may take a denormal for zero, and the wider types have several forms of a number. */
  private static boolean isNormalFloat(Value value) {
    return value instanceof FloatConstant number
        && (number.type() == FloatType.FLOAT || number.type() == FloatType.DOUBLE)
        && Math.abs(number.doubleValue())
            >= (number.type() == FloatType.FLOAT ? Float.MIN_NORMAL : Double.MIN_NORMAL);
  }

  /** Constants come first, then arguments, then instructions in the order in which they run. */
  private boolean isOlder(Value one, Value other) {
    if (one instanceof Instruction first && other instanceof Instruction second) {
      return round.dominators.dominates(first, second);
    } else if (one instanceof Argument first && other instanceof Argument second) {
      return first.id() < second.id();
    }
    return one instanceof Constant || other instanceof Instruction;
  }

  private static IntConstant truth(boolean holds) {
    return holds ? IntConstant.TRUE : IntConstant.FALSE;
  }
}
