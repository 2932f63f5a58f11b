package dev.philab.ir;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The numbers of a function's unnamed values, which LLVM requires to rise through the text.
 *
 * <p>While a function is being built, they are worked out when they are asked for. Once it has been
 * read or frozen they are <i>fixed</i>, since someone may have seen them. From then on a number
 * always means the same value, and a value that would break the order gets a <i>generated name</i>:
 *
 * <pre>
 *   br label %7             %v13 = mul i32 %1, 4      moved, and still found as %13
 * 7:                        %add = add i32 %1, 1      new, so named after its opcode
 *   %13 = mul i32 %1, 4     br label %7
 *                         7:
 * </pre>
 */
final class LocalNumbers {
  /**
   * How many named values are passed in search of a moved one's numbered neighbours. If there are
   * more, it gets a name. So moving many values takes linear time.
   */
  private static final int MAX_DISTANCE = 1000;

  private final Function function;
  private boolean isCurrent;
  private boolean isFixed;

  LocalNumbers(Function function) {
    this.function = function;
  }

  static boolean isNumbered(LocalValue value) {
    return value.name.isEmpty() && value.type() != SimpleType.VOID;
  }

  /** LLVM allows gaps, so a value has its preferred number unless an earlier one has reached it. */
  void update() {
    if (!isCurrent && !isFixed) {
      assignNumbers();
    }
  }

  /** Tells whether any value has one. */
  private boolean assignNumbers() {
    int[] next = {0};
    function.forEachLocal(
        value -> {
          if (isNumbered(value)) {
            value.number = Math.max(next[0], value.preferredNumber);
            next[0] = value.number + 1;
          }
        });
    isCurrent = true;
    return next[0] != 0;
  }

  /** A function without numbers has none to protect, and goes on numbering its new values. */
  void fix() {
    if (!isFixed) {
      isFixed = assignNumbers();
    }
  }

  void copyState(LocalNumbers original) {
    isFixed = original.isFixed;
  }

  /** Takes back the generated names, and numbers all unnamed values from 0. */
  void release() {
    isFixed = false;
    isCurrent = false;
    function.forEachLocal(
        value -> {
          value.preferredNumber = LocalValue.NO_NUMBER;
          if (value.hasGeneratedName) {
            function.names.rename(value, "");
            value.hasGeneratedName = false;
          }
        });
  }

  /** The value has just entered the function, or has been given a name or relieved of one. */
  void noteNew(LocalValue value) {
    isCurrent &= !isNumbered(value) && value.number == LocalValue.NO_NUMBER;
    value.number = LocalValue.NO_NUMBER;
    value.hasGeneratedName = isFixed && isNumbered(value);
    if (value.hasGeneratedName) {
      function.names.rename(
          value,
          value instanceof Instruction instruction ? instruction.opcode().toString() : "block");
    }
  }

  void noteErased(LocalValue value) {
    isCurrent &= !isNumbered(value);
  }

  /** The value wishes for another number. */
  void notePreference(LocalValue value) {
    isCurrent = false;
    if (isFixed && value.number < 0) {
      noteNew(value);
    } else if (isFixed) {
      noteMoved(value, value);
    }
  }

  /** The values from the first to the last, in the order of the text, have just moved there. */
  void noteMoved(LocalValue first, LocalValue last) {
    LocalValue end = next(last);
    LocalValue from = first;
    while (from != null && !from.equals(end) && !hasNumber(from)) {
      from = next(from);
    }
    if (from == null || from.equals(end)) {
      return;
    }
    if (!isFixed) {
      isCurrent = false;
      return;
    }
    int below = numberBefore(first);
    int above = numberAfter(last);
    for (LocalValue value = from; value != null && !value.equals(end); value = next(value)) {
      if (hasNumber(value)) {
        boolean fits = below < value.number && value.number < above;
        below = fits ? value.number : below;
        function.names.rename(value, "");
        value.hasGeneratedName = !fits;
        if (!fits) {
          // With a plain suffix, a second v13 would be v131 and seem to have been %131.
          String name = value.stem();
          function.names.rename(value, function.names.isTaken(name) ? name + ".moved" : name);
        }
      }
    }
  }

  /**
   * These are all the values after the arguments that answer to a number, in the order of the text.
   * Those of a longest rising sequence lose their generated names.
   */
  void giveBack(List<LocalValue> values) {
    isCurrent = false;
    // For each length, where the sequence of that length with the lowest last number ends.
    int[] ends = new int[values.size()];
    int[] lowest = new int[values.size()];
    int[] previous = new int[values.size()];
    int longest = 0;
    for (int i = 0; i < values.size(); i++) {
      int number = isFixed ? values.get(i).number : i;
      int length = -Arrays.binarySearch(lowest, 0, longest, number) - 1;
      previous[i] = length == 0 ? -1 : ends[length - 1];
      ends[length] = i;
      lowest[length] = number;
      longest = Math.max(longest, length + 1);
    }
    for (int i = longest == 0 ? -1 : ends[longest - 1]; i >= 0; i = previous[i]) {
      function.names.rename(values.get(i), "");
      values.get(i).hasGeneratedName = false;
    }
  }

  /** Whether the value is printed with a number, or answers to one under its generated name. */
  static boolean hasNumber(LocalValue value) {
    return isNumbered(value) || (value.hasGeneratedName && value.number != LocalValue.NO_NUMBER);
  }

  /** The nearest number above the value in the text. If it is too far, one that nothing exceeds. */
  private int numberBefore(LocalValue value) {
    LocalValue at = value;
    for (int distance = 0; distance <= MAX_DISTANCE; distance++) {
      at = previous(at);
      if (at == null || isNumbered(at)) {
        return at == null ? -1 : at.number;
      }
    }
    return Integer.MAX_VALUE;
  }

  private int numberAfter(LocalValue value) {
    LocalValue at = value;
    for (int distance = 0; distance <= MAX_DISTANCE; distance++) {
      at = next(at);
      if (at == null || isNumbered(at)) {
        return at == null ? Integer.MAX_VALUE : at.number;
      }
    }
    return -1;
  }

  private @Nullable LocalValue previous(LocalValue value) {
    if (value instanceof Instruction instruction) {
      return value.before == null ? instruction.block() : value.before;
    }
    if (value.before instanceof BasicBlock block) {
      return block.last() == null ? block : block.last();
    }
    int index = value instanceof Argument argument ? argument.index() : function.arguments().size();
    return index == 0 ? null : function.argument(index - 1);
  }

  private @Nullable LocalValue next(LocalValue value) {
    if (value instanceof Instruction instruction) {
      return value.after == null ? instruction.block().after : value.after;
    }
    if (value instanceof Argument argument) {
      int index = argument.index() + 1;
      return index < function.arguments().size()
          ? function.argument(index)
          : function.chain.first();
    }
    Instruction first = ((BasicBlock) value).first();
    return first == null ? value.after : first;
  }
}
