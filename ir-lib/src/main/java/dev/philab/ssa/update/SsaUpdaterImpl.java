package dev.philab.ssa.update;

import static java.util.Objects.requireNonNull;

import dev.philab.ir.BasicBlock;
import dev.philab.support.Interrupts;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The part of the CFG between one block and the values that reach its end. The classic algorithm
 * works on this alone, so it needs no dominator tree of the function and copes with a CFG that is
 * half rebuilt. But it starts afresh for each query whose answer is not cached.
 *
 * <p>The blocks with values are the <i>roots</i>. They hang below an imaginary entry, and the edges
 * into them are ignored.
 *
 * <p><b>Paper:</b> Cooper, Harvey and Kennedy, "A Simple, Fast Dominance Algorithm" (2001), for
 * step 4.
 *
 * <p><b>LLVM:</b> {@code SSAUpdaterImpl::GetValue}: {@code BuildBlockList} (steps 1 and 2), {@code
 * FindDominators} (3 and 4), {@code FindPHIPlacement} (5) and {@code FindAvailableVals} (6).
 *
 * <p><b>Ours differs</b> in planning its PHIs first. Step 5 finds the iterated frontier by LLVM's
 * fixed point, since {@code IteratedFrontier} would need the dominator tree of the whole function.
 */
final class SsaUpdaterImpl {
  private static final class Node {
    final BasicBlock block;
    final List<Node> predecessors = new ArrayList<>();
    final List<BasicBlock> successorsInPart = new ArrayList<>(1);
    boolean isRoot;
    boolean isReached;

    /** The position in postorder, so a dominator has a greater one. */
    int number;

    /** Null for the imaginary entry and, in the first sweep, for "not known yet". */
    @Nullable Node dominator;

    /** The root's value or the merge in this block; null if it only passes a value on. */
    @Nullable Reaching own;

    Node(BasicBlock block) {
      this.block = block;
    }

    /** Several need the branch's order. For one, a large switch is not read again by each query. */
    List<BasicBlock> successors() {
      return successorsInPart.size() > 1 ? block.successors() : successorsInPart;
    }

    @Override
    public String toString() {
      return number == Integer.MAX_VALUE ? "the imaginary entry" : block.toString();
    }
  }

  private final Plan plan;
  private final Map<BasicBlock, Node> nodes = new HashMap<>();
  private final List<Node> roots = new ArrayList<>();

  /** The nodes that a root reaches, without the roots, in reverse postorder. */
  private final List<Node> inner = new ArrayList<>();

  private final Node top;
  private int numbered;

  SsaUpdaterImpl(Plan plan) {
    this.plan = plan;
    this.top = new Node(plan.variable().function.entry());
    top.number = Integer.MAX_VALUE;
  }

  /** The value at the end of {@code start}, which is not known yet. */
  Reaching getValue(BasicBlock start) {
    buildBlockList(start);
    numberForwards();
    addUndefinedRoots();
    // LLVM takes remembered poison for a definition, and may go on to merge poison with poison.
    if (roots.stream().allMatch(root -> plan.variable().undefined().equals(root.own))) {
      plan.record(start, plan.variable().undefined());
      inner.forEach(node -> plan.record(node.block, plan.variable().undefined()));
      plan.narrator().metNoDefinition(start);
    } else {
      plan.narrator().show(event -> event.with("immediate dominators", dominatorTable()));
      plan.narrator().foundRoots(start, roots);
      sweepUntilStable(this::findDominator);
      sweepUntilStable(this::findPhiPlacement);
      plan.narrator().showNothing();
      plan.settle(mergesInPostorder());
    }
    return requireNonNull(plan.atEnd(start));
  }

  /** Step 1: collect the blocks from which {@code start} is reached without passing a value. */
  private void buildBlockList(BasicBlock start) {
    Deque<Node> worklist = new ArrayDeque<>(List.of(new Node(start)));
    nodes.put(start, worklist.element());
    plan.narrator().show(event -> event.with("worklist", worklist).with("roots", roots));
    while (!worklist.isEmpty()) {
      Interrupts.poll();
      Node node = worklist.pop();
      for (BasicBlock block : Plan.predecessors(node.block)) {
        Node predecessor = nodes.computeIfAbsent(block, unused -> discover(block, worklist));
        node.predecessors.add(predecessor);
        predecessor.successorsInPart.add(node.block);
      }
      plan.narrator().walkedBack(node.block, node.predecessors);
    }
    plan.narrator().showNothing();
  }

