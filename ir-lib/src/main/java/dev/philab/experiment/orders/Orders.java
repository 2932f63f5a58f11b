package dev.philab.experiment.orders;

import dev.philab.ir.Function;
import dev.philab.ir.Phi;
import dev.philab.pass.PendingPhis;
import dev.philab.ssa.removal.RemovalPolicy;
import dev.philab.ssa.removal.StandardPolicy;
import dev.philab.trace.Tracer;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * Finds how many PHIs a policy removes in each order of its candidates.
 *
 * <p>One pass is counted without trying the orders. The other standard policies do the same in
 * every order. Of any other policy nothing is known, so it is run on every order of up to eight
 * candidates. What is left is sampled.
 *
 * @param samples how many random orders to run when the exact answer costs too much
 */
public record Orders(int samples, long seed) {
  public static final Orders DEFAULT = new Orders(10_000, 1);

  private static final int MAX_TRIED_IN_FULL = 8;

  /** Each order is run on a copy of the function. The copies may hold this many instructions. */
  private static final int MAX_COPIED = 50_000_000;

  public Orders {
    if (samples <= 0) {
      throw new IllegalArgumentException("the number of samples must be positive");
    }
  }

  /**
   * The histogram for candidates of one function, which is not changed.
   *
   * @param others see {@link dev.philab.ssa.removal.Removal#others()}
   * @throws IllegalArgumentException if the function is too large to run so many samples on
   */
  public Histogram of(List<Phi> candidates, List<Phi> others, RemovalPolicy policy) {
    if (candidates.isEmpty() || new HashSet<>(candidates).size() < candidates.size()) {
      throw new IllegalArgumentException("there must be candidates, and none may be there twice");
    }
    Runs runs = new Runs(others, policy);
    if (policy instanceof StandardPolicy standard) {
      Optional<List<Histogram.Outcome>> known =
          switch (standard) {
            case FORWARD -> OnePass.count(new Dependencies(candidates));
            case REVERSE -> OnePass.count(new Dependencies(candidates)).map(Orders::mirrored);
            case NONE, FIXPOINT, WORKLIST, RPO, SCC, MARK_SWEEP ->
                Optional.of(
                    runs.add(candidates, OnePass.arrangements(candidates.size(), 0)).outcomes());
          };
      if (known.isPresent()) {
        return new Histogram(known.get(), true);
      }
    }
    boolean exact =
        tryEach(candidates.get(0).function(), candidates, order -> runs.add(order, BigInteger.ONE));
    return new Histogram(runs.outcomes(), exact);
  }

  /** Tries every order of a few items, and a sample of those of many. Tells if it was every one. */
  <T> boolean tryEach(Function function, List<T> items, Consumer<List<T>> trial) {
    int affordable = MAX_COPIED / function.instructions().size();
    List<T> order = new ArrayList<>(items);
    if (order.size() <= MAX_TRIED_IN_FULL
        && OnePass.arrangements(order.size(), 0).intValue() <= affordable) {
      tryAll(order, 0, trial);
      return true;
    }
    if (samples > affordable) {
      throw new IllegalArgumentException(
          String.format(
              Locale.ROOT,
              "%s is too large to run %,d orders on; ask for at most %,d samples",
              function,
              samples,
              affordable));
    }
    Random random = new Random(seed);
    for (int i = 0; i < samples; i++) {
      Collections.shuffle(order, random);
      trial.accept(order);
    }
    return false;
  }

  private static <T> void tryAll(List<T> order, int fixed, Consumer<List<T>> trial) {
    if (fixed == order.size()) {
      trial.accept(order);
    }
    for (int i = fixed; i < order.size(); i++) {
      Collections.swap(order, fixed, i);
      tryAll(order, fixed + 1, trial);
      Collections.swap(order, fixed, i);
    }
  }

  private static List<Histogram.Outcome> mirrored(List<Histogram.Outcome> outcomes) {
    List<Histogram.Outcome> mirrored = new ArrayList<>();
    for (Histogram.Outcome outcome : outcomes) {
      List<Phi> witness = new ArrayList<>(outcome.witness());
      Collections.reverse(witness);
      mirrored.add(new Histogram.Outcome(outcome.removed(), outcome.orders(), witness));
    }
    return mirrored;
  }

  /** Runs of the real policy, each on a copy of the function. */
  private static final class Runs {
    private final List<Phi> others;
    private final RemovalPolicy policy;
    private final Map<Integer, Histogram.Outcome> byRemoved = new TreeMap<>();

    Runs(List<Phi> others, RemovalPolicy policy) {
      this.others = others;
      this.policy = policy;
    }

    /** Runs one order, which stands for this many. */
    Runs add(List<Phi> order, BigInteger orders) {
      Function copy = order.get(0).function().copy();
      PendingPhis phis = PendingPhis.NONE.plus(order, others);
      int removed = policy.remove(phis.candidates(copy), phis.others(copy), Tracer.NONE).size();
      byRemoved.merge(
          removed,
          new Histogram.Outcome(removed, orders, order),
          (old, unused) -> new Histogram.Outcome(removed, old.orders().add(orders), old.witness()));
      return this;
    }

    List<Histogram.Outcome> outcomes() {
      return List.copyOf(byRemoved.values());
    }
  }
}
