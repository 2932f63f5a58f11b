package dev.philab.sketch;

import static java.util.Objects.requireNonNull;

import dev.philab.internal.Spelling;
import dev.philab.ir.Argument;
import dev.philab.ir.BasicBlock;
import dev.philab.ir.Function;
import dev.philab.ir.FunctionType;
import dev.philab.ir.IntConstant;
import dev.philab.ir.IntType;
import dev.philab.ir.IrBuilder;
import dev.philab.ir.IrModule;
import dev.philab.ir.PointerType;
import dev.philab.ir.SimpleType;
import dev.philab.ir.Switch;
import dev.philab.ir.Type;
import dev.philab.ir.Value;
import dev.philab.support.Interrupts;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Builds the function for a parsed sketch: its signature, its blocks and the edges between them.
 */
final class FunctionLowering {
  /** Each is compared with every block that nothing leads to, so their number is bounded. */
  private static final int MAX_SUSPECT_TARGETS = 20;

  private final Program program;
  private final IrModule module = new IrModule();
  private final Function function;
  private final NameSupply names = new NameSupply();
  private final Map<String, BasicBlock> blocks = new LinkedHashMap<>();
  private final List<String> notes = new ArrayList<>();

  /** The arguments that decide branches without a condition, in the order of those branches. */
  private final Deque<Argument> deciders;

  FunctionLowering(String name, Program program) {
    this.program = program;
    this.function = module.addFunction(name, signature(name, program));
    this.deciders =
        function.arguments().stream()
            .skip(program.arguments.size())
            .collect(Collectors.toCollection(ArrayDeque::new));
  }

  private static FunctionType signature(String name, Program program) {
    List<Type> parameters = new ArrayList<>();
    for (String argument : program.arguments) {
      parameters.add(program.pointers.contains(argument) ? PointerType.PTR : IntType.I32);
    }
    boolean hasResult = program.valuedFunctions.contains(name);
    for (Program.Block block : program.blocks.values()) {
      hasResult |= block.ending() instanceof Program.Return exit && exit.value().isPresent();
      if (block.ending() instanceof Program.Jump jump && jump.targets().size() > 1) {
        parameters.add(jump.targets().size() == 2 ? IntType.I1 : IntType.I32);
      }
    }
    return new FunctionType(hasResult ? IntType.I32 : SimpleType.VOID, parameters, false);
  }

  Sketch sketch() {
    Set<String> targets = new LinkedHashSet<>();
    for (Program.Block block : program.blocks.values()) {
      block.ending().targets().forEach(target -> targets.add(target.text()));
    }
    addBlocks(targets);
    BasicBlock first = function.entry();
    if (targets.contains(program.blocks.keySet().iterator().next())) {
      function.addBlock(names.fresh(blocks.containsKey("entry") ? "start" : "entry")).moveToFront();
      notes.add(
          "%s is branched to, which LLVM forbids for an entry block, so %s comes before it."
              .formatted(first, function.entry()));
    }
    Scope scope = new Scope(program, module, function, names);
    if (!first.isEntry()) {
      IrBuilder.atEnd(function.entry()).branch(first);
    }
    blocks.forEach(
        (label, block) -> {
          Interrupts.poll();
          lower(program.blocks.get(label), new BlockLowering(scope, names, block));
        });
    noteMisspeltTargets(targets);
    return new Sketch(module, function, notes);
  }

  private void addBlocks(Set<String> targets) {
    Set<String> labels = new LinkedHashSet<>(program.blocks.keySet());
    labels.addAll(targets);
    names.reserve(labels);
    names.reserve(program.variables);
    names.reserve(program.arguments);
    for (String label : labels) {
      // LLVM's numbered blocks must rise through the text, which those of a drawing seldom do.
      boolean isNumber = Character.isDigit(label.charAt(0));
      blocks.put(label, function.addBlock(isNumber ? names.fresh("B" + label) : label));
    }
    for (Map.Entry<String, BasicBlock> block : blocks.entrySet()) {
      if (!block.getValue().name().equals(block.getKey())) {
        notes.add("Numbered blocks get a B: %s is %s.".formatted(block.getKey(), block.getValue()));
        break;
      }
    }
  }

  /** A block that is only mentioned returns, so a slip in a label would go unnoticed. */
  private void noteMisspeltTargets(Set<String> targets) {
    List<String> unreached =
        program.blocks.keySet().stream().skip(1).filter(name -> !targets.contains(name)).toList();
    List<String> suspects =
        targets.stream()
            .filter(target -> !program.blocks.containsKey(target) && target.length() > 2)
            .limit(MAX_SUSPECT_TARGETS)
            .toList();
    for (String target : suspects) {
      Interrupts.poll();
      String hint = Spelling.hint(target, unreached);
      if (!hint.isEmpty()) {
        notes.add("'" + target + "' has no line, so it returns" + hint);
      }
    }
  }

  private void lower(Program.@Nullable Block source, BlockLowering code) {
    if (source == null) {
      exit(Optional.empty(), code);
      return;
    }
    source.statements().forEach(code::statement);
    Program.Ending ending = source.ending();
    List<BasicBlock> targets =
        ending.targets().stream().map(target -> requireNonNull(blocks.get(target.text()))).toList();
    if (ending instanceof Program.Return exit) {
      exit(exit.value(), code);
    } else if (ending instanceof Program.Test test) {
      code.branch(test.condition(), targets.get(0), targets.get(1));
    } else if (ending instanceof Program.Dispatch dispatch) {
      dispatch(code.integer(dispatch.index(), ""), targets, code);
    } else if (targets.size() == 1) {
      code.build().branch(targets.get(0));
    } else {
      Argument decider = deciders.remove();
      String block = requireNonNull(blocks.get(source.label().text())).name();
      decider.setName(names.fresh(block + (targets.size() == 2 ? ".cond" : ".case")));
      if (targets.size() == 2) {
        code.build().branch(decider, targets.get(0), targets.get(1));
      } else {
        dispatch(decider, targets, code);
      }
    }
  }

  /** The first target is the default, so that the successors are in the order of the text. */
  private static void dispatch(Value index, List<BasicBlock> targets, BlockLowering code) {
    Switch choice = code.build().switchOn(index, targets.get(0));
    for (int i = 1; i < targets.size(); i++) {
      choice.addCase(IntConstant.i32(i), targets.get(i));
    }
  }

  private void exit(Optional<Expression> result, BlockLowering code) {
    if (function.type().result() == SimpleType.VOID) {
      code.build().retVoid();
    } else {
      Value value = code.integer(result.orElse(new Expression.Literal(0)), "");
      code.build().ret(value);
    }
  }
}
