package dev.philab.verify;

import dev.philab.analysis.Cycle;
import dev.philab.analysis.CycleInfo;
import dev.philab.ir.AttributeKind;
import dev.philab.ir.BasicBlock;
import dev.philab.ir.Call;
import dev.philab.ir.Instruction;
import dev.philab.ir.Intrinsic;
import dev.philab.ir.IrModule;
import dev.philab.semantics.CallAttributes;
import dev.philab.support.Interrupts;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The static rules of convergence control. Three intrinsics make tokens, and a convergent call
 * names one in its {@code "convergencectrl"} bundle to say which threads run it together.
 *
 * <pre>
 * entry: %all = call token &#64;llvm.experimental.convergence.entry()
 * head:  %round = call token &#64;llvm.experimental.convergence.loop() [ "convergencectrl"(token %all) ]
 * </pre>
 *
 * <p>A token's <i>region</i> reaches from its definition to its uses. Regions must nest, and a
 * token enters a cycle only through the cycle's <i>heart</i>: a call of the loop intrinsic in its
 * header.
 *
 * <p><b>Paper:</b> none.
 *
 * <p><b>LLVM:</b> {@code GenericConvergenceVerifier}.
 *
 * <p><b>Ours differs</b> in not knowing which intrinsics of a target are convergent, unless their
 * declarations say so. The others need no token.
 */
final class ConvergenceRules {
  private static final String BUNDLE = "\"convergencectrl\"";
  private static final Set<Intrinsic> TOKEN_MAKERS =
      EnumSet.of(
          Intrinsic.EXPERIMENTAL_CONVERGENCE_ENTRY,
          Intrinsic.EXPERIMENTAL_CONVERGENCE_ANCHOR,
          Intrinsic.EXPERIMENTAL_CONVERGENCE_LOOP);

  private final IrModule module;
  private final LazyAnalyses analyses;
  private final Faults faults;

  /** For each call with a well-formed bundle, the call that made its token. */
  private final Map<Call, Call> tokens = new LinkedHashMap<>();

  /** For each token, that of the region around its own, if there is one. */
  private final Map<Call, @Nullable Call> outer = new HashMap<>();

  ConvergenceRules(IrModule module, LazyAnalyses analyses, Faults faults) {
    this.module = module;
    this.analyses = analyses;
    this.faults = faults;
  }

  /** Whether it makes or names a token. The rules hold only in a function with such a call. */
  static boolean isControlled(Call call) {
    return makesToken(call) || (!call.bundles().isEmpty() && !bundlesOf(call).isEmpty());
  }

  private static boolean makesToken(Call call) {
    return TOKEN_MAKERS.contains(call.intrinsic().orElse(null));
  }

  private static List<Call.Bundle> bundlesOf(Call call) {
    return call.bundles().stream().filter(bundle -> bundle.tag().equals(BUNDLE)).toList();
  }

  void check() {
    faults.function().blocks().forEach(this::checkCalls);
    checkNesting();
    CycleInfo cycles = CycleInfo.of(analyses.graph());
    tokens.forEach((user, token) -> checkCycles(user, token, cycles));
  }

  private void checkCalls(BasicBlock block) {
    boolean isFirst = true;
    for (Instruction instruction : block.instructions()) {
      Interrupts.poll();
      if (instruction instanceof Call call) {
        boolean isConvergent =
            makesToken(call) || CallAttributes.of(call, module).has(AttributeKind.CONVERGENT);
        readToken(call);
        if (makesToken(call)) {
          checkMaker(call);
          if (!isFirst && !call.calls(Intrinsic.EXPERIMENTAL_CONVERGENCE_ANCHOR)) {
            faults.at(
                call, call.callee() + " must come before the other convergent calls of " + block);
          }
        } else if (isConvergent && !isControlled(call)) {
          faults.at(
              call,
              "this convergent call needs a convergencectrl bundle, as its function has convergence tokens");
        }
        isFirst &= !isConvergent;
      }
    }
  }

