package dev.philab.transform.gvn;

import static java.util.Objects.requireNonNull;

import dev.philab.alias.AliasAnalysis;
import dev.philab.alias.Effects;
import dev.philab.alias.Refinement;
import dev.philab.analysis.DominatorTree;
import dev.philab.cfg.CfgEditor;
import dev.philab.cfg.Split;
import dev.philab.ir.BasicBlock;
import dev.philab.ir.Function;
import dev.philab.ir.Instruction;
import dev.philab.ir.Phi;
import dev.philab.ir.Value;
import dev.philab.memoryssa.MemorySsa;
import dev.philab.memoryssa.MemoryUseOrDef;
import dev.philab.pass.Analyses;
import dev.philab.pass.PassContext;
import dev.philab.semantics.ConstantFolder;
import dev.philab.semantics.InstructionSimplifier;
import dev.philab.semantics.PoisonAnnotations;
import dev.philab.ssa.update.SsaUpdater;
import dev.philab.support.Interrupts;
import dev.philab.trace.Action;
import dev.philab.trace.Event;
import dev.philab.trace.Tracer;
import dev.philab.transform.LocalCleanup;
import dev.philab.transform.cse.CseKey;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/**
 * What one visit of the function knows, and the edits that wait for its end.
 *
 * <p>During a round no edge changes and nothing is erased, so the analyses stay as they are. A
 * replaced load also still marks a place where its value is known, which ends later searches early.
 * An edge that PRE needs is split at the end, and the next round makes use of it.
 */
final class GvnRound {
  private static final Pattern OWN_SUFFIX = Pattern.compile("\\.pre\\d*$");

  final Tracer tracer;
  final DominatorTree dominators;
  final MemorySsa memorySsa;
  final AliasAnalysis aliases;
  final Effects effects;
  final InstructionSimplifier simplifier;
  final ConstantFolder folder;

  /** For each expression, the instruction that has computed it: LLVM's leader table. */
  final ScopedTable<CseKey, Instruction> leaders;

  private final PassContext context;
  private final LocalCleanup cleanup;
  private final SsaUpdater updaters;
  private final int roundsLeft;
  private final Map<BasicBlock, List<BasicBlock>> predecessors = new HashMap<>();
  private final Map<BasicBlock, Instruction> firstThatMayLeave = new HashMap<>();
  private final Set<BasicBlock> visited = new HashSet<>();
  private final Map<Instruction, Value> replaced = new HashMap<>();
  private final Set<Instruction> discarded = new LinkedHashSet<>();
  private final Map<BasicBlock, BasicBlock> decidedBranches = new LinkedHashMap<>();

  /** By target and then by source, the instruction for whose sake an edge is split. */
  private final Map<BasicBlock, Map<BasicBlock, Instruction>> splits = new LinkedHashMap<>();

  GvnRound(PassContext context, SsaUpdater updaters, int roundsLeft) {
    Analyses analyses = context.analyses();
    this.context = context;
    this.roundsLeft = roundsLeft;
    this.tracer = context.tracer();
    this.memorySsa = analyses.memorySsa();
    this.dominators = analyses.dominators();
    this.aliases = analyses.aliases().with(Refinement.values());
    this.effects = aliases.effects();
    this.cleanup = new LocalCleanup(context);
    this.simplifier = cleanup.simplifier();
    this.folder = new ConstantFolder(analyses.module());
    this.leaders = new ScopedTable<>(dominators);
    this.updaters = updaters;
  }

  void run(Consumer<GvnRound> work) {
    long edits = function().editCount();
    memorySsa.aliases().whileReplacing(() -> aliases.whileReplacing(() -> work.accept(this)));
    eraseReplaced();
    if (edits != function().editCount()) {
      // Alias analysis may have relied on a flag that is gone, or on an undefined address.
      context.analyses().forgetClobbers();
    }
    changeEdges();
  }

  Function function() {
    return dominators.function();
  }

  /** Whether another round will follow if this one changes something. */
  boolean mayGoOn() {
    return roundsLeft > 0;
  }

  /** Each predecessor once, the unreachable ones too. */
  List<BasicBlock> predecessors(BasicBlock block) {
    return predecessors.computeIfAbsent(
        block, key -> key.predecessors().stream().distinct().toList());
  }

  /** Notes that the visit has passed an instruction. */
  void pass(Instruction instruction) {
    if (instruction.isTerminator()) {
      visited.add(instruction.block());
    }
    if (!firstThatMayLeave.containsKey(instruction.block())
        && (effects.mayUnwind(instruction) || effects.mayNotReturn(instruction))) {
      firstThatMayLeave.put(instruction.block(), instruction);
    }
  }

  /** Whether the visit has passed the whole block. */
  boolean isVisited(BasicBlock block) {
    return visited.contains(block);
  }

  /** An instruction of the block, among those passed so far, that may throw or never return. */
  Optional<Instruction> mayLeave(BasicBlock block) {
    return Optional.ofNullable(firstThatMayLeave.get(block));
  }

