package dev.philab.transform.sccp;

import dev.philab.ir.Constant;
import java.util.Locale;

/**
 * What is known of a value. It only ever moves down: unknown, then a constant, then overdefined.
 */
sealed interface Lattice {
  /** The top and the bottom. */
  enum End implements Lattice {
    /** Nothing that can run has given it a value yet. */
    UNKNOWN,
    /** It may differ from one run, or one iteration, to the next. */
    OVERDEFINED;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** It has had this value so far. */
  record Known(Constant constant) implements Lattice {
    @Override
    public String toString() {
      return constant.reference();
    }
  }

  /** What is known of a value that may be either of the two. */
  default Lattice meet(Lattice other) {
    if (this == End.UNKNOWN) {
      return other;
    }
    return other == End.UNKNOWN || other.equals(this) ? this : End.OVERDEFINED;
  }
}
