package dev.philab.kernel.command.passes;

import dev.philab.ir.Function;
import dev.philab.ir.GlobalSymbol;
import dev.philab.ir.IrModule;
import dev.philab.kernel.command.Change;
import dev.philab.kernel.command.Errors;
import dev.philab.kernel.command.Session;
import dev.philab.kernel.command.SnapshotDiff;
import dev.philab.kernel.command.StaleReport;
import dev.philab.kernel.command.Tracing;
import dev.philab.kernel.command.prove.ProofDisplay;
import dev.philab.kernel.command.prove.ProofOptions;
import dev.philab.kernel.command.prove.ProofRun;
import dev.philab.kernel.view.DiffView;
import dev.philab.kernel.view.Figure;
import dev.philab.kernel.workspace.Finding;
import dev.philab.kernel.workspace.ParallelPasses;
import dev.philab.kernel.workspace.Transaction;
import dev.philab.pass.Analyses;
import dev.philab.pass.PassContext;
import dev.philab.pipeline.PassRegistry;
import dev.philab.pipeline.Pipeline;
import dev.philab.trace.Tracer;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "%opt",
    header = "Runs a pipeline of passes, and shows what each one changed.",
    description =
        "%passes lists the passes. MemorySSA that one pass has built is kept for later cells.",
    footer = "%opt mem2reg,dce --from original --as promoted")
final class OptCommand extends Change {
  @Parameters(
      arity = "1..*",
      paramLabel = "PIPELINE",
      hideParamSyntax = true,
      description = "Passes in opt's syntax.")
  private List<String> words;

  @Option(names = "--time", description = "Shows how long each pass took.")
  private boolean time;

  @Option(
      names = "--prove",
      description = "Proves each pass right, as %prove does, or names the first that is wrong.")
  private boolean prove;

  @Mixin private ProofOptions proofOptions;
  @Mixin private Tracing tracing;

  @Override
  public void run(Session session) {
    Pipeline pipeline =
        Errors.parsed(() -> Pipeline.parse(String.join(" ", words), session.registry()));
    List<Pipeline.Stage> stages = pipeline.stages();
    if (!prove && proofOptions.isUsed()) {
      throw Errors.usage("--allow, --timeout and --solver need --prove");
    }
    ProofRun proof = prove ? new ProofRun(proofOptions, ownFile()) : null;
    PassClaims claims = prove ? new PassClaims(stages) : null;
    IrModule start = session.module();
    List<Function> functions = session.functions();
    session.requireValid(session.snapshot(), functions);
    verifyStaleAnalyses(session, stages, functions);
    PassRecorder recorder =
        isShown() && stages.size() > 1 ? new PassRecorder(functions, stages) : null;
    Transaction transaction = session.begin();
    PipelineRun run = new PipelineRun(stages, recorder, claims);
    tracing.watch(session, tracer -> edit(session, transaction, pipeline, run, tracer));
    commit(
        session,
        transaction,
        result -> {
          DiffView total = SnapshotDiff.lastChange(result);
          return recorder == null ? total.module() : recorder.view(total, result.module()).figure();
        });
    if (!quiet) {
      Pipeline.noteOnLayout(session.module()).map(Figure::ofText).ifPresent(session::show);
      Pipeline.noteOnOptnone(transaction.changed()).map(Figure::ofText).ifPresent(session::show);
    }
    if (time) {
      session.show(run.timings());
    }
    if (proof != null && claims != null) {
      IrModule end = session.workspace().current().orElseThrow().module();
      GlobalSymbol only = fn == null ? null : functions.get(0).symbol();
      ProofDisplay.show(
          session, proof, claims.between(start, end, from, only), "The result is dropped.");
    }
  }

  @Override
  protected Optional<String> ownExtension() {
    return prove ? Optional.of(ProofRun.QUERIES) : Optional.empty();
  }

  /**
   * Passes get new analyses, but a verifier that runs before them all is meant for the old ones.
   */
  private static void verifyStaleAnalyses(
      Session session, List<Pipeline.Stage> stages, List<Function> functions) {
    List<String> verifiers =
        stages.stream()
            .map(Pipeline.Stage::name)
            .takeWhile(name -> name.startsWith("verify"))
            .toList();
    for (Function function : functions) {
      session
          .snapshot()
          .stale(function)
          .ifPresent(stale -> StaleReport.verify(session, function, stale, verifiers));
    }
  }

  private void edit(
      Session session, Transaction transaction, Pipeline pipeline, PipelineRun run, Tracer tracer) {
    List<Function> functions = session.functions();
    Consumer<List<Analyses>> together =
        all ->
            run.run(
                all.stream().map(each -> new PassContext(each, tracer, session::print)).toList());
    Consumer<Analyses> alone = analyses -> together.accept(List.of(analyses));
    boolean isTraced = !tracer.equals(Tracer.NONE);
    // A registered pass might tell in which order the functions are done.
    boolean isBuiltIn = session.registry().equals(PassRegistry.builtIn());
    if (!isTraced && pipeline.prefersBatches()) {
      transaction.editTogether(functions, together);
    } else if (!isTraced && !time && isBuiltIn && ParallelPasses.suit(pipeline)) {
      transaction.editAtOnce(functions, alone);
    } else {
      functions.forEach(function -> transaction.edit(function, alone));
    }
  }

  /** A pass, unlike an edit, must leave valid IR. */
  @Override
  protected void broke(Session session, List<Finding> faults) {
    throw Errors.pass(
        "the pipeline left invalid IR, so its result is dropped\n" + faults.get(0).report());
  }
}
