package dev.philab.kernel.command;

import dev.philab.ir.GlobalSymbol;
import dev.philab.ir.IrModule;
import dev.philab.kernel.view.DiffView;
import dev.philab.kernel.workspace.Finding;
import dev.philab.kernel.workspace.Snapshot;
import dev.philab.text.IrPrinter;
import dev.philab.text.ParsedModule;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "%llvm",
    header = "Runs a pipeline in your own opt, and shows what changed.",
    description = "opt gets the whole module; with --fn, only that function's change is shown.",
    footer = "%llvm mem2reg,instcombine --from original --as theirs")
final class LlvmCommand extends Change {
  private static final String SOURCE = "opt's output";

  @Parameters(
      arity = "1..*",
      paramLabel = "PIPELINE",
      hideParamSyntax = true,
      description = "Passes of LLVM. Words after -- are further flags for opt.")
  private List<String> words;

  @Mixin private LlvmTool opt;

  @Override
  void run(Session session) {
    List<String> flags = session.afterDashes();
    String pipeline = String.join("", words.subList(0, words.size() - flags.size()));
    if (pipeline.isEmpty()) {
      throw Errors.usage("%llvm needs PIPELINE before --");
    }
    Snapshot before = session.snapshot();
    GlobalSymbol shown = fn == null ? null : session.function().symbol();
    List<String> arguments =
        Stream.concat(Stream.of("-S", "-passes=" + pipeline), flags.stream()).toList();
    String assembly = opt.run(session, "opt", arguments, IrPrinter.of(before.module()).print());
    if (assembly.isBlank()) {
      session.say("opt wrote no IR, so nothing changed.");
      return;
    }
    ParsedModule parsed = Reading.parse(SOURCE, assembly, new IrModule());
    Snapshot result = keep(session, Snapshot.read(session.text(), parsed, SOURCE, before));
    List<Finding> faults = result.findings(result.module().functions());
    if (!faults.isEmpty()) {
      broke(session, faults);
    }
    if (!quiet) {
      DiffView change = DiffCommand.lastChange(result);
      session.show(shown == null ? change.module() : change.function(shown));
    }
  }
}
