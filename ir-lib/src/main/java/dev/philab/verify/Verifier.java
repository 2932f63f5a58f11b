package dev.philab.verify;

import dev.philab.ir.Alloca;
import dev.philab.ir.BasicBlock;
import dev.philab.ir.Call;
import dev.philab.ir.Function;
import dev.philab.ir.Global;
import dev.philab.ir.Instruction;
import dev.philab.ir.Intrinsic;
import dev.philab.ir.IrModule;
import dev.philab.ir.Phi;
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
 * <p>It also checks calls of each {@link Intrinsic}, where attributes stand, convergence tokens,
 * and the metadata that must fit its instruction. It does not check debug information, the inside
 * of other metadata, the constraints of inline assembly, or {@linkplain #uncheckedIntrinsics other
 * intrinsics}.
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
      checkBody(module, function, faults);
    }
    faults.all().sort(TEXT_ORDER);
    return List.copyOf(faults.all());
  }

  /**
   * What is wrong outside the functions' headers and bodies, one line each. No pass or edit changes
   * that, so it is enough to ask once a text is read.
   */
  public static List<String> verifyGlobals(IrModule module) {
    List<String> problems = new ArrayList<>();
    for (Global global : module.globals()) {
      GlobalRules.problem(module, global)
          .ifPresent(cause -> problems.add(global.symbol() + ": " + cause));
    }
    return List.copyOf(problems);
  }

  /** The intrinsics that these functions call and whose signatures are not known here. */
  public static List<String> uncheckedIntrinsics(List<Function> functions) {
    return functions.stream()
        .flatMap(function -> function.instructions().stream())
        .filter(each -> each instanceof Call call && CallRules.isIntrinsic(call.callee()))
        .map(call -> ((Call) call).calleeName())
        .distinct()
        .filter(name -> Intrinsic.named(name).isEmpty())
        .toList();
  }

  /**
   * One pass for all rules, since most of the time goes into fetching the instructions from memory.
   */
  private static void checkBody(IrModule module, Function function, Faults faults) {
    LazyAnalyses analyses = new LazyAnalyses(function);
    BlockRules structure = new BlockRules(faults.of(Fault.Kind.STRUCTURE));
    PhiRules phis = new PhiRules(analyses, faults.of(Fault.Kind.PHI));
    DominanceRules dominance = new DominanceRules(analyses, faults.of(Fault.Kind.DOMINANCE));
    ExceptionRules exceptions = new ExceptionRules(faults.of(Fault.Kind.EXCEPTION));
    TypeRules types = new TypeRules(module, faults);
    AttachmentRules attachments = new AttachmentRules(module.metadata(), faults);
    SwiftErrorRules swiftErrors = new SwiftErrorRules(module, faults);
    boolean hasConvergenceControl = false;
    structure.checkEntry(function.entry());
    swiftErrors.checkParameters();
    for (BasicBlock block : function.blocks()) {
      structure.checkEnd(block);
      for (Instruction at = block.first(); at != null; at = at.next()) {
        Interrupts.poll();
        if (at instanceof Phi phi) {
          phis.check(phi);
        } else if (at.isTerminator()) {
          structure.checkIsLast(at);
        }
        dominance.check(at);
        exceptions.check(at);
        types.check(at);
        attachments.check(at);
        ConstantRules.check(module, at, faults);
        if (at instanceof Alloca slot) {
          swiftErrors.check(slot);
        } else if (at instanceof Call call) {
          swiftErrors.check(call);
          hasConvergenceControl |= ConvergenceRules.isControlled(call);
        }
      }
    }
    if (hasConvergenceControl) {
      new ConvergenceRules(module, analyses, faults.of(Fault.Kind.STRUCTURE)).check();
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
    List<String> outside = verifyGlobals(source.module());
    if (!outside.isEmpty()) {
      throw new InvalidIrException(String.join("\n", outside));
    }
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
