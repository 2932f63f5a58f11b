package dev.philab.transform.jumpthreading;

import dev.philab.alias.Reason;
import dev.philab.ir.BasicBlock;
import dev.philab.ir.Call;
import dev.philab.ir.Compare;
import dev.philab.ir.Constant;
import dev.philab.ir.Instruction;
import dev.philab.ir.IntConstant;
import dev.philab.ir.IntType;
import dev.philab.ir.LocalValue;
import dev.philab.ir.Opcode;
import dev.philab.ir.Phi;
import dev.philab.ir.SpecialConstant;
import dev.philab.ir.Switch;
import dev.philab.ir.Value;
import dev.philab.pass.Analyses;
import dev.philab.semantics.ConstantRange;
import dev.philab.semantics.ImpliedCondition;
import dev.philab.semantics.InstructionSimplifier;
import dev.philab.semantics.ValueRanges;
import dev.philab.transform.CfgCleanup;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds out where a block's branch goes, always or when the block is entered by one edge. It works
 * out the range of the condition from its definition, from the PHI entries for that edge and from
 * the {@link PathGuards}.
 *
 * <pre>
 * left:  -> join
 * join:  %x = phi [3, left], [%n, right]
 *        %c = icmp slt %x, 10            ; true when join is entered from left
 * </pre>
 *
 * <p>A value is in its range, or else it is poison. That is enough, as a branch on poison has
 * undefined behaviour. Only a {@code freeze} can turn poison into a value outside the range.
 *
 * <p><b>Paper:</b> none.
 *
 * <p><b>LLVM:</b> {@code LazyValueInfo}, and {@code computeValueKnownInPredecessors}.
 *
 * <p><b>Ours differs</b> in keeping no cache, which would have to follow each edit. Each question
 * gets a few steps instead, and skips from a join to its dominator.
 */
final class LazyValueInfo {
  /** How many instructions one question looks at. */
  private static final int MAX_INSTRUCTIONS = 24;

  /** A PHI with more entries is looked at for one edge only. */
  private static final int MAX_ENTRIES = 8;

  /** Something that an answer rests on, as a clause about two values. */
  private record Ground(String pattern, Value subject, Value object) {}

  private final Analyses analyses;
  private final InstructionSimplifier simplifier;

  // The state of one question.
  private int instructionsLeft;
  private final Set<Phi> openPhis = new HashSet<>();
  private final List<Ground> grounds = new ArrayList<>();

  LazyValueInfo(Analyses analyses, InstructionSimplifier simplifier) {
    this.analyses = analyses;
    this.simplifier = simplifier;
  }

  /** Where the block's branch goes, however the block is entered. */
  Optional<CfgCleanup.Outcome> outcome(BasicBlock block, Value condition) {
    return outcome(
        block,
        condition,
        value -> CfgCleanup.targetFor(block.terminator(), value),
        () -> new Place(block, null, Map.of()).rangeOf(condition));
  }

  /**
   * Where it goes if the block is entered from one predecessor.
   *
   * @param entries what the block's PHIs take from there
   * @param targets where the branch goes for each value of its condition
   */
  Optional<CfgCleanup.Outcome> outcomeFrom(
      BasicBlock from,
      BasicBlock block,
      Map<Value, Value> entries,
      Function<IntConstant, BasicBlock> targets) {
    Value condition = block.terminator().operand(0);
    Value entry = entries.getOrDefault(condition, condition);
    if (!analyses.dominators().dominates(block, from)) {
      return outcome(
          block, entry, targets, () -> new Place(from, block, entries).rangeOf(condition));
    }
    // On a back edge, the guards and the entries speak of the round before. So no value of the new
    // round may be asked about, but for the PHIs.
    Place edge = new Place(from, block, Map.of());
    if (entries.containsKey(condition)) {
      return outcome(block, entry, targets, () -> edge.rangeOf(entry));
    }
    return condition instanceof Compare compare
            && compare.operands().stream()
                .allMatch(
                    each ->
                        entries.containsKey(each)
                            || analyses.dominators().isAvailableOnEntry(each, block))
        ? outcome(block, condition, targets, () -> edge.computed(compare, entries))
        : Optional.empty();
  }

