package dev.philab.proof.encoding;

import dev.philab.proof.smt.Term;
import dev.philab.proof.smt.Terms;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The rules of {@link Undef} for a vector or an aggregate. One use sees one member of the whole
 * value, so its lanes may be <i>tied</i>: {@code select i1 undef, <0, 0>, <1, 1>} is never {@code
 * <0, 1>}. Tied lanes share a choice, and lanes that come from different uses must share none.
 */
public final class UndefLanes {
  /** More lanes that may be undef are taken to be tied, without comparing each pair. */
  private static final int MAX_COMPARED = 128;

  private UndefLanes() {}

  /** Whether one choice may decide two of the lanes. */
  public static boolean areTied(List<Scalar> lanes) {
    if (lanes.size() < 2) {
      return false;
    }
    List<Term> open = lanes.stream().flatMap(lane -> chosenBits(List.of(lane)).stream()).toList();
    return open.size() > MAX_COMPARED
        || IntStream.range(0, open.size())
            .anyMatch(i -> open.subList(0, i).stream().anyMatch(open.get(i)::sharesChoiceWith));
  }

  /** A use of a value that shares no choice with some other lanes. */
  static List<Scalar> apartFrom(List<Scalar> others, List<Scalar> lanes) {
    List<Term> taken = chosenBits(others).stream().toList();
    return withChosenBits(lanes, bits -> Undef.apartFrom(taken, bits));
  }

  /** One use of each operand. The oldest keeps its choices, wherever it stands. */
  static List<List<Scalar>> independent(List<List<Scalar>> operands) {
    List<List<Scalar>> uses = new ArrayList<>(operands);
    List<Scalar> taken = new ArrayList<>();
    List<Integer> order =
        IntStream.range(0, uses.size())
            .boxed()
            .sorted(Comparator.comparing(i -> chosenBits(operands.get(i)).map(Term::id).orElse(0)))
            .toList();
    for (int i : order) {
      uses.set(i, apartFrom(taken, operands.get(i)));
      taken.addAll(uses.get(i));
    }
    return uses;
  }

  /** Changes the samples and the poison that depend on a choice, all as one bit-vector. */
  static List<Scalar> withChosenBits(List<Scalar> lanes, UnaryOperator<Term> change) {
    Term changed = chosenBits(lanes).map(change).orElse(null);
    if (changed == null || chosenBits(lanes).equals(Optional.of(changed))) {
      return lanes;
    }
    List<Scalar> result = new ArrayList<>();
    int lowest = 0;
    for (Scalar lane : lanes) {
      Term sample = lane.sample();
      if (sample.hasChoice()) {
        sample = changed.extract(lowest, lane.width());
        lowest += lane.width();
      }
      Term poison = lane.poison().hasChoice() ? changed.bit(lowest++) : lane.poison();
      result.add(new Scalar(lane.base(), sample, poison, lane.object()));
    }
    return result;
  }

  private static Optional<Term> chosenBits(List<Scalar> lanes) {
    List<Term> bits =
        lanes.stream()
            .flatMap(lane -> Stream.of(lane.sample(), lane.poison()))
            .filter(Term::hasChoice)
            .map(each -> each.width() == Term.BOOLEAN ? each.asBit() : each)
            .toList();
    return bits.isEmpty() ? Optional.empty() : Optional.of(Chunk.joined(bits));
  }

  /** The lanes of a constant, where each {@code undef} is a choice of its own. */
  static List<Scalar> ofConstant(List<Scalar> lanes) {
    List<Scalar> result = new ArrayList<>();
    for (Scalar lane : lanes) {
      Terms terms = lane.base().terms();
      result.add(
          Undef.isEntirely(lane.sample()).isTrue()
              ? Undef.literal(
                      terms, lane.width(), List.of(terms.constant(Integer.SIZE, result.size())))
                  .poisonIf(lane.poison())
              : lane.mayBeUndef() ? apartFrom(result, List.of(lane)).get(0) : lane);
    }
    return result;
  }
}
