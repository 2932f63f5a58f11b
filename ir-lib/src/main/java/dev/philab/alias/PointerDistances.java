package dev.philab.alias;

import dev.philab.ir.Phi;
import dev.philab.ir.Select;
import dev.philab.ir.SpecialConstant;
import dev.philab.ir.Value;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.Map;
import java.util.OptionalLong;

/**
 * How far apart two pointers are: the offset that a {@link PointerQuery} finds between two very
 * large accesses at them. Most pairs need no such query, since they are in unrelated objects, or at
 * offsets from one base.
 */
final class PointerDistances {
  /** Two accesses of this size overlap, so that a query tells how far apart they begin. */
  private static final int FAR_BITS = 30;

  private static final Extent FAR = Extent.exactly(1L << FAR_BITS);

  private final Facts facts;
  private final PointerQuery query;

  /**
   * Whether two bases are one address. Many pointers share a base, and a PHI is slow to compare.
   */
  private final Map<Value, Map<Value, Boolean>> sameBases = new HashMap<>();

  PointerDistances(Facts facts) {
    this.facts = facts;
    this.query = new PointerQuery(facts, Reasons.OMITTED);
  }

  OptionalLong between(Value from, Value to, Iterations when) {
    PointerOrigin a = facts.origin(from);
    PointerOrigin b = facts.origin(to);
    if (!a.isComplete() || !b.isComplete()) {
      return byQuery(from, to, when);
    }
    if (!isChoice(a.object()) && !isChoice(b.object()) && !a.object().equals(b.object())) {
      return OptionalLong.empty();
    }
    if (when != Iterations.SAME
        || !facts.layout.isKnown()
        || mayBeToldByChoices(a.pointer(), b.pointer())
        || a.object() instanceof SpecialConstant) {
      return byQuery(from, to, when);
    }
    Address first = facts.address(a.pointer());
    Address second = facts.address(b.pointer());
    if (!first.offset().hasSameTerms(second.offset(), LinearExpression.ALWAYS_SAME)) {
      return OptionalLong.empty();
    }
    BigInteger start = first.offset().constant();
    BigInteger end = second.offset().constant();
    if (first.base().equals(second.base())) {
      int safeBits = Math.min(FAR_BITS, Address.indexBits(a.pointer(), facts)) - 1;
      return start.bitLength() < safeBits && end.bitLength() < safeBits
          ? OptionalLong.of(end.longValue() - start.longValue())
          : byQuery(from, to, when);
    }
    // With equal offsets they are as far apart as their bases.
    boolean mayBeKnown =
        start.equals(end)
            ? Pointers.isIndexing(a.pointer()) || Pointers.isIndexing(b.pointer())
            : areOneAddress(first.base(), second.base());
    return mayBeKnown ? byQuery(from, to, when) : OptionalLong.empty();
  }

  /** Whether a query may find one distance for all the values that a PHI or select chooses from. */
  private boolean mayBeToldByChoices(Value a, Value b) {
    if (a instanceof Select
        || b instanceof Select
        || (a instanceof Phi one && b instanceof Phi other && one.block().equals(other.block()))) {
      return true;
    }
    if ((a instanceof Phi ? a : b) instanceof Phi phi) {
      PhiSources sources = facts.sources(phi);
      return !sources.steps() && !sources.isNested();
    }
    return false;
  }

  private boolean areOneAddress(Value a, Value b) {
    Map<Value, Boolean> known = sameBases.get(a);
    if (known == null) {
      known = new HashMap<>();
      sameBases.put(a, known);
    }
    Boolean same = known.get(b);
    if (same == null) {
      same = query.ask(a, Extent.AROUND, b, Extent.AROUND, Iterations.SAME).isMust();
      known.put(b, same);
    }
    return same;
  }

  private OptionalLong byQuery(Value from, Value to, Iterations when) {
    return query.ask(from, FAR, to, FAR, when).offset();
  }

  private static boolean isChoice(Value pointer) {
    return pointer instanceof Phi || pointer instanceof Select;
  }
}
