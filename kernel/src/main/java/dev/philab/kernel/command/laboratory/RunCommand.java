package dev.philab.kernel.command.laboratory;

import dev.philab.interp.Interpreter;
import dev.philab.interp.Limits;
import dev.philab.interp.Outcome;
import dev.philab.interp.Run;
import dev.philab.ir.Function;
import dev.philab.ir.IrModule;
import dev.philab.kernel.cell.CellException;
import dev.philab.kernel.command.Errors;
import dev.philab.kernel.command.RunText;
import dev.philab.kernel.command.Session;
import dev.philab.kernel.command.Showing;
import dev.philab.kernel.command.Tracing;
import dev.philab.kernel.command.syntax.Word;
import dev.philab.kernel.command.syntax.WordSplitter;
import dev.philab.kernel.view.Prose;
import dev.philab.kernel.workspace.Snapshot;
import dev.philab.trace.Tracer;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "%run",
    header = "Interprets the function, and shows its output, result and instructions executed.",
    description =
        """
        For a pointer, give a buffer such as [1,2,3], [0*16] or double[1.5,2], a "text",
        null, a @global, or &1+4 for four bytes past the first argument. @global=5 sets
        a variable first. What is left in buffers and changed globals is shown.
        Undefined behaviour is an error that names the instruction.\
        """,
    footer = "%run [3,1,2] 3 --fn sort")
final class RunCommand extends Showing {
  private static final int CALLS_SHOWN = 50;

  @Spec private CommandSpec spec;
  @Mixin private RunLimits limits;
  @Mixin private UndefOption undef;
  @Mixin private Tracing tracing;

  @Parameters(paramLabel = "ARG", description = "A value for each argument of the function.")
  private List<String> arguments = new ArrayList<>();

  @Option(
      names = "--seed",
      paramLabel = "S",
      description = "Lets functions that are only declared be called, and makes up their answers.")
  private @Nullable Long seed;

  @Option(names = "--before", description = "Runs the IR as it was before its last change.")
  private boolean before;

  @Override
  protected Snapshot startingPoint(Snapshot chosen) {
    return before
        ? chosen
            .base()
            .orElseThrow(
                () -> Errors.usage("--before needs a change, and this IR is as it was read"))
            .snapshot()
        : chosen;
  }

  @Override
  public void run(Session session) {
    IrModule module = session.module();
    Function function = session.function();
    String input = input(session.text());
    session.requireValid(session.snapshot(), Callees.reachable(module, function, input));
    tracing.watch(session, tracer -> run(session, function, input, tracer));
  }

  private void run(Session session, Function function, String input, Tracer tracer) {
    IrModule module = session.module();
    Interpreter interpreter =
        new Interpreter(module)
            .withLimits(limits.or(Limits.DEFAULT))
            .withUndefBranch(undef.policy())
            .withTracer(tracer);
    Run run;
    try {
      run = (seed == null ? interpreter : interpreter.withSeed(seed)).run(function, input);
    } catch (IllegalArgumentException e) {
      throw Errors.usage(String.valueOf(e.getMessage()));
    }
    String output = run.output();
    session.print(output.isEmpty() || output.endsWith("\n") ? output : output + "\n");
    List<String> calls = run.events();
    calls.stream().limit(CALLS_SHOWN).forEach(session::say);
    if (calls.size() > CALLS_SHOWN) {
      session.say(
          "and "
              + Prose.count(
                  calls.size() - CALLS_SHOWN,
                  calls.size() == run.calls().size() ? "more call" : "more action")
              + "; at the end: "
              + calls.get(calls.size() - 1));
    }
    RunText text = new RunText(module);
    if (!run.outcome().isComplete()) {
      throw failure(run, text);
    }
    session.say(
        run.outcome() instanceof Outcome.Returned returned
            ? "= " + returned.value()
            : "The program " + run.outcome() + ".");
    run.memory().forEach((name, contents) -> session.say(name + ": " + contents));
    run.resultOrigin()
        .ifPresent(origin -> session.say(text.origin("The result comes from", origin)));
    run.firstChoice()
        .ifPresent(
            origin -> session.say(text.origin("Other runs are possible, because of", origin)));
    session.say("Executed " + Prose.count(run.steps(), "instruction") + ", not counting PHIs.");
  }

  /** The arguments as they were typed: quotes tell the text "1" from the number. */
  private String input(String line) {
    if (arguments.isEmpty()) {
      return "";
    }
    // One for each word after the command's name, with a typographic dash put right.
    List<String> parsed = spec.commandLine().getParseResult().originalArgs();
    List<Word> words = WordSplitter.of(line);
    StringJoiner input = new StringJoiner(" ");
    int dashes = parsed.contains("--") ? parsed.indexOf("--") : parsed.size();
    for (int i = 0; i < parsed.size(); i++) {
      String word = parsed.get(i);
      OptionSpec option = i < dashes ? spec.optionsMap().get(word.split("=", -1)[0]) : null;
      if (option != null) {
        i += word.contains("=") ? 0 : option.arity().min();
      } else if (i != dashes) {
        input.add(line.substring(words.get(i + 1).start(), words.get(i + 1).end()));
      }
    }
    return input.toString();
  }

  private CellException failure(Run run, RunText text) {
    Outcome outcome = run.outcome();
    if (outcome instanceof Outcome.Undefined undefined) {
      return new CellException(
          "UndefinedBehaviour", undefined.cause() + text.where(run) + undef.advice(outcome));
    }
    if (outcome instanceof Outcome.Unsupported unsupported) {
      String advice =
          seed == null && unsupported.what().matches(".*(has no body here|contents are not known)")
              ? "\nWith --seed 1, what is only declared is made up from the seed."
              : "";
      return new CellException(
          "Unsupported", "the interpreter " + outcome + text.where(run) + advice);
    }
    Limits reached = limits.or(Limits.DEFAULT);
    String cause =
        outcome == Outcome.LimitReached.STEPS
            ? "still running after " + reached.steps() + " steps; --max-steps N allows more"
            : "more than "
                + (reached.memoryBytes() >> 20)
                + " MiB of memory is needed; --max-memory MIB allows more";
    return new CellException("LimitReached", cause + text.where(run));
  }
}
