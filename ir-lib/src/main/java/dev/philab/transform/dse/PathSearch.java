package dev.philab.transform.dse;

import static java.util.Objects.requireNonNull;

import dev.philab.alias.Reason;
import dev.philab.analysis.DominatorTree;
import dev.philab.ir.BasicBlock;
import dev.philab.ir.Exit;
import dev.philab.ir.Instruction;
import dev.philab.pass.Analyses;
import dev.philab.support.Interrupts;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Decides the fate of one write by following every path down from it. Each path carries the bytes
 * that have not been overwritten on it, and is done when there are none. The write is dead if no
 * path comes to somebody who may read one of its bytes.
 *
 * <p>The search follows the CFG and not the uses in MemorySSA, since a return, or a call that
 * touches no memory but unwinds, has no access and still lets the caller look.
 */
final class PathSearch {
  /** How many instructions one search may look at. */
  private static final int LIMIT = 1000;

  /** A path is named by at most this many blocks. */
  private static final int NAMED_BLOCKS = 6;

  /** All that the rest of a path depends on. {@code progress} has one number for each trail. */
  private record State(
      Instruction next, ByteSet live, Encounters.Iteration iteration, List<Integer> progress) {}

  /** The blocks that a path has been through, last first. */
  private record Route(BasicBlock block, @Nullable Route before) {
    @Override
    public String toString() {
      List<String> names = new ArrayList<>();
      for (Route at = this; at != null; at = at.before) {
        names.add(0, at.block.toString());
      }
      if (names.size() > NAMED_BLOCKS) {
        names.subList(NAMED_BLOCKS / 2, names.size() - NAMED_BLOCKS / 2 + 1).clear();
        names.add(NAMED_BLOCKS / 2, "…");
      }
      return String.join(" → ", names);
    }
  }

  /** {@code nearMiss} is about the first write on the path that might have been a killer. */
  private record Path(State state, Route route, @Nullable Reason nearMiss) {}

  private final Write write;
  private final List<Trail> trails;
  private final EndlessLoops endless;
  private final DominatorTree dominators;
  private final Map<Encounters.Iteration, Encounters> judges =
      new EnumMap<>(Encounters.Iteration.class);
  private final Deque<Path> paths = new ArrayDeque<>();
  private final Set<State> seen = new HashSet<>();
  private final Map<Instruction, Reason> killers = new LinkedHashMap<>();
  private @Nullable Fate saved;
  private int stepsLeft = LIMIT;

  PathSearch(Write write, List<Trail> trails, EndlessLoops endless, Analyses analyses) {
    this.endless = endless;
    this.write = write;
    this.trails = trails;
    this.dominators = analyses.dominators();
    for (Encounters.Iteration iteration : Encounters.Iteration.values()) {
      judges.put(iteration, new Encounters(write, iteration, analyses.memorySsa().aliases()));
    }
  }

  /** The fate of these bytes of the write. */
  Fate run(Span bytes) {
    Instruction start = write.instruction();
    if (bytes.size() == 0) {
      return new Fate(null, Reason.of("it writes no byte"), List.of());
    }
    List<Integer> progress = Collections.nCopies(trails.size(), 0);
    State first =
        new State(
            requireNonNull(start.next()), ByteSet.of(bytes), Encounters.Iteration.SAME, progress);
    paths.add(new Path(first, new Route(start.block(), null), null));
    while (!paths.isEmpty() && !isSettled(bytes)) {
      Interrupts.poll();
      if (stepsLeft <= 0) {
        return unproven(bytes, "the search gave up after " + LIMIT + " instructions");
      }
      followBlock(paths.remove());
    }
    if (!judge(Encounters.Iteration.SAME).isLocal()
        && killers.keySet().stream().allMatch(Exit.class::isInstance)) {
      // The last store before an unreachable may be what a crash handler is meant to find.
      return unproven(bytes, "nothing overwrites it");
    }
    return saved != null ? saved : new Fate(null, allKillers(), List.copyOf(killers.keySet()));
  }

  /** Only a write that can be shortened has a use for knowing which bytes are needed. */
  private boolean isSettled(Span bytes) {
    return saved != null && (!Shortening.appliesTo(write) || bytes.equals(saved.needed()));
  }

  private Fate unproven(Span bytes, String reason) {
    return saved != null
        ? new Fate(bytes, saved.reason(), saved.cast())
        : new Fate(bytes, Reason.of(reason), List.of());
  }

