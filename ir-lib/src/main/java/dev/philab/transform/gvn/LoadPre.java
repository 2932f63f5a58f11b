package dev.philab.transform.gvn;

import static java.util.Objects.requireNonNull;

import dev.philab.alias.Reason;
import dev.philab.alias.Speculation;
import dev.philab.ir.BasicBlock;
import dev.philab.ir.Branch;
import dev.philab.ir.Call;
import dev.philab.ir.Instruction;
import dev.philab.ir.Load;
import dev.philab.ir.Value;
import dev.philab.semantics.Coroutines;
import dev.philab.semantics.PoisonAnnotations;
import dev.philab.trace.Event;
import dev.philab.transform.cse.CseKey;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Makes a partially redundant load fully redundant, by loading on the one edge into a join that
 * lacks the value. The load moves up, so the code does not grow and no path has more loads.
 *
 * <p>The load must be <i>anticipated</i> at the join: whoever gets there goes on to it. If a call
 * in between may throw or never return, the copy is speculated, and must be unable to fail.
 *
 * <p><b>Paper:</b> Morel and Renvoise, "Global Optimization by Suppression of Partial Redundancies"
 * (1979), of which this is the case of one insertion.
 *
 * <p><b>LLVM:</b> {@code GVNPass::PerformLoadPRE}, with {@code findLoadToHoistIntoPred}.
 *
 * <p><b>Ours differs</b> in never adding to the number of loads, as {@code performLoopLoadPRE}
 * does.
 */
final class LoadPre {
  /** How many blocks above the load, or instructions into a sibling block, are looked at. */
  private static final int MAX_DISTANCE = 32;

  private final GvnRound round;
  private final AddressTranslation translation;

  LoadPre(GvnRound round, AddressTranslation translation) {
    this.round = round;
    this.translation = translation;
  }

  /** The nearest join from which only unconditional branches lead to the load. */
  Optional<BasicBlock> joinAbove(Load load) {
    BasicBlock block = load.block();
    for (int i = 0; i < MAX_DISTANCE; i++) {
      List<BasicBlock> predecessors = reachablePredecessors(block, 2);
      if (predecessors.size() > 1) {
        return Optional.of(block);
      } else if (predecessors.isEmpty() || !PreEdges.hasOnlyOneEdge(predecessors.get(0))) {
        break;
      }
      block = predecessors.get(0);
    }
    return Optional.empty();
  }

  private List<BasicBlock> reachablePredecessors(BasicBlock block, int limit) {
    return round.predecessors(block).stream()
        .filter(round.dominators::isReachable)
        .limit(limit)
        .toList();
  }

  /** Gives the search the value that it lacks, or tells why that is not done in this round. */
  Optional<Reason> complete(Load load, BasicBlock join, LoadSearch search) {
    List<BasicBlock> all = reachablePredecessors(join, Integer.MAX_VALUE);
    List<BasicBlock> lacking =
        all.stream().filter(from -> search.whyLacking(from, join).isPresent()).toList();
    if (lacking.size() == all.size()) {
      return search.obstacle();
    }
    Map<BasicBlock, Load> twins = new LinkedHashMap<>();
    lacking.forEach(from -> twinOf(load, from, join).ifPresent(twin -> twins.put(from, twin)));
    Optional<Reason> refusal = whyNotMoved(load, join, lacking, twins.keySet());
    if (refusal.isPresent()) {
      return Reason.because("%s, and %s", search.obstacle().orElseThrow(), refusal.get());
    }
    // After a hoist or a split, the next round's search finds the value or the place for it.
    if (!twins.isEmpty()) {
      twins.forEach((from, twin) -> hoist(twin, copy(load, from, join)));
      return search.obstacle();
    }
    BasicBlock from = lacking.get(0);
    if (!PreEdges.hasOnlyOneEdge(from)) {
      round.splitLater(from, join, load);
      return search.obstacle();
    }
    Load copy = copy(load, from, join);
    if (mayLeaveBetween(join, load).isPresent()) {
      PoisonAnnotations.dropUbImplyingMetadata(copy);
    }
    search.supply(from, new AvailableValue.Accessed(copy, 0));
    return Optional.empty();
  }

