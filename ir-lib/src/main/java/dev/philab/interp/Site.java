package dev.philab.interp;

import dev.philab.interp.Datum.Poison;
import dev.philab.interp.Datum.Undef;
import dev.philab.ir.Instruction;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The instruction that is running, which is blamed for any poison or undef made now, and a record
 * of whether the run has stopped being the only possible one.
 */
final class Site {
  private @Nullable Instruction instruction;
  private @Nullable Origin firstChoice;
  private final Choices choices;
  private @Nullable String brokenPromise;
  private @Nullable String guess;
  private boolean sawAddress;
  private boolean madeNan;
  private boolean approximated;

  Site() {
    this(new Choices(List.of(), List.of(), 0));
  }

  Site(Choices choices) {
    this.choices = choices;
  }

  Choices choices() {
    return choices;
  }

  @Nullable Instruction instruction() {
    return instruction;
  }

  void moveTo(Instruction next) {
    instruction = next;
  }

  Origin origin(String reason) {
    return new Origin(reason, Optional.ofNullable(instruction));
  }

  Poison poison(String reason) {
    return new Poison(origin(reason));
  }

  /** Notes that LLVM allows other results here, which cannot be listed. */
  void choose(String reason) {
    note(reason);
    choices.pick(Choices.Subject.VALUE, 1, false);
  }

  /** One of the results that LLVM allows here, if these are all of them. */
  <T> T chooseAmong(String reason, List<T> options) {
    note(reason);
    return options.get(choices.pick(Choices.Subject.VALUE, options.size(), true));
  }

  /** A value for the bits of a mask, where LLVM allows any. */
  BigInteger chooseBits(String reason, Choices.Subject subject, BigInteger mask) {
    note(reason);
    return choices.pickBits(subject, mask);
  }

  /**
   * A number of some sign, or for 0 any but zero. The options stand for all: the usual one, the
   * least and the greatest in size, and those that the other version has.
   */
  Datum chooseOfSign(String reason, long usual, int sign, int width) {
    long greatest = Bits.mask(Math.min(width, Long.SIZE)) >>> 1;
    List<Long> options =
        Stream.concat(
                Stream.of(usual, 1L, -1L, greatest, -greatest),
                choices.hints().stream()
                    .map(hint -> Bits.signExtend(hint, Math.min(width, Long.SIZE))))
            .filter(number -> number != 0 && (sign == 0 || Long.signum(number) == sign))
            .distinct()
            .toList();
    return Bits.of(chooseAmong(reason, options), width);
  }

  /** The number of the edge that a branch on undef takes. */
  int chooseEdge(int edges) {
    note("a branch on undef may take any edge");
    return choices.pick(Choices.Subject.BRANCH, edges, true);
  }

  private void note(String reason) {
    if (firstChoice == null) {
      firstChoice = origin(reason);
    }
  }

  /** Gives the undef bits of a scalar a value, for an operation that cannot keep track of them. */
  Datum settle(Datum value, int width) {
    if (value instanceof Undef undef) {
      BigInteger bits =
          chooseBits("undef bits were given a value", Choices.Subject.UNDEF, undef.unknown());
      return Bits.of(undef.ones().or(bits), width);
    }
    return value;
  }

  /** Notes a computed NaN. Its sign and payload are a choice only once something looks at them. */
  void makeNan() {
    madeNan = true;
  }

  void seeBitsOfNan() {
    if (madeNan) {
      choose("a NaN may have either sign and any payload");
    }
  }

  /** Notes a float operation that LLVM may replace by one with another rounding. */
  void approximate(String reason) {
    if (!approximated) {
      approximated = true;
      choose(reason);
    }
  }

  boolean approximated() {
    return approximated;
  }

  /** Notes that an answer was made up for a function whose real answer LLVM may know. */
  void guess(String reason) {
    guess = guess == null ? reason : guess;
    choose(reason);
  }

  Optional<String> firstGuess() {
    return Optional.ofNullable(guess);
  }

  /** Notes that the run does what a pass may assume it does not, such as "!tbaa". */
  void breakPromise(String promise) {
    brokenPromise = brokenPromise == null ? promise : brokenPromise;
  }

  Optional<String> brokenPromise() {
    return Optional.ofNullable(brokenPromise);
  }

  Optional<Origin> firstChoice() {
    return Optional.ofNullable(firstChoice);
  }

  /** Notes that the program has learnt something of where its objects lie. */
  void seeAddress() {
    sawAddress = true;
  }

  boolean sawAddress() {
    return sawAddress;
  }
}
