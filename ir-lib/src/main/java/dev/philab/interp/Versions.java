package dev.philab.interp;

import dev.philab.interp.Datum.Word;
import dev.philab.ir.FloatConstant;
import dev.philab.ir.Function;
import dev.philab.ir.GlobalSymbol;
import dev.philab.ir.Instruction;
import dev.philab.ir.IntConstant;
import dev.philab.ir.IrModule;
import dev.philab.ir.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Two versions of a function, to be compared on one input at a time. Two runs that differ are only
 * a suspicion. It is reported once the input is seen to keep the first's promises, unknown
 * functions to have treated both alike, and no choice or placement of the first to give what the
 * second did.
 */
public final class Versions {
  /** How many times the steps of the first the second may take. */
  private static final int SLACK = 4;

  /** How many other seeds the second's own choices are tried with. */
  private static final int SHUFFLES = 2;

  private static final int MAX_HINTS = 24;
  private static final int MAX_STOP = 64;

  /** A run that reaches a limit after so many calls is taken for a loop that one of them ends. */
  private static final int ENDLESS_CALLS = 500;

  /** A second that ends in this fraction of the first's steps is not merely faster. */
  private static final int SHORTCUT = 32;

  /** What it costs, in steps, to set up a run. */
  private static final int SETUP = 50;

  /** How many steps the search among the first's choices may take, for one input and in all. */
  private static final long SEARCH_STEPS = 200_000;

  private static final long ALL_SEARCH_STEPS = 4_000_000;

  private final IrModule firstModule;
  private final IrModule secondModule;
  private final Function before;
  private final Function after;
  private final Limits limits;
  private final UndefBranch undefBranch;
  private final Set<GlobalSymbol> handedOut = new LinkedHashSet<>();
  private final Set<Function> covered = new HashSet<>();
  private long steps;
  private long searchSteps;

  /** For the functions of one name, which have one type. The limits are those of the first. */
  public Versions(
      IrModule first, IrModule second, String name, Limits limits, UndefBranch undefBranch) {
    this.firstModule = first;
    this.secondModule = second;
    this.before = first.function(name);
    this.after = second.function(name);
    this.limits = limits;
    this.undefBranch = undefBranch;
  }

  /** The functions whose addresses runs that agreed gave to the rest of the world. */
  public List<GlobalSymbol> handedOut() {
    return List.copyOf(handedOut);
  }

  /** The functions of the first that ran in runs that agreed. */
  public Set<Function> covered() {
    return Set.copyOf(covered);
  }

  /** The limits of the second version. */
  private static Limits generous(Limits limits) {
    return new Limits(
        Math.min(limits.steps(), Long.MAX_VALUE / SLACK) * SLACK,
        Math.min(2 * limits.memoryBytes(), 1L << 30));
  }

  /**
   * Runs both on an input, as {@link Interpreter#run} takes it.
   *
   * @param maxSteps for the first, if that is less than its limit
   */
  public Verdict compare(String input, long seed, long maxSteps) {
    steps = 0;
    Limits own = new Limits(Math.min(maxSteps, limits.steps()), limits.memoryBytes());
    Scenario scenario = Scenario.of(own, OptionalLong.of(seed), undefBranch);
    Verdict verdict = fairly(input, scenario);
    if (verdict.finding() == Verdict.Finding.AGREED) {
      covered.addAll(verdict.first().machine().entered());
    }
    for (String variation : variations(verdict, input, scenario)) {
      Verdict other = fairly(join(input, variation), scenario);
      if (other.finding() == Verdict.Finding.DIFFERENT) {
        return other;
      } else if (other.first().outcome().equals(new Outcome.Unsupported(Unwinding.FUNCLETS))) {
        verdict =
            doubt(other.reason(), other.input(), other.first(), runSecond(other.input(), scenario));
      }
    }
    if (verdict.first().outcome() instanceof Outcome.LimitReached) {
      verdict = shortcut(input, scenario, verdict.first()).orElse(verdict);
    }
    return new Verdict(
        verdict.finding(),
        verdict.reason(),
        verdict.input(),
        verdict.difference(),
        verdict.first(),
        verdict.second(),
        steps);
  }

  /** The words to add to an input, one at a time, for what else the world or the second may do. */
  private List<String> variations(Verdict verdict, String input, Scenario scenario) {
    if (!verdict.first().outcome().isComplete()
        || verdict.finding() == Verdict.Finding.UNFINISHED) {
      // What is done before a call that need not return counts, whatever comes after it.
      List<String> stops = stops(verdict.first()).stream().map(call -> "stop=" + call).toList();
      boolean differsBefore =
          !stops.isEmpty()
              && fairly(join(input, stops.get(stops.size() - 1)), scenario).finding()
                  == Verdict.Finding.DIFFERENT;
      return differsBefore ? stops : List.of();
    } else if (verdict.finding() != Verdict.Finding.AGREED) {
      return List.of();
    }
    long seed = scenario.seed().orElseThrow();
    Run second = verdict.second().orElseThrow();
    boolean secondChose =
        second.machine().site().choices().points().stream()
            .anyMatch(point -> point.options() > 1 && point.subject() != Choices.Subject.BRANCH);
    List<String> words = new ArrayList<>();
    if (secondChose && searchSteps < ALL_SEARCH_STEPS / 2) {
      for (int i = 0; i < SHUFFLES; i++) {
        words.add("choices=" + Math.floorMod(seed * SHUFFLES + i, 1_000_000));
      }
    }
    words.addAll(Variations.of(verdict.first(), second, seed));
    return words;
  }

