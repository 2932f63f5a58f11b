package dev.philab.experiment.orders;

import dev.philab.ir.Function;
import dev.philab.ir.Phi;
import dev.philab.pass.PendingPhis;
import dev.philab.ssa.removal.RemovalPolicy;
import dev.philab.ssa.removal.StandardPolicy;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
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
 * <p>One pass over dead PHIs is counted without trying the orders, and the other standard policies
 * remove the same dead PHIs in every order. For trivial PHIs or any other policy little is known,
 * so the policy is run on every order of up to eight candidates. What is left is sampled.
 *
 * @param samples how many random orders to run when the exact answer costs too much
 * @param maxInFull if there are more orders than this, they are not all run
 */
public record Orders(int samples, long seed, int maxInFull) {
  public static final Orders DEFAULT = new Orders(10_000, 1);

  private static final int MAX_ITEMS_IN_FULL = 8;

  /** Each order is run on a copy of the function. The copies may hold this many instructions. */
  private static final int MAX_COPIED = 50_000_000;

  public Orders {
    if (samples <= 0) {
      throw new IllegalArgumentException("the number of samples must be positive");
    }
  }

  public Orders(int samples, long seed) {
    this(samples, seed, Integer.MAX_VALUE);
  }

  /** The same, but it runs all orders only if they are no more than a sample. */
  public Orders atMostSamples() {
    return new Orders(samples, seed, samples);
  }

  /** The histogram for PHIs that may be dead. */
  public Histogram of(List<Phi> candidates, List<Phi> others, RemovalPolicy policy) {
    return of(new Candidates(PendingPhis.Kind.DEAD, candidates, others), policy);
  }

  /**
   * The histogram for candidates of one function, which is not changed.
   *
   * @throws IllegalArgumentException if the function is too large to run so many samples on
   */
  public Histogram of(Candidates candidates, RemovalPolicy policy) {
    List<Phi> phis = candidates.phis();
    Runs runs = new Runs(candidates, policy);
    if (ignoresOrder(candidates, policy)) {
      return new Histogram(runs.add(phis, OnePass.arrangements(phis.size(), 0)).outcomes(), true);
    }
    if (isOnePassOverDeadPhis(candidates, policy)) {
      Optional<List<Histogram.Outcome>> counted = OnePass.count(new Dependencies(phis));
      if (counted.isPresent()) {
        return new Histogram(
            policy == StandardPolicy.REVERSE ? mirrored(counted.get()) : counted.get(), true);
      }
    }
    boolean exact = tryEach(candidates.function(), phis, order -> runs.add(order, BigInteger.ONE));
    return new Histogram(runs.outcomes(), exact);
  }

  /**
   * The two ends of the histogram, for little work. For one pass over dead PHIs they are exact at
   * any size: users first removes all that a pass can, and users last removes only the PHIs that
   * are unused from the start, as every order does. Where that is not known, the policy is run on
   * those two orders, on the given one and its reverse, and on up to {@link #samples} more.
   */
  public Extremes extremes(Candidates candidates, RemovalPolicy policy) {
    List<Phi> phis = candidates.phis();
    Runs runs = new Runs(candidates, policy);
    runs.addBothWays(new Dependencies(phis).usersFirst());
    boolean exact = ignoresOrder(candidates, policy) || isOnePassOverDeadPhis(candidates, policy);
    if (!exact) {
      runs.addBothWays(phis);
      exact =
          atMostSamples()
              .tryEach(candidates.function(), phis, order -> runs.add(order, BigInteger.ONE));
    }
    return Extremes.of(new Histogram(runs.outcomes(), exact));
  }

  private static boolean ignoresOrder(Candidates candidates, RemovalPolicy policy) {
    return policy instanceof StandardPolicy standard
        && switch (standard) {
          case NONE, MARK_SWEEP -> true;
          // A PHI with an undefined operand may be trivial in one order and not in another.
          case FIXPOINT, WORKLIST, RPO, SCC -> candidates.kind() == PendingPhis.Kind.DEAD;
          case FORWARD, REVERSE -> false;
        };
  }

  private static boolean isOnePassOverDeadPhis(Candidates candidates, RemovalPolicy policy) {
    return candidates.kind() == PendingPhis.Kind.DEAD
        && (policy == StandardPolicy.FORWARD || policy == StandardPolicy.REVERSE);
  }

  /** Tries every order of a few items, and a sample of those of many. Tells if it was every one. */
  <T> boolean tryEach(Function function, List<T> items, Consumer<List<T>> trial) {
    int affordable = MAX_COPIED / function.instructions().size();
    List<T> order = new ArrayList<>(items);
    if (order.size() <= MAX_ITEMS_IN_FULL
        && OnePass.arrangements(order.size(), 0).intValue() <= Math.min(affordable, maxInFull)) {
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
    private final Candidates candidates;
    private final RemovalPolicy policy;
    private final Map<Integer, Histogram.Outcome> byRemoved = new TreeMap<>();

    Runs(Candidates candidates, RemovalPolicy policy) {
      this.candidates = candidates;
      this.policy = policy;
    }

    /** Runs one order, which stands for this many. */
    Runs add(List<Phi> order, BigInteger orders) {
      int removed = candidates.inOrder(order).removedBy(policy);
      byRemoved.merge(
          removed,
          new Histogram.Outcome(removed, orders, order),
          (old, unused) -> new Histogram.Outcome(removed, old.orders().add(orders), old.witness()));
      return this;
    }

    void addBothWays(List<Phi> order) {
      List<Phi> reversed = new ArrayList<>(order);
      Collections.reverse(reversed);
      add(order, BigInteger.ONE).add(reversed, BigInteger.ONE);
    }

    List<Histogram.Outcome> outcomes() {
      return List.copyOf(byRemoved.values());
    }
  }
}
