package dev.philab.interp;

import dev.philab.interp.Allocation.Kind;
import dev.philab.interp.Allocation.State;
import dev.philab.interp.Datum.Pointer;
import dev.philab.ir.IntType;
import dev.philab.ir.PointerType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The tables that the GNU library's {@code ctype.h} reads, for the C locale. */
final class CharacterTables {
  /** A table has entries from this character, for signed chars and EOF, up to 255. */
  private static final int FIRST = -128;

  private static final int ENTRIES = 384;

  /** The classes in the order of their bits, from {@code isupper} to {@code isalnum}. */
  private static final List<Pattern> CLASSES =
      Stream.of(
              "Upper", "Lower", "Alpha", "Digit", "XDigit", "Space", "Print", "Graph", "Blank",
              "Cntrl", "Punct", "Alnum")
          .map(name -> Pattern.compile("\\p{" + name + "}"))
          .toList();

  private static final int[] MASKS = IntStream.range(0, 128).map(CharacterTables::mask).toArray();

  private final Machine machine;
  private final Map<String, Pointer> made = new HashMap<>();

  CharacterTables(Machine machine) {
    this.machine = machine;
  }

  /** The function for a name and {@linkplain Signatures signature}. */
  @Nullable Operation find(String key) {
    boolean isBigEndian = machine.memory().layout().isBigEndian();
    return switch (key) {
      // The library keeps each mask in big-endian order.
      case "__ctype_b_loc p:" ->
          x ->
              table(
                  key,
                  new IntType(Short.SIZE),
                  c ->
                      c < 0 || c >= MASKS.length
                          ? 0
                          : isBigEndian ? MASKS[c] : Short.reverseBytes((short) MASKS[c]));
      case "__ctype_tolower_loc p:" -> x -> table(key, IntType.I32, c -> unsigned(toLower(c)));
      case "__ctype_toupper_loc p:" -> x -> table(key, IntType.I32, c -> unsigned(toUpper(c)));
      default -> null;
    };
  }

  static int toLower(int character) {
    return character >= 'A' && character <= 'Z' ? character - 'A' + 'a' : character;
  }

  static int toUpper(int character) {
    return character >= 'a' && character <= 'z' ? character - 'a' + 'A' : character;
  }

  private static int unsigned(int character) {
    return character < -1 ? character & 0xFF : character;
  }

  private static int mask(int character) {
    return IntStream.range(0, CLASSES.size())
        .filter(bit -> CLASSES.get(bit).matcher(Character.toString(character)).matches())
        .map(bit -> 1 << bit)
        .sum();
  }

  /** The address of a pointer to the entry for character 0. */
  private Pointer table(String key, IntType entry, IntUnaryOperator value) {
    return made.computeIfAbsent(
        key,
        unused -> {
          Memory memory = machine.memory();
          int size = entry.bits() / Byte.SIZE;
          Allocation table =
              memory.allocate(Kind.GLOBAL, "a table of ctype.h", (long) ENTRIES * size, size);
          for (int i = 0; i < ENTRIES; i++) {
            machine
                .codec()
                .write(
                    table.bytes(),
                    i * size,
                    entry,
                    Bits.of(value.applyAsInt(FIRST + i), entry.bits()));
          }
          Allocation holder =
              memory.allocate(
                  Kind.GLOBAL,
                  "a pointer of ctype.h",
                  memory.layout().storeSize(PointerType.PTR),
                  Memory.USUAL_ALIGNMENT);
          machine
              .codec()
              .write(holder.bytes(), 0, PointerType.PTR, table.start().plus((long) -FIRST * size));
          table.setState(State.CONSTANT);
          holder.setState(State.CONSTANT);
          return holder.start();
        });
  }
}
