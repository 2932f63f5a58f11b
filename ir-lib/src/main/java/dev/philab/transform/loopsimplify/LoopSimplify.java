package dev.philab.transform.loopsimplify;

import dev.philab.analysis.Loop;
import dev.philab.analysis.LoopInfo;
import dev.philab.ir.BasicBlock;
import dev.philab.ir.Branch;
import dev.philab.ir.Function;
import dev.philab.ir.IndirectBranch;
import dev.philab.ir.Instruction;
import dev.philab.ir.Switch;
import dev.philab.pass.Pass;
import dev.philab.pass.PassContext;
import dev.philab.pass.PassDefinition;
import dev.philab.support.Interrupts;
import java.util.List;
import java.util.Map;

/**
 * Gives each loop a preheader, exits that are entered only from the loop, and a single back edge.
 * All three come from leading some of a block's incoming edges through a new block.
 *
 * <p>It leaves a loop without whichever of the three would take an edge that cannot be split.
 * Unlike LLVM's pass, it never turns one loop into two, and it folds no branch.
 */
public final class LoopSimplify implements Pass {
  public static final PassDefinition DEFINITION =
      PassDefinition.of(
          "loop-simplify",
          "Gives each loop a preheader, a single latch and exits of its own.",
          new LoopSimplify());

  @Override
  public void run(Function function, PassContext context) {
    LoopInfo loops = context.analyses().loops();
    Nesting nesting = new Nesting(loops);
    Funnels funnels = new Funnels(nesting, context);
    // Preheaders go first, after which no header is a landing pad.
    loops.loops().forEach(loop -> addPreheader(loop, nesting, funnels));
    function.blocks().forEach(block -> dedicate(block, nesting, funnels));
    loops.loops().forEach(loop -> mergeBackEdges(loop, nesting, funnels));
  }

  @Override
  public boolean updatesMemorySsa() {
    return true;
  }

  private static void addPreheader(Loop loop, Nesting nesting, Funnels funnels) {
    Interrupts.poll();
    List<BasicBlock> entering = nesting.edgesFromOutside(loop, loop.header());
    if (entering.size() > 1 || !onlyJumps(entering.get(0))) {
      funnels.add(Funnels.Role.PREHEADER, loop.header(), Map.of(loop, entering));
    }
  }

  /** The block made for an inner loop serves the loops around it too. */
  private static void dedicate(BasicBlock exit, Nesting nesting, Funnels funnels) {
    Interrupts.poll();
    Map<Loop, List<BasicBlock>> leaving = nesting.edgesLeavingLoops(exit);
    int all = exit.predecessors().size();
    if (leaving.values().stream().anyMatch(edges -> edges.size() < all)) {
      funnels.add(Funnels.Role.EXIT, exit, leaving);
    }
  }

  private static void mergeBackEdges(Loop loop, Nesting nesting, Funnels funnels) {
    Interrupts.poll();
    List<BasicBlock> latches = nesting.edgesFromInside(loop, loop.header());
    if (latches.size() > 1) {
      funnels.add(Funnels.Role.LATCH, loop.header(), Map.of(loop, latches));
    }
  }

  /** A switch or an indirectbr with two operands has one successor. */
  private static boolean onlyJumps(BasicBlock block) {
    Instruction end = block.terminator();
    return (end instanceof Branch || end instanceof Switch || end instanceof IndirectBranch)
        && end.operandCount() <= 2;
  }
}
