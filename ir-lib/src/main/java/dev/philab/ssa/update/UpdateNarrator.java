package dev.philab.ssa.update;

import dev.philab.ir.BasicBlock;
import dev.philab.ir.Instruction;
import dev.philab.ir.LocalValue;
import dev.philab.ir.Phi;
import dev.philab.ir.Value;
import dev.philab.trace.Action;
import dev.philab.trace.Event;
import dev.philab.trace.Tracer;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;

/**
 * Puts the steps of the SSA updater's algorithms into words. There is one for each {@link Plan}.
 */
final class UpdateNarrator {
  private final Tracer tracer;
  private final Variable variable;

  /** The plan's values at the ends of blocks. */
  private final Map<BasicBlock, Reaching> found;

  private UnaryOperator<Event> state = UnaryOperator.identity();

  UpdateNarrator(Tracer tracer, Variable variable, Map<BasicBlock, Reaching> found) {
    this.tracer = tracer;
    this.variable = variable;
    this.found = found;
  }

  // The queries of SsaUpdater.

  void answered(Query query, Object value) {
    report(Action.FOUND, query.block(), "So the value %s is %s.", query, value);
  }

  void lacksPhis(Query query, List<BasicBlock> missing) {
    report(
        Action.KEPT,
        query.block(),
        "The value %s needs a PHI in %s, and none may be created.",
        query,
        missing);
  }

  void answeredUndefined(Query query) {
    report(Action.FOUND, query.block(), "So the variable is undefined %s.", query);
  }

  void keptUse(Instruction user, Value old, Query place) {
    report(Action.KEPT, user, "%s keeps %s, which is the value %s.", user, old, place);
  }

  void rewroteUse(Instruction user, Value old, Value value, Query place) {
    report(
        Action.REPLACED,
        user,
        "%s now uses %s, the value %s, instead of %s.",
        user,
        value,
        place,
        old);
  }

  // ClassicSearch and SsaUpdaterImpl.

  void noEdgeIn(BasicBlock block) {
    report(Action.FOUND, block, "No edge leads into %s, so no definition reaches it.", block);
  }

  void soughtAboveValue(BasicBlock block, List<BasicBlock> predecessors) {
    report(
        Action.VISITED,
        block,
        "What is known of %s is the value at its end, so the value on entry is sought in %s.",
        block,
        predecessors);
  }

  void ignoredPoison(BasicBlock block, Reaching value) {
    report(
        Action.FOUND,
        block,
        "The edges into %s bring only poison and %s, which is available there, so that will do for both.",
        block,
        value);
  }

  void walkedBack(BasicBlock block, List<?> predecessors) {
    if (predecessors.isEmpty()) {
      report(
          Action.VISITED,
          block,
          "%s has no value and no predecessor, so the walk ends here.",
          block);
    } else {
      report(
          Action.VISITED,
          block,
          "%s has no value, so the walk goes back to %s.",
          block,
          predecessors);
    }
  }

  void foundDominator(BasicBlock block, Object dominator, boolean changed) {
    String sentence =
        changed
            ? "From what is known of its predecessors so far, the dominator of %s is %s."
            : "Another sweep checks the dominator of %s: it is still %s.";
    report(Action.VISITED, block, sentence, block, dominator);
  }

  void inheritedInSweep(BasicBlock block, BasicBlock dominator, Reaching value, boolean changed) {
    String sentence =
        changed
            ? "No value arises between %s and its dominator %s, so it inherits %s."
            : "Another sweep checks %s: from %s it still inherits %s.";
    report(Action.VISITED, block, sentence, block, dominator, value);
  }

  void metNoDefinition(BasicBlock start) {
    report(Action.FOUND, start, "The walk met no definition, so none reaches %s.", start);
  }

  void foundRoots(BasicBlock start, List<?> roots) {
    report(
        Action.FOUND,
        start,
        "The walk is over; the blocks with values, %s, are put below an imaginary entry.",
        roots);
  }

  void addedUndefinedRoot(BasicBlock root, BasicBlock block) {
    report(Action.FOUND, root, "No definition reaches %s, so it gives poison to %s.", root, block);
  }

  void foundMerge(BasicBlock block, BasicBlock source) {
    report(
        Action.FOUND,
        block,
        "%s has a value of its own and lies on one way into %s but not on all, so values merge there.",
        source,
        block);
  }

  // BraunSearch and TrivialMerges.

  void askedAboveDefinition(BasicBlock block) {
    report(
        Action.VISITED,
        block,
        "The definition in %s comes too late for its entry, so its predecessors are asked.",
        block);
  }

