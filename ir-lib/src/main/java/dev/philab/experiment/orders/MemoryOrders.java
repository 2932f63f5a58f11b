package dev.philab.experiment.orders;

import dev.philab.ir.UseAfterEraseException;
import dev.philab.memoryssa.MemoryAccess;
import dev.philab.memoryssa.MemoryPhi;
import dev.philab.memoryssa.MemorySsa;
import dev.philab.memoryssa.OptimizePhisPolicy;
import dev.philab.memoryssa.OptimizePhisRecursion;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What comes of removing a memory access with OptimizePhis, in each order of the MemoryPhis that
 * this queues.
 *
 * @param outcomes the safe ones first
 * @param exact whether it covers each order once; otherwise it is of a random sample
 */
public record MemoryOrders(OptimizePhisPolicy policy, List<Outcome> outcomes, boolean exact) {
  /**
   * Orders that end alike.
   *
   * @param erasedWhileQueued the MemoryPhi that the policy fails on, if it fails
   * @param phisLeft how many MemoryPhis the function has in the end; 0 after a failure
   * @param witnesses the first few of the orders
   */
  public record Outcome(
      Optional<MemoryPhi> erasedWhileQueued,
      int phisLeft,
      int orders,
      List<List<MemoryPhi>> witnesses) {
    public Outcome {
      witnesses = List.copyOf(witnesses);
    }

    public boolean isSafe() {
      return erasedWhileQueued.isEmpty();
    }

    private Outcome plus(Outcome other) {
      List<List<MemoryPhi>> some =
          Stream.concat(witnesses.stream(), other.witnesses.stream())
              .distinct()
              .limit(MAX_WITNESSES)
              .toList();
      return new Outcome(erasedWhileQueued, phisLeft, orders + other.orders, some);
    }
  }

  private static final int MAX_WITNESSES = 3;

  public MemoryOrders {
    outcomes = List.copyOf(outcomes);
  }

  /** The outcomes with LLVM's recursion. */
  public static MemoryOrders of(
      MemorySsa ssa, MemoryAccess access, OptimizePhisPolicy policy, Orders orders) {
    return of(ssa, access, policy, OptimizePhisRecursion.LLVM, orders);
  }

  /** Runs the real updater on a copy for each order. The MemorySSA itself is not changed. */
  public static MemoryOrders of(
      MemorySsa ssa,
      MemoryAccess access,
      OptimizePhisPolicy policy,
      OptimizePhisRecursion recursion,
      Orders orders) {
    if (access.mergingPhis().isEmpty()) {
      throw new IllegalArgumentException(
          "no MemoryPhi merges " + access + ", so removing it queues none");
    }
    Map<List<Object>, Outcome> outcomes = new LinkedHashMap<>();
    boolean exact =
        orders.tryEach(
            ssa.function(),
            access.mergingPhis(),
            order -> {
              Outcome outcome = run(ssa, access, policy, recursion, List.copyOf(order));
              outcomes.merge(
                  List.of(outcome.erasedWhileQueued, outcome.phisLeft), outcome, Outcome::plus);
            });
    Comparator<Outcome> safeFirst = Comparator.comparing(outcome -> !outcome.isSafe());
    return new MemoryOrders(policy, outcomes.values().stream().sorted(safeFirst).toList(), exact);
  }

  /** How many orders it covers. */
  public int total() {
    return outcomes.stream().mapToInt(Outcome::orders).sum();
  }

  private static Outcome run(
      MemorySsa ssa,
      MemoryAccess access,
      OptimizePhisPolicy policy,
      OptimizePhisRecursion recursion,
      List<MemoryPhi> order) {
    MemorySsa copy = ssa.copy();
    List<MemoryPhi> twins = order.stream().map(phi -> (MemoryPhi) twin(copy, phi)).toList();
    try {
      copy.updater().remove(twin(copy, access), policy, recursion, twins);
      return new Outcome(Optional.empty(), copy.phis().size(), 1, List.of(order));
    } catch (UseAfterEraseException e) {
      MemoryPhi erased =
          order.stream().filter(phi -> phi.toString().equals(e.erased())).findAny().orElseThrow();
      return new Outcome(Optional.of(erased), 0, 1, List.of(order));
    }
  }

  private static MemoryAccess twin(MemorySsa copy, MemoryAccess access) {
    return copy.withNumber(access.number()).orElseThrow();
  }
}
