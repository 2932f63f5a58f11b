package dev.philab.kernel.view.markup;

import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class LineTest {
  @Test
  void highlightsByTheLookOfTokens() {
    assertThat(Line.code("%add = call i32 @\"a;b\"(i32 -1) ; why").spans())
        .containsExactly(
            new Span("%add", Ink.PLAIN),
            new Span(" = ", Ink.PLAIN),
            new Span("call ", Ink.OPCODE),
            new Span("i32 ", Ink.TYPE),
            new Span("@\"a;b\"", Ink.GLOBAL),
            new Span("(", Ink.PLAIN),
            new Span("i32 ", Ink.TYPE),
            new Span("-1", Ink.CONSTANT),
            new Span(") ", Ink.PLAIN),
            new Span("; why", Ink.COMMENT));
  }

  @Test
  void numbersStringsAndLabelsAreWholeTokens() {
    assertThat(Line.code("tail call 1.0e+10 c\"a b\" i in null \"open ;").spans())
        .containsExactly(
            new Span("tail call ", Ink.OPCODE),
            new Span("1.0e+10 c\"a b\" ", Ink.CONSTANT),
            new Span("i in ", Ink.PLAIN),
            new Span("null \"open ;", Ink.CONSTANT));
    assertThat(Line.code("\"a b\": % !7").spans())
        .containsExactly(
            new Span("\"a b\"", Ink.LABEL),
            new Span(": ", Ink.PLAIN),
            new Span("%", Ink.PLAIN),
            new Span(" ", Ink.PLAIN),
            new Span("!7", Ink.COMMENT));
  }

  @Property(tries = 300, seed = "1")
  void highlightingLosesNoText(@ForAll String text) {
    assertThat(Line.code(text).text()).isEqualTo(Escape.visible(text));
  }

  @Property(tries = 300, seed = "2")
  void wrappedRowsAreNeverTooWide(@ForAll String text) {
    assertThat(Line.code(text).wrapped(20, 3))
        .hasSizeBetween(1, 3)
        .allMatch(row -> Columns.of(row.text()) <= 20);
  }

  @Test
  void aPhiWrapsBetweenItsEntriesAndIsCutWhenTooLong() {
    Line phi = Line.code("%x = phi i32 [ 1, %a ], [ 2, %b ], [ 3, %c ], [ 4, %d ], [ 5, %e ]");

    assertThat(phi.wrapped(31, 2))
        .extracting(Line::text)
        .containsExactly("%x = phi i32 [ 1, %a ], ", "    [ 2, %b ], [ 3, %c ], …");
  }

  @Test
  void aMemoryPhiWrapsBetweenItsEntriesAndNotWithinANumber() {
    assertThat(Line.code("; 2 = MemoryPhi({%37,7},{%64,14})").wrapped(31, 2))
        .extracting(Line::text)
        .containsExactly("; 2 = MemoryPhi({%37,7},", "    {%64,14})");
  }

  @Test
  void wideCharactersFillTwoColumnsAndControlCharactersAreSpelt() {
    assertThat(Columns.of("a漢字")).isEqualTo(5);
    assertThat(Line.code("a\n\u202Eb").text()).isEqualTo("a\\0A\\E2\\80\\AEb");
  }
}
