package dev.philab.memoryssa;

import dev.philab.analysis.Joins;
import dev.philab.ir.BasicBlock;
import dev.philab.support.Interrupts;
import dev.philab.trace.Action;
import dev.philab.trace.Tracer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Places MemoryPhis and renames, after an edit has changed what arrives at some blocks.
 *
 * <p>MemorySSA is right if each reachable edge brings the version that its target begins with, or
 * the one that the target's MemoryPhi lists for it. Where an edit breaks that, the change spreads
 * until it meets a MemoryDef or a MemoryPhi. Those blocks are the <i>region</i>, and nothing
 * outside it is looked at. No dominator tree of the function is needed, so none has to be kept.
 *
 * <p>A block of the region needs a MemoryPhi if two different versions reach it by disjoint paths.
 * That is Cytron's iterated join, so no MemoryPhi is placed that a rebuild would not place too.
 */
final class Repair {
  private final MemorySsa ssa;
  private final Tracer tracer;
  private final Set<MemoryPhi> changedPhis = new LinkedHashSet<>();

  Repair(MemorySsa ssa, Tracer tracer) {
    this.ssa = ssa;
    this.tracer = tracer;
  }

  /** The MemoryPhis that were there before and whose entries have changed, and those it placed. */
  List<MemoryPhi> changedPhis() {
    return changedPhis.stream().filter(phi -> !phi.isRemoved()).toList();
  }

  /** Gives versions to blocks that were unreachable. The caller spreads what they pass on. */
  void connect(List<BasicBlock> blocks) {
    List<MemoryUseOrDef> renamed = new ArrayList<>();
    for (BasicBlock block : blocks) {
      for (MemoryAccess access : ssa.accesses(block)) {
        if (access instanceof MemoryDef) {
          renamed.addAll(AccessList.rename(access.after, access));
        }
      }
    }
    solve(blocks);
    reportRenamed(renamed);
  }

  /** Follows a change in the edges into these blocks, as far as it goes. */
  void spreadTo(Collection<BasicBlock> targets) {
    spread(new LinkedHashSet<>(targets), List.of());
  }

  /** Follows a change in the versions that these blocks end with, as far as it goes. */
  void spreadFrom(Collection<BasicBlock> sources) {
    spread(Set.of(), sources);
  }

  private void spread(Set<BasicBlock> rewired, Collection<BasicBlock> sources) {
    // For each block, the predecessors that may bring it another version.
    Map<BasicBlock, List<BasicBlock>> changed = new LinkedHashMap<>();
    rewired.forEach(block -> changed.put(block, new ArrayList<>()));
    sources.forEach(block -> passOn(block, changed));
    Set<BasicBlock> reached = new LinkedHashSet<>();
    Deque<BasicBlock> work = new ArrayDeque<>();
    changed.keySet().stream().filter(this::mayBeStale).forEach(work::add);
    List<BasicBlock> region = new ArrayList<>();
    while (!work.isEmpty()) {
      Interrupts.poll();
      BasicBlock block = work.remove();
      if (!block.isEntry() && reached.add(block) && ssa.list(block).phi() == null) {
        region.add(block);
        if (!ssa.list(block).hasDef()) {
          passOn(block, changed);
          work.addAll(block.successors());
        }
      }
    }
    List<MemoryPhi> met = reached.stream().flatMap(block -> ssa.phi(block).stream()).toList();
    solve(region);
    for (MemoryPhi phi : met) {
      List<BasicBlock> from = Objects.requireNonNull(changed.get(phi.block()));
      if (rewired.contains(phi.block()) ? phi.followEdges() : phi.followVersions(from)) {
        noteChanged(phi);
      }
    }
  }

  private static void passOn(BasicBlock block, Map<BasicBlock, List<BasicBlock>> changed) {
    for (BasicBlock next : new LinkedHashSet<>(block.successors())) {
      changed.computeIfAbsent(next, key -> new ArrayList<>()).add(block);
    }
  }

  private boolean mayBeStale(BasicBlock block) {
    AccessList list = ssa.list(block);
    return ssa.isReachable(block)
        && (list.phi() != null
            || sources(block).stream().anyMatch(from -> ssa.versionAtEnd(from) != list.arriving()));
  }

  private List<BasicBlock> sources(BasicBlock block) {
    return block.predecessors().stream().filter(ssa::isReachable).toList();
  }

  /**
   * The graph has a node for each block of the region and for each version that flows into it, and
   * a root above the versions. A block begins with its outermost dominator below the root: that is
   * a version, or a block with a new MemoryPhi.
   */
  private void solve(List<BasicBlock> region) {
    if (region.isEmpty()) {
      return;
    }
    Numbering nodes = new Numbering();
    region.forEach(nodes::of);
    List<int[]> predecessors = new ArrayList<>(List.of(new int[0]));
    for (BasicBlock block : region) {
      Interrupts.poll();
      predecessors.add(sources(block).stream().mapToInt(from -> nodeAtEnd(from, nodes)).toArray());
    }
    while (predecessors.size() < nodes.items.size()) {
      predecessors.add(new int[] {0});
    }
    int[] outermost = Joins.outermostDominators(predecessors.toArray(int[][]::new));

    List<MemoryPhi> placed = new ArrayList<>();
    for (int node = 1; node <= region.size(); node++) {
      if (outermost[node] == node) {
        MemoryPhi phi = new MemoryPhi(ssa, ssa.nextNumber++, region.get(node - 1));
        ssa.add(phi);
        nodes.items.set(node, phi);
        placed.add(phi);
      }
    }
    List<MemoryUseOrDef> renamed = new ArrayList<>();
    for (int node = 1; node <= region.size(); node++) {
      MemoryAccess version = (MemoryAccess) nodes.items.get(outermost[node]);
      renamed.addAll(ssa.list(region.get(node - 1)).beginWith(version));
    }
    placed.forEach(MemoryPhi::followEdges);
    for (MemoryPhi phi : placed) {
      changedPhis.add(phi);
      say(
          Action.PLACED,
          phi,
          "Different versions now meet in %s, so it gets %s.",
          phi.block(),
          phi);
    }
    reportRenamed(renamed);
  }

  private int nodeAtEnd(BasicBlock block, Numbering nodes) {
    boolean passesOn = nodes.numbers.containsKey(block) && !ssa.list(block).hasDef();
    return nodes.of(passesOn ? block : ssa.versionAtEnd(block));
  }

  private void noteChanged(MemoryPhi phi) {
    changedPhis.add(phi);
    tracer.report(
        Action.REPLACED, () -> phi.event("The entries of %s change: %s.", phi, phi.text()));
  }

  void reportRenamed(List<MemoryUseOrDef> accesses) {
    for (MemoryUseOrDef access : accesses) {
      say(Action.REPLACED, access, "%s now finds %s.", access, access.definingAccess());
    }
  }

  private void say(Action action, MemoryAccess access, String format, Object... arguments) {
    tracer.report(action, () -> access.event(format, arguments));
  }

  /** Numbers blocks and versions from 1. Node 0 is the root. */
  private static final class Numbering {
    final List<Object> items = new ArrayList<>(List.of("root"));
    final Map<Object, Integer> numbers = new HashMap<>();

    int of(Object item) {
      return numbers.computeIfAbsent(
          item,
          fresh -> {
            items.add(fresh);
            return items.size() - 1;
          });
    }
  }
}
