package dev.philab.interp;

import dev.philab.interp.Allocation.Kind;
import dev.philab.interp.Allocation.State;
import dev.philab.interp.Datum.Pointer;
import dev.philab.ir.ArrayType;
import dev.philab.ir.AttributeKind;
import dev.philab.ir.GlobalSymbol;
import dev.philab.ir.IntType;
import dev.philab.ir.Type;
import dev.philab.support.Interrupts;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Decides whether a second run did only what a first one allows. */
final class RefinementCheck {
  private final Run first;
  private final Run second;
  private final Correspondence values;
  private final ValuePrinter display;
  private int agreedEvents;
  private boolean responsesDiffer;

  RefinementCheck(Run first, Run second, Correspondence.UndefBits undefBits) {
    this.first = first;
    this.second = second;
    this.values = new Correspondence(first, second, undefBits);
    this.display = new ValuePrinter(first.machine().memory().layout());
  }

  Optional<Difference> firstDifference() {
    Optional<Difference> found = events().or(this::output);
    values.reachEnd();
    return found
        .or(this::result)
        .or(this::memory)
        .or(() -> hang(first, second))
        .or(() -> hang(second, first));
  }

  /** The functions whose addresses the rest of the world was given. */
  Set<GlobalSymbol> handedOut() {
    return values.functions();
  }

  /** A call that writes nothing but need not return may be repeated or merged, but not dropped. */
  private Optional<Difference> hang(Run run, Run other) {
    Environment world = other.machine().environment();
    boolean isFirst = run.equals(first);
    return run.machine().environment().queries().stream()
        .filter(query -> query.mayStop && world.hasAllQueries())
        .filter(
            query ->
                Stream.concat(world.queries().stream(), world.events().stream())
                    .noneMatch(call -> isFirst ? isSameCall(query, call) : isSameCall(call, query)))
        .filter(query -> !other.declares(query.label, AttributeKind.WILLRETURN))
        .filter(
            query -> !isFirst || !ForwardProgress.isRequired(run.machine().module(), query.stack))
        .findFirst()
        .map(
            query ->
                new Difference(
                    Difference.Kind.TERMINATION,
                    "the call " + query + ", which need not return",
                    isFirst ? "it is made" : "it is not made",
                    isFirst ? "it is not made" : "it is made"));
  }

  /**
   * Pointers to the runs' own objects are not compared, as a pass may have split or merged those.
   */
  private boolean isSameCall(VisibleEvent ours, VisibleEvent theirs) {
    return ours.key.equals(theirs.key)
        && ours.types.equals(theirs.types)
        && IntStream.range(0, ours.types.size())
            .allMatch(
                i ->
                    ours.copied.get(i)
                        || (ours.arguments.get(i) instanceof Pointer pointer
                            && pointer.object() != null
                            && pointer.object().kind() != Kind.OUTSIDE)
                        || values.allows(
                            ours.types.get(i), ours.arguments.get(i), theirs.arguments.get(i)));
  }

  /** How many events matched before the difference. */
  int agreedEvents() {
    return agreedEvents;
  }

  boolean metUndef() {
    return values.metUndef();
  }

  /**
   * Whether unknown functions were shown the same and did not do the same, before the difference.
   * That happens where a pass has dropped an attribute or given a value to undef, and then no one
   * real function would have behaved as in both runs.
   */
  boolean wasUnfair() {
    Environment ours = first.machine().environment();
    Environment theirs = second.machine().environment();
    Set<String> called = new HashSet<>();
    ours.events().forEach(event -> called.add(event.key));
    for (VisibleEvent query : ours.queries()) {
      Interrupts.poll();
      if (!called.contains(query.key)
          && theirs.events().stream().anyMatch(event -> event.key.equals(query.key))) {
        return true;
      }
      responsesDiffer |=
          theirs.queries().stream()
              .anyMatch(
                  other ->
                      query.response != other.response
                          && query.epoch == other.epoch
                          && allows(query, other)
                          && memory(query, other, "").isEmpty());
    }
    return responsesDiffer;
  }

  /**
   * For a second run that did not come to an end: sees how unknown functions behaved until then.
   */
  void followEvents() {
    events().ifPresent(difference -> {});
  }

