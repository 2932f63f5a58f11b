package dev.philab.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.philab.ir.IrModule;
import java.util.List;
import org.junit.jupiter.api.Test;

class PastedTextTest {
  private static final String PATCH =
      """
      Fix a crash

      - It was a use after free.
      diff --git a/lib/Pass.cpp b/lib/Pass.cpp
      --- a/lib/Pass.cpp
      +++ b/lib/Pass.cpp
      @@ -1 +1 @@
      -  erase(I);
      +  Dead.push_back(I);
      diff --git a/test/crash.ll b/test/crash.ll
      --- a/test/crash.ll
      +++ b/test/crash.ll
      @@ -8,2 +8,6 @@ define void @old() {
         ret void
       }
      +
      +define i8 @added() {
      +  ret i8 1
      +}
      """;

  @Test
  void aPatchIsReadAsTheLinesThatItAddsToTests() {
    ParsedModule parsed = IrParser.read(PATCH);
    assertThat(parsed.module().definitions()).map(Object::toString).containsExactly("@added");
    assertThat(parsed.notes())
        .containsExactly("This is a diff; only the lines that it adds were read.");
  }

  @Test
  void anErrorPointsIntoThePatch() {
    assertThatThrownBy(() -> IrParser.read(PATCH.replace("ret i8 1", "ret i8 %x")))
        .hasMessageContaining("18:11");
  }

  @Test
  void linesAddedWithinAFunctionAreReadWithTheirContext() {
    IrModule module = IrParser.parse(" define void @f() {\n+  %x = add i8 1, 2\n   ret void\n }");
    assertThat(module.function("f").instructions()).hasSize(2);
  }

  @Test
  void aDiffThatRemovesIrIsRefused() {
    assertThatThrownBy(() -> IrParser.read(PATCH.replace("   ret void", "-  ret void")))
        .hasMessageContaining("a diff that removes lines");
  }

  @Test
  void coloursAreDropped() {
    String coloured = "\u001B[1;32m+define void @f() {\u001B[m\n^[[32m+  ret void^[[0m\n+}";
    assertThat(IrParser.parse(coloured).definitions()).hasSize(1);
  }

  @Test
  void eachSpellingOfTheEscapeIsFoundByItself() {
    for (String escape : List.of("\u001B", "\u241B", "^[", "ESC")) {
      assertThat(TerminalColours.strip(escape + "[1;32m[[2 x i8]")).isEqualTo("[[2 x i8]");
    }
  }

  @Test
  void irThatOnlyLooksLikeAPasteIsLeftAsItIs() {
    IrModule module = IrParser.parse("@s = constant [6 x i8] c\"ESC[0m\"\n@n = global i8\n-1");
    assertThat(IrPrinter.of(module).print()).contains("ESC[0m", "i8 -1");
  }

  @Test
  void aFunctionThatAHunkCutsIsRefused() {
    String head = "@@ -1,2 +1,3 @@\n define void @f(ptr %p) {\n+  store i8 1, ptr %p\n";
    String tail = "@@ -9,2 +10,3 @@\n+  store i8 2, ptr %p\n   ret void\n }\n";
    assertThatThrownBy(() -> IrParser.read(head + tail))
        .hasMessageContaining("4:1: lines of a function are missing");
    String allAdded = (head + tail).replace("\n ", "\n+");
    for (String diff : new String[] {head, tail, allAdded}) {
      assertThatThrownBy(() -> IrParser.read(diff)).hasMessageContaining("are missing");
    }
  }

  @Test
  void hunksMayEndBetweenFunctions() {
    String hunk = "@@ -1,3 +1,4 @@\n define void @f() {\n+  %x = add i8 1, 2\n   ret void\n }\n";
    assertThat(IrParser.parse(hunk + hunk.replace("@f", "@g")).definitions()).hasSize(2);
    assertThat(IrParser.parse(PATCH + " define void @next() {\n").definitions()).hasSize(1);
  }

  @Test
  void addedLinesKeepTheTargetOfTheirOwnFile() {
    String target = "@@ -1 +1,2 @@\n target datalayout = \"E\"\n";
    String own = PATCH.replace("@@ -8,2", target + "@@ -8,2");
    assertThat(IrPrinter.of(IrParser.parse(own)).print()).contains("datalayout = \"E\"", "@added");
    String other = PATCH + "+++ b/test/other.ll\n" + target + "+; A comment\n";
    assertThat(IrPrinter.of(IrParser.parse(other)).print()).doesNotContain("datalayout");
  }
}
