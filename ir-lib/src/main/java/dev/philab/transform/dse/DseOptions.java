package dev.philab.transform.dse;

import dev.philab.memoryssa.MemorySsaUpdater;
import dev.philab.pass.PassOption;
import dev.philab.pass.PassOptions;
import java.util.List;
import java.util.Locale;

/** The options of {@code dse}. */
record DseOptions(
    Removal removal, boolean phiTranslation, MemorySsaUpdater.TrivialPhis trivialPhis) {
  /** When the instructions that only a dead store used are erased. */
  enum Removal {
    /** When no walk is under way. */
    DEFERRED,
    /** With the store, though a walk may still hold one as its translated address. */
    EAGER;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  static final List<PassOption> DECLARED =
      List.of(
          PassOption.Choice.of(
              "removal", Removal.values(), "When the operands that die with a store are erased."),
          new PassOption.Toggle(
              "phi-translation", "Follows an address through PHIs into the predecessors."),
          new PassOption.Toggle(
              "optimize-phis", "Removes the MemoryPhis that a removal makes trivial."));

  static DseOptions of(PassOptions written) {
    return new DseOptions(
        written.choice("removal", Removal.values()),
        written.isOn("phi-translation"),
        written.isOn("optimize-phis")
            ? MemorySsaUpdater.TrivialPhis.REMOVE
            : MemorySsaUpdater.TrivialPhis.KEEP);
  }
}
