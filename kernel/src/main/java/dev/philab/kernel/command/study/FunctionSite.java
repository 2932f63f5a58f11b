package dev.philab.kernel.command.study;

import dev.philab.ir.GlobalSymbol;
import dev.philab.kernel.command.Replay;
import dev.philab.kernel.command.syntax.WordSplitter;
import dev.philab.pipeline.Pipeline;
import java.util.List;

/**
 * Where a row of a study comes from. It holds no IR, so a module can go once it is studied.
 *
 * @param file empty for a function of the notebook
 * @param snapshot empty for a function of a file, or of the current snapshot
 */
record FunctionSite(String file, String snapshot, GlobalSymbol function) {
  /** A spreadsheet would take the sigil for the start of a formula. */
  String name() {
    return function.name();
  }

  /** The command that opens the function. */
  String open() {
    return (file.isEmpty() ? "%cfg" : "%load " + WordSplitter.quote(file))
        + (snapshot.isEmpty() ? "" : Replay.from(snapshot))
        + " --fn "
        + function;
  }

  /** The commands that open it and keep it under a name, as it is after a pipeline. */
  List<String> openAfter(Pipeline pipeline, String name) {
    return List.of(
        open(),
        "%%opt %s --fn %s --as %s --quiet"
            .formatted(WordSplitter.quote(pipeline.toString()), function, name));
  }

  @Override
  public String toString() {
    return function + (file.isEmpty() ? "" : " in " + file);
  }
}