  /** Looks for a loop that the first may never leave, and that the second does not have. */
  private Optional<Verdict> shortcut(String input, Scenario scenario, Run first) {
    Optional<String> endless = ForwardProgress.endless(first.machine());
    if (endless.isEmpty()) {
      return Optional.empty();
    }
    Limits brief = new Limits(Math.max(1, first.steps() / SHORTCUT), limits.memoryBytes());
    Run second =
        counted(
            new Interpreter(secondModule)
                .run(after, input, Scenario.of(brief, scenario.seed(), undefBranch)),
            input);
    boolean leaves = second.outcome().isComplete() || second.outcome() instanceof Outcome.Undefined;
    return leaves && !first.machine().site().choices().has(Choices.Subject.BRANCH)
        ? Optional.of(
            doubt(
                "the second ends, but " + endless.get() + " may never end in the first",
                input,
                first,
                second))
        : Optional.empty();
  }

  private Verdict doubt(String reason, String input, Run first, Run second) {
    return new Verdict(
        Verdict.Finding.DOUBTFUL,
        reason,
        input,
        Optional.of(Difference.ofOutcomes(first, second)),
        first,
        Optional.of(second),
        steps);
  }

  /** The numbers of the first calls, and the last, that need not return. */
  private static List<Integer> stops(Run run) {
    if (run.outcome() instanceof Outcome.LimitReached
        && run.machine().environment().calls() < ENDLESS_CALLS) {
      return List.of();
    }
    List<VisibleEvent> calls =
        run.machine().environment().events().stream()
            .filter(event -> event.action == VisibleEvent.Action.CALL)
            .toList();
    int last = run.outcome() instanceof Outcome.LimitReached ? 0 : calls.size();
    return IntStream.rangeClosed(1, calls.size())
        .filter(number -> (number <= MAX_STOP || number == last) && calls.get(number - 1).mayStop)
        .boxed()
        .toList();
  }

  private static String join(String input, String setting) {
    return input.isEmpty() ? setting : input + " " + setting;
  }

  /**
   * If what unknown functions wrote spoilt the comparison, tries again with some that do not write.
   */
  private Verdict fairly(String input, Scenario scenario) {
    Verdict verdict = attempt(input, scenario);
    return verdict.finding() == Verdict.Finding.NOTHING
            && verdict.second().isPresent()
            && verdict.first().usedSeed()
        ? attempt(join(input, "writes=none"), scenario)
        : verdict;
  }

  private Verdict attempt(String input, Scenario scenario) {
    Run first = runFirst(input, scenario);
    if (!first.outcome().isComplete()) {
      return new Verdict(
          Verdict.Finding.NOTHING,
          excuse("the first", first.outcome()),
          input,
          Optional.empty(),
          first,
          Optional.empty(),
          steps);
    }
    Run second = runSecond(input, scenario);
    Environment world = first.machine().environment();
    if (world.isStopped() && world.stopAt == 0 && !second.machine().environment().isStopped()) {
      // Only the first says that this call is noreturn, which does not make it return in the
      // second.
      return attempt(join(input, "stop=" + world.calls()), scenario);
    }
    RefinementCheck refinement = new RefinementCheck(first, second, Correspondence.UndefBits.KEPT);
    Optional<Difference> difference =
        second.outcome().isComplete()
            ? refinement.firstDifference()
            : Optional.of(Difference.ofOutcomes(first, second));
    if (!second.outcome().isComplete()) {
      refinement.followEvents();
    } else if (difference.isEmpty()) {
      handedOut.addAll(refinement.handedOut());
    }
    Judgement judgement =
        difference.isEmpty()
            ? new Judgement(Verdict.Finding.AGREED, "")
            : judge(input, scenario, first, second, refinement);
    return new Verdict(
        judgement.finding(),
        judgement.reason(),
        input,
        difference,
        first,
        Optional.of(second),
        steps);
  }

  private record Judgement(Verdict.Finding finding, String reason) {}

