package dev.philab.conformance;

import dev.philab.text.IrPrinter;
import java.util.List;

/** Reading and printing a text gives the same module: {@code opt -S} prints both alike. */
record RoundTripCheck(TextVersion form) implements Check {
  @Override
  public String name() {
    return "round-trip-" + form;
  }

  @Override
  public void run(Sample sample, ShareTally tally) {
    String printed = IrPrinter.of(sample.module(form)).print();
    // To opt, texts that differ only in comments are the same.
    if (withoutComments(printed).equals(withoutComments(sample.text(form)))) {
      tally.agree();
      return;
    }
    Opt.Answer after = sample.ask(printed, "-S");
    if (!after.accepted()) {
      tally.note("silent change");
      tally.differ("opt rejects what we print: " + after.complaint());
      return;
    }
    // opt nearly always prints its own output unchanged, so a second run is seldom needed.
    List<String> ours = code(after.out());
    List<String> theirs = code(sample.text(TextVersion.MODERN));
    if (!ours.equals(theirs)) {
      theirs = code(sample.ask(sample.text(form), "-S").out());
    }
    if (!ours.equals(theirs)) {
      tally.note("silent change");
    }
    tally.compare(ours, theirs);
  }

  /** The lines of opt's output, without comments, blank lines and {@code source_filename}. */
  static List<String> code(String text) {
    return withoutComments(text).stream()
        .filter(line -> !line.startsWith("source_filename"))
        .toList();
  }

  private static List<String> withoutComments(String text) {
    return text.lines()
        .map(RoundTripCheck::withoutComment)
        .filter(line -> !line.isEmpty())
        .toList();
  }

  private static String withoutComment(String line) {
    boolean quoted = false;
    for (int i = 0; i < line.length(); i++) {
      quoted ^= line.charAt(i) == '"';
      if (line.charAt(i) == ';' && !quoted) {
        return line.substring(0, i).stripTrailing();
      }
    }
    return line;
  }
}
