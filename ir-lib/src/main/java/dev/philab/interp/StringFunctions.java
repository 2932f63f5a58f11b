package dev.philab.interp;

import static dev.philab.interp.CStrings.bytesRead;
import static dev.philab.interp.CStrings.character;

import dev.philab.interp.Datum.Pointer;
import dev.philab.interp.Datum.Word;
import dev.philab.ir.Call;
import dev.philab.ir.Compare;
import dev.philab.ir.IntConstant;
import dev.philab.semantics.Access;
import dev.philab.semantics.ComparePredicates;
import dev.philab.support.Interrupts;
import java.util.function.Consumer;
import java.util.function.IntUnaryOperator;
import java.util.function.ToIntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The functions of {@code string.h} and {@code strings.h}, with {@code tolower} and {@code
 * toupper}.
 */
final class StringFunctions {
  /** Its groups make up the key of the plain function. */
  private static final Pattern FORTIFIED =
      Pattern.compile("__(memp?cpy|memmove|memset|st[rp]n?cpy|strn?cat)_chk( .*)i");

  private final Memory memory;
  private final Site site;
  private final CStrings strings;

  StringFunctions(Machine machine, CStrings strings) {
    this.strings = strings;
    this.memory = machine.memory();
    this.site = machine.site();
  }

  /** The function for a name and {@linkplain Signatures signature}; it gives {@code width} bits. */
  @Nullable Operation find(String key, Call call, int width) {
    return switch (key) {
      case "memcpy p:ppi" -> giveFirst(x -> memory.copy(x[0], x[1], Bits.count(x[2])));
      case "memmove p:ppi" -> giveFirst(x -> memory.move(x[0], x[1], Bits.count(x[2])));
      case "memset p:pii" ->
          giveFirst(x -> memory.fill(x[0], new Word(character(x[1])), Bits.count(x[2])));
      case "mempcpy p:ppi" ->
          x -> {
            memory.copy(x[0], x[1], Bits.count(x[2]));
            return at(x[0], Bits.count(x[2]));
          };
      case "bcopy v:ppi" -> Operation.effect(x -> memory.move(x[1], x[0], Bits.count(x[2])));
      case "bzero v:pi" -> Operation.effect(x -> memory.fill(x[0], Word.ZERO, Bits.count(x[1])));
      case "memcmp i:ppi" ->
          ordered(call, width, Fixed.SIGN, x -> compareBytes(x[0], x[1], Bits.count(x[2])));
      case "bcmp i:ppi" ->
          ordered(call, width, Fixed.WHETHER_ZERO, x -> compareBytes(x[0], x[1], Bits.count(x[2])));
      case "memrchr p:pii" ->
          x -> at(x[0], strings.readExactly(x[0], Bits.count(x[2])).lastIndexOf(character(x[1])));
      case "strspn i:pp" -> x -> Bits.of(spanOf(strings.read(x[0]), strings.read(x[1])), width);
      case "strcspn i:pp" -> x -> Bits.of(spanUntil(strings.read(x[0]), strings.read(x[1])), width);
      case "strpbrk p:pp" ->
          x -> {
            String text = strings.read(x[0]);
            int length = spanUntil(text, strings.read(x[1]));
            return at(x[0], length == text.length() ? -1 : length);
          };
      case "memchr p:pii" -> x -> search(x[0], character(x[1]), Bits.count(x[2]));
      case "strlen i:p" -> x -> Bits.of(strings.read(x[0]).length(), width);
      case "strnlen i:pi" -> x -> Bits.of(strings.read(x[0], Bits.count(x[1])).length(), width);
      case "strcmp i:pp", "strncmp i:ppi", "strcoll i:pp" ->
          ordered(call, width, Fixed.SIGN, x -> compare(x, IntUnaryOperator.identity()));
      case "strcasecmp i:pp", "strncasecmp i:ppi" ->
          ordered(call, width, Fixed.SIGN, x -> compare(x, CharacterTables::toLower));
      case "tolower i:i" -> x -> Bits.of(CharacterTables.toLower((int) Bits.low(x[0])), width);
      case "toupper i:i" -> x -> Bits.of(CharacterTables.toUpper((int) Bits.low(x[0])), width);
      case "strcpy p:pp" ->
          giveFirst(x -> memory.copy(x[0], x[1], strings.read(x[1]).length() + 1L));
      case "stpcpy p:pp" -> x -> end(copyString(x[0], x[1], Long.MAX_VALUE));
      case "strncpy p:ppi" -> giveFirst(x -> copyPadded(x[0], x[1], Bits.count(x[2])));
      case "stpncpy p:ppi" -> x -> copyPadded(x[0], x[1], Bits.count(x[2]));
      case "memccpy p:ppii" -> x -> copyThrough(x[0], x[1], character(x[2]), Bits.count(x[3]));
      case "memset_pattern4 v:ppi" -> repeating(4);
      case "memset_pattern8 v:ppi" -> repeating(8);
      case "memset_pattern16 v:ppi" -> repeating(16);
      case "strcat p:pp" -> giveFirst(x -> copyString(end(x[0]), x[1], Long.MAX_VALUE));
      case "strncat p:ppi" -> giveFirst(x -> copyString(end(x[0]), x[1], Bits.count(x[2])));
      case "strchr p:pi" -> x -> at(x[0], (strings.read(x[0]) + '\0').indexOf(character(x[1])));
      case "strrchr p:pi" ->
          x -> at(x[0], (strings.read(x[0]) + '\0').lastIndexOf(character(x[1])));
      case "strstr p:pp" -> x -> at(x[0], strings.read(x[0]).indexOf(strings.read(x[1])));
      default -> fortified(key, call, width);
    };
  }

