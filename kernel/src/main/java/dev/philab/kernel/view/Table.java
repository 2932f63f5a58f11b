package dev.philab.kernel.view;

import static java.util.stream.Collectors.joining;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonArray;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import dev.philab.kernel.view.draw.Plot;
import dev.philab.kernel.view.markup.Columns;
import dev.philab.kernel.view.markup.Escape;
import dev.philab.kernel.view.markup.Html;
import dev.philab.support.Interrupts;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Rows of text, numbers and truth values under named columns. */
public final class Table {
  private static final int MAX_ROWS_SHOWN = 10_000;

  /** Of the plain text, in which each row is as long as the longest. */
  private static final int MAX_CHARS_SHOWN = 4_000_000;

  private static final int MAX_CELL_COLUMNS = 400;

  private static final Gson JSON =
      new GsonBuilder()
          .setPrettyPrinting()
          .serializeNulls()
          .serializeSpecialFloatingPointValues()
          .create();

  /** An empty cell, which is {@code null} in JSON. */
  private static final Object MISSING = Optional.empty();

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

  /** The same, with a list of columns. */
  public Table(String title, List<String> columns) {
    this(title, columns.toArray(String[]::new));
  }

  /**
   * Adds a row. A {@link Number}, a {@link Boolean} or a {@link List} of strings keeps its type in
   * JSON. An empty {@link Optional} is a missing value. Anything else is taken as its text.
   */
  public Table row(Object... cells) {
    if (cells.length != columns.size()) {
      throw new IllegalArgumentException(cells.length + " cells for the columns " + columns);
    }
    List<Object> row = new ArrayList<>(Arrays.asList(cells));
    row.replaceAll(Table::typed);
    rows.add(row);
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

  /** The table as it is now. A very long one is shown in part, and exported whole. */
  public Figure figure() {
    return figure(MAX_ROWS_SHOWN);
  }

  /** This table as it is shown, and another, made for programs to read, as it is saved. */
  public Figure figureSavedAs(Table data) {
    return figure().savedAs(data.figure());
  }

  /** A bar for each row, in a panel for each column of numbers that is named. */
  public Chart bars(String labels, String... values) {
    if (values.length == 0) {
      throw new IllegalArgumentException("name a column of numbers after that of the labels");
    }
    Chart chart = Chart.titled(title);
    for (String name : values) {
      List<Plot.Bar> bars = new ArrayList<>();
      forEachNumber(name, labels, (label, value) -> bars.add(Plot.Bar.of(label, value)));
      chart = chart.with(new Plot.Bars(name, bars));
    }
    return chart;
  }

  /** How many rows have each value of a column of numbers. */
  public Chart histogram(String values) {
    List<Double> all = new ArrayList<>();
    forEachNumber(values, values, (unused, value) -> all.add(value));
    return Chart.titled(title).withHistograms(values, "rows", Map.of("", all));
  }

  /** A histogram for each value of another column, all with the same axes. */
  public Chart histogram(String values, String by) {
    Map<String, List<Double>> groups = new LinkedHashMap<>();
    forEachNumber(
        values,
        by,
        (group, value) -> groups.computeIfAbsent(group, unused -> new ArrayList<>()).add(value));
    return Chart.titled(title).withHistograms(values, "rows", groups);
  }

  /** Rows in which the number is missing are passed over. */
  private void forEachNumber(String numbers, String labels, BiConsumer<String, Double> action) {
    int number = index(numbers);
    int label = index(labels);
    for (List<Object> row : rows) {
      Object cell = row.get(number);
      if (cell instanceof Number value && Double.isFinite(value.doubleValue())) {
        action.accept(text(row.get(label)), value.doubleValue());
      } else if (!cell.equals(MISSING)) {
        throw new IllegalArgumentException(
            "the column '" + numbers + "' holds '" + text(cell) + "', which is no finite number");
      }
    }
  }

  private int index(String column) {
    if (!columns.contains(column)) {
      throw new IllegalArgumentException("there is no column '" + column + "' in " + columns);
    }
    return columns.indexOf(column);
  }

  Figure figure(int maxRows) {
    Table now = new Table(title, columns);
    now.rows.addAll(rows);
    now.notes.addAll(notes);
    now.rightAligned.addAll(rightAligned);
    return new Figure(
        new Figure.Forms(
            () -> now.aligned(now.firstRows(maxRows)),
            () -> now.html(now.firstRows(maxRows)),
            null),
        Map.of(".csv", now::csv, ".json", now::json));
  }

  private List<String> footer(int shown) {
    List<String> footer = new ArrayList<>(notes);
    if (shown < rows.size()) {
      footer.add("Showing the first " + shown + " of " + rows.size() + " rows.");
    }
    return footer;
  }

  private List<List<String>> firstRows(int maxRows) {
    List<List<String>> shown = new ArrayList<>();
    int[] widths = new int[columns.size()];
    for (List<Object> row : rows.subList(0, Math.min(rows.size(), maxRows))) {
      Interrupts.poll();
      List<String> cells = new ArrayList<>(widths.length);
      long width = 0;
      for (int column = 0; column < widths.length; column++) {
        cells.add(Columns.shorten(text(row.get(column)), MAX_CELL_COLUMNS));
        widths[column] = Math.max(widths[column], cells.get(column).length());
        width += widths[column];
      }
      if (width * shown.size() > MAX_CHARS_SHOWN) {
        break;
      }
      shown.add(cells);
    }
    return shown;
  }

  private static Object typed(Object cell) {
    if (cell instanceof Optional<?> optional) {
      return optional.map(Table::typed).orElse(MISSING);
    }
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
    if (cell instanceof BigDecimal decimal) {
      return decimal.toPlainString();
    }
    return cell.equals(MISSING) ? "" : cell.toString();
  }

  /** Programs read {@code true} as a truth value, and {@code yes} as text. */
  private static String field(Object cell) {
    return Escape.csv(cell instanceof Boolean ? cell.toString() : text(cell));
  }

  private boolean isNumeric(int column) {
    return rightAligned.contains(columns.get(column))
        || rows.stream().limit(MAX_ROWS_SHOWN).anyMatch(row -> row.get(column) instanceof Number);
  }

  private String aligned(List<List<String>> shown) {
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
        lines.get(r).append(numeric ? padding : cell).append(numeric ? cell : padding).append("  ");
      }
    }
    return Stream.of(title.isEmpty() ? List.of() : List.of(title), lines, footer(shown.size()))
        .flatMap(List::stream)
        .map(line -> Escape.visible(line.toString()).stripTrailing())
        .collect(joining("\n"));
  }

  private String html(List<List<String>> shown) {
    List<TableHtml.Column> described =
        IntStream.range(0, columns.size())
            .mapToObj(column -> new TableHtml.Column(columns.get(column), isNumeric(column)))
            .toList();
    return Html.output(
        List.of(
            Html.paragraph(title),
            TableHtml.of(described, shown),
            footer(shown.size()).stream().map(Html::paragraph).collect(joining())));
  }

  private String csv() {
    return Stream.<List<?>>concat(Stream.of(columns), rows.stream())
        .map(row -> row.stream().map(Table::field).collect(joining(",", "", "\n")))
        .collect(joining());
  }

  private String json() {
    JsonArray objects = new JsonArray();
    for (List<Object> row : rows) {
      JsonObject object = new JsonObject();
      for (int i = 0; i < columns.size(); i++) {
        Object cell = row.get(i);
        object.add(
            columns.get(i), cell.equals(MISSING) ? JsonNull.INSTANCE : JSON.toJsonTree(cell));
      }
      objects.add(object);
    }
    return JSON.toJson(objects) + "\n";
  }
}
