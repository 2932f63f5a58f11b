package dev.philab.transform.jumpthreading;

import static dev.philab.alias.Reason.because;

import dev.philab.alias.Reason;
import dev.philab.ir.BasicBlock;
import dev.philab.ir.Function;
import dev.philab.ir.Value;
import dev.philab.pass.Pass;
import dev.philab.pass.PassContext;
import dev.philab.pass.PassDefinition;
import dev.philab.pass.PassOption;
import dev.philab.pass.PassOptions;
import dev.philab.transform.CfgCleanup;
import dev.philab.transform.CfgWorklist;
import dev.philab.transform.LoopHeaders;
import dev.philab.transform.Preconditions;
import dev.philab.transform.UpdaterOption;
import java.util.List;
import java.util.Optional;

/**
 * Leads an edge past a branch whose outcome is known on that edge, and folds a branch whose outcome
 * is known on all.
 *
 * <pre>
 * hit:  -> test                              hit:  -> yes
 * test: %found = phi [true, hit], [%c, miss]  →
 *       -> %found ? yes : no                 miss: -> %c ? yes : no
 * </pre>
 *
 * <p>{@link LazyValueInfo} finds the outcomes, and {@link EdgeThreading} makes the edit.
 *
 * <p><b>Paper:</b> Mueller and Whalley, "Avoiding Conditional Branches by Code Replication" (1995).
 *
 * <p><b>LLVM:</b> {@code JumpThreadingPass}.
 *
 * <p><b>Ours differs</b> in copying one block at a time, and in leaving selects and partly
 * redundant loads as they are.
 */
public final class JumpThreading implements Pass {
  private static final PassOption.Count THRESHOLD =
      new PassOption.Count(
          "threshold", 6, 20, 1000, "How many instructions one threaded edge may copy.");

  public static final PassDefinition DEFINITION =
      new PassDefinition(
          "jump-threading",
          "Leads an edge past a block whose branch it decides.",
          List.of(THRESHOLD, UpdaterOption.OPTION),
          JumpThreading::new);

  private final PassOptions options;

  private JumpThreading(PassOptions options) {
    this.options = options;
  }

  @Override
  public void run(Function function, PassContext context) {
    if (!Preconditions.allHold(function, context)) {
      return;
    }
    CfgCleanup cleanup = new CfgCleanup(context);
    CfgWorklist worklist = new CfgWorklist(context, cleanup);
    LoopHeaders headers = new LoopHeaders(context.analyses());
    LazyValueInfo values = new LazyValueInfo(context.analyses(), cleanup.local().simplifier());
    EdgeThreading threading =
        new EdgeThreading(
            context,
            cleanup,
            headers,
            UpdaterOption.updaters(options, context),
            options.count(THRESHOLD));
    worklist.run(
        new CfgWorklist.Rules() {
          @Override
          public Optional<CfgCleanup.Outcome> decide(BasicBlock block, Value condition) {
            return values.outcome(block, condition);
          }

          @Override
          public Optional<Reason> whyKeep(BasicBlock empty, BasicBlock target) {
            return headers.wasHeader(empty) || headers.wasHeader(target)
                ? because("it is a loop's header, preheader or latch")
                : Optional.empty();
          }

          @Override
          public void transform(BasicBlock block, Value condition) {
            if (!block.isEntry() && block.uniquePredecessor().isEmpty()) {
              threading
                  .run(block, values::outcomeFrom)
                  .ifPresent(refusal -> worklist.refuse(block, refusal));
            }
          }
        });
  }

  @Override
  public boolean updatesMemorySsa() {
    return true;
  }
}
