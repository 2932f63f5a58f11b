package dev.philab.kernel.view;

import static org.assertj.core.api.Assertions.assertThat;

import dev.philab.ir.IrModule;
import dev.philab.pipeline.Pipeline;
import dev.philab.text.IrParser;
import dev.philab.trace.Step;
import dev.philab.trace.Trace;
import java.util.List;
import org.junit.jupiter.api.Test;

class StepPicturesTest {
  @Test
  void aHeaderStandsAboveItsBodyUntilItsLoopIsRotatedAndThenStaysInItsFrame() {
    IrModule module =
        IrParser.parse(
            """
            define void @f(i1 %c, ptr %p) {
            entry:
              br label %head
            head:
              br i1 %c, label %body, label %exit
            body:
              store i32 0, ptr %p
              br label %head
            exit:
              ret void
            }
            """);
    int head = module.function("f").block("head").id();
    Trace trace = Trace.whole();
    Pipeline.parse("loop-rotate").run(module, trace, text -> {});
    List<Step> steps = trace.steps();
    assertThat(steps.get(0).event().block()).isEqualTo(head);

    int alone = StepPictures.of(module, steps.subList(0, 1)).get(0).focus().get(1);
    assertThat(StepPictures.of(module, steps).get(0).focus().get(1)).isLessThan(2 * alone);
    int turned =
        steps.stream()
            .map(step -> step.event().sentence().contains("the new header"))
            .toList()
            .indexOf(true);
    assertThat(StepPictures.of(module, steps).get(turned).svg().xml()).contains(">head<", ">loop<");
  }
}