  /** The {@code _chk} forms, which abort if they would write more than their last argument says. */
  private @Nullable Operation fortified(String key, Call call, int width) {
    Matcher name = FORTIFIED.matcher(key);
    if (!name.matches()) {
      return null;
    }
    Operation plain = find(name.group(1) + name.group(2), call, width);
    if (plain == null) {
      return null;
    }
    return x -> {
      long needed =
          switch (name.group(1)) {
            case "strcpy", "stpcpy" -> strings.read(x[1]).length() + 1L;
            case "strcat" -> strings.read(x[0]).length() + 1L + strings.read(x[1]).length();
            case "strncat" ->
                strings.read(x[0]).length() + 1L + strings.read(x[1], Bits.count(x[2])).length();
            default -> Bits.count(x[2]);
          };
      if (needed > Bits.count(x[x.length - 1])) {
        throw new Halt(new Outcome.Aborted("@__chk_fail"));
      }
      return plain.apply(x);
    };
  }

  /** Copies no more than {@code limit} characters, adds a zero, and gives {@code to}. */
  private Datum copyString(Datum to, Datum from, long limit) {
    String text = strings.read(from, limit);
    strings.write(to, text + '\0');
    Memory.requireSameStartOrApart(to, text.length() + 1L, from, bytesRead(text, limit));
    return to;
  }

  /** Copies a string into a field that it fills up with zeros, and gives the end of the text. */
  private Datum copyPadded(Datum to, Datum from, long size) {
    String text = strings.read(from, size);
    memory.fill(to, Word.ZERO, size);
    Memory.requireSameStartOrApart(to, size, from, bytesRead(text, size));
    return at(strings.write(to, text), text.length());
  }

  /** Copies up to and including a character, and gives the place after it, or null. */
  private Datum copyThrough(Datum to, Datum from, char last, long limit) {
    for (long i = 0; i < limit; i++) {
      if (strings.charAt(from, i) == last) {
        memory.copy(to, from, i + 1);
        return at(to, i + 1);
      }
    }
    memory.copy(to, from, limit);
    return Pointer.NULL;
  }

  private Operation repeating(int patternBytes) {
    return Operation.effect(
        x -> {
          long size = Bits.count(x[2]);
          for (long done = 0; done < size; done += patternBytes) {
            Interrupts.poll();
            memory.copy(at(x[0], done), x[1], Math.min(patternBytes, size - done));
          }
        });
  }

  /** What C fixes of the result of a comparison. */
  private enum Fixed {
    SIGN,
    WHETHER_ZERO
  }

  /** A comparison, whose usual result is the GNU library's. */
  private Operation ordered(Call call, int width, Fixed fixed, ToIntFunction<Datum[]> comparison) {
    boolean isOnlyTested =
        call.users().stream()
            .allMatch(
                user ->
                    user instanceof Compare compare
                        && compare.operand(1) instanceof IntConstant bound
                        && bound.isZero()
                        && (fixed == Fixed.SIGN
                            || ComparePredicates.isEquality(compare.condition())));
    return x -> {
      int difference = comparison.applyAsInt(x);
      int sign = fixed == Fixed.SIGN ? Integer.signum(difference) : 0;
      return difference == 0 || isOnlyTested
          ? Bits.of(difference, width)
          : site.chooseOfSign("C leaves the size of this result open", difference, sign, width);
    };
  }

  /** How many characters at the start of a text are in a set. */
  private static int spanOf(String text, String set) {
    return (int) text.chars().takeWhile(each -> set.indexOf(each) >= 0).count();
  }

  private static int spanUntil(String text, String set) {
    return (int) text.chars().takeWhile(each -> set.indexOf(each) < 0).count();
  }

  private static Operation giveFirst(Consumer<Datum[]> action) {
    return arguments -> {
      action.accept(arguments);
      return arguments[0];
    };
  }

  private Datum end(Datum start) {
    return at(start, strings.read(start).length());
  }

  private static Datum at(Datum start, long index) {
    return index < 0 ? Pointer.NULL : ((Pointer) start).plus(index);
  }

  private Datum search(Datum start, char wanted, long limit) {
    for (long i = 0; i < limit; i++) {
      if (strings.charAt(start, i) == wanted) {
        return at(start, i);
      }
    }
    return Pointer.NULL;
  }

  private int compareBytes(Datum left, Datum right, long length) {
    if (length > 0) {
      memory.locate(left, length, 1, Access.READ);
      memory.locate(right, length, 1, Access.READ);
    }
    for (long i = 0; i < length; i++) {
      int difference =
          strings.readExactly(at(left, i), 1).compareTo(strings.readExactly(at(right, i), 1));
      if (difference != 0) {
        return difference;
      }
    }
    return 0;
  }

  /** Compares the strings in the first two arguments, no further than a third says. */
  private int compare(Datum[] arguments, IntUnaryOperator fold) {
    long limit = arguments.length > 2 ? Bits.count(arguments[2]) : Long.MAX_VALUE;
    for (long i = 0; i < limit; i++) {
      int a = fold.applyAsInt(strings.charAt(arguments[0], i));
      int b = fold.applyAsInt(strings.charAt(arguments[1], i));
      if (a != b || a == 0) {
        return a - b;
      }
    }
    return 0;
  }
}
