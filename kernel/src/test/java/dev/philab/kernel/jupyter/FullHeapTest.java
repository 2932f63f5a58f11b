package dev.philab.kernel.jupyter;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A cell that really fills the heap, in a JVM of its own with a small one. */
@Timeout(120)
class FullHeapTest {
  public static void main(String[] args) throws IOException {
    KernelServer server = KernelServer.bind(Path.of(args[0]));
    server.stopWith(Long.parseLong(args[1]));
    server.serve(new FakeEvaluator(), "1.2.3");
  }

  @Test
  void aCellIsStoppedBeforeTheHeapRunsOutAndTheSocketsOutliveOneThatGoesOn(@TempDir Path folder)
      throws Exception {
    try (TestClient client = new TestClient(folder)) {
      Process kernel =
          TestClient.javaCommand(
                  "-Xmx32m",
                  "-XX:+UseSerialGC",
                  FullHeapTest.class.getName(),
                  client.connectionFile().toString(),
                  Long.toString(ProcessHandle.current().pid()))
              .redirectError(ProcessBuilder.Redirect.DISCARD)
              .start();
      try {
        client.connect();
        assertThat(client.execute("hoard").reply().get("ename")).isEqualTo("OutOfMemory");

        String id = client.submit("fill");
        client.pingUntilShellAnswers();
        assertThat(client.finish(id).reply().get("ename")).isEqualTo("OutOfMemory");
        assertThat(client.execute("print alive").stdout()).isEqualTo("alive\n");
        client.shutDown();
        assertThat(kernel.waitFor()).isZero();
      } finally {
        kernel.destroyForcibly();
      }
    }
  }
}
