package dev.philab.cfg;

import static dev.philab.alias.Reason.because;
import static java.util.Objects.requireNonNull;

import dev.philab.alias.Reason;
import dev.philab.cfg.internal.PhiInputs;
import dev.philab.ir.Attachment;
import dev.philab.ir.BasicBlock;
import dev.philab.ir.Phi;
import dev.philab.ir.Use;
import dev.philab.ir.Value;
import dev.philab.trace.Action;
import dev.philab.trace.Event;
import dev.philab.trace.Tracer;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * A plan for removing <i>empty</i> blocks, which hold only PHIs and an unconditional branch. Their
 * predecessors then go straight to the target, whose PHIs take over their entries.
 *
 * <pre>
 * inner: %a = phi [1, p], [2, q]; -> outer
 * outer: %b = phi [%a, inner], [3, r]        →     outer: %b = phi [3, r], [1, p], [2, q]
 * </pre>
 *
 * <p><b>Paper:</b> none.
 *
 * <p><b>LLVM:</b> {@code TryToSimplifyUncondBranchFromEmptyBlock}.
 *
 * <p><b>Ours differs</b> in removing many blocks together, so that a large switch or PHI is
 * rewritten once, and in never letting one branch close two loops that have different hints.
 */
public final class EmptyBlocks {
  private final CfgEditor cfg;
  private final KeptAnalyses analyses;
  private final Tracer tracer;

  /** The blocks that will go, each with the target that its predecessors will branch to. */
  private final Map<BasicBlock, BasicBlock> bypassed = new LinkedHashMap<>();

  /** For each target and each present or planned predecessor: the value for each of its PHIs. */
  private final Map<BasicBlock, Map<BasicBlock, Map<Value, Value>>> entries = new HashMap<>();

  /** The loop hints of the blocks that will take the place of a latch. */
  private final Map<BasicBlock, List<Attachment>> hints = new LinkedHashMap<>();

  EmptyBlocks(CfgEditor cfg, KeptAnalyses analyses, Tracer tracer) {
    this.cfg = cfg;
    this.analyses = analyses;
    this.tracer = tracer;
  }

  /** Whether the block holds only PHIs and a branch to another block, and is not the entry. */
  public static boolean isEmpty(BasicBlock block) {
    return block.jumpTarget().filter(to -> !to.equals(block)).isPresent()
        && block.terminator().equals(block.firstNonPhi())
        && !block.isEntry();
  }

  /** Whether the plan has this block already, as one that goes or as a target. */
  public boolean involves(BasicBlock block) {
    return bypassed.containsKey(block) || entries.containsKey(block);
  }

  /** Where an empty block leads, past those that the plan removes. */
  public BasicBlock targetOf(BasicBlock empty) {
    BasicBlock next = empty.jumpTarget().orElseThrow();
    return bypassed.getOrDefault(next, next);
  }

  /**
   * Adds an empty block that the plan does not involve yet. To remove a chain, add its end first.
   *
   * @return why it cannot go; the plan is then as it was
   */
  public Optional<Reason> add(BasicBlock empty) {
    BasicBlock target = targetOf(empty);
    if (target.equals(empty)) {
      return because("it is all that is left of an endless loop");
    }
    if (empty.isAddressTaken()) {
      return because("its address is taken");
    }
    for (Phi phi : empty.phis()) {
      if (!phi.uses().stream()
          .allMatch(use -> use.user() instanceof Phi && use.block().equals(empty))) {
        return because("not only the PHIs of %s use its %s", target, phi);
      }
    }
    Map<BasicBlock, Map<Value, Value>> known =
        entries.computeIfAbsent(target, PhiInputs::byPredecessor);
    Map<BasicBlock, Map<Value, Value>> added = passedOn(empty, requireNonNull(known.get(empty)));
    Optional<Reason> obstacle =
        findClash(added, known).or(() -> handOverHints(empty, added.keySet(), target));
    if (obstacle.isEmpty()) {
      known.putAll(added);
      bypassed.put(empty, target);
    }
    return obstacle;
  }

