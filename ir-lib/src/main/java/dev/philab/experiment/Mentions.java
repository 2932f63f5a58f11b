package dev.philab.experiment;

import dev.philab.ir.ArrayType;
import dev.philab.ir.Call;
import dev.philab.ir.Constant;
import dev.philab.ir.FloatConstant;
import dev.philab.ir.FloatType;
import dev.philab.ir.Function;
import dev.philab.ir.GlobalSymbol;
import dev.philab.ir.GlobalVariable;
import dev.philab.ir.Instruction;
import dev.philab.ir.IntConstant;
import dev.philab.ir.IntType;
import dev.philab.ir.Intrinsic;
import dev.philab.ir.IrModule;
import dev.philab.ir.PointerType;
import dev.philab.ir.StructType;
import dev.philab.ir.Type;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * What two versions of a function, and the functions that they call, refer to.
 *
 * @param bodies those of the first version's module
 * @param variables those that may hold anything when the function is called
 * @param functions those that both modules have
 */
record Mentions(
    List<Function> bodies,
    List<BigInteger> integers,
    List<Double> reals,
    List<GlobalVariable> variables,
    List<Function> functions) {
  static final int MAX_GLOBAL_BYTES = 256;

  private static final int MAX_BODIES = 64;

  static Mentions of(IrModule module, IrModule other, Function function) {
    List<Function> bodies = reachable(module, function);
    List<Constant> constants =
        Stream.concat(
                Stream.of(function, other.function(function.toString())), bodies.stream().skip(1))
            .flatMap(body -> body.instructions().stream())
            .flatMap(instruction -> instruction.operands().stream())
            .flatMap(operand -> Constant.partsOf(operand).stream())
            .toList();
    List<Constant> symbols =
        constants.stream().filter(GlobalSymbol.class::isInstance).distinct().toList();
    return new Mentions(
        bodies,
        constants.stream()
            .filter(IntConstant.class::isInstance)
            .map(each -> ((IntConstant) each).value())
            .toList(),
        constants.stream()
            .filter(
                each -> each instanceof FloatConstant number && number.type().bits() <= Double.SIZE)
            .map(each -> ((FloatConstant) each).doubleValue())
            .toList(),
        symbols.stream()
            .flatMap(symbol -> module.variable(symbol).stream())
            .filter(variable -> isFree(module, other, variable))
            .toList(),
        symbols.stream()
            .filter(symbol -> other.function(symbol).isPresent())
            .flatMap(symbol -> module.function(symbol).stream())
            .filter(each -> !Intrinsic.isReserved(each.name()))
            .toList());
  }

  static List<Function> reachable(IrModule module, Function root) {
    List<Function> bodies = new ArrayList<>(List.of(root));
    for (int i = 0; i < bodies.size(); i++) {
      for (Instruction instruction : bodies.get(i).instructions()) {
        if (instruction instanceof Call call && bodies.size() < MAX_BODIES) {
          module
              .function(call.callee())
              .filter(callee -> !callee.isDeclaration() && !bodies.contains(callee))
              .ifPresent(bodies::add);
        }
      }
    }
    return bodies;
  }

  /** Whether other modules may have put anything into a variable, or have replaced it. */
  private static boolean isFree(IrModule module, IrModule other, GlobalVariable variable) {
    Predicate<GlobalVariable> isOpen =
        each ->
            !each.properties().linkage().isLocal()
                && (!each.isConstant()
                    || each.initializer() == null
                    || each.properties().linkage().isInterposable());
    return isOpen.test(variable)
        && !variable.name().matches("std(out|err)")
        && isPlain(variable.valueType())
        && module.dataLayout().allocSize(variable.valueType()) > 0
        && other
            .variable(variable.symbol())
            .filter(isOpen)
            .filter(twin -> twin.valueType().equals(variable.valueType()))
            .isPresent();
  }

  /** Whether an input can spell the values of a type. */
  static boolean isPlain(Type type) {
    if (type instanceof StructType struct) {
      return struct.isSized() && struct.fields().stream().allMatch(Mentions::isPlain);
    } else if (type instanceof ArrayType array) {
      return isPlain(array.element());
    }
    return !type.isScalable()
        && (type.scalar() instanceof IntType
            || type.scalar() instanceof PointerType
            || (type.scalar() instanceof FloatType format && format.bits() <= Double.SIZE));
  }
}
