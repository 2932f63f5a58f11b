package dev.philab.transform.sccp;

import dev.philab.ir.Function;
import dev.philab.pass.Pass;
import dev.philab.pass.PassContext;
import dev.philab.pass.PassDefinition;
import dev.philab.transform.Preconditions;

/**
 * Sparse conditional constant propagation. It assumes that no edge is taken and no value varies
 * until it sees otherwise, and so finds constants that only hold because a branch is never taken.
 *
 * <pre>
 * head:   %x = phi i32 [ 1, %entry ], [ %x, %same ], [ 2, %other ]
 *         %c = icmp eq i32 %x, 1
 *         br i1 %c, label %same, label %other      ; %x is 1, so %other never runs, so %x is 1
 * </pre>
 *
 * <p><b>Paper:</b> Wegman and Zadeck, "Constant Propagation with Conditional Branches" (1991).
 *
 * <p><b>LLVM:</b> {@code SCCPPass}, with {@code SCCPSolver}.
 *
 * <p><b>Ours differs</b> in that its lattice has no ranges and no fields of structs.
 */
public final class Sccp implements Pass {
  public static final PassDefinition DEFINITION =
      PassDefinition.of(
          "sccp",
          "Propagates constants along the edges that can be taken, and deletes the others.",
          new Sccp());

  private Sccp() {}

  @Override
  public void run(Function function, PassContext context) {
    if (!Preconditions.allHold(function, context)) {
      return;
    }
    Solution solution = new SccpSolver(context).solve();
    new Rewriter(context, solution).rewrite();
  }

  @Override
  public boolean updatesMemorySsa() {
    return true;
  }
}
