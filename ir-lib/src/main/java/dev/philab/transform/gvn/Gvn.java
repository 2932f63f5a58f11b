package dev.philab.transform.gvn;

import dev.philab.alias.Reason;
import dev.philab.ir.Function;
import dev.philab.ir.Load;
import dev.philab.pass.Pass;
import dev.philab.pass.PassContext;
import dev.philab.pass.PassDefinition;
import dev.philab.pass.PassOption;
import dev.philab.pass.PassOptions;
import dev.philab.trace.Action;
import dev.philab.trace.Event;
import dev.philab.transform.Preconditions;
import dev.philab.transform.UpdaterOption;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Global value numbering, with partial redundancy elimination (PRE). A value is <i>redundant</i> if
 * every path to it has computed it already, and <i>partially redundant</i> if some have.
 *
 * <pre>
 * left:  store i32 1, ptr %p               left:  store i32 1, ptr %p
 * right: call void &#64;work()           →     right: call void &#64;work()
 *                                                 %v.pre = load i32, ptr %p
 * join:  %v = load i32, ptr %p             join:  %v.phi = phi [ 1, %left ], [ %v.pre, %right ]
 * </pre>
 *
 * <p>It works in rounds, until one changes nothing. The rounds for loads come first, because a PHI
 * from scalar PRE would hide from alias analysis how an address is computed.
 *
 * <p><b>Paper:</b> Briggs, Cooper and Simpson, "Value Numbering" (1997), for the dominator-based
 * numbering; Morel and Renvoise, "Global Optimization by Suppression of Partial Redundancies"
 * (1979), for the idea of PRE.
 *
 * <p><b>LLVM:</b> {@code GVNPass}.
 *
 * <p><b>Ours differs</b> in using MemorySSA, where LLVM's default is {@code
 * MemoryDependenceAnalysis}; in folding the branches that it decides; in merging no blocks; and in
 * limiting its rounds.
 */
public final class Gvn implements Pass {
  private static final String PRE = "pre";
  private static final String LOAD_PRE = "load-pre";

  public static final PassDefinition DEFINITION =
      new PassDefinition(
          "gvn",
          "Removes values and loads that are redundant on all paths, or on some.",
          List.of(
              new PassOption.Toggle(PRE, "Compute a value on the one edge that lacks it."),
              new PassOption.Toggle(LOAD_PRE, "Load a value on the one edge that lacks it."),
              UpdaterOption.OPTION),
          Gvn::new);

  /** The most rounds of each kind. It keeps the time linear in the size of the function. */
  private static final int MAX_ROUNDS = 12;

  private final PassOptions options;

  private Gvn(PassOptions options) {
    this.options = options;
  }

  @Override
  public void run(Function function, PassContext context) {
    if (!Preconditions.allHold(function, context)) {
      return;
    }
    LoadElimination.Insertion insertion =
        options.isOn(LOAD_PRE)
            ? LoadElimination.Insertion.ALLOWED
            : LoadElimination.Insertion.FORBIDDEN;
    Map<Load, Reason> leftLoads = new LinkedHashMap<>();
    repeat(
        "loads",
        context,
        round -> {
          leftLoads.clear();
          new ValueNumbering(round, new LoadElimination(round, insertion, leftLoads::put)::visit)
              .run();
        });
    if (options.isOn(PRE)) {
      repeat(
          "scalar PRE",
          context,
          round -> new ValueNumbering(round, new ScalarPre(round)::visit).run());
    }
    leftLoads.forEach(
        (load, reason) -> {
          if (!load.isErased()) {
            context
                .tracer()
                .report(Action.KEPT, () -> Event.about(load, "%s stays: %s.", load, reason));
          }
        });
  }

  private void repeat(String purpose, PassContext context, Consumer<GvnRound> work) {
    Function function = context.analyses().function();
    long edits = -1;
    for (int done = 0; done < MAX_ROUNDS && edits != function.editCount(); done++) {
      int number = done + 1;
      context
          .tracer()
          .report(
              Action.VISITED,
              () -> Event.about(function.entry(), "Round %s for %s begins.", number, purpose));
      edits = function.editCount();
      new GvnRound(context, UpdaterOption.quietUpdaters(options, context), MAX_ROUNDS - number)
          .run(work);
    }
  }

  @Override
  public boolean updatesMemorySsa() {
    return true;
  }
}
