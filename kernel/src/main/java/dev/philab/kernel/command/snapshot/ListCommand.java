package dev.philab.kernel.command.snapshot;

import dev.philab.ir.Function;
import dev.philab.kernel.command.Look;
import dev.philab.kernel.command.Session;
import dev.philab.kernel.view.Figure;
import dev.philab.kernel.view.Table;
import dev.philab.kernel.workspace.Snapshot;
import dev.philab.kernel.workspace.Workspace;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import picocli.CommandLine.Command;

@Command(
    name = "%list",
    header = "Lists the snapshots.",
    description =
        """
        A result made without --as has no name. It is listed while it is current,
        and %use --as NAME gives it one.""",
    footer = "%list")
final class ListCommand extends Look {
  @Override
  protected Figure figure(Session session) {
    Workspace workspace = session.workspace();
    Table table =
        new Table("", "snapshot", "current", "functions", "instructions", "valid", "made by");
    if (from == null && workspace.current().isEmpty()) {
      return table.note("There are no snapshots yet; %%ir or %load FILE makes one.").figure();
    }
    for (Snapshot snapshot : listed(session)) {
      List<Function> functions = snapshot.module().definitions();
      table.row(
          snapshot.name().orElse("(no name)"),
          workspace.current().equals(Optional.of(snapshot)),
          functions.size(),
          functions.stream().mapToInt(Function::instructionCount).sum(),
          snapshot.isValid(),
          snapshot.origin());
    }
    workspace
        .current()
        .flatMap(workspace::selectedIn)
        .ifPresent(function -> table.note("The selected function is " + function + "."));
    return table.figure();
  }

  private List<Snapshot> listed(Session session) {
    if (from != null) {
      return List.of(session.snapshot());
    }
    Stream<Snapshot> named = session.workspace().names().stream().map(session::snapshot);
    return Stream.concat(named, Stream.of(session.snapshot())).distinct().toList();
  }
}
