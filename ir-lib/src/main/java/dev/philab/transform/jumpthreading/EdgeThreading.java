package dev.philab.transform.jumpthreading;

import static dev.philab.alias.Reason.because;

import dev.philab.alias.Reason;
import dev.philab.cfg.CfgEditor;
import dev.philab.cfg.ClonedRegion;
import dev.philab.cfg.Obstacles;
import dev.philab.cfg.Split;
import dev.philab.cfg.internal.PhiInputs;
import dev.philab.ir.BasicBlock;
import dev.philab.ir.Call;
import dev.philab.ir.Instruction;
import dev.philab.ir.IntConstant;
import dev.philab.ir.Phi;
import dev.philab.ir.Switch;
import dev.philab.ir.Value;
import dev.philab.pass.PassContext;
import dev.philab.ssa.update.CloneRepair;
import dev.philab.ssa.update.SsaUpdater;
import dev.philab.support.Interrupts;
import dev.philab.trace.Action;
import dev.philab.trace.Event;
import dev.philab.transform.CfgCleanup;
import dev.philab.transform.LoopHeaders;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;

/**
 * Leads edges past a block's branch, given where that branch goes for each of them. The edges that
 * go to the same target share a copy of the block, which has no branch.
 *
 * <pre>
 * a, b → test → yes | no        a → test.thread → yes
 *                               b → test → yes | no
 * </pre>
 *
 * <p>That takes three updates. The editor updates the dominator tree, as {@code test} may no longer
 * dominate {@code yes}, and MemorySSA, as stores have been copied. Then the SSA updater merges each
 * value of {@code test} with its copy.
 *
 * <p><b>Paper:</b> Mueller and Whalley, "Avoiding Conditional Branches by Code Replication" (1995).
 *
 * <p><b>LLVM:</b> {@code JumpThreadingPass::threadEdge}.
 *
 * <p><b>Ours differs</b> in counting instructions where LLVM asks the target for their cost, and in
 * leaving the branch weights of the original as they were.
 */
public final class EdgeThreading {
  /** Tells where a block's branch goes when the block is entered from one predecessor. */
  public interface Oracle {
    /**
     * Empty if it cannot tell.
     *
     * @param entries what the block's PHIs take from that predecessor
     * @param targets where the branch goes for each value of its condition
     */
    Optional<CfgCleanup.Outcome> outcome(
        BasicBlock from,
        BasicBlock block,
        Map<Value, Value> entries,
        Function<IntConstant, BasicBlock> targets);
  }

  /**
   * A branch with up to this many edges is copied and then folded, which a trace shows as two
   * steps. To copy a larger switch for each of its targets would take quadratic time.
   */
  private static final int MAX_COPIED_EDGES = 16;

  private final PassContext context;
  private final CfgCleanup cleanup;
  private final LoopHeaders headers;
  private final SsaUpdater updaters;
  private final int maxSize;

  /**
   * For one run of a pass.
   *
   * @param maxSize how many instructions may be copied, not counting PHIs and the branch
   */
  public EdgeThreading(
      PassContext context,
      CfgCleanup cleanup,
      LoopHeaders headers,
      SsaUpdater updaters,
      int maxSize) {
    this.context = context;
    this.cleanup = cleanup;
    this.headers = headers;
    this.updaters = updaters;
    this.maxSize = maxSize;
  }

  /**
   * Threads all edges into the block whose outcome the oracle knows.
   *
   * @return a sentence on why such an edge stays
   */
  public Optional<Reason> run(BasicBlock block, Oracle oracle) {
    Map<BasicBlock, Map<Value, Value>> entries = PhiInputs.byPredecessor(block);
    Function<IntConstant, BasicBlock> targets = targetsOf(block.terminator());
    Map<BasicBlock, CfgCleanup.Outcome> known = new LinkedHashMap<>();
    entries.forEach(
        (from, values) -> {
          Interrupts.poll();
          oracle
              .outcome(from, block, values, targets)
              .ifPresent(outcome -> known.put(from, outcome));
        });
    Map<BasicBlock, List<BasicBlock>> byTarget = new LinkedHashMap<>();
    known.forEach(
        (from, outcome) ->
            byTarget.computeIfAbsent(outcome.target(), unused -> new ArrayList<>()).add(from));
    // Threading does not change this. To ask after each edge would update the dominator tree.
    Optional<Reason> cycle = known.isEmpty() ? Optional.empty() : findCycleObstacle(block);
    Optional<Reason> refusal = Optional.empty();
    int edgesLeft = entries.size();
    for (Map.Entry<BasicBlock, List<BasicBlock>> group : byTarget.entrySet()) {
      BasicBlock target = group.getKey();
      List<BasicBlock> sources = group.getValue();
      boolean needsCopy = sources.size() < edgesLeft;
      Optional<Reason> obstacle =
          needsCopy ? cycle.or(() -> findObstacle(block, sources, target)) : Optional.empty();
      if (obstacle.isPresent()) {
        refusal =
            refusal.or(
                () ->
                    because(
                        "%s goes to %s when it is entered from %s, but is not threaded: %s",
                        block, target, sources.get(0), obstacle.get()));
        continue;
      }
      sources.forEach(
          from ->
              context
                  .tracer()
                  .report(
                      Action.FOUND,
                      () ->
                          Event.about(
                              block.terminator(),
                              "Entered from %s, %s always goes to %s: %s.",
                              from,
                              block,
                              target,
                              Objects.requireNonNull(known.get(from)).reason())));
      if (needsCopy) {
        thread(block, sources, target);
      } else {
        cleanup.fold(
            Map.of(
                block,
                new CfgCleanup.Outcome(target, Reason.of("it goes there from each predecessor"))));
      }
      edgesLeft -= sources.size();
    }
    return refusal;
  }

