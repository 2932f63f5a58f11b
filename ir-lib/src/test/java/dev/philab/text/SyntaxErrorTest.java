package dev.philab.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SyntaxErrorTest {
  private static Diagnostic failureOf(String text) {
    return catchThrowableOfType(SyntaxException.class, () -> IrParser.parse(text)).diagnostic();
  }

  @Test
  void givesLineColumnTextCaretAndCause() {
    String text = "define i32 @f(i32 %count) {\r\n\t%x = add i32 %cuont, 1\r\n\tret i32 %x\r\n}";

    assertThat(failureOf(text).render("f.ll"))
        .isEqualTo(
            """
            f.ll:2:15: @f has no value %cuont; did you mean '%count'?
             %x = add i32 %cuont, 1
                          ^\
            """);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          %x = laod i32, ptr %p              |  6 | did you mean 'load'
          %x = add i64 %n, 1                 | 14 | %n has the type i32, but i64 is expected
          %n = add i32 1, 1                  |  1 | %n is defined twice
          %x = add i32 %n, i32 1             | 18 | the type is written once
          %x = load i32* %p                  | 16 | must come before the pointer
          %x = store i32 1, ptr %p           |  1 | gives no value to name
          store float 1, ptr %p              | 13 | write 1.0
          store float 0x3FB999999999999A, ptr %p | 13 | the nearest is 0x3FB99999A0000000
          store i32 1, ptr %p, align 3       | 28 | power of two
          %x = udiv nsw i32 1, 1             | 11 | 'nsw' does not apply to 'udiv'
          br label %nowhere                  | 10 | has no block %nowhere
          br label %n                        | 10 | but label is expected
          %0 = add i32 1, 1                  |  1 | must be %1 or more
          %x = alloca %struct.point          | 13 | no '%struct.point = type' defines one
          %x = extractvalue { i8 } undef, 1  |  6 | has no member 1
          store [2 x i8] [i8 1], ptr %p      | 16 | more than these 1 members
          store i64 udiv (i64 1, i64 1), ptr %p | 11 | no constant 'udiv'
          %x = alloca [2 x x86_amx]          | 18 | an array cannot hold an x86_amx
          %x = alloca i9999999               | 13 | from 1 to 8388608 bits
          call void @g() memory(readonly)    | 23 | memory takes none, read, write
          call void @g() memory(argmem)      | 23 | such as 'argmem: read'
          call void @g(ptr captures(no) %p)  | 27 | captures takes none
          call void @g(ptr dereferenceable(0) %p) | 34 | a number of bytes above 0
          ~#dbg_value(i32 %n, !{}, !{})~     |  1 | needs 4 arguments
          ret void // done                   | 10 | starts with ';'
          """)
  void namesTheCauseInABody(String line, int column, String cause) {
    Diagnostic failure = failureOf("define void @f(ptr %p, i32 %n) {\n" + line + "\nret void\n}");

    assertThat(failure.cause()).contains(cause);
    assertThat(failure.line()).isEqualTo(2);
    assertThat(failure.column()).isEqualTo(column);
  }

  @Test
  void saysWhatWasPastedInstead() {
    byte[] bitcode = {'B', 'C', (byte) 0xC0, (byte) 0xDE, 0x35, 0x14, 0, 0};
    String ir = "define void @f() {\n  ret void\n}\n";
    Map<String, String> advice =
        Map.of(
            new String(bitcode, StandardCharsets.UTF_8),
            "llvm-dis",
            new String(ir.getBytes(StandardCharsets.UTF_16), StandardCharsets.UTF_8),
            "UTF-16",
            "#include <stdio.h>\nint main(void) { return 0; }",
            "C or C++ source",
            "int square(int n) {\n  return n * n;\n}",
            "C or C++ source",
            "@@ -1,2 +1,2 @@\n-  %x = add i32 1, 2\n+  %x = add i32 1, 3",
            "a diff",
            "define i32 @square(int)(i32 %n) {\n  ret i32 %n\n}",
            "Demangle identifiers",
            "square:\n  pushq %rbp\n  movq %rsp, %rbp",
            "machine assembly",
            "```llvm\n" + ir + "```",
            "Markdown",
            "%x = add i32 1, 2",
            "must be inside 'define");

    advice.forEach((text, expected) -> assertThat(failureOf(text).cause()).contains(expected));
    assertThat(failureOf("\u001B[1" + ir).cause()).contains("colour code");
  }

  @Test
  void refusesWhatWouldOverflowTheStack() {
    assertThat(
            failureOf("@x = external global " + "[1 x ".repeat(9000) + "i8" + "]".repeat(9000))
                .cause())
        .contains("nested more than");
    assertThat(failureOf("%a = type { %b }\n%b = type { %a }").cause()).contains("contains itself");
  }

  @Property(seed = "7", tries = 500)
  void aDamagedTextIsReadOrRefusedWithAPlace(@ForAll long seed) {
    String text =
        """
        %s = type { i32, ptr }
        @g = global %s { i32 1, ptr blockaddress(@f, %loop) }, align 4
        define i32 @f(ptr noundef %p) #0 {
        entry:
          br label %loop
        loop:
          %i = phi i32 [ 0, %entry ], [ %j, %loop ]
          %j = call i32 (ptr, ...) @h(ptr getelementptr (%s, ptr @g, i32 0, i32 1)), !k !0
          switch i32 %j, label %loop [ i32 1, label %0 ]
          ret i32 %i
        }
        attributes #0 = { memory(none) "a"="b" }
        !0 = !{!0, !DILocation(line: 1), float 1.0}
        """;
    Random random = new Random(seed);
    int from = random.nextInt(text.length());
    int to = Math.min(text.length(), from + random.nextInt(random.nextBoolean() ? 8 : 400));
    String damaged = text.substring(0, from) + text.substring(to);

    try {
      String printed = IrPrinter.of(IrParser.parse(damaged)).print();
      assertThat(IrParser.parse(printed).globals())
          .hasSameSizeAs(IrParser.parse(damaged).globals());
    } catch (SyntaxException refusal) {
      assertThat(damaged).contains(refusal.diagnostic().lineText());
    }
  }

  @Test
  void refusesALinkageThatDoesNotFitTheFunction() {
    assertThat(failureOf("declare internal void @f()").cause())
        .isEqualTo("a function's declaration cannot be internal");
    assertThat(failureOf("define extern_weak void @f() { ret void }").column()).isEqualTo(8);
  }

  @Test
  void refusesAnAliasOfSomethingMissingSinceNoDeclarationWouldDo() {
    assertThat(failureOf("@a = alias i8, getelementptr (i8, ptr @b, i64 1)").cause())
        .isEqualTo("an alias or ifunc leads to @b, so it must be defined");
  }
}
