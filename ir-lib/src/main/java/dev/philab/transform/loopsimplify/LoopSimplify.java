package dev.philab.transform.loopsimplify;

import static java.util.Objects.requireNonNull;

import dev.philab.analysis.Loop;
import dev.philab.analysis.LoopInfo;
import dev.philab.cfg.CfgEditor;
import dev.philab.cfg.Obstacles;
import dev.philab.cfg.Split;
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
import dev.philab.trace.Action;
import dev.philab.trace.Event;
import dev.philab.trace.Tracer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * Gives each loop a preheader, exits that are entered only from the loop, and a single back edge.
 * All three come from leading some of a block's incoming edges through a new block. It leaves a
 * loop without whichever of the three would take an edge that cannot be split.
 *
 * <p><b>Paper:</b> none.
 *
 * <p><b>LLVM:</b> {@code LoopSimplifyPass}, with {@code InsertPreheaderForLoop}, {@code
 * formDedicatedExitBlocks} and {@code insertUniqueBackedgeBlock}.
 *
 * <p><b>Ours differs</b> in never turning one loop into two, as {@code separateNestedLoop} does,
 * and in folding no branch.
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
    List<Loop> all = loops.loops();
    CfgEditor cfg = context.cfg();
    Simplification work = new Simplification(loops, cfg, context.tracer());
    cfg.batch(
        () -> {
          // Preheaders go first, after which no header is a landing pad.
          all.forEach(work::insertPreheader);
          function.blocks().forEach(work::formDedicatedExit);
          all.forEach(work::insertUniqueBackedgeBlock);
        });
  }

  @Override
  public boolean updatesMemorySsa() {
    return true;
  }

  /** What a new block is for. The suffixes follow LLVM's. */
  private enum Role {
    PREHEADER(".preheader", ".ph", "a preheader", Split.Placement.BEFORE_TARGET),
    EXIT(".loopexit", ".ph", "an exit of its own", Split.Placement.BEFORE_TARGET),
    LATCH(".backedge", ".be", "a single latch", Split.Placement.AFTER_LAST_SOURCE);

    final String blockSuffix;
    final String phiSuffix;
    final String description;
    final Split.Placement placement;

    Role(String blockSuffix, String phiSuffix, String description, Split.Placement placement) {
      this.blockSuffix = blockSuffix;
      this.phiSuffix = phiSuffix;
      this.description = description;
      this.placement = placement;
    }
  }

  /** One run of the pass. */
  private static final class Simplification {
    private final LoopInfo loops;
    private final CfgEditor cfg;
    private final Tracer tracer;

    /** Where each header stood in reverse postorder, which new blocks do not disturb. */
    private final Map<Loop, Integer> positions = new HashMap<>();

    private final Comparator<Loop> innerFirst =
        Comparator.comparingInt(loop -> -requireNonNull(positions.get(loop)));

    Simplification(LoopInfo loops, CfgEditor cfg, Tracer tracer) {
      this.loops = loops;
      this.cfg = cfg;
      this.tracer = tracer;
      for (Loop loop : loops.loops()) {
        positions.put(loop, loops.dominators().graph().reversePostorderIndex(loop.header()));
      }
    }

    void insertPreheader(Loop loop) {
      Interrupts.poll();
      List<BasicBlock> entering = new ArrayList<>(loop.header().predecessors());
      entering.removeIf(loop::contains);
      if (entering.size() > 1 || !onlyJumps(entering.get(0))) {
        split(Role.PREHEADER, loop.header(), Map.of(loop, entering));
      }
    }

    /** A switch or an indirectbr with two operands has one successor. */
    private static boolean onlyJumps(BasicBlock block) {
      Instruction end = block.terminator();
      return (end instanceof Branch || end instanceof Switch || end instanceof IndirectBranch)
          && end.operandCount() <= 2;
    }

    /**
     * An edge counts for the innermost loop that it leaves. Its block serves the outer ones too.
     */
    void formDedicatedExit(BasicBlock exit) {
      Interrupts.poll();
      List<BasicBlock> sources = exit.predecessors();
      if (sources.size() < 2) {
        return;
      }
      Map<Loop, List<BasicBlock>> leaving = new TreeMap<>(innerFirst);
      for (BasicBlock source : sources) {
        Loop loop = loops.loopOf(source).orElse(null);
        if (loop != null && !loop.contains(exit)) {
          leaving.computeIfAbsent(loop, key -> new ArrayList<>()).add(source);
        }
      }
      if (!leaving.isEmpty() && leaving.values().iterator().next().size() < sources.size()) {
        split(Role.EXIT, exit, leaving);
      }
    }

    void insertUniqueBackedgeBlock(Loop loop) {
      Interrupts.poll();
      List<BasicBlock> latches = new ArrayList<>(loop.header().predecessors());
      latches.removeIf(from -> !loop.contains(from));
      if (latches.size() > 1) {
        split(Role.LATCH, loop.header(), Map.of(loop, latches));
      }
    }

    /** Gives each loop a new block on the edges from its sources. Inner loops must come first. */
    private void split(Role role, BasicBlock target, Map<Loop, List<BasicBlock>> sources) {
      List<Split> splits = new ArrayList<>();
      Map<Loop, String> hindered = new HashMap<>();
      sources.forEach(
          (loop, edges) -> {
            Optional<String> obstacle =
                Optional.ofNullable(hindered.get(loop)).or(() -> Obstacles.toSplit(edges, target));
            if (obstacle.isEmpty()) {
              splits.add(newBlock(role, loop, edges.stream().distinct().toList(), target));
              return;
            }
            hinderOuterLoops(loop, obstacle.get(), hindered);
            tracer.report(
                Action.KEPT,
                () ->
                    Event.about(
                        target,
                        "There is no way to give %s %s: %s.",
                        loop,
                        role.description,
                        obstacle.get()));
          });
      cfg.splitPredecessors(target, splits);
    }

    private static Split newBlock(
        Role role, Loop loop, List<BasicBlock> sources, BasicBlock target) {
      return new Split(
          sources,
          target.name() + role.blockSuffix,
          role.phiSuffix,
          role.placement,
          block ->
              Event.about(
                  block,
                  "To give %s %s, control now goes from %s to %s through %s.",
                  loop,
                  role.description,
                  sources,
                  target,
                  block));
    }

    /** An edge out of an inner loop that cannot be split may be an edge out of those around it. */
    private static void hinderOuterLoops(Loop inner, String obstacle, Map<Loop, String> hindered) {
      Optional<Loop> outer = inner.parent();
      while (outer.isPresent() && hindered.putIfAbsent(outer.get(), obstacle) == null) {
        outer = outer.get().parent();
      }
    }
  }
}
