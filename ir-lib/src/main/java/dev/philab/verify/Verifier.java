package dev.philab.verify;

import dev.philab.analysis.DominatorTree;
import dev.philab.analysis.FlowGraph;
import dev.philab.ir.BasicBlock;
import dev.philab.ir.Function;
import dev.philab.ir.Instruction;
import dev.philab.ir.IrModule;
import dev.philab.support.Interrupts;
import dev.philab.text.IrParser;
import dev.philab.text.ParsedModule;
import dev.philab.text.SyntaxException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Checks function bodies against LLVM's rules for SSA form, control flow, operand types and
 * exception handling. It takes time close to linear in their size.
 *
 * <p>It does not check metadata, most attributes, the signatures of intrinsics, or globals other
 * than functions. No analysis here relies on those being valid.
 */
public final class Verifier {
  private static final Comparator<Fault> TEXT_ORDER =
      Comparator.<Fault>comparingInt(fault -> fault.block().map(BasicBlock::index).orElse(-1))
          .thenComparingInt(fault -> fault.instruction().map(Instruction::index).orElse(-1));

  private Verifier() {}

  /** The faults of all functions, in the order of the text. A valid module has none. */
  public static List<Fault> verify(IrModule module) {
    return module.functions().stream()
        .flatMap(function -> verify(module, function).stream())
        .toList();
  }

  /** The faults of one function, in the order of the text. */
  public static List<Fault> verify(IrModule module, Function function) {
    Faults faults = new Faults(function, Fault.Kind.OPERAND, new ArrayList<>());
    CallRules.checkHeader(faults);
    if (!function.isDeclaration()) {
      checkBody(module, FlowGraph.of(function), faults);
    }
    return faults.all().stream().sorted(TEXT_ORDER).toList();
  }

  /**
   * One pass for all rules, since most of the time goes into fetching the instructions from memory.
   */
  private static void checkBody(IrModule module, FlowGraph graph, Faults faults) {
    BlockRules structure = new BlockRules(faults.of(Fault.Kind.STRUCTURE));
    PhiRules phis = new PhiRules(graph, faults.of(Fault.Kind.PHI));
    DominanceRules dominance =
        new DominanceRules(DominatorTree.of(graph), faults.of(Fault.Kind.DOMINANCE));
    ExceptionRules exceptions = new ExceptionRules(faults.of(Fault.Kind.EXCEPTION));
    TypeRules types = new TypeRules(module, faults);
    structure.checkEntry(graph.function().entry());
    for (BasicBlock block : graph.blocks()) {
      structure.check(block);
      phis.check(block);
      for (Instruction instruction : block.instructions()) {
        Interrupts.poll();
        dominance.check(instruction);
        exceptions.check(instruction);
        types.check(instruction);
        ConstantRules.check(module, instruction, faults);
      }
    }
  }

  /**
   * Reads a module that must be valid.
   *
   * @throws SyntaxException if the text cannot be read
   * @throws InvalidIrException if it breaks a rule
   */
  public static IrModule parse(String text) {
    return requireValid(IrParser.read(text), "");
  }

  /**
   * The module that was read, if it is valid.
   *
   * @param sourceName what the message calls the text, such as a file's name; may be empty
   * @throws InvalidIrException with the line and column of each fault, if it is not
   */
  public static IrModule requireValid(ParsedModule source, String sourceName) {
    throwIfAny(verify(source.module()), fault -> fault.render(source, sourceName));
    return source.module();
  }

  /**
   * Does nothing, unless the function is broken.
   *
   * @throws InvalidIrException with the block and instruction of each fault, if it is
   */
  public static void requireValid(IrModule module, Function function) {
    throwIfAny(verify(module, function), fault -> fault.render(module));
  }

  private static void throwIfAny(
      List<Fault> faults, java.util.function.Function<Fault, String> render) {
    if (!faults.isEmpty()) {
      throw new InvalidIrException(faults, render);
    }
  }
}
