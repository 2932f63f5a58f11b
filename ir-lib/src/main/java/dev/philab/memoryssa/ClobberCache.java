package dev.philab.memoryssa;

import dev.philab.alias.Effects;
import dev.philab.ir.Instruction;
import dev.philab.ir.LocalValue;
import dev.philab.ir.MemoryInstruction;
import dev.philab.ir.PointerType;
import dev.philab.ir.Value;
import dev.philab.trace.Action;
import dev.philab.trace.Tracer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Knows which accesses have a cached clobber, and drops those that an edit may have made wrong. */
final class ClobberCache {
  /** Past this many accesses below a new MemoryDef, it is cheaper to forget every clobber. */
  private static final int MAX_EXAMINED = 200;

  private final MemorySsa ssa;

  /** Each access that has a cached clobber, and some that had one. */
  private final List<MemoryUseOrDef> holders = new ArrayList<>();

  /** Whether the function calls one that returns twice; null until it is needed. */
  private @Nullable Boolean hasSecondReturn;

  ClobberCache(MemorySsa ssa) {
    this.ssa = ssa;
  }

  void note(MemoryUseOrDef holder) {
    holders.add(holder);
  }

  void forgetAll() {
    for (MemoryUseOrDef holder : holders) {
      holder.clobber.clear();
    }
    holders.clear();
  }

  /** Resets the clobbers that an instruction may change by being at its new place. */
  void arrived(Instruction instruction, Tracer tracer) {
    if (holders.isEmpty()) {
      return;
    }
    // A new place can give it another value, and an address may be computed from that.
    if (instruction.isUsed() || mayCapture(instruction) || hasSecondReturn(instruction)) {
      forgetAll();
    } else if (ssa.access(instruction).orElse(null) instanceof MemoryDef def) {
      forgetAcross(def, tracer);
    }
  }

  /** After a second return, a walk from above the new instruction may have to find it too. */
  private boolean hasSecondReturn(Instruction arrival) {
    Effects effects = ssa.aliases().effects();
    if (hasSecondReturn == null || effects.returnsTwice(arrival)) {
      hasSecondReturn = arrival.function().instructions().stream().anyMatch(effects::returnsTwice);
    }
    return hasSecondReturn;
  }

  /** Once an object has escaped, calls may write it, wherever in the function they are. */
  private static boolean mayCapture(Instruction instruction) {
    List<Value> operands = new ArrayList<>(instruction.operands());
    if (instruction instanceof MemoryInstruction access && !access.isVolatile()) {
      operands.remove(access.address());
    }
    return operands.stream()
        .anyMatch(
            operand -> operand instanceof LocalValue && operand.type() instanceof PointerType);
  }

  /** A walk can have passed the place of the new MemoryDef only from below it to above it. */
  private void forgetAcross(MemoryDef def, Tracer tracer) {
    Set<MemoryAccess> below = new LinkedHashSet<>();
    Deque<MemoryAccess> work = new ArrayDeque<>(List.of(def));
    while (!work.isEmpty()) {
      work.remove().users().stream().filter(below::add).forEach(work::add);
      if (below.size() > MAX_EXAMINED) {
        forgetAll();
        return;
      }
    }
    for (MemoryAccess access : below) {
      if (access instanceof MemoryUseOrDef holder
          && holder.clobber.isSet()
          && ssa.dominates(holder.clobber.value(), def)) {
        MemoryAccess old = holder.clobber.value();
        holder.clobber.clear();
        tracer.report(
            Action.REPLACED,
            () ->
                holder.event(
                    "%s forgets its cached clobber, %s, since %s may now come between.",
                    holder, old, def));
      }
    }
  }
}
