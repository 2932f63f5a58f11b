package dev.philab.proof.encoding;

import dev.philab.proof.smt.Term;
import dev.philab.proof.smt.Terms;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * The formulas that say that something of the second version may stand for something of the first.
 * It keeps the terms of the second that it has looked at, whose choices a query must leave open.
 */
public final class RefinementTerms {
  /** What is compared of memory besides its bytes, so that a doubt can tell which was at fault. */
  public enum Aspect {
    TIES(", since the second writes in parts what the first writes at once, and it may be undef"),
    TAGS(", since the second leaves memory with other metadata, such as !tbaa, on its last store");

    private final String remark;

    Aspect(String remark) {
      this.remark = remark;
    }

    public String remark() {
      return remark;
    }
  }

  private final Set<Aspect> aspects;
  private final World world;
  private final Terms terms;
  private final List<Term> observed = new ArrayList<>();

  public RefinementTerms(World world) {
    this(world, EnumSet.allOf(Aspect.class));
  }

  public RefinementTerms(World world, Set<Aspect> aspects) {
    this.aspects = aspects;
    this.world = world;
    this.terms = world.terms();
  }

  public List<Term> observed() {
    return observed;
  }

  /** Gives a condition on the second version, whose choices must then stay open. */
  public Term observe(Term condition) {
    observed.add(condition);
    return condition;
  }

  /** Poison allows anything. Otherwise each member of the second must be one of the first. */
  public Term of(Scalar first, Scalar second) {
    return of(first, second, Undef::isEntirely);
  }

  private Term of(Scalar first, Scalar second, UnaryOperator<Term> allowsAnyBits) {
    if (first.equals(second)) {
      return terms.truth(true);
    }
    observed.add(second.sample());
    observed.add(second.poison());
    Term sameBits =
        terms.any(
            List.of(
                second.sample().eq(first.sample()),
                second.sample().eq(first.base()),
                world.nans().isOtherNan(first.sample(), second.sample())));
    // A pointer that reaches nothing may gain an object.
    Term sameObject =
        first
            .object()
            .eq(second.object())
            .or(world.isNullValid() ? terms.truth(false) : first.object().eq(0));
    Term isAllowed = sameBits.and(sameObject).or(allowsAnyBits.apply(first.sample()));
    return first.poison().or(second.poison().not().and(isAllowed));
  }

  public Term of(Effect first, Effect second) {
    if (!first.kind().equals(second.kind())
        || first.operands().size() != second.operands().size()
        || second.promises().beyond(CalleeTerms.promised(world, first, second)).isPresent()
        || !second.memories().keySet().containsAll(first.memories().keySet())) {
      return terms.truth(false);
    }
    List<Term> parts = new ArrayList<>(List.of(first.number().eq(second.number())));
    // Each of two tied lanes may be anything, but not both at once.
    UnaryOperator<Term> allowsAnyBits =
        first.hasTiedLanes() ? unused -> terms.truth(false) : Undef::isEntirely;
    for (int i = 0; i < first.operands().size() && !parts.get(0).isFalse(); i++) {
      parts.add(of(first.operands().get(i), second.operands().get(i), allowsAnyBits));
    }
    if (terms.all(parts).isFalse()) {
      return terms.truth(false);
    }
    first
        .memories()
        .forEach(
            (key, memory) -> {
              MemoryTerm other = Objects.requireNonNull(second.memories().get(key));
              parts.add(
                  key.equals(world.shared())
                      ? isSeen(first.reach()).implies(of(key, memory, other))
                      : of(key, memory, other));
            });
    return terms.all(parts);
  }

  private Term isSeen(Effect.Reach reach) {
    return switch (reach.extent()) {
      case ALL -> terms.truth(true);
      case ALL_BUT_SLOTS -> world.objects().isSlot(anyObject()).not();
      case GIVEN -> terms.any(reach.objects().stream().map(anyObject()::eq).toList());
    };
  }

  /** Compares one byte, which the solver may pick. The key is that of {@link State#memories}. */
  public Term of(Term key, MemoryTerm first, MemoryTerm second) {
    if (first.equals(second)) {
      return terms.truth(true);
    }
    Term object = key.equals(world.shared()) ? anyObject() : key;
    MemoryTerm.Place place = new MemoryTerm.Place(object, anyAddress(), 1, true);
    Term same =
        of(
            world.reader().read(first, place).byteAt(0),
            world.reader().read(second, place).byteAt(0));
    if (aspects.contains(Aspect.TIES)) {
      same = same.and(world.ties().areKept(first, second, place));
    }
    if (aspects.contains(Aspect.TAGS)) {
      same = same.and(world.tags().isKept(first, second, place));
    }
    return world.objects().isUnpaired(object).or(same);
  }

  /** Whether the byte that is compared lies in one of some regions. */
  public Term isIn(Term key, Collection<ByteRegion> regions) {
    Term object = key.equals(world.shared()) ? anyObject() : key;
    return terms.any(
        regions.stream().map(region -> region.contains(object, anyAddress())).toList());
  }

  private Term anyObject() {
    return terms.function("compared.object", Scalar.OBJECT_BITS);
  }

  private Term anyAddress() {
    return terms.function("compared.address", world.fields().addressBits());
  }
}
