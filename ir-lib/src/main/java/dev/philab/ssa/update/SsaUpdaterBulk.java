package dev.philab.ssa.update;

import dev.philab.analysis.DominatorTree;
import dev.philab.analysis.IteratedFrontier;
import dev.philab.analysis.internal.Joins;
import dev.philab.ir.BasicBlock;
import dev.philab.ir.Function;
import dev.philab.support.Interrupts;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Places merges on the iterated frontier of the definitions, pruned to where the variable is
 * wanted. The dominator tree is built once and serves every use of every variable, until an edge
 * changes. Unreachable blocks are not in that tree, so nothing flows through them.
 *
 * <p>A pass that changes an edge between any two questions would pay for a whole tree each time. So
 * from the first change on, the same blocks are found as the {@linkplain Joins iterated join}, with
 * the dominators of just the blocks where the variable is wanted. Those do not show whether a
 * definition is reachable, so an unreachable one may then cause a PHI.
 *
 * <p>The iterated join also serves a question whose walk meets an earlier answer and stops there.
 * Going on to the definitions would cost many single questions the whole region each.
 *
 * <p><b>Paper:</b> Cytron et al., "Efficiently Computing Static Single Assignment Form and the
 * Control Dependence Graph" (1991).
 *
 * <p><b>LLVM:</b> {@code SSAUpdaterBulk}.
 *
 * <p><b>Ours differs</b> in answering single queries too, and in reusing the PHIs that the function
 * has. LLVM's {@code RewriteAndOptimizeAllUses} inserts its own, and then erases the duplicates.
 */
final class SsaUpdaterBulk implements DefinitionSearch {
  private record Shared(DominatorTree dominators, IteratedFrontier frontier) {}

  private @Nullable Shared shared;

  @Override
  public boolean prefersBatches() {
    return true;
  }

  @Override
  public List<Reaching> answer(List<Query> queries, Plan plan) {
    Function function = plan.variable().function;
    if (shared == null) {
      DominatorTree tree = DominatorTree.of(function);
      shared = new Shared(tree, IteratedFrontier.of(tree));
      for (BasicBlock block : tree.preorder()) {
        tree.immediateDominator(block)
            .ifPresent(parent -> plan.narrator().sharedDominator(block, parent));
      }
    }
    return new Placement(plan, shared.dominators().isCurrent() ? shared : null).answer(queries);
  }

  private static final class Placement {
    private final Plan plan;

    /** Null if an edge has changed since the tree was built. */
    private final @Nullable Shared shared;

    private final Set<BasicBlock> live = new LinkedHashSet<>();
    private final Set<BasicBlock> sources = new LinkedHashSet<>();
    private final Map<BasicBlock, Reaching> onEntry = new HashMap<>();
    private boolean hasMetAnswer;

    Placement(Plan plan, @Nullable Shared shared) {
      this.plan = plan;
      this.shared = shared;
    }

    List<Reaching> answer(List<Query> queries) {
      computeLiveInBlocks(queries);
      List<Merge> merges;
      if (shared == null || hasMetAnswer) {
        merges = placeAtJoins();
      } else {
        merges = placeMerges(shared.dominators(), shared.frontier());
        handValuesDown(shared.dominators());
      }
      TrivialMerges trivial = new TrivialMerges(plan);
      for (Merge merge : merges) {
        merge.predecessors().forEach(predecessor -> merge.addOperand(atEnd(predecessor)));
        trivial.completed(merge);
      }
      merges.removeIf(Merge::isReplaced);
      plan.settle(merges);
      List<Reaching> answers = new ArrayList<>(queries.size());
      for (Query query : queries) {
        answers.add(
            isKnown(query)
                ? atEnd(query.block())
                : onEntry.getOrDefault(query.block(), plan.variable().undefined()));
      }
      return answers;
    }

    private boolean isKnown(Query query) {
      return plan.defines(query.block())
          ? query.side() == Query.Side.LIVE_OUT
          : plan.atEnd(query.block()) != null;
    }

