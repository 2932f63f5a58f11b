package dev.philab.verify;

import dev.philab.ir.BasicBlock;
import dev.philab.ir.BlockAddress;
import dev.philab.ir.Call;
import dev.philab.ir.Cast;
import dev.philab.ir.Constant;
import dev.philab.ir.ConstantExpression;
import dev.philab.ir.Function;
import dev.philab.ir.GlobalSymbol;
import dev.philab.ir.InlineAsm;
import dev.philab.ir.Instruction;
import dev.philab.ir.IntConstant;
import dev.philab.ir.IrModule;
import dev.philab.ir.LocalValue;
import dev.philab.ir.SimpleType;
import dev.philab.ir.SpecialConstant;
import dev.philab.ir.Type;
import dev.philab.ir.Use;
import dev.philab.ir.Value;
import java.util.List;
import java.util.Optional;

/** The constants among an instruction's operands name what exists, and may be used as values. */
final class ConstantRules {
  private ConstantRules() {}

  static void check(IrModule module, Instruction user, Faults faults) {
    for (int i = 0; i < user.operandCount(); i++) {
      Value operand = user.operand(i);
      if (operand instanceof LocalValue || operand instanceof IntConstant) {
        continue;
      }
      Constant constant = (Constant) operand;
      // An intrinsic needs no declaration.
      boolean isCallee = user instanceof Call && i == user.operandCount() - 1;
      if (isCallee && (constant instanceof InlineAsm || CallRules.isIntrinsic(constant))) {
        continue;
      }
      Use use = user.use(i);
      if (isOnlyCallable(module, constant) && !isInBundle(use)) {
        faults.at(use, constant.reference() + " has no address; it can only be called");
      }
      checkParts(module, constant, use, faults);
    }
  }

  private static void checkParts(IrModule module, Constant constant, Use use, Faults faults) {
    Optional<String> problem = problem(module, use.user().function(), constant);
    if (problem.isPresent()) {
      faults.at(use, problem.get());
    }
    List<Constant> parts = constant.operands();
    for (int i = 0; i < parts.size(); i++) {
      checkParts(module, parts.get(i), use, faults);
    }
  }

  static boolean isOnlyCallable(IrModule module, Constant constant) {
    return constant instanceof InlineAsm
        || (CallRules.isIntrinsic(constant) && module.function(constant).isPresent());
  }

  private static boolean isInBundle(Use use) {
    return use.user() instanceof Call call && use.index() >= call.argumentCount();
  }

  private static Optional<String> problem(IrModule module, Function user, Constant constant) {
    if (constant instanceof GlobalSymbol symbol && module.global(symbol).isEmpty()) {
      return Optional.of(symbol.reference() + " is neither defined nor declared in this module");
    }
    if (constant.type() == SimpleType.X86_AMX && SpecialConstant.isZero(constant)) {
      return Optional.of("x86_amx has no zeroinitializer");
    }
    if (constant instanceof BlockAddress address) {
      return address
          .blockIn(module, user)
          .filter(BasicBlock::isEntry)
          .map(entry -> "the address of the entry block " + entry + " cannot be taken");
    }
    if (constant instanceof ConstantExpression cast && cast.opcode().isCast()) {
      Type from = cast.operands().get(0).type();
      if (!Cast.isValid(cast.opcode(), from, cast.type())) {
        return Optional.of(cast.opcode() + " cannot convert " + from + " to " + cast.type());
      }
    }
    return Optional.empty();
  }
}
