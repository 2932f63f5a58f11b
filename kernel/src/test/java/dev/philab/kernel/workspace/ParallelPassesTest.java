package dev.philab.kernel.workspace;

import static org.assertj.core.api.Assertions.assertThat;

import dev.philab.pass.PassDefinition;
import dev.philab.pipeline.PassRegistry;
import dev.philab.pipeline.Pipeline;
import dev.philab.sketch.Sketch;
import dev.philab.trace.Tracer;
import org.junit.jupiter.api.Test;

class ParallelPassesTest {
  @Test
  void justTheBuiltInPassesThatPrintNothingSuit() {
    for (PassDefinition pass : PassRegistry.builtIn().passes()) {
      Pipeline pipeline = Pipeline.parse("function(" + pass.name() + ")");
      Sketch loop = Sketch.parse("entry: x = 0 -> head\nhead: x++ -> head, exit\nexit: return x");
      StringBuilder printed = new StringBuilder();

      pipeline.run(loop.module(), Tracer.NONE, printed::append);

      assertThat(ParallelPasses.suit(pipeline)).as(pass.name()).isEqualTo(printed.isEmpty());
    }
  }
}
