package dev.philab.interp;

/**
 * Something that two runs disagree on.
 *
 * @param subject such as "the result" or "@counter at the end"
 */
public record Difference(Kind kind, String subject, String first, String second) {
  /** What it takes to see a difference. */
  public enum Kind {
    /** It is in the result, the output, the list of events or the memory at the end. */
    OUTCOME,
    /** Only the second has an attribute on a call, which a callee may break. */
    ATTRIBUTE,
    /** Only one makes a call that writes nothing, but need not return. */
    TERMINATION,
    /** It is in the memory or the output that other code can see at an event. */
    STATE_AT_EVENT
  }

  public Difference(String subject, String first, String second) {
    this(Kind.OUTCOME, subject, first, second);
  }

  static Difference ofOutcomes(Run first, Run second) {
    return new Difference("the result", first.outcome().toString(), second.outcome().toString());
  }
}