  private Optional<CfgCleanup.Outcome> outcome(
      BasicBlock block,
      Value tested,
      Function<IntConstant, BasicBlock> targets,
      Supplier<ConstantRange> question) {
    instructionsLeft = MAX_INSTRUCTIONS;
    openPhis.clear();
    grounds.clear();
    Instruction end = block.terminator();
    Value condition = end.operand(0);
    if (SpecialConstant.isUndefined(tested)) {
      List<BasicBlock> successors = end.successors();
      return Optional.of(
          new CfgCleanup.Outcome(
              successors.get(successors.size() - 1),
              Reason.of("a branch on %s has undefined behaviour, so any target will do", tested)));
    }
    ConstantRange range = question.get();
    Optional<IntConstant> only = range.single();
    if (only.isPresent()) {
      return Optional.of(
          new CfgCleanup.Outcome(
              targets.apply(only.get()), explain(Reason.of("%s is %s", condition, only.get()))));
    }
    return end instanceof Switch choice
            && !range.isFull()
            && choice.cases().stream().noneMatch(each -> range.contains(each.value()))
        ? Optional.of(
            new CfgCleanup.Outcome(
                choice.defaultTarget(), explain(Reason.of("%s matches no case", condition))))
        : Optional.empty();
  }

  private Reason explain(Reason finding) {
    return grounds.stream()
        .distinct()
        .map(each -> Reason.of(each.pattern, each.subject, each.object))
        .reduce((first, next) -> Reason.of("%s and %s", first, next))
        .map(all -> Reason.of("%s, as %s", finding, all))
        .orElse(finding);
  }

  /** The end of a block, or an edge out of it. */
  private final class Place {
    private final BasicBlock block;
    private final @Nullable BasicBlock target;
    private final Map<Value, Value> entries;

    Place(BasicBlock block, @Nullable BasicBlock target, Map<Value, Value> entries) {
      this.block = block;
      this.target = target;
      this.entries = entries;
    }

    /** For an integer. */
    ConstantRange rangeOf(Value given) {
      Value value = entries.getOrDefault(given, given);
      if (!(value instanceof LocalValue)) {
        return ValueRanges.of(value);
      }
      int known = grounds.size();
      ConstantRange range = guarded(value);
      if (!(value instanceof Instruction instruction)) {
        range = range.intersect(ValueRanges.of(value));
      } else if (range.single().isEmpty() && instructionsLeft-- > 0) {
        range = range.intersect(computed(instruction, entries));
      }
      if (range.isFull()) {
        grounds.subList(known, grounds.size()).clear();
      }
      return range;
    }

    private List<PathGuards.Guard> guardsAbout(List<Value> subjects) {
      return PathGuards.about(subjects, block, target, analyses.dominators());
    }

    /** What the guards imply of a comparison is left to {@link #compared}. */
    private ConstantRange guarded(Value value) {
      ConstantRange range = ConstantRange.full(((IntType) value.type()).bits());
      for (PathGuards.Guard guard : guardsAbout(List.of(value))) {
        ConstantRange narrower =
            range.intersect(
                guard
                    .truth()
                    .filter(truth -> !(value instanceof Compare))
                    .flatMap(truth -> ImpliedCondition.of(guard.value(), truth, value))
                    .map(LazyValueInfo::rangeOfTruth)
                    .orElseGet(() -> PathGuards.rangeOf(value, guard)));
        if (!narrower.equals(range)) {
          noteGround(guard);
          range = narrower;
        }
      }
      return range;
    }

    private void noteGround(PathGuards.Guard guard) {
      grounds.add(new Ground("%s has tested %s", guard.block(), guard.value()));
    }

