package dev.philab.experiment;

import dev.philab.ir.Argument;
import dev.philab.ir.Call;
import dev.philab.ir.FloatConstant;
import dev.philab.ir.Function;
import dev.philab.ir.GlobalSymbol;
import dev.philab.ir.IntConstant;
import dev.philab.ir.IrModule;
import dev.philab.ir.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Finds the parameters of an internal function that a pass such as {@code ipsccp} has replaced by
 * the constant that every caller passes. The two versions need agree only on that constant.
 */
final class PropagatedArguments {
  private PropagatedArguments() {}

  /** The constants by the number of their parameter, as an input spells them. */
  static Map<Integer, String> of(IrModule module, IrModule other, Function before) {
    Function after = other.function(before.toString());
    if (!before.properties().linkage().isLocal()) {
      return Map.of();
    }
    List<Call> calls =
        module.functions().stream()
            .flatMap(function -> function.instructions().stream())
            .filter(each -> each instanceof Call call && call.callee().equals(before.symbol()))
            .map(Call.class::cast)
            .filter(call -> call.signature().type().equals(before.type()))
            .toList();
    Map<Integer, String> constants = new HashMap<>();
    for (Argument parameter : before.arguments()) {
      List<Value> passed =
          calls.stream()
              .map(call -> call.argument(parameter.index()))
              .filter(value -> !value.equals(parameter))
              .distinct()
              .toList();
      if (after.argument(parameter.index()).users().isEmpty() && passed.size() == 1) {
        Value only = passed.get(0);
        if (only instanceof IntConstant
            || (only instanceof GlobalSymbol symbol && other.global(symbol).isPresent())) {
          constants.put(parameter.index(), only.reference());
        } else if (only instanceof FloatConstant number && Mentions.isPlain(number.type())) {
          constants.put(parameter.index(), Numbers.spell(number.doubleValue()));
        }
      }
    }
    return constants;
  }
}
