package dev.philab.transform.lcssa;

import dev.philab.analysis.Loop;
import dev.philab.ir.Attachment;
import dev.philab.ir.BasicBlock;
import dev.philab.ir.DebugRecord;
import dev.philab.ir.Instruction;
import dev.philab.ir.Metadata;
import dev.philab.ir.Phi;
import dev.philab.ir.Use;
import dev.philab.ir.Value;
import dev.philab.ssa.update.SsaUpdater;
import dev.philab.support.Interrupts;
import dev.philab.trace.Action;
import dev.philab.trace.Event;
import dev.philab.trace.Tracer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Makes the uses of one value outside its loop go through PHIs in the loop's exits. */
final class ExitRouting {
  private final Instruction value;
  private final Loop loop;
  private final SsaUpdater updater;
  private final LcssaOptions options;
  private final Tracer tracer;
  private final Map<BasicBlock, Phi> exitPhis = new LinkedHashMap<>();
  private final List<Use> pending = new ArrayList<>();
  private boolean hasExitWithoutPhi;

  ExitRouting(
      Instruction value, Loop loop, SsaUpdater updater, LcssaOptions options, Tracer tracer) {
    this.value = value;
    this.loop = loop;
    this.updater = updater;
    this.options = options;
    this.tracer = tracer;
  }

  /** Gives each exit a PHI and rewrites the uses. Returns the exit PHIs that are new. */
  List<Phi> route(List<Use> uses, List<BasicBlock> exits) {
    pending.addAll(uses);
    List<Phi> added = new ArrayList<>();
    for (BasicBlock exit : exits) {
      Interrupts.poll();
      if (!tryEarlierPhi(exit)) {
        added.add(place(exit));
      }
    }
    for (Use use : pending) {
      rewrite(use);
    }
    return added;
  }

  /** Like {@link #route}, where the value also dominates other exits, which lead to no use. */
  List<Phi> routeThroughSome(List<Use> uses, List<BasicBlock> exits) {
    hasExitWithoutPhi = true;
    return route(uses, exits);
  }

  /** The uses that {@link #route} has rewritten. */
  List<Use> rewritten() {
    return pending;
  }

  /** Debug records take a PHI that the updater knows of, and never cause one. */
  void moveDebugRecords() {
    for (DebugRecord record : value.debugUsers()) {
      Instruction next = record.instruction();
      if (next != null && !loop.contains(next.block())) {
        lonePhi()
            .or(() -> updater.availableValue(next.block()))
            .filter(known -> known instanceof Phi phi && !phi.isErased())
            .ifPresent(phi -> record.mapValues(each -> each.equals(value) ? phi : each));
      }
    }
  }

  /**
   * Only a shared updater knows anything yet. A value that merely passes through the exit does not
   * close the loop; a PHI of this very block is taken to.
   */
  private boolean tryEarlierPhi(BasicBlock exit) {
    if (updater.availableValue(exit).orElse(value) instanceof Phi phi && phi.block().equals(exit)) {
      exitPhis.put(exit, phi);
      tracer.report(
          Action.REUSED,
          () -> Event.about(phi, "The updater has %s for the exit %s already.", phi, exit));
      return true;
    }
    return false;
  }

  private Phi place(BasicBlock exit) {
    Phi phi = exit.prepend(new Phi(value.type()));
    phi.setName(value.name() + ".lcssa");
    Metadata location = value.attachment("dbg").orElse(null);
    if (location != null) {
      phi.setAttachments(List.of(new Attachment("dbg", location)));
    }
    List<BasicBlock> predecessors = exit.predecessors();
    for (int i = predecessors.size() - 1; i >= 0; i--) {
      phi.addIncoming(value, predecessors.get(i));
      // On an edge that does not come from the loop, this is one more use outside it.
      if (!loop.contains(predecessors.get(i))) {
        pending.add(phi.use(phi.incomingCount() - 1));
      }
    }
    exitPhis.put(exit, phi);
    updater.defineKeepingAnswers(exit, phi);
    tracer.report(
        Action.PLACED,
        () ->
            Event.about(phi, "%s dominates the exit %s, which gets %s.", value, exit, phi)
                .marking(value));
    return phi;
  }

  private void rewrite(Use use) {
    Phi inSameBlock = exitPhis.get(use.block());
    if (inSameBlock != null) {
      set(use, inSameBlock, "as the use is in that exit");
      return;
    }
    Optional<Value> lone = lonePhi();
    if (lone.isPresent()) {
      set(use, lone.get(), "as there is no other exit PHI");
    } else {
      updater.rewriteUse(use);
    }
  }

  /** If the value has only one way out, that dominates each reachable use. */
  private Optional<Value> lonePhi() {
    return options.singlePhiShortcut() && exitPhis.size() == 1 && !hasExitWithoutPhi
        ? Optional.of(exitPhis.values().iterator().next())
        : Optional.empty();
  }

  private void set(Use use, Value phi, String reason) {
    use.set(phi);
    tracer.report(
        Action.REPLACED,
        () ->
            Event.about(
                    use.user(), "For %s, %s replaces %s, %s.", describe(use), phi, value, reason)
                .marking(phi));
  }

  private static String describe(Use use) {
    String user = Event.describe(use.user());
    return use.user() instanceof Phi ? "the entry of " + user + " from " + use.block() : user;
  }
}
