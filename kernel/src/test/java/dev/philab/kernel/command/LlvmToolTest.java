package dev.philab.kernel.command;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LlvmToolTest {
  private static final String ANSWER = "echo 'define i32 @f() { ret i32 42 }'";

  @TempDir private Path folder;
  private final Notebook notebook = new Notebook();

  @Test
  void clangGetsTheCellWithItsLineNumbersAndFlagsAsTyped() throws IOException {
    Path clang = script("clang", "printf '[%s]' \"$@\" >&2; grep -n int >&2; " + ANSWER);
    assertThat(notebook.run("%%c mine --tool " + clang + " -- -O1 '-DA=$HOME; b' *\nint f();"))
        .contains("[-O0]", "[-O1][-DA=$HOME; b][*][-o][-][-]", "2:int f();", "as 'mine'");
    assertThat(notebook.run("%%c --tool " + clang + " -- -g\nint f();")).doesNotContain(", as '");
  }

  @Test
  void optGetsTheModuleAndItsResultIsASnapshot() throws IOException {
    Path opt = script("opt", "printf '[%s]' \"$@\" >&2; sed 's/add i32 40, 2/add i32 1, 2/'");
    notebook.run("%%ir\ndefine i32 @f() {\n  %x = add i32 40, 2\n  ret i32 %x\n}");
    assertThat(notebook.run("%llvm default<O2> --as theirs --tool " + opt + " -- -stats"))
        .contains("[-S][-passes=default<O2>][-stats]", "+  %x = add i32 1, 2");
    assertThat(notebook.run("%run --from theirs")).contains("= 3");
  }

  @Test
  void aFailureShowsTheToolsOwnWordsAndKeepsNothing() throws IOException {
    Path clang = script("clang", ANSWER + "; echo '<stdin>:2:1: error: no' >&2; exit 3");
    assertThat(notebook.error("%%c --tool " + clang + "\nint"))
        .isEqualTo("ToolError: " + clang + " failed with status 3\n<stdin>:2:1: error: no");
    assertThat(notebook.error("%ir")).contains("there is no IR yet");
  }

  @Test
  void aToolThatDoesNotEndIsStopped() throws IOException {
    Path clang = script("clang", "sleep 600");
    assertThat(notebook.error("%%c --timeout 1 --tool " + clang + "\nint"))
        .startsWith("ToolError: clang was stopped after 1 second");
  }

  @Test
  void pathOffersOurOwnVersionThenThePlainNameThenTheLatest() throws IOException {
    ToolSearch search = new ToolSearch(Map.of("PATH", folder.resolve("none") + ":" + folder));
    for (String better : List.of("opt-9", "opt-19", "opt", "opt-22")) {
      assertThat(script(better, "")).isEqualTo(search.find("opt", null));
    }
  }

  @Test
  void theOptionWinsOverTheSettingAndThatOverPath() throws IOException {
    Path set = script("set", "");
    Path plain = script("opt", "");
    ToolSearch search = new ToolSearch(Map.of("PATH", folder.toString(), "PHILAB_OPT", "set"));
    assertThat(search.find("opt", null)).isEqualTo(set);
    assertThat(search.find("opt", plain.toString())).isEqualTo(plain);
    assertThatThrownBy(() -> search.find("opt", "typo"))
        .hasMessageContaining("--tool names 'typo'");
  }

  @Test
  void anAbsentToolGetsAdviceOnInstallingIt() {
    assertThatThrownBy(() -> new ToolSearch(Map.of()).find("clang", null))
        .hasMessageContainingAll("there is no clang", "apt install", "PHILAB_CLANG");
  }

  private Path script(String name, String body) throws IOException {
    Path file = Files.writeString(folder.resolve(name), "#!/bin/sh\n" + body + "\n");
    assertThat(file.toFile().setExecutable(true)).isTrue();
    return file;
  }
}
