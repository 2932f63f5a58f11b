package dev.philab.transform.dse;

import static java.util.Objects.requireNonNull;

import dev.philab.alias.AliasAnalysis;
import dev.philab.alias.Effects;
import dev.philab.alias.MemoryLocation;
import dev.philab.alias.Refinement;
import dev.philab.ir.BasicBlock;
import dev.philab.ir.Call;
import dev.philab.ir.Instruction;
import dev.philab.ir.IntConstant;
import dev.philab.ir.Store;
import dev.philab.memoryssa.MemoryDef;
import dev.philab.memoryssa.MemorySsa;
import dev.philab.pass.Analyses;
import dev.philab.pass.PassContext;
import dev.philab.support.Interrupts;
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
final class DseState {
  /** An erased write may have been what let an object escape, so step 2 is repeated. */
  private static final int MAX_ROUNDS = 4;

  /** Each killing path of a write multiplies the states of its search. */
  private static final int MAX_KILLING_PATHS = 16;

  private final DseNarrator narrator;
  private final Analyses analyses;
  private final MemorySsa ssa;
  private final AliasAnalysis aliases;
  private final Effects effects;
  private final Writes writes;
  private final Eraser eraser;
  private final KillerWalk walk;
  private final PathSearch.Context searches;
  private final Consumer<KillerWalk.Candidate> taker = this::consider;
  private final Map<Instruction, List<KillingPath>> killingPaths = new HashMap<>();
  private final Map<Instruction, StoreVerdict> verdicts = new HashMap<>();

  DseState(DseOptions options, PassContext context) {
    this.analyses = context.analyses();
    this.ssa = analyses.memorySsa();
    context.tracer().annotate(ssa.comments());
    this.aliases = ssa.aliases().with(Refinement.LIBRARY_FUNCTIONS, Refinement.EARLIEST_ESCAPE);
    this.effects = aliases.effects();
    this.writes = new Writes(aliases);
    this.eraser = new Eraser(options, context);
    this.narrator = eraser.narrator();
    this.walk = new KillerWalk(options, ssa, aliases.withoutReasons(), writes, narrator);
    this.searches = new PathSearch.Context(ssa.dominators(), aliases, writes, narrator);
  }

  void run() {
    List<Instruction> writers = new ArrayList<>();
    for (BasicBlock block : analyses.flowGraph().reversePostorder()) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        if (mayBeWrite(at) && ssa.access(at).orElse(null) instanceof MemoryDef) {
          writers.add(at);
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
    List<Instruction> left = new ArrayList<>(writers.size());
    for (BasicBlock block : analyses.function().blocks()) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        if (mayBeWrite(at)) {
          left.add(at);
        }
      }
    }
    forEachWrite(left, this::shortenOrKeep);
  }

  private static boolean mayBeWrite(Instruction instruction) {
    return instruction instanceof Store || instruction instanceof Call;
  }

  private void forEachWrite(List<Instruction> instructions, Consumer<Write> action) {
    Runnable work =
        () -> {
          for (Instruction instruction : instructions) {
            Interrupts.poll();
            Write write = instruction.isErased() ? null : writes.of(instruction);
            if (write != null) {
              action.accept(write);
            }
          }
        };
    writes.forgetCalls();
    // The walker of MemorySSA asks the plain analysis.
    ssa.aliases().whileErasing(() -> aliases.whileErasing(work));
  }

  private void killWith(Write killer) {
    Instruction instruction = killer.instruction();
    if (killer.isExact()) {
      walk.run(killer, taker);
    }
    if (instruction.isErased() || killer.whyPinned(effects).isPresent()) {
      return;
    }
    List<Instruction> sources = NoOpSearch.sources(killer, ssa, aliases.withoutReasons(), writes);
    if (!sources.isEmpty()) {
      narrator.noOp(instruction, sources);
      eraser.erase(instruction);
    }
  }

  private void consider(KillerWalk.Candidate candidate) {
    Write write = candidate.write();
    if (write.whyPinned(effects).isPresent() || (candidate.isDirect() && merge(candidate))) {
      return;
    }
    KillingPath killingPath = candidate.killingPath();
    boolean isNew = !verdicts.containsKey(write.instruction());
    if (!killingPath.edges().isEmpty() && killingPathsOf(write).size() < MAX_KILLING_PATHS) {
      isNew =
          killingPaths
              .computeIfAbsent(write.instruction(), key -> new ArrayList<>())
              .add(killingPath);
    }
    if (isNew) {
      judge(write);
    }
  }

  /** The killer's value may be stored early if nothing looks at those bytes in the meantime. */
  private boolean merge(KillerWalk.Candidate candidate) {
    Instruction wide = candidate.write().instruction();
    Instruction narrow = candidate.killingPath().killer();
    ByteInterval bytes = candidate.killingPath().covered();
    IntConstant value =
        Merging.merged(candidate.write(), narrow, bytes, analyses.module().dataLayout())
            .orElse(null);
    if (value == null) {
      return false;
    }
    // The narrow store's tags will no longer tell its readers from the wide one's.
    Write untagged =
        new Write(
            wide,
            MemoryLocation.at(candidate.write().pointer(), candidate.write().span().size()),
            true);
    if (!new PathSearch(untagged, List.of(), searches).run(bytes).isDead()) {
      return false;
    }
    narrator.merged(narrow, wide, value, bytes);
    eraser.erase(narrow);
    Merging.apply(wide, narrow, value);
    writes.forget(wide);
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
    StoreVerdict verdict = new PathSearch(write, killingPathsOf(write), searches).run(write.span());
    verdicts.put(instruction, verdict);
    if (verdict.isDead()) {
      narrator.dead(instruction, verdict);
      eraser.erase(instruction);
    }
  }

  private List<KillingPath> killingPathsOf(Write write) {
    return killingPaths.getOrDefault(write.instruction(), List.of());
  }

  private void shortenOrKeep(Write write) {
    Instruction instruction = write.instruction();

    StoreVerdict verdict = verdicts.get(instruction);
    if (verdict == null) {
      narrator.notJudged(write, effects);
      return;
    }
    ByteInterval kept = Shortening.remainder(write, requireNonNull(verdict.needed())).orElse(null);
    if (kept == null) {
      narrator.kept(instruction, verdict);
      return;
    }
    narrator.shortened(instruction, kept, verdict);
    Shortening.apply((Call) instruction, kept, analyses.module().dataLayout());
    writes.forget(instruction);
  }
}
