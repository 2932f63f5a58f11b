package dev.philab.experiment;

import dev.philab.ir.Function;
import dev.philab.ir.Instruction;
import dev.philab.ir.Load;
import dev.philab.ir.Phi;
import dev.philab.ir.Store;
import dev.philab.memoryssa.MemorySsa;
import dev.philab.pass.Analyses;
import dev.philab.ssa.DeadPhis;
import dev.philab.ssa.RedundantPhis;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What a function, or several, is made of. A PHI can be both dead and redundant.
 *
 * @param deadPhis those whose value reaches nothing but PHIs, so a cycle of PHIs can be dead
 * @param redundantPhis those that only ever merge one value, also by way of other PHIs; here {@code
 *     undef} is a value like any other, and unreachable blocks do not count
 * @param memoryPhis those of MemorySSA
 */
public record Statistics(
    int blocks,
    int instructions,
    int loads,
    int stores,
    int phis,
    int deadPhis,
    int redundantPhis,
    int memoryPhis) {

  /** The counts for no function at all. */
  public static final Statistics ZERO = new Statistics(0, 0, 0, 0, 0, 0, 0, 0);

  /** Counts a valid function. Its MemorySSA is the kept one, or else one that is not kept. */
  public static Statistics of(Analyses analyses) {
    Function function = analyses.function();
    List<Instruction> all = function.instructions();
    List<Phi> phis = function.phis();
    MemorySsa memory =
        analyses.keptMemorySsa().orElseGet(() -> MemorySsa.of(analyses.module(), function));
    return new Statistics(
        function.blocks().size(),
        all.size(),
        count(all, Load.class),
        count(all, Store.class),
        phis.size(),
        DeadPhis.among(phis).size(),
        RedundantPhis.find(analyses.dominators(), RedundantPhis.Undefined.DISTINCT).stream()
            .mapToInt(web -> web.phis().size())
            .sum(),
        memory.phis().size());
  }

  /**
   * The counts in order, by the names that conditions and exercises use, such as {@code dead-phis}.
   */
  public Map<String, Integer> byName() {
    Map<String, Integer> counts = new LinkedHashMap<>();
    counts.put("blocks", blocks);
    counts.put("instructions", instructions);
    counts.put("loads", loads);
    counts.put("stores", stores);
    counts.put("phis", phis);
    counts.put("dead-phis", deadPhis);
    counts.put("redundant-phis", redundantPhis);
    counts.put("memory-phis", memoryPhis);
    return Collections.unmodifiableMap(counts);
  }

  public Statistics plus(Statistics other) {
    return new Statistics(
        blocks + other.blocks,
        instructions + other.instructions,
        loads + other.loads,
        stores + other.stores,
        phis + other.phis,
        deadPhis + other.deadPhis,
        redundantPhis + other.redundantPhis,
        memoryPhis + other.memoryPhis);
  }

  private static int count(List<Instruction> instructions, Class<? extends Instruction> kind) {
    return (int) instructions.stream().filter(kind::isInstance).count();
  }
}
