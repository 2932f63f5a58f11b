package dev.philab.transform.outofssa;

import static java.util.Objects.requireNonNull;

import dev.philab.ir.Alloca;
import dev.philab.ir.Instruction;
import dev.philab.ir.IntConstant;
import dev.philab.ir.IrBuilder;
import dev.philab.ir.Load;
import dev.philab.ir.Phi;
import dev.philab.ir.PointerType;
import dev.philab.ir.Store;
import dev.philab.ir.Value;
import dev.philab.pass.Analyses;
import dev.philab.pass.PassContext;
import dev.philab.support.Interrupts;
import dev.philab.trace.Action;
import dev.philab.trace.Event;
import dev.philab.trace.Tracer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;

/** The stack slots that stand for PHIs, and the loads and stores that read and assign them. */
final class Variables {
  private final Analyses analyses;
  private final Tracer tracer;
  private final Instruction belowSlots;
  private final Map<Phi, Alloca> byPhi = new HashMap<>();
  private final Map<Value, Phi> owners = new HashMap<>();
  private final List<Instruction> accesses = new ArrayList<>();

  Variables(PassContext context, List<Phi> phis) {
    this.analyses = context.analyses();
    this.tracer = context.tracer();
    this.belowSlots = requireNonNull(analyses.function().entry().first());
    for (Phi phi : phis) {
      Alloca slot = add(phi, "var");
      byPhi.put(phi, slot);
      tracer.report(
          Action.PLACED,
          () -> Event.about(slot, "%s becomes the variable %s.", phi, slot).marking(phi));
    }
  }

  /** One more variable with the type and name of a PHI, such as {@code %x.in}. */
  Alloca add(Phi phi, String suffix) {
    Interrupts.poll();
    PointerType onStack = new PointerType(analyses.module().dataLayout().addressSpace('A'));
    Alloca slot = new Alloca(phi.type(), IntConstant.i32(1), 0, onStack);
    owners.put(slot, phi);
    return IrBuilder.before(belowSlots).insert(phi.stem() + "." + suffix, slot);
  }

  Alloca of(Phi phi) {
    return requireNonNull(byPhi.get(phi));
  }

  /** What a copy reads to get a value: the variable of a PHI, and any other value itself. */
  Value sourceFor(Value value) {
    return value instanceof Phi phi ? of(phi) : value;
  }

  boolean isVariable(Value value) {
    return owners.containsKey(value);
  }

  Load read(Alloca variable, String suffix, Instruction next) {
    String name = requireNonNull(owners.get(variable)).stem() + "." + suffix;
    return tracked(IrBuilder.before(next).load(name, variable.allocatedType(), variable));
  }

  Store assign(Alloca variable, Value value, Instruction next) {
    return tracked(IrBuilder.before(next).store(value, variable));
  }

  /** Gives each user of the PHI a load of its own, but for other PHIs: their copies do that. */
  void readAtUses(Phi phi) {
    for (Instruction user : new LinkedHashSet<>(phi.users())) {
      if (!(user instanceof Phi)) {
        Load load = read(of(phi), "val", user);
        user.replaceOperand(phi, load);
        tracer.report(
            Action.REPLACED,
            () ->
                Event.about(user, "%s now reads %s in the place of %s.", user, of(phi), phi)
                    .marking(load));
      }
    }
  }

  /** Every load and store that has been inserted. */
  List<Instruction> accesses() {
    return accesses;
  }

  private <T extends Instruction> T tracked(T access) {
    Interrupts.poll();
    accesses.add(access);
    return access;
  }
}
