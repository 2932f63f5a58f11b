package dev.philab.proof.encoding;

import dev.philab.proof.smt.Term;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Asks a question about the write that gave some bytes their contents, by going back through a
 * memory's history. For several bytes the answer is a Boolean, and false if they come from
 * different writes.
 */
final class LastWrite {
  /** Some bytes of one object. */
  record Addresses(MemoryTerm memory, Term object, List<Term> addresses) {
    private Addresses in(MemoryTerm other) {
      return new Addresses(other, object, addresses);
    }

    Term areAllIn(ByteRegion region) {
      return object.terms().all(areIn(region));
    }

    private Term isAnyIn(ByteRegion region) {
      return object.terms().any(areIn(region));
    }

    private List<Term> areIn(ByteRegion region) {
      return addresses.stream().map(each -> region.contains(object, each)).toList();
    }
  }

  /** What is wanted of a write. */
  interface Question {
    /** Takes bytes that the last step of their memory wrote. Null asks the source of a copy. */
    @Nullable Term of(Addresses bytes);
  }

  private final World world;
  private final Question question;
  private final Map<Addresses, Term> known = new HashMap<>();
  private final Deque<Addresses> pending = new ArrayDeque<>();

  LastWrite(World world, Question question) {
    this.world = world;
    this.question = question;
  }

  Term of(Addresses wanted) {
    pending.push(wanted);
    while (!pending.isEmpty()) {
      world.poll();
      Addresses next = pending.element();
      Term answer = known.containsKey(next) ? known.get(next) : attempt(next);
      if (answer != null) {
        known.put(next, answer);
        pending.pop();
      }
    }
    return Objects.requireNonNull(known.get(wanted));
  }

  /** An earlier answer, or null after putting the question on the stack. */
  private @Nullable Term earlier(Addresses bytes) {
    Term answer = known.get(bytes);
    if (answer == null) {
      pending.push(bytes);
    }
    return answer;
  }

  private @Nullable Term attempt(Addresses bytes) {
    MemoryTerm.Step step = bytes.memory.step();
    if (step instanceof MemoryTerm.Merged join) {
      return either(
          join.condition(), () -> earlier(bytes.in(join.ifTrue())), bytes.in(join.ifFalse()));
    } else if (step instanceof MemoryTerm.Stored store) {
      return through(
          store.write().region(),
          store.place().region(),
          bytes,
          () -> question.of(bytes),
          store.previous());
    } else if (step instanceof MemoryTerm.Replaced change) {
      return through(
          change.region(),
          change.region(),
          bytes,
          () -> earlier(bytes.in(change.inside())),
          change.previous());
    }
    Term answer = question.of(bytes);
    if (answer != null) {
      return answer;
    } else if (step instanceof MemoryTerm.Shifted view) {
      List<Term> moved = bytes.addresses.stream().map(view.distance()::plus).toList();
      return earlier(new Addresses(view.source(), view.object(), moved));
    }
    return earlier(bytes.in(((MemoryTerm.Tagged) step).contents()));
  }

  /** Takes all that a write covers, and the part of that which this step writes. */
  private @Nullable Term through(
      ByteRegion whole,
      ByteRegion part,
      Addresses bytes,
      Supplier<@Nullable Term> inside,
      MemoryTerm previous) {
    Term touches = bytes.isAnyIn(part);
    if (bytes.addresses.size() == 1 || touches.isFalse()) {
      return either(touches, inside, bytes.in(previous));
    }
    Term newer = inside.get();
    Term older = newer == null || touches.isTrue() ? newer : earlier(bytes.in(previous));
    if (newer == null || older == null) {
      return null;
    }
    Term writesAll =
        whole.equals(part) ? bytes.areAllIn(whole) : bytes.areAllIn(whole).and(touches);
    return writesAll.and(newer).or(touches.not().and(older));
  }

  private @Nullable Term either(
      Term condition, Supplier<@Nullable Term> ifTrue, Addresses ifFalse) {
    if (condition.isConstant()) {
      return condition.isTrue() ? ifTrue.get() : earlier(ifFalse);
    }
    Term first = ifTrue.get();
    Term second = first == null ? null : earlier(ifFalse);
    return first == null || second == null ? null : condition.ifElse(first, second);
  }
}
