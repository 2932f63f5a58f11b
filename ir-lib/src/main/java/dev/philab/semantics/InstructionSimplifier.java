package dev.philab.semantics;

import dev.philab.internal.GraderHook;
import dev.philab.ir.BasicBlock;
import dev.philab.ir.Call;
import dev.philab.ir.Constant;
import dev.philab.ir.GetElementPtr;
import dev.philab.ir.Instruction;
import dev.philab.ir.IrModule;
import dev.philab.ir.Load;
import dev.philab.ir.Opcode;
import dev.philab.ir.Phi;
import dev.philab.ir.SimpleType;
import dev.philab.ir.SpecialConstant;
import dev.philab.ir.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Finds a value that is there already and may take the place of an instruction: a constant, an
 * operand, or an operand of an operand. It changes nothing, and makes no instruction.
 *
 * <p>The value <i>refines</i> the instruction: it gives one of the results that the instruction
 * could give. So a rule may choose any number for an undef, and any value for poison, but must not
 * bring in poison where there was none.
 *
 * <p>It follows operands for a few steps and reads no edge, so it can be asked in unreachable code
 * and while the CFG is being edited. Each PHI must have the entries of all values that can reach
 * it.
 *
 * <p><b>Paper:</b> none. Lee et al., "Taming Undefined Behavior in LLVM" (2017), explains the rules
 * for undef and poison.
 *
 * <p><b>LLVM:</b> {@code simplifyInstruction} and {@code simplifyInstructionWithOperands}.
 *
 * <p><b>Ours differs</b> in having only the common rules, in trying no reassociation, and in using
 * no branch or {@code llvm.assume}.
 */
public final class InstructionSimplifier {
  /**
   * An answer. The instruction may have effects as well, so its caller must decide whether it goes.
   *
   * @param value never the instruction itself
   * @param rule why the value will do, as a clause
   */
  public record Simplified(Value value, String rule) {}

  private final IrModule module;
  private final BiPredicate<Value, BasicBlock> isAvailable;
  private final ConstantFolder folder;
  private final PointerFacts pointers;

  /**
   * For instructions of this module.
   *
   * @param isAvailable whether a value is defined on each path into a block. It is asked only about
   *     a PHI with an undefined entry, and false is always safe.
   */
  public InstructionSimplifier(IrModule module, BiPredicate<Value, BasicBlock> isAvailable) {
    this.module = module;
    this.isAvailable = isAvailable;
    this.folder = new ConstantFolder(module);
    this.pointers = new PointerFacts(module);
  }

  public Optional<Simplified> simplify(Instruction instruction) {
    return hasNoRule(instruction)
        ? Optional.empty()
        : simplify(instruction, instruction.operands());
  }

  /** Why a rule that seems to fit the instruction would be wrong, as a clause, if there is one. */
  public Optional<String> whyKept(Instruction instruction) {
    List<String> refusals = new ArrayList<>();
    SimplifyQuery query =
        new SimplifyQuery(instruction, instruction.operands(), module, refusals::add);
    return answer(query).isPresent() ? Optional.empty() : refusals.stream().findFirst();
  }

  /** Most instructions of real code are turned away here, before a query is made. */
  private static boolean hasNoRule(Instruction instruction) {
    return switch (instruction.opcode()) {
      case ALLOCA, STORE -> true;
      case LOAD -> !(((Load) instruction).address() instanceof Constant);
      case CALL -> ((Call) instruction).intrinsic().isEmpty();
      case GETELEMENTPTR -> isPlainStep((GetElementPtr) instruction);
      default -> false;
    };
  }

  private static boolean isPlainStep(GetElementPtr address) {
    for (int i = 1; i < address.operandCount(); i++) {
      if (ValuePatterns.isPoison(address.operand(i))) {
        return false;
      }
    }
    return !(address.base() instanceof Constant) && !address.hasZeroIndices();
  }

