package dev.philab.experiment;

import dev.philab.ir.Call;
import dev.philab.ir.Constant;
import dev.philab.ir.Function;
import dev.philab.ir.Instruction;
import dev.philab.ir.IrModule;
import dev.philab.ir.Load;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Finds the functions through which other modules can change the internal variables that a function
 * uses. An input may not simply set such a variable, since a pass that sees the whole module may
 * rely on which values are ever stored there. It calls one of these instead.
 */
final class Writers {
  private static final int MAX_WRITERS = 4;

  private Writers() {}

  /** The first few, beginning with the function itself if it is one. */
  static List<Function> of(IrModule module, IrModule other, Function function) {
    Set<Constant> variables =
        constants(module, function, instruction -> true)
            .filter(
                constant ->
                    module
                        .variable(constant)
                        .filter(each -> each.properties().linkage().isLocal() && !each.isConstant())
                        .isPresent())
            .collect(Collectors.toSet());
    if (variables.isEmpty() || function.name().equals("main")) {
      return List.of();
    }
    return Stream.concat(Stream.of(function), module.functions().stream())
        .distinct()
        .filter(each -> isEntryPoint(each) && !each.name().equals("main"))
        .filter(
            each ->
                other
                    .function(each.symbol())
                    .filter(twin -> isEntryPoint(twin) && twin.type().equals(each.type()))
                    .isPresent())
        .filter(
            each ->
                constants(module, each, instruction -> !(instruction instanceof Load))
                    .anyMatch(variables::contains))
        .limit(MAX_WRITERS)
        .toList();
  }

  /** One that calls nothing cannot be in progress, so to call it back breaks no norecurse. */
  static boolean isLeaf(Function function) {
    return function.instructions().stream()
        .noneMatch(each -> each instanceof Call call && !call.callsIntrinsic());
  }

  private static boolean isEntryPoint(Function function) {
    return !function.isDeclaration()
        && !function.properties().linkage().isLocal()
        && function.type().parameters().stream().allMatch(Mentions::isPlain);
  }

  private static Stream<Constant> constants(
      IrModule module, Function function, Predicate<Instruction> counts) {
    return Mentions.reachable(module, function).stream()
        .flatMap(body -> body.instructions().stream())
        .filter(counts)
        .flatMap(instruction -> instruction.operands().stream())
        .flatMap(operand -> Constant.partsOf(operand).stream());
  }
}