  private Optional<Difference> events() {
    List<VisibleEvent> ours = new ArrayList<>(first.machine().environment().events());
    List<VisibleEvent> theirs = new ArrayList<>(second.machine().environment().events());
    ours.removeIf(event -> isUnseen(event, second));
    theirs.removeIf(event -> isUnseen(event, first));
    int calls = 0;
    for (int i = 0; i < Math.max(ours.size(), theirs.size()); i++) {
      Interrupts.poll();
      boolean isCall =
          (i >= ours.size() || ours.get(i).action == VisibleEvent.Action.CALL)
              && (i >= theirs.size() || theirs.get(i).action == VisibleEvent.Action.CALL);
      calls += isCall ? 1 : 0;
      String subject = isCall ? "external call " + calls : "visible action " + (i + 1);
      // Another thread has its turn before an access, and a callee answers after the call.
      responsesDiffer |=
          i < Math.min(ours.size(), theirs.size())
              && ours.get(i).action == VisibleEvent.Action.ACCESS
              && theirs.get(i).action == VisibleEvent.Action.ACCESS
              && ours.get(i).ordering == theirs.get(i).ordering
              && ours.get(i).response != theirs.get(i).response;
      if (i >= ours.size() || i >= theirs.size() || !allows(ours.get(i), theirs.get(i))) {
        return Optional.of(new Difference(subject, describe(ours, i), describe(theirs, i)));
      }
      Optional<Difference> found = details(ours.get(i), theirs.get(i), subject);
      if (found.isPresent()) {
        return found;
      }
      responsesDiffer |= ours.get(i).response != theirs.get(i).response;
      agreedEvents++;
    }
    return Optional.empty();
  }

  /**
   * A pass that sees the whole module may remove a global that no other can name, atomic or not.
   */
  private static boolean isUnseen(VisibleEvent event, Run other) {
    return event.key.startsWith("atomic")
        && event.arguments.get(0) instanceof Pointer pointer
        && pointer.object() != null
        && pointer.object().owner() instanceof GlobalSymbol symbol
        && other
            .machine()
            .module()
            .variable(symbol)
            .filter(variable -> !variable.isConstant())
            .isEmpty();
  }

  private static String describe(List<VisibleEvent> events, int index) {
    return index < events.size() ? events.get(index).toString() : "none";
  }

  private boolean allows(VisibleEvent event, VisibleEvent other) {
    return event.action == other.action
        && event.key.equals(other.key)
        && event.types.equals(other.types)
        && event.text.compareTo(other.text) == 0
        && Synchronization.implies(other.ordering, event.ordering)
        && IntStream.range(0, event.types.size())
            .allMatch(
                i ->
                    event.copied.get(i)
                        || values.allows(
                            event.types.get(i), event.arguments.get(i), other.arguments.get(i)));
  }

  private Optional<Difference> details(VisibleEvent event, VisibleEvent other, String subject) {
    if (event.outputSize != other.outputSize) {
      return Optional.of(
          new Difference(
              Difference.Kind.STATE_AT_EVENT,
              "the output at " + subject + ", " + event,
              ValuePrinter.bytes(event.outputSize),
              ValuePrinter.bytes(other.outputSize)));
    }
    for (Map.Entry<Integer, Boolean> argument : event.mayWrite.entrySet()) {
      if (argument.getValue() && !other.mayWrite.getOrDefault(argument.getKey(), true)) {
        return Optional.of(
            new Difference(
                Difference.Kind.ATTRIBUTE,
                "the attributes of " + subject + ", " + event,
                "it may write through argument " + (argument.getKey() + 1),
                "it may not"));
      }
    }
    return memory(event, other, subject);
  }

  private Optional<Difference> memory(VisibleEvent event, VisibleEvent other, String subject) {
    for (Map.Entry<String, Image> seen : event.memory.entrySet()) {
      Image theirs = other.memory.get(seen.getKey());
      Optional<Difference> found =
          theirs == null
              ? Optional.empty()
              : compare(
                  seen.getValue(),
                  theirs,
                  Difference.Kind.STATE_AT_EVENT,
                  () -> " at " + subject + ", " + event);
      if (found.isPresent()) {
        return found;
      }
    }
    return Optional.empty();
  }

  private Optional<Difference> output() {
    byte[] ours = first.machine().output();
    byte[] theirs = second.machine().output();
    int at = Arrays.mismatch(ours, theirs);
    if (at < 0) {
      return streams(ours);
    }
    long line = lineAt(ours, at);
    return Optional.of(
        new Difference(
            "line " + (line + 1) + " of the output", line(first, line), line(second, line)));
  }

  private Optional<Difference> streams(byte[] output) {
    BitSet ours = first.machine().errorOutput();
    BitSet differing = (BitSet) ours.clone();
    differing.xor(second.machine().errorOutput());
    int at = differing.nextSetBit(0);
    return at < 0
        ? Optional.empty()
        : Optional.of(
            new Difference(
                "the stream of line " + (lineAt(output, at) + 1) + " of the output",
                ours.get(at) ? "stderr" : "stdout",
                ours.get(at) ? "stdout" : "stderr"));
  }

