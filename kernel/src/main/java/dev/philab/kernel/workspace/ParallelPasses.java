package dev.philab.kernel.workspace;

import dev.philab.internal.SharedPool;
import dev.philab.ir.Function;
import dev.philab.ir.IrModule;
import dev.philab.pipeline.Pipeline;
import java.util.List;
import java.util.function.BinaryOperator;

/**
 * Runs passes over a module's functions on all processors, for {@code %opt} and {@code philab opt}.
 *
 * <p>Each function is edited as a copy, since other threads look at it while they work on its
 * callers. So the module holds the old versions until all are done.
 */
public final class ParallelPasses {
  private ParallelPasses() {}

  /**
   * Whether these built-in passes give what they would give function by function. One that prints
   * does not: its text has an order, and names the block of a {@code blockaddress} as the module
   * has it. The stage {@code llvm<PASSES>} changes the module.
   */
  public static boolean suit(Pipeline pipeline) {
    return !pipeline.prefersBatches() && !prints(pipeline);
  }

  /** Whether a built-in pass prints, or one of opt's, as in {@code llvm<print<loops>>}. */
  public static boolean prints(Pipeline pipeline) {
    return pipeline.stages().stream().anyMatch(stage -> stage.name().contains("print"));
  }

  /**
   * Gives the action each function with its copy, and puts the one that it returns in the module.
   * If it throws for any, the module is as it was, and the first function's exception comes out.
   */
  public static void run(
      IrModule module, List<Function> originals, BinaryOperator<Function> action) {
    SharedPool.map(originals, original -> action.apply(original, original.copy()))
        .forEach(module::put);
  }
}
