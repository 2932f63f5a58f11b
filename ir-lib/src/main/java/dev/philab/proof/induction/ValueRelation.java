package dev.philab.proof.induction;

import dev.philab.ir.IntType;
import dev.philab.ir.Phi;
import dev.philab.ir.Type;
import dev.philab.proof.encoding.ByteRegion;
import dev.philab.proof.encoding.MemoryTerm;
import dev.philab.proof.encoding.Scalar;
import dev.philab.proof.encoding.StateVariable;
import dev.philab.proof.encoding.Undef;
import dev.philab.proof.encoding.UndefLanes;
import dev.philab.proof.encoding.World;
import dev.philab.proof.induction.PairedStep.Arrival;
import dev.philab.proof.smt.Term;
import dev.philab.proof.smt.Terms;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What is believed of the scalars at a pair of blocks. It starts with the most that could hold:
 * each keeps the term with which it first arrived. It is weakened until every arrival satisfies it.
 *
 * <p>Scalars that vary are put in classes that have had equal terms on each arrival, and each class
 * becomes one unknown. A class of the first version alone looks for a value of the second that
 * refines it, and then takes that value. That is sound, since whatever the first does from a more
 * defined state it may also do from its own.
 */
final class ValueRelation {
  /** What may vary of a scalar. */
  private enum Freedom {
    BITS,
    UNDEF,
    POISON,
    OBJECT,
    /** It is a lane of a value whose lanes are {@linkplain UndefLanes tied}. */
    TIED
  }

  /** What a scalar is known to equal, given the arrivals. */
  private sealed interface Source {}

  private record Other(Part part) implements Source {}

  private record Literal(Scalar value) implements Source {}

  /** What the first version has in memory, where the second keeps it in a register. */
  private record Contents(Term key, ByteRegion region, Type type) implements Source {}

  /** How many sources the solver is asked about for one scalar, in one round of weakening. */
  private static final int MAX_TRIED = 3;

  private final String name;
  private final Guesses guesses;
  private final World world;
  private final Map<Part, Set<Freedom>> freedoms = new HashMap<>();
  private final Map<Part, Part> leaders = new LinkedHashMap<>();
  private final Map<Part, Source> sources = new HashMap<>();
  private final Set<Part> signed = new HashSet<>();
  private final Set<List<Object>> refuted = new HashSet<>();

  ValueRelation(String name, Guesses guesses) {
    this.name = name;
    this.guesses = guesses;
    this.world = guesses.world();
  }

  /**
   * Weakens it until these arrivals satisfy it, and tells whether that changed it.
   *
   * @param changing what the loop writes, by the keys of the memories
   */
  boolean admit(List<Arrival> arrivals, Map<Term, Set<ByteRegion>> changing) {
    List<Part> parts = Part.allOf(arrivals.get(0));
    boolean hasChanged = false;
    Map<List<Object>, Part> classes = new HashMap<>();
    Map<Part, Part> before = new HashMap<>(leaders);
    Set<List<Object>> tied = new HashSet<>();
    for (Part part : parts) {
      List<Scalar> values = part.in(arrivals);
      Set<Freedom> own = freedoms.computeIfAbsent(part, unused -> EnumSet.noneOf(Freedom.class));
      List<Object> variable = List.of(part.side(), part.variable());
      if (part.index() == 0 && arrivals.stream().map(part::lanesIn).anyMatch(UndefLanes::areTied)) {
        tied.add(variable);
      }
      hasChanged |= tied.contains(variable) && own.addAll(List.of(Freedom.UNDEF, Freedom.TIED));
      hasChanged |= own.addAll(freedomsOf(values, own));
      List<Object> key = List.of(Optional.ofNullable(before.get(part)), values, Set.copyOf(own));
      leaders.put(part, classes.computeIfAbsent(key, unused -> part));
    }
    Map<Part, Source> oldSources = new HashMap<>(sources);
    sources.clear();
    Set<Part> followed =
        parts.stream().filter(Part::isFirst).map(leaders::get).collect(Collectors.toSet());
    for (Part part : parts) {
      // A value that refines one tied lane need not go with the others.
      if (part.equals(leaders.get(part))
          && !isTied(part)
          && (part.isFirst() || !followed.contains(part))) {
        List<Source> candidates =
            part.isFirst() ? refiners(part, parts, arrivals) : contents(part, changing, arrivals);
        choose(part, oldSources.get(part), candidates, arrivals);
      }
    }
    return hasChanged || !before.equals(leaders) || !oldSources.equals(sources);
  }

