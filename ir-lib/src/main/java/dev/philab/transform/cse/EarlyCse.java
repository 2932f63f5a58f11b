package dev.philab.transform.cse;

import dev.philab.ir.Function;
import dev.philab.memoryssa.MemorySsa;
import dev.philab.memoryssa.MemorySsaUpdater;
import dev.philab.pass.Analyses;
import dev.philab.pass.Pass;
import dev.philab.pass.PassContext;
import dev.philab.pass.PassDefinition;
import dev.philab.pass.PassOption;
import dev.philab.pass.PassOptions;
import dev.philab.transform.Preconditions;
import java.util.List;

/**
 * Common subexpression elimination in one walk down the dominator tree. An instruction is redundant
 * if one that dominates it has computed the same {@link CseKey}.
 *
 * <pre>
 * %v = load i32, ptr %p
 * store i32 0, ptr %q
 * %w = load i32, ptr %p      ; is %v, unless the store may write *%p
 * store i32 %v, ptr %p       ; and then this changes nothing
 * </pre>
 *
 * <p>Without MemorySSA, each write and each join ends all that is known of memory. With it, memory
 * is the same for two instructions if the clobber of the later one dominates the earlier one.
 *
 * <p><b>Paper:</b> the dominator-based scheme of Briggs, Cooper and Simpson, "Value Numbering"
 * (1997).
 *
 * <p><b>LLVM:</b> {@code EarlyCSEPass}.
 *
 * <p><b>Ours differs</b> in learning nothing from branch conditions or {@code llvm.assume}, and in
 * leaving an overwritten store to {@code dse}.
 */
public final class EarlyCse implements Pass {
  public static final PassDefinition DEFINITION =
      new PassDefinition(
          "early-cse",
          "Reuses values and loads that a dominator has computed, and erases stores of the value"
              + " already there.",
          List.of(
              new PassOption.Toggle("memssa", "Ask MemorySSA, to see past unrelated writes."),
              new PassOption.Toggle(
                  "optimize-phis", "Remove the MemoryPhis that an erased store leaves trivial.")),
          EarlyCse::new);

  private final PassOptions options;

  private EarlyCse(PassOptions options) {
    this.options = options;
  }

  @Override
  public void run(Function function, PassContext context) {
    if (!Preconditions.allHold(function, context)) {
      return;
    }
    Analyses analyses = context.analyses();
    MemorySsa memorySsa = options.isOn("memssa") ? analyses.memorySsa() : null;
    MemorySsaUpdater.TrivialPhis trivialPhis =
        options.isOn("optimize-phis")
            ? MemorySsaUpdater.TrivialPhis.REMOVE
            : MemorySsaUpdater.TrivialPhis.KEEP;
    CseWalk elimination = new CseWalk(context, memorySsa, trivialPhis);
    if (memorySsa == null) {
      elimination.run();
    } else {
      memorySsa.aliases().whileSimplifying(elimination::run);
    }
  }

  @Override
  public boolean updatesMemorySsa() {
    return true;
  }
}
