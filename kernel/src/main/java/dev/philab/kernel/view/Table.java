package dev.philab.kernel.view;

import static java.util.stream.Collectors.joining;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import dev.philab.kernel.cell.Display;
import dev.philab.kernel.view.markup.Columns;
import dev.philab.kernel.view.markup.Escape;
import dev.philab.kernel.view.markup.Html;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Rows of text, numbers and truth values under named columns. */
public final class Table {
  private static final int MAX_ROWS_SHOWN = 200;
  private static final int MAX_CELL_COLUMNS = 400;
  private static final Gson JSON =
      new GsonBuilder().setPrettyPrinting().serializeSpecialFloatingPointValues().create();

  private final String title;
  private final List<String> columns;
  private final List<List<Object>> rows = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();
  private final Set<String> rightAligned = new HashSet<>();

  /** An empty table. The title may be empty; the names of the columns must differ. */
  public Table(String title, String... columns) {
    this.title = title;
    this.columns = List.of(columns);
    if (new HashSet<>(this.columns).size() != columns.length) {
      throw new IllegalArgumentException("a column is repeated in " + this.columns);
    }
  }

  /**
   * Adds a row. A {@link Number}, a {@link Boolean} or a {@link List} of strings keeps its type in
   * JSON; anything else is taken as its text.
   */
  public Table row(Object... cells) {
    if (cells.length != columns.size()) {
      throw new IllegalArgumentException(cells.length + " cells for the columns " + columns);
    }
    rows.add(Stream.of(cells).map(Table::typed).toList());
    return this;
  }

  /** Aligns these columns as numbers, although their cells are text such as "1,260". */
  Table alignRight(String... names) {
    rightAligned.addAll(List.of(names));
    return this;
  }

  /** Adds a sentence under the table. */
  public Table note(String note) {
    notes.add(note);
    return this;
  }

  /** The table as it is now. A long one is shown in part, and exported whole. */
  public Figure figure() {
    return figure(MAX_ROWS_SHOWN);
  }

  Figure figure(int maxRows) {
    List<List<Object>> all = List.copyOf(rows);
    List<List<String>> shown =
        all.stream()
            .limit(maxRows)
            .map(
                row ->
                    row.stream()
                        .map(cell -> Columns.shorten(text(cell), MAX_CELL_COLUMNS))
                        .toList())
            .toList();
    List<String> footer = new ArrayList<>(notes);
    if (shown.size() < all.size()) {
      footer.add("Showing the first " + shown.size() + " of " + all.size() + " rows.");
    }
    return new Figure(
        new Display(aligned(shown, footer), html(shown, footer), null),
        Map.of(".csv", () -> csv(all), ".json", () -> json(all)));
  }

  private static Object typed(Object cell) {
    if (cell instanceof List<?> list) {
      return list.stream().map(String::valueOf).toList();
    }
    return cell instanceof Number || cell instanceof Boolean ? cell : String.valueOf(cell);
  }

  private static String text(Object cell) {
    if (cell instanceof List<?> list) {
      return list.stream().map(String::valueOf).collect(joining(", "));
    }
    if (cell instanceof Boolean holds) {
      return holds ? "yes" : "no";
    }
    return cell.toString();
  }

  private boolean isNumeric(int column) {
    return rightAligned.contains(columns.get(column))
        || rows.stream().limit(MAX_ROWS_SHOWN).anyMatch(row -> row.get(column) instanceof Number);
  }

  private String aligned(List<List<String>> shown, List<String> footer) {
    List<List<String>> grid = new ArrayList<>(shown);
    grid.add(0, columns.stream().map(Escape::visible).toList());
    List<StringBuilder> lines = Stream.generate(StringBuilder::new).limit(grid.size()).toList();
    for (int c = 0; c < columns.size(); c++) {
      int column = c;
      int width = grid.stream().mapToInt(row -> Columns.of(row.get(column))).max().orElseThrow();
      boolean numeric = isNumeric(column);
      for (int r = 0; r < grid.size(); r++) {
        String cell = grid.get(r).get(column);
        String padding = " ".repeat(width - Columns.of(cell));
        lines.get(r).append(numeric ? padding + cell : cell + padding).append("  ");
      }
    }
    return Stream.of(title.isEmpty() ? List.of() : List.of(title), lines, footer)
        .flatMap(List::stream)
        .map(line -> Escape.visible(line.toString()).stripTrailing())
        .collect(joining("\n"));
  }

  private String html(List<List<String>> shown, List<String> footer) {
    List<String> styles =
        IntStream.range(0, columns.size())
            .mapToObj(column -> isNumeric(column) ? "right" : "left")
            .map(side -> "padding:3px 8px;text-align:" + side)
            .toList();
    return Html.output(
        Html.paragraph(title)
            + "<table style=\"margin:0\"><thead>"
            + htmlRow("th", columns, styles)
            + "</thead><tbody style=\"font-family:monospace\">"
            + shown.stream().map(row -> htmlRow("td", row, styles)).collect(joining())
            + "</tbody></table>"
            + footer.stream().map(Html::paragraph).collect(joining()));
  }

  private static String htmlRow(String tag, List<String> cells, List<String> styles) {
    return IntStream.range(0, cells.size())
        .mapToObj(
            i ->
                "<"
                    + tag
                    + " style=\""
                    + styles.get(i)
                    + "\">"
                    + Escape.html(cells.get(i))
                    + "</"
                    + tag
                    + ">")
        .collect(joining("", "<tr>", "</tr>"));
  }

  private String csv(List<List<Object>> all) {
    return Stream.<List<?>>concat(Stream.of(columns), all.stream())
        .map(
            row -> row.stream().map(cell -> Escape.csv(text(cell))).collect(joining(",", "", "\n")))
        .collect(joining());
  }

  private String json(List<List<Object>> all) {
    JsonArray objects = new JsonArray();
    for (List<Object> row : all) {
      JsonObject object = new JsonObject();
      for (int i = 0; i < columns.size(); i++) {
        object.add(columns.get(i), JSON.toJsonTree(row.get(i)));
      }
      objects.add(object);
    }
    return JSON.toJson(objects) + "\n";
  }
}
