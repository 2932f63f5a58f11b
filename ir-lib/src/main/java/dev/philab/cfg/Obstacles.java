package dev.philab.cfg;

import dev.philab.alias.Effects;
import dev.philab.ir.Alloca;
import dev.philab.ir.BasicBlock;
import dev.philab.ir.Branch;
import dev.philab.ir.Call;
import dev.philab.ir.Flag;
import dev.philab.ir.Funclet;
import dev.philab.ir.Instruction;
import dev.philab.ir.Intrinsic;
import dev.philab.ir.IrModule;
import dev.philab.ir.Opcode;
import dev.philab.ir.SimpleType;
import dev.philab.ir.TargetType;
import dev.philab.semantics.Coroutines;
import dev.philab.trace.Event;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Why a {@link CfgEditor} cannot make an edit. Each answer is a clause, or empty if it can. */
public final class Obstacles {
  private Obstacles() {}

  /** Against any edit of the edge between two blocks: that there is none. */
  public static Optional<String> toEditEdge(BasicBlock from, BasicBlock to) {
    if (from.successors().contains(to)) {
      return Optional.empty();
    }
    List<BasicBlock> targets = from.successors().stream().distinct().toList();
    return Optional.of(
        "there is no edge from %s to %s; %s branches %s"
            .formatted(
                from, to, from, targets.isEmpty() ? "nowhere" : "to " + Event.describe(targets)));
  }

  /** Against replacing the block's terminator by a plain branch to one of its successors. */
  public static Optional<String> toFold(BasicBlock block) {
    Opcode opcode = block.terminator().opcode();
    return switch (opcode) {
      case BR, SWITCH, INDIRECTBR -> Optional.empty();
      default ->
          Optional.of("the " + opcode + " in " + block + " does more than choose a successor");
    };
  }

  /** Against making an edge out of this block lead elsewhere. */
  public static Optional<String> toRedirect(BasicBlock from) {
    return from.terminator().opcode() == Opcode.INDIRECTBR
        ? Optional.of("the indirectbr in " + from + " goes to whatever address it is given")
        : Optional.empty();
  }

  /** Against a new block on the edges from these blocks to the target. */
  public static Optional<String> toSplit(Collection<BasicBlock> sources, BasicBlock target) {
    Instruction first = target.firstNonPhi();
    if (first != null && first.opcode().isExceptionPad() && first.opcode() != Opcode.LANDINGPAD) {
      return Optional.of(
          "an exception must go straight to the " + first.opcode() + " in " + target);
    }
    return sources.stream().flatMap(from -> toRedirect(from).stream()).findFirst();
  }

  /** Against appending the block to its predecessor. */
  public static Optional<String> toMerge(BasicBlock block) {
    List<BasicBlock> sources = block.predecessors().stream().distinct().toList();
    if (sources.size() != 1 || block.isEntry()) {
      return Optional.of(
          sources.isEmpty() || block.isEntry()
              ? "nothing leads to it"
              : "it has "
                  + sources.size()
                  + (sources.size() == 2 ? " predecessors, " : " predecessors, among them ")
                  + Event.describe(sources.subList(0, 2)));
    }
    BasicBlock from = sources.get(0);
    if (from.equals(block)) {
      return Optional.of("it is its own predecessor");
    }
    if (!(from.terminator() instanceof Branch jump) || jump.isConditional()) {
      return Optional.of(from + " does not end in an unconditional branch");
    }
    if (!block.users().stream().allMatch(jump::equals)) {
      return Optional.of("a branch in the middle of a block also names it");
    }
    if (block.instructions().stream()
        .anyMatch(
            each ->
                each instanceof Call call && call.calls(Intrinsic.EXPERIMENTAL_CONVERGENCE_LOOP))) {
      return Optional.of(
          "it calls llvm.experimental.convergence.loop, which must lead its block's convergent"
              + " calls");
    }
    return block.isAddressTaken() ? Optional.of("its address is taken") : Optional.empty();
  }

  /** Against copying these blocks, to be entered by the first. No SSA repair could help. */
  public static Optional<String> toClone(List<BasicBlock> region, IrModule module) {
    Effects effects = new Effects(module);
    Set<BasicBlock> members = new HashSet<>(region);
    Set<BasicBlock> reached = new HashSet<>(region.subList(0, 1));
    Deque<BasicBlock> open = new ArrayDeque<>(reached);
    while (!open.isEmpty() && reached.size() < members.size()) {
      open.pop().successors().stream()
          .filter(members::contains)
          .filter(reached::add)
          .forEach(open::push);
    }
    for (BasicBlock block : region) {
      if (!reached.contains(block)) {
        return Optional.of(
            "no path leads from %s to %s through these blocks, so its copy would be unreachable"
                .formatted(region.get(0), block));
      }
      for (Instruction instruction : block.instructions()) {
        if (effects.forbidsDuplication(instruction)) {
          return Optional.of(Event.describe(instruction) + " is marked noduplicate");
        }
      }
      Optional<String> obstacle =
          block.instructions().stream()
              .flatMap(each -> toCopy(each, region.get(0), members).stream())
              .findFirst();
      if (obstacle.isPresent()) {
        return obstacle;
      }
    }
    return Optional.empty();
  }

  /** Like {@link #toClone}, and against a copy that is valid but may behave otherwise. */
  public static Optional<String> toDuplicate(List<BasicBlock> region, IrModule module) {
    Effects effects = new Effects(module);
    for (BasicBlock block : region) {
      for (Instruction each : block.instructions()) {
        if (effects.isConvergent(each)) {
          return Optional.of(
              Event.describe(each)
                  + " is convergent, and a copy would part threads that meet there");
        }
        if (Coroutines.isIntrinsicCall(each)) {
          return Optional.of(
              Event.describe(each)
                  + " belongs to a coroutine, which has one beginning and one end");
        }
        if (effects.returnsTwice(each)) {
          return Optional.of(
              Event.describe(each)
                  + " returns twice, by an edge that new PHIs would know nothing of");
        }
      }
    }
    return toClone(region, module);
  }

  private static Optional<String> toCopy(
      Instruction value, BasicBlock entry, Set<BasicBlock> region) {
    BasicBlock home = value.block();
    if ((value.type() == SimpleType.TOKEN || value.type() instanceof TargetType)
        && value.uses().stream().anyMatch(use -> !use.block().equals(home))) {
      return Optional.of("other blocks use the token " + value + ", and no PHI can merge tokens");
    }
    if (value instanceof Funclet && value.opcode().isExceptionPad()) {
      return Optional.of(
          "%s begins with a %s, and all exceptions that leave a funclet must go to one place"
              .formatted(home, value.opcode()));
    }
    if (value.has(Flag.SWIFTERROR)
        && value.uses().stream().anyMatch(use -> !use.block().equals(home))) {
      return Optional.of("other blocks use " + value + ", and no PHI can merge swifterror slots");
    }
    if (value instanceof Alloca
        && value.users().stream()
            .anyMatch(
                user ->
                    user instanceof Call call
                        && call.isLifetimeMarker()
                        && !call.block().equals(home))) {
      return Optional.of(
          "other blocks mark the lifetime of " + value + ", and a marker cannot name a PHI");
    }
    return value.opcode() == Opcode.INDIRECTBR
            && value.successors().stream().anyMatch(to -> region.contains(to) && !to.equals(entry))
        ? toRedirect(home)
        : Optional.empty();
  }
}