  private void followBlock(Path path) {
    State state = path.state;
    ByteSet live = state.live;
    Reason nearMiss = path.nearMiss;
    for (Instruction at = state.next; at != null; at = at.next()) {
      if (stepsLeft-- <= 0) {
        paths.add(path);
        return;
      }
      Encounter encounter = judge(state.iteration).with(at);
      if (encounter instanceof Encounter.Reads reads) {
        ByteSet read = live.within(reads.bytes());
        if (!read.isEmpty()) {
          save(read.hull(), at, reads.reason(), path.route, nearMiss);
          live = Shortening.appliesTo(write) ? live.without(reads.bytes()) : ByteSet.NONE;
        }
      } else if (encounter instanceof Encounter.Ends ends) {
        killers.putIfAbsent(at, ends.reason());
        return;
      } else if (encounter instanceof Encounter.Overwrites overwrites) {
        live = overwrite(live, overwrites.bytes(), at, "");
      }
      ByteSet untranslated = live;
      for (int i = 0; i < trails.size(); i++) {
        Trail trail = trails.get(i);
        if (trail.killer().equals(at) && state.progress.get(i) == trail.hops().size()) {
          Reason how = Reason.of(" (its address translated along %s)", new Listing(trail.hops()));
          live = overwrite(live, trail.covered(), at, how);
        }
      }
      if (live.isEmpty()) {
        return;
      }
      if (nearMiss == null
          && live.equals(untranslated)
          && encounter instanceof Encounter.MayOverwrite may) {
        nearMiss = may.reason();
      }
    }
    leaveBlock(path, live, nearMiss);
  }

  private void leaveBlock(Path path, ByteSet live, @Nullable Reason nearMiss) {
    BasicBlock block = path.route.block;
    // A switch has two operands for each edge, and even listing them would cost too much.
    if (block.terminator().operandCount() / 2 > LIMIT) {
      stepsLeft = 0;
      paths.add(path);
      return;
    }
    for (BasicBlock successor : block.successors()) {
      stepsLeft--;
      if (endless.isClosedBy(block, successor) && !judge(Encounters.Iteration.SAME).isLocal()) {
        Reason why = Reason.of("an endless loop may never overwrite it");
        save(live.hull(), block.terminator(), why, path.route, nearMiss);
        continue;
      }
      // All that the address is computed from dominates the write.
      boolean repeats = dominators.dominates(successor, write.instruction().block());
      List<Integer> progress = new ArrayList<>(path.state.progress);
      for (int i = 0; i < trails.size(); i++) {
        Trail.Hop edge = new Trail.Hop(block, successor);
        progress.set(i, trails.get(i).progressAfter(progress.get(i), edge, repeats));
      }
      Encounters.Iteration iteration = repeats ? Encounters.Iteration.LATER : path.state.iteration;
      State state = new State(requireNonNull(successor.first()), live, iteration, progress);
      if (seen.add(state)) {
        paths.add(new Path(state, new Route(successor, path.route), nearMiss));
      }
    }
  }

  private ByteSet overwrite(ByteSet live, Span bytes, Instruction killer, Object how) {
    ByteSet hit = ByteSet.of(write.span()).within(bytes);
    if (!live.within(bytes).isEmpty()) {
      Object what = bytes.contains(write.span()) ? "it" : hit.hull();
      killers.putIfAbsent(killer, Reason.of("%s overwrites %s%s", new Mention(killer), what, how));
    }
    return live.without(bytes);
  }

  /** Paths are taken shortest first, and the first that needs the write gives the reason. */
  private void save(
      Span bytes, Instruction reader, Reason why, Route route, @Nullable Reason nearMiss) {
    if (saved != null) {
      saved = new Fate(bytes.hull(requireNonNull(saved.needed())), saved.reason(), saved.cast());
      return;
    }
    Reason reason = route.before == null ? why : Reason.of("on the path %s, %s", route, why);
    if (nearMiss != null) {
      reason = Reason.of("%s; before that, %s", reason, nearMiss);
    }
    saved = new Fate(bytes, reason, List.of(reader));
  }

  private Reason allKillers() {
    return killers.isEmpty()
        ? Reason.of("nothing reads it")
        : Reason.of("before anything reads it, %s", new Listing(List.copyOf(killers.values())));
  }

  private Encounters judge(Encounters.Iteration iteration) {
    return requireNonNull(judges.get(iteration));
  }
}
