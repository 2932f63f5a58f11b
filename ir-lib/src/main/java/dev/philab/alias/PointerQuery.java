package dev.philab.alias;

import dev.philab.ir.Phi;
import dev.philab.ir.Select;
import dev.philab.ir.SpecialConstant;
import dev.philab.ir.Value;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Answers alias questions from how the two pointers are computed, as LLVM's BasicAA does.
 *
 * <p>First the objects are compared. If that settles nothing, offsets are taken off and the bases
 * compared, or each choice of a PHI or select is. Those are questions of the same kind; a budget
 * bounds their number and so the depth of the recursion.
 */
final class PointerQuery {
  private static final int BUDGET = 128;

  /** A question that waits for an answer, and the one that has led to it. */
  private record Question(
      Value a, Extent extentA, Value b, Extent extentB, Iterations when, @Nullable Question outer) {
    Question swapped() {
      return new Question(b, extentB, a, extentA, when, outer);
    }

    boolean compares(Value first, Extent firstExtent, Value second, Extent secondExtent) {
      return a.equals(first)
          && extentA.isLike(firstExtent)
          && b.equals(second)
          && extentB.isLike(secondExtent);
    }

    /** Whether it is among those that have led to it. */
    boolean isCircular() {
      for (Question at = outer; at != null; at = at.outer) {
        if (at.when == when
            && (at.compares(a, extentA, b, extentB) || at.compares(b, extentB, a, extentA))) {
          return true;
        }
      }
      return false;
    }
  }

  private final Facts facts;
  private final Reasons why;
  private final ObjectRules objects;
  private final OffsetRules offsets;
  private final Predicate<Value> runsOnce;
  private @Nullable Question open;
  private int budget;

  PointerQuery(Facts facts, Reasons why) {
    this.facts = facts;
    this.why = why;
    this.runsOnce = value -> !facts.repetition.mayRepeat(value);
    this.objects = new ObjectRules(facts, why);
    this.offsets = new OffsetRules(why);
  }

  /** Answers a new question, with a budget of its own. */
  AliasResult ask(Value a, Extent extentA, Value b, Extent extentB, Iterations when) {
    open = null;
    budget = BUDGET;
    return alias(a, extentA, b, extentB, when);
  }

  private AliasResult alias(
      Value first, Extent extentA, Value second, Extent extentB, Iterations when) {
    if (isEmpty(extentA) || isEmpty(extentB)) {
      return AliasResult.no(why.of("an access of 0 bytes touches nothing"));
    }
    Value a = facts.origin(first).pointer();
    Value b = facts.origin(second).pointer();
    if (isSame(a, b, when) && !SpecialConstant.isUndefined(a)) {
      return AliasResult.of(AliasResult.Kind.MUST, why.of("both start at %s", a));
    }
    AliasResult byObjects = objects.compare(a, extentA, b, extentB);
    if (!byObjects.isMay()) {
      return byObjects;
    }
    // An access that may begin before its pointer leaves no use for the size of the other.
    return extentA.isAround() || extentB.isAround()
        ? follow(new Question(a, Extent.AROUND, b, Extent.AROUND, when, open), byObjects)
        : follow(new Question(a, extentA, b, extentB, when, open), byObjects);
  }

  private AliasResult follow(Question question, AliasResult otherwise) {
    if (question.isCircular()) {
      // Induction over a loop: if all other ways in keep the two apart, they stay apart.
      return AliasResult.no(why.of("they were apart in the iteration before"));
    }
    if (budget-- <= 0) {
      return AliasResult.may(why.of("there are too many choices of pointer to follow"));
    }

    open = question;
    AliasResult result = byStructure(question, otherwise);
    open = question.outer;
    return result;
  }

  private AliasResult byStructure(Question q, AliasResult otherwise) {
    AliasResult result = otherwise;
    if (facts.layout.isKnown() && (Pointers.isIndexing(q.a) || Pointers.isIndexing(q.b))) {
      result = byOffsets(q, otherwise);
    }
    if (result.isMay() && q.a instanceof Phi phi) {
      result = byPhi(phi, q);
    } else if (result.isMay() && q.b instanceof Phi phi) {
      result = byPhi(phi, q.swapped()).swapped();
    }
    if (result.isMay() && q.a instanceof Select select) {
      result = bySelect(select, q);
    } else if (result.isMay() && q.b instanceof Select select) {
      result = bySelect(select, q.swapped()).swapped();
    }
    if (!result.isMay() || !q.extentA.isExact() || !q.extentB.isExact()) {
      return result;
    }
    Value object = facts.origin(q.a).object();
    return isSame(object, facts.origin(q.b).object(), q.when)
            && Math.max(q.extentA.bytes(), q.extentB.bytes()) == facts.objects.size(object)
        ? AliasResult.of(
            AliasResult.Kind.PARTIAL, why.of("both are in %s, and one is all of it", object))
        : result;
  }

