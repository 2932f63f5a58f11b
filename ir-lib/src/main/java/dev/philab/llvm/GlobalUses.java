package dev.philab.llvm;

import dev.philab.ir.Constant;
import dev.philab.ir.Function;
import dev.philab.ir.Global;
import dev.philab.ir.GlobalAlias;
import dev.philab.ir.GlobalSymbol;
import dev.philab.ir.GlobalVariable;
import dev.philab.ir.IrModule;
import dev.philab.ir.Value;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.stream.Stream;

/** The globals that a body names, and those that it leads to. */
final class GlobalUses {
  private GlobalUses() {}

  /** The constants in a body, an initializer or the target of an alias, with their parts. */
  static Stream<Constant> constants(Global global) {
    Stream<? extends Value> operands = Stream.empty();
    if (global instanceof Function function) {
      operands = function.instructions().stream().flatMap(each -> each.operands().stream());
    } else if (global instanceof GlobalVariable variable) {
      operands = Stream.ofNullable(variable.initializer());
    } else if (global instanceof GlobalAlias alias) {
      operands = Stream.of(alias.target());
    }
    return operands.flatMap(operand -> Constant.partsOf(operand).stream());
  }

  static Stream<GlobalSymbol> named(Global global) {
    return symbols(constants(global));
  }

  static Stream<GlobalSymbol> symbols(Stream<Constant> constants) {
    return constants.filter(GlobalSymbol.class::isInstance).map(GlobalSymbol.class::cast);
  }

  /** What a global names, what those name in turn, and so on. */
  static Set<GlobalSymbol> reached(IrModule module, Global start) {
    Set<GlobalSymbol> found = new LinkedHashSet<>();
    Deque<GlobalSymbol> pending = new ArrayDeque<>(named(start).toList());
    while (!pending.isEmpty()) {
      GlobalSymbol symbol = pending.remove();
      if (found.add(symbol)) {
        module.global(symbol).ifPresent(global -> named(global).forEach(pending::add));
      }
    }
    return found;
  }
}
