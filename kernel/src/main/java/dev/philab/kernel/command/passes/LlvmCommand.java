package dev.philab.kernel.command.passes;

import dev.philab.ir.AttributeKind;
import dev.philab.ir.Function;
import dev.philab.ir.GlobalSymbol;
import dev.philab.ir.Instruction;
import dev.philab.ir.IrModule;
import dev.philab.ir.Opcode;
import dev.philab.kernel.cell.CellException;
import dev.philab.kernel.command.Change;
import dev.philab.kernel.command.Errors;
import dev.philab.kernel.command.LlvmTool;
import dev.philab.kernel.command.Session;
import dev.philab.kernel.command.SnapshotDiff;
import dev.philab.kernel.view.DiffView;
import dev.philab.kernel.view.Figure;
import dev.philab.kernel.view.PassHistory;
import dev.philab.kernel.view.Prose;
import dev.philab.kernel.workspace.Finding;
import dev.philab.kernel.workspace.Snapshot;
import dev.philab.llvm.OptPasses;
import dev.philab.text.IrWriter.Backport;
import dev.philab.text.ParsedModule;
import dev.philab.text.SyntaxException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "%llvm",
    header = "Runs a pipeline in your own opt, and shows what each pass changed.",
    description =
        "opt gets the whole module. --fn shows one function; in a large module, only that shows its"
            + " passes.",
    footer = "%llvm mem2reg,instcombine --from original --as theirs")
final class LlvmCommand extends Change {

  /** In a larger module, only a function that is asked for is followed pass by pass. */
  private static final int MAX_INSTRUCTIONS_WALKED = 500;

  /** Flags that would change the dumps of a walk, or be mistaken for them. */
  private static final Pattern DUMPING_FLAG = Pattern.compile("--?(print|filter)-.*");

  @Parameters(
      arity = "1..*",
      paramLabel = "PIPELINE",
      hideParamSyntax = true,
      description =
          "Passes of LLVM, which need no adaptors. Words after -- are further flags for opt.")
  private List<String> words;

  @Mixin private LlvmTool opt;

  private @Nullable OptPasses listed;

  /** Why the passes are not shown one by one, if that needs saying. */
  private @Nullable String whyNoWalk;

  @Override
  public void run(Session session) {
    List<String> flags = session.afterDashes();
    String pipeline =
        String.join("", words.subList(0, words.size() - flags.size())).replaceAll("\\s*,\\s*", ",");
    if (pipeline.isEmpty()) {
      throw Errors.usage("%llvm needs PIPELINE before --");
    }
    Snapshot before = session.snapshot();
    GlobalSymbol shown = fn == null ? null : session.function().symbol();
    OptVersion version = OptVersion.of(opt);
    Backport input = version.backport(before.module());
    List<String> arguments =
        Stream.concat(Stream.of("-S", "-passes=" + adapted(pipeline)), flags.stream()).toList();
    // The real run comes last, so that any files that opt writes are its own.
    boolean hasSteps = isShown() && !pipeline.matches("[-\\w]+");
    LlvmWalk walk = hasSteps ? walk(before.module(), shown, version.major(), arguments) : null;
    String assembly = version.output(session, opt.run("opt", arguments, input.text()), before);
    if (assembly.isBlank()) {
      session.say("opt wrote no IR, so nothing changed.");
      return;
    }
    ParsedModule parsed = version.parse(session, assembly);
    Snapshot result =
        keep(session, Snapshot.read(session.text(), parsed, OptVersion.SOURCE, before));
    List<Finding> faults = result.findings(result.module().functions());
    if (!faults.isEmpty()) {
      broke(session, faults);
    }
    if (!quiet && !input.leftOut().isEmpty()) {
      session.say(
          "opt %d does not know these hints, so they were left out: %s."
              .formatted(version.major(), String.join(", ", input.leftOut())));
    }
    noteOptnone(session, before.module(), result.module(), shown);
    show(session, () -> figure(result, shown, walk));
    if (!quiet && whyNoWalk != null) {
      session.say(whyNoWalk);
    } else if (!quiet && walk != null && shown != null) {
      walk.noteOnEnd(shown, result.module()).ifPresent(session::say);
    }
  }

  /** One pass by itself needs no adaptor. */
  private String adapted(String pipeline) {
    return pipeline.contains(",") || pipeline.contains("(") ? listed().adapted(pipeline) : pipeline;
  }

  private OptPasses listed() {
    if (listed == null) {
      listed = new OptPasses(opt.run("opt", List.of("-print-passes"), "").output());
    }
    return listed;
  }

  /** A walk that fails costs only its pictures. */
  private @Nullable LlvmWalk walk(
      IrModule module, @Nullable GlobalSymbol shown, int version, List<String> arguments) {
    List<Function> functions =
        module.definitions().stream()
            .filter(function -> shown == null || shown.equals(function.symbol()))
            .toList();
    // opt tells functions by name, and renumbers those that have none.
    List<Function> named =
        functions.stream()
            .filter(function -> !function.symbol().reference().matches("@\\d+"))
            .toList();
    if (shown == null
        && functions.stream().mapToLong(Function::instructionCount).sum()
            > MAX_INSTRUCTIONS_WALKED) {
      whyNoWalk = "With --fn NAME, %llvm shows what each pass did to that function.";
    } else if (!functions.stream().allMatch(PassHistory::canShowPasses)) {
      whyNoWalk = shown + " is too large to draw pass by pass.";
    } else if (arguments.stream().anyMatch(DUMPING_FLAG.asMatchPredicate())) {
      whyNoWalk = "With a -print or -filter flag, the passes are not shown one by one.";
    } else if (named.isEmpty()) {
      whyNoWalk = functions.isEmpty() ? null : "Only a function with a name is shown pass by pass.";
    } else {
      try {
        return new LlvmWalk(opt, listed(), version, arguments, module, named);
      } catch (CellException e) {
        whyNoWalk =
            "The passes are not shown one by one: when asked to print them, "
                + e.getMessage()
                + ".";
      }
    }
    return null;
  }

  private Figure figure(Snapshot result, @Nullable GlobalSymbol shown, @Nullable LlvmWalk walk) {
    DiffView total = SnapshotDiff.lastChange(result);
    if (walk != null) {
      try {
        return walk.view(total, result.module(), shown).figure();
      } catch (SyntaxException e) {
        whyNoWalk =
            "The passes are not shown one by one, as one of opt's dumps cannot be read:\n"
                + e.diagnostic().render("the dump");
      }
    }
    return shown == null ? total.module() : total.function(shown);
  }

  /** opt passes over such functions without a word. */
  private void noteOptnone(
      Session session, IrModule before, IrModule after, @Nullable GlobalSymbol shown) {
    List<Function> skipped =
        before.definitions().stream()
            .filter(function -> shown == null || shown.equals(function.symbol()))
            .filter(
                function -> function.header().attributes().function().has(AttributeKind.OPTNONE))
            .filter(
                function ->
                    after
                        .function(function.symbol())
                        .map(LlvmCommand::opcodes)
                        .equals(Optional.of(opcodes(function))))
            .toList();
    if (!skipped.isEmpty() && !quiet) {
      session.say(
          "opt left %s alone, since it skips most passes on a function that is marked optnone."
                  .formatted(Prose.some(skipped))
              + " clang leaves the mark out with -Xclang -disable-O0-optnone.");
    }
  }

  /** Unlike its text, these stay the same when opt only upgrades a function's old spellings. */
  static List<Opcode> opcodes(Function function) {
    return function.instructions().stream().map(Instruction::opcode).toList();
  }
}