  /** What these values, at the end of the empty block, are for each of its predecessors. */
  private static Map<BasicBlock, Map<Value, Value>> passedOn(
      BasicBlock empty, Map<Value, Value> values) {
    Map<BasicBlock, Map<Value, Value>> passed = PhiInputs.byPredecessor(empty);
    passed.replaceAll(
        (from, own) -> {
          Map<Value, Value> translated = new LinkedHashMap<>(values);
          translated.replaceAll((phi, value) -> own.getOrDefault(value, value));
          return translated;
        });
    return passed;
  }

  private static Optional<Reason> findClash(
      Map<BasicBlock, Map<Value, Value>> added, Map<BasicBlock, Map<Value, Value>> known) {
    for (Map.Entry<BasicBlock, Map<Value, Value>> edge : added.entrySet()) {
      BasicBlock from = edge.getKey();
      for (Map.Entry<Value, Value> old : known.getOrDefault(from, Map.of()).entrySet()) {
        Value value = requireNonNull(edge.getValue().get(old.getKey()));
        if (!value.equals(old.getValue())) {
          return because(
              "%s would need both %s and %s from %s", old.getKey(), old.getValue(), value, from);
        }
      }
    }
    return Optional.empty();
  }

  /** A hint such as {@code mustprogress} must not come to speak of another loop. */
  private Optional<Reason> handOverHints(
      BasicBlock empty, Set<BasicBlock> sources, BasicBlock target) {
    List<Attachment> own = hintsOf(empty);
    List<BasicBlock> differing =
        sources.stream().filter(from -> !hintsOf(from).equals(own)).toList();
    if (differing.isEmpty() || !analyses.dominators().dominates(target, empty)) {
      return Optional.empty();
    }
    for (BasicBlock source : differing) {
      if (hints.containsKey(source) || closesLoop(source)) {
        return because("%s would close two loops, whose !llvm.loop differ", source);
      }
    }
    differing.forEach(source -> hints.put(source, own));
    return Optional.empty();
  }

  private List<Attachment> hintsOf(BasicBlock block) {
    return hints.getOrDefault(block, LoopHints.of(block));
  }

  private boolean closesLoop(BasicBlock block) {
    return block.successors().stream()
        .anyMatch(to -> analyses.dominators().dominates(bypassed.getOrDefault(to, to), block));
  }

  /** Makes the planned edits, and returns the blocks that have new edges. */
  public Set<BasicBlock> apply() {
    Map<Use, BasicBlock> edges = new LinkedHashMap<>();
    bypassed.forEach(
        (empty, target) -> {
          tracer.report(
              Action.ERASED,
              () ->
                  Event.about(
                      empty,
                      "%s does nothing, so control can go straight from %s to %s.",
                      empty,
                      empty.predecessors().stream().distinct().toList(),
                      target));
          empty.uses().stream()
              .filter(edge -> !bypassed.containsKey(edge.block()))
              .forEach(edge -> edges.put(edge, target));
        });
    Set<BasicBlock> changed = new LinkedHashSet<>();
    edges.keySet().forEach(edge -> changed.add(edge.block()));
    if (!bypassed.isEmpty()) {
      hints.forEach(LoopHints::set);
      cfg.batch(
          () -> {
            cfg.changeTerminators(changed, () -> edges.forEach(this::retarget));
            cfg.deleteBlocks(bypassed.keySet());
          });
    }
    changed.addAll(bypassed.values());
    return changed;
  }

  private void retarget(Use edge, BasicBlock target) {
    edge.set(target);
    requireNonNull(requireNonNull(entries.get(target)).get(edge.block()))
        .forEach((phi, value) -> ((Phi) phi).addIncoming(value, edge.block()));
  }
}
