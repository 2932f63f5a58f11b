package dev.philab.kernel.view;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonParser;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TableTest {
  private final Figure table =
      new Table("Counts", "block", "phis", "rotated", "exits")
          .row("=cmd()", -3, true, List.of("a", "b"))
          .row("<script>\"", 120, false, List.of())
          .figure();

  @Test
  void textIsAlignedWithNumbersToTheRight() {
    assertThat(table.display().text())
        .isEqualTo(
            """
            Counts
            block      phis  rotated  exits
            =cmd()       -3  yes      a, b
            <script>"   120  no\
            """);
  }

  @Test
  void htmlKeepsNamesAsText() {
    assertThat(table.display().html()).contains("&lt;script&gt;").doesNotContain("<script");
  }

  @Test
  void csvDisarmsFormulasButNotNegativeNumbers() {
    assertThat(table.export("t.csv"))
        .isEqualTo(
            "block,phis,rotated,exits\n'=cmd(),-3,true,\"a, b\"\n\"<script>\"\"\",120,false,\n");
  }

  @Test
  void anEmptyOptionalIsAMissingValue() {
    Figure gaps = new Table("", "a", "b").row(Optional.empty(), Optional.of(2)).figure();
    assertThat(gaps.export(".csv")).isEqualTo("a,b\n,2\n");
    assertThat(JsonParser.parseString(gaps.export(".json")))
        .isEqualTo(JsonParser.parseString("[{a: null, b: 2}]"));
  }

  @Test
  void aFigureHasTheTableAsItWas() {
    Table growing = new Table("", "n").row(1);
    Figure early = growing.figure();
    growing.row(2).note("Later.");
    assertThat(early.display().text()).isEqualTo("n\n1");
    assertThat(early.export(".csv")).isEqualTo("n\n1\n");
  }

  @Test
  void jsonKeepsTypes() {
    assertThat(JsonParser.parseString(table.export("t.json")).getAsJsonArray().get(0))
        .isEqualTo(
            JsonParser.parseString("{block: '=cmd()', phis: -3, rotated: true, exits: [a, b]}"));
  }

  @Test
  void aLongTableScrollsAndAHugeOneIsShownInPartAndExportedWhole() {
    Table numbers = new Table("", "n");
    IntStream.range(0, 10_000).forEach(numbers::row);
    assertThat(numbers.figure().display().text()).hasLineCount(10_001).endsWith("9999");
    assertThat(numbers.figure().display().html()).contains("max-height", ">9999<");

    numbers.row(10_000);
    assertThat(numbers.figure().display().text()).endsWith("first 10000 of 10001 rows.");
    assertThat(numbers.figure().export("n.csv")).hasLineCount(10_002);
  }

  @Test
  void longRowsAreCutSooner() {
    Table wide = new Table("", "a", "b");
    IntStream.range(0, 10_000).forEach(i -> wide.row("x".repeat(400), "y".repeat(400)));

    assertThat(wide.figure().display().text()).endsWith("first 5001 of 10000 rows.");
  }

  @Test
  void aWideTableSaysOnceWhatAllRowsShareButOnlyInHtml() {
    Table wide = new Table("", "name", "a", "b", "c", "d", "e", "f", "g");
    wide.row("dse,licm", 1, 0, 1, 1, 1, 1, 7);
    assertThat(wide.figure().display().html()).doesNotContain("every row");

    wide.row("dse,licm", 2, 0, 2, 2, 2, 2, 7);
    assertThat(wide.figure().display().html())
        .contains("In every row: b 0, g 7.", ">a</th>", ">dse,<wbr>licm<")
        .doesNotContain(">b</th>", ">7</td>");
    assertThat(wide.figure().display().text()).startsWith("name      a  b  c");
  }
}
