package dev.philab.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SharedPoolTest {
  private static final List<Integer> ITEMS = IntStream.range(0, 500).boxed().toList();

  @Test
  void resultsComeInTheOrderOfTheItems() {
    assertThat(SharedPool.map(ITEMS, item -> -item))
        .isEqualTo(ITEMS.stream().map(i -> -i).toList());
  }

  @Test
  void theFirstItemThatFailsIsTheOneReported() {
    assertThatThrownBy(
            () ->
                SharedPool.map(
                    ITEMS,
                    item -> {
                      if (item >= 100) {
                        throw new IllegalStateException("item " + item);
                      }
                      return item;
                    }))
        .hasMessage("item 100");
  }

  @Test
  void aJobMayUseTheSharedPoolItself() {
    List<Integer> few = ITEMS.subList(0, 20);
    List<List<Integer>> rows =
        SharedPool.map(few, 3, row -> SharedPool.map(few, 3, column -> 20 * row + column));
    assertThat(rows.stream().flatMap(List::stream)).isEqualTo(ITEMS.subList(0, 400));
  }

  @Test
  void anInterruptOfTheCallerReachesItsHelper() throws InterruptedException {
    Thread caller = Thread.currentThread();
    CountDownLatch helping = new CountDownLatch(1);
    CountDownLatch stopped = new CountDownLatch(1);
    UnaryOperator<Integer> job =
        item -> {
          boolean isHelper = !Thread.currentThread().equals(caller);
          try {
            if (isHelper) {
              helping.countDown();
              new CountDownLatch(1).await();
            }
            helping.await();
            caller.interrupt();
          } catch (InterruptedException e) {
            stopped.countDown();
          }
          return item;
        };
    assertThatThrownBy(() -> SharedPool.map(ITEMS, 1, job))
        .isInstanceOf(CancellationException.class);
    assertThat(Thread.interrupted()).isTrue();
    assertThat(stopped.await(1, TimeUnit.MINUTES)).isTrue();
    assertThat(SharedPool.map(ITEMS, 1, item -> item)).isEqualTo(ITEMS);
  }
}
