package dev.philab.alias;

import dev.philab.analysis.DominatorTree;
import dev.philab.ir.Alloca;
import dev.philab.ir.BasicBlock;
import dev.philab.ir.Cast;
import dev.philab.ir.Constant;
import dev.philab.ir.ConstantExpression;
import dev.philab.ir.GetElementPtr;
import dev.philab.ir.Instruction;
import dev.philab.ir.IntConstant;
import dev.philab.ir.IntType;
import dev.philab.ir.LocalValue;
import dev.philab.ir.Opcode;
import dev.philab.ir.Phi;
import dev.philab.ir.Use;
import dev.philab.ir.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Says what an address in a block is called at the end of one of its predecessors.
 *
 * <pre>
 * left:  %a4 = getelementptr i8, ptr %a, i64 4
 * join:  %p  = phi ptr [ %a, %left ], [ %b, %right ]
 *        %p4 = getelementptr i8, ptr %p, i64 4
 * </pre>
 *
 * <p>Towards {@code %left}, {@code %p} becomes {@code %a} and {@code %p4} becomes {@code %a4}.
 * Towards {@code %right}, {@code %p4} has no name: nothing is inserted.
 */
public final class PhiTranslation {
  private static final int MAX_DEPTH = 6;

  /** How many uses of an operand are searched for an address. One that comes later is not found. */
  private static final int MAX_USES = 200;

  private final BasicBlock block;
  private final BasicBlock predecessor;
  private final DominatorTree dominators;

  private PhiTranslation(BasicBlock block, BasicBlock predecessor, DominatorTree dominators) {
    this.block = block;
    this.predecessor = predecessor;
    this.dominators = dominators;
  }

  /**
   * The value at the end of {@code predecessor} that {@code address} will equal in {@code block}.
   * An address that is not computed in {@code block} is its own translation.
   */
  public static Optional<Value> translate(
      Value address, BasicBlock block, BasicBlock predecessor, DominatorTree dominators) {
    return Optional.ofNullable(
        new PhiTranslation(block, predecessor, dominators).translate(address, MAX_DEPTH));
  }

  /**
   * Like {@link #translate}, but an instruction that computes the translated address is preferred
   * to a simpler value. So {@code getelementptr %T, ptr %p, i64 0, i32 0} becomes the same {@code
   * getelementptr} of the incoming pointer, if there is one, and not that pointer. LLVM's {@code
   * PHITransAddr} gave this answer while the two had different pointer types.
   */
  public static Optional<Value> translateToExisting(
      Value address, BasicBlock block, BasicBlock predecessor, DominatorTree dominators) {
    if (address instanceof Phi phi && phi.block().equals(block)) {
      return phi.valueFrom(predecessor);
    }
    PhiTranslation translation = new PhiTranslation(block, predecessor, dominators);
    Value existing = null;
    if (address instanceof GetElementPtr gep && gep.block().equals(block)) {
      List<Value> operands = translation.translateOperands(gep, MAX_DEPTH);
      existing = operands == null ? null : translation.findAvailable(gep, operands);
    }
    return Optional.ofNullable(
        existing != null ? existing : translation.translate(address, MAX_DEPTH));
  }

  /** Whether a pointer plainly has one value for the whole of a call, whatever loops there are. */
  public static boolean isInvariant(Value pointer) {
    Value stripped = Pointers.stripCasts(pointer);
    if (!(stripped instanceof Instruction instruction) || instruction.block().isEntry()) {
      return true;
    }
    Value base =
        Pointers.isIndexing(instruction) && hasConstantIndices(instruction)
            ? Pointers.stripCasts(instruction.operand(0))
            : stripped;
    return !(base instanceof Instruction) || base instanceof Alloca;
  }

  private static boolean hasConstantIndices(Instruction gep) {
    for (int i = 1; i < gep.operandCount(); i++) {
      if (!(gep.operand(i) instanceof IntConstant)) {
        return false;
      }
    }
    return true;
  }

