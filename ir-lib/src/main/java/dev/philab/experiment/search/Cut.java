package dev.philab.experiment.search;

import dev.philab.analysis.DominatorTree;
import dev.philab.ir.BasicBlock;
import dev.philab.ir.Function;
import dev.philab.ir.Instruction;
import dev.philab.ir.IrModule;
import dev.philab.ir.LocalValue;
import dev.philab.support.Interrupts;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * The ways to make a function smaller. Each takes away a block, an edge, an instruction, a flag or
 * a use of a local value, so a reduction ends. The result may be invalid; the verifier sorts that
 * out. Code that a cut makes unreachable goes with it. Code that was unreachable stays, as it may
 * be the cause.
 */
enum Cut {
  /** Erases a block and the edges to it. */
  BLOCK,
  /** Erases an edge. */
  EDGE,
  /** Erases an instruction; its users get zero. */
  INSTRUCTION,
  /** Erases an instruction; its users get one of its operands. */
  FORWARD,
  /** Sends a block's predecessors to its only successor. */
  BYPASS,
  /** Moves the code of a block into its only predecessor. */
  MERGE,
  /** Makes an operand zero. */
  OPERAND,
  /** Takes the flags, such as {@code nsw}, off an instruction. */
  FLAGS;

  int places(Function function) {
    return sites(function).size();
  }

  /** A copy that is cut at the places in this range, unless that changes nothing. */
  Optional<Specimen> apply(Specimen specimen, int from, int to) {
    IrModule module = specimen.module().copy();
    Function function = module.put(specimen.function().copy());
    long before = function.editCount();
    List<Site> sites = sites(function);
    CutEdits edits = new CutEdits(module, function);
    List<BasicBlock> reachable = DominatorTree.of(function).preorder();
    for (int i = Math.min(to, sites.size()) - 1; i >= from; i--) {
      Interrupts.poll();
      if (!sites.get(i).owner().isErased()) {
        cut(edits, sites.get(i));
      }
    }
    edits.eraseUnreachable(reachable);
    return function.editCount() == before
        ? Optional.empty()
        : Optional.of(new Specimen(module, function));
  }

  /** A block or an instruction and, where that matters, which successor or operand of it. */
  private record Site(LocalValue owner, int index) {}

  private List<Site> sites(Function function) {
    List<? extends LocalValue> owners =
        switch (this) {
          case INSTRUCTION, FORWARD, OPERAND, FLAGS -> function.instructions();
          default -> function.blocks();
        };
    return owners.stream()
        .flatMap(owner -> IntStream.range(0, count(owner)).mapToObj(i -> new Site(owner, i)))
        .toList();
  }

  private int count(LocalValue owner) {
    return switch (this) {
      case EDGE -> ((BasicBlock) owner).successors().size();
      case FORWARD, OPERAND -> ((Instruction) owner).operandCount();
      case FLAGS -> ((Instruction) owner).flags().isEmpty() ? 0 : 1;
      default -> 1;
    };
  }

  private void cut(CutEdits edits, Site site) {
    switch (this) {
      case BLOCK -> edits.eraseBlock((BasicBlock) site.owner());
      case EDGE -> edits.eraseEdge((BasicBlock) site.owner(), site.index());
      case INSTRUCTION -> edits.erase((Instruction) site.owner());
      case FORWARD -> CutEdits.forward((Instruction) site.owner(), site.index());
      case BYPASS -> edits.bypass((BasicBlock) site.owner());
      case MERGE -> edits.merge((BasicBlock) site.owner());
      case OPERAND -> CutEdits.zeroOperand((Instruction) site.owner(), site.index());
      case FLAGS -> ((Instruction) site.owner()).setFlags(List.of());
    }
  }
}