  private Judgement judge(
      String input, Scenario scenario, Run first, Run second, RefinementCheck refinement) {
    Run audited = runFirst(input, scenario.auditing());
    Optional<String> broken =
        audited.outcome().isComplete()
            ? audited.machine().site().brokenPromise()
            : Optional.of("noalias");
    if (broken.isPresent()) {
      return new Judgement(
          Verdict.Finding.NOTHING, "the run breaks what the first promises with " + broken.get());
    } else if (refinement.wasUnfair()) {
      return new Judgement(
          Verdict.Finding.NOTHING, "no unknown function could be made up that suits both");
    }
    Alternatives.Result result =
        first.firstChoice().isEmpty()
            ? Alternatives.Result.REFUTED
            : search(input, scenario, second);
    if (result == Alternatives.Result.ALLOWED) {
      return new Judgement(Verdict.Finding.AGREED, "");
    } else if (result == Alternatives.Result.UNDEFINED) {
      return new Judgement(Verdict.Finding.NOTHING, "the first has undefined behaviour");
    } else if (second.outcome() instanceof Outcome.LimitReached) {
      return new Judgement(Verdict.Finding.UNFINISHED, excuse("the second", second.outcome()));
    } else if (second.outcome() instanceof Outcome.Unsupported) {
      return new Judgement(Verdict.Finding.UNEXPLAINED, excuse("the second", second.outcome()));
    } else if (result == Alternatives.Result.UNKNOWN) {
      String reason =
          first.machine().site().firstGuess().orElse(first.firstChoice().orElseThrow().reason());
      return new Judgement(
          Verdict.Finding.UNEXPLAINED,
          "they differ, but the first could have run otherwise: " + reason);
    }
    Optional<String> guess = second.machine().site().firstGuess();
    if (guess.isPresent() && first.machine().site().firstGuess().isEmpty()) {
      return new Judgement(Verdict.Finding.UNEXPLAINED, "they differ, but " + guess.get());
    }
    return first.sawAddress() || second.sawAddress()
        ? judgePlacements(input, scenario, first, second)
        : new Judgement(Verdict.Finding.DIFFERENT, "");
  }

  private Alternatives.Result search(String input, Scenario scenario, Run second) {
    List<Long> hints = hints(second);
    long end = steps + (searchSteps < ALL_SEARCH_STEPS ? SEARCH_STEPS : SEARCH_STEPS / 100);
    long start = steps;
    Alternatives.Result result =
        Alternatives.search(
            script ->
                script.isEmpty() || steps < end
                    ? Optional.of(runFirst(input, scenario.choosing(script, hints)))
                    : Optional.empty(),
            second);
    searchSteps += steps - start;
    return result;
  }

  /** The numbers that a pass may have put in the place of a choice: those that the second has. */
  private List<Long> hints(Run second) {
    List<Long> constants = new ArrayList<>();
    for (Instruction instruction : after.instructions()) {
      for (Value operand : instruction.operands()) {
        if (operand instanceof IntConstant number) {
          constants.add(number.value().longValue());
        } else if (operand instanceof FloatConstant number) {
          constants.add(number.bits().longValue());
        }
      }
    }
    Stream<Long> shown =
        Stream.concat(
                Stream.of(second.result()),
                second.machine().environment().events().stream()
                    .flatMap(event -> event.arguments.stream()))
            .flatMap(value -> value.members().stream())
            .filter(Word.class::isInstance)
            .map(Bits::low);
    return Stream.of(shown, second.machine().samples().recent(), constants.stream())
        .flatMap(numbers -> numbers.distinct().limit(MAX_HINTS / 2))
        .distinct()
        .limit(MAX_HINTS)
        .toList();
  }

  /** A difference stands if it is there, and the first does the same, wherever the objects lie. */
  private Judgement judgePlacements(String input, Scenario scenario, Run first, Run second) {
    boolean stands = true;
    for (AddressSpace.Placement placement :
        List.of(AddressSpace.Placement.DESCENDING, AddressSpace.Placement.OVERALIGNED)) {
      Run moved = runFirst(input, scenario.placing(placement));
      if (allows(moved, second)) {
        return new Judgement(Verdict.Finding.AGREED, "");
      }
      stands =
          stands
              && allows(first, moved)
              && allows(moved, first)
              && !allows(first, runSecond(input, scenario.placing(placement)));
    }
    return stands
        ? new Judgement(Verdict.Finding.DIFFERENT, "")
        : new Judgement(
            Verdict.Finding.UNEXPLAINED,
            "they differ, but that may depend on the addresses of objects");
  }

  private static boolean allows(Run first, Run second) {
    return first.outcome().isComplete()
        && second.outcome().isComplete()
        && first.differenceTo(second).isEmpty();
  }

  private Run runFirst(String input, Scenario scenario) {
    return counted(new Interpreter(firstModule).run(before, input, scenario), input);
  }

  private Run runSecond(String input, Scenario scenario) {
    Scenario longer =
        Scenario.of(generous(limits), scenario.seed(), undefBranch).placing(scenario.placement());
    return counted(new Interpreter(secondModule).run(after, input, longer), input);
  }

  private Run counted(Run run, String input) {
    steps +=
        run.steps()
            + run.machine().environment().work()
            + SETUP
            + input.length()
            + 4L * run.machine().module().globals().size();
    return run;
  }

  private static String excuse(String version, Outcome outcome) {
    if (outcome instanceof Outcome.Unsupported unsupported) {
      return version + " needs what the interpreter lacks: " + unsupported.what();
    }
    return version
        + (outcome instanceof Outcome.Undefined ? " has undefined behaviour" : " " + outcome);
  }
}
