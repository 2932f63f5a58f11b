package dev.philab.transform.cse;

import dev.philab.alias.Effects;
import dev.philab.ir.BasicBlock;
import dev.philab.ir.Call;
import dev.philab.ir.Instruction;
import dev.philab.ir.Load;
import dev.philab.ir.MemoryInstruction;
import dev.philab.ir.SpecialConstant;
import dev.philab.ir.Store;
import dev.philab.ir.Value;
import dev.philab.memoryssa.MemorySsa;
import dev.philab.memoryssa.MemorySsaUpdater;
import dev.philab.pass.Analyses;
import dev.philab.pass.PassContext;
import dev.philab.semantics.InstructionSimplifier;
import dev.philab.semantics.PoisonAnnotations;
import dev.philab.support.Interrupts;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One run of {@link EarlyCse} on one function. */
final class CseWalk {
  private final Analyses analyses;
  private final MemoryState memory;
  private final MemorySsaUpdater.TrivialPhis trivialPhis;
  private final Effects effects;
  private final InstructionSimplifier simplifier;
  private final Available available;
  private final CseNarrator narrator;
  private boolean hasStaleClobbers;

  CseWalk(
      PassContext context,
      @Nullable MemorySsa memorySsa,
      MemorySsaUpdater.TrivialPhis trivialPhis) {
    this.analyses = context.analyses();
    this.memory = new MemoryState(analyses, memorySsa);
    this.trivialPhis = trivialPhis;
    this.effects =
        memorySsa == null ? new Effects(analyses.module()) : memorySsa.aliases().effects();
    this.simplifier =
        new InstructionSimplifier(analyses.module(), analyses.dominators()::isAvailableOnEntry);
    this.available = new Available(analyses.dominators());
    this.narrator = new CseNarrator(context.tracer(), available);
  }

  void run() {
    for (BasicBlock block : analyses.dominators().preorder()) {
      available.enter(block);
      memory.enter(block);
      narrator.entered(block);
      Instruction next = block.first();
      while (next != null) {
        Interrupts.poll();
        Instruction instruction = next;
        next = instruction.next();
        visit(instruction);
      }
      memory.leave(block);
    }
    if (hasStaleClobbers) {
      // Alias analysis may have relied on an inbounds, an nsw or an undef that is gone.
      analyses.forgetClobbers();
    }
  }

  private void visit(Instruction instruction) {
    if (!instruction.isUsed() && effects.isRemovableWhenUnused(instruction)) {
      narrator.unused(instruction);
      analyses.erase(instruction, trivialPhis);
      return;
    }
    InstructionSimplifier.Simplified simple =
        instruction.hasResult() ? simplifier.simplify(instruction).orElse(null) : null;
    if (simple != null) {
      for (int i = 0; i < instruction.operandCount(); i++) {
        hasStaleClobbers |= SpecialConstant.isUndefined(instruction.operand(i));
      }
      narrator.simplified(instruction, simple);
      replace(instruction, simple.value());
      return;
    }
    boolean writes = effects.mayWrite(instruction);
    CseKey expression = writes && instruction instanceof Call ? null : expressionOf(instruction);
    Available.Entry earlier = expression == null ? null : available.find(expression);
    if (earlier != null) {
      reuse(earlier, instruction);
    }
    if (!instruction.isErased()) {
      if (writes) {
        memory.passWrite(instruction);
      }
      if (expression != null) {
        available.add(new Available.Entry(expression, instruction, memory.lastChange(), earlier));
      }
    }
  }

  private @Nullable CseKey expressionOf(Instruction instruction) {
    if (instruction instanceof Load || instruction instanceof Store) {
      return CseKey.inMemory((MemoryInstruction) instruction);
    } else if (instruction instanceof Call call) {
      return CseKey.ofCall(call, effects).orElse(null);
    }
    return CseKey.ofPure(instruction).orElse(null);
  }

  private void reuse(Available.Entry earlier, Instruction later) {
    Instruction source = earlier.instruction();
    if (later instanceof Store store) {
      if (store.value().equals(earlier.value())) {
        eraseIfIdle(store, earlier);
      }
      return;
    }
    MemoryState.Verdict verdict = effects.mayRead(later) ? mayUse(earlier, later) : null;
    if (verdict != null && !verdict.isUnchanged()) {
      narrator.kept(later, source, verdict);
      return;
    }
    List<String> lost =
        source instanceof Store
            ? List.of()
            : PoisonAnnotations.patchReplacementInstruction(source, later);
    hasStaleClobbers |= !lost.isEmpty();
    narrator.replaced(later, earlier, verdict, lost);
    replace(later, earlier.value());
  }

  private void eraseIfIdle(Store store, Available.Entry earlier) {
    Instruction source = earlier.instruction();
    MemoryState.Verdict verdict =
        store.attachment("tbaa").equals(source.attachment("tbaa"))
            ? mayUse(earlier, store)
            : new MemoryState.Verdict(false, "it gives the memory another !tbaa type");
    if (verdict.isUnchanged()) {
      narrator.idle(store, source, verdict);
      analyses.erase(store, trivialPhis);
    } else {
      narrator.kept(store, source, verdict);
    }
  }

  private MemoryState.Verdict mayUse(Available.Entry earlier, Instruction later) {
    if (later instanceof MemoryInstruction access
        && earlier.instruction() instanceof MemoryInstruction source) {
      if (!access.isUnordered()) {
        return new MemoryState.Verdict(false, "it is volatile or ordered");
      } else if (access.atomicity().isAtomic() && !source.atomicity().isAtomic()) {
        return new MemoryState.Verdict(false, "it is atomic, and that is not");
      }
    }
    return memory.since(earlier, later);
  }

  private void replace(Instruction instruction, Value value) {
    instruction.replaceAllUsesWith(value);
    analyses.erase(instruction, trivialPhis);
  }
}