  /** Like {@link CfgCleanup#targetFor}, with one reading of a switch for all questions. */
  private static Function<IntConstant, BasicBlock> targetsOf(Instruction terminator) {
    if (!(terminator instanceof Switch choice)) {
      return value -> CfgCleanup.targetFor(terminator, value);
    }
    Map<IntConstant, BasicBlock> cases = new HashMap<>();
    choice.cases().forEach(each -> cases.putIfAbsent(each.value(), each.target()));
    return value -> cases.getOrDefault(value, choice.defaultTarget());
  }

  private Optional<Reason> findCycleObstacle(BasicBlock block) {
    if (headers.isHeader(block)) {
      return because("it heads a loop, which a copy could make irreducible or split in two");
    }
    return headers.wasIrreducible(block)
        ? because("it lies on an irreducible cycle, round which an edge could be threaded forever")
        : Optional.empty();
  }

  private Optional<Reason> findObstacle(
      BasicBlock block, List<BasicBlock> sources, BasicBlock target) {
    if (headers.wasHeader(target)) {
      return because("%s heads a loop, which would lose its one preheader or latch", target);
    }
    if (block.firstNonPhi() != block.firstInsertionPoint()) {
      return because("exceptions land there");
    }
    long size = block.instructions().stream().filter(EdgeThreading::hasCost).count();
    if (size > maxSize) {
      return because("that would copy %s instructions, and the limit is %s", size, maxSize);
    }
    return Obstacles.toSplit(sources, block)
        .or(() -> Obstacles.toDuplicate(List.of(block), context.analyses().module()))
        .map(clause -> Reason.of("%s", clause));
  }

  private static boolean hasCost(Instruction instruction) {
    return !(instruction instanceof Phi
        || instruction.isTerminator()
        || (instruction instanceof Call call && call.isLifetimeMarker()));
  }

  private void thread(BasicBlock block, List<BasicBlock> sources, BasicBlock target) {
    CfgEditor cfg = context.cfg();
    BasicBlock source = sources.size() == 1 ? sources.get(0) : gather(block, sources);
    List<ClonedRegion> made = new ArrayList<>(1);
    cfg.batch(
        () -> {
          made.add(copyWithoutTest(block, source, target));
          BasicBlock copy = made.get(0).copy();
          context
              .tracer()
              .report(
                  Action.REPLACED,
                  () ->
                      Event.about(
                          copy.terminator(),
                          "%s needs no test, and goes straight to %s.",
                          copy,
                          target));
        });
    BasicBlock copy = made.get(0).copy();
    new CloneRepair(made.get(0), updaters, context.tracer()).run();
    cleanup.local().simplify(copy.instructions());
    cleanup.noteChanged(List.of(copy, block));
  }

  private ClonedRegion copyWithoutTest(BasicBlock block, BasicBlock source, BasicBlock target) {
    CfgEditor cfg = context.cfg();
    if (block.successors().size() > MAX_COPIED_EDGES) {
      return cfg.cloneWithJump(block, source, target, ".thread");
    }
    ClonedRegion clone = cfg.cloneRegion(List.of(block), source, ".thread");
    cfg.foldBranch(clone.copy(), target);
    return clone;
  }

  private BasicBlock gather(BasicBlock block, List<BasicBlock> sources) {
    Split split =
        new Split(
            sources,
            block.stem() + ".common",
            ".common",
            Split.Placement.BEFORE_TARGET,
            common ->
                Event.about(
                    common,
                    "%s meet in %s, so that one copy of %s serves them all.",
                    sources,
                    common,
                    block));
    return context.cfg().splitPredecessors(block, List.of(split)).get(0);
  }
}
