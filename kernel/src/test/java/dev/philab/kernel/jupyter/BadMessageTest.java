package dev.philab.kernel.jupyter;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Replies come in order, so a reply to the next cell shows that the bad message got none. */
class BadMessageTest extends RunningKernel {
  private List<String> cell(String content) {
    return client.frames("bad", "execute_request", content);
  }

  @Test
  void aWronglySignedCellIsNotRun() {
    List<String> frames = cell("{\"code\": \"print a\"}");
    frames.set(5, "{\"code\": \"print b\"}");
    client.sendFrames(client.shell, frames);
    assertThat(client.execute("").reply().get("execution_count")).isEqualTo("1");
  }

  @ParameterizedTest
  @ValueSource(strings = {"{\"code\": ", "", "null", "[]", "{\"code\": {}}"})
  void malformedContentIsDropped(String content) {
    client.sendFrames(client.shell, cell(content));
    assertStillRunsCells();
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "null", "7", "{}", "{\"msg_type\": []}", "{\"msg_type\": null}"})
  void aMalformedHeaderIsDroppedOnEitherChannel(String header) {
    client.sendFrames(client.shell, client.frames(header, "{\"code\": \"print a\"}"));
    client.sendFrames(client.control, client.frames(header, "{}"));
    assertStillRunsCells();
    assertThat(client.shutDown().get("status")).isEqualTo("ok");
  }

  @Test
  void aShutdownWithoutItsSignatureIsDropped() {
    List<String> frames = client.frames("bad", "shutdown_request", "{\"restart\": false}");
    frames.set(1, "");
    client.sendFrames(client.shell, frames);
    assertStillRunsCells();
  }

  @Test
  void contentThatNestsWithoutEndIsDropped() {
    client.sendFrames(client.shell, cell("{\"code\": \"\", \"x\": " + "[".repeat(100_000)));
    assertStillRunsCells();
  }

  @Test
  void aTruncatedMessageDoesNotSwallowTheNext() {
    for (int length = 1; length < 6; length++) {
      client.sendFrames(client.shell, cell("{}").subList(0, length));
      assertStillRunsCells();
    }
  }

  @Test
  void theControlChannelOutlivesAMessageWithNoDelimiter() {
    client.sendFrames(client.control, List.of("hello"));
    assertThat(client.shutDown().get("status")).isEqualTo("ok");
  }

  @Test
  void anUnknownRequestIsIgnored() {
    client.send(client.shell, "debug_request", Map.of());
    assertStillRunsCells();
  }

  @Test
  void binaryBuffersAreIgnored() {
    List<String> frames = cell("{\"code\": \"print a\"}");
    frames.add("buffer");
    client.sendFrames(client.shell, frames);
    assertThat(client.finish("bad").stdout()).isEqualTo("a\n");
    assertStillRunsCells();
  }

  @ParameterizedTest
  @ValueSource(strings = {"execute_request", "complete_request"})
  void aRequestWithoutCodeGetsAnError(String type) {
    assertThat(client.ask(type, Map.of()).reply().get("evalue"))
        .isEqualTo("the request has no code");
  }
}
