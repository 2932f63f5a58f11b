package dev.philab.transform.lcssa;

import dev.philab.analysis.Loop;
import dev.philab.ir.Alloca;
import dev.philab.ir.Call;
import dev.philab.ir.Instruction;
import dev.philab.ir.IntType;
import dev.philab.ir.Phi;
import dev.philab.ir.SpecialConstant;
import dev.philab.ir.Use;
import dev.philab.ir.Value;
import dev.philab.pass.Analyses;
import dev.philab.pass.PassContext;
import dev.philab.ssa.removal.RemovalPolicy;
import dev.philab.ssa.removal.StandardPolicy;
import dev.philab.ssa.update.SsaUpdater;
import dev.philab.ssa.update.UpdateAlgorithm;
import dev.philab.support.Interrupts;
import dev.philab.trace.Action;
import dev.philab.trace.Event;
import dev.philab.trace.Tracer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The worklist of one loop, last in, first out. It starts with the values that escape the loop. A
 * new PHI that lands in another loop may escape that one, and so joins the list.
 *
 * <p><b>Paper:</b> none.
 *
 * <p><b>LLVM:</b> {@code formLCSSAForInstructions}, with {@link ExitRouting} as the body of its
 * loop.
 *
 * <p><b>Ours differs</b> in giving a lifetime marker no PHI, and in queuing a PHI of the input that
 * the updater has reused outside its loop.
 */
final class LoopClosing {
  /** A value to route, the instruction that it is or carries, and the updater that made it. */
  private record Item(Instruction value, Instruction original, @Nullable SsaUpdater madeBy) {}

  private final LcssaOptions options;
  private final LoopExits exits;
  private final Analyses analyses;
  private final Tracer tracer;
  private final Deque<Item> worklist = new ArrayDeque<>();

  /** All updaters are made from this one, so that {@code bulk} builds one dominator tree. */
  private final SsaUpdater updaters;

  private final Tracer plainTracer;

  /** Whether a PHI that nothing needs is sure to go again, without any effect on the result. */
  private final boolean ignoresDeadPhis;

  /** The same for a PHI that never has a use, and gives none to another PHI. */
  private final boolean ignoresUnusedPhis;

  /** Those of the loop at hand. */
  private Insertions insertions;

  private boolean hasManyValues;

  LoopClosing(
      LcssaOptions options,
      RemovalPolicy policy,
      UpdateAlgorithm algorithm,
      LoopExits exits,
      PassContext context) {
    this.options = options;
    this.exits = exits;
    boolean erasesByItself = options.cleanup().erasesByItself();
    this.ignoresUnusedPhis =
        options.updater() == LcssaOptions.Updater.FRESH
            && policy instanceof StandardPolicy
            && (policy != StandardPolicy.NONE || erasesByItself);
    this.ignoresDeadPhis =
        ignoresUnusedPhis && policy == StandardPolicy.MARK_SWEEP && !erasesByItself;
    this.plainTracer = context.tracer();
    this.insertions = new Insertions(options, plainTracer);
    this.analyses = context.analyses();
    this.tracer =
        plainTracer.equals(Tracer.NONE)
            ? Tracer.NONE
            : (action, event) -> context.tracer().report(action, () -> withState(event.get()));
    this.updaters = SsaUpdater.of(analyses.function(), IntType.I1, "", algorithm, tracer);
  }

  /** Returns the PHIs that it has inserted, which are still to be cleaned up. */
  Insertions close(Loop loop) {
    insertions = new Insertions(options, plainTracer);
    List<Instruction> values = exits.escapingValues(loop);
    if (values.isEmpty()) {
      return insertions;
    }
    hasManyValues = values.size() > ExitChoice.MANY;
    values.forEach(value -> worklist.push(new Item(value, value, null)));
    tracer.report(
        Action.FOUND, () -> Event.about(loop.header(), "Code outside %s uses %s.", loop, values));
    while (!worklist.isEmpty()) {
      Interrupts.poll();
      process(worklist.pop());
    }
    return insertions;
  }

  private void process(Item item) {
    Instruction value = item.value();
    Loop loop = exits.loopOf(value);
    List<Use> uses = usesToRewrite(value, loop);
    if (uses.isEmpty()) {
      tracer.report(
          Action.VISITED,
          () -> Event.about(value, "No use of %s needs a way out of %s.", value, loop));
      return;
    }
    tracer.report(
        Action.VISITED,
        () ->
            Event.about(
                value,
                "Next is %s. It must reach %s through an exit of %s.",
                value,
                uses.stream().map(Use::user).distinct().toList(),
                loop));
    SsaUpdater updater = updaterFor(item);
    int known = updater.insertedPhis().size();
    ExitRouting routing = new ExitRouting(value, loop, updater, options, tracer);
    List<Phi> atExits = route(routing, value, uses);
    List<Phi> inserted = updater.insertedPhis();
    List<Phi> atJoins = inserted.subList(known, inserted.size());
    insertions.note(item.original(), atExits, atJoins);
    routing.moveDebugRecords();
    List<Phi> placed = new ArrayList<>(atExits);
    placed.addAll(atJoins);
    for (Phi phi : placed) {
      if (!phi.isErased() && phi.isUsed() && exits.isInOtherLoop(phi, loop)) {
        worklist.push(new Item(phi, item.original(), updater));
        tracer.report(
            Action.FOUND,
            () ->
                Event.about(
                    phi, "%s has landed in %s, so it joins the worklist.", phi, exits.loopOf(phi)));
      }
    }
    escapingAnswers(routing.rewritten(), atJoins).forEach(this::reopenIfReused);
  }

