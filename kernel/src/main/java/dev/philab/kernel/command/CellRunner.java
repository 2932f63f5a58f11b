package dev.philab.kernel.command;

import dev.philab.kernel.cell.CellOutput;
import dev.philab.kernel.cell.Completions;
import dev.philab.kernel.cell.Display;
import dev.philab.kernel.cell.Evaluator;
import dev.philab.kernel.command.syntax.Cells;
import dev.philab.kernel.command.syntax.Cursor;
import dev.philab.kernel.command.syntax.Invocation;
import dev.philab.kernel.workspace.Workspace;
import dev.philab.support.Interrupts;
import java.util.List;
import java.util.Optional;

/** The language of a PhiLab notebook: runs the commands of each cell on one workspace. */
public final class CellRunner implements Evaluator {
  private final Worksheet worksheet = new Worksheet();
  private Workspace workspace = Workspace.EMPTY;

  /** A runner with an empty workspace. */
  public CellRunner() {}

  /** Each command takes effect when it succeeds. A misspelt one stops the cell before it starts. */
  @Override
  public void evaluate(String code, CellOutput output) {
    List<Invocation> invocations = Cells.parse(code, Commands.names());
    List<Magic> commands = invocations.stream().map(Arguments::bind).toList();
    for (int i = 0; i < commands.size(); i++) {
      Interrupts.poll();
      Invocation invocation = invocations.get(i);
      Magic command = commands.get(i);
      if (command instanceof CheckCommand) {
        run(invocation, command, output);
      } else {
        worksheet.record(output, recorded -> run(invocation, command, recorded));
      }
    }
  }

  private void run(Invocation invocation, Magic command, CellOutput output) {
    Session session = new Session(invocation, command, workspace, worksheet, output);
    command.run(session);
    workspace = session.workspace();
  }

  @Override
  public Completions complete(String code, int cursor) {
    return Cursor.at(code, cursor)
        .map(place -> new Completer(workspace, place).completions())
        .orElse(Completions.none(cursor));
  }

  @Override
  public Optional<Display> inspect(String code, int cursor) {
    return Cursor.at(code, cursor)
        .flatMap(place -> Commands.find(place.command()))
        .map(command -> Display.ofText(new Manual(command.getCommandSpec()).text()));
  }

  @Override
  public boolean isComplete(String code) {
    return Cells.isComplete(code);
  }
}
