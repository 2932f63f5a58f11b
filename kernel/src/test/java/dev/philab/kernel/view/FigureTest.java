package dev.philab.kernel.view;

import static org.assertj.core.api.Assertions.assertThat;

import dev.philab.kernel.cell.Display;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class FigureTest {
  private final List<String> made = new ArrayList<>();

  private Supplier<String> form(String content) {
    return () -> {
      made.add(content);
      return content;
    };
  }

  private Figure figure(String name) {
    return new Figure(
        new Figure.Forms(form(name + " text"), form(name + " html"), null),
        Map.of(".csv", form(name + " csv")));
  }

  @Test
  void onlyTheFormsThatAreShownAreMadeAndEachOnce() {
    Figure both = figure("picture").withText(figure("diff")::text);
    assertThat(both.display())
        .isEqualTo(both.display())
        .isEqualTo(new Display("diff text", "picture html", null));
    assertThat(made).containsExactly("diff text", "picture html");
  }

  @Test
  void savingAFileMakesNoOutput() {
    Figure.stack(List.of(figure("first"), figure("second"))).export("a.csv");
    assertThat(made).containsExactly("first csv");
  }
}
