package dev.philab.llvm;

import dev.philab.ir.AggregateConstant;
import dev.philab.ir.Constant;
import dev.philab.ir.ConstantExpression;
import dev.philab.ir.Function;
import dev.philab.ir.Global;
import dev.philab.ir.GlobalAlias;
import dev.philab.ir.GlobalProperties;
import dev.philab.ir.GlobalSymbol;
import dev.philab.ir.GlobalVariable;
import dev.philab.ir.IrModule;
import dev.philab.ir.Linkage;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** What opt did outside a body, on which the new body may rely. */
final class GlobalChanges {
  /** These only tell the linker and the back end what they may do. */
  private static final Set<String> HINTS =
      Set.of("dso_local", "dso_preemptable", "unnamed_addr", "local_unnamed_addr");

  private GlobalChanges() {}

  /**
   * Whether a body that is right beside one version of a global is right beside an earlier one,
   * given {@link #raiseAlignment}.
   *
   * @param after empty if opt has deleted it
   */
  static boolean isHarmless(Global before, Optional<Global> after) {
    if (after.isEmpty()) {
      return !(before instanceof GlobalVariable variable
          && variable.initializer() != null
          && variable.properties().linkage() == Linkage.EXTERNAL);
    }
    Global now = after.get();
    if (!qualifiers(before).equals(qualifiers(now))
        || (now.properties().linkage().isLocal() && !before.properties().linkage().isLocal())) {
      return false;
    } else if (before instanceof GlobalVariable old && now instanceof GlobalVariable variable) {
      return hasSameContents(old, variable);
    } else if (before instanceof Function old && now instanceof Function function) {
      return old.type().equals(function.type())
          && old.properties().alignment() >= function.properties().alignment()
          && (function.isDeclaration() || personality(old).equals(personality(function)));
    }
    return before instanceof GlobalAlias old
        && now instanceof GlobalAlias alias
        && isAlike(old.target(), alias.target());
  }

  /** Gives the module's variable the alignment that it has in opt's output, if that is greater. */
  static void raiseAlignment(IrModule module, GlobalVariable theirs) {
    GlobalVariable ours = module.variable(theirs.symbol()).orElse(null);
    if (ours == null || ours.properties().alignment() >= theirs.properties().alignment()) {
      return;
    }
    GlobalProperties old = ours.properties();
    List<GlobalProperties.Clause> clauses = new ArrayList<>(old.clauses());
    clauses.removeIf(clause -> clause.keyword().equals("align"));
    clauses.add(theirs.properties().clause("align").orElseThrow());
    module.put(
        new GlobalVariable(
            ours.symbol(),
            ours.valueType(),
            ours.isConstant(),
            ours.initializer(),
            new GlobalProperties(old.linkage(), old.qualifiers(), clauses, old.attachments()),
            ours.attributes()));
  }

  private static List<String> qualifiers(Global global) {
    return global.properties().qualifiers().stream().filter(each -> !HINTS.contains(each)).toList();
  }

  private static Optional<GlobalProperties.Clause> personality(Function function) {
    return function.properties().clause("personality");
  }

  private static boolean hasSameContents(GlobalVariable before, GlobalVariable after) {
    Constant old = before.initializer();
    Constant now = after.initializer();
    return before.valueType().equals(after.valueType())
        && before.isConstant() == after.isConstant()
        && (now == null || (old != null && isAlike(old, now)));
  }

  /** globalopt respells each constant expression, so only the globals in one are compared. */
  private static boolean isAlike(Constant one, Constant other) {
    if (one instanceof AggregateConstant && other instanceof AggregateConstant) {
      return one.type().equals(other.type())
          && IntStream.range(0, one.operands().size())
              .allMatch(i -> isAlike(one.operands().get(i), other.operands().get(i)));
    }
    return one instanceof ConstantExpression
        ? symbols(one).equals(symbols(other))
        : one.equals(other);
  }

  private static List<GlobalSymbol> symbols(Constant constant) {
    return GlobalUses.symbols(Constant.partsOf(constant).stream()).toList();
  }
}
