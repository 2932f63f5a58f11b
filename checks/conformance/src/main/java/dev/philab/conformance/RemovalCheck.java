package dev.philab.conformance;

import dev.philab.ir.Branch;
import dev.philab.ir.Function;
import dev.philab.ir.Instruction;
import dev.philab.ir.IrModule;
import dev.philab.ir.Load;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;

/**
 * How much a pass removes, beside opt's. Each thing that opt's removes from a function is one case,
 * and as many agree as ours removes there.
 */
record RemovalCheck(String name, String unit, String pipeline, ToLongFunction<Function> count)
    implements Check {
  static final List<RemovalCheck> ALL =
      List.of(
          instructions("early-cse-loads", "loads", "early-cse<memssa>", Load.class::isInstance),
          instructions("gvn-loads", "loads", "gvn", Load.class::isInstance),
          instructions("instsimplify-instructions", "instructions", "instsimplify", any -> true),
          instructions("adce-instructions", "instructions", "adce", any -> true),
          instructions(
              "jump-threading-branches",
              "conditional branches",
              "jump-threading",
              each -> each instanceof Branch branch && branch.isConditional()),
          blocks("sccp"),
          blocks("simplifycfg"),
          blocks("jump-threading"));

  private static RemovalCheck instructions(
      String name, String unit, String pipeline, Predicate<Instruction> counts) {
    return new RemovalCheck(
        name, unit, pipeline, function -> function.instructions().stream().filter(counts).count());
  }

  private static RemovalCheck blocks(String pass) {
    return new RemovalCheck(pass + "-blocks", "blocks", pass, function -> function.blocks().size());
  }

  @Override
  public void run(Sample sample, ShareTally tally) {
    IrModule given = sample.module(TextVersion.MODERN);
    IrModule ours = sample.after(TextVersion.MODERN, pipeline);
    IrModule theirs = sample.afterOpt(TextVersion.MODERN, pipeline);
    for (Function function : given.definitions()) {
      if (!Opt.skips(function)) {
        long removed = removed(function, ours);
        long wanted = removed(function, theirs);
        for (long i = 0; i < Math.max(removed, wanted); i++) {
          if (i >= wanted) {
            tally.note("more than opt");
          } else if (i < removed) {
            tally.agree();
          } else {
            tally.differ(
                "%s loses %d %s, but %d with opt".formatted(function, removed, unit, wanted));
          }
        }
      }
    }
  }

  private long removed(Function before, IrModule after) {
    return count.applyAsLong(before)
        - count.applyAsLong(after.function(before.symbol()).orElseThrow());
  }

  @Override
  public boolean isOnRequest() {
    return true;
  }
}
