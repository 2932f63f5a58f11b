package dev.philab.kernel.view.page;

import static org.assertj.core.api.Assertions.assertThat;

import dev.philab.kernel.view.Slides;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ScriptTest {
  static List<String> scripts() {
    return List.of(Script.FOR_PICTURE, Script.forSteps(List.of()));
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("scripts")
  void itAddsAtMostTwelveKilobytesToAnOutput(String script) {
    assertThat(script.getBytes(StandardCharsets.UTF_8).length).isBetween(5_000, 12_000);
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("scripts")
  void itIsOneElementThatLoadsNothing(String script) {
    assertThat(Slides.unpacked(script))
        .containsOnlyOnce("</script")
        .doesNotContain("import", "export", "/*", "fetch", "innerHTML");
  }
}
