package dev.philab.interp;

import dev.philab.interp.Datum.Pointer;
import dev.philab.interp.Memory.Span;
import dev.philab.semantics.Access;
import dev.philab.support.Interrupts;
import java.nio.charset.StandardCharsets;

/**
 * Reads and writes C strings in memory. One is held as a Java string with one char for each byte.
 * Each byte that is looked at has to be in bounds and initialised.
 */
final class CStrings {
  private final Memory memory;
  private final Site site;

  CStrings(Machine machine) {
    this.memory = machine.memory();
    this.site = machine.site();
  }

  /** How many bytes it took to {@link #read} a text: its zero too, unless the limit came first. */
  static long bytesRead(String text, long limit) {
    return Math.min(text.length() + 1L, limit);
  }

  static char character(Datum number) {
    return (char) (Bits.low(number) & 0xFF);
  }

  private Datum byteAt(Datum start, long index) {
    Interrupts.poll();
    Span span = memory.reach(((Pointer) start).plus(index), 1, 1, Access.READ);
    if (span.bytes().tag(span.at()) instanceof Provenance) {
      site.seeAddress();
    } else if (span.bytes().tag(span.at()) instanceof Bytes.Nan) {
      site.seeBitsOfNan();
    }
    return span.bytes().get(span.at(), site.origin("uninitialised memory was read"));
  }

  char charAt(Datum start, long index) {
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
}
