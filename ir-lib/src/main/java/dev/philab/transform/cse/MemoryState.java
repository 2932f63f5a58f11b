package dev.philab.transform.cse;

import static java.util.Objects.requireNonNull;

import dev.philab.alias.Reason;
import dev.philab.analysis.DominatorTree;
import dev.philab.analysis.FlowGraph;
import dev.philab.ir.BasicBlock;
import dev.philab.ir.Call;
import dev.philab.ir.Instruction;
import dev.philab.ir.Intrinsic;
import dev.philab.ir.LocalValue;
import dev.philab.memoryssa.MemoryAccess;
import dev.philab.memoryssa.MemoryDef;
import dev.philab.memoryssa.MemoryPhi;
import dev.philab.memoryssa.MemorySsa;
import dev.philab.memoryssa.MemoryUseOrDef;
import dev.philab.pass.Analyses;
import dev.philab.trace.Event;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Tells whether memory is still as an earlier instruction saw it. */
final class MemoryState {
  /** The answer, and what prints as a clause that gives the reason. */
  record Verdict(boolean isUnchanged, Object reason) {}

  private static final Verdict NO_WRITE = new Verdict(true, "nothing is written in between");

  private record Change(LocalValue last) {
    @Override
    public String toString() {
      return last instanceof BasicBlock
          ? "paths join at " + last + ", and without MemorySSA any may write"
          : Event.describe(last) + " may write, and without MemorySSA that is enough";
    }
  }

  private record Clobber(MemoryAccess access, boolean isAbove) {
    @Override
    public String toString() {
      return "its clobber, "
          + describe(access)
          + (isAbove ? ", does not lie in between" : ", lies in between");
    }
  }

  private final DominatorTree dominators;

  private final @Nullable MemorySsa memorySsa;
  private final boolean hasHiddenSynchronization;

  /** By the id of the block. */
  private final @Nullable LocalValue[] lastChangeAtExit;

  /** The last write, or the last join: what LLVM counts as the generation of memory. */
  private LocalValue lastChange;

  MemoryState(Analyses analyses, @Nullable MemorySsa memorySsa) {
    this.dominators = analyses.dominators();

    this.memorySsa = memorySsa;
    this.hasHiddenSynchronization =
        memorySsa != null && memorySsa.aliases().hasHiddenSynchronization();
    this.lastChange = dominators.root();
    this.lastChangeAtExit = new LocalValue[analyses.function().blockIdLimit()];
  }

  LocalValue lastChange() {
    return lastChange;
  }

  /** Moves to the top of a block whose dominators have been walked. */
  void enter(BasicBlock block) {
    FlowGraph graph = dominators.graph();
    int number = graph.number(block);
    lastChange =
        graph.predecessorCount(number) == 1
            ? requireNonNull(lastChangeAtExit[graph.block(graph.predecessor(number, 0)).id()])
            : block;
  }

  /** Moves past an instruction that may write, and stays. */
  void passWrite(Instruction instruction) {
    if (!(instruction instanceof Call call && call.calls(Intrinsic.ASSUME))) {
      lastChange = instruction;
    }
  }

  /** Moves past the end of the block at hand. */
  void leave(BasicBlock block) {
    lastChangeAtExit[block.id()] = lastChange;
  }

  /** Whether what {@code later}, the instruction at hand, touches is as it was at the entry. */
  Verdict since(Available.Entry earlier, Instruction later) {
    if (earlier.lastChange().equals(lastChange)) {
      return NO_WRITE;
    }
    if (memorySsa == null) {
      return new Verdict(false, new Change(lastChange));
    }
    Optional<MemoryUseOrDef> before = memorySsa.access(earlier.instruction());
    Optional<MemoryUseOrDef> after = memorySsa.access(later);
    if (before.isEmpty() || after.isEmpty()) {
      return new Verdict(true, "it does not depend on memory");
    }
    MemoryAccess clobber = memorySsa.walker().clobber(after.get());
    boolean unchanged = memorySsa.dominates(clobber, before.get());
    if (unchanged && hasHiddenSynchronization && later.attachment("invariant.load").isEmpty()) {
      Optional<Reason> thread = memorySsa.walker().whySynchronized(before.get(), after.get());
      if (thread.isPresent()) {
        return new Verdict(false, thread.get());
      }
    }
    return new Verdict(unchanged, new Clobber(clobber, unchanged));
  }

  private static String describe(MemoryAccess clobber) {
    if (clobber instanceof MemoryDef def) {
      return def + " (" + Event.describe(def.instruction()) + ")";
    } else if (clobber instanceof MemoryPhi phi) {
      return phi + " in " + phi.block() + (phi.trivialValue().isPresent() ? " (trivial)" : "");
    }
    return clobber.toString();
  }
}
