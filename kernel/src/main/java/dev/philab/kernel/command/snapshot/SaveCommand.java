package dev.philab.kernel.command.snapshot;

import dev.philab.experiment.Extraction;
import dev.philab.ir.IrModule;
import dev.philab.kernel.command.Errors;
import dev.philab.kernel.command.Magic;
import dev.philab.kernel.command.Session;
import dev.philab.kernel.command.UserFiles;
import dev.philab.kernel.file.FileContent;
import dev.philab.kernel.view.Prose;
import dev.philab.text.IrParser;
import dev.philab.text.IrWriter;
import dev.philab.text.SyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "%save",
    header = "Writes the module to a .ll file.",
    description =
        """
        The file is replaced whole or not at all, and keeps its permissions.
        Only a file that is named .ll, is empty or holds LLVM assembly is replaced.
        With --fn, the other functions are written as declarations.""",
    footer = "%save result.ll")
final class SaveCommand extends Magic {
  @Parameters(paramLabel = "FILE", description = "Where to write. ~ is your home folder.")
  private String file;

  @Option(names = "--quiet", description = "Does not say what was written.")
  private boolean quiet;

  @Override
  public void run(Session session) {
    IrModule module =
        fn == null ? session.module() : Extraction.of(session.module(), session.function());
    requireReplaceable(UserFiles.checkWritable(file).target());
    AtomicLong lines = new AtomicLong();
    Consumer<String> counter = piece -> lines.addAndGet(lineCount(piece));
    UserFiles.write(
        file, FileContent.printedBy(out -> IrWriter.write(module, out.andThen(counter))));
    if (!quiet) {
      session.say(
          "Wrote %s: %s, %s."
              .formatted(
                  file,
                  Prose.count(module.definitions().size(), "function"),
                  Prose.count(lines.get(), "line")));
      if (!session.snapshot().findings(session.functions()).isEmpty()) {
        session.say("The IR is not valid, so LLVM will refuse it; %verify shows why.");
      }
    }
  }

  /** Like {@code text.lines().count()} for a text that ends in a newline, but copies no line. */
  private static long lineCount(String text) {
    long lines = 0;
    for (int at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) {
      lines++;
    }
    for (int at = text.indexOf('\r'); at >= 0; at = text.indexOf('\r', at + 1)) {
      lines += text.startsWith("\n", at + 1) ? 0 : 1;
    }
    return lines;
  }

  private void requireReplaceable(Path old) {
    if (Files.exists(old)
        && !old.toString().toLowerCase(Locale.ROOT).endsWith(".ll")
        && !isIrOrEmpty(old)) {
      throw Errors.file(
          "cannot write '%s': %s exists and is not LLVM assembly; choose a name that ends in .ll"
              .formatted(file, old));
    }
  }

  /** A file of nothing but lines that start with a semicolon can be read too, and is no IR. */
  private static boolean isIrOrEmpty(Path old) {
    try {
      String text = UserFiles.read(old.toString());
      return text.isBlank() || !IrParser.parse(text).globals().isEmpty();
    } catch (SyntaxException e) {
      return false;
    }
  }
}
