package dev.philab.kernel.solver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class ExternalSolverTest {
  /** More than a pipe holds. */
  private static final String SCRIPT = "(check-sat)\n".repeat(50_000);

  private static String run(Duration time, String... command) {
    return new ExternalSolver(List.of(command)).run(SCRIPT, 1, time);
  }

  private static String run(String... command) {
    return run(Duration.ofSeconds(30), command);
  }

  @Test
  void theScriptGoesInAndTheAnswerComesOutWithoutWarnings() {
    assertThat(run("sh", "-c", "echo warning >&2; cat")).isEqualTo(SCRIPT);
  }

  @Test
  void noShellReadsTheArguments() {
    assertThat(run("echo", "$HOME; *")).isEqualTo("$HOME; *\n");
  }

  @Test
  void aProgramWithoutAnAnswerIsQuoted() {
    assertThat(run("sh", "-c", "echo unsat >&2; exit 3"))
        .isEqualTo("sh gave no answer, and ended with status 3: unsat");
  }

  @Test
  void aSlowProgramIsKilledWithItsChildren(@TempDir Path folder) throws Exception {
    Path log = folder.resolve("log");
    String slow = "(while :; do echo >>\"$0\"; sleep 0.05; done) & wait";
    assertThat(run(Duration.ofMillis(500), "sh", "-c", slow, log.toString()))
        .isEqualTo("unknown\n");
    Thread.sleep(200);
    long size = Files.size(log);
    Thread.sleep(300);
    assertThat(log).hasSize(size);
  }

  @Test
  void aProgramThatPrintsWithoutEndIsStopped() {
    String endless = "while :; do head -c 9000000 /dev/zero >&2; sleep 0.02; done";
    assertThat(run(Duration.ofSeconds(10), "sh", "-c", "echo sat; " + endless)).isEqualTo("sat\n");
  }

  @Test
  void aMissingProgramIsAnErrorAndNoVerdict() {
    assertThatThrownBy(() -> run("./no-such-solver"))
        .hasMessageContaining("cannot start the solver");
  }
}
