package dev.philab.transform.loopsimplify;

import dev.philab.analysis.Loop;
import dev.philab.analysis.LoopInfo;
import dev.philab.ir.BasicBlock;
import dev.philab.ir.Function;
import dev.philab.ir.Opcode;
import dev.philab.pass.Pass;
import dev.philab.pass.PassContext;
import dev.philab.pass.PassDefinition;
import dev.philab.support.Interrupts;
import java.util.List;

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
    // Inner loops go first: a block made for one can serve the loop around it too.
    for (int i = loops.loops().size() - 1; i >= 0; i--) {
      Interrupts.poll();
      Loop loop = loops.loops().get(i);
      dedicateExits(loop, nesting, funnels);
      mergeBackEdges(loop, nesting, funnels);
    }
  }

  @Override
  public boolean updatesMemorySsa() {
    return true;
  }

  private static void addPreheader(Loop loop, Nesting nesting, Funnels funnels) {
    Interrupts.poll();
    List<BasicBlock> entering = nesting.edgesFromOutside(loop, loop.header());
    if (entering.size() > 1 || !onlyJumps(entering.get(0))) {
      funnels.add(Funnels.Role.PREHEADER, loop, entering, loop.header());
    }
  }

  private static void dedicateExits(Loop loop, Nesting nesting, Funnels funnels) {
    for (BasicBlock exit : nesting.exits(loop)) {
      if (!nesting.edgesFromOutside(loop, exit).isEmpty()) {
        funnels.add(Funnels.Role.EXIT, loop, nesting.edgesFromInside(loop, exit), exit);
      }
    }
  }

  private static void mergeBackEdges(Loop loop, Nesting nesting, Funnels funnels) {
    List<BasicBlock> latches = nesting.edgesFromInside(loop, loop.header());
    if (latches.size() > 1) {
      funnels.add(Funnels.Role.LATCH, loop, latches, loop.header());
    }
  }

  private static boolean onlyJumps(BasicBlock block) {
    Opcode opcode = block.terminator().opcode();
    return block.successors().size() == 1
        && (opcode == Opcode.BR || opcode == Opcode.SWITCH || opcode == Opcode.INDIRECTBR);
  }
}
