package dev.philab.ssa;

import dev.philab.analysis.DominatorTree;
import dev.philab.analysis.internal.IntList;
import dev.philab.ir.BasicBlock;
import dev.philab.ir.Instruction;
import dev.philab.ir.Store;
import dev.philab.ir.Value;
import dev.philab.pass.Analyses;
import dev.philab.support.Interrupts;
import dev.philab.trace.Tracer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/**
 * Finds the definition that each load sees, once the PHIs are placed: the second half of SSA
 * construction.
 *
 * <p>That is the nearest one above it in the dominator tree. So the tree is walked with a stack for
 * each variable, whose top is that definition. With recursion, it would be:
 *
 * <pre>
 * rename(block):
 *   push each PHI of the block
 *   for each instruction: a store pushes its value; a load is replaced by the top
 *   give the PHIs of each successor the top
 *   rename each child in the dominator tree
 *   pop what this block pushed
 * </pre>
 *
 * <p><b>Paper:</b> Cytron et al., "Efficiently Computing Static Single Assignment Form and the
 * Control Dependence Graph" (1991).
 *
 * <p><b>LLVM:</b> {@code PromoteMem2Reg::RenamePass}.
 *
 * <p><b>Ours differs</b> in walking the dominator tree, as the paper does. LLVM walks the CFG, and
 * carries the current value of each variable along its edges.
 */
final class RenamePass {
  private final PromotedSlots slots;
  private final Analyses analyses;
  private final DominatorTree dominators;
  private final RenameNarrator narrator;

  /** The definitions that are on the stacks. The oldest comes first. */
  private final List<PromotedSlot.Definition> pushed = new ArrayList<>();

  // The blocks on the path from the root, and how many pushes came before those of each.
  private final List<BasicBlock> path = new ArrayList<>();
  private final IntList pushesBefore = new IntList();

  RenamePass(PromotedSlots slots, Analyses analyses, Tracer tracer) {
    this.slots = slots;
    this.analyses = analyses;
    this.dominators = analyses.dominators();
    this.narrator = new RenameNarrator(tracer, dominators, slots.all());
  }

  void run() {
    Deque<BasicBlock> waiting = new ArrayDeque<>();
    waiting.push(dominators.root());
    while (!waiting.isEmpty()) {
      Interrupts.poll();
      BasicBlock block = waiting.pop();
      // Any order of the children would do. That of the text is the easiest to follow.
      List<BasicBlock> children = inTextOrder(dominators.children(block));
      for (int i = children.size() - 1; i >= 0; i--) {
        waiting.push(children.get(i));
      }
      while (path.size() > dominators.level(block)) {
        leave(path.remove(path.size() - 1), pushesBefore.removeLast());
      }
      path.add(block);
      pushesBefore.add(pushed.size());
      rename(block);
    }
  }

  private static List<BasicBlock> inTextOrder(List<BasicBlock> blocks) {
    for (int i = 1; i < blocks.size(); i++) {
      if (blocks.get(i - 1).index() > blocks.get(i).index()) {
        List<BasicBlock> sorted = new ArrayList<>(blocks);
        sorted.sort((a, b) -> a.index() - b.index());
        return sorted;
      }
    }
    return blocks;
  }

  private void rename(BasicBlock block) {
    List<PromotedSlots.Merge> merges = slots.merges(block);
    for (int i = 0; i < merges.size(); i++) {
      push(merges.get(i).slot(), merges.get(i).phi());
    }
    narrator.entered(block, merges);
    Instruction next = block.first();
    while (next != null) {
      Instruction instruction = next;
      next = instruction.next();
      PromotedSlot slot = slots.accessedBy(instruction);
      if (slot != null) {
        renameAccess(instruction, slot);
      }
    }
    List<BasicBlock> successors = block.successors();
    for (int i = 0; i < successors.size(); i++) {
      passOn(block, successors.get(i));
    }
  }

  private void renameAccess(Instruction access, PromotedSlot slot) {
    if (access instanceof Store store) {
      push(slot, store.value());
      slot.describe(store.value(), store);
      narrator.stored(slot, store);
    } else {
      narrator.loaded(slot, access, top(slot));
      access.replaceAllUsesWith(top(slot));
    }
    analyses.erase(access);
  }

  private void passOn(BasicBlock block, BasicBlock successor) {
    List<PromotedSlots.Merge> merges = slots.merges(successor);
    for (int i = 0; i < merges.size(); i++) {
      merges.get(i).phi().addIncoming(top(merges.get(i).slot()), block);
    }
    narrator.passedOn(block, successor, merges);
  }

  private void leave(BasicBlock block, int first) {
    if (pushed.size() == first) {
      return;
    }
    for (int i = pushed.size() - 1; i >= first; i--) {
      pushed.get(i).slot().top = pushed.get(i).below();
    }
    narrator.left(block, pushed, first);
    while (pushed.size() > first) {
      pushed.remove(pushed.size() - 1);
    }
  }

  private void push(PromotedSlot slot, Value value) {
    PromotedSlot.Definition definition = new PromotedSlot.Definition(slot, value, slot.top);
    slot.top = definition;
    pushed.add(definition);
  }

  private static Value top(PromotedSlot slot) {
    return slot.top == null ? slot.initialValue() : slot.top.value();
  }
}
