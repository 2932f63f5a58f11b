package dev.philab.transform.dse;

import static java.util.Objects.requireNonNull;

import dev.philab.alias.AliasAnalysis;
import dev.philab.analysis.DominatorTree;
import dev.philab.ir.BasicBlock;
import dev.philab.ir.Exit;
import dev.philab.ir.Instruction;
import dev.philab.support.Interrupts;
import dev.philab.transform.dse.PathSearchNarrator.Route;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether one write is dead by following every path down from it. Each path carries the
 * bytes that have not been overwritten on it, and is done when there are none. The write is dead if
 * no path comes to somebody who may read one of its bytes.
 *
 * <p>LLVM does this in the second half of {@code getDomMemoryDef}. This search follows the CFG and
 * not the uses in MemorySSA, since a return, or a call that touches no memory but unwinds, has no
 * access and still lets the caller look.
 */
final class PathSearch {
  /** How many instructions one search may look at. */
  private static final int LIMIT = 1000;

  /** What the searches of one run of the pass share. They take turns. */
  static final class Context {
    private final DominatorTree dominators;
    private final AliasAnalysis aliases;
    private final Writes writes;
    private final EndlessLoops endless;
    private final DseNarrator narrator;

    /** By the id of a block, the last path of the current search that begins at its top. */
    private final @Nullable Path[] lastEntries;

    Context(DominatorTree dominators, AliasAnalysis aliases, Writes writes, DseNarrator narrator) {
      this.dominators = dominators;
      this.aliases = narrator.isHeard() ? aliases : aliases.withoutReasons();
      this.writes = writes;
      this.endless = new EndlessLoops(dominators.graph());
      this.narrator = narrator;
      this.lastEntries = new Path[dominators.function().blockIdLimit()];
    }
  }

  /**
   * A path that is about to run an instruction.
   *
   * @param progress one number for each killing path
   * @param earlierEntry the path before it that has entered the same block
   */
  private record Path(
      Instruction next,
      ByteSet live,
      InteractionAnalysis.Iteration iteration,
      List<Integer> progress,
      Route route,
      @Nullable Path earlierEntry) {}

  private final Write write;
  private final List<KillingPath> killingPaths;
  private final Context context;
  private final InteractionAnalysis sameIteration;
  private @Nullable InteractionAnalysis laterIteration;
  private final PathSearchNarrator narrator;

  /** The worklist, which keeps the paths that are done. */
  private final List<Path> paths = new ArrayList<>();

  /** From the first to the last byte that some path may read. */
  private @Nullable ByteInterval needed;

  /** Whether some path overwrites the write, or ends its object, before it leaves the function. */
  private boolean hasKiller;

  private int stepsLeft = LIMIT;

  PathSearch(Write write, List<KillingPath> killingPaths, Context context) {
    this.narrator = new PathSearchNarrator(write.span(), context.narrator);
    this.write = write;
    this.killingPaths = killingPaths;
    this.context = context;
    this.sameIteration = newJudge(InteractionAnalysis.Iteration.SAME);
  }

  /** Which of these bytes of the write are needed. */
  StoreVerdict run(ByteInterval bytes) {
    StoreVerdict verdict = search(bytes);
    for (int i = 0; i < paths.size(); i++) {
      context.lastEntries[paths.get(i).next.block().id()] = null;
    }
    return verdict;
  }

  private StoreVerdict search(ByteInterval bytes) {
    Instruction start = write.instruction();
    if (bytes.size() == 0) {
      return narrator.empty();
    }
    List<Integer> progress =
        killingPaths.isEmpty() ? List.of() : Collections.nCopies(killingPaths.size(), 0);
    paths.add(
        new Path(
            requireNonNull(start.next()),
            ByteSet.of(bytes),
            InteractionAnalysis.Iteration.SAME,
            progress,
            Route.from(start.block()),
            null));
    for (int done = 0; done < paths.size() && !isSettled(bytes); done++) {
      Interrupts.poll();
      if (stepsLeft <= 0) {
        return narrator.gaveUp(bytes, LIMIT);
      }
      followBlock(paths.get(done));
    }
    if (!sameIteration.isLocal() && !hasKiller) {
      // The last store before an unreachable may be what a crash handler is meant to find.
      return narrator.needed(bytes);
    }
    return needed == null ? narrator.dead() : narrator.needed(needed);
  }

  /** Only a write that can be shortened has a use for knowing which bytes are needed. */
  private boolean isSettled(ByteInterval bytes) {
    return needed != null && (!Shortening.appliesTo(write) || bytes.equals(needed));
  }