  void supposedMerge(BasicBlock block, List<BasicBlock> predecessors) {
    report(
        Action.VISITED,
        block,
        "%s is a join with no value, so a merge is supposed there and asks %s.",
        block,
        predecessors);
  }

  void reachedStart(BasicBlock block) {
    report(
        Action.FOUND,
        block,
        "The walk can go no further back than %s and has met no definition, so it gives poison.",
        block);
  }

  void passedThrough(BasicBlock block, BasicBlock predecessor) {
    report(
        Action.VISITED,
        block,
        "%s has no value, so the walk goes back to its only predecessor, %s.",
        block,
        predecessor);
  }

  void droppedUnfed(BasicBlock block) {
    report(Action.FOUND, block, "No definition feeds the merge in %s, so it is poison.", block);
  }

  void droppedTrivial(BasicBlock block, Reaching only) {
    report(
        Action.FOUND,
        block,
        "Nothing but %s comes into %s, so the merge there is trivial and is dropped.",
        only,
        block);
  }

  // SsaUpdaterBulk.

  void sharedDominator(BasicBlock block, BasicBlock parent) {
    report(
        Action.VISITED,
        block,
        "In the dominator tree, which all variables share, %s is below %s.",
        block,
        parent);
  }

  void foundLive(BasicBlock block) {
    report(
        Action.VISITED,
        block,
        "The value is wanted on entry to %s, and so in each predecessor that does not define it.",
        block);
  }

  void prunedJoin(BasicBlock join, BasicBlock source) {
    report(
        Action.VISITED,
        join,
        "%s is in the frontier of %s, but the value is not wanted there.",
        join,
        source);
  }

  void foundJoin(BasicBlock join, BasicBlock source) {
    report(
        Action.FOUND,
        join,
        "%s is in the frontier of %s and the value is wanted there, so values merge.",
        join,
        source);
  }

  void foundIteratedJoin(BasicBlock join) {
    report(Action.FOUND, join, "Different values reach %s by disjoint paths, so they merge.", join);
  }

  void reachedByOne(BasicBlock block, Reaching value) {
    report(Action.VISITED, block, "Nothing merges in %s, which only %s reaches.", block, value);
  }

  void enteredUndefined(BasicBlock block) {
    report(Action.FOUND, block, "Nothing is defined before %s, so it begins with poison.", block);
  }

  void inherited(BasicBlock block, BasicBlock parent, Reaching value) {
    report(
        Action.VISITED,
        block,
        "Nothing merges in %s, so it inherits %s from its dominator %s.",
        block,
        value,
        parent);
  }

  // ExistingPhis and Plan.

  void foundSingleValue(BasicBlock block, Reaching value) {
    report(Action.FOUND, block, "Every edge into %s brings %s, so it needs no PHI.", block, value);
  }

  void rejectedPhi(Phi phi, Merge merge) {
    report(
        Action.VISITED,
        phi,
        "%s is in the right block, but it does not merge %s.",
        phi,
        merge.operands());
  }

  void reusedPhi(Phi phi, Merge merge) {
    report(
        Action.REUSED,
        phi,
        "%s already merges %s in %s, so it is reused.",
        phi,
        merge.operands(),
        merge.block());
  }

  void needsPhi(Merge merge) {
    report(
        Action.FOUND,
        merge.block(),
        "No PHI in %s merges %s, so a new one is needed.",
        merge.block(),
        merge.operands());
  }

  void insertedPhi(Phi phi, BasicBlock block, List<Reaching> operands) {
    report(Action.PLACED, phi, "%s is inserted in %s to merge %s.", phi, block, operands);
  }

  /** From now on each step also shows this part of the algorithm's state. */
  void show(UnaryOperator<Event> algorithmState) {
    state = algorithmState;
  }

  void showNothing() {
    show(UnaryOperator.identity());
  }

  /** Reports a step, with the value at the end of each block, where known, as its note. */
  private void report(Action action, LocalValue subject, String sentence, Object... parts) {
    if (tracer.equals(Tracer.NONE)) {
      return;
    }
    tracer.report(
        action,
        () -> {
          Event event = Event.about(subject, sentence, parts);
          Map<Integer, String> notes = new TreeMap<>();
          variable.answers.forEach((block, value) -> notes.put(block.id(), "out: " + value));
          found.forEach((block, value) -> notes.put(block.id(), "out: " + value));
          variable.definitions.forEach(
              (block, value) -> notes.put(block.id(), "defines " + value.reference()));
          return state.apply(
              new Event(
                  event.subject(),
                  event.sentence(),
                  event.block(),
                  event.values(),
                  event.state(),
                  notes));
        });
  }
}
