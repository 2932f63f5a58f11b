package dev.philab.alias;

import dev.philab.ir.Call;
import dev.philab.ir.Constant;
import dev.philab.ir.Instruction;
import dev.philab.trace.internal.Sentences;
import java.util.Arrays;
import java.util.Optional;

/**
 * Why an answer was given, as a phrase such as "%a and %b are different objects".
 *
 * <p>Most reasons are never read, so the text is only put together by {@link #toString}. It names
 * values as they are named then.
 */
public final class Reason {
  /**
   * Stands for each reason of an analysis {@linkplain AliasAnalysis#withoutReasons without any}.
   */
  static final Reason OMITTED = of("no reason was asked for");

  private final String pattern;
  private final Object[] parts;

  private Reason(String pattern, Object[] parts) {
    this.pattern = pattern;
    this.parts = parts;
  }

  /** Each {@code %s} in the pattern stands for one part, which may be a value or another reason. */
  public static Reason of(String pattern, Object... parts) {
    return new Reason(pattern, parts);
  }

  /** A reason that is present, for a method that tells why something cannot be done. */
  public static Optional<Reason> because(String pattern, Object... parts) {
    return Optional.of(of(pattern, parts));
  }

  @Override
  public String toString() {
    return Sentences.format(pattern, Arrays.stream(parts).map(Reason::describe).toList());
  }

  private static String describe(Object part) {
    if (part instanceof Call call && !call.isErased() && !call.hasResult()) {
      return "the call of " + call.callee().reference() + " in " + call.block();
    }
    if (part instanceof Instruction instruction && !instruction.hasResult()) {
      return "the " + instruction;
    }
    return part instanceof Constant constant ? constant.reference() : part.toString();
  }
}
