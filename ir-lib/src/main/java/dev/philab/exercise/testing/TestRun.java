package dev.philab.exercise.testing;

import dev.philab.exercise.testing.TestReport.Failure;
import dev.philab.experiment.Proof;
import dev.philab.experiment.search.Excerpts;
import dev.philab.experiment.search.Specimen;
import dev.philab.internal.Threads;
import dev.philab.pipeline.PassRegistry;
import dev.philab.pipeline.Pipeline;
import dev.philab.support.Interrupts;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** One test of a {@link PassTester} under way: first runs, then the baseline, then the solver. */
final class TestRun {
  /** How many changes of each kind get the thorough runs. A fold is wrong for most of its kind. */
  private static final int THOROUGH_PER_KIND = 2;

  /** For a difference that only the prover sees. */
  private static final int QUESTIONS_TO_REDUCE = 500;

  /** Runs and the solver can be trusted with a function that is no larger than an excerpt gets. */
  private static final int MAX_WITHOUT_EXCERPTS = 2 * Excerpts.SIZE;

  /** Each has its own counts and its own budget of proofs. */
  private enum Group {
    GENERATED,
    SUPPLIED,
    EXCERPTS
  }

  /**
   * A change on which the runs found no difference.
   *
   * @param rank how many changes of its kind came before it
   */
  private record Change(TestCase test, Group group, BehaviourCheck check, int rank) {}

  private record Shortfall(TestCase test, DefectReducer.Example example) {}

  private static final class Tally {
    int proved;
    int tested;
    int unjudged;
    int endless;

    void addUnproved(Change change, int count) {
      if (change.check.report().passed()) {
        tested += count;
      } else {
        unjudged += count;
        endless += change.group == Group.GENERATED && change.check.mayNotEnd() ? count : 0;
      }
    }

    TestReport.Changes changes() {
      return new TestReport.Changes(proved, tested, unjudged, endless);
    }
  }

  private final PassTester tester;
  private final Watchdog watchdog;
  private final Optional<BuiltInBan> ban;
  private final List<Change> changes = new ArrayList<>();
  private final Map<ChangeKind, Integer> kinds = new HashMap<>();
  private Baseline.Savings savings = Baseline.Savings.NONE;
  private @Nullable Shortfall shortfall;
  private @Nullable TestCase current;
  private Examiner.@Nullable Results firstChanged;
  private boolean varies;
  private int tried;
  private final Tally ofFunctions = new Tally();
  private final Tally ofExcerpts = new Tally();

  TestRun(PassTester tester, Watchdog watchdog, Optional<BuiltInBan> ban) {
    this.tester = tester;
    this.watchdog = watchdog;
    this.ban = ban;
  }

  TestReport report(Iterator<TestCase> cases) {
    Pipeline pipeline = parse();
    Optional<Defect> named = ban.flatMap(each -> each.inPipeline(pipeline));
    if (named.isPresent()) {
      return with(Optional.of(new Failure(named.get(), Optional.empty(), Optional.empty())));
    }
    Examiner examiner =
        new Examiner(
            tester.preparation().map(this::trusted),
            new GuardedPipeline(pipeline, watchdog, tester.limit(), ban),
            tester.baseline().map(Baseline::reference).map(this::trusted));
    return with(
        runAll(examiner, cases, (test, results) -> judge(examiner, test, results))
            .or(() -> compare(examiner))
            .or(() -> proveSome(examiner)));
  }

  /**
   * The report for when a pass could not be stopped. The watchdog's lock has published the fields.
   */
  TestReport stuckIn(String pass) {
    return with(
        Optional.of(
            new Failure(new Defect.Endless(pass), Optional.ofNullable(current), Optional.empty())));
  }

  private TestReport with(Optional<Failure> failure) {
    return new TestReport(
        tried,
        ofFunctions.changes(),
        ofExcerpts.changes(),
        tester.baseline().map(unused -> savings),
        failure,
        varies);
  }

  private Pipeline parse() {
    PassRegistry registry =
        ban.map(each -> each.watching(tester.registry())).orElse(tester.registry());
    List<Pipeline> parsed = new ArrayList<>();
    Optional<Throwable> thrown =
        watchdog.limit(
            tester.pipeline(),
            // The first use of llvm<…> looks for opt.
            tester.limit().plus(PassTester.DEFAULT_LIMIT),
            () -> parsed.add(Pipeline.parse(tester.pipeline(), registry)));
    if (thrown.isPresent()) {
      throw Threads.unchecked(thrown.get());
    }
    return parsed.get(0);
  }

  private GuardedPipeline trusted(Pipeline pipeline) {
    return new GuardedPipeline(
        pipeline, watchdog, tester.limit().plus(PassTester.DEFAULT_LIMIT), Optional.empty());
  }

  private Optional<Failure> runAll(
      Examiner examiner,
      Iterator<TestCase> cases,
      BiFunction<TestCase, Examiner.Results, Optional<Failure>> judge) {
    int size = examiner.batchSize();
    while (cases.hasNext()) {
      List<TestCase> batch = new ArrayList<>();
      while (cases.hasNext() && batch.size() < size) {
        batch.add(cases.next());
      }
      current = batch.size() == 1 ? batch.get(0) : null;
      List<Examiner.Results> all =
          examiner.examine(batch.stream().map(TestCase::specimen).toList());
      for (int i = 0; i < batch.size(); i++) {
        Interrupts.poll();
        Optional<Failure> failure = judge.apply(batch.get(i), all.get(i));
        if (failure.isPresent()) {
          return failure;
        }
      }
    }
    return Optional.empty();
  }