  private static long lineAt(byte[] output, int at) {
    return IntStream.range(0, at).filter(i -> output[i] == '\n').count();
  }

  private static String line(Run run, long index) {
    return Pattern.compile("(?<=\n)")
        .splitAsStream(run.output())
        .skip(index)
        .findFirst()
        .map(line -> '"' + line.replace("\n", "\\n") + '"')
        .orElse("nothing");
  }

  private Optional<Difference> result() {
    boolean bothReturned =
        first.outcome() instanceof Outcome.Returned && second.outcome() instanceof Outcome.Returned;
    boolean same =
        bothReturned
            ? values.allows(first.resultType(), first.result(), second.result())
                || isResultDropped()
            : first.outcome().equals(second.outcome())
                || (first.machine().environment().isStopped()
                    && second.machine().environment().isStopped());
    return same ? Optional.empty() : Optional.of(Difference.ofOutcomes(first, second));
  }

  /** {@code ipsccp} puts a constant result into the callers, and has the function return poison. */
  private boolean isResultDropped() {
    return second.result().members().stream().allMatch(Datum.Poison.class::isInstance)
        && Unread.isResult(second.machine().module(), second.function());
  }

  /** After {@code exit} or {@code abort} there is no caller to look. */
  private Optional<Difference> memory() {
    if (first.outcome() instanceof Outcome.Exited || first.outcome() instanceof Outcome.Aborted) {
      return Optional.empty();
    }
    Map<String, VisibleObject> others = new HashMap<>();
    second.visible().forEach(region -> others.put(region.key(), region));
    Optional<Difference> found = Optional.empty();
    for (VisibleObject region : first.visible()) {
      VisibleObject other = others.get(region.key());
      if (found.isEmpty() && other != null && other.object().size() == region.object().size()) {
        found =
            compare(region.type(), region.object().toString(), region.object(), other.object())
                .filter(difference -> !isUnread(region.object()));
      }
    }
    while (found.isEmpty()) {
      Correspondence.Pair pair = values.nextBlocks().orElse(null);
      if (pair == null) {
        break;
      }
      found =
          compare(
              new ArrayType(0, IntType.I8),
              "the memory at " + pair.first(),
              pair.first(),
              pair.second());
    }
    return found;
  }

  private boolean isUnread(Allocation object) {
    return object.owner() instanceof GlobalSymbol symbol
        && Stream.of(first, second)
            .anyMatch(run -> Unread.isVariable(run.machine().module(), symbol));
  }

  private Optional<Difference> compare(Type type, String name, Allocation ours, Allocation theirs) {
    boolean freed = ours.state() == State.FREED;
    if (freed != (theirs.state() == State.FREED)) {
      // A pass may drop the free of a block that the function made itself.
      return freed && ours.kind() == Kind.HEAP
          ? Optional.empty()
          : Optional.of(
              new Difference(
                  name + " at the end",
                  freed ? "freed" : "not freed",
                  freed ? "not freed" : "freed"));
    } else if (!freed && theirs.size() < ours.size()) {
      return Optional.of(
          new Difference(
              "the size of " + name,
              ValuePrinter.bytes(ours.size()),
              ValuePrinter.bytes(theirs.size())));
    }
    return compare(
        new Image(name, type, ours.bytes(), 0),
        new Image(name, type, theirs.bytes(), 0),
        Difference.Kind.OUTCOME,
        () -> " at the end");
  }

  private Optional<Difference> compare(
      Image ours, Image theirs, Difference.Kind kind, Supplier<String> when) {
    OptionalInt at = values.mismatch(ours, theirs);
    if (at.isEmpty()) {
      return Optional.empty();
    }
    int before = at.getAsInt() < ours.offset() ? ours.offset() : 0;
    return Optional.of(
        new Difference(
            kind,
            ours.name() + when.get(),
            show(ours, ours.offset() - before, ours.type(), at.getAsInt() - ours.offset() + before),
            show(
                theirs,
                theirs.offset() - before,
                ours.type(),
                at.getAsInt() - ours.offset() + before)));
  }

  /**
   * The memory from a byte on. What is too short for its type, or begins within it, shows as bytes.
   */
  private String show(Image image, int from, Type type, int focus) {
    Bytes bytes = image.bytes().slice(from, image.bytes().size() - from);
    boolean fits =
        type instanceof ArrayType
            || (type.isSized()
                && first.machine().memory().layout().storeSize(type) <= bytes.size());
    return display.contents(bytes, fits ? type : new ArrayType(0, IntType.I8), focus);
  }
}
