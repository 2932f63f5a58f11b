package dev.philab.kernel.command;

import dev.philab.experiment.Statistics;
import dev.philab.ir.Function;
import dev.philab.kernel.view.Figure;
import dev.philab.kernel.view.Table;
import dev.philab.kernel.workspace.Snapshot;
import dev.philab.pass.Analyses;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Command;

@Command(
    name = "%stats",
    header = "Counts blocks, instructions, memory operations and PHIs.",
    description =
        """
        A PHI is dead if its value reaches only PHIs, and redundant if it merges only
        one value; both hold for cycles of PHIs too. One PHI can be both.""",
    footer = "%stats --out counts.csv")
final class StatsCommand extends Look {
  static final List<String> COLUMNS =
      List.of(
          "blocks",
          "instructions",
          "loads",
          "stores",
          "PHIs",
          "dead PHIs",
          "redundant PHIs",
          "MemoryPhis");

  @Override
  Figure figure(Session session) {
    List<Function> functions = session.functions();
    List<Statistics> counts = counts(session);
    Table table =
        new Table(
            "", Stream.concat(Stream.of("function"), COLUMNS.stream()).toArray(String[]::new));
    // The total comes first, since only the top of a long table is shown.
    if (functions.size() != 1) {
      row(table, "total", counts.stream().reduce(Statistics.ZERO, Statistics::plus));
    }
    for (int i = 0; i < functions.size(); i++) {
      row(table, functions.get(i).toString(), counts.get(i));
    }
    return table.figure();
  }

  /** Of each of the session's functions. */
  static List<Statistics> counts(Session session) {
    Snapshot snapshot = session.snapshot();
    List<Function> functions = session.functions();
    session.requireValid(snapshot, functions);
    return functions.stream()
        .map(function -> Statistics.of(new Analyses(snapshot.memorySsa(function))))
        .toList();
  }

  private static void row(Table table, String name, Statistics counts) {
    table.row(Stream.concat(Stream.of(name), cells(counts).stream()).toArray());
  }

  /** The counts in the order of the {@link #COLUMNS}. */
  static List<Integer> cells(Statistics counts) {
    return List.copyOf(counts.byName().values());
  }
}
