package dev.philab.kernel.command;

import dev.philab.experiment.Extraction;
import dev.philab.ir.IrModule;
import dev.philab.kernel.view.Prose;
import dev.philab.text.IrPrinter;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "%save",
    header = "Writes the module to a .ll file.",
    description =
        """
        The file is replaced whole or not at all, and keeps its permissions.
        With --fn, the other functions are written as declarations.""",
    footer = "%save result.ll")
final class SaveCommand extends Magic {
  @Parameters(paramLabel = "FILE", description = "Where to write. ~ is your home folder.")
  private String file;

  @Option(names = "--quiet", description = "Does not say what was written.")
  private boolean quiet;

  @Override
  void run(Session session) {
    IrModule module =
        fn == null ? session.module() : Extraction.of(session.module(), session.function());
    String text = IrPrinter.of(module).print();
    UserFiles.write(file, text);
    if (!quiet) {
      session.say(
          "Wrote %s: %s, %s."
              .formatted(
                  file,
                  Prose.count(module.definitions().size(), "function"),
                  Prose.count(text.lines().count(), "line")));
      if (!session.snapshot().findings(session.functions()).isEmpty()) {
        session.say("The IR is not valid, so LLVM will refuse it; %verify shows why.");
      }
    }
  }
}
