package dev.philab.proof.encoding;

import dev.philab.ir.Alloca;
import dev.philab.ir.BasicBlock;
import dev.philab.ir.Instruction;
import dev.philab.ir.Phi;
import dev.philab.ir.Type;
import dev.philab.ir.Value;
import dev.philab.proof.smt.Term;
import dev.philab.proof.smt.Terms;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * A symbolic run of one version, from a state to the next blocks at which it is to stop. It takes
 * all paths at once, and joins them where they meet.
 *
 * <p>What the outside does in answer to an {@link Effect} is an uninterpreted function of the
 * stretch's name and the effect's number. So the two versions get the same answers, which is right
 * as long as they have had the same effects.
 */
public final class Stretch {
  private static final int MAX_EFFECTS = (1 << State.EFFECT_BITS) - 1;

  private final Version version;
  private final World world;
  private final String name;
  private final Stops stops;
  private final Set<Term> facts;
  private final List<Requirement> requirements = new ArrayList<>();
  private final List<Effect> effects = new ArrayList<>();
  private final Map<Object, Map<Term, List<Scalar>>> made = new HashMap<>();
  private final Map<Object, Integer> occurrences = new HashMap<>();
  private final Map<Object, List<BlockRun>> runs = new HashMap<>();
  private final NavigableMap<Integer, List<State>> pending = new TreeMap<>();
  private final Map<BasicBlock, List<State>> arrived = new LinkedHashMap<>();
  private BitSet passed = new BitSet();
  private int blockRuns;

  /** An operation ran in a run of a block, after at most so many equal ones on any path. */
  private record BlockRun(int number, int earlier) {}

  /** Takes the conditions that are known to hold from the start. */
  public Stretch(Version version, String name, Stops stops, Set<Term> facts) {
    this.facts = facts;
    this.version = version;
    this.world = version.world();
    this.name = name;
    this.stops = stops;
  }

  /** The state in which the function is called. */
  public State enter() {
    return new Execution(
            this, new State(world.terms(), new LinkedHashMap<>(), new LinkedHashMap<>()), null)
        .enter();
  }

  /** Runs on from some stops, or from the entry, and gives the states at the next stops. */
  public Map<BasicBlock, State> advance(Map<BasicBlock, State> starts) {
    starts.forEach((block, state) -> pending.put(stops.position(block), List.of(state.copy())));
    while (!pending.isEmpty()) {
      Map.Entry<Integer, List<State>> next = pending.pollFirstEntry();
      BasicBlock block = stops.order().get(next.getKey());
      run(block, Confluence.join(next.getValue(), world.memories()));
    }
    Map<BasicBlock, State> result = new LinkedHashMap<>();
    arrived.forEach(
        (block, states) -> result.put(block, Confluence.join(states, world.memories())));
    arrived.clear();
    return result;
  }

  private void run(BasicBlock block, State state) {
    passed = (BitSet) state.passed.clone();
    passed.set(++blockRuns);
    state.passed = passed;
    for (Instruction each = block.firstNonPhi();
        each != null && !state.path.isFalse();
        each = each.next()) {
      world.poll();
      new Execution(this, state, each).execute();
    }
  }

  /** Takes a state along an edge, with only what is live at its end. */
  void follow(Execution from, BasicBlock target, Term condition) {
    State state = from.state();
    List<Term> tests =
        facts.contains(condition)
            ? List.of()
            : condition.conjuncts().stream().filter(each -> !facts.contains(each)).toList();
    Term path = state.path.and(world.terms().all(tests));
    if (path.isFalse()
        || facts.contains(condition.not())
        || tests.stream().map(Term::not).anyMatch(facts::contains)) {
      return;
    }
    Map<StateVariable, List<Scalar>> values = new LinkedHashMap<>();
    for (Phi phi : target.phis()) {
      Value incoming = phi.valueFrom(from.instruction().block()).orElseThrow();
      values.put(StateVariable.of(phi), from.flagged(phi, from.value(incoming)));
    }
    List<StateVariable> kept = new ArrayList<>(List.of(StateVariable.HEAP, StateVariable.HIDDEN));
    version.function().arguments().forEach(each -> kept.add(StateVariable.of(each)));
    version.liveValues(target).stream()
        .filter(each -> !version.origins().isSlot(each))
        .forEach(each -> kept.add(StateVariable.of(each)));
    version.startsDead().keySet().forEach(slot -> kept.add(StateVariable.lifetime(slot)));
    Map<Term, MemoryTerm> memories =
        new LinkedHashMap<>(Map.of(world.shared(), state.memory(world.shared())));
    for (Alloca slot : version.liveSlots(target)) {
      if (version.isRegister(slot)) {
        kept.add(StateVariable.slot(slot));
      } else if (version.isPrivate(slot)) {
        Term object = world.objects().pointerTo(slot).object();
        memories.put(object, state.memory(object));
      }
    }
    kept.forEach(variable -> values.put(variable, state.get(variable)));
    State next = state.with(values, memories);
    next.path = path;
    (stops.contains(target)
            ? arrived.computeIfAbsent(target, unused -> new ArrayList<>())
            : pending.computeIfAbsent(stops.position(target), unused -> new ArrayList<>()))
        .add(next);
  }

  public List<Requirement> requirements() {
    return requirements;
  }

  public List<Effect> effects() {
    return effects;
  }

  /** What the outside answers to an effect. */
  public List<Scalar> resultOf(Effect effect) {
    return result(effect.instruction().type(), effect.number());
  }

  List<Scalar> result(Type type, Term number) {
    return world.unknown(name + ".result", type, Terms.Extent.STRETCH, List.of(number));
  }

  void add(Effect effect) {
    if (effects.size() == MAX_EFFECTS) {
      throw new NotModelled("a run with more than " + MAX_EFFECTS + " calls");
    }
    effects.add(effect);
  }

  /**
   * A key for one run of an operation that may give another result each time. The first runs on all
   * paths have one key, so that moving the operation changes no term.
   */
  Object runOf(Object operation) {
    List<BlockRun> known = runs.computeIfAbsent(operation, unused -> new ArrayList<>());
    int earlier =
        known.stream()
            .filter(each -> passed.get(each.number))
            .mapToInt(each -> each.earlier + 1)
            .max()
            .orElse(0);
    known.add(new BlockRun(blockRuns, earlier));
    return world.runs().of(version, name, operation, earlier);
  }

  /** The result of an equal call that was made on every path to a state. */
  Optional<List<Scalar>> earlierResult(Object call, State state) {
    return made.getOrDefault(call, Map.of()).entrySet().stream()
        .filter(each -> state.path.conjuncts().containsAll(each.getKey().conjuncts()))
        .findFirst()
        .map(Map.Entry::getValue);
  }

  void noteResult(Object call, State state, List<Scalar> result) {
    made.computeIfAbsent(call, unused -> new LinkedHashMap<>()).putIfAbsent(state.path, result);
  }

  /** How often this has been asked with an equal key before. */
  int occurrence(Object key) {
    return occurrences.merge(key, 1, Integer::sum) - 1;
  }

  Version version() {
    return version;
  }

  public String name() {
    return name;
  }
}
