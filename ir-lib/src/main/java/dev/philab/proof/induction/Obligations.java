package dev.philab.proof.induction;

import dev.philab.ir.Call;
import dev.philab.ir.GlobalSymbol;
import dev.philab.ir.Instruction;
import dev.philab.proof.encoding.Effect;
import dev.philab.proof.encoding.RefinementTerms;
import dev.philab.proof.encoding.RefinementTerms.Aspect;
import dev.philab.proof.encoding.Requirement;
import dev.philab.proof.encoding.Stretch;
import dev.philab.proof.encoding.World;
import dev.philab.proof.smt.Term;
import dev.philab.proof.smt.Terms;
import dev.philab.text.IrPrinter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What two stretches must satisfy: where the first has no undefined behaviour, the second has none,
 * and each of its effects is one of the first.
 */
final class Obligations {
  /** A goal that was not shown to hold. */
  record Failure(Goal goal, Inquiry.Answer answer, Supplier<String> doubt) {
    String reason() {
      return answer == Inquiry.Answer.FAILS ? doubt.get() : Inquiry.OVER_BUDGET;
    }
  }

  private static final int MAX_QUOTED = 80;

  private final World world;
  private final Terms terms;
  private final Stretch first;
  private final Stretch second;
  private final Set<Term> facts;

  Obligations(World world, Stretch first, Stretch second, Set<Term> facts) {
    this.world = world;
    this.terms = world.terms();
    this.first = first;
    this.second = second;
    this.facts = facts;
  }

  int count() {
    return second.requirements().size() + second.effects().size();
  }

  /** What may be taken for granted. */
  List<Term> assumptions() {
    Map<Term, List<Term>> required = new LinkedHashMap<>();
    first
        .requirements()
        .forEach(
            each ->
                required
                    .computeIfAbsent(each.when(), unused -> new ArrayList<>())
                    .add(each.condition()));
    List<Term> all = new ArrayList<>(facts);
    required.forEach(
        (when, conditions) ->
            conditions.stream().distinct().forEach(each -> all.add(when.implies(each))));
    return all;
  }

  /** The conditions that are plain to see where one holds. */
  Set<Term> factsAt(Term when) {
    Set<Term> known = new LinkedHashSet<>(facts);
    known.addAll(when.conjuncts());
    for (Requirement each : first.requirements()) {
      if (known.containsAll(each.when().conjuncts())) {
        known.add(each.condition());
      }
    }
    return known;
  }

  /** The formula "if this, then that", which is the constant true if the terms show it. */
  Term implication(Term given, Term wanted) {
    return entails(given, wanted) ? terms.truth(true) : given.implies(wanted);
  }

  private boolean entails(Term given, Term wanted) {
    return given.equals(wanted)
        || wanted.conjuncts().stream()
            .allMatch(
                each ->
                    facts.contains(each) || Collections.binarySearch(given.conjuncts(), each) >= 0);
  }

  /** The goals that equal terms do not settle. */
  List<Goal> open() {
    List<Goal> goals = new ArrayList<>();
    Map<Term, List<Term>> places = new HashMap<>();
    first
        .requirements()
        .forEach(
            each ->
                places
                    .computeIfAbsent(each.condition(), unused -> new ArrayList<>())
                    .add(each.when()));
    for (Requirement each : second.requirements()) {
      world.poll();
      List<Term> where = places.getOrDefault(each.condition(), List.of());
      if (where.stream().noneMatch(when -> entails(each.when(), when))
          && !entails(each.when(), terms.any(where))) {
        goals.add(
            new Goal(
                implication(each.when(), each.condition()),
                List.of(each.condition()),
                () ->
                    "the second may have undefined behaviour at "
                        + quote(each.instruction())
                        + each.remark()));
      }
    }
    Map<Term, List<Effect>> numbered =
        first.effects().stream().collect(Collectors.groupingBy(Effect::number));
    second
        .effects()
        .forEach(each -> goals.add(matched(each, numbered.getOrDefault(each.number(), List.of()))));
    goals.removeIf(goal -> goal.formula().isTrue());
    return goals;
  }

