package dev.philab.verify;

import static org.assertj.core.api.Assertions.assertThat;

import dev.philab.text.IrParser;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A body is written short: {@code entry()} calls that intrinsic, and {@code [%t]} is a bundle. */
class ConvergenceRulesTest {
  private static List<String> causes(String body) {
    String text =
        """
        declare void @together() convergent
        declare void @plain()
        define void @f(i1 %%c) convergent {
          %s
          ret void
        }
        """
            .formatted(
                body.replaceAll(
                        "(entry|anchor|loop)\\(\\)",
                        "call token @llvm.experimental.convergence.$1()")
                    .replaceAll("(together|plain)\\(\\)", "call void @$1()")
                    .replaceAll("\\[(.*?)]", "[\"convergencectrl\"(token $1)]"));
    return Verifier.verify(IrParser.parse(text)).stream().map(Fault::cause).toList();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          %a = entry() %b = loop() [%a] | must come before the other convergent calls
          %a = anchor() %b = entry() | must come before the other convergent calls
          %a = loop() | needs a convergencectrl bundle
          %a = entry() %b = anchor() [%a] | cannot have a convergencectrl bundle
          br label %n n: %a = entry() | in the entry block of a convergent function
          %a = entry() together() | this convergent call needs a convergencectrl bundle
          together() [none] | one token from a convergence intrinsic
          %a = entry() %b = anchor() together() [%a] together() [%b] | regions must nest
          %a = entry() %b = anchor() br i1 %c, label %l, label %j l: together() [%a] br label %j j: together() [%b] | regions must nest
          %a = entry() br label %h h: together() [%a] br i1 %c, label %h, label %x x: | is made outside the cycle at %h
          %a = entry() br label %h h: br label %l l: %b = loop() [%a] br i1 %c, label %h, label %x x: | must dominate all of that
          %a = entry() br i1 %c, label %h, label %l h: %b = loop() [%a] br label %l l: br i1 %c, label %h, label %x x: | must dominate all of that
          """)
  void aMisplacedTokenIsOneFault(String body, String cause) {
    assertThat(causes(body)).singleElement().asString().contains(cause);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "together()",
        "%a = entry() plain() plain() [%a]",
        "%a = entry() %b = anchor() together() [%b] together() [%a]",
        "%a = entry() %b = anchor() br i1 %c, label %l, label %r l: together() [%a] br label %j r: together() [%b] br label %j j: together() [%a]",
        "%a = entry() br label %h h: plain() %b = loop() [%a] together() [%b] br i1 %c, label %h, label %x x: together() [%b]"
      })
  void nestedRegionsAreValid(String body) {
    assertThat(causes(body)).isEmpty();
  }
}
