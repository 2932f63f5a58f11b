package dev.philab.kernel.view;

import static java.util.stream.Collectors.joining;

import dev.philab.kernel.view.markup.Escape;
import dev.philab.kernel.view.markup.Html;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * A table for a notebook, whose outputs are 600 pixels wide in a window of 800. A table with many
 * columns is set closely, and a count that is the same in all its rows is said once, above it.
 */
final class TableHtml {
  /** More rows than this scroll. */
  private static final int MAX_ROWS_UNBOXED = 40;

  private static final int MAX_COLUMNS_SET_LOOSELY = 7;

  /** Where a pipeline may wrap, and a heading such as "MemoryPhis". */
  private static final Pattern BREAK =
      Pattern.compile("(?<=[,;])(?=[a-z])|(?<=\\w)(?=<[a-z])|(?<=^Memory)(?=Phis$)");

  /** A command to paste is not wrapped, or it would make its row several lines high. */
  private static final Pattern COMMAND = Pattern.compile("%[a-z-]+ .*--[a-z]");

  record Column(String name, boolean isNumeric) {}

  private final List<Column> columns;
  private final List<List<String>> rows;
  private final boolean isWide;
  private final StringJoiner html = new StringJoiner("");
  private final Matcher breaks = BREAK.matcher("");
  private final Matcher command = COMMAND.matcher("");

  private TableHtml(List<Column> columns, List<List<String>> rows) {
    this.columns = columns;
    this.rows = rows;
    this.isWide = columns.size() > MAX_COLUMNS_SET_LOOSELY;
  }

  static String of(List<Column> columns, List<List<String>> rows) {
    return new TableHtml(columns, rows).html();
  }

  private String html() {
    List<Integer> kept = indices().filter(column -> !isSaidOnce(column)).boxed().toList();
    html.add("<table style=\"margin:0;table-layout:auto\">");
    html.add(isWide ? "<thead style=\"font-size:85%\">" : "<thead>");
    html.add(constants(kept.size()));
    addRows("th", kept, List.of(columns.stream().map(Column::name).toList()));
    html.add("</thead><tbody style=\"font-family:monospace\">");
    addRows("td", kept, rows);
    String table = html.add("</tbody></table>").toString();
    return rows.size() > MAX_ROWS_UNBOXED ? Html.scrolling(table) : Html.output(table);
  }

  /** A row, since Quarto's PDF keeps nothing else of a table, not even a caption. */
  private String constants(int width) {
    String same =
        indices()
            .filter(this::isSaidOnce)
            .mapToObj(column -> columns.get(column).name + " " + rows.get(1).get(column))
            .collect(joining(", "));
    return same.isEmpty()
        ? ""
        : ("<tr><td colspan=\"" + width + "\" style=\"padding:3px 4px;text-align:left\">")
            + ("In every row: " + Escape.html(same) + ".</td></tr>");
  }

  private IntStream indices() {
    return IntStream.range(0, columns.size());
  }

  private boolean isSaidOnce(int column) {
    if (!isWide || rows.size() < 2) {
      return false;
    }
    // A verdict in the last column is blank in a first row that the others are compared with.
    boolean isVerdict = column == columns.size() - 1 && rows.get(0).get(column).isEmpty();
    String cell = rows.get(1).get(column);
    return (isVerdict || columns.get(column).isNumeric)
        && !cell.isEmpty()
        && rows.stream().skip(isVerdict ? 1 : 0).allMatch(cells -> cells.get(column).equals(cell));
  }

  private void addRows(String tag, List<Integer> kept, List<List<String>> texts) {
    String start = "<" + tag + " style=\"padding:3px " + (isWide ? 4 : 8) + "px;text-align:";
    String number = start + "right";
    String words = start + "left";
    String end = "</" + tag + ">";
    for (List<String> cells : texts) {
      html.add("<tr>");
      for (int column : kept) {
        String text = cells.get(column);
        html.add(columns.get(column).isNumeric ? number : words);
        html.add(command.reset(text).lookingAt() ? ";white-space:nowrap\">" : "\">");
        int from = 0;
        for (breaks.reset(text); breaks.find(); from = breaks.start()) {
          html.add(Escape.html(text.substring(from, breaks.start()))).add("<wbr>");
        }
        html.add(Escape.html(text.substring(from))).add(end);
      }
      html.add("</tr>");
    }
  }
}
