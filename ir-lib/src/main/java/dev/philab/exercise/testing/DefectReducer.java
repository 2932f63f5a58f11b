package dev.philab.exercise.testing;

import static java.util.Objects.requireNonNull;

import dev.philab.experiment.Extraction;
import dev.philab.experiment.search.Reducer;
import dev.philab.experiment.search.Specimen;
import dev.philab.interp.Outcome;
import dev.philab.ir.BinaryOperation;
import dev.philab.ir.Call;
import dev.philab.ir.Compare;
import dev.philab.ir.Constant;
import dev.philab.ir.Instruction;
import dev.philab.ir.IntConstant;
import dev.philab.ir.IrModule;
import dev.philab.text.IrPrinter;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;

/**
 * Makes the function that shows a defect small with a {@link Reducer}, and disguises a hidden one.
 */
final class DefectReducer {
  /** The most that is shown of a hidden function, with what it refers to. */
  private static final int MAX_HIDDEN_INSTRUCTIONS = 20;

  private static final int MAX_HIDDEN_CHARACTERS = 2_000;
  private static final int MAX_CANDIDATES = 3_000;

  /** Each candidate on which a pass does not end costs its whole time limit, so that is divided. */
  private static final int TIME_DIVISOR = 100;

  private static final int MAX_ENDLESS_CANDIDATES = 300;

  /** A function on which a pass does not end is shown as it is, if it has no more than this. */
  private static final int SMALL_ENOUGH = 8;

  /** A larger result is reduced again, with the new folds. */
  private static final int READABLE = 16;

  private static final int MAX_SHOWN_WHOLE = 30;

  /** Whether a cut may make code that invites a rewrite which the function did not. */
  private enum NewFolds {
    /**
     * {@code add %a, 1} shows what a pass gets wrong, where {@code add 0, 1} seems to be about
     * constant folding. And a reference may do better on a new zero or a newly unused value for a
     * reason that has nothing to do with the one first found.
     */
    AVOIDED,
    TAKEN
  }

  /** A function before and after its preparation, and the defect that it shows. */
  record Example(Specimen raw, Specimen input, Defect defect) {}

  private final PassTester tester;
  private final Examiner examiner;
  private final TestCase found;
  private final Example first;
  private final RationedProver prover;

  /**
   * The prover is asked only if it has a budget, which it needs if runs did not show the defect.
   */
  DefectReducer(
      PassTester tester, Examiner examiner, TestCase found, Example first, RationedProver prover) {
    this.tester = tester;
    this.examiner = first.defect instanceof Defect.Worse ? examiner : examiner.withoutReference();
    this.found = found;
    this.first = first;
    this.prover = prover;
  }

  TestReport.Failure failure() {
    Optional<Example> shown =
        found.source() == TestCase.Source.HIDDEN ? disguised() : Optional.of(undisguised());
    return new TestReport.Failure(
        shown.orElse(first).defect, Optional.of(found), shown.map(Example::input));
  }

  private Example undisguised() {
    if (isEndless()) {
      return size(first) <= SMALL_ENOUGH ? first : example(examiner, reduced().raw).orElse(first);
    }
    if (isShownWhole()) {
      IrModule alone = Extraction.of(first.raw.module(), first.raw.function());
      return trimmed(new Specimen(alone, alone.function(first.raw.function().toString())))
          .orElse(first);
    }
    Example small = reduced();
    return found.source() == TestCase.Source.GIVEN ? trimmed(small.raw).orElse(small) : small;
  }

  /** Nothing, unless a small part shows the defect without its names. */
  private Optional<Example> disguised() {
    return Disguise.whole(reduced().raw)
        .flatMap(each -> example(examiner, each))
        .filter(DefectReducer::isSmall)
        // To reduce it again gives its values readable names.
        .map(small -> isEndless() ? small : reduce(small, examiner, NewFolds.AVOIDED));
  }

  /** That a pass does not end on the result has been seen only under a shorter time limit. */
  private Example reduced() {
    if (isEndless()) {
      Duration shorter = tester.limit().dividedBy(TIME_DIVISOR);
      return reduce(first, examiner.withLimit(shorter), NewFolds.TAKEN);
    }
    Example small = reduce(first, examiner, NewFolds.AVOIDED);
    return size(small) > READABLE ? reduce(small, examiner, NewFolds.TAKEN) : small;
  }

  private Optional<Example> trimmed(Specimen raw) {
    return Disguise.trimmed(raw).flatMap(each -> example(examiner, each));
  }

  private boolean isEndless() {
    return first.defect instanceof Defect.Endless;
  }

  private static int size(Example example) {
    return example.input.function().instructions().size();
  }