  private void readToken(Call call) {
    List<Call.Bundle> bundles = bundlesOf(call);
    if (bundles.size() == 1
        && bundles.get(0).inputs().size() == 1
        && bundles.get(0).inputs().get(0) instanceof Call token
        && makesToken(token)) {
      tokens.put(call, token);
    } else if (!bundles.isEmpty()) {
      faults.at(
          call,
          "a call can have one convergencectrl bundle, with one token from a convergence intrinsic");
    }
  }

  private void checkMaker(Call call) {
    boolean isHeart = call.calls(Intrinsic.EXPERIMENTAL_CONVERGENCE_LOOP);
    if (isHeart == bundlesOf(call).isEmpty()) {
      faults.at(
          call,
          call.callee() + (isHeart ? " needs" : " cannot have") + " a convergencectrl bundle");
    }
    if (call.calls(Intrinsic.EXPERIMENTAL_CONVERGENCE_ENTRY)
        && !(call.block().isEntry()
            && faults.function().header().attributes().function().has(AttributeKind.CONVERGENT))) {
      faults.at(call, call.callee() + " must be in the entry block of a convergent function");
    }
  }

  /**
   * The regions that are open at a place are known by the innermost. A use closes those within its
   * own.
   */
  private void checkNesting() {
    Map<BasicBlock, @Nullable Call> innermostAtEnd = new HashMap<>();
    for (BasicBlock block : analyses.graph().reversePostorder()) {
      Call innermost = innermostOnEntry(block, innermostAtEnd);
      for (Instruction instruction : block.instructions()) {
        if (instruction instanceof Call call) {
          innermost = innermostAfterUse(call, innermost);
          if (makesToken(call)) {
            outer.put(call, innermost);
            innermost = call;
          }
        }
      }
      innermostAtEnd.put(block, innermost);
    }
  }

  /**
   * A region is open if it is so on each forward edge into the block, and its token dominates that.
   */
  private @Nullable Call innermostOnEntry(
      BasicBlock block, Map<BasicBlock, @Nullable Call> innermostAtEnd) {
    List<BasicBlock> earlier =
        block.predecessors().stream().filter(innermostAtEnd::containsKey).toList();
    Call common = earlier.isEmpty() ? null : innermostAtEnd.get(earlier.get(0));
    for (BasicBlock from : earlier) {
      while (common != null
          && !(analyses.dominators().dominates(common.block(), block)
              && isOpen(common, innermostAtEnd.get(from)))) {
        common = outer.get(common);
      }
    }
    return common;
  }

  private @Nullable Call innermostAfterUse(Call user, @Nullable Call innermost) {
    Call token = tokens.get(user);
    // A token that does not dominate its use is a fault of dominance.
    if (token == null || !analyses.dominators().dominates(token, user)) {
      return innermost;
    }
    if (isOpen(token, innermost)) {
      return token;
    }
    faults.at(
        user,
        "convergence regions must nest, but a token from outside that of %s is used before this"
            .formatted(token));
    return innermost;
  }

  private boolean isOpen(Call token, @Nullable Call innermost) {
    Interrupts.poll();
    Call at = innermost;
    while (at != null && !at.equals(token)) {
      at = outer.get(at);
    }
    return at != null;
  }

  private void checkCycles(Call user, Call token, CycleInfo cycles) {
    Cycle entered = null;
    for (Cycle cycle = cycles.cycleOf(user.block()).orElse(null);
        cycle != null && !cycle.contains(token.block());
        cycle = cycle.parent().orElse(null)) {
      entered = cycle;
    }
    if (entered == null) {
      return;
    }
    if (!user.calls(Intrinsic.EXPERIMENTAL_CONVERGENCE_LOOP)) {
      faults.at(
          user,
          "%s is made outside %s, so only %s can use it there"
              .formatted(token, entered, Intrinsic.EXPERIMENTAL_CONVERGENCE_LOOP));
    } else if (!entered.isReducible() || !entered.header().equals(user.block())) {
      faults.at(
          user,
          "%s brings %s into %s, so its block must dominate all of that"
              .formatted(user, token, entered));
    }
  }
}
