package dev.philab.memoryssa;

import dev.philab.alias.AliasAnalysis;
import dev.philab.alias.MemoryLocation;
import dev.philab.alias.ModRefResult;
import dev.philab.alias.Reason;
import dev.philab.analysis.DominatorTree;
import dev.philab.ir.BasicBlock;
import dev.philab.memoryssa.ClobberWalk.Outcome;
import dev.philab.support.Interrupts;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One walk up from an access. It moves along the versions that dominate the access:
 *
 * <ul>
 *   <li>A MemoryDef is the answer if it may write the location, and is passed if not.
 *   <li>At a MemoryPhi all paths are searched, up to where they meet again: the version that the
 *       block's immediate dominator leaves. If one has a clobber, the MemoryPhi is the answer.
 *       Otherwise the walk goes on from there, with each translated location that arrives.
 * </ul>
 *
 * <p><b>Paper:</b> none.
 *
 * <p><b>LLVM:</b> {@code ClobberWalker::findClobber}, with {@code walkToPhiOrClobber} and {@code
 * tryOptimizePhi}.
 *
 * <p><b>Ours differs</b> in limiting the MemoryPhis that it visits as well as the MemoryDefs, and
 * in reporting each step.
 */
final class ClobberSearch {
  /**
   * A MemoryPhi asks nothing of alias analysis, so a walk can afford more of them. A wide one
   * counts as one for every two entries.
   */
  private static final int PHIS_PER_DEF = 10;

  private record Position(MemoryAccess access, UpwardsMemoryQuery query) {
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Position that && access == that.access && query.equals(that.query);
    }

