package dev.philab.transform.licm;

import dev.philab.alias.Reason;
import dev.philab.ir.Atomicity;
import dev.philab.ir.Attachment;
import dev.philab.ir.BasicBlock;
import dev.philab.ir.GlobalSymbol;
import dev.philab.ir.Instruction;
import dev.philab.ir.Load;
import dev.philab.ir.LocalValue;
import dev.philab.ir.MemoryInstruction;
import dev.philab.ir.Metadata;
import dev.philab.ir.SpecialConstant;
import dev.philab.ir.Store;
import dev.philab.ir.Value;
import dev.philab.pass.PassContext;
import dev.philab.ssa.update.SsaUpdater;
import dev.philab.support.Interrupts;
import dev.philab.trace.Action;
import dev.philab.trace.Event;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * Keeps one location in a register while a loop runs. It is a variable to the SSA updater: a load
 * in the preheader and the loop's stores define it, and the loop's loads and exits ask for it.
 *
 * <pre>
 * loop: %v = load i32, ptr %p          entry: %p.promoted = load i32, ptr %p
 *       %w = add i32 %v, 1       →     loop:  %p.value = phi i32 [ %p.promoted, %entry ], [ %w, %loop ]
 *       store i32 %w, ptr %p                  %w = add i32 %p.value, 1
 *                                      exit:  store i32 %w, ptr %p
 * </pre>
 *
 * <p><b>Paper:</b> Lu and Cooper, "Register Promotion in C Programs" (1997).
 *
 * <p><b>LLVM:</b> {@code promoteLoopAccessesToScalars}, with {@code LoopPromoter}.
 *
 * <p><b>Ours differs</b> in promoting no atomic access, and in leaving the decision to {@link
 * PromotionPlanner}.
 *
 * @param needsLoad false if nothing can see the value that the location has on entry
 * @param typeTag the {@code !tbaa} tag of the new accesses
 * @param storesStay why only the loads go, if that is so
 */
record Promotion(
    Location location,
    boolean needsLoad,
    Optional<Metadata> typeTag,
    List<BasicBlock> exits,
    Optional<Reason> storesStay) {
  void carryOut(SsaUpdater updaters, PassContext context) {
    Interrupts.poll();
    context.tracer().report(Action.FOUND, this::announcement);
    // Addresses may change their names, and cached clobbers were found by name.
    context.analyses().forgetClobbers();
    BasicBlock preheader = location.loop().preheader().orElseThrow();
    SsaUpdater updater = updaters.forVariable(location.type(), name(".value"));
    updater.define(
        preheader,
        needsLoad ? loadEarly(preheader, context) : SpecialConstant.poison(location.type()));
    Map<Load, Value> values = valuesOfLoads(updater);
    if (storesStay.isEmpty()) {
      exits.forEach(exit -> storeLate(updater.liveIn(exit), exit, context));
      for (Store store : location.stores()) {
        report(context, Action.ERASED, store, "%s is left to the exits.", store);
        context.analyses().erase(store);
      }
    }
    replaceLoads(values, context);
  }

  private Event announcement() {
    Store store = location.stores().get(0);
    Event event =
        storesStay.isEmpty()
            ? Event.about(
                store,
                "The memory at %s is promoted in %s: nothing else there touches it.",
                location.address(),
                location.loop())
            : Event.about(
                store,
                "Only the loads of %s are promoted in %s. The stores stay: %s.",
                location.address(),
                location.loop(),
                storesStay.get());
    return location.accesses().stream().skip(1).reduce(event, Event::marking, (a, b) -> b);
  }

  /** The updater knows only the ends of blocks, so a load below a store is settled here. */
  private Map<Load, Value> valuesOfLoads(SsaUpdater updater) {
    List<MemoryInstruction> inOrder = new ArrayList<>(location.accesses());
    inOrder.sort(
        Comparator.comparingInt((Instruction access) -> access.block().id())
            .thenComparingInt(Instruction::index));
    Map<Load, Value> values = new LinkedHashMap<>();
    for (MemoryInstruction access : inOrder) {
      if (access instanceof Store store) {
        updater.define(store.block(), store.value());
      } else {
        updater.definition(access.block()).ifPresent(value -> values.put((Load) access, value));
      }
    }
    location
        .loads()
        .forEach(load -> values.computeIfAbsent(load, key -> updater.liveIn(key.block())));
    return values;
  }

  private void replaceLoads(Map<Load, Value> values, PassContext context) {
    for (Load load : location.loads()) {
      // What was stored may itself have been loaded from the location.
      Value value = load;
      while (value instanceof Load earlier && values.containsKey(earlier)) {
        value = values.get(earlier);
      }
      report(context, Action.ERASED, load, "%s would load %s, which takes its place.", load, value);
      load.replaceAllUsesWith(value);
      context.analyses().erase(load);
    }
  }

  private Load loadEarly(BasicBlock preheader, PassContext context) {
    Load load = new Load(location.type(), location.address(), alignment(context), Atomicity.NONE);
    load.setName(name(".promoted"));
    insert(load, preheader.terminator(), context);
    report(context, Action.PLACED, load, "%s loads the first value, before the loop.", load);
    return load;
  }

  private void storeLate(Value value, BasicBlock exit, PassContext context) {
    Store store = new Store(value, location.address(), alignment(context), Atomicity.NONE);
    insert(store, Objects.requireNonNull(exit.firstInsertionPoint()), context);
    report(context, Action.PLACED, store, "The exit %s stores the last value, %s.", exit, value);
  }

  private void insert(Instruction access, Instruction next, PassContext context) {
    access.setAttachments(typeTag.stream().map(tag -> new Attachment("tbaa", tag)).toList());
    access.insertBefore(next);
    context.analyses().updateMemorySsa(updater -> updater.insert(access));
  }

  private long alignment(PassContext context) {
    return location.alignment(context.analyses().module().dataLayout());
  }

  private String name(String suffix) {
    Value address = location.address();
    String stem = address instanceof LocalValue local ? local.name() : "";
    stem = address instanceof GlobalSymbol symbol ? symbol.name() : stem;
    return (stem.isEmpty() ? "memory" : stem) + suffix;
  }

  private static void report(
      PassContext context, Action action, Instruction subject, String sentence, Object... parts) {
    context.tracer().report(action, () -> Event.about(subject, sentence, parts));
  }
}
