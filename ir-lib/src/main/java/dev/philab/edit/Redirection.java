package dev.philab.edit;

import dev.philab.ir.BasicBlock;
import dev.philab.ir.Instruction;
import dev.philab.ir.Phi;
import dev.philab.ir.SpecialConstant;
import dev.philab.ir.Use;
import dev.philab.ir.Value;
import dev.philab.pass.Analyses;
import dev.philab.support.Interrupts;
import dev.philab.trace.Action;
import dev.philab.trace.Event;
import dev.philab.trace.Tracer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Makes an edge lead elsewhere. A PHI in the new target gets the first of these values that is
 * available at the end of the edge's source:
 *
 * <ol>
 *   <li>the one that it takes from the source already, since parallel edges must agree;
 *   <li>the one that it would have got by way of the old target, as when a jump is threaded;
 *   <li>the one that it takes from the source's closest dominator that has an entry;
 *   <li>the one that it takes on every other edge;
 *   <li>poison.
 * </ol>
 */
final class Redirection {
  private final Dominance dominance;
  private final BasicBlock from;
  private final BasicBlock old;
  private final Tracer tracer;

  Redirection(Analyses analyses, BasicBlock from, BasicBlock old, Tracer tracer) {
    this.dominance = new Dominance(analyses);
    this.from = from;
    this.old = old;
    this.tracer = tracer;
  }

  List<PhiEntry> leadTo(BasicBlock target) {
    Edges.checkMovable(from, old);
    if (target.equals(old)) {
      throw new EditException("the edge from %s leads to %s already".formatted(from, target));
    }
    int edges = Edges.retarget(from, old, target, tracer);
    List<PhiEntry> entries = new ArrayList<>();
    for (Phi phi : target.phis()) {
      Interrupts.poll();
      PhiEntry entry = addEntry(phi);
      for (int i = 1; i < edges; i++) {
        phi.addIncoming(entry.value(), from);
      }
      entries.add(entry);
      tracer.report(Action.PLACED, () -> Event.about(phi, "%s", entry).marking(entry.value()));
    }
    // Only now, since the choices above read these entries.
    Edges.dropEntries(old, from, tracer);
    return entries;
  }

  private PhiEntry addEntry(Phi phi) {
    Optional<PhiEntry> parallel =
        phi.valueFrom(from).map(value -> entry(phi, value, "parallel edges must agree"));
    Optional<PhiEntry> threaded =
        phi.valueFrom(old)
            .flatMap(this::onEntryToOld)
            .map(value -> entry(phi, value, "it would have got that through " + old));
    Optional<PhiEntry> unanimous =
        Set.copyOf(phi.operands()).size() == 1
            ? Optional.of(entry(phi, phi.incomingValue(0), "it takes that on every other edge"))
            : Optional.empty();
    PhiEntry poison =
        entry(phi, SpecialConstant.poison(phi.type()), "nothing tells which value belongs there");
    Use use = phi.addIncoming(poison.value(), from).use(phi.incomingCount() - 1);
    Predicate<PhiEntry> available = guess -> dominance.isAvailable(guess.value(), use);
    PhiEntry chosen =
        parallel
            .or(() -> threaded.filter(available))
            .or(() -> fromDominator(phi).filter(available))
            .or(() -> unanimous.filter(available))
            .orElse(poison);
    use.set(chosen.value());
    return chosen;
  }

  private Optional<PhiEntry> fromDominator(Phi phi) {
    return phi.incomingBlocks().stream()
        // In broken IR a PHI may name a block that is gone.
        .filter(block -> !block.isErased() && dominance.isAbove(block, from))
        .reduce((one, other) -> dominance.isAbove(one, other) ? other : one)
        .map(
            above ->
                entry(
                    phi,
                    phi.valueFrom(above).orElseThrow(),
                    "it takes that from " + above + ", above"));
  }

  /** A value at the end of the old target, as it was known on the edge into that block. */
  private Optional<Value> onEntryToOld(Value value) {
    if (value instanceof Instruction instruction && instruction.block().equals(old)) {
      return instruction instanceof Phi phi ? phi.valueFrom(from) : Optional.empty();
    }
    return Optional.of(value);
  }

  private PhiEntry entry(Phi phi, Value value, String reason) {
    return new PhiEntry(phi, from, value, reason);
  }
}
