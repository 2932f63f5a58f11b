package dev.philab.alias;

import dev.philab.analysis.FlowGraph;
import dev.philab.ir.Atomicity;
import dev.philab.ir.BasicBlock;
import dev.philab.ir.Call;
import dev.philab.ir.Instruction;
import dev.philab.ir.Store;
import dev.philab.ir.Value;
import dev.philab.semantics.Coroutines;
import dev.philab.semantics.IntrinsicAttributes;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Whether a local object is still uncaptured at an instruction, because no path leads there from
 * one of its captures.
 *
 * <pre>
 * store i32 1, ptr %slot
 * call void &#64;work()               ; cannot reach %slot, unless a loop leads back here
 * call void &#64;keep(ptr %slot)
 * </pre>
 *
 * <p>LLVM's name is {@code EarliestEscapeAnalysis}. It keeps the nearest common dominator of the
 * captures; we keep them all, so captures on two branches do not count on a third. It also ignores
 * second returns and other threads, and we do not.
 */
final class EarliestEscape {
  /** A search that meets more blocks than this takes the object to be captured. */
  private static final int MAX_BLOCKS = 64;

  private final Facts facts;
  private final FlowGraph graph;
  private final boolean hasHiddenEdges;
  private final boolean hasAtomicWrites;

  private final Map<Value, Captures> captures = new HashMap<>();

  EarliestEscape(Facts facts) {
    this.facts = facts;
    this.graph = facts.repetition.graph();
    this.hasHiddenEdges =
        Coroutines.isCoroutine(facts.function) || !facts.secondReturns().calls().isEmpty();
    this.hasAtomicWrites = hasRelaxedAtomicWrite(graph);
  }

  private static boolean hasRelaxedAtomicWrite(FlowGraph graph) {
    for (BasicBlock block : graph.blocks()) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        if (isRelaxedAtomicWrite(at)) {
          return true;
        }
      }
    }
    return false;
  }

  private static boolean isRelaxedAtomicWrite(Instruction instruction) {
    if (instruction instanceof Store store) {
      return store.atomicity().isAtomic() && !store.isStrongerThan(Atomicity.Ordering.MONOTONIC);
    }
    return instruction instanceof Call call
        && call.intrinsic().filter(IntrinsicAttributes::isAtomicTransfer).isPresent();
  }

  /** Whether no capture of a local object can have run when {@code place} has finished. */
  boolean isAfter(Value object, Instruction place) {
    if (hasHiddenEdges || !graph.isReachable(place.block())) {
      return false;
    }
    // A thread that acquires here and gets the address later may read what the object holds now.
    // A plain write in between makes that a data race, but an atomic one does not.
    if (hasAtomicWrites && place instanceof Call call && facts.site(call).maySynchronize()) {
      return false;
    }
    Captures known = captures.get(object);
    if (known == null) {
      known = new Captures(object);
      captures.put(object, known);
    }
    return !known.mayHaveRunBy(place);
  }

  /** The reachable captures of one object. */
  private final class Captures {
    /** In each block, the last comes first. */
    private final Map<BasicBlock, List<Instruction>> byBlock = new HashMap<>();

    private final Map<BasicBlock, Boolean> precedesBlock = new HashMap<>();

    /** No capture leads to a block that comes before this index in reverse postorder. */
    private int lowest = Integer.MAX_VALUE;

    Captures(Value object) {
      for (Instruction capture : facts.captures.all(object)) {
        int reached = facts.repetition.lowestReached(capture.block());
        if (reached >= 0) {
          lowest = Math.min(lowest, reached);
          byBlock.computeIfAbsent(capture.block(), block -> new ArrayList<>(2)).add(capture);
        }
      }
      for (List<Instruction> own : byBlock.values()) {
        if (own.size() > 1) {
          own.sort((a, b) -> a.equals(b) ? 0 : a.comesBefore(b) ? 1 : -1);
        }
      }
    }

    boolean mayHaveRunBy(Instruction place) {
      List<Instruction> own = byBlock.getOrDefault(place.block(), List.of());
      while (!own.isEmpty() && own.get(own.size() - 1).isErased()) {
        own.remove(own.size() - 1);
      }
      if (!own.isEmpty() && !place.comesBefore(own.get(own.size() - 1))) {
        return true;
      }
      Boolean precedes = precedesBlock.get(place.block());
      if (precedes == null) {
        precedes = searchBackFrom(place.block());
        precedesBlock.put(place.block(), precedes);
      }
      return precedes;
    }

    private boolean searchBackFrom(BasicBlock start) {
      Set<BasicBlock> seen = new HashSet<>();
      Deque<BasicBlock> worklist = new ArrayDeque<>(List.of(start));
      while (!worklist.isEmpty()) {
        int target = graph.number(worklist.remove());
        for (int i = 0; i < graph.predecessorCount(target); i++) {
          BasicBlock block = graph.block(graph.predecessor(target, i));
          if (graph.isReachable(block)
              && graph.reversePostorderIndex(block) >= lowest
              && seen.add(block)) {
            if (byBlock.containsKey(block) || seen.size() > MAX_BLOCKS) {
              return true;
            }
            worklist.add(block);
          }
        }
      }
      return false;
    }
  }
}
