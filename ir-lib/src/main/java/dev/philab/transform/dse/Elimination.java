package dev.philab.transform.dse;

import static java.util.Objects.requireNonNull;

import dev.philab.alias.AliasAnalysis;
import dev.philab.alias.Effects;
import dev.philab.alias.MemoryLocation;
import dev.philab.alias.Reason;
import dev.philab.ir.BasicBlock;
import dev.philab.ir.Call;
import dev.philab.ir.Instruction;
import dev.philab.ir.IntConstant;
import dev.philab.memoryssa.MemoryAccess;
import dev.philab.memoryssa.MemoryDef;
import dev.philab.memoryssa.MemorySsa;
import dev.philab.pass.Analyses;
import dev.philab.pass.PassContext;
import dev.philab.support.Interrupts;
import dev.philab.trace.Action;
import dev.philab.trace.Tracer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * One run of {@code dse} on one function, in the three steps that LLVM takes:
 *
 * <ol>
 *   <li>Each write in turn walks up and kills earlier ones, and then goes itself if it is a no-op.
 *   <li>The end-of-function step judges the writes that are left, last first. It finds those that
 *       need no killer, since their object ends.
 *   <li>A memset or memcpy that is only partly needed is shortened.
 * </ol>
 */
final class Elimination {
  /** An erased write may have been what let an object escape, so step 2 is repeated. */
  private static final int MAX_ROUNDS = 4;

  /** Each trail of a write multiplies the states of its search. */
  private static final int MAX_TRAILS = 16;

  private final DseOptions options;
  private final PassContext context;
  private final Analyses analyses;
  private final MemorySsa ssa;
  private final AliasAnalysis aliases;
  private final Effects effects;
  private final Eraser eraser;
  private final EndlessLoops endless;
  private final Map<Instruction, List<Trail>> trails = new HashMap<>();
  private final Map<Instruction, Fate> fates = new HashMap<>();

  Elimination(DseOptions options, PassContext context) {
    this.options = options;
    this.context = context;
    this.analyses = context.analyses();
    this.ssa = analyses.memorySsa();
    context.tracer().annotate(ssa.comments());
    this.aliases = ssa.aliases();
    this.effects = new Effects(analyses.module());
    this.endless = new EndlessLoops(analyses.flowGraph());
    this.eraser = new Eraser(options, context);
  }

  void run() {
    List<Instruction> writers = new ArrayList<>();
    for (BasicBlock block : analyses.flowGraph().reversePostorder()) {
      for (MemoryAccess access : ssa.accesses(block)) {
        if (access instanceof MemoryDef def) {
          writers.add(def.instruction());
        }
      }
    }
    forEachWrite(writers, this::killWith);
    eraser.drain();
    Collections.reverse(writers);
    long edits = -1;
    for (int round = 0; round < MAX_ROUNDS && edits != analyses.function().editCount(); round++) {
      edits = analyses.function().editCount();
      forEachWrite(writers, this::judgeAtEnd);
    }
    forEachWrite(analyses.function().instructions(), this::shortenOrKeep);
  }

  private void forEachWrite(List<Instruction> instructions, Consumer<Write> action) {
    aliases.whileErasing(
        () -> {
          for (Instruction instruction : instructions) {
            Interrupts.poll();
            if (!instruction.isErased()) {
              Write.of(instruction, aliases).ifPresent(action);
            }
          }
        });
  }

  private void killWith(Write killer) {
    Instruction instruction = killer.instruction();
    if (killer.isExact()) {
      new KillerWalk(killer, options, context).run(this::consider);
    }
    if (instruction.isErased() || killer.whyPinned(effects).isPresent()) {
      return;
    }
    List<Instruction> sources = NoOpSearch.sources(killer, analyses);
    if (!sources.isEmpty()) {
      Reason reason =
          Reason.of(
              "nothing has changed those bytes since %s",
              new Listing(sources.stream().map(Mention::new).toList()));
      Fate fate = new Fate(null, reason, sources);
      eraser.erase(
          instruction,
          () ->
              fate.marking(
                  Mention.event(instruction, "writes what is there already: %s.", reason)));
    }
  }

  private void consider(KillerWalk.Candidate candidate) {
    Write write = candidate.write();
    if (write.whyPinned(effects).isPresent() || (candidate.isDirect() && merge(candidate))) {
      return;
    }
    Trail trail = candidate.trail();
    boolean isNews = !fates.containsKey(write.instruction());
    if (!trail.hops().isEmpty() && trailsOf(write).size() < MAX_TRAILS) {
      isNews = trails.computeIfAbsent(write.instruction(), key -> new ArrayList<>()).add(trail);
    }
    if (isNews) {
      judge(write);
    }
  }

  /** The killer's value may be stored early if nothing looks at those bytes in the meantime. */
  private boolean merge(KillerWalk.Candidate candidate) {
    Instruction wide = candidate.write().instruction();
    Instruction narrow = candidate.trail().killer();
    Span bytes = candidate.trail().covered();
    IntConstant value =
        Merging.merged(candidate.write(), narrow, bytes, analyses.module().dataLayout())
            .orElse(null);
    if (value == null) {
      return false;
    }
    // The narrow store's tags will no longer tell its readers from the wide one's.
    Write untagged =
        new Write(
            wide, MemoryLocation.at(candidate.write().pointer(), candidate.write().span().size()));
    if (!new PathSearch(untagged, List.of(), endless, analyses).run(bytes).isDead()) {
      return false;
    }
    eraser.erase(
        narrow,
        () ->
            Mention.event(
                    narrow,
                    "is merged into %s, which stores %s instead: nothing reads its %s in between.",
                    new Mention(wide),
                    value,
                    bytes)
                .marking(wide));
    Merging.apply(wide, narrow, value);
    return true;
  }

  private void judgeAtEnd(Write write) {
    if (write.whyPinned(effects).isEmpty()) {
      judge(write);
      // A queued load would count as a reader of the next store.
      eraser.drain();
    }
  }

  private void judge(Write write) {
    Instruction instruction = write.instruction();
    Fate fate = new PathSearch(write, trailsOf(write), endless, analyses).run(write.span());
    fates.put(instruction, fate);
    if (fate.isDead()) {
      eraser.erase(
          instruction,
          () -> fate.marking(Mention.event(instruction, "is dead: %s.", fate.reason())));
    }
  }

  private List<Trail> trailsOf(Write write) {
    return trails.getOrDefault(write.instruction(), List.of());
  }

  private void shortenOrKeep(Write write) {
    Instruction instruction = write.instruction();
    Tracer tracer = context.tracer();
    Fate fate = fates.get(instruction);
    if (fate == null) {
      tracer.report(
          Action.KEPT,
          () ->
              Mention.event(
                  instruction,
                  "stays: %s.",
                  write.whyPinned(effects).orElse("its block is unreachable")));
      return;
    }
    Span kept = Shortening.remainder(write, requireNonNull(fate.needed())).orElse(null);
    if (kept == null) {
      tracer.report(
          Action.KEPT, () -> fate.marking(Mention.event(instruction, "stays: %s.", fate.reason())));
      return;
    }
    tracer.report(
        Action.REPLACED,
        () ->
            fate.marking(
                Mention.event(
                    instruction,
                    "is shortened to its %s, as nothing reads the others. The rest stays: %s.",
                    kept,
                    fate.reason())));
    Shortening.apply((Call) instruction, kept, analyses.module().dataLayout());
  }
}
