package dev.philab.memoryssa;

import dev.philab.analysis.DominatorTree;
import dev.philab.ir.BasicBlock;
import dev.philab.ir.Instruction;
import dev.philab.support.Interrupts;
import java.util.ArrayList;
import java.util.List;

/**
 * SSA construction for a single variable: make the accesses, place MemoryPhis at the iterated
 * frontier of the MemoryDefs, and rename along the dominator tree.
 *
 * <p><b>Paper:</b> Cytron et al., "Efficiently Computing Static Single Assignment Form and the
 * Control Dependence Graph" (1991).
 *
 * <p><b>LLVM:</b> {@code MemorySSA::buildMemorySSA}, with {@code placePHINodes} and {@code
 * renamePass}.
 *
 * <p><b>Ours differs</b> in needing no stack to rename: a block starts from the version that its
 * immediate dominator ends with.
 */
final class MemorySsaBuilder {
  private final MemorySsa ssa;
  private final DominatorTree dominators;

  MemorySsaBuilder(MemorySsa empty) {
    this.ssa = empty;
    this.dominators = empty.dominators();
  }

  MemorySsa build() {
    for (BasicBlock block : dominators.preorder()) {
      ssa.reachable.add(block);
    }
    for (BasicBlock block : IdfCalculator.blocks(dominators, createAccesses())) {
      ssa.add(new MemoryPhi(ssa, ssa.nextNumber++, block));
    }

    for (BasicBlock block : dominators.preorder()) {
      // A block without a MemoryPhi finds memory as its immediate dominator left it.
      BasicBlock above = dominators.immediateDominator(block).orElse(null);
      rename(block, above == null ? ssa.liveOnEntry() : ssa.versionAtEnd(above));
    }
    for (BasicBlock block : ssa.function().blocks()) {
      if (!dominators.isReachable(block)) {
        connectUnreachable(block);
      }
    }
    return ssa;
  }

  /** Returns the blocks that got a MemoryDef. */
  private List<BasicBlock> createAccesses() {
    List<BasicBlock> writing = new ArrayList<>();
    for (BasicBlock block : ssa.function().blocks()) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        createAccess(at);
      }
      if (ssa.list(block).hasDef()) {
        writing.add(block);
      }
    }
    return writing;
  }

  private void createAccess(Instruction instruction) {
    Interrupts.poll();
    MemoryUseOrDef access = ssa.newAccess(instruction);
    if (access != null) {
      ssa.add(access);
    }
    if (access instanceof MemoryUse
        && UpwardsMemoryQuery.whyNeverClobbered(instruction, ssa.aliases()).isPresent()) {
      access.cacheClobber(ssa.liveOnEntry());
    }
  }

  private void rename(BasicBlock block, MemoryAccess atEntry) {
    Interrupts.poll();
    AccessList accesses = ssa.list(block);
    MemoryPhi phi = accesses.phi();
    accesses.setArriving(phi == null ? atEntry : phi);
    MemoryAccess current = atEntry;
    for (MemoryAccess access = accesses.first(); access != null; access = access.after) {
      if (access instanceof MemoryUseOrDef located) {
        located.setDefiningAccess(current);
      }
      current = access instanceof MemoryUse ? current : access;
    }
    passToSuccessors(block, current);
  }

  private void connectUnreachable(BasicBlock block) {
    for (MemoryAccess access : ssa.accesses(block)) {
      ((MemoryUseOrDef) access).setDefiningAccess(ssa.liveOnEntry());
    }
    passToSuccessors(block, ssa.liveOnEntry());
  }

  private void passToSuccessors(BasicBlock block, MemoryAccess version) {
    List<BasicBlock> successors = block.successors();
    for (int i = 0; i < successors.size(); i++) {
      MemoryPhi phi = ssa.list(successors.get(i)).phi();
      if (phi != null) {
        phi.addIncoming(block, version);
      }
    }
  }
}