  private Optional<Failure> judge(Examiner examiner, TestCase test, Examiner.Results results) {
    if (results.output().equals(GuardedPipeline.Output.SKIPPED)) {
      return Optional.empty();
    }
    tried++;
    if (firstChanged == null && results.changed().isPresent()) {
      firstChanged = results;
    }
    Group group = test.source() == TestCase.Source.GENERATED ? Group.GENERATED : Group.SUPPLIED;
    // An excerpt is much cheaper to run and to reduce than the function that it comes from.
    Optional<Failure> failure =
        (group == Group.SUPPLIED && isLargeChange(results)
                ? inExcerpts(examiner.withoutReference(), test, results.input())
                : Optional.<Failure>empty())
            .or(() -> failureOn(examiner, test, group, results));
    if (failure.isEmpty()) {
      tester
          .baseline()
          .flatMap(baseline -> results.counts(baseline, test.source()))
          .ifPresent(counts -> count(test, results, counts));
    }
    return failure;
  }

  private static boolean isLargeChange(Examiner.Results results) {
    return results.changed().isPresent()
        && results.input().function().instructions().size() > MAX_WITHOUT_EXCERPTS;
  }

  private Optional<Failure> inExcerpts(Examiner examiner, TestCase test, Specimen prepared) {
    return runAll(
        examiner,
        test.excerptsOf(prepared).iterator(),
        (excerpt, results) -> failureOn(examiner, excerpt, Group.EXCERPTS, results));
  }

  private Optional<Failure> failureOn(
      Examiner examiner, TestCase test, Group group, Examiner.Results results) {
    return results
        .output()
        .defect()
        .or(() -> results.changed().flatMap(result -> run(test, group, results.input(), result)))
        .map(defect -> reduced(examiner, test, results.input(), defect, 0));
  }

  private Optional<Defect> run(TestCase test, Group group, Specimen input, Specimen result) {
    if (RationedProver.provesAtOnce(input, result)) {
      tallyOf(group).proved++;
      return Optional.empty();
    }
    int rank = kinds.merge(ChangeKind.of(input, result), 1, Integer::sum) - 1;
    BehaviourCheck check =
        BehaviourCheck.of(
            input,
            result,
            // An excerpt needs no more steps than a generated function.
            group == Group.SUPPLIED ? test.source() : TestCase.Source.GENERATED,
            group == Group.SUPPLIED
                    || (rank < THOROUGH_PER_KIND && input.function().blocks().size() == 1)
                ? BehaviourCheck.Effort.THOROUGH
                : BehaviourCheck.Effort.QUICK);
    Optional<Defect> defect = check.defect();
    if (defect.isEmpty()) {
      Change change = new Change(test, group, check, rank);
      changes.add(change);
      tallyOf(group).addUnproved(change, 1);
    }
    return defect;
  }

  private Tally tallyOf(Group group) {
    return group == Group.EXCERPTS ? ofExcerpts : ofFunctions;
  }

  private void count(TestCase test, Examiner.Results results, Baseline.Counts counts) {
    savings = savings.plus(counts);
    if (counts.isWorse() && shortfall == null) {
      shortfall =
          new Shortfall(
              test,
              new DefectReducer.Example(test.specimen(), results.input(), results.worse(counts)));
    }
  }

  /** One change of each kind comes before a second of any, so that the budget goes far. */
  private Optional<Failure> proveSome(Examiner examiner) {
    Collections.shuffle(changes, new Random(1));
    changes.sort(
        Comparator.comparing((Change change) -> change.test.source() == TestCase.Source.HIDDEN)
            .thenComparingInt(Change::rank));
    Map<Group, RationedProver> provers = new EnumMap<>(Group.class);
    for (Change change : changes) {
      Interrupts.poll();
      Optional<Proof> proof =
          provers
              .computeIfAbsent(
                  change.group, unused -> new RationedProver(tester.solver(), tester.questions()))
              .prove(change.check);
      Optional<Defect> defect = proof.flatMap(change.check::defectIn);
      if (defect.isPresent()) {
        return Optional.of(
            reduced(
                examiner, change.test, change.check.original(), defect.get(), QUESTIONS_TO_REDUCE));
      } else if (proof.isPresent()) {
        tallyOf(change.group).proved++;
        tallyOf(change.group).addUnproved(change, -1);
      }
    }
    return Optional.empty();
  }

  private Optional<Failure> compare(Examiner examiner) {
    return Optional.ofNullable(shortfall)
        .filter(unused -> !tester.baseline().orElseThrow().isMetBy(savings))
        .map(
            worse ->
                reduced(examiner, worse.test, worse.example.input(), worse.example.defect(), 0));
  }

  private Failure reduced(
      Examiner examiner, TestCase test, Specimen input, Defect defect, int questions) {
    if (defect instanceof Defect.Forbidden) {
      return new Failure(defect, Optional.empty(), Optional.empty());
    }
    current = test;
    varies =
        firstChanged != null
            && !examiner.tested().repeats(firstChanged.input(), firstChanged.output());
    DefectReducer.Example first = new DefectReducer.Example(test.specimen(), input, defect);
    return new DefectReducer(
            tester, examiner, test, first, new RationedProver(tester.solver(), questions))
        .failure();
  }
}
