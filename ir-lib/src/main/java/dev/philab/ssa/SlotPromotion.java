package dev.philab.ssa;

import dev.philab.analysis.FlowGraph;
import dev.philab.ir.Alloca;
import dev.philab.ir.BasicBlock;
import dev.philab.ir.Call;
import dev.philab.ir.Instruction;
import dev.philab.ir.Intrinsic;
import dev.philab.ir.MemoryInstruction;
import dev.philab.ir.Phi;
import dev.philab.ir.PointerType;
import dev.philab.ir.SpecialConstant;
import dev.philab.ir.Use;
import dev.philab.pass.Analyses;
import dev.philab.trace.Action;
import dev.philab.trace.Event;
import dev.philab.trace.Tracer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Turns the stack slots of a function into SSA values.
 *
 * <pre>
 * then: store 1, %x          then:
 * else: store 2, %x    ==>   else:
 * join: %v = load %x         join: %x.0 = phi [1, then], [2, else]
 * </pre>
 *
 * This class chooses the slots and clears up after them; a {@link Construction} does the rest. As
 * in LLVM, only slots of the entry block are considered, and a struct or array is not split up.
 *
 * <p><b>Paper:</b> see {@code PhiPlacement}, {@code RenamePass} and {@code BraunConstruction}.
 *
 * <p><b>LLVM:</b> {@code PromoteMemToReg}.
 *
 * <p><b>Ours differs</b> in leaving it to {@code phi-cleanup} to simplify the new PHIs, and in
 * keeping a slot in memory if the second return of a {@code setjmp} needs it.
 */
public final class SlotPromotion {
  private final Analyses analyses;
  private final Tracer tracer;
  private final SetjmpSlots setjmpSlots;

  private SlotPromotion(Analyses analyses, Tracer tracer) {
    this.analyses = analyses;
    this.tracer = tracer;
    this.setjmpSlots = new SetjmpSlots(analyses.module(), analyses.function());
  }

  /** Promotes every slot that can be, and keeps MemorySSA up to date. */
  public static void run(Analyses analyses, Construction construction, Tracer tracer) {
    new SlotPromotion(analyses, tracer).run(construction);
  }

  private void run(Construction construction) {
    // Promoting a slot that held the address of another can make that one promotable.
    for (List<Alloca> round = promotable(); !round.isEmpty(); round = promotable()) {
      for (Alloca slot : round) {
        removeMarkers(slot);
      }
      PromotedSlots slots = new PromotedSlots(round, analyses.flowGraph());
      if (construction == Construction.BRAUN) {
        new BraunConstruction(slots, analyses, tracer).run();
      } else {
        new PhiPlacement(slots, analyses.dominators(), construction, tracer).run();
        new RenamePass(slots, analyses, tracer).run();
      }
      for (BasicBlock block : slots.mergeBlocks()) {
        complete(block, slots.merges(block));
      }
      for (PromotedSlot slot : slots.all()) {
        remove(slot);
      }
      exposeAddresses(slots);
    }
    if (isTraced()) {
      allocas().forEach(this::reportKept);
    }
  }

  private List<Alloca> allocas() {
    List<Alloca> allocas = new ArrayList<>();
    for (Instruction at = analyses.function().entry().first(); at != null; at = at.next()) {
      if (at instanceof Alloca slot) {
        allocas.add(slot);
      }
    }
    return allocas;
  }

  private List<Alloca> promotable() {
    List<Alloca> promotable = new ArrayList<>();
    for (Alloca slot : allocas()) {
      if (obstacle(slot).isEmpty()) {
        promotable.add(slot);
      }
    }
    return promotable;
  }

  private Optional<Promotability.Obstacle> obstacle(Alloca slot) {
    Optional<Promotability.Obstacle> found = Promotability.obstacle(slot);
    return found.isPresent() ? found : setjmpSlots.obstacle(slot);
  }

  private void removeMarkers(Alloca slot) {
    List<Instruction> markers = new ArrayList<>();
    for (Use use = slot.firstUse(); use != null; use = use.nextUse()) {
      if (!(use.user() instanceof MemoryInstruction)) {
        markers.add(use.user());
      }
    }
    for (int i = 0; i < markers.size(); i++) {
      removeMarker(markers.get(i), slot, slot);
    }
  }

