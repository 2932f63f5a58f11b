package dev.philab.pass;

import dev.philab.cfg.CfgEditor;
import dev.philab.ir.Function;
import dev.philab.ir.IrModule;
import dev.philab.trace.Tracer;
import java.util.function.Consumer;

/**
 * What a pass has besides its function.
 *
 * @param output where a pass that prints sends its text
 */
public record PassContext(Analyses analyses, Tracer tracer, Consumer<String> output) {
  /** For a run that is not traced and prints to standard output. */
  public static PassContext of(IrModule module, Function function) {
    return new PassContext(new Analyses(module, function), Tracer.NONE, System.out::print);
  }

  /** For a run that is not traced, and whose printing is dropped. */
  public static PassContext silent(Analyses analyses) {
    return new PassContext(analyses, Tracer.NONE, unused -> {});
  }

  /** An editor of the function's control flow, which updates these analyses. */
  public CfgEditor cfg() {
    return new CfgEditor(analyses, tracer);
  }

  public PassContext withTracer(Tracer listener) {
    return new PassContext(analyses, listener, output);
  }
}
