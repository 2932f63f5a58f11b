package dev.philab.kernel.solver;

import dev.philab.kernel.cell.CellException;
import dev.philab.llvm.ToolException;
import dev.philab.llvm.ToolProcess;
import dev.philab.proof.Solver;
import dev.philab.support.Interrupts;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeoutException;

/**
 * A program of the user's, which is run without a shell for each script and gets it on standard
 * input. Solvers count their work in different ways, so only the time limits it.
 *
 * @param command the program and its arguments
 */
public record ExternalSolver(List<String> command) implements Solver {
  private static final int MAX_OUTPUT_BYTES = 32 << 20;

  public ExternalSolver {
    command = List.copyOf(command);
  }

  /**
   * {@inheritDoc}
   *
   * @throws CellException if the program cannot be started
   */
  @Override
  public String run(String script, long resources, Duration time) {
    Interrupts.poll();
    try {
      return new ToolProcess(
              Path.of(command.get(0)), command.subList(1, command.size()), time, MAX_OUTPUT_BYTES)
          .run(script, this::answer);
    } catch (TimeoutException e) {
      return "unknown\n";
    } catch (ToolException | InvalidPathException e) {
      throw new CellException(
          "ToolError",
          "cannot start the solver: " + Objects.requireNonNullElse(e.getCause(), e).getMessage());
    }
  }

  /** A warning on standard error must not come before the verdict, so the two are kept apart. */
  private String answer(int status, Path out, Path err) throws IOException {
    String answer = read(out);
    if (!answer.isBlank()) {
      return answer.stripLeading();
    }
    String said = read(err).strip().lines().findFirst().map(": "::concat).orElse("");
    return "%s gave no answer, and ended with status %s%s".formatted(command.get(0), status, said);
  }

  private static String read(Path file) throws IOException {
    try (InputStream stream = Files.newInputStream(file)) {
      return new String(stream.readNBytes(MAX_OUTPUT_BYTES), StandardCharsets.UTF_8);
    }
  }
}
