package dev.philab.transform.lcssa;

import dev.philab.analysis.Loop;
import dev.philab.analysis.LoopInfo;
import dev.philab.ir.Function;
import dev.philab.ir.Phi;
import dev.philab.pass.Analyses;
import dev.philab.pass.Pass;
import dev.philab.pass.PassContext;
import dev.philab.pass.PassDefinition;
import dev.philab.pass.PendingPhis;
import dev.philab.ssa.DeadPhis;
import dev.philab.ssa.removal.RemovalPolicy;
import dev.philab.ssa.removal.StandardPolicy;
import dev.philab.ssa.update.UpdateAlgorithm;
import dev.philab.support.Interrupts;
import dev.philab.transform.UpdaterOption;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;

/**
 * Puts loops into loop-closed SSA form: a value leaves its loop only through a PHI in an exit
 * block.
 *
 * <pre>
 * loop: %x = add …              loop: %x = add …
 * exit: ret i32 %x        →     exit: %x.lcssa = phi i32 [ %x, %loop ]
 *                                     ret i32 %x.lcssa
 * </pre>
 *
 * <p>The algorithm is LLVM's, down to the order of loops, values and uses, since that order decides
 * what the weaker cleanups leave. It puts a PHI in every exit that the value dominates, before it
 * knows which are needed, and removes the others when the loop is done.
 *
 * <p><b>Paper:</b> none.
 *
 * <p><b>LLVM:</b> {@code LCSSAPass} and {@code formLCSSARecursively}.
 *
 * <p><b>Ours differs</b> in its default cleanup, which removes every dead PHI that the pass
 * inserted. LLVM makes one pass over the exit PHIs that were unused at first. Where the cleanup
 * would erase the others, a loop with many values and many exits gets PHIs {@linkplain ExitChoice
 * only where they are needed}.
 */
public final class Lcssa implements Pass {
  public static final PassDefinition DEFINITION = definition(Map.of());

  private final LcssaOptions options;
  private final RemovalPolicy policy;
  private final UpdateAlgorithm algorithm;

  public Lcssa(LcssaOptions options) {
    this(options, options.cleanup().policy, UpdateAlgorithm.CLASSIC);
  }

  private Lcssa(LcssaOptions options, RemovalPolicy policy, UpdateAlgorithm algorithm) {
    this.options = options;
    this.algorithm = algorithm;
    this.policy = policy;
  }

  /** The definition in which {@code cleanup} also takes the names of these policies. */
  public static PassDefinition definition(Map<String, RemovalPolicy> policies) {
    Map<String, RemovalPolicy> byName = Map.copyOf(policies);
    return new PassDefinition(
        "lcssa",
        "Makes values leave their loops only through PHIs in exit blocks.",
        LcssaOptions.declared(policies.keySet()),
        written -> {
          Lcssa pass =
              new Lcssa(LcssaOptions.of(written)).withAlgorithm(UpdaterOption.chosenIn(written));
          return written.value("cleanup").map(byName::get).map(pass::withPolicy).orElse(pass);
        });
  }

  /**
   * The pass with another policy to run after each loop. With a {@link StandardPolicy} it is the
   * {@code cleanup} of that name, so {@code NONE} leaves the candidates pending. What {@code
   * assert} and {@code eager} erase by themselves still goes first.
   */
  public Lcssa withPolicy(RemovalPolicy other) {
    return new Lcssa(options, other, algorithm);
  }

  /** The pass with another algorithm for its SSA updater. */
  public Lcssa withAlgorithm(UpdateAlgorithm other) {
    return new Lcssa(options, policy, other);
  }

  @Override
  public void run(Function function, PassContext context) {
    Analyses analyses = context.analyses();
    if (analyses.loops().topLevel().isEmpty() && policy != StandardPolicy.NONE) {
      return;
    }
    LoopExits exits = new LoopExits(analyses.loops());
    LoopClosing closing = new LoopClosing(options, policy, algorithm, exits, context);
    List<Phi> candidates = new ArrayList<>();
    List<Phi> others = new ArrayList<>();
    for (Loop loop : innerFirst(analyses.loops())) {
      Interrupts.poll();
      Insertions insertions = closing.close(loop);
      if (insertions.isEmpty() && policy instanceof StandardPolicy) {
        continue; // Only a user's policy may do something with no PHIs.
      }
      insertions.cleanUp(policy);
      candidates.addAll(insertions.candidates());
      others.addAll(insertions.others());
    }
    if (policy == StandardPolicy.MARK_SWEEP) {
      // A later loop can turn the only real use of a PHI, on an unreachable edge, into poison.
      List<Phi> all = new ArrayList<>(candidates);
      all.addAll(others);
      List<Phi> dead = DeadPhis.among(all);
      if (!dead.isEmpty()) {
        policy.remove(dead, List.of(), context.tracer());
      }
    } else if (policy == StandardPolicy.NONE && !options.cleanup().erasesByItself()) {
      PendingPhis before = analyses.get(PendingPhis.KEY);
      PendingPhis kept = before.kind() == PendingPhis.Kind.DEAD ? before : PendingPhis.NONE;
      analyses.put(PendingPhis.KEY, kept.plus(candidates, others));
    }
  }

  @Override
  public boolean updatesMemorySsa() {
    return true;
  }

  /** The last nest first; within a nest, each loop after its children, and those in order. */
  private static Deque<Loop> innerFirst(LoopInfo loops) {
    Deque<Loop> order = new ArrayDeque<>();
    Deque<Loop> stack = new ArrayDeque<>();
    for (Loop nest : loops.topLevel()) {
      stack.push(nest);
      while (!stack.isEmpty()) {
        Loop loop = stack.pop();
        order.addFirst(loop);
        for (Loop child : loop.children()) {
          stack.push(child);
        }
      }
    }
    return order;
  }
}
