package dev.philab.kernel.view;

import static java.util.stream.Collectors.joining;

import dev.philab.ir.Instruction;
import dev.philab.text.IrPrinter;
import java.util.List;
import java.util.Locale;

/** Pieces of the sentences that commands and views write. */
public final class Prose {
  private static final int MAX_LISTED = 5;

  private Prose() {}

  /** "1 block", "2 blocks". */
  public static String count(long number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }

  /** "12,345". */
  public static String number(long number) {
    return String.format(Locale.ROOT, "%,d", number);
  }

  /** "1 function", "12,345 functions". */
  public static String largeCount(long number, String noun) {
    return number == 1 ? count(1, noun) : number(number) + " " + noun + "s";
  }

  /** An instruction on one line. */
  public static String code(IrPrinter printer, Instruction instruction) {
    return printer.print(instruction).lines().map(String::strip).collect(joining(" "));
  }

  /** "a, b, c", with only the first few of a long list. */
  public static String some(List<?> items) {
    String first = items.stream().limit(MAX_LISTED).map(Object::toString).collect(joining(", "));
    return items.size() > MAX_LISTED
        ? first + " and " + (items.size() - MAX_LISTED) + " more"
        : first;
  }
}
