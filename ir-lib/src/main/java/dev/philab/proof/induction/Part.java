package dev.philab.proof.induction;

import dev.philab.proof.encoding.Scalar;
import dev.philab.proof.encoding.State;
import dev.philab.proof.encoding.StateVariable;
import dev.philab.proof.induction.PairedStep.Arrival;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/** One scalar of a variable of one version. */
record Part(VersionSide side, StateVariable variable, int index) {
  /** Those of the second version come first. */
  static List<Part> allOf(Arrival arrival) {
    List<Part> parts = new ArrayList<>();
    for (VersionSide side : List.of(VersionSide.SECOND, VersionSide.FIRST)) {
      side.stateIn(arrival)
          .values()
          .forEach(
              (variable, scalars) ->
                  IntStream.range(0, scalars.size())
                      .forEach(i -> parts.add(new Part(side, variable, i))));
    }
    return parts;
  }

  boolean isFirst() {
    return side == VersionSide.FIRST;
  }

  Scalar in(Arrival arrival) {
    return in(side.stateIn(arrival));
  }

  Scalar in(State state) {
    return Objects.requireNonNull(state.values().get(variable)).get(index);
  }

  /** All scalars of its variable. */
  List<Scalar> lanesIn(Arrival arrival) {
    return Objects.requireNonNull(side.stateIn(arrival).values().get(variable));
  }

  List<Scalar> in(List<Arrival> arrivals) {
    return arrivals.stream().map(this::in).toList();
  }

  /** Whether the two are written alike. */
  boolean isNamedLike(Part other) {
    return index == other.index && variable.toString().equals(other.variable.toString());
  }

  @Override
  public String toString() {
    boolean isWhole = variable.type().flatMap(type -> type.member(0)).isEmpty();
    return isWhole ? variable.toString() : "part " + index + " of " + variable;
  }
}