    @Override
    public int hashCode() {
      return 31 * query.hashCode() + access.number();
    }
  }

  private final MemorySsa ssa;
  private final DominatorTree dominators;
  private final AliasAnalysis aliases;

  /** Null unless the walk is to be explained. */
  private final @Nullable Consumer<ClobberWalk.Step> observer;

  private long defsLeft;
  private long phisLeft;
  private MemoryAccess current;
  private List<UpwardsMemoryQuery> queries;

  ClobberSearch(
      MemoryAccess start,
      UpwardsMemoryQuery query,
      int limit,
      @Nullable Consumer<ClobberWalk.Step> observer) {
    this.ssa = start.owner;
    this.dominators = ssa.dominators();
    this.aliases = observer == null ? ssa.aliases().withoutReasons() : ssa.aliases();
    this.observer = observer;
    this.defsLeft = limit;
    this.phisLeft = (long) limit * PHIS_PER_DEF;
    this.current = start;
    this.queries = List.of(query);
  }

  static ClobberSearch from(
      MemoryUseOrDef access, int limit, @Nullable Consumer<ClobberWalk.Step> observer) {
    UpwardsMemoryQuery query = UpwardsMemoryQuery.of(access.instruction(), access.owner.aliases());
    return new ClobberSearch(access.definingAccess(), query, limit, observer);
  }

  MemoryAccess run() {
    Optional<Reason> constant = queries.get(0).whyNeverClobbered(aliases);
    if (constant.isPresent()) {
      report(ssa.liveOnEntry(), Outcome.STOPPED, "%s", constant.get());
      return ssa.liveOnEntry();
    }
    while (!(current instanceof LiveOnEntry)) {
      boolean passed =
          current instanceof MemoryPhi phi ? tryOptimizePhi(phi) : tryPassDef((MemoryDef) current);
      if (!passed) {
        return current;
      }
    }
    report(current, Outcome.STOPPED, "no write in the function comes first");
    return current;
  }

  /** Like {@link #run}, given a dominating use of the same location that has its clobber cached. */
  MemoryAccess runAfter(MemoryUse earlier) {
    if (queries.get(0).whyNeverClobbered(aliases).isPresent()) {
      return run();
    }
    while (current != earlier.definingAccess()) {
      // Beyond a MemoryPhi the query is no longer the one that the earlier walk began with.
      if (!(current instanceof MemoryDef def)) {
        return run();
      }
      if (!tryPassDef(def)) {
        return def;
      }
    }
    return earlier.cachedClobber().orElseThrow();
  }

  private boolean tryPassDef(MemoryDef def) {
    for (int i = 0; i < queries.size(); i++) {
      if (!chargeToLimit(def) || clobbers(def, queries.get(i))) {
        return false;
      }
    }
    current = def.definingAccess();
    return true;
  }

  private boolean tryOptimizePhi(MemoryPhi phi) {
    Deque<Position> paths = new ArrayDeque<>();
    for (UpwardsMemoryQuery query : queries) {
      paths.push(new Position(phi, query));
    }
    Set<Position> seen = new HashSet<>();
    Set<UpwardsMemoryQuery> arrived = new LinkedHashSet<>();
    MemoryAccess meeting = ssa.liveOnEntry();
    while (!paths.isEmpty()) {
      Position at = paths.pop();
      if (at.access instanceof LiveOnEntry
          || dominators.strictlyDominates(at.access.block(), phi.block())) {
        meeting = at.access;
        arrived.add(at.query);
      } else if (seen.add(at) && !(chargeToLimit(at.access) && advance(at, paths))) {
        return false;
      }
    }
    report(phi, Outcome.PASSED, "no path into it from %s has a clobber", meeting);
    current = meeting;
    // Nothing arrives if the block has been cut off from the entry.
    queries = arrived.isEmpty() ? queries : List.copyOf(arrived);
    return true;
  }

  /** Takes one path a step further, unless it has come to a clobber. */
  private boolean advance(Position at, Deque<Position> paths) {
    if (at.access instanceof MemoryDef def) {
      if (clobbers(def, at.query)) {
        report(current, Outcome.STOPPED, "%s is a clobber on a path into it", def);
        return false;
      }
      paths.push(new Position(def.definingAccess(), at.query));
      return true;
    }
    MemoryPhi phi = (MemoryPhi) at.access;
    if (observer != null) {
      report(
          phi, at.query, Outcome.SEARCHED, Reason.of("each edge into %s is followed", phi.block()));
    }
    for (int i = phi.incomingCount() - 1; i >= 0; i--) {
      BasicBlock from = phi.incomingBlock(i);
      if (dominators.isReachable(from)) {
        UpwardsMemoryQuery there = at.query.translatedTo(phi.block(), from, dominators);
        paths.push(new Position(phi.incomingAccess(i), there));
      }
    }
    return true;
  }

  private boolean clobbers(MemoryDef def, UpwardsMemoryQuery query) {
    ModRefResult answer = query.clobberedBy(def.instruction(), aliases);
    Outcome outcome = answer.effect().writes() ? Outcome.CLOBBERS : Outcome.PASSED;
    report(def, query, outcome, answer.reason());
    return answer.effect().writes();
  }

  private boolean chargeToLimit(MemoryAccess access) {
    Interrupts.poll();
    long left = access instanceof MemoryPhi ? phisLeft : defsLeft;
    int cost = 1;
    if (access instanceof MemoryPhi phi) {
      cost = Math.max(1, phi.incomingCount() / 2);
      phisLeft -= cost;
    } else {
      defsLeft--;
    }
    if (left < cost) {
      report(current, Outcome.GAVE_UP, "the walk has reached its limit");
    }
    return left >= cost;
  }

  private void report(MemoryAccess access, Outcome outcome, String pattern, Object... parts) {
    if (observer != null) {
      report(access, queries.get(0), outcome, Reason.of(pattern, parts));
    }
  }

  private void report(
      MemoryAccess access, UpwardsMemoryQuery query, Outcome outcome, Reason reason) {
    if (observer != null) {
      Optional<MemoryLocation> location = Optional.ofNullable(query.location());
      observer.accept(new ClobberWalk.Step(access, outcome, location, reason));
    }
  }
}
