package dev.philab.ssa.update;

import dev.philab.ir.BasicBlock;
import dev.philab.ir.LocalValue;
import dev.philab.ir.Phi;
import dev.philab.ir.SimpleType;
import dev.philab.support.Interrupts;
import dev.philab.trace.Tracer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The pending answers and merges of a search. Neither the {@link Variable} nor the function changes
 * until {@link #commit}.
 */
final class Plan {
  private final Variable variable;
  private final UpdateNarrator narrator;
  private final Map<BasicBlock, Reaching> found = new LinkedHashMap<>();

  /** The merges that need new PHIs. Those of one round may refer to each other. */
  private final List<List<Merge>> rounds = new ArrayList<>();

  Plan(Variable variable, Tracer tracer) {
    this.variable = variable;
    this.narrator = new UpdateNarrator(tracer, variable, found);
  }

  Variable variable() {
    return variable;
  }

  UpdateNarrator narrator() {
    return narrator;
  }

  boolean defines(BasicBlock block) {
    return variable.definitions.containsKey(block);
  }

  /** The value at the end of the block, if it was given, remembered or found by this plan. */
  @Nullable Reaching atEnd(BasicBlock block) {
    Reaching reaching = found.get(block);
    return reaching == null ? variable.atEnd(block) : reaching.resolved();
  }

  void record(BasicBlock block, Reaching atEnd) {
    found.put(block, atEnd);
  }

  /**
   * The edges into a block in LLVM's order, which decides the order of new PHIs and of their
   * entries: as the block's first PHI lists them, or else the newest first.
   */
  static List<BasicBlock> predecessors(BasicBlock block) {
    List<BasicBlock> edges = new ArrayList<>(block.predecessors());
    if (block.first() instanceof Phi phi && coversExactly(phi, edges)) {
      return phi.incomingBlocks();
    }
    Collections.reverse(edges);
    return edges;
  }

  /** Whether the PHI has one entry for each edge, as in broken IR it may not. */
  static boolean coversExactly(Phi phi, List<BasicBlock> edges) {
    return Arrays.equals(sortedIds(phi.incomingBlocks()), sortedIds(edges));
  }

  private static int[] sortedIds(List<BasicBlock> blocks) {
    int[] ids = new int[blocks.size()];
    for (int i = 0; i < ids.length; i++) {
      ids[i] = blocks.get(i).id();
    }
    Arrays.sort(ids);
    return ids;
  }

  /** Decides for each merge, in this order, whether an existing value replaces it. */
  void settle(List<Merge> merges) {
    for (Merge merge : merges) {
      Interrupts.poll();
      if (!ExistingPhis.tryExisting(merge, this)) {
        requirePhi(merge);
      }
    }
    addRound(merges);
  }

  void requirePhi(Merge merge) {
    merge.requirePhi();
    narrator.needsPhi(merge);
  }

  void addRound(List<Merge> merges) {
    List<Merge> round = new ArrayList<>(merges);
    round.removeIf(merge -> !merge.needsPhi());
    rounds.add(round);
  }

  /** The blocks that would get a PHI, in the order of the text. */
  List<BasicBlock> blocksNeedingPhis() {
    return rounds.stream()
        .flatMap(List::stream)
        .map(Merge::block)
        .sorted(Comparator.comparingInt(BasicBlock::index))
        .toList();
  }

  /** Inserts the PHIs, returns them and has the variable remember what was found. */
  List<Phi> commit() {
    checkInsertable();
    List<Phi> inserted = new ArrayList<>();
    for (List<Merge> round : rounds) {
      // All are created before any is filled, since they may form a cycle.
      List<Phi> phis = new ArrayList<>(round.size());
      for (Merge merge : round) {
        phis.add(createPhi(merge));
      }
      for (int i = round.size() - 1; i >= 0; i--) {
        fill(phis.get(i), round.get(i));
        inserted.add(phis.get(i));
      }
    }
    found.forEach((block, reaching) -> variable.answers.put(block, known(reaching)));
    return inserted;
  }

  /** The value of an answer. One that needs a PHI has none until the plan is committed. */
  static Reaching.Known known(Reaching reaching) {
    Reaching.Known known = (Reaching.Known) reaching.resolved();
    if (known.value() instanceof LocalValue local) {
      local.checkAlive();
    }
    return known;
  }

  /** A plan that cannot be committed must fail before it leaves an empty PHI behind. */
  private void checkInsertable() {
    for (List<Merge> round : rounds) {
      for (Merge merge : round) {
        if (variable.type == SimpleType.TOKEN) {
          throw new IllegalStateException(
              variable + " needs a PHI in " + merge.block() + ", but a PHI cannot merge tokens");
        }
        for (Reaching operand : merge.operands()) {
          if (operand instanceof Reaching.Known) {
            known(operand);
          }
        }
      }
    }
  }

  private Phi createPhi(Merge merge) {
    Phi phi = new Phi(variable.type);
    phi.setName(variable.name);
    merge.replaceWith(Reaching.Known.of(merge.block().prepend(phi)));
    return phi;
  }

  private void fill(Phi phi, Merge merge) {
    List<Reaching> operands = merge.operands();
    for (int i = 0; i < operands.size(); i++) {
      phi.addIncoming(known(operands.get(i)).value(), merge.predecessors().get(i));
    }
    narrator.insertedPhi(phi, merge.block(), operands);
  }
}
