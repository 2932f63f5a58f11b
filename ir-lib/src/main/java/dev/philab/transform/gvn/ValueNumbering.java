package dev.philab.transform.gvn;

import dev.philab.ir.AttributeKind;
import dev.philab.ir.BasicBlock;
import dev.philab.ir.Call;
import dev.philab.ir.Instruction;
import dev.philab.ir.IntConstant;
import dev.philab.ir.Intrinsic;
import dev.philab.ir.Load;
import dev.philab.ir.MemoryInstruction;
import dev.philab.ir.Phi;
import dev.philab.ir.Store;
import dev.philab.ir.Use;
import dev.philab.ir.Value;
import dev.philab.semantics.CallAttributes;
import dev.philab.support.Interrupts;
import dev.philab.trace.Action;
import dev.philab.trace.Event;
import dev.philab.transform.CfgCleanup;
import dev.philab.transform.cse.CseKey;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Visits the blocks in reverse postorder, and replaces each instruction that simplifies, or that a
 * dominator has computed already. Operands have been replaced by then, so a value's number is just
 * its <i>leader</i>: the first instruction that computed it.
 *
 * <p><b>Paper:</b> Briggs, Cooper and Simpson, "Value Numbering" (1997): DVNT, with its rules for
 * meaningless and redundant PHIs.
 *
 * <p><b>LLVM:</b> {@code GVNPass::processInstruction} and {@code ValueTable}.
 *
 * <p><b>Ours differs</b> in having no numbers apart from the leaders.
 */
final class ValueNumbering {
  private final GvnRound round;
  private final Consumer<Instruction> fallback;
  private final Equalities equalities;

  /** The PHIs of the block at hand, by their entries. */
  private Map<Map<BasicBlock, Value>, Phi> phis = new HashMap<>();

  /**
   * @param fallback tries to replace an instruction that has no leader
   */
  ValueNumbering(GvnRound round, Consumer<Instruction> fallback) {
    this.round = round;
    this.fallback = fallback;
    this.equalities = new Equalities(round);
  }

  void run() {
    List<BasicBlock> blocks = round.dominators.graph().reversePostorder();
    for (BasicBlock block : blocks) {
      round.tracer.report(
          Action.VISITED,
          () -> Event.about(block, "In %s, what its dominators computed is available.", block));
      phis = new HashMap<>();
      equalities.enter(block);
      for (Instruction instruction : block.instructions()) {
        Interrupts.poll();
        visit(instruction);
      }
    }
    // What holds on a back edge is known only now.
    for (BasicBlock block : blocks) {
      block.phis().stream().filter(phi -> !round.isReplaced(phi)).forEach(this::useEqualities);
    }
  }

  private void visit(Instruction instruction) {
    if (!(instruction instanceof Phi)) {
      useEqualities(instruction);
    }
    if (instruction.isTerminator()) {
      decideBranch(instruction);
    } else if (instruction instanceof Call call && call.calls(Intrinsic.ASSUME)) {
      equalities.assume(call.argument(0), call.block());
    } else if (!instruction.isUsed() && round.effects.isRemovableWhenUnused(instruction)) {
      round.discard(instruction);
    } else if (!simplify(instruction)) {
      if (instruction instanceof Phi phi) {
        numberPhi(phi);
      } else {
        number(instruction);
      }
    }
    round.pass(instruction);
  }

  private void useEqualities(Instruction user) {
    for (int i = 0; i < user.operandCount(); i++) {
      Use use = user.use(i);
      Value old = use.value();
      if (round.dominators.isReachable(use.block())) {
        equalities
            .find(use)
            .ifPresent(
                known -> {
                  use.set(round.current(known.value()));
                  round.tracer.report(
                      Action.REPLACED,
                      () ->
                          Event.about(
                              user,
                              "%s uses %s for %s: the test in %s shows that they are equal.",
                              user,
                              use.value(),
                              old,
                              known.source()));
                });
      }
    }
  }

  private void decideBranch(Instruction terminator) {
    if (CfgCleanup.conditionOf(terminator.block()).orElse(null) instanceof IntConstant condition) {
      round.foldLater(terminator.block(), CfgCleanup.targetFor(terminator, condition));
    }
  }

  private boolean simplify(Instruction instruction) {
    if (instruction.hasResult() && round.effects.isRemovableWhenUnused(instruction)) {
      round
          .simplifier
          .simplify(instruction)
          .ifPresent(simpler -> replace(instruction, simpler.value(), simpler::rule));
    }
    return round.isReplaced(instruction);
  }

  /** An entry for an edge that is never taken does not count. */
  private void numberPhi(Phi phi) {
    Map<BasicBlock, Value> entries = new HashMap<>();
    for (int i = 0; i < phi.incomingCount(); i++) {
      if (round.dominators.isReachable(phi.incomingBlock(i))) {
        entries.put(phi.incomingBlock(i), phi.incomingValue(i));
      }
    }
    List<Value> values =
        entries.values().stream().filter(each -> !each.equals(phi)).distinct().limit(2).toList();
    if (values.size() == 1 && round.dominators.isAvailableOnEntry(values.get(0), phi.block())) {
      replace(phi, values.get(0), () -> "it merges no other value");
      return;
    }
    Phi twin = phis.putIfAbsent(entries, phi);
    if (twin != null) {
      round.weaken(twin, phi);
      replace(phi, twin, () -> "both merge the same values");
    }
  }

  private void number(Instruction instruction) {
    BasicBlock block = instruction.block();
    CseKey key = keyOf(instruction).orElse(null);
    if (key == null) {
      return;
    }
    Equalities.Known tested = equalities.find(key, block).orElse(null);
    Instruction leader = round.leaders.find(key, block).orElse(null);
    if (tested != null) {
      replace(instruction, tested.value(), () -> "the test in " + tested.source() + " decides it");
    } else if (leader != null
        && !(instruction instanceof MemoryInstruction)
        && isSameMemory(leader, instruction)) {
      round.weaken(leader, instruction);
      replace(instruction, leader, () -> "both compute the same");
    } else {
      fallback.accept(instruction);
      // A replaced load still tells what is in memory here.
      if (instruction instanceof MemoryInstruction || !round.isReplaced(instruction)) {
        round.leaders.put(key, block, instruction);
      }
    }
  }

  private Optional<CseKey> keyOf(Instruction instruction) {
    if (instruction instanceof Load || instruction instanceof Store) {
      return Optional.of(CseKey.inMemory((MemoryInstruction) instruction));
    } else if (instruction instanceof Call call) {
      // Each noalias result is an object of its own.
      return CallAttributes.of(call, round.aliases.module()).resultHas(AttributeKind.NOALIAS)
          ? Optional.empty()
          : CseKey.ofCall(call, round.effects);
    }
    return CseKey.ofPure(instruction);
  }

  private boolean isSameMemory(Instruction earlier, Instruction later) {
    return !(later instanceof Call) || round.isMemoryUnchanged(earlier, later);
  }

  private void replace(Instruction instruction, Value value, Supplier<String> reason) {
    round.replace(
        instruction,
        value,
        () -> Event.about(instruction, "%s is %s: %s.", instruction, value, reason.get()));
  }
}
