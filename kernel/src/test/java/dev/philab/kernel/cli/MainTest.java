package dev.philab.kernel.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.philab.ir.IrModule;
import dev.philab.kernel.jupyter.TestClient;
import dev.philab.text.IrParser;
import dev.philab.verify.Verifier;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MainTest {
  private final StringWriter out = new StringWriter();
  private final StringWriter err = new StringWriter();
  @TempDir private Path folder;

  private int philab(String... args) {
    return Main.commandLine()
        .setOut(new PrintWriter(out))
        .setErr(new PrintWriter(err))
        .execute(args);
  }

  @Test
  void noSubcommandIsAUsageError() {
    assertThat(philab()).isEqualTo(2);
    assertThat(err.toString()).contains("Usage: philab", "kernelspec");
  }

  @Test
  void theKernelspecQuotesAnOddPathAndInterruptsByMessage() {
    String launcher = "/a b/\"c\"\\d/philab";
    assertThat(philab("kernelspec", launcher)).isZero();
    JsonObject spec = JsonParser.parseString(out.toString()).getAsJsonObject();
    assertThat(spec.getAsJsonArray("argv"))
        .extracting(JsonElement::getAsString)
        .containsExactly(launcher, "kernel", "{connection_file}");
    assertThat(spec.get("interrupt_mode").getAsString()).isEqualTo("message");
  }

  @Test
  void theCourseIsCopiedWithoutAnswersAndOverNoWork() throws IOException {
    Path tour = folder.resolve("a course/notebooks/01-tour.ipynb");
    Path index = tour.resolveSibling("00-index.ipynb");
    assertThat(philab("course", folder.resolve("a course").toString())).isZero();
    assertThat(tour).content().contains("%%sketch");
    assertThat(folder).isDirectoryRecursivelyContaining("glob:**/docs/commands.md");
    assertThat(List.of("notebooks/solutions", "docs/grading"))
        .noneMatch(answers -> Files.exists(folder.resolve("a course").resolve(answers)));

    Files.writeString(tour, "my answers");
    Files.delete(index);
    assertThat(philab("course", folder.resolve("a course").toString())).isZero();
    assertThat(tour).hasContent("my answers");
    assertThat(index).exists();
    assertThat(out.toString()).contains("Copied 1 of ", "as you left them");
  }

  /** The installer would only say that Java made no archive. */
  @Test
  void theRehearsalFindsItsModulesAndTheyFitTogether() throws IOException {
    IrModule all = Verifier.requireValid(IrParser.read(RehearseCommand.allModules()), "all");

    assertThat(all.definitions()).hasSizeGreaterThanOrEqualTo(16);
  }

  @Test
  void aMissingConnectionFileIsNamed() {
    assertThat(philab("kernel", folder.resolve("absent.json").toString())).isEqualTo(1);
    assertThat(err.toString().strip()).endsWith("absent.json does not exist");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          [1                                      | is not a connection file
          {}                                      | names no address and ports
          {ip: k, shell_port: 1, transport: udp}  | the transport must be tcp or ipc, not udp
          {ip: k, shell_port: 1, transport: tcp, curve_secretkey: k} | is no key of 40 characters
          {ip: "no/k", shell_port: 1, transport: ipc, key: ""}       | cannot listen on no/k-
          """)
  void anUnusableConnectionFileGetsOneLine(String text, String cause) throws IOException {
    assertThat(philab("kernel", Files.writeString(folder.resolve("k.json"), text).toString()))
        .isEqualTo(1);
    assertThat(err.toString()).hasLineCount(1).contains(cause);
  }

  @Test
  void aTakenPortGetsOneLine() throws IOException {
    try (TestClient client = new TestClient(folder)) {
      JsonObject connection =
          JsonParser.parseString(Files.readString(client.connectionFile())).getAsJsonObject();
      try (ServerSocket taken =
          new ServerSocket(
              connection.get("shell_port").getAsInt(), 1, InetAddress.getLoopbackAddress())) {
        assertThat(philab("kernel", client.connectionFile().toString())).isEqualTo(1);
        assertThat(err.toString())
            .hasLineCount(1)
            .contains("cannot listen", ":" + taken.getLocalPort());
      }
    }
  }
}