  private Goal matched(Effect effect, List<Effect> numberedAlike) {
    world.poll();
    List<Effect> sure =
        numberedAlike.stream().filter(each -> entails(effect.when(), each.when())).toList();
    Goal goal = matched(effect, sure, EnumSet.allOf(Aspect.class), () -> doubt(effect, sure));
    return new Goal(
        goal.formula(),
        goal.observed(),
        goal.doubt(),
        () ->
            Stream.of(Aspect.values())
                .map(
                    left ->
                        matched(
                            effect,
                            sure,
                            EnumSet.complementOf(EnumSet.of(left)),
                            () -> mayDiffer(effect) + left.remark()))
                .toList());
  }

  private Goal matched(
      Effect effect, List<Effect> sure, Set<Aspect> aspects, Supplier<String> doubt) {
    RefinementTerms refinement = new RefinementTerms(world, aspects);
    List<Term> options = new ArrayList<>();
    for (Effect each : sure.isEmpty() ? first.effects() : sure) {
      if (!each.when().and(effect.when()).isFalse()
          && mayBeOne(each.instruction(), effect.instruction())) {
        Term same = refinement.of(each, effect);
        options.add(sure.isEmpty() ? same.and(each.when()) : same);
      }
    }
    return new Goal(implication(effect.when(), terms.any(options)), refinement.observed(), doubt);
  }

  private static boolean mayBeOne(Instruction first, Instruction second) {
    return !(first instanceof Call one && one.callee() instanceof GlobalSymbol)
        || !(second instanceof Call other && other.callee() instanceof GlobalSymbol)
        || one.callee().equals(other.callee());
  }

  private String doubt(Effect effect, List<Effect> counterparts) {
    String place = quote(effect.instruction());
    return counterparts.stream()
        .filter(
            each ->
                each.kind().equals(effect.kind())
                    && mayBeOne(each.instruction(), effect.instruction()))
        .flatMap(each -> effect.promises().beyond(each.promises()).stream())
        .findFirst()
        .map(promise -> promise + " at " + place)
        .orElseGet(
            () ->
                mayDiffer(effect)
                    + counterparts.stream()
                        .flatMap(each -> effect.remarkAgainst(each).stream())
                        .findFirst()
                        .orElse(""));
  }

  private String mayDiffer(Effect effect) {
    return "the two may differ at " + quote(effect.instruction());
  }

  private String quote(@Nullable Instruction instruction) {
    if (instruction == null) {
      return "its entry";
    }
    String text =
        IrPrinter.brief(world.second().module())
            .print(instruction)
            .strip()
            .lines()
            .findFirst()
            .orElse("");
    return "'" + (text.length() > MAX_QUOTED ? text.substring(0, MAX_QUOTED) + "…" : text) + "'";
  }

  /** Asks for all goals at once, which is quickest if they are easy, and else for each. */
  static Optional<Failure> firstFailure(Inquiry inquiry, List<Term> assumptions, List<Goal> goals) {
    if (goals.size() > 2) {
      Term all = goals.get(0).formula().terms().all(goals.stream().map(Goal::formula).toList());
      List<Term> observed = goals.stream().flatMap(goal -> goal.observed().stream()).toList();
      if (inquiry.ask(assumptions, all, observed, Inquiry.Effort.GUESS) == Inquiry.Answer.HOLDS) {
        return Optional.empty();
      }
    }
    for (Goal goal : goals) {
      Inquiry.Answer answer =
          inquiry.ask(assumptions, goal.formula(), goal.observed(), Inquiry.Effort.PROOF);
      if (answer != Inquiry.Answer.HOLDS) {
        Goal blamed = answer == Inquiry.Answer.FAILS ? toBlame(inquiry, assumptions, goal) : goal;
        return Optional.of(new Failure(goal, answer, blamed.doubt()));
      }
    }
    return Optional.empty();
  }

  /** An easier form of a goal that holds, or else the goal. */
  private static Goal toBlame(Inquiry inquiry, List<Term> assumptions, Goal goal) {
    return goal.easier().get().stream()
        .filter(each -> !each.formula().equals(goal.formula()))
        .filter(
            each ->
                inquiry.ask(assumptions, each.formula(), each.observed(), Inquiry.Effort.GUESS)
                    == Inquiry.Answer.HOLDS)
        .findFirst()
        .orElse(goal);
  }
}
