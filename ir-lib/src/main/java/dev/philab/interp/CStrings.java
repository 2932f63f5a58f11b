package dev.philab.interp;

import dev.philab.interp.Datum.Pointer;
import dev.philab.interp.Datum.Word;
import dev.philab.interp.Memory.Access;
import dev.philab.interp.Memory.Span;
import dev.philab.support.Interrupts;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The functions of {@code string.h}. A C string is held as a Java string with one char for each
 * byte. Each byte that a function must look at has to be in bounds and initialised.
 */
final class CStrings {
  private static final Pattern NUMBER = Pattern.compile("\\s*([-+]?\\d+)");

  private final Memory memory;
  private final Site site;

  CStrings(Machine machine) {
    this.memory = machine.memory();
    this.site = machine.site();
  }

  /** The function for a name and {@linkplain Signatures signature}; it gives {@code width} bits. */
  @Nullable Operation find(String key, int width) {
    return switch (key) {
      case "memcpy p:ppi" -> giveFirst(x -> memory.copy(x[0], x[1], Bits.count(x[2])));
      case "memmove p:ppi" -> giveFirst(x -> memory.move(x[0], x[1], Bits.count(x[2])));
      case "memset p:pii" ->
          giveFirst(x -> memory.fill(x[0], new Word(character(x[1])), Bits.count(x[2])));
      case "memcmp i:ppi", "bcmp i:ppi" ->
          x -> Bits.of(compareBytes(x[0], x[1], Bits.count(x[2])), width);
      case "memchr p:pii" -> x -> search(x[0], character(x[1]), Bits.count(x[2]));
      case "strlen i:p" -> x -> Bits.of(read(x[0]).length(), width);
      case "strnlen i:pi" -> x -> Bits.of(read(x[0], Bits.count(x[1])).length(), width);
      case "strcmp i:pp" -> x -> Bits.of(compare(x[0], x[1], Long.MAX_VALUE), width);
      case "strncmp i:ppi" -> x -> Bits.of(compare(x[0], x[1], Bits.count(x[2])), width);
      case "strcpy p:pp" -> giveFirst(x -> memory.copy(x[0], x[1], read(x[1]).length() + 1L));
      case "stpcpy p:pp" -> x -> end(write(x[0], read(x[1]) + '\0'));
      case "strncpy p:ppi" ->
          x -> {
            String text = read(x[1], Bits.count(x[2]));
            memory.fill(x[0], Word.ZERO, Bits.count(x[2]));
            return write(x[0], text);
          };
      case "strcat p:pp" -> giveFirst(x -> write(end(x[0]), read(x[1]) + '\0'));
      case "strncat p:ppi" -> giveFirst(x -> write(end(x[0]), read(x[1], Bits.count(x[2])) + '\0'));
      case "strchr p:pi" -> x -> at(x[0], (read(x[0]) + '\0').indexOf(character(x[1])));
      case "strrchr p:pi" -> x -> at(x[0], (read(x[0]) + '\0').lastIndexOf(character(x[1])));
      case "strstr p:pp" -> x -> at(x[0], read(x[0]).indexOf(read(x[1])));
      case "atoi i:p", "atol i:p", "atoll i:p" -> x -> parse(read(x[0]), width);
      default -> null;
    };
  }

  private static Operation giveFirst(Consumer<Datum[]> action) {
    return arguments -> {
      action.accept(arguments);
      return arguments[0];
    };
  }

  static char character(Datum number) {
    return (char) (Bits.low(number) & 0xFF);
  }

  private Datum byteAt(Datum start, long index) {
    Interrupts.poll();
    Span span = memory.reach(((Pointer) start).plus(index), 1, 1, Access.READ);
    if (span.bytes().tag(span.at()) instanceof Allocation) {
      site.seeAddress();
    }
    return span.bytes().get(span.at(), site.origin("uninitialised memory was read"));
  }

  private char charAt(Datum start, long index) {
    return character(byteAt(start, index).defined("a character of the string"));
  }

  String read(Datum start) {
    return read(start, Long.MAX_VALUE);
  }

  /** The characters before the first zero, but no more than {@code limit}. */
  String read(Datum start, long limit) {
    StringBuilder text = new StringBuilder();
    while (text.length() < limit) {
      char next = charAt(start, text.length());
      if (next == 0) {
        break;
      }
      text.append(next);
    }
    return text.toString();
  }

  /** Bytes that need not be text. Undef ones are allowed, since a struct has padding. */
  String readExactly(Datum start, long length) {
    StringBuilder text = new StringBuilder();
    for (long i = 0; i < length; i++) {
      text.append(
          character(site.settle(byteAt(start, i), Byte.SIZE).defined("a byte that is read")));
    }
    return text.toString();
  }

  /** Writes just these characters, and gives {@code start}. */
  Datum write(Datum start, String text) {
    if (!text.isEmpty()) {
      Span span = memory.reach(start, text.length(), 1, Access.WRITE);
      span.bytes().put(span.at(), text.getBytes(StandardCharsets.ISO_8859_1));
    }
    return start;
  }

  private Datum end(Datum start) {
    return at(start, read(start).length());
  }

  private static Datum at(Datum start, long index) {
    return index < 0 ? Pointer.NULL : ((Pointer) start).plus(index);
  }

  private Datum search(Datum start, char wanted, long limit) {
    for (long i = 0; i < limit; i++) {
      if (charAt(start, i) == wanted) {
        return at(start, i);
      }
    }
    return Pointer.NULL;
  }

  private int compareBytes(Datum left, Datum right, long length) {
    return readExactly(left, length).compareTo(readExactly(right, length));
  }

  private int compare(Datum left, Datum right, long limit) {
    for (long i = 0; i < limit; i++) {
      char a = charAt(left, i);
      char b = charAt(right, i);
      if (a != b || a == 0) {
        return a - b;
      }
    }
    return 0;
  }

  private static Datum parse(String text, int width) {
    Matcher digits = NUMBER.matcher(text);
    BigInteger number = digits.lookingAt() ? new BigInteger(digits.group(1)) : BigInteger.ZERO;
    if (!Bits.fitsSigned(number, width)) {
      throw Halt.undefined(number + " is out of the range of i" + width);
    }
    return Bits.of(number, width);
  }
}