  private static Set<Freedom> freedomsOf(List<Scalar> values, Set<Freedom> already) {
    Set<Freedom> needed = EnumSet.noneOf(Freedom.class);
    if (already.isEmpty() && values.stream().allMatch(values.get(0)::equals)) {
      return needed;
    }
    needed.add(Freedom.BITS);
    for (Scalar value : values) {
      if (value.mayBeUndef()) {
        needed.add(Freedom.UNDEF);
      }
      if (!value.poison().isFalse()) {
        needed.add(Freedom.POISON);
      }
      if (!value.object().equals(values.get(0).object())) {
        needed.add(Freedom.OBJECT);
      }
    }
    return needed;
  }

  private boolean isTied(Part part) {
    return freedoms.getOrDefault(part, Set.of()).contains(Freedom.TIED);
  }

  private boolean varies(Part part) {
    return !freedoms.getOrDefault(part, Set.of()).isEmpty();
  }

  /** The values of the second that may stand for one of the first, the likeliest first. */
  private List<Source> refiners(Part part, List<Part> parts, List<Arrival> arrivals) {
    List<Scalar> values = part.in(arrivals);
    Map<Source, Integer> scores = new LinkedHashMap<>();
    for (Part other : parts) {
      if (!other.isFirst() && other.in(arrivals.get(0)).width() == values.get(0).width()) {
        boolean isNamed = other.isNamedLike(part);
        int score = (isNamed ? arrivals.size() : 0) + likeness(values, other.in(arrivals));
        boolean isLikely =
            varies(part)
                ? score > 0 && (varies(other) || isOnceUndefined(values))
                : isNamed || (score > 0 && isOnceUndefined(values) && varies(other));
        if (isLikely) {
          scores.merge(new Other(Objects.requireNonNull(leaders.get(other))), score, Math::max);
        }
      }
    }
    for (Scalar value : values) {
      if (varies(part)
          && value.terms().stream().allMatch(Term::isConstant)
          && value.poison().isFalse()) {
        scores.put(new Literal(value), 0);
      }
    }
    return scores.keySet().stream().sorted(Comparator.comparing(scores::get).reversed()).toList();
  }

  private static boolean isOnceUndefined(List<Scalar> values) {
    return values.stream()
        .anyMatch(value -> value.poison().isTrue() || !Undef.isEntirely(value.sample()).isFalse());
  }

  private static int likeness(List<Scalar> first, List<Scalar> second) {
    return (int)
        IntStream.range(0, first.size())
            .filter(i -> first.get(i).base().equals(second.get(i).base()))
            .count();
  }

  private List<Source> contents(
      Part part, Map<Term, Set<ByteRegion>> changing, List<Arrival> arrivals) {
    List<Source> found = new ArrayList<>();
    part.variable()
        .type()
        .filter(unused -> varies(part) || part.variable().owner() instanceof Phi)
        .ifPresent(
            type ->
                changing.forEach(
                    (key, regions) ->
                        regions.stream()
                            .filter(each -> world.fills(type, each))
                            .forEach(each -> found.add(new Contents(key, each, type)))));
    // Load PRE starts a PHI with a load, from a place that the loop may write only by a call.
    part.variable()
        .type()
        .filter(unused -> part.variable().owner() instanceof Phi)
        .ifPresent(
            type ->
                world
                    .placeOf(part.in(arrivals.get(0)))
                    .filter(place -> place.isFixed() && world.fills(type, place))
                    .ifPresent(place -> found.add(0, new Contents(world.shared(), place, type))));
    // One that has not varied yet is not worth a question.
    found.removeIf(
        each ->
            !varies(part)
                && !arrivals.stream()
                    .allMatch(arrival -> valueOf(each, arrival).equals(part.in(arrival))));
    return found;
  }

  private void choose(
      Part part, @Nullable Source current, List<Source> candidates, List<Arrival> arrivals) {
    List<Source> open =
        Stream.concat(Stream.ofNullable(current), candidates.stream())
            .distinct()
            .filter(each -> !refuted.contains(List.of(part, each)))
            // Memory may be less defined than the register that stands for it.
            .filter(each -> !(each instanceof Other other && sources.containsKey(other.part)))
            .limit(MAX_TRIED)
            .toList();
    for (Source source : open) {
      List<Scalar> theirs = arrivals.stream().map(arrival -> valueOf(source, arrival)).toList();
      List<Scalar> own = part.in(arrivals);
      if (part.isFirst()
          ? guesses.refines(arrivals, own, theirs)
          : guesses.refines(arrivals, theirs, own)) {
        sources.put(part, source);
        return;
      }
      refuted.add(List.of(part, source));
    }
  }

