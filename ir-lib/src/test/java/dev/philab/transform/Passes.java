package dev.philab.transform;

import dev.philab.ir.IrModule;
import dev.philab.pipeline.Pipeline;
import dev.philab.text.IrPrinter;
import dev.philab.trace.Action;
import dev.philab.trace.Tracer;
import dev.philab.verify.Verifier;
import java.util.ArrayList;
import java.util.List;

/** Runs a pipeline on a text, for tests. */
final class Passes {
  private Passes() {}

  /** The verified result, as it would be saved but for comments. */
  static String run(String pipeline, String text) {
    return run(pipeline, text, Tracer.NONE);
  }

  static String run(String pipeline, String text, Tracer tracer) {
    IrModule module = Verifier.parse(text);
    Pipeline.parse("require<memoryssa>," + pipeline + ",verify,verify<memoryssa>")
        .run(module, tracer, unused -> {});
    return IrPrinter.of(module).print().replaceAll(" +; (preds|No pred).*", "");
  }

  /** What the pipeline says of its steps of one kind. */
  static List<String> sentences(String pipeline, String text, Action wanted) {
    List<String> sentences = new ArrayList<>();
    run(
        pipeline,
        text,
        (action, event) -> {
          String sentence = event.get().sentence();
          if (action == wanted) {
            sentences.add(sentence);
          }
        });
    return sentences;
  }

  static List<String> phis(String text) {
    return text.lines().filter(line -> line.contains(" = phi ")).map(String::strip).toList();
  }
}
