package dev.philab.kernel.jupyter;

import static org.assertj.core.api.Assertions.assertThat;

import dev.philab.kernel.jupyter.TestClient.Exchange;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class OutputLimitTest extends RunningKernel {
  @Test
  void manyPrintsBecomeFewMessages() {
    Exchange cell = client.execute("lines 20000");
    assertThat(cell.stdout().lines()).hasSize(20_000).endsWith("19999");
    assertThat(cell.published()).hasSizeLessThan(2_000);
  }

  @Test
  void aClientThatReadsLateLosesNothing() {
    List<String> ids = new ArrayList<>();
    for (int i = 0; i < 6; i++) {
      ids.add(client.submit("large 4000\n".repeat(1_000)));
      client.receive(client.shell, ids.get(i));
    }
    for (String id : ids) {
      assertThat(client.published(id)).hasSize(1_001);
    }
  }

  @Test
  void longTextIsCutBetweenCharactersWithANote() {
    Exchange cell = client.execute("smile 1000000\nprint hidden\npicture");
    assertThat(cell.reply().get("status")).isEqualTo("ok");
    assertThat(cell.types()).doesNotContain("display_data");
    assertThat(cell.stdout().substring(1_999_997))
        .isEqualTo(
            "😀\n[A cell may have 2,000,000 printed characters. It runs on, but the rest of its output is not shown.]\n");
    assertStillRunsCells();
  }

  @Test
  void displaysAreLimitedInNumber() {
    Exchange cell = client.execute("text x\n".repeat(1_005));
    assertThat(cell.types()).filteredOn("display_data"::equals).hasSize(1_000);
    assertThat(cell.stdout()).containsOnlyOnce("1,000 displays");
  }

  @Test
  void anErrorIsShownEvenAfterADisplayThatWasTooLarge() {
    Exchange cell = client.execute("large 32000001\nfail");
    assertThat(cell.types()).containsExactly("execute_input", "stream", "error");
    assertThat(cell.stdout()).contains("32,000,000 displayed characters");
  }

  @Test
  void anErrorIsCutToo() {
    assertThat(client.execute("complain " + 2 * Failure.MAX_CHARS).reply().get("evalue"))
        .isEqualTo("x".repeat(Failure.MAX_CHARS) + "\n[The rest of this error is not shown.]");
  }
}
