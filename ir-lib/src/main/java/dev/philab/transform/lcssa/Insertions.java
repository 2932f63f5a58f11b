package dev.philab.transform.lcssa;

import dev.philab.ir.DebugRecord;
import dev.philab.ir.Instruction;
import dev.philab.ir.Phi;
import dev.philab.ssa.DeadPhis;
import dev.philab.ssa.removal.Removal;
import dev.philab.ssa.removal.RemovalPolicy;
import dev.philab.ssa.removal.StandardPolicy;
import dev.philab.trace.Action;
import dev.philab.trace.Event;
import dev.philab.trace.Tracer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;

/** The PHIs that closing one loop has inserted, in order, and their cleanup. */
final class Insertions {
  private final LcssaOptions options;
  private final Tracer tracer;
  private final Set<Phi> candidates = new LinkedHashSet<>();

  /** Each PHI, with the original instruction whose value it carries. */
  private final Map<Phi, Instruction> originals = new LinkedHashMap<>();

  Insertions(LcssaOptions options, Tracer tracer) {
    this.options = options;
    this.tracer = tracer;
  }

  /** Takes note of the PHIs of one item of the worklist, whose uses have been rewritten. */
  void note(Instruction original, List<Phi> atExits, List<Phi> atJoins) {
    for (Phi phi : atExits) {
      originals.put(phi, original);
    }
    for (Phi phi : atJoins) {
      originals.put(phi, original);
    }
    boolean takesAll =
        options.candidates() == LcssaOptions.Candidates.ALL
            && options.cleanup() != LcssaOptions.Cleanup.ASSERT;
    List<Phi> unused = without(atExits, Phi::isUsed);
    candidates.addAll(takesAll ? atExits : unused);
    for (Phi phi : unused) {
      tracer.report(
          Action.FOUND,
          () -> Event.about(phi, "So far nothing uses %s.", phi).with("candidates", candidates()));
    }
    if (options.cleanup() == LcssaOptions.Cleanup.EAGER) {
      StandardPolicy.FORWARD.remove(unused, List.of(), tracer);
    }
  }

  boolean isEmpty() {
    return originals.isEmpty();
  }

  boolean contains(Phi phi) {
    return originals.containsKey(phi);
  }

  /** The candidates that have not been erased. */
  List<Phi> candidates() {
    return without(candidates, Phi::isErased);
  }

  /** The other PHIs that have not been erased. */
  List<Phi> others() {
    return without(remaining(), candidates::contains);
  }

  void cleanUp(RemovalPolicy policy) {
    List<Phi> dead = DeadPhis.among(remaining());
    if (dead.isEmpty()
        && policy == StandardPolicy.MARK_SWEEP
        && !options.cleanup().erasesByItself()
        && tracer.equals(Tracer.NONE)) {
      return; // It would find the same.
    }
    rescueDebugRecords(dead);
    if (options.cleanup() == LcssaOptions.Cleanup.ASSERT) {
      RemovalPolicy trusting = Insertions::eraseOrFail;
      trusting.remove(candidates(), others(), tracer);
    }
    policy.remove(candidates(), others(), tracer);
  }

  private List<Phi> remaining() {
    return without(originals.keySet(), Phi::isErased);
  }

  private static List<Phi> without(Collection<Phi> phis, Predicate<Phi> isLeftOut) {
    List<Phi> rest = new ArrayList<>(phis.size());
    for (Phi phi : phis) {
      if (!isLeftOut.test(phi)) {
        rest.add(phi);
      }
    }
    return rest;
  }

  /** A debug record does not keep a PHI alive, and would be left with poison. */
  private void rescueDebugRecords(List<Phi> dead) {
    for (Phi phi : dead) {
      Instruction original = Objects.requireNonNull(originals.get(phi));
      for (DebugRecord record : phi.debugUsers()) {
        record.mapValues(each -> each.equals(phi) ? original : each);
      }
    }
  }

  /** Assumes that a PHI that was unused once stays so. */
  private static void eraseOrFail(Removal removal) {
    for (Phi phi : removal.candidates()) {
      if (!removal.eraseIfUnused(phi)) {
        Instruction user = phi.users().get(0);
        throw new IllegalStateException(
            "%s in %s was unused when it was noted for removal, but %s in %s has taken a use of it since"
                .formatted(phi, phi.block(), user, user.block()));
      }
    }
  }
}
