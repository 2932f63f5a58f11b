package dev.philab.kernel.command.laboratory;

import dev.philab.interp.Limits;
import dev.philab.kernel.command.Errors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that limit a run of the interpreter. */
final class RunLimits {
  @Option(
      names = "--max-steps",
      paramLabel = "N",
      description = "Gives up a run after this many instructions.")
  private @Nullable Long steps;

  @Option(
      names = "--max-memory",
      paramLabel = "MIB",
      description = "Gives up a run that needs more memory. Default: 64.")
  private @Nullable Integer mebibytes;

  /** The limits that were given, and the usual ones for the rest. */
  Limits or(Limits usual) {
    return Errors.parsed(
        () ->
            new Limits(
                steps == null ? usual.steps() : steps,
                mebibytes == null ? usual.memoryBytes() : (long) mebibytes << 20));
  }
}