    /**
     * The range that follows from an instruction's operands.
     *
     * @param phis the entries that stand for its operands. They are the place's own, except on a
     *     back edge, where they must not be applied a second time.
     */
    ConstantRange computed(Instruction instruction, Map<Value, Value> phis) {
      ConstantRange full = ConstantRange.full(((IntType) instruction.type()).bits());
      if (instruction instanceof Phi phi) {
        return merged(phi, full.bits());
      } else if (instruction instanceof Call call && !call.callsIntrinsic()) {
        return ValueRanges.of(call, analyses.module());
      }
      List<Value> operands =
          instruction.operands().stream().map(each -> translate(each, phis)).toList();
      if (instruction.opcode() == Opcode.FREEZE) {
        return operands.get(0) instanceof IntConstant number ? ConstantRange.of(number) : full;
      }
      Map<Value, ConstantRange> ranges = new HashMap<>();
      operands.stream()
          .filter(each -> each.type() instanceof IntType)
          .forEach(each -> ranges.computeIfAbsent(each, this::rangeOf));
      List<Value> folded =
          operands.stream()
              .map(
                  each ->
                      ranges.getOrDefault(each, full).single().map(Value.class::cast).orElse(each))
              .toList();
      Value simpler =
          simplifier
              .simplify(instruction, folded)
              .map(InstructionSimplifier.Simplified::value)
              .orElse(null);
      if (simpler instanceof IntConstant number) {
        return ConstantRange.of(number);
      } else if (instruction instanceof Compare compare) {
        return compared(compare.condition(), operands.get(0), operands.get(1), ranges)
            .map(LazyValueInfo::rangeOfTruth)
            .orElse(full);
      }
      return fromOperands(instruction, i -> Objects.requireNonNull(ranges.get(operands.get(i))))
          .intersect(simpler == null ? full : ranges.getOrDefault(simpler, full))
          .intersect(ValueRanges.of(instruction, analyses.module()));
    }

    private Value translate(Value operand, Map<Value, Value> phis) {
      Value entry = phis.get(operand);
      if (entry == null) {
        return operand;
      }
      grounds.add(new Ground("%s is %s", operand, entry));
      return entry;
    }

    private Optional<Boolean> compared(
        Compare.Condition predicate, Value left, Value right, Map<Value, ConstantRange> ranges) {
      // A test of x + 1 says something of x + 2.
      List<Value> subjects =
          Stream.of(left, right)
              .flatMap(
                  each ->
                      each instanceof Instruction sum && sum.opcode() == Opcode.ADD
                          ? Stream.of(sum, sum.operand(0))
                          : Stream.of(each))
              .filter(LocalValue.class::isInstance)
              .toList();
      for (PathGuards.Guard guard : guardsAbout(subjects)) {
        Optional<Boolean> implied =
            guard
                .truth()
                .flatMap(
                    truth -> ImpliedCondition.of(guard.value(), truth, predicate, left, right));
        if (implied.isPresent()) {
          noteGround(guard);
          return implied;
        }
      }
      return Optional.ofNullable(ranges.get(left))
          .flatMap(range -> range.compare(predicate, Objects.requireNonNull(ranges.get(right))));
    }

    /**
     * The union of the entries, each at its own edge. A way round a loop back to the PHI tells
     * nothing.
     */
    private ConstantRange merged(Phi phi, int bits) {
      if (phi.incomingCount() > MAX_ENTRIES || !openPhis.add(phi)) {
        return ConstantRange.full(bits);
      }
      ConstantRange all = ConstantRange.empty(bits);
      for (int i = 0; i < phi.incomingCount() && !all.isFull(); i++) {
        Value entry = phi.incomingValue(i);
        all =
            all.union(
                entry instanceof Constant
                    ? ValueRanges.of(entry)
                    : new Place(phi.incomingBlock(i), phi.block(), Map.of()).rangeOf(entry));
      }
      openPhis.remove(phi);
      return all;
    }
  }

  /** For the instructions that pass on much of what is known of their operands. */
  private static ConstantRange fromOperands(
      Instruction instruction, IntFunction<ConstantRange> operand) {
    int bits = ((IntType) instruction.type()).bits();

    return switch (instruction.opcode()) {
      case ZEXT -> operand.apply(0).zext(bits);
      case SEXT -> operand.apply(0).sext(bits);
      case TRUNC -> operand.apply(0).trunc(bits);
      case ADD -> operand.apply(0).add(operand.apply(1));
      case SUB -> operand.apply(0).add(operand.apply(1).negate());
      case SELECT -> operand.apply(1).union(operand.apply(2));
      default -> ConstantRange.full(bits);
    };
  }

  private static ConstantRange rangeOfTruth(boolean truth) {
    return ConstantRange.of(truth ? IntConstant.TRUE : IntConstant.FALSE);
  }
}