  /** The values that these uses, or the entries of these PHIs, take out of a loop. */
  private Set<Value> escapingAnswers(List<Use> rewritten, List<Phi> atJoins) {
    List<Use> uses = new ArrayList<>(rewritten);
    for (Phi phi : atJoins) {
      for (int i = 0; i < phi.incomingCount(); i++) {
        uses.add(phi.use(i));
      }
    }
    Set<Value> answers = new LinkedHashSet<>();
    for (Use use : uses) {
      if (!use.user().isErased() && exits.escapes(use)) {
        answers.add(use.value());
      }
    }
    return answers;
  }

  private List<Phi> route(ExitRouting routing, Instruction value, List<Use> uses) {
    ExitChoice choice = exits.of(exits.loopOf(value));
    // The PHI of an exit that is also entered from outside the loop may use other PHIs.
    if (!hasManyValues
        || !choice.dominatesMany(value)
        || !(ignoresDeadPhis || (ignoresUnusedPhis && choice.areDedicated()))) {
      return routing.route(uses, choice.dominatedBy(value));
    }
    tracer.report(
        Action.FOUND,
        () ->
            Event.about(
                value,
                "%s is one of many values and dominates many exits, so only those that lead to a use get a PHI.",
                value));
    return routing.routeThroughSome(uses, choice.leadingTo(uses, value));
  }

  /**
   * The updater may answer with a PHI that the function had before, in a loop that is closed
   * already. LLVM overlooks that the new use opens that loop again.
   */
  private void reopenIfReused(Value answer) {
    if (answer instanceof Phi phi && !insertions.contains(phi)) {
      worklist.push(new Item(phi, phi, null));
      tracer.report(
          Action.FOUND,
          () ->
              Event.about(
                  phi,
                  "%s was reused outside %s, so it joins the worklist.",
                  phi,
                  exits.loopOf(phi)));
    }
  }

  private SsaUpdater updaterFor(Item item) {
    if (options.updater() == LcssaOptions.Updater.SHARED && item.madeBy() != null) {
      return item.madeBy();
    }
    Instruction value = item.value();
    return updaters.forVariable(value.type(), value.name());
  }

  /** The uses outside the loop, newest first, after dealing with those that get no PHI. */
  private List<Use> usesToRewrite(Instruction value, Loop loop) {
    if (exits.of(loop).all().isEmpty()) {
      // Whatever uses the value outside cannot be reached from it.
      return List.of();
    }
    dropLifetimeMarkers(value, loop);
    List<Use> outside = new ArrayList<>();
    for (Use use : value.uses()) {
      Instruction user = use.user();
      if (options.unreachableUses() == LcssaOptions.UnreachableUses.POISON
          && !analyses.dominators().isReachable(user.block())) {
        use.set(SpecialConstant.poison(value.type()));
        tracer.report(
            Action.REPLACED,
            () ->
                Event.about(
                    user, "Control never reaches %s, so it gets poison for %s.", user, value));
      } else if (!loop.contains(use.block())) {
        outside.add(use);
      }
    }
    Collections.reverse(outside);
    return outside;
  }

  /**
   * A lifetime marker must name its alloca, not a PHI. So if one lies outside the loop they all go,
   * which only makes the slot live longer.
   */
  private void dropLifetimeMarkers(Instruction value, Loop loop) {
    if (!(value instanceof Alloca)) {
      return;
    }
    List<Instruction> markers =
        value.users().stream()
            .filter(user -> user instanceof Call call && call.isLifetimeMarker())
            .toList();
    if (markers.stream().allMatch(marker -> loop.contains(marker.block()))) {
      return;
    }
    for (Instruction marker : markers) {
      tracer.report(
          Action.ERASED,
          () ->
              Event.about(
                  marker, "A lifetime marker cannot take a PHI, so %s loses its markers.", value));
      analyses.erase(marker);
    }
  }

  private Event withState(Event event) {
    return event
        .with("worklist", worklist.stream().map(Item::value).toList())
        .with("candidates", insertions.candidates());
  }
}
