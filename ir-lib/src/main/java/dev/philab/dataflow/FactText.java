package dev.philab.dataflow;

import dev.philab.ir.BasicBlock;
import dev.philab.ir.FloatConstant;
import dev.philab.ir.Instruction;
import dev.philab.ir.Value;
import dev.philab.semantics.FloatRounding;
import java.math.BigDecimal;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Facts as text, in an order that does not depend on hash codes. */
final class FactText {
  /** Names come before numbered values, and digits count as numbers: v2, v10, %9, %10. */
  static final Comparator<String> ORDER =
      Comparator.comparingInt(FactText::leadingDigits).thenComparing(FactText::compareByValue);

  private FactText() {}

  static List<String> members(Object fact) {
    if (fact instanceof Map<?, ?> map) {
      return map.entrySet().stream()
          .filter(entry -> !ConstantFact.UNDEF.toString().equals(String.valueOf(entry.getValue())))
          .filter(
              entry ->
                  !(entry.getKey() instanceof Instruction key && ProgramVariables.isTemporary(key)))
          .map(entry -> of(entry.getKey()) + " = " + of(entry.getValue()))
          .sorted(ORDER)
          .toList();
    }
    if (fact instanceof BitSet bits) {
      return bits.stream().mapToObj(String::valueOf).toList();
    }
    if (fact instanceof Collection<?> collection) {
      Stream<String> members = collection.stream().map(FactText::of);
      return (fact instanceof Set ? members.sorted(ORDER) : members).toList();
    }
    return List.of(of(fact));
  }

  /** A value as a sketch writes it. A number keeps its sigil, or it would look like a constant. */
  static String of(@Nullable Object member) {
    if (member instanceof Instruction at && !at.hasResult()) {
      return label(at.block()) + ":" + at.index();
    }
    if (member instanceof FloatConstant number) {
      return decimal(number);
    }
    if (member instanceof Value value) {
      return value.reference().replaceFirst("^%(?![\\d\"-])", "");
    }
    if (member instanceof Collection || member instanceof Map) {
      return "{" + String.join(", ", members(member)) + "}";
    }
    return String.valueOf(member);
  }

  /** With the fewest digits that tell it from its neighbours: 0.1, not 0x3FB99999A0000000. */
  private static String decimal(FloatConstant number) {
    double value = number.type().bits() > Double.SIZE ? Double.NaN : number.doubleValue();
    if (!Double.isFinite(value)) {
      return number.reference();
    }
    if (value == 0) {
      return String.valueOf(value);
    }
    BigDecimal rounded = FloatRounding.shortest(number.type(), value);
    return (rounded.scale() <= 0 && Math.abs(value) < 1e15 ? rounded.setScale(1) : rounded)
        .toString();
  }

  static String label(BasicBlock block) {
    return block.reference().substring(1);
  }

  /** For a message, so a long set is cut short. */
  static String braced(List<String> members) {
    return members.isEmpty() ? "{}" : "{" + FactDisplay.abridged(members) + "}";
  }

  /** Of two runs of digits the shorter comes first. All else is in the order of its characters. */
  private static int compareByValue(String a, String b) {
    for (int at = 0; at < Math.min(a.length(), b.length()); at++) {
      int endA = endOfDigits(a, at);
      int endB = endOfDigits(b, at);
      if (endA > at && endB > at && endA != endB) {
        return endA - endB;
      } else if (a.charAt(at) != b.charAt(at)) {
        return a.charAt(at) - b.charAt(at);
      }
    }
    return a.length() - b.length();
  }

  private static int leadingDigits(String text) {
    return endOfDigits(text, text.startsWith("%") ? 1 : 0);
  }

  private static int endOfDigits(String text, int start) {
    int end = start;
    while (end < text.length() && text.charAt(end) >= '0' && text.charAt(end) <= '9') {
      end++;
    }
    return end;
  }
}
