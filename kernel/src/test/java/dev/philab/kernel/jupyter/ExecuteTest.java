package dev.philab.kernel.jupyter;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.philab.kernel.jupyter.TestClient.Exchange;
import dev.philab.kernel.jupyter.TestClient.Received;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExecuteTest extends RunningKernel {
  @Test
  void printsAndDisplaysArriveInOrder() {
    Exchange cell = client.execute("print φ 😀\npicture\nprint after");
    assertThat(cell.reply().get("status")).isEqualTo("ok");
    assertThat(cell.types()).containsExactly("execute_input", "stream", "display_data", "stream");
    assertThat(cell.stdout()).isEqualTo("φ 😀\nafter\n");
    assertThat(cell.published().get(1).get("name")).isEqualTo("stdout");
  }

  @Test
  void everyMessageHasAnIdOfItsOwn() {
    Exchange cell = client.execute("print one\npicture");
    assertThat(Stream.concat(cell.published().stream(), Stream.of(cell.reply())))
        .extracting(message -> message.header().get("msg_id"))
        .hasSize(4)
        .doesNotHaveDuplicates();
  }

  @Test
  void aDisplayHasJustTheFormsThatItWasGiven() {
    List<Received> outputs = client.execute("picture\ntext plain").published();
    assertThat(outputs.get(1).json("data"))
        .isEqualTo(
            "{\"text/plain\":\"a -> b\",\"text/html\":\"<img>\",\"image/svg+xml\":\"<svg/>\"}");
    assertThat(outputs.get(2).json("data")).isEqualTo("{\"text/plain\":\"plain\"}");
  }

  @Test
  void aPreviewIsUpdatedWhileTheCellRuns() {
    String id = client.submit("preview none\npreview half\nblock");
    assertThat(client.nextPublished(id).type()).isEqualTo("status");
    assertThat(client.nextPublished(id).type()).isEqualTo("execute_input");
    Received first = client.nextPublished(id);
    Received update = client.nextPublished(id);
    assertThat(first.type()).isEqualTo("display_data");
    assertThat(update.type()).isEqualTo("update_display_data");
    assertThat(update.json("data")).contains("half");
    assertThat(update.json("transient")).contains("display_id").isEqualTo(first.json("transient"));
  }

  @Test
  void theNextDisplayTakesThePlaceOfAPreviewAndOnlyItsTransientPartHasTheId() {
    Exchange cell = client.execute("preview none\ntext done\ntext more");
    assertThat(cell.types())
        .containsExactly("execute_input", "display_data", "update_display_data", "display_data");
    Received last = cell.published().get(2);
    assertThat(last.json("transient")).isEqualTo(cell.published().get(1).json("transient"));
    assertThat(last.json("data")).isEqualTo("{\"text/plain\":\"done\"}");
    assertThat(last.json("metadata")).isEqualTo("{}");
  }

  @Test
  void outputIsShownWhileTheCellRuns() {
    String id = client.submit("print early\nblock");
    assertThat(client.nextPublished(id).type()).isEqualTo("status");
    assertThat(client.nextPublished(id).type()).isEqualTo("execute_input");
    assertThat(client.nextPublished(id).get("text")).isEqualTo("early\n");
  }

  @Test
  void theCellReachesTheEvaluatorUntouched() {
    String code = "%x = add i32 1, 2 ; c\"\\0A\"";
    assertThat(client.execute(code).reply().get("evalue")).isEqualTo(code);
  }

  @Test
  void onlyStoredCellsAreCounted() {
    assertThat(client.execute("print a").reply().get("execution_count")).isEqualTo("1");
    Exchange unstored =
        client.ask("execute_request", Map.of("code", "print b", "store_history", false));
    assertThat(unstored.stdout()).isEqualTo("b\n");
    assertThat(unstored.reply().get("execution_count")).isEqualTo("1");
    assertThat(client.execute("fail").reply().get("execution_count")).isEqualTo("2");
  }

  @Test
  void aSilentCellPublishesNothingAndIsNotCounted() {
    Exchange cell =
        client.ask("execute_request", Map.of("code", "print a\npicture\nfail", "silent", true));
    assertThat(cell.published()).isEmpty();
    assertThat(cell.reply().get("ename")).isEqualTo("SyntaxError");
    assertThat(cell.reply().get("execution_count")).isEqualTo("0");
  }

  @Test
  void userExpressionsGiveTheirOutputOrTheirError() {
    Map<String, String> expressions =
        Map.of("mixed", "print a\ntext b", "rich", "picture", "bad", "fail");
    Exchange cell =
        client.ask("execute_request", Map.of("code", "", "user_expressions", expressions));
    JsonObject values = cell.reply().content().getAsJsonObject("user_expressions");
    assertThat(values.get("mixed"))
        .isEqualTo(
            JsonParser.parseString("{status: ok, data: {'text/plain': 'a\\nb\\n'}, metadata: {}}"));
    assertThat(values.getAsJsonObject("rich").getAsJsonObject("data").keySet())
        .contains("image/svg+xml");
    assertThat(values.getAsJsonObject("bad").get("status").getAsString()).isEqualTo("error");
    assertThat(cell.types()).containsExactly("execute_input");
  }

  @Test
  void anErrorKeepsEarlierOutputAndShowsOnlyItsMessage() {
    Exchange cell = client.execute("print before\nfail");
    assertThat(cell.types()).containsExactly("execute_input", "stream", "error");
    assertThat(cell.published().get(2).json("traceback"))
        .isEqualTo("[\"SyntaxError: 1:3: no such type\",\"  i0x\",\"  ^\"]");
    assertThat(cell.reply().get("status")).isEqualTo("error");
  }

  @ParameterizedTest
  @CsvSource({"recurse -1, StackOverflow", "allocate, OutOfMemory", "bug, InternalError"})
  void theKernelOutlivesAJavaError(String code, String kind) {
    Exchange cell = client.execute(code);
    assertThat(cell.reply().get("ename")).isEqualTo(kind);
    assertThat(cell.types()).containsExactly("execute_input", "error");
    assertThat(cell.reply().json("traceback")).doesNotContain("FakeEvaluator");
    assertStillRunsCells();
  }

  @Test
  void cellsHaveADeepStack() {
    assertThat(client.execute("recurse 300000").stdout()).isEqualTo("300000\n");
  }

  @Test
  void anErrorAbortsQueuedCellsButNotOtherRequestsOrLaterCells() {
    String failing = client.submit("block\nfail");
    String queued = client.submit("print skipped");
    String question = client.send(client.shell, "is_complete_request", Map.of("code", "x"));
    String last = client.submit("print skipped");
    letQueuedRequestsArriveThenOpenGate();

    assertThat(client.finish(failing).reply().get("status")).isEqualTo("error");
    Exchange aborted = client.finish(queued);
    assertThat(aborted.reply().get("status")).isEqualTo("aborted");
    assertThat(aborted.published()).isEmpty();
    assertThat(client.finish(question).reply().get("status")).isEqualTo("complete");
    assertThat(client.finish(last).reply().get("status")).isEqualTo("aborted");
    assertStillRunsCells();
  }

  @Test
  void queuedCellsRunIfTheFailingOneAsksForThat() {
    String failing =
        client.send(
            client.shell, "execute_request", Map.of("code", "block\nfail", "stop_on_error", false));
    String queued = client.submit("print ran");
    letQueuedRequestsArriveThenOpenGate();

    assertThat(client.finish(failing).reply().get("status")).isEqualTo("error");
    assertThat(client.finish(queued).stdout()).isEqualTo("ran\n");
  }

  private void letQueuedRequestsArriveThenOpenGate() {
    client.receive(client.control, client.send(client.control, "kernel_info_request", Map.of()));
    evaluator.gate.release();
  }
}