  /** Removes a marker of {@code address}, or a cast of it together with that cast's markers. */
  private void removeMarker(Instruction user, Instruction address, Alloca slot) {
    if (user.isErased()) {
      return;
    }
    if (user instanceof Call call && call.calls(Intrinsic.ASSUME)) {
      // Its condition and other bundles may still be of use.
      List<Call.Bundle> others =
          call.bundles().stream().filter(bundle -> !bundle.inputs().contains(address)).toList();
      if (others.size() < call.bundles().size()) {
        call.setBundles(others);
      }
      return;
    }
    for (Instruction marker : user.users()) {
      removeMarker(marker, user, slot);
    }
    erase(user, "This only marks %s, which is about to leave memory.", slot);
  }

  /** Gives the PHIs of a block their entries for unreachable predecessors, and debug records. */
  private void complete(BasicBlock block, List<PromotedSlots.Merge> merges) {
    FlowGraph graph = analyses.flowGraph();
    List<BasicBlock> unreachable =
        graph.reversePostorder().size() == graph.size()
            ? List.of()
            : graph.predecessors(block).stream().filter(from -> !graph.isReachable(from)).toList();
    Instruction position = block.firstInsertionPoint();
    for (PromotedSlots.Merge merge : merges) {
      Phi phi = merge.phi();
      if (phi.isErased()) {
        continue;
      }
      for (BasicBlock from : unreachable) {
        phi.addIncoming(SpecialConstant.poison(phi.type()), from);
        tracer.report(
            Action.VISITED,
            () -> Event.about(phi, "%s never runs, so %s takes poison from it.", from, phi));
      }
      if (position != null) {
        merge.slot().describe(phi, position);
      }
    }
  }

  private void remove(PromotedSlot slot) {
    for (Use use = slot.alloca.firstUse(); use != null; use = slot.alloca.firstUse()) {
      Instruction access = use.user();
      access.replaceAllUsesWith(SpecialConstant.poison(access.type()));
      erase(
          access,
          "This access to %s never runs, so no value reaches it or comes of it.",
          slot.alloca);
    }
    slot.forgetDeclarations();
    erase(slot.alloca, "Nothing uses %s any more, so the slot goes.", slot.alloca);
  }

  /**
   * A new PHI that merges nothing but the address of another slot would keep that slot in memory,
   * so such PHIs, and only such, are removed without waiting for {@code phi-cleanup}.
   */
  private void exposeAddresses(PromotedSlots slots) {
    List<Phi> pointers = new ArrayList<>();
    boolean mergesAnAddress = false;
    for (BasicBlock block : slots.mergeBlocks()) {
      for (PromotedSlots.Merge merge : slots.merges(block)) {
        if (merge.phi().type() instanceof PointerType && !merge.phi().isErased()) {
          pointers.add(merge.phi());
          mergesAnAddress |= mergesAnAddress(merge.phi());
        }
      }
    }
    if (!mergesAnAddress) {
      return;
    }
    Set<Phi> placed = new HashSet<>(pointers);
    for (RedundantPhis.Web web :
        RedundantPhis.find(analyses.dominators(), RedundantPhis.Undefined.FLEXIBLE)) {
      if (web.value() instanceof Alloca slot && placed.containsAll(web.phis())) {
        for (Phi phi : web.phis()) {
          phi.replaceAllUsesWith(slot);
          erase(phi, "This PHI can only be the address of %s, which takes its place.", slot);
        }
      }
    }
  }

  private static boolean mergesAnAddress(Phi phi) {
    for (int i = 0; i < phi.incomingCount(); i++) {
      if (phi.incomingValue(i) instanceof Alloca) {
        return true;
      }
    }
    return false;
  }

  private void erase(Instruction instruction, String sentence, Alloca slot) {
    if (isTraced()) {
      tracer.report(Action.ERASED, () -> Event.about(instruction, sentence, slot));
    }
    analyses.erase(instruction);
  }

  private boolean isTraced() {
    return !tracer.equals(Tracer.NONE);
  }

  private void reportKept(Alloca slot) {
    tracer.report(
        Action.KEPT,
        () -> {
          Promotability.Obstacle obstacle = obstacle(slot).orElseThrow();
          Instruction user = obstacle.user();

          return Event.about(
                  slot, "%s stays in memory, because %s %s.", slot, user, obstacle.reason())
              .marking(user);
        });
  }
}
