package dev.philab.transform.licm;

import static dev.philab.alias.Reason.because;

import dev.philab.alias.AliasAnalysis;
import dev.philab.alias.Effects;
import dev.philab.alias.Reason;
import dev.philab.alias.Speculation;
import dev.philab.analysis.Loop;
import dev.philab.analysis.LoopInfo;
import dev.philab.ir.BasicBlock;
import dev.philab.ir.Call;
import dev.philab.ir.Instruction;
import dev.philab.ir.LocalValue;
import dev.philab.ir.MetadataTable;
import dev.philab.ir.Store;
import dev.philab.ir.Type;
import dev.philab.ir.Value;
import dev.philab.pass.Analyses;
import dev.philab.pass.PassOptions;
import dev.philab.semantics.Coroutines;
import dev.philab.support.Interrupts;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** What hoisting and promotion both ask about the loops of a function, as it is now. */
final class LoopFacts {
  static final String DISABLE = "llvm.licm.disable";

  final LoopInfo loops;
  final Effects effects;
  final SureExecution execution;
  private final AliasAnalysis aliases;
  private final boolean maySpeculate;
  private final Map<Loop, Contents> contents = new HashMap<>();
  private final Map<Loop, Optional<BasicBlock>> preheaders = new HashMap<>();
  private final Set<Loop> disabled = new HashSet<>();
  private final Map<LocalValue, Boolean> marked = new HashMap<>();

  LoopFacts(Analyses analyses, PassOptions options) {
    this.loops = analyses.loops();
    this.aliases = analyses.aliases();
    this.effects = aliases.effects();
    this.execution = new SureExecution(loops, effects);
    this.maySpeculate = options.isOn(Licm.SPECULATION);
    loops.loops().forEach(loop -> contents.put(loop, new Contents()));
    loops.loops().stream()
        .filter(loop -> isDisabled(loop, analyses.module().metadata()))
        .forEach(disabled::add);
    for (BasicBlock block : blocks()) {
      Interrupts.poll();
      Contents own = contents(innermost(block));
      block.instructions().forEach(instruction -> own.add(instruction, effects));
    }
    for (int i = loops.loops().size() - 1; i >= 0; i--) {
      Loop inner = loops.loops().get(i);
      inner.parent().ifPresent(outer -> contents(outer).addAll(contents(inner)));
    }
  }

  /** The blocks that are in any loop, each after its dominators. */
  List<BasicBlock> blocks() {
    return loops.dominators().graph().reversePostorder().stream()
        .filter(block -> loops.depth(block) > 0)
        .toList();
  }

  Loop innermost(BasicBlock block) {
    return loops.loopOf(block).orElseThrow();
  }

  Optional<BasicBlock> preheader(Loop loop) {
    return preheaders.computeIfAbsent(loop, Loop::preheader);
  }

  Contents contents(Loop loop) {
    return Objects.requireNonNull(contents.get(loop));
  }

  /**
   * For questions in which one side is invariant in the loop. That side is the same whenever the
   * other runs, so iterations need not be told apart, unless each has noalias scopes of its own.
   */
  AliasAnalysis aliases(Loop loop) {
    return contents(loop).declaresScopes() ? aliases.acrossIterations() : aliases;
  }

  /** The loop must have a preheader, which is where the instruction would run. */
  Optional<Reason> whyNotSpeculated(Instruction instruction, Loop loop) {
    return whyForbidden().or(() -> new Speculation(aliases).whyUnsafe(instruction, entrance(loop)));
  }

  Optional<Reason> whyNotSpeculated(Value address, Type type, long alignment, Loop loop) {
    return whyForbidden()
        .or(() -> new Speculation(aliases).whyUnreadable(address, type, alignment, entrance(loop)));
  }

  private Instruction entrance(Loop loop) {
    return preheader(loop).orElseThrow().terminator();
  }

  /** Why nothing may be moved out of a loop, if its metadata says so. */
  Optional<Reason> whyDisabled(Loop loop) {
    return disabled.contains(loop) ? because("%s is marked %s", loop, DISABLE) : Optional.empty();
  }

  /** Why an instruction may not leave the loops from its own out to this one. */
  Optional<Reason> whyDisabled(Instruction instruction, Loop outermost) {
    Loop loop = disabled.isEmpty() ? outermost : innermost(instruction.block());
    while (loop != outermost && !disabled.contains(loop)) {
      loop = loop.parent().orElseThrow();
    }
    return whyDisabled(loop);
  }

  static boolean isDisabled(Loop loop, MetadataTable table) {
    return loop.latches().stream().anyMatch(latch -> table.hasLoopProperty(latch, DISABLE));
  }

  private Optional<Reason> whyForbidden() {
    return maySpeculate ? Optional.empty() : because("no-%s is set", Licm.SPECULATION);
  }

  boolean hasLifetimeMarkers(LocalValue slot) {
    return marked.computeIfAbsent(
        slot,
        key ->
            key.users().stream()
                .anyMatch(user -> user instanceof Call call && call.isLifetimeMarker()));
  }

  /** A coroutine may resume on another thread, or find its frame gone when it leaves a loop. */
  boolean isCoroutine() {
    return Coroutines.isCoroutine(aliases.function());
  }

  /** A block may have many stores, and none has a name. */
  static Reason describe(Instruction access) {
    return access instanceof Store store
        ? Reason.of("the store to %s in %s", store.address(), store.block())
        : Reason.of("%s", access);
  }
}
