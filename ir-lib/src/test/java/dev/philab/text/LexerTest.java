package dev.philab.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class LexerTest {
  /** Aa and BB have one hash, so they take each other's place among the recent lexemes. */
  private static final List<String> TOKENS =
      List.of(
          "%Aa",
          "%BB",
          "Aa",
          "BB",
          "Aa:",
          "%\"a ; b\"",
          "@0",
          "@\"?\"",
          "@\"\u03B1\"",
          "@\"\u03B2\"",
          "@\"\uD83D\uDE00\"",
          "-7",
          "1.5",
          "u0x1F",
          "!7",
          "!",
          "...",
          "(",
          "a.b:",
          "$c");

  private static final List<String> BLANKS =
      List.of(" ", "\n  ", "\r\n", " ; \uD83D\uDE00\n", " /* \" */ ", "\u00A0", "\n^1 = x\n");

  @Property(tries = 50, seed = "1")
  void eachTokenHasItsOwnTextAndOffset(@ForAll long seed) {
    Random random = new Random(seed);
    StringBuilder text = new StringBuilder();
    List<String> written = new ArrayList<>();
    List<Integer> offsets = new ArrayList<>();
    for (int left = random.nextInt(100); left >= 0; left--) {
      text.append(BLANKS.get(random.nextInt(BLANKS.size())));
      String token = left == 0 ? "" : TOKENS.get(random.nextInt(TOKENS.size()));
      written.add(token);
      offsets.add(text.length());
      text.append(token);
    }
    Lexer lexer = new Lexer(text.toString());
    for (int i = 0; i < written.size(); i++) {
      assertThat(lexer.get(i).text).isEqualTo(written.get(i));
      assertThat(lexer.start(i)).isEqualTo(offsets.get(i));
    }
    assertThat(lexer.get(written.size() - 1).kind).isEqualTo(TokenKind.END);
  }
}
