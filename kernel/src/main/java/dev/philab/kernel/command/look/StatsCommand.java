package dev.philab.kernel.command.look;

import dev.philab.experiment.Statistics;
import dev.philab.ir.Function;
import dev.philab.kernel.command.Look;
import dev.philab.kernel.command.Session;
import dev.philab.kernel.command.StatsColumns;
import dev.philab.kernel.view.Figure;
import dev.philab.kernel.view.Table;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Command;

@Command(
    name = "%stats",
    header = "Counts blocks, instructions, memory operations and PHIs.",
    description =
        """
        A PHI is dead if its value reaches only PHIs, and redundant if it merges only
        one value; both hold for cycles of PHIs too. One PHI can be both.\
        """,
    footer = "%stats --out counts.csv")
final class StatsCommand extends Look {
  @Override
  protected Figure figure(Session session) {
    List<Function> functions = session.functions();
    List<Statistics> counts = StatsColumns.counts(session);
    Table table =
        new Table("", Stream.concat(Stream.of("function"), StatsColumns.NAMES.stream()).toList());
    Table data =
        new Table("", Stream.concat(Stream.of("function"), StatsColumns.KEYS.stream()).toList());
    // The total comes first, since only the top of a long table is shown.
    if (functions.size() != 1) {
      row(table, "total", counts.stream().reduce(Statistics.ZERO, Statistics::plus));
    }
    for (int i = 0; i < functions.size(); i++) {
      row(table, functions.get(i).toString(), counts.get(i));
      row(data, functions.get(i).symbol().name(), counts.get(i));
    }
    return table.figureSavedAs(data);
  }

  private static void row(Table table, String name, Statistics counts) {
    table.row(Stream.concat(Stream.of(name), StatsColumns.cells(counts).stream()).toArray());
  }
}