  /**
   * Why the edges that lack the value cannot all get it.
   *
   * @param withTwin those of their sources whose copy would replace a load, and so add none
   */
  private Optional<Reason> whyNotMoved(
      Load load, BasicBlock join, List<BasicBlock> lacking, Set<BasicBlock> withTwin) {
    int added = lacking.size() - withTwin.size();
    if (added > 1) {
      return Reason.because("it would take a copy on each of %s edges into %s", added, join);
    }
    Optional<Instruction> exit = mayLeaveBetween(join, load);
    for (BasicBlock from : lacking) {
      Optional<Reason> closed =
          withTwin.contains(from) ? Optional.empty() : PreEdges.whyClosed(from, join, round);
      Optional<Reason> refusal =
          closed
              .or(() -> whyNoAddress(load, from, join))
              .or(() -> exit.flatMap(call -> whyUnsafe(load, from, join, call)));
      if (refusal.isPresent()) {
        return Reason.because("it cannot be moved up: %s", refusal.get());
      }
    }
    return Optional.empty();
  }

  private Load copy(Load load, BasicBlock from, BasicBlock join) {
    Value address = translation.computeOnEdge(load.address(), from, join);
    return (Load) PreEdges.copyToEnd(load, List.of(address), from, round);
  }

  private void hoist(Load twin, Load copy) {
    PoisonAnnotations.dropUbImplyingMetadata(copy);
    round.weaken(copy, twin);
    round.replace(
        twin,
        copy,
        () ->
            Event.about(
                twin, "%s is %s, which loads for both ways out of %s.", twin, copy, copy.block()));
  }

  /**
   * An equal load to which the other edge out of a block leads straight. One copy before the branch
   * then serves for both, and no edge need be split.
   */
  private Optional<Load> twinOf(Load load, BasicBlock from, BasicBlock join) {
    if (!(from.terminator() instanceof Branch branch)
        || !branch.isConditional()
        || !round.mayGoOn()
        || Coroutines.isCoroutine(load.function())
        || !round.dominators.isAvailableOnEntry(load.address(), join)) {
      return Optional.empty();
    }
    BasicBlock other = branch.ifTrue().equals(join) ? branch.ifFalse() : branch.ifTrue();
    List<Instruction> writers = new ArrayList<>();
    Instruction at = round.predecessors(other).size() == 1 ? other.first() : null;
    for (int i = 0; at != null && i < MAX_DISTANCE; i++, at = at.next()) {
      if (at instanceof Load twin && CseKey.inMemory(twin).equals(CseKey.inMemory(load))) {
        // The twin moves past them, so its metadata counts, and not the load's.
        Forwarding forwarding = new Forwarding(twin, round);
        boolean fits =
            twin.isUsed()
                && !twin.isVolatile()
                && twin.atomicity().equals(load.atomicity())
                && twin.alignment() == load.alignment()
                && writers.stream()
                    .allMatch(each -> forwarding.whyClobbers(each, twin.address()).isEmpty());
        return fits ? Optional.of(twin) : Optional.empty();
      } else if (round.effects.mayUnwind(at) || round.effects.mayNotReturn(at)) {
        break;
      } else if (round.effects.mayWrite(at)) {
        writers.add(at);
      }
    }
    return Optional.empty();
  }

  private Optional<Instruction> mayLeaveBetween(BasicBlock join, Load load) {
    BasicBlock block = load.block();
    while (round.mayLeave(block).isEmpty() && !block.equals(join)) {
      block = reachablePredecessors(block, 1).get(0);
    }
    return round.mayLeave(block);
  }

  private Optional<Reason> whyNoAddress(Load load, BasicBlock from, BasicBlock join) {
    return translation.isComputable(load.address(), from, join)
        ? Optional.empty()
        : Reason.because("%s cannot be computed in %s", load.address(), from);
  }

  private Optional<Reason> whyUnsafe(
      Load load, BasicBlock from, BasicBlock join, Instruction exit) {
    // An invoke that ends the block may free the memory too.
    Instruction place =
        from.terminator() instanceof Call ? requireNonNull(join.first()) : from.terminator();
    Value address = translation.nameOnEdge(load.address(), from, join).orElse(null);
    Optional<Reason> hazard =
        address == null
            ? Reason.because("%s is not known to be dereferenceable", load.address())
            : new Speculation(round.aliases)
                .whyUnreadable(address, load.type(), load.alignment(), place);
    return hazard.map(
        reason ->
            Reason.of(
                round.effects.isVolatile(exit)
                    ? "%s is volatile, so may end the program, and %s"
                    : "%s may not return, and %s",
                exit,
                reason));
  }
}
