package dev.philab.kernel.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.philab.kernel.file.OutputFile;
import dev.philab.kernel.jupyter.TestClient;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code philab opt} as a shell sees it, with streams and files that fail. */
@EnabledOnOs(OS.LINUX)
class OptProcessTest {
  private static final String MODULE =
      "@text = global [9000 x i8] c\""
          + "x".repeat(9000)
          + "\"\n\ndefine void @f() {\n  ret void\n}\n";

  @TempDir Path folder;

  private record Ended(int status, String output) {}

  @BeforeEach
  void writeInput() throws IOException {
    Files.writeString(folder.resolve("in.ll"), MODULE);
  }

  /** In the script, {@code "$@"} is the command up to its flags. */
  private Ended shell(String script) throws IOException, InterruptedException {
    ProcessBuilder command = TestClient.javaCommand(Main.class.getName(), "opt", "in.ll");
    command.command().addAll(0, List.of("sh", "-c", script, "sh"));
    command.environment().put("LC_ALL", "C");
    Process process = command.directory(folder.toFile()).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    return new Ended(process.waitFor(), output);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          -S >/dev/full   | cannot write to standard output: No space left
          -S >&-          | cannot write to standard output
          -S -o /dev/full | cannot write '/dev/full': No space left
          --help >/dev/full | cannot write all of the output
          -disable-output '-passes=print<memoryssa>' 2>/dev/full | ''
          """)
  void outputThatIsLostIsAFailure(String rest, String complaint) throws Exception {
    Ended ended = shell("\"$@\" " + rest);
    assertThat(ended.status).isOne();
    assertThat(ended.output).contains(complaint);
  }

  @Test
  void aWriteThatFailsHalfwayLeavesTheOldFileAndNothingElse() throws Exception {
    Ended ended = shell("ulimit -f 4; \"$@\" -S -o in.ll");
    assertThat(ended).isEqualTo(new Ended(1, "philab: cannot write 'in.ll': File too large\n"));
    assertThat(folder.resolve("in.ll")).hasContent(MODULE);
    assertThat(folder.toFile().list()).containsExactly("in.ll");
  }

  /** Ends the program in the middle of a write, in the way that a signal does. */
  static final class Stopped {
    public static void main(String[] arguments) throws IOException {
      OutputFile.at(Path.of(arguments[0])).write(out -> System.exit(130));
    }
  }

  @Test
  void aWriteThatIsStoppedLeavesTheOldFileAndNothingElse() throws Exception {
    Path file = folder.resolve("in.ll");
    Process process = TestClient.javaCommand(Stopped.class.getName(), file.toString()).start();

    assertThat(process.waitFor()).isEqualTo(130);
    assertThat(file).hasContent(MODULE);
    assertThat(folder.toFile().list()).containsExactly("in.ll");
  }

  @Test
  void optIsGivenAllFunctionsAtOnceAndAFailureNamesItsFunction() throws Exception {
    Files.writeString(
        folder.resolve("in.ll"),
        """
        define i32 @f(i32 %0) {
          %2 = add i32 %0, 1
          ret i32 %2
        }
        define i32 @g(i32 %0) {
          %2 = add i32 %0, 2
          ret i32 %2
        }
        """);
    Files.writeString(
        folder.resolve("opt"),
        """
        #!/bin/sh
        case "$*" in
          --version) exec echo 'LLVM version 22.1.0' ;;
          -print-passes) exec printf 'Function passes:\\n  gvn\\n  sccp\\n' ;;
        esac
        text=$(cat)
        case "$* $text" in
          *sccp*', 2'*) echo 'no twos' >&2; exit 1 ;;
          *gvn*define*) echo call >>calls ;;
        esac
        echo "$text" | sed s/add/sub/
        """);
    String opt = "chmod +x opt; PHILAB_OPT=$PWD/opt \"$@\" -S ";

    assertThat(shell(opt + "'-passes=llvm<gvn>'").output)
        .containsSubsequence("%2 = sub i32 %0, 1", "%2 = sub i32 %0, 2");
    assertThat(folder.resolve("calls")).hasContent("call");
    Ended failed = shell(opt + "'-passes=llvm<sccp>'");
    assertThat(failed.status).isOne();
    assertThat(failed.output).startsWith("philab opt: @g: ").contains("no twos");
  }

  @Test
  void theInputMayBeAPipe() throws Exception {
    String script = "mv in.ll text; mkfifo in.ll; cat text >in.ll & \"$@\" -S";

    assertThat(shell(script)).isEqualTo(new Ended(0, MODULE));
  }

  @Test
  void descriptorsAndPipesAreWrittenAndNotReplaced() throws Exception {
    String script =
        """
        { echo first; "$@" -S -o /dev/stdout; echo last; } >log
        "$@" -S -o /dev/fd/7 7>>log
        mkfifo pipe; cat pipe >>log & "$@" -S -o pipe; wait; test -p pipe""";
    assertThat(shell(script)).isEqualTo(new Ended(0, ""));
    assertThat(folder.resolve("log")).hasContent("first\n" + MODULE + "last\n" + MODULE + MODULE);
  }
}