  /** Whether MemorySSA shows that a read finds what a dominating instruction found or left. */
  boolean isMemoryUnchanged(Instruction earlier, Instruction later) {
    MemoryUseOrDef before = memorySsa.access(earlier).orElse(null);
    MemoryUseOrDef after = memorySsa.access(later).orElse(null);
    if (before == null || after == null) {
      return after == null;
    }
    return memorySsa.dominates(after.definingAccess(), before)
        || (memorySsa.dominates(memorySsa.walker().clobber(after), before)
            && (!memorySsa.aliases().hasHiddenSynchronization()
                || memorySsa.walker().whySynchronized(before, after).isEmpty()));
  }

  /**
   * The value on entry to a block, with the PHIs that it takes, from those at the ends of others.
   */
  Value merge(Instruction like, Map<BasicBlock, Value> atEnd, BasicBlock block) {
    SsaUpdater updater = updaters.forVariable(like.type(), nameAfter(like, ".phi"));
    atEnd.forEach(updater::define);
    Value merged = updater.liveIn(block);
    if (merged instanceof Phi phi && updater.insertedPhis().contains(phi)) {
      phi.setAttachments(
          like.attachments().stream().filter(each -> each.kind().equals("dbg")).toList());
    }
    return current(merged);
  }

  /** Gives the uses of an instruction to a value. The event says why. */
  void replace(Instruction instruction, Value value, Supplier<Event> why) {
    tracer.report(Action.REPLACED, () -> why.get().marking(value));
    instruction.replaceAllUsesWith(value);
    replaced.put(instruction, value);
    discarded.add(instruction);
  }

  /** Erases an unused instruction at the end of the round, unless it has gained a use. */
  void discard(Instruction instruction) {
    discarded.add(instruction);
  }

  boolean isReplaced(Instruction instruction) {
    return replaced.containsKey(instruction);
  }

  /** The value that has replaced this one, or else itself. */
  Value current(Value value) {
    Value at = value;
    while (at instanceof Instruction old && isReplaced(old)) {
      at = requireNonNull(replaced.get(old));
    }
    return at;
  }

  /** Makes {@code kept} promise no more than the instruction that it is to stand in for. */
  void weaken(Instruction kept, Instruction like) {
    List<String> lost = PoisonAnnotations.patchReplacementInstruction(kept, like);
    if (!lost.isEmpty()) {
      tracer.report(
          Action.REPLACED,
          () -> Event.about(kept, "%s loses %s, which %s does not promise.", kept, lost, like));
    }
  }

  /** Makes the block go straight to a successor at the end of the round. */
  void foldLater(BasicBlock block, BasicBlock target) {
    decidedBranches.put(block, target);
  }

  /** Splits an edge at the end of the round, so that a copy of the instruction can go there. */
  void splitLater(BasicBlock from, BasicBlock to, Instruction sake) {
    splits.computeIfAbsent(to, unused -> new LinkedHashMap<>()).putIfAbsent(from, sake);
  }

  private void eraseReplaced() {
    List<Instruction> unused = discarded.stream().filter(each -> !each.isUsed()).toList();
    if (unused.isEmpty()) {
      return;
    }
    tracer.report(
        Action.ERASED, () -> Event.about(unused.get(0), "No use is left of %s.", brief(unused)));
    List<Value> operands = unused.stream().flatMap(each -> each.operands().stream()).toList();
    for (Instruction instruction : unused) {
      Interrupts.poll();
      context.analyses().erase(instruction);
    }
    operands.forEach(cleanup::eraseIfDead);
  }

  private void changeEdges() {
    CfgEditor cfg = context.cfg();
    if (!splits.isEmpty()) {
      cfg.batch(() -> splits.forEach((to, sources) -> split(to, sources, cfg)));
    }
    if (!decidedBranches.isEmpty()) {
      decidedBranches.forEach(
          (block, target) ->
              tracer.report(
                  Action.REPLACED,
                  () ->
                      Event.about(
                          block.terminator(),
                          "%s branches on a constant, so it can go straight to %s.",
                          block,
                          target)));
      cfg.foldBranches(decidedBranches);
    }
  }

  private void split(BasicBlock to, Map<BasicBlock, Instruction> sources, CfgEditor cfg) {
    List<Split> wanted = new ArrayList<>();
    sources.forEach(
        (from, sake) -> {
          if (!decidedBranches.containsKey(from)) {
            wanted.add(
                Split.ofEdge(
                    from,
                    to,
                    middle ->
                        Event.about(
                            middle,
                            "Only the edge from %s to %s lacks the value of %s. It is critical, so"
                                + " the new block %s splits it.",
                            from,
                            to,
                            sake,
                            middle)));
          }
        });
    cfg.splitPredecessors(to, wanted);
  }

  /** A name such as {@code v.pre}, which does not grow when the copy is copied in turn. */
  static String nameAfter(Instruction original, String suffix) {
    return OWN_SUFFIX.matcher(original.stem()).replaceFirst("") + suffix;
  }

  /** The first few items and the number of the others, for a sentence. */
  private static List<Object> brief(Collection<?> items) {
    int shown = 6;
    List<Object> parts = new ArrayList<>(items.stream().limit(shown).toList());
    if (items.size() > shown) {
      parts.add(items.size() - shown + " more");
    }
    return parts;
  }
}