    /** Step 1: the blocks on whose entry the value is wanted, and the definitions around them. */
    private void computeLiveInBlocks(List<Query> queries) {
      for (Query query : queries) {
        if (!isKnown(query) && mayBeReachable(query.block())) {
          live.add(query.block());
        }
      }
      Deque<BasicBlock> worklist = new ArrayDeque<>(live);
      plan.narrator().show(event -> event.with("worklist", worklist).noting(live, "live in"));
      while (!worklist.isEmpty()) {
        Interrupts.poll();
        BasicBlock block = worklist.remove();
        for (BasicBlock predecessor : block.predecessors()) {
          if (plan.defines(predecessor)) {
            sources.add(predecessor);
          } else if (plan.atEnd(predecessor) != null) {
            hasMetAnswer = true;
          } else if (mayBeReachable(predecessor) && live.add(predecessor)) {
            worklist.add(predecessor);
          }
        }
        plan.narrator().foundLive(block);
      }
      plan.narrator().show(event -> event.noting(live, "live in"));
    }

    private boolean mayBeReachable(BasicBlock block) {
      return shared == null || shared.dominators().isReachable(block);
    }

    /** Step 2: the iterated frontier of the definitions. Later blocks come first in the result. */
    private List<Merge> placeMerges(DominatorTree dominators, IteratedFrontier frontier) {
      List<Merge> merges = new ArrayList<>();
      frontier.search(
          sources,
          (source, join, waiting) -> {
            if (!live.contains(join)) {
              plan.narrator().prunedJoin(join, source);
              return false;
            }
            Merge merge = new Merge(join, Plan.predecessors(join));
            merges.add(merge);
            setOnEntry(join, merge);
            plan.narrator().foundJoin(join, source);
            return true;
          });
      plan.narrator().showNothing();
      merges.sort(
          Comparator.comparingInt(
              merge -> -dominators.graph().reversePostorderIndex(merge.block())));
      return merges;
    }

    /** Step 3: every other block has the value at the end of its immediate dominator. */
    private void handValuesDown(DominatorTree dominators) {
      for (BasicBlock block :
          live.stream().sorted(Comparator.comparingInt(dominators::preorderIndex)).toList()) {
        Interrupts.poll();
        if (block.isEntry()) {
          setOnEntry(block, plan.variable().undefined());
          plan.narrator().enteredUndefined(block);
        } else if (!onEntry.containsKey(block)) {
          BasicBlock parent = dominators.immediateDominator(block).orElseThrow();
          setOnEntry(block, atEnd(parent));
          plan.narrator().inherited(block, parent, atEnd(parent));
        }
      }
    }

    /** Steps 2 and 3 without the function's tree. The merges nearest to the uses come first. */
    private List<Merge> placeAtJoins() {
      Map<BasicBlock, Object> origins = Joins.origins(List.copyOf(live), this::inputs);
      List<Merge> merges = new ArrayList<>();
      for (BasicBlock block : live) {
        if (block.equals(origins.get(block))) {
          Merge merge = new Merge(block, Plan.predecessors(block));
          merges.add(merge);
          setOnEntry(block, merge);
          plan.narrator().foundIteratedJoin(block);
        }
      }
      plan.narrator().showNothing();
      origins.forEach(
          (block, origin) -> {
            if (!onEntry.containsKey(block)) {
              Reaching value =
                  origin instanceof Reaching given
                      ? given
                      : Objects.requireNonNull(onEntry.get(origin));
              setOnEntry(block, value);
              plan.narrator().reachedByOne(block, value);
            }
          });
      return merges;
    }

    /** What flows into a live block: known values, other live blocks, or poison at the entry. */
    private List<?> inputs(BasicBlock block) {
      if (block.isEntry()) {
        return List.of(plan.variable().undefined());
      }
      List<Object> inputs = new ArrayList<>(2);
      for (BasicBlock from : block.predecessors()) {
        if (mayBeReachable(from)) {
          inputs.add(Objects.requireNonNullElse(plan.atEnd(from), from));
        }
      }
      return inputs;
    }

    private void setOnEntry(BasicBlock block, Reaching value) {
      onEntry.put(block, value);
      if (!plan.defines(block)) {
        plan.record(block, value);
      }
    }

    private Reaching atEnd(BasicBlock block) {
      return Objects.requireNonNullElse(plan.atEnd(block), plan.variable().undefined());
    }
  }
}
