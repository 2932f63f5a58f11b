package dev.philab.interp;

import static java.util.stream.Collectors.joining;

import dev.philab.ir.Atomicity.Ordering;
import dev.philab.ir.Instruction;
import dev.philab.ir.Names;
import dev.philab.ir.Type;
import java.nio.charset.StandardCharsets;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Something that the rest of the world can see a run do, apart from its output. */
final class VisibleEvent {
  /** What is done. */
  enum Action {
    CALL,
    /** A call that a pass may move, merge or drop. It is logged, but has no place in the order. */
    QUERY,
    ACCESS,
    FENCE,
    /** Output to a stream other than stdout and stderr, however many calls made it. */
    STREAM
  }

  final Action action;

  /** The same for the same callee, or kind of access, in runs of two versions. */
  final String key;

  /** How the callee or the access is shown. */
  final String label;

  final List<Type> types;
  final List<Datum> arguments;

  /** The memory that could be read, by a key that two versions share. */
  final Map<String, Image> memory = new LinkedHashMap<>();

  /** The text for a stream. */
  final StringBuilder text = new StringBuilder();

  /** For each argument that points to writable memory, whether the callee may write there. */
  final Map<Integer, Boolean> mayWrite = new TreeMap<>();

  /** The arguments that are passed {@code byval}, whose addresses the callee does not see. */
  final BitSet copied = new BitSet();

  /** How much output there was before it. */
  int outputSize;

  Ordering ordering = Ordering.NOT_ATOMIC;

  /** Whether this call is allowed to be the last thing that the program does. */
  boolean mayStop;

  /** Whether this call may throw, with an {@code invoke} to receive the exception. */
  boolean mayBeCaught;

  /** The call and its callers, for a query and for the first calls that may be caught. */
  List<Instruction> stack = List.of();

  /** Which recorded call it is, from 1; otherwise zero. */
  int number;

  /** For a query, how many calls before it may have changed what it reads elsewhere. */
  long epoch;

  /** A digest of what the world did in return: the result and the writes. */
  long response;

  VisibleEvent(Action action, String key, String label, List<Type> types, List<Datum> arguments) {
    this.action = action;
    this.key = key;
    this.label = label;
    this.types = types;
    this.arguments = arguments;
  }

  @Override
  public String toString() {
    String values =
        IntStream.range(0, arguments.size())
            .mapToObj(i -> ValuePrinter.value(types.get(i), arguments.get(i)))
            .collect(joining(", "));
    return switch (action) {
      case CALL, QUERY -> label + "(" + values + ")";
      case FENCE -> "fence " + ordering;
      case ACCESS ->
          label + " " + values + (ordering == Ordering.NOT_ATOMIC ? "" : ", " + ordering);
      case STREAM ->
          "output of \""
              + Names.escape(text.toString().getBytes(StandardCharsets.ISO_8859_1))
              + "\" to "
              + values;
    };
  }
}