  private @Nullable Value translate(Value value, int depth) {
    if (!(value instanceof Instruction instruction) || !instruction.block().equals(block)) {
      return value;
    }
    if (instruction instanceof Phi phi) {
      return phi.valueFrom(predecessor).orElse(null);
    }
    boolean followed =
        instruction instanceof GetElementPtr
            || instruction instanceof Cast
            || (instruction.opcode() == Opcode.ADD
                && instruction.operand(1) instanceof IntConstant);
    List<Value> operands = followed && depth > 0 ? translateOperands(instruction, depth) : null;
    if (operands == null) {
      return null;
    }
    Value folded = fold(instruction, operands).orElse(null);
    return folded != null ? folded : findAvailable(instruction, operands);
  }

  private @Nullable List<Value> translateOperands(Instruction instruction, int depth) {
    List<Value> operands = new ArrayList<>(instruction.operandCount());
    for (int i = 0; i < instruction.operandCount(); i++) {
      Value translated = translate(instruction.operand(i), depth - 1);
      if (translated == null) {
        return null;
      }
      operands.add(translated);
    }
    return operands;
  }

  /** What the instruction gives with these operands, if that needs no instruction. */
  private static Optional<Value> fold(Instruction like, List<Value> operands) {
    Value first = operands.get(0);
    if (like instanceof GetElementPtr gep && gep.type().equals(first.type())) {
      List<Value> indices = operands.subList(1, operands.size());
      if (new Pointers.Indexing(gep.sourceType(), first, indices, gep.flags()).isZero()) {
        return Optional.of(first);
      }
      if (first instanceof Constant && operands.stream().allMatch(Constant.class::isInstance)) {
        List<Constant> constants = operands.stream().map(Constant.class::cast).toList();
        return Optional.of(
            new ConstantExpression(
                gep.opcode(), gep.type(), gep.flags(), constants, gep.sourceType(), ""));
      }
    }
    if (like.opcode() == Opcode.BITCAST && like.type().equals(first.type())) {
      return Optional.of(first);
    }
    if (!(first instanceof IntConstant number && like.type() instanceof IntType type)) {
      return Optional.empty();
    }
    return switch (like.opcode()) {
      case SEXT, TRUNC -> Optional.of(new IntConstant(type, number.value()));
      case ZEXT -> Optional.of(new IntConstant(type, number.unsigned()));
      case ADD ->
          Optional.of(
              new IntConstant(type, number.value().add(((IntConstant) operands.get(1)).value())));
      default -> Optional.empty();
    };
  }

  /**
   * An instruction that computes this and dominates the predecessor. It is a user of each operand,
   * so the next operand is tried only if one has too many uses.
   */
  private @Nullable Value findAvailable(Instruction like, List<Value> operands) {
    for (int i = 0; i < operands.size(); i++) {
      if (!(operands.get(i) instanceof LocalValue local)) {
        continue;
      }
      Use use = local.firstUse();
      for (int left = MAX_USES; use != null && left > 0; left--, use = use.nextUse()) {
        Instruction candidate = use.user();
        if (candidate.opcode() == like.opcode()
            && hasOperands(candidate, operands)
            && isSameOperation(candidate, like)
            && dominators.dominates(candidate.block(), predecessor)) {
          return candidate;
        }
      }
      if (use == null) {
        break;
      }
    }
    return null;
  }

  private static boolean hasOperands(Instruction instruction, List<Value> operands) {
    boolean same = instruction.operandCount() == operands.size();
    for (int i = operands.size() - 1; same && i >= 0; i--) {
      same = instruction.operand(i).equals(operands.get(i));
    }
    return same;
  }

  /** For two instructions with one opcode. */
  private static boolean isSameOperation(Instruction a, Instruction b) {
    return a.type().equals(b.type())
        // An index that promises not to wrap could be taken for another number than the original.
        && (a instanceof GetElementPtr || b.flags().containsAll(a.flags()))
        && (!(a instanceof GetElementPtr gep)
            || gep.sourceType().equals(((GetElementPtr) b).sourceType()));
  }
}