  private void followBlock(Path path) {
    ByteSet live = path.live;
    Route route = path.route;
    for (Instruction at = path.next; at != null; at = at.next()) {
      if (stepsLeft-- <= 0) {
        paths.add(path);
        return;
      }
      Interaction interaction = judge(path.iteration).with(at);
      if (interaction instanceof Interaction.Reads reads) {
        ByteSet read = live.within(reads.bytes());
        if (!read.isEmpty()) {
          need(read);
          narrator.read(at, reads.reason(), route);
          live = Shortening.appliesTo(write) ? live.without(reads.bytes()) : ByteSet.NONE;
        }
      } else if (interaction instanceof Interaction.Ends ends) {
        hasKiller |= !(at instanceof Exit);
        narrator.ended(at, ends.reason());
        return;
      } else if (interaction instanceof Interaction.Overwrites overwrites) {
        live = overwrite(live, overwrites.bytes(), at, List.of());
      }
      ByteSet untranslated = live;
      for (int i = 0; i < killingPaths.size(); i++) {
        KillingPath killingPath = killingPaths.get(i);
        if (killingPath.killer().equals(at) && path.progress.get(i) == killingPath.edges().size()) {
          live = overwrite(live, killingPath.covered(), at, killingPath.edges());
        }
      }
      if (live.isEmpty()) {
        return;
      }
      if (interaction instanceof Interaction.MayOverwrite may
          && live.spans().equals(untranslated.spans())) {
        route = route.past(may);
      }
    }
    leaveBlock(path, route, live);
  }

  private void leaveBlock(Path path, Route route, ByteSet live) {
    BasicBlock block = path.next.block();
    // A switch has two operands for each edge, and even listing them would cost too much.
    if (block.terminator().operandCount() / 2 > LIMIT) {
      stepsLeft = 0;
      paths.add(path);
      return;
    }
    List<BasicBlock> successors = block.successors();
    for (int edge = 0; edge < successors.size(); edge++) {
      BasicBlock successor = successors.get(edge);
      stepsLeft--;
      if (context.endless.isClosedBy(block, successor) && !sameIteration.isLocal()) {
        need(live);
        narrator.enteredEndlessLoop(route);
        continue;
      }
      // All that the address is computed from dominates the write.
      boolean repeats = context.dominators.dominates(successor, write.instruction().block());
      List<Integer> progress =
          killingPaths.isEmpty() ? path.progress : new ArrayList<>(path.progress);
      for (int i = 0; i < killingPaths.size(); i++) {
        progress.set(
            i, killingPaths.get(i).progressAfter(progress.get(i), block, successor, repeats));
      }
      InteractionAnalysis.Iteration iteration =
          repeats ? InteractionAnalysis.Iteration.LATER : path.iteration;
      if (!hasEntered(successor, live, iteration, progress)) {
        Path entry =
            new Path(
                requireNonNull(successor.first()),
                live,
                iteration,
                progress,
                narrator.extended(route, successor),
                context.lastEntries[successor.id()]);
        context.lastEntries[successor.id()] = entry;
        paths.add(entry);
      }
    }
  }

  private boolean hasEntered(
      BasicBlock block,
      ByteSet live,
      InteractionAnalysis.Iteration iteration,
      List<Integer> progress) {
    for (Path at = context.lastEntries[block.id()]; at != null; at = at.earlierEntry) {
      if (at.iteration == iteration
          && at.live.spans().equals(live.spans())
          && at.progress.equals(progress)) {
        return true;
      }
    }
    return false;
  }

  private ByteSet overwrite(
      ByteSet live, ByteInterval bytes, Instruction killer, List<KillingPath.Edge> edges) {
    if (!live.within(bytes).isEmpty()) {
      hasKiller = true;
      narrator.overwritten(killer, bytes, edges);
    }
    return live.without(bytes);
  }

  private void need(ByteSet bytes) {
    needed = needed == null ? bytes.hull() : needed.hull(bytes.hull());
  }

  private InteractionAnalysis judge(InteractionAnalysis.Iteration iteration) {
    if (iteration == InteractionAnalysis.Iteration.SAME) {
      return sameIteration;
    }
    if (laterIteration == null) {
      laterIteration = newJudge(iteration);
    }
    return laterIteration;
  }

  private InteractionAnalysis newJudge(InteractionAnalysis.Iteration iteration) {
    return new InteractionAnalysis(
        write, iteration, context.aliases, context.writes, context.narrator);
  }
}
