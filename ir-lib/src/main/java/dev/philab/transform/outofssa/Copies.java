package dev.philab.transform.outofssa;

import java.util.Locale;

/** How the copies of an edge are placed and ordered. */
enum Copies {
  /** They run on that edge alone, and as if all at once. */
  SAFE,
  /** They run at the end of the predecessor, in the order of the PHIs. */
  NAIVE;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
