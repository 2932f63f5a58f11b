package dev.philab.exercise.testing;

import dev.philab.experiment.search.Specimen;
import dev.philab.ir.Function;
import dev.philab.ir.Global;
import dev.philab.ir.IrModule;
import dev.philab.llvm.LlvmStage;
import dev.philab.pass.Analyses;
import dev.philab.pass.PassContext;
import dev.philab.pipeline.Pipeline;
import dev.philab.text.IrPrinter;
import dev.philab.verify.Fault;
import dev.philab.verify.InvalidIrException;
import dev.philab.verify.Verifier;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Runs a pipeline that is not trusted on copies of functions, within a {@link Watchdog}'s work. */
record GuardedPipeline(
    Pipeline pipeline, Watchdog watchdog, Duration limit, Optional<BuiltInBan> ban) {
  /**
   * What came of one function.
   *
   * @param result frozen, and the original itself if nothing has changed. Empty after a defect, and
   *     if opt could not be tried on it.
   */
  record Output(Optional<Specimen> result, Optional<Defect> defect) {
    static final Output SKIPPED = new Output(Optional.empty(), Optional.empty());

    static Output of(Defect defect) {
      return new Output(Optional.empty(), Optional.of(defect));
    }
  }

  /** An editable copy of a function, and its count of edits to begin with. */
  private record Copy(Specimen input, PassContext context, long edits) {
    static Copy of(Specimen input) {
      IrModule module = input.module().copy();
      Function function = module.edit(input.function());
      return new Copy(
          input, PassContext.silent(new Analyses(module, function)), function.editCount());
    }
  }

  GuardedPipeline withLimit(Duration other) {
    return new GuardedPipeline(pipeline, watchdog, other, ban);
  }

  /** The originals are frozen. Those after the first with a defect may be skipped. */
  List<Output> run(List<Specimen> originals) {
    List<Output> outputs = new ArrayList<>();
    originals.forEach(each -> outputs.add(new Output(Optional.of(each), Optional.empty())));
    for (Pipeline.Stage stage : pipeline.stages()) {
      List<Integer> alive =
          IntStream.range(0, outputs.size())
              .filter(i -> outputs.get(i).result.isPresent())
              .boxed()
              .toList();
      List<Specimen> inputs = alive.stream().map(i -> outputs.get(i).result.orElseThrow()).toList();
      List<Output> results =
          stage.pass() instanceof LlvmStage ? throughOpt(stage, inputs) : oneByOne(stage, inputs);
      for (int i = 0; i < alive.size(); i++) {
        outputs.set(alive.get(i), i < results.size() ? results.get(i) : Output.SKIPPED);
      }
    }
    return outputs;
  }

  /** Whether another run on a function gives the text that an earlier one gave. */
  boolean repeats(Specimen input, Output earlier) {
    return run(List.of(input))
        .get(0)
        .result
        .map(GuardedPipeline::text)
        .equals(earlier.result.map(GuardedPipeline::text));
  }

  private List<Output> oneByOne(Pipeline.Stage stage, List<Specimen> inputs) {
    List<Output> outputs = new ArrayList<>();
    for (Specimen input : inputs) {
      Output output = run(stage, input);
      outputs.add(output);
      if (output.defect.isPresent()) {
        break;
      }
    }
    return outputs;
  }

  private Output run(Pipeline.Stage stage, Specimen input) {
    Copy copy = Copy.of(input);
    PassContext context = copy.context;
    Runnable code =
        () -> ban.ifPresentOrElse(each -> each.run(stage, context), () -> stage.run(context));
    Optional<Throwable> thrown;
    try {
      thrown = watchdog.limit(stage.name(), limit, code);
    } catch (Watchdog.Expired e) {
      ban.ifPresent(BuiltInBan::takeBreach);
      return Output.of(new Defect.Endless(stage.name()));
    }
    Optional<String> breach = ban.flatMap(BuiltInBan::takeBreach);
    if (breach.isPresent()) {
      return Output.of(new Defect.Forbidden(stage.name(), breach.get(), thrown));
    }
    // A pass may end by verifying its result. The fault is then found again below.
    if (thrown.isPresent() && !(isFromVerifier(thrown.get()) && isInvalid(context))) {
      return Output.of(new Defect.Threw(stage.name(), thrown.get()));
    }
    return outputOf(stage, copy);
  }

  private static boolean isFromVerifier(Throwable thrown) {
    return thrown instanceof InvalidIrException || thrown.getCause() instanceof InvalidIrException;
  }

  private static boolean isInvalid(PassContext context) {
    return !Verifier.verify(context.analyses().module(), context.analyses().function()).isEmpty();
  }

  /** The stage has a time limit of its own, and takes many functions at once. */
  private static List<Output> throughOpt(Pipeline.Stage stage, List<Specimen> inputs) {
    List<Copy> copies = inputs.stream().map(Copy::of).toList();
    List<Optional<String>> failures = stage.attemptAll(copies.stream().map(Copy::context).toList());
    return IntStream.range(0, inputs.size())
        .mapToObj(
            i ->
                failures
                    .get(i)
                    .map(
                        why ->
                            LlvmStage.isNoResult(why)
                                ? Output.SKIPPED
                                : Output.of(
                                    new Defect.Threw(stage.name(), new IllegalStateException(why))))
                    .orElseGet(() -> outputOf(stage, copies.get(i))))
        .toList();
  }

  /**
   * Puts the new body among the old globals and what the pass has added. What it has done to an old
   * declaration is dropped, or it could mark a callee as free of effects and then erase the calls.
   */
  private static Output outputOf(Pipeline.Stage stage, Copy copy) {
    Specimen input = copy.input;
    Analyses after = copy.context.analyses();
    Function function = after.function();
    List<Global> added = new ArrayList<>();
    for (Global global : after.module().globals()) {
      Optional<Global> old = input.module().global(global.symbol());
      if (global.equals(function) || old.equals(Optional.of(global))) {
        continue;
      }
      if (global instanceof Function other && !other.isDeclaration()) {
        return Output.of(new Defect.OutsideChange(stage.name(), other.toString()));
      } else if (old.isEmpty()) {
        added.add(global);
      }
    }
    if (function.editCount() == copy.edits) {
      return new Output(Optional.of(input), Optional.empty());
    }
    IrModule module = input.module().copy();
    module.setMetadata(after.module().metadata());
    added.forEach(module::put);
    Specimen result = new Specimen(module, module.put(function));
    List<Fault> faults = Verifier.verify(module, function);
    if (!faults.isEmpty()) {
      return Output.of(new Defect.Invalid(stage.name(), result, faults.get(0).toString()));
    }
    module.freeze();
    boolean isSame = text(input).equals(text(result));
    return new Output(Optional.of(isSame ? input : result), Optional.empty());
  }

  private static String text(Specimen specimen) {
    return IrPrinter.of(specimen.module()).print(specimen.function());
  }
}