  /**
   * A reference often does more than the task asks. It was then chosen to agree with the task on
   * the given functions, but need not on a part of one.
   */
  private boolean isShownWhole() {
    return first.defect instanceof Defect.Worse
        && found.source() == TestCase.Source.GIVEN
        && size(first) <= MAX_SHOWN_WHOLE;
  }

  private static boolean isSmall(Example example) {
    return example.input.module().definitions().size() == 1
        && size(example) <= MAX_HIDDEN_INSTRUCTIONS
        && IrPrinter.brief(example.input.module()).print().length() <= MAX_HIDDEN_CHARACTERS;
  }

  /** The result is not examined again, since a pass need not do the same each time. */
  private Example reduce(Example start, Examiner examiner, NewFolds folds) {
    AtomicReference<Example> best = new AtomicReference<>(start);
    Reducer.reduce(
        start.raw,
        candidate -> {
          if (folds == NewFolds.AVOIDED && hasNewFolds(candidate, requireNonNull(best.get()).raw)) {
            return false;
          }
          Optional<Example> smaller = example(examiner, candidate);
          smaller.ifPresent(best::set);
          return smaller.isPresent();
        },
        isEndless() ? MAX_ENDLESS_CANDIDATES : MAX_CANDIDATES);
    return requireNonNull(best.get());
  }

  private boolean hasNewFolds(Specimen candidate, Specimen old) {
    List<Predicate<Instruction>> kinds =
        first.defect instanceof Defect.Worse
            ? List.of(
                DefectReducer::computesOnConstants,
                DefectReducer::computesOnZero,
                each -> each.hasResult() && !each.isUsed() && !(each instanceof Call))
            : List.of(DefectReducer::computesOnConstants);
    return kinds.stream().anyMatch(kind -> count(candidate, kind) > count(old, kind));
  }

  private static boolean computesOnConstants(Instruction instruction) {
    return computes(instruction)
        && instruction.operands().stream().allMatch(Constant.class::isInstance);
  }

  private static boolean computesOnZero(Instruction instruction) {
    return computes(instruction)
        && instruction.operands().stream()
            .anyMatch(operand -> operand instanceof IntConstant number && number.isZero());
  }

  private static boolean computes(Instruction instruction) {
    return instruction instanceof BinaryOperation || instruction instanceof Compare;
  }

  private static long count(Specimen specimen, Predicate<Instruction> kind) {
    return specimen.function().instructions().stream().filter(kind).count();
  }

  private Optional<Example> example(Examiner examiner, Specimen candidate) {
    IrModule module = candidate.module().copy().freeze();
    Specimen raw = new Specimen(module, module.function(candidate.function().toString()));
    try {
      Examiner.Results results = examiner.examine(List.of(raw)).get(0);
      return results
          .output()
          .defect()
          .or(() -> defectOfResult(results))
          .filter(this::isLikeFirst)
          .map(defect -> new Example(raw, results.input(), defect));
    } catch (Examiner.BrokenTest e) {
      return Optional.empty();
    }
  }

  private Optional<Defect> defectOfResult(Examiner.Results results) {
    if (first.defect instanceof Defect.Worse) {
      return results
          .counts(tester.baseline().orElseThrow(), found.source())
          .filter(Baseline.Counts::isWorse)
          .map(results::worse);
    }
    if (!(first.defect instanceof Defect.Differs differs) || results.changed().isEmpty()) {
      return Optional.empty();
    }
    BehaviourCheck check =
        BehaviourCheck.like(differs.run(), results.input(), results.changed().get());
    return check.defect().or(() -> prover.prove(check).flatMap(check::defectIn));
  }

  private boolean isLikeFirst(Defect defect) {
    if (defect instanceof Defect.Worse now && first.defect instanceof Defect.Worse then) {
      // The reference must still be better at the same operations.
      return ChangeKind.of(then.result(), then.better())
          .operations()
          .containsAll(ChangeKind.of(now.result(), now.better()).operations());
    }
    if (defect instanceof Defect.Differs now && first.defect instanceof Defect.Differs then) {
      // A wrong result says more than a limit of the interpreter.
      return !reachesLimit(now) || reachesLimit(then);
    }
    return (defect instanceof Defect.Threw now && first.defect instanceof Defect.Threw then)
        ? kindOf(now.thrown()).equals(kindOf(then.thrown()))
        : defect.getClass().equals(first.defect.getClass());
  }

  private static boolean reachesLimit(Defect.Differs differs) {
    return differs.run().second().outcome() instanceof Outcome.LimitReached;
  }

  private static Class<?> kindOf(Throwable thrown) {
    return Objects.requireNonNullElse(thrown.getCause(), thrown).getClass();
  }
}
