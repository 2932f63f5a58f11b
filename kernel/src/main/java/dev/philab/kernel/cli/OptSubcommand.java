package dev.philab.kernel.cli;

import dev.philab.ir.Function;
import dev.philab.ir.IrModule;
import dev.philab.kernel.file.FileContent;
import dev.philab.kernel.file.OutputFile;
import dev.philab.kernel.workspace.ParallelPasses;
import dev.philab.pass.Analyses;
import dev.philab.pass.BatchPass;
import dev.philab.pass.PassContext;
import dev.philab.pipeline.Pipeline;
import dev.philab.text.IrParser;
import dev.philab.text.IrWriter;
import dev.philab.text.ParsedModule;
import dev.philab.text.SyntaxException;
import dev.philab.trace.Tracer;
import dev.philab.verify.InvalidIrException;
import dev.philab.verify.Verifier;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/**
 * {@code philab opt}, which can stand in for opt in a {@code lit} test: the module goes to standard
 * output, what passes print goes to standard error, and any failure exits with 1.
 */
@Command(
    name = "opt",
    description =
        "Runs passes on a .ll file, with the flags, streams and exit codes of LLVM's opt.",
    exitCodeOnInvalidInput = 1)
final class OptSubcommand implements Callable<Integer> {
  private static final String STANDARD_STREAM = "-";

  @Spec private CommandSpec spec;

  @Parameters(arity = "0..1", paramLabel = "FILE", description = "By default, standard input.")
  private String input = STANDARD_STREAM;

  @Option(names = "-o", paramLabel = "FILE", description = "By default, standard output.")
  private String output = STANDARD_STREAM;

  @Option(
      names = {"-passes", "--passes", "-p"},
      paramLabel = "PIPELINE",
      description = "The passes to run, such as mem2reg,dce.")
  private String passes = "";

  @Option(
      names = {"-S", "--S"},
      description = "Write assembly. Bitcode is never written.")
  private boolean assembly;

  @Option(
      names = {"-disable-output", "--disable-output"},
      description = "Do not write the module.")
  private boolean noOutput;

  @Option(
      names = {"-disable-verify", "--disable-verify"},
      description = "Do not verify the result, nor the input if there are no passes.")
  private boolean noVerify;

  @Option(
      names = {"-verify-each", "--verify-each"},
      description = "Verify after each pass.")
  private boolean verifyEach;

  @Option(
      names = {"-verify-memoryssa", "--verify-memoryssa"},
      description = "After each pass, compare MemorySSA with a rebuilt one.")
  private boolean verifyMemorySsa;

  @Option(
      names = {"-aa-pipeline", "--aa-pipeline"},
      paramLabel = "NAMES",
      description = "Ignored, with a note: there is one alias analysis.")
  private String aliasPipeline = "default";

  @Override
  public Integer call() throws IOException {
    if (!assembly && !noOutput && !output.equals("/dev/null")) {
      return fail("only assembly can be written; add -S, or -disable-output");
    }
    String where = "-passes";
    try {
      Pipeline pipeline = passes.isEmpty() ? null : Pipeline.parse(passes);
      InputFile file = new InputFile(input);
      where = file.name();
      IrModule module = read(file);
      if (pipeline == null) {
        module.definitions().forEach(Function::renumber);
      } else {
        run(pipeline, module);
      }
      write(module);
      return 0;
    } catch (SyntaxException e) {
      return fail(e.diagnostic().render(where));
    } catch (InvalidIrException | IllegalStateException e) {
      return fail(String.valueOf(e.getMessage()));
    } finally {
      err().flush();
    }
  }

  private IrModule read(InputFile file) throws IOException {
    ParsedModule parsed = IrParser.read(file.read());
    IrModule module =
        noVerify && passes.isEmpty() ? parsed.module() : Verifier.requireValid(parsed, file.name());
    parsed.notes().forEach(this::note);
    if (!aliasPipeline.equals("default")) {
      note("-aa-pipeline is ignored; PhiLab always uses all of its alias analysis, TBAA included.");
    }
    if (!passes.isEmpty()) {
      Pipeline.noteOnLayout(module).ifPresent(this::note);
      Pipeline.noteOnOptnone(module.definitions()).ifPresent(this::note);
    }
    return module;
  }

  private void run(Pipeline pipeline, IrModule module) {
    List<Function> functions = module.definitions();
    if (ParallelPasses.suit(pipeline)) {
      ParallelPasses.run(
          module,
          functions,
          (original, copy) -> {
            runTogether(pipeline, module, List.of(copy));
            return copy;
          });
    } else if (ParallelPasses.prints(pipeline)) {
      // CHECK lines expect opt's order: all about one function, then all about the next.
      functions.forEach(function -> runTogether(pipeline, module, List.of(function)));
    } else {
      runTogether(pipeline, module, functions);
    }
  }

  /** Unnamed values are numbered afresh at each step, as they are in what opt prints. */
  private void runTogether(Pipeline pipeline, IrModule module, List<Function> functions) {
    functions.forEach(Function::renumber);
    List<PassContext> contexts =
        functions.stream()
            .map(each -> new PassContext(new Analyses(module, each), Tracer.NONE, err()::print))
            .toList();
    Set<Function> unverified = new LinkedHashSet<>();
    for (Pipeline.Stage stage : pipeline.stages()) {
      if (verifyMemorySsa) {
        contexts.forEach(context -> context.analyses().memorySsa());
      }
      long[] edits = functions.stream().mapToLong(Function::editCount).toArray();
      runStage(stage, contexts);
      for (int i = 0; i < edits.length; i++) {
        if (functions.get(i).editCount() != edits[i]) {
          functions.get(i).renumber();
          unverified.add(functions.get(i));
        }
      }
      if (verifyEach) {
        unverified.forEach(function -> Verifier.requireValid(module, function));
        unverified.clear();
      }
      if (verifyMemorySsa) {
        contexts.forEach(Pipeline.parse("verify<memoryssa>")::run);
      }
    }
    if (!noVerify) {
      unverified.forEach(function -> Verifier.requireValid(module, function));
    }
  }

  private static void runStage(Pipeline.Stage stage, List<PassContext> contexts) {
    if (!(stage.pass() instanceof BatchPass)) {
      contexts.forEach(stage::run);
      return;
    }
    List<Optional<String>> failures = stage.attemptAll(contexts);
    for (int i = 0; i < failures.size(); i++) {
      if (failures.get(i).isPresent()) {
        throw new IllegalStateException(
            contexts.get(i).analyses().function() + ": " + failures.get(i).get());
      }
    }
  }

  private void write(IrModule module) throws IOException {
    if (noOutput) {
      return;
    }
    FileContent text = FileContent.printedBy(out -> IrWriter.write(module, out));
    boolean isStandard = output.equals(STANDARD_STREAM) || output.equals("/dev/stdout");
    try {
      if (isStandard) {
        // System.out would not say why it failed.
        text.writeTo(new FileOutputStream(FileDescriptor.out));
      } else {
        OutputFile.at(Path.of(output)).write(text);
      }
    } catch (IOException e) {
      String name = isStandard ? "to standard output" : "'" + output + "'";
      throw new IOException("cannot write " + name + ": " + OutputFile.reason(e), e);
    } catch (InvalidPathException e) {
      throw new IOException("'" + output + "' is not a path: " + e.getReason(), e);
    }
  }

  private void note(String text) {
    err().println("philab opt: note: " + text);
  }

  private int fail(String message) {
    err().println("philab opt: " + message);
    return 1;
  }

  private PrintWriter err() {
    return spec.commandLine().getErr();
  }
}
