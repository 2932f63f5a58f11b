package dev.philab.proof.induction;

import dev.philab.proof.encoding.State;
import dev.philab.proof.induction.PairedStep.Arrival;

/** The first or the second version of the function. */
enum VersionSide {
  FIRST,
  SECOND;

  State stateIn(Arrival arrival) {
    return this == FIRST ? arrival.first() : arrival.second();
  }
}