  /** As if the instruction had these operands. */
  public Optional<Simplified> simplify(Instruction instruction, List<? extends Value> operands) {
    return answer(new SimplifyQuery(instruction, operands, module, unused -> {}));
  }

  private Optional<Simplified> answer(SimplifyQuery query) {
    GraderHook.REWRITE.announce("");
    Instruction instruction = query.instruction();
    // A musttail call must be what the next instruction returns.
    if (!instruction.hasResult()
        || instruction.isTerminator()
        || (instruction instanceof Call call && call.isMustTail())) {
      return Optional.empty();
    }
    Simplified found = folded(query);
    found = found != null ? found : byIdentity(query);
    boolean isUsable =
        found != null
            && !(found.value() instanceof Constant && found.value().type() == SimpleType.X86_AMX)
            // In unreachable code, %x = add %x, 0 is valid.
            && !found.value().equals(instruction);
    return isUsable ? Optional.ofNullable(found) : Optional.empty();
  }

  private @Nullable Simplified folded(SimplifyQuery query) {
    Instruction instruction = query.instruction();
    if (instruction instanceof GetElementPtr address) {
      return address(address, query);
    }
    String rule =
        instruction instanceof Load ? "it reads a constant" : "its operands are constants";
    Constant result =
        instruction instanceof Phi ? null : folder.fold(instruction, query.operands()).orElse(null);
    return result == null ? null : new Simplified(result, rule);
  }

  private @Nullable Simplified address(GetElementPtr address, SimplifyQuery query) {
    Value base = query.operand(0);
    if (base.type().equals(address.type()) && hasZeroIndices(query)) {
      return new Simplified(base, "it adds nothing to that address");
    } else if (!(base instanceof Constant)) {
      return null;
    }
    return folder
        .fold(address, query.operands())
        .or(() -> pointers.constantAddress(address, query.operands()))
        .map(value -> new Simplified(value, "its operands are constants"))
        .orElse(null);
  }

  private static boolean hasZeroIndices(SimplifyQuery query) {
    for (int i = 1; i < query.operands().size(); i++) {
      if (!SpecialConstant.isZero(query.operand(i))) {
        return false;
      }
    }
    return true;
  }

  private static boolean hasPoisonOperand(SimplifyQuery query) {
    for (int i = 0; i < query.operands().size(); i++) {
      if (ValuePatterns.isPoison(query.operand(i))) {
        return true;
      }
    }
    return false;
  }

  private @Nullable Simplified byIdentity(SimplifyQuery query) {
    Opcode opcode = query.opcode();
    if (passesOnPoison(opcode) && hasPoisonOperand(query)) {
      return query.poison("an operand is poison");
    }
    return switch (opcode) {
      case ADD, SUB, MUL, UDIV, SDIV, UREM, SREM, SHL, LSHR, ASHR ->
          new ArithmeticIdentities(query).simplify();
      case AND, OR, XOR -> new LogicIdentities(query).simplify();
      case FADD, FSUB, FMUL, FDIV, FNEG, FCMP -> new FloatIdentities(query).simplify();
      case ICMP -> new CompareIdentities(query, pointers).simplify();
      case PHI -> new ChoiceIdentities(query).phi(isAvailable);
      case SELECT -> new ChoiceIdentities(query).select();
      case FREEZE -> new ChoiceIdentities(query).freeze();
      case EXTRACTVALUE -> new ConversionIdentities(query).extractValue();
      case INSERTVALUE -> new ConversionIdentities(query).insertValue();
      case EXTRACTELEMENT -> new ConversionIdentities(query).extractElement();
      case CALL -> new IntrinsicIdentities(query).simplify();
      default -> opcode.isCast() ? new ConversionIdentities(query).cast() : null;
    };
  }

  private static boolean passesOnPoison(Opcode opcode) {
    return switch (opcode) {
      case ICMP, FCMP, FNEG, GETELEMENTPTR, EXTRACTVALUE, EXTRACTELEMENT -> true;
      default -> opcode.isBinary() || opcode.isCast();
    };
  }
}