  private Node discover(BasicBlock block, Deque<Node> worklist) {
    Node node = new Node(block);
    Reaching value = plan.atEnd(block);
    if (value == null) {
      worklist.push(node);
    } else {
      makeRoot(node, value);
    }
    return node;
  }

  private void makeRoot(Node node, Reaching value) {
    node.isRoot = true;
    node.isReached = true;
    node.own = value;
    node.dominator = top;
    roots.add(node);
  }

  /** Step 2: number the nodes in postorder, going forwards from the roots. */
  private void numberForwards() {
    Deque<Node> stack = new ArrayDeque<>(roots);
    Set<Node> expanded = new HashSet<>();
    while (!stack.isEmpty()) {
      Interrupts.poll();
      Node node = stack.element();
      if (expanded.add(node)) {
        for (BasicBlock block : node.successors()) {
          Node successor = nodes.get(block);
          if (successor != null && !successor.isReached) {
            successor.isReached = true;
            stack.push(successor);
          }
        }
      } else {
        stack.pop().number = ++numbered;
        if (!node.isRoot) {
          inner.add(node);
        }
      }
    }
    Collections.reverse(inner);
  }

  /** Step 3: a predecessor that no root reaches counts as a definition of poison. */
  private void addUndefinedRoots() {
    for (Node node : inner) {
      for (Node predecessor : node.predecessors) {
        if (!predecessor.isReached) {
          makeRoot(predecessor, plan.variable().undefined());
          predecessor.number = ++numbered;
          plan.record(predecessor.block, plan.variable().undefined());
          plan.narrator().addedUndefinedRoot(predecessor.block, node.block);
        }
      }
    }
  }

  /** A sweep carries a merge out of one loop only, so a nest takes as many as it is deep. */
  private void sweepUntilStable(Predicate<Node> update) {
    boolean changed = true;
    while (changed) {
      changed = false;
      for (Node node : inner) {
        Interrupts.poll();
        changed |= update.test(node);
      }
    }
  }

  /** Step 4: the nearest common dominator of the predecessors that have one so far. */
  private boolean findDominator(Node node) {
    Node common = null;
    for (Node predecessor : node.predecessors) {
      if (predecessor.dominator != null) {
        common = common == null ? predecessor : intersectDominators(common, predecessor);
      }
    }
    boolean changed = !requireNonNull(common).equals(node.dominator);
    node.dominator = common;
    plan.narrator().foundDominator(node.block, common, changed);
    return changed;
  }

  private static Node intersectDominators(Node first, Node second) {
    Node left = first;
    Node right = second;
    while (!left.equals(right)) {
      if (left.number < right.number) {
        left = requireNonNull(left.dominator);
      } else {
        right = requireNonNull(right.dominator);
      }
    }
    return left;
  }

  /** Step 5: a block in the frontier of a value merges; any other has its dominator's value. */
  private boolean findPhiPlacement(Node node) {
    if (node.own != null) {
      return false;
    }
    Node dominator = requireNonNull(node.dominator);
    Node source = findDefInDomFrontier(node, dominator);
    if (source != null) {
      node.own = new Merge(node.block, node.predecessors.stream().map(each -> each.block).toList());
      plan.record(node.block, node.own);
      plan.narrator().foundMerge(node.block, source.block);
      return true;
    }
    Reaching inherited = requireNonNull(plan.atEnd(dominator.block));
    boolean changed = !inherited.equals(plan.atEnd(node.block));
    plan.record(node.block, inherited);
    plan.narrator().inheritedInSweep(node.block, dominator.block, inherited, changed);
    return changed;
  }

  /** A node with a value of its own that dominates a predecessor, but not {@code node} itself. */
  private static @Nullable Node findDefInDomFrontier(Node node, Node dominator) {
    for (Node predecessor : node.predecessors) {
      for (Node at = predecessor; !at.equals(dominator); at = requireNonNull(at.dominator)) {
        if (at.own != null) {
          return at;
        }
      }
    }
    return null;
  }

  /** Step 6: give each merge its operands, to be matched against the PHIs that exist. */
  private List<Merge> mergesInPostorder() {
    List<Merge> merges = new ArrayList<>();
    for (Node node : inner) {
      if (node.own instanceof Merge merge) {
        merge.predecessors().forEach(block -> merge.addOperand(requireNonNull(plan.atEnd(block))));
        merges.add(merge);
      }
    }
    Collections.reverse(merges);
    return merges;
  }

  private List<String> dominatorTable() {
    return inner.stream()
        .filter(node -> node.dominator != null)
        .map(node -> node + ": " + node.dominator)
        .toList();
  }
}
