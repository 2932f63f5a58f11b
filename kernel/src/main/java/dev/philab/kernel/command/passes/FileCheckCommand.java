package dev.philab.kernel.command.passes;

import dev.philab.ir.Attribute;
import dev.philab.ir.Function;
import dev.philab.ir.IrModule;
import dev.philab.kernel.cell.CellException;
import dev.philab.kernel.command.Errors;
import dev.philab.kernel.command.LlvmTool;
import dev.philab.kernel.command.Magic;
import dev.philab.kernel.command.Session;
import dev.philab.text.IrPrinter;
import dev.philab.text.TerminalColours;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "%%filecheck",
    header = "Runs your FileCheck on the module, with the CHECK lines below it.",
    description =
        "The cell fails if they do not match. Values are numbered as opt would print them. With"
            + " --fn, FileCheck gets only that function.",
    footer =
        """
        %%filecheck --from promoted
        ; CHECK-LABEL: define
        ; CHECK-NOT: alloca\
        """)
final class FileCheckCommand extends Magic {
  /** FileCheck ends with 2 if it cannot use its flags or the CHECK lines. */
  private static final int MISMATCH = 1;

  /** A comment that a diff removes, alone or after code, is no longer part of its test. */
  private static final Pattern REMOVED = Pattern.compile("^\\h*-.*;.*", Pattern.MULTILINE);

  private static final Pattern PREFIXES =
      Pattern.compile("-check-prefix(?:es)?[=\\h]+[\"']?([-\\w,]+)");
  private static final String DEFAULT_PREFIX = "CHECK";
  private static final String AFTER_PREFIX =
      "(-(NEXT|SAME|EMPTY|NOT|DAG|LABEL|COUNT-\\d+))?(\\{LITERAL\\})?:";

  @Parameters(paramLabel = "-- FLAG", description = "For FileCheck, such as --check-prefix=LICM.")
  private List<String> flags = List.of();

  @Mixin private LlvmTool fileCheck;

  @Override
  public void run(Session session) {
    if (!flags.equals(session.afterDashes())) {
      throw Errors.usage("put flags for FileCheck after --");
    }
    if (session.body().isBlank()) {
      throw Errors.usage(
          "there are no CHECK lines in this cell; put them on the lines after %%filecheck");
    }
    String checks = REMOVED.matcher(TerminalColours.strip(session.body())).replaceAll("");
    LlvmTool.Result result = check(checks + "\n", printed(session));
    if (result.status() == MISMATCH && result.said().contains("cell:")) {
      throw new CellException(
          "CheckFailed", "the CHECK lines do not match" + LlvmTool.head(result.said()));
    }
    session.print(result.orFail(session, ""));
    session.say("FileCheck passes on " + (fn == null ? "the module" : session.function()) + ".");
    List<String> unchecked = uncheckedPrefixes(checks);
    if (!unchecked.isEmpty()) {
      session.say(
          "The lines of %s were not checked, as RUN lines are not run; choose prefixes with -- --check-prefixes=..."
              .formatted(String.join(", ", unchecked)));
    }
  }

  /** Those that the RUN lines use and the flags do not, if the cell has lines for them. */
  private List<String> uncheckedPrefixes(String checks) {
    List<String> given = prefixesIn(String.join(" ", flags)).toList();
    List<String> checked = given.isEmpty() ? List.of(DEFAULT_PREFIX) : given;
    return checks
        .lines()
        .filter(line -> line.contains("RUN:"))
        .flatMap(line -> Stream.concat(Stream.of(DEFAULT_PREFIX), prefixesIn(line)))
        .distinct()
        .filter(prefix -> !checked.contains(prefix))
        .filter(
            prefix -> Pattern.compile("(?<![-\\w])" + prefix + AFTER_PREFIX).matcher(checks).find())
        .toList();
  }

  private static Stream<String> prefixesIn(String command) {
    return PREFIXES
        .matcher(command)
        .results()
        .flatMap(match -> Stream.of(match.group(1).split(",", -1)))
        .filter(prefix -> !prefix.isEmpty());
  }

  private String printed(Session session) {
    IrModule module = session.module().copy();
    session.functions().forEach(function -> module.edit(function).renumber());
    IrPrinter printer = IrPrinter.withAlignments(module);
    String text = fn == null ? printer.print() : printer.print(module.edit(session.function()));
    Map<String, String> comments = new HashMap<>();
    module.functions().forEach(each -> comments.put(printer.header(each), attributeComment(each)));
    return text.lines()
        .map(line -> comments.getOrDefault(line.replaceFirst(" \\{$", ""), "") + line + "\n")
        .collect(Collectors.joining());
  }

  /** The line that opt prints above a function, and that tests of inferred attributes check. */
  private static String attributeComment(Function function) {
    String attributes =
        function.header().attributes().function().all().stream()
            .filter(attribute -> !attribute.name().startsWith("\""))
            .map(Attribute::toString)
            .collect(Collectors.joining(" "));
    return attributes.isEmpty() ? "" : "; Function Attrs: " + attributes + "\n";
  }

  private LlvmTool.Result check(String checks, String module) {
    try {
      Path file = Files.createTempFile("philab", ".check");
      try {
        Files.writeString(file, checks);
        List<String> arguments = Stream.concat(Stream.of(file.toString()), flags.stream()).toList();
        LlvmTool.Result ran = fileCheck.run("FileCheck", arguments, module);
        String said = ran.said().replace(file.toString(), "cell").replace("<stdin>", "module");
        return new LlvmTool.Result(ran.program(), ran.status(), ran.output(), said);
      } finally {
        Files.deleteIfExists(file);
      }
    } catch (IOException e) {
      throw Errors.tool("cannot write the CHECK lines for FileCheck: " + e.getMessage());
    }
  }
}
