package dev.philab.verify;

import dev.philab.ir.BasicBlock;
import dev.philab.ir.Function;
import dev.philab.ir.Instruction;
import dev.philab.ir.IrModule;
import dev.philab.ir.LocalValue;
import dev.philab.ir.Use;
import dev.philab.text.Diagnostic;
import dev.philab.text.IrPrinter;
import dev.philab.text.ParsedModule;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One broken rule, with the function, block, instruction or operand that breaks it. */
public final class Fault {
  /** The group of rules that is broken. */
  public enum Kind {
    /** Terminators, the entry block, what may stand where in a block, and convergence tokens. */
    STRUCTURE,
    /** A PHI's place, or its entries against the edges into its block. */
    PHI,
    /** A use that can be reached without passing its definition. */
    DOMINANCE,
    /** An operand, flag or ordering that does not fit its instruction. */
    OPERAND,
    /** Exception pads and the edges into them. */
    EXCEPTION,
    /** A value that leaves its loop other than through a PHI. That is valid IR. */
    LCSSA
  }

  private final Kind kind;
  private final Function function;
  private final @Nullable LocalValue place;
  private final @Nullable Use use;
  private final String cause;

  /** A search of the CFG, put off because one bad edit can cause thousands of faults. */
  private final Supplier<List<BasicBlock>> path;

  Fault(
      Kind kind,
      Function function,
      @Nullable LocalValue place,
      @Nullable Use use,
      String cause,
      Supplier<List<BasicBlock>> path) {
    this.kind = kind;
    this.function = function;
    this.place = place;
    this.use = use;
    this.cause = cause;
    this.path = path;
  }

  public Kind kind() {
    return kind;
  }

  public Function function() {
    return function;
  }

  /** The block at fault, or that of the instruction. A fault in a function's header has none. */
  public Optional<BasicBlock> block() {
    return place instanceof BasicBlock block
        ? Optional.of(block)
        : instruction().map(Instruction::block);
  }

  /** The instruction at fault, or the one whose operand is. */
  public Optional<Instruction> instruction() {
    return place instanceof Instruction instruction ? Optional.of(instruction) : Optional.empty();
  }

  /** The operand at fault. */
  public Optional<Use> use() {
    return Optional.ofNullable(use);
  }

  /** What is wrong, on one line. */
  public String cause() {
    return cause;
  }

  /** For a dominance or LCSSA fault, the instruction whose result is used. */
  public Optional<Instruction> definition() {
    return kind == Kind.DOMINANCE || kind == Kind.LCSSA
        ? use().map(operand -> (Instruction) operand.value())
        : Optional.empty();
  }

  /**
   * For a dominance fault, a shortest path from the entry to the use on which the definition gives
   * no value; else empty. For a use in a PHI, its last edge is the PHI's incoming edge.
   */
  public List<BasicBlock> path() {
    return path.get();
  }

  /** The place in the text, if the function is one of those that were read from it. */
  public Optional<Diagnostic> locate(ParsedModule source) {
    return use()
        .flatMap(operand -> source.locate(operand, cause))
        .or(() -> place == null ? source.locate(function, cause) : source.locate(place, cause));
  }

  /** Line, column and cause, then the line with a caret, then any path. */
  public String render(ParsedModule source, String sourceName) {
    return locate(source)
        .map(diagnostic -> diagnostic.render(sourceName) + pathLine())
        .orElseGet(() -> render(source.module()));
  }

  /** Function, block and cause, then the instruction, then any path. */
  public String render(IrModule module) {
    String printed =
        instruction().map(at -> "\n  " + IrPrinter.brief(module).print(at).strip()).orElse("");
    return this + printed + pathLine();
  }

  private String pathLine() {
    List<String> steps = new ArrayList<>(path().stream().map(BasicBlock::reference).toList());
    if (steps.isEmpty()) {
      return "";
    }
    int shownAtEachEnd = 6;
    if (steps.size() > 2 * shownAtEachEnd + 1) {
      List<String> middle = steps.subList(shownAtEachEnd, steps.size() - shownAtEachEnd);
      String summary = "(" + middle.size() + " more)";
      middle.clear();
      middle.add(summary);
    }
    return "\n%s has no value yet on the path %s"
        .formatted(definition().orElseThrow(), String.join(" -> ", steps));
  }

  /** Function, block and cause. */
  @Override
  public String toString() {
    return "in " + function + block().map(block -> ", block " + block).orElse("") + ": " + cause;
  }
}
