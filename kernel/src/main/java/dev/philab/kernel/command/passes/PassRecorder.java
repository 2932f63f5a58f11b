package dev.philab.kernel.command.passes;

import static java.util.Objects.requireNonNull;

import dev.philab.diff.Lineage;
import dev.philab.ir.Function;
import dev.philab.ir.GlobalSymbol;
import dev.philab.ir.IrModule;
import dev.philab.ir.LocalValue;
import dev.philab.kernel.view.DiffView;
import dev.philab.kernel.view.FunctionPicker;
import dev.philab.kernel.view.PassHistory;
import dev.philab.kernel.view.PassHistory.Step;
import dev.philab.kernel.view.PassHistory.Tally;
import dev.philab.kernel.view.PipelineView;
import dev.philab.kernel.view.Prose;
import dev.philab.pipeline.Pipeline;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.IntFunction;

/**
 * Notes what each pass of a pipeline does to each function, and copies the function between passes
 * if it may be drawn. Several threads may each record a function.
 */
final class PassRecorder {
  private final List<Function> originals;
  private final List<String> labels;
  private final Map<GlobalSymbol, Integer> indices = new HashMap<>();
  private final Map<Integer, Recording> changed = new TreeMap<>();

  /**
   * The instructions in the pictures of the finished functions, and the last of those functions.
   */
  private long spent;

  private int furthest;

  /** The functions up to this one use up the picker's budget, so later ones are not copied. */
  private int lastDrawable = Integer.MAX_VALUE;

  PassRecorder(List<Function> originals, List<Pipeline.Stage> stages) {
    this.originals = originals;
    labels = PassHistory.numbered(stages.stream().map(Pipeline.Stage::name).toList());
    originals.forEach(function -> indices.put(function.symbol(), indices.size()));
  }

  /** Begins with the copy of one of the originals, before the first pass. */
  synchronized Recording begin(Function function) {
    int index = requireNonNull(indices.get(function.symbol()));
    return new Recording(
        index, function, index <= lastDrawable && PassHistory.canShowPasses(function));
  }

  private synchronized void finish(Recording recording) {
    changed.put(recording.index, recording);
    int steps = recording.steps.size();
    if (steps > 1 && spent <= FunctionPicker.WHOLE_BUDGET) {
      spent += (long) steps * originals.get(recording.index).instructionCount();
      furthest = Math.max(furthest, recording.index);
      lastDrawable = spent > FunctionPicker.WHOLE_BUDGET ? furthest : lastDrawable;
    }
  }

  /** The view, once the functions are in the resulting module. */
  synchronized PipelineView view(DiffView total, IrModule result) {
    return new PipelineView(
        total, labels, changed.values().stream().map(each -> each.history(result)).toList(), null);
  }

  /** One function's way through the pipeline. */
  final class Recording {
    private final int index;
    private final Function function;
    private final List<Step> steps = new ArrayList<>();
    private final List<Function> copies = new ArrayList<>();
    private int room;
    private Size size;

    private Recording(int index, Function function, boolean mayBeDrawn) {
      this.index = index;
      this.function = function;
      room = mayBeDrawn ? PassHistory.MAX_INSTRUCTIONS : 0;
      size = Size.of(originals.get(index));
    }

    /** The pass with this index has just changed the function. */
    void changedBy(int pass) {
      Size before = size;
      size = Size.of(function);
      room -= size.instructions;
      boolean isCopied = pass + 1 < labels.size() && room > 0;
      if (isCopied) {
        copies.add(function.copy());
      }
      String label = labels.get(pass);
      steps.add(new Step(label, label, before.tallyTo(size, function), "", isCopied));
    }

    /** All passes have run. */
    void end() {
      if (!steps.isEmpty()) {
        Step last = steps.remove(steps.size() - 1);
        if (last.hasVersion()) {
          copies.remove(copies.size() - 1);
        }
        steps.add(new Step(last.pass(), last.label(), last.tally(), "", true));
        finish(this);
      }
    }

    private PassHistory history(IrModule module) {
      return new PassHistory(function.symbol(), steps, () -> versions(module));
    }

    private PassHistory.Versions versions(IrModule module) {
      List<Function> versions = new ArrayList<>(List.of(originals.get(index)));
      versions.addAll(copies);
      versions.add(function);
      Lineage lineage = Lineage.ofCopies(versions);
      List<String> notes = new ArrayList<>();
      List<String> renamings =
          lineage.renamings().stream()
              .map(each -> each.earlier() + " is shown as " + each.shown())
              .toList();
      if (!renamings.isEmpty()) {
        notes.add("Each value has one label in all steps: " + Prose.some(renamings) + ".");
      }
      return new PassHistory.Versions(lineage, Collections.nCopies(versions.size(), module), notes);
    }
  }

  /** Ids only rise, so what has a higher one later on is new. */
  private record Size(int instructions, int blocks, int valueIdLimit, int blockIdLimit) {
    static Size of(Function function) {
      return new Size(
          function.instructionCount(),
          function.blocks().size(),
          function.valueIdLimit(),
          function.blockIdLimit());
    }

    Tally tallyTo(Size later, Function function) {
      int newInstructions = countFrom(valueIdLimit, later.valueIdLimit, function::valueWithId);
      int newBlocks = countFrom(blockIdLimit, later.blockIdLimit, function::blockWithId);
      return new Tally(
          newInstructions,
          instructions + newInstructions - later.instructions,
          newBlocks,
          blocks + newBlocks - later.blocks);
    }

    private static int countFrom(
        int firstId, int limit, IntFunction<Optional<? extends LocalValue>> withId) {
      int count = 0;
      for (int id = firstId; id < limit; id++) {
        count += withId.apply(id).isPresent() ? 1 : 0;
      }
      return count;
    }
  }
}
