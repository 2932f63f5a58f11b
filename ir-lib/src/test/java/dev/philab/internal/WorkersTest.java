package dev.philab.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class WorkersTest {
  private static final List<Integer> ITEMS = IntStream.range(0, 500).boxed().toList();

  @Test
  void resultsComeInTheOrderOfTheItems() {
    assertThat(Workers.map(ITEMS, item -> -item)).isEqualTo(ITEMS.stream().map(i -> -i).toList());
  }

  @Test
  void theFirstItemThatFailsIsTheOneReported() {
    assertThatThrownBy(
            () ->
                Workers.map(
                    ITEMS,
                    item -> {
                      if (item >= 100) {
                        throw new IllegalStateException("item " + item);
                      }
                      return item;
                    }))
        .hasMessage("item 100");
  }
}