  private AliasResult byOffsets(Question q, AliasResult otherwise) {
    Address first = facts.address(q.a);
    Address second = facts.address(q.b);
    int bits = Address.indexBits(q.a, facts);
    if ((first.base().equals(q.a) && second.base().equals(q.b))
        || bits != Address.indexBits(q.b, facts)) {
      return otherwise;
    }
    Predicate<Value> isSameInBoth =
        q.when == Iterations.SAME ? LinearExpression.ALWAYS_SAME : runsOnce;
    if (!isSame(first.base(), second.base(), q.when)) {
      if (startsBeyond(first, second, q.extentB) || startsBeyond(second, first, q.extentA)) {
        return AliasResult.no(
            why.of(
                "one access is at the start of its object, and the other is too far into its own"));
      }
      if (first.offset().isSameAs(second.offset(), isSameInBoth)) {
        // Moving both by the same amount keeps their distance.
        AliasResult moved = alias(first.base(), q.extentA, second.base(), q.extentB, q.when);
        if (first.offset().isZero() || !moved.isMay()) {
          return moved;
        }
      }
      AliasResult bases = alias(first.base(), Extent.AROUND, second.base(), Extent.AROUND, q.when);
      if (!bases.isMust()) {
        return bases.isNo() ? bases : AliasResult.may(bases.reason());
      }
    }
    if (q.extentA.isAround() && !first.offset().isSameAs(second.offset(), isSameInBoth)) {
      return AliasResult.may(
          why.of("both are based on %s, and their extent is not known", first.base()));
    }
    return offsets.compare(first, q.extentA, second, q.extentB, isSameInBoth, bits);
  }

  /** Whether {@code far} is further into its object than {@code near} can reach into its own. */
  private boolean startsBeyond(Address far, Address near, Extent extent) {
    MemoryObjects.Kind kind = facts.objects.kind(near.base());
    return (kind == MemoryObjects.Kind.STACK_SLOT || kind == MemoryObjects.Kind.GLOBAL)
        && extent.isBounded()
        && far.isInBounds()
        && far.offset().isConstant()
        && near.offset().isConstant()
        && far.offset().constantMinus(near.offset()) >= extent.bytes();
  }

  /** The PHI is the first pointer of the question. */
  private AliasResult byPhi(Phi phi, Question q) {
    if (q.when == Iterations.SAME
        && q.b instanceof Phi other
        && other.block().equals(phi.block())) {
      MergeAliasResults pairs = new MergeAliasResults(phi, why);
      for (int i = 0; i < phi.incomingCount() && pairs.isUndecided(); i++) {
        Value source = phi.incomingValue(i);
        Value partner = other.valueFrom(phi.incomingBlock(i)).orElse(other);
        pairs.add(source, alias(source, q.extentA, partner, q.extentB, q.when));
      }
      return pairs.result();
    }
    PhiSources sources = facts.sources(phi);
    boolean steps = sources.steps();
    if (sources.isNested()) {
      return facts.refinements.contains(Refinement.NESTED_PHIS)
          ? byAllObjects(phi, q.b)
          : AliasResult.may(why.of("%s is chosen from further PHIs, which are not followed", phi));
    }
    MergeAliasResults choices = new MergeAliasResults(phi, why);
    for (int i = 0; i < sources.values().size() && choices.isUndecided(); i++) {
      // The source may have been computed in an earlier iteration than the other side.
      Value source = sources.values().get(i);
      AliasResult result =
          alias(source, steps ? Extent.AROUND : q.extentA, q.b, q.extentB, Iterations.ANY);
      choices.add(
          source,
          steps && !result.isNo() && !result.isMay()
              ? AliasResult.may(why.of("it steps on from there by an amount that is not known"))
              : result);
    }
    return choices.result();
  }

  /** LLVM's {@code getUnderlyingObjects}: it follows a web of PHIs, and ignores all offsets. */
  private AliasResult byAllObjects(Phi phi, Value other) {
    Set<Value> seen = new HashSet<>(List.of(phi));
    Deque<Value> worklist = new ArrayDeque<>(seen);
    while (!worklist.isEmpty()) {
      Value object = worklist.remove();
      if (object instanceof Phi choice) {
        if (seen.size() + choice.incomingCount() > BUDGET) {
          return AliasResult.may(why.of("there are too many choices of pointer to follow"));
        }
        choice.operands().stream()
            .map(source -> facts.origin(source).object())
            .filter(seen::add)
            .forEach(worklist::add);
      } else if (!objects.compare(object, Extent.AROUND, other, Extent.AROUND).isNo()) {
        return AliasResult.may(why.of("%s may be based on %s", phi, object));
      }
    }
    return AliasResult.no(why.of("%s is in none of the objects that %s may be in", other, phi));
  }

  /** The select is the first pointer of the question. */
  private AliasResult bySelect(Select select, Question q) {
    Value ifTrue = q.b;
    Value ifFalse = q.b;
    if (q.b instanceof Select other && isSame(select.condition(), other.condition(), q.when)) {
      ifTrue = other.ifTrue();
      ifFalse = other.ifFalse();
    }
    MergeAliasResults choices = new MergeAliasResults(select, why);
    choices.add(select.ifTrue(), alias(select.ifTrue(), q.extentA, ifTrue, q.extentB, q.when));
    if (choices.isUndecided()) {
      choices.add(select.ifFalse(), alias(select.ifFalse(), q.extentA, ifFalse, q.extentB, q.when));
    }
    return choices.result();
  }

  private boolean isSame(Value a, Value b, Iterations when) {
    return a.equals(b) && (when == Iterations.SAME || !facts.repetition.mayRepeat(a));
  }

  private static boolean isEmpty(Extent extent) {
    return extent.isBounded() && extent.bytes() == 0;
  }
}
