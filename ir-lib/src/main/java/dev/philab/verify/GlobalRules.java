package dev.philab.verify;

import dev.philab.ir.AggregateConstant;
import dev.philab.ir.ArrayType;
import dev.philab.ir.Constant;
import dev.philab.ir.Function;
import dev.philab.ir.Global;
import dev.philab.ir.GlobalAlias;
import dev.philab.ir.GlobalProperties;
import dev.philab.ir.GlobalSymbol;
import dev.philab.ir.GlobalVariable;
import dev.philab.ir.IrModule;
import dev.philab.ir.Linkage;
import dev.philab.ir.SimpleType;
import dev.philab.ir.SpecialConstant;
import dev.philab.ir.SplatConstant;
import dev.philab.ir.StringConstant;
import java.util.Optional;
import java.util.stream.Stream;

/** What LLVM asks of a global's linkage, initializer and target. */
final class GlobalRules {
  private GlobalRules() {}

  static Optional<String> problem(IrModule module, Global global) {
    GlobalProperties properties = global.properties();
    Linkage linkage = properties.linkage();
    if (linkage.isLocal()
        && (properties.qualifiers().contains("hidden")
            || properties.qualifiers().contains("protected"))) {
      return Optional.of("a global that is " + linkage + " cannot be hidden or protected");
    }
    if (global instanceof GlobalVariable tile && tile.valueType() == SimpleType.X86_AMX) {
      return Optional.of("no variable can hold an x86_amx");
    }
    if (isDeclaration(global)) {
      return Stream.of("comdat", "personality")
          .filter(keyword -> properties.clause(keyword).isPresent())
          .map(keyword -> "a declaration cannot have a " + keyword)
          .findFirst();
    }
    if (global instanceof GlobalAlias alias
        && alias.target() instanceof GlobalSymbol target
        && module.global(target).filter(GlobalRules::isDeclaration).isPresent()) {
      return Optional.of(
          "this " + alias.kind() + " leads to " + target + ", which must be defined");
    }
    if (!(global instanceof GlobalVariable variable)) {
      return Optional.empty();
    }
    Optional<String> problem = problem(variable);
    Constant initializer = variable.initializer();
    return problem.isPresent() || initializer == null ? problem : problemIn(module, initializer);
  }

  private static Optional<String> problemIn(IrModule module, Constant constant) {
    if (ConstantRules.isOnlyCallable(module, constant)) {
      return Optional.of(constant.reference() + " has no address; it can only be called");
    }
    for (Constant part : constant.operands()) {
      Optional<String> problem = problemIn(module, part);
      if (problem.isPresent()) {
        return problem;
      }
    }
    return Optional.empty();
  }

  private static Optional<String> problem(GlobalVariable variable) {
    Linkage linkage = variable.properties().linkage();
    if (!variable.valueType().isSized()) {
      return Optional.of(
          "a variable needs a type with a size, and " + variable.valueType() + " has none");
    }
    if (linkage == Linkage.APPENDING && !(variable.valueType() instanceof ArrayType)) {
      return Optional.of("an appending variable must be an array");
    }
    Constant first = variable.initializer();
    if (linkage == Linkage.COMMON && (variable.isConstant() || (first != null && !isZero(first)))) {
      return Optional.of("a common variable must be 'global' and start as zero");
    }
    return Optional.empty();
  }

  private static boolean isZero(Constant constant) {
    if (constant instanceof AggregateConstant || constant instanceof SplatConstant) {
      return constant.operands().stream().allMatch(GlobalRules::isZero);
    }
    return constant instanceof StringConstant string
        ? string.reference().replace("\\00", "").equals("c\"\"")
        : SpecialConstant.isZero(constant);
  }

  private static boolean isDeclaration(Global global) {
    return global instanceof Function function
        ? function.isDeclaration()
        : global instanceof GlobalVariable variable && variable.initializer() == null;
  }
}
