package dev.philab.proof.induction;

import dev.philab.ir.BasicBlock;
import dev.philab.proof.Invariant;
import dev.philab.proof.encoding.ByteRegion;
import dev.philab.proof.encoding.MemoryTerm;
import dev.philab.proof.encoding.Scalar;
import dev.philab.proof.encoding.State;
import dev.philab.proof.encoding.World;
import dev.philab.proof.induction.PairedStep.Arrival;
import dev.philab.proof.smt.Term;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** A pair of blocks, with the invariant that is being found for it. */
final class CutPoint {
  private final World world;
  private final Pairing pairing;
  private final Guesses guesses;
  private final BasicBlock block;
  private final BasicBlock partner;
  private final String name;
  private final ValueRelation values;
  private final Map<Term, MemoryRelation> memories = new LinkedHashMap<>();
  private final Set<Term> facts = new LinkedHashSet<>();
  private final Set<Term> unreliable = new HashSet<>();
  private final List<Arrival> arrivals = new ArrayList<>();

  CutPoint(Guesses guesses, Pairing pairing, BasicBlock block, String name) {
    this.world = guesses.world();
    this.pairing = pairing;
    this.guesses = guesses;
    this.block = block;
    this.partner = Objects.requireNonNull(pairing.partners().get(block));
    this.name = name;
    this.values = new ValueRelation(name, guesses);
  }

  /** The ways here in this round. The first comes from an earlier cut point, or from the entry. */
  List<Arrival> arrivals() {
    return arrivals;
  }

  /** Runs both versions from any states that satisfy the invariant. */
  PairedStep step() {
    Arrival earliest = arrivals.get(0);
    facts.clear();
    facts.addAll(factsOf(earliest));
    facts.removeAll(unreliable);
    arrivals.forEach(each -> facts.retainAll(factsOf(each)));
    admit();
    Map<Term, MemoryTerm> firstMemories = generalMemories(VersionSide.FIRST, earliest);
    State first =
        new State(
            world.terms(),
            values.values(VersionSide.FIRST, earliest, firstMemories),
            firstMemories);
    State second =
        new State(
            world.terms(),
            values.values(VersionSide.SECOND, earliest, firstMemories),
            generalMemories(VersionSide.SECOND, earliest));
    Set<Term> known = new LinkedHashSet<>(facts);
    for (Part counter : counters()) {
      known.add(Guesses.isNatural(counter.in(second)));
    }
    PairedStep step = new PairedStep(world, pairing, name, known);
    step.run(partner, first, block, second);
    return step;
  }

  private Map<Term, MemoryTerm> generalMemories(VersionSide side, Arrival earliest) {
    Map<Term, MemoryTerm> general = new LinkedHashMap<>();
    side.stateIn(earliest)
        .memories()
        .forEach((key, memory) -> general.put(key, relationOf(key).general(side, memory)));
    return general;
  }

  private MemoryRelation relationOf(Term key) {
    return memories.computeIfAbsent(
        key, unused -> new MemoryRelation(name + ".contents" + key.id(), key, guesses));
  }

  private static Set<Term> factsOf(Arrival arrival) {
    return arrival.step().obligations().factsAt(arrival.second().when());
  }

  /** Weakens the invariant until all arrivals satisfy it, and tells whether that changed it. */
  boolean admit() {
    boolean hasChanged = false;
    for (Arrival arrival : arrivals) {
      Set<Term> known = factsOf(arrival);
      hasChanged |=
          unreliable.addAll(facts.stream().filter(fact -> !known.contains(fact)).toList());
    }
    Map<Term, Set<ByteRegion>> changing = new LinkedHashMap<>();
    Set<Term> keys = new LinkedHashSet<>(arrivals.get(0).first().memories().keySet());
    keys.addAll(arrivals.get(0).second().memories().keySet());
    for (Term key : keys) {
      hasChanged |= relationOf(key).admit(arrivals);
      if (arrivals.get(0).first().memories().containsKey(key)) {
        changing.put(key, relationOf(key).changing());
      }
    }
    hasChanged |= values.admit(arrivals, changing);
    return (guesses.includeSigns() && values.admitSigns(arrivals)) || hasChanged;
  }

  boolean hasCounter() {
    return !values.counters().isEmpty();
  }

  private List<Part> counters() {
    return guesses.includeSigns() ? values.counters() : List.of();
  }

  Invariant invariant() {
    List<String> relations = new ArrayList<>(values.describe(arrivals.get(0), this::nameOf));
    counters().forEach(counter -> relations.add("0 ≤ " + counter));
    memories.forEach(
        (key, relation) ->
            relation
                .describe(
                    key.equals(world.shared()) ? "memory" : nameOf(ByteRegion.whole(key)),
                    this::nameOf)
                .ifPresent(relations::add));
    return new Invariant(partner, block, relations);
  }

  /** A region, by a pointer to it that the first version has. */
  private String nameOf(ByteRegion region) {
    Map<String, Scalar> pointers = new LinkedHashMap<>();
    world
        .objects()
        .globals()
        .values()
        .forEach(symbol -> pointers.put(symbol.toString(), world.objects().pointerTo(symbol)));
    arrivals
        .get(0)
        .first()
        .values()
        .forEach(
            (variable, parts) ->
                parts.stream().limit(1).forEach(part -> pointers.put(variable.toString(), part)));
    return pointers.entrySet().stream()
        .filter(each -> each.getValue().object().equals(region.object()))
        .min(Comparator.comparing(each -> !each.getValue().base().equals(region.address())))
        .map(
            each ->
                (region.length() == null || each.getValue().base().equals(region.address())
                        ? "*"
                        : "a part of *")
                    + each.getKey())
        .or(() -> world.objects().slot(region.object()).map(slot -> "*" + slot.reference()))
        .orElse("one place in memory");
  }
}