  private Scalar valueOf(Source source, Arrival arrival) {
    if (source instanceof Contents contents) {
      return load(contents, arrival.first().memories());
    }
    return source instanceof Other other ? other.part.in(arrival) : ((Literal) source).value;
  }

  private Scalar load(Contents contents, Map<Term, MemoryTerm> memories) {
    return world.load(
        Objects.requireNonNull(memories.get(contents.key)), contents.region, contents.type);
  }

  /**
   * Drops each guess that a PHI is never negative that these arrivals do not confirm, and tells
   * whether there was one.
   */
  boolean admitSigns(List<Arrival> arrivals) {
    return signed.addAll(
        counters().stream()
            .filter(
                part ->
                    !arrivals.stream()
                        .allMatch(arrival -> guesses.isNatural(arrival, part.in(arrival))))
            .toList());
  }

  /** The PHIs of the second that are believed never to be negative. */
  List<Part> counters() {
    return leaders.keySet().stream()
        .filter(part -> !part.isFirst() && varies(part) && !signed.contains(part))
        .filter(
            part ->
                part.variable().owner() instanceof Phi phi
                    && phi.type() instanceof IntType type
                    && type.bits() > 1)
        .filter(part -> part.equals(leaders.get(part)) && !sources.containsKey(part))
        .toList();
  }

  /** The variables of one version in any state that satisfies it. */
  Map<StateVariable, List<Scalar>> values(
      VersionSide side, Arrival earliest, Map<Term, MemoryTerm> firstMemories) {
    Map<StateVariable, List<Scalar>> values = new LinkedHashMap<>();
    side.stateIn(earliest).values().keySet().forEach(each -> values.put(each, new ArrayList<>()));
    for (Part part : leaders.keySet()) {
      if (part.side() == side) {
        Objects.requireNonNull(values.get(part.variable()))
            .add(general(part, earliest, firstMemories));
      }
    }
    return values;
  }

  private Scalar general(Part member, Arrival earliest, Map<Term, MemoryTerm> firstMemories) {
    Part part = Objects.requireNonNull(leaders.get(member));
    Source source = sources.get(part);
    if (source instanceof Other other) {
      return general(other.part, earliest, firstMemories);
    } else if (source != null) {
      return source instanceof Contents contents
          ? load(contents, firstMemories)
          : ((Literal) source).value;
    } else if (!varies(part)) {
      return part.in(earliest);
    }
    Set<Freedom> free = Objects.requireNonNull(freedoms.get(part));
    Terms terms = world.terms();
    Scalar any =
        Undef.unknown(
            terms,
            name + ".value" + terms.numberOf(part),
            part.in(earliest).width(),
            Terms.Extent.STRETCH,
            List.of());
    return new Scalar(
        any.base(),
        free.contains(Freedom.UNDEF)
            ? (isTied(part) ? Undef.tied(any, name, List.of()) : any).sample()
            : any.base(),
        free.contains(Freedom.POISON) ? any.poison() : terms.truth(false),
        free.contains(Freedom.OBJECT) ? any.object() : part.in(earliest).object());
  }

  /** In the names of the two functions. What both had before the loop goes without saying. */
  List<String> describe(Arrival earliest, Function<ByteRegion, String> places) {
    List<String> relations = new ArrayList<>();
    leaders.forEach(
        (part, leader) -> {
          Source source = sources.get(leader);
          Scalar value = part.in(earliest);
          boolean isPhi = part.variable().owner() instanceof Phi;
          if (part.variable().type().isEmpty()) {
            return;
          } else if (!part.isFirst()) {
            if (source instanceof Contents contents) {
              relations.add(places.apply(contents.region) + " = " + part);
            }
          } else if (source instanceof Other other) {
            relations.add(part + " allows " + other.part);
          } else if (source instanceof Literal literal) {
            relations.add(part + " allows " + literal.value.base().signedNumber());
          } else if (!varies(part)
              && isPhi
              && value.base().isConstant()
              && part.variable().type().get() instanceof IntType) {
            relations.add(part + " = " + value.base().signedNumber());
          } else if (!leader.isFirst()
              && (varies(part) || !part.isNamedLike(namesake(part, leader)))) {
            relations.add(part + " = " + namesake(part, leader));
          }
        });
    return relations;
  }

  /** The member of a class that a reader would look for first. */
  private Part namesake(Part part, Part leader) {
    return leaders.keySet().stream()
        .filter(
            each -> !each.isFirst() && leader.equals(leaders.get(each)) && each.isNamedLike(part))
        .findFirst()
        .orElse(leader);
  }
}
