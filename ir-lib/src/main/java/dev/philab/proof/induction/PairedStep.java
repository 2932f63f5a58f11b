package dev.philab.proof.induction;

import dev.philab.ir.BasicBlock;
import dev.philab.proof.encoding.State;
import dev.philab.proof.encoding.Stretch;
import dev.philab.proof.encoding.World;
import dev.philab.proof.smt.Term;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/**
 * The two versions, run from one pair of blocks to the next. The second goes to its next stops. The
 * first may pass several, as it must if a loop was peeled or unrolled.
 */
final class PairedStep {
  /**
   * The two states at a pair of blocks.
   *
   * @param passed how many stops the first has passed on the way
   */
  record Arrival(PairedStep step, State first, State second, int passed) {}

  private static final int MAX_PASSED = 8;
  private static final int MAX_PASSED_IF_LARGE = 2;
  private static final int LARGE = 60;

  private final World world;
  private final Pairing pairing;
  private final Stretch first;
  private final Stretch second;
  private final Obligations obligations;
  private final List<Map<BasicBlock, State>> layers = new ArrayList<>();
  private final Map<BasicBlock, Arrival> arrivals = new LinkedHashMap<>();
  private final List<Goal> reached = new ArrayList<>();

  PairedStep(World world, Pairing pairing, String name, Set<Term> facts) {
    this.world = world;
    this.pairing = pairing;
    first = new Stretch(world.first(), name, pairing.first(), facts);
    second = new Stretch(world.second(), name, pairing.second(), facts);
    obligations = new Obligations(world, first, second, facts);
  }

  void runFromEntry() {
    world.forgetRuns();
    run(
        world.first().function().entry(),
        first.enter(),
        world.second().function().entry(),
        second.enter());
  }

  void run(BasicBlock firstBlock, State firstState, BasicBlock secondBlock, State secondState) {
    Map<BasicBlock, State> ends = second.advance(Map.of(secondBlock, secondState));
    layers.add(first.advance(Map.of(firstBlock, firstState)));
    ends.forEach(this::align);
  }

  private boolean runFurther() {
    Map<BasicBlock, State> last = layers.get(layers.size() - 1);
    int limit = world.first().blocks().size() > LARGE ? MAX_PASSED_IF_LARGE : MAX_PASSED;
    return !last.isEmpty() && layers.size() <= limit && layers.add(first.advance(last));
  }

  /** Picks the visit of the first to the partner block that looks most like the second's state. */
  private void align(BasicBlock block, State end) {
    BasicBlock partner = Objects.requireNonNull(pairing.partners().get(block));
    Arrival best = null;
    long bestScore = -1;
    for (int passed = 0;
        bestScore < score(end, end) && (passed < layers.size() || runFurther());
        passed++) {
      State visit = layers.get(passed).get(partner);
      if (visit != null && score(visit, end) > bestScore) {
        best = new Arrival(this, visit, end, passed);
        bestScore = score(visit, end);
      } else if (best != null && best.first.when().equals(end.when())) {
        break;
      }
    }
    Term isMatched = world.terms().truth(false);
    if (best != null) {
      arrivals.put(block, best);
      isMatched = best.first.when().and(best.first.effects().eq(end.effects()));
    }
    reached.add(
        new Goal(
            obligations.implication(end.when(), isMatched),
            List.of(),
            () ->
                "the first may not be at its "
                    + partner.reference()
                    + " when the second is at its "
                    + block.reference()));
  }

  private static long score(State visit, State end) {
    Set<Term> values = new HashSet<>();
    visit.values().values().forEach(parts -> parts.forEach(part -> values.add(part.base())));
    long alike =
        end.values().values().stream()
            .flatMap(List::stream)
            .filter(part -> values.contains(part.base()))
            .count();
    return (visit.when().equals(end.when()) ? 1L << 40 : 0)
        + (visit.effects().equals(end.effects()) ? 1L << 30 : 0)
        + alike;
  }

  /** By the block of the second. */
  Map<BasicBlock, Arrival> arrivals() {
    return arrivals;
  }

  Obligations obligations() {
    return obligations;
  }

  /**
   * Checks the step. What the second does early, such as a load that was hoisted, the first may do
   * only after its next stop, so that one runs on if need be.
   */
  Optional<Obligations.Failure> check(Inquiry inquiry) {
    Optional<Obligations.Failure> failure = checkSoFar(inquiry);
    for (int more = 1;
        more <= 2
            && failure.isPresent()
            && failure.get().answer() == Inquiry.Answer.FAILS
            && runFurther();
        more++) {
      failure = checkSoFar(inquiry);
    }
    return failure;
  }

  private Optional<Obligations.Failure> checkSoFar(Inquiry inquiry) {
    List<Goal> goals = new ArrayList<>(reached);
    goals.removeIf(goal -> goal.formula().isTrue());
    goals.addAll(obligations.open());
    return goals.isEmpty()
        ? Optional.empty()
        : Obligations.firstFailure(inquiry, obligations.assumptions(), goals);
  }
}
