package dev.philab.kernel.jupyter;

import dev.philab.kernel.cell.CellException;
import dev.philab.kernel.cell.CellOutput;
import dev.philab.kernel.cell.Completions;
import dev.philab.kernel.cell.Display;
import dev.philab.kernel.cell.Evaluator;
import dev.philab.support.Interrupts;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;

/** A language in which each line is a word that does one thing, and perhaps an argument. */
final class FakeEvaluator implements Evaluator {
  /** Released when a cell reaches {@code spin} or {@code block}. */
  final Semaphore waiting = new Semaphore(0);

  /** Lets one {@code block} end. */
  final Semaphore gate = new Semaphore(0);

  @Override
  public void evaluate(String code, CellOutput output) {
    code.lines()
        .map(line -> (line + " ").split(" ", 2))
        .forEach(words -> run(words[0], words[1].strip(), output));
  }

  private void run(String word, String argument, CellOutput output) {
    switch (word) {
      case "print" -> output.print(argument + "\n");
      case "lines" ->
          IntStream.range(0, Integer.parseInt(argument)).forEach(i -> output.print(i + "\n"));
      case "smile" -> output.print("." + "😀".repeat(Integer.parseInt(argument)));
      case "text" -> output.display(Display.ofText(argument));
      case "preview" -> output.preview(Display.ofText(argument));
      case "large" -> output.display(Display.ofText("x".repeat(Integer.parseInt(argument))));
      case "picture" -> output.display(new Display("a -> b", "<img>", "<svg/>"));
      case "fail" -> throw new CellException("SyntaxError", "1:3: no such type\n  i0x\n  ^");
      case "bug" -> throw new AssertionError("broken invariant");
      case "recurse" -> output.print(depth(Integer.parseInt(argument)) + "\n");
      case "allocate" -> output.print(new long[Integer.MAX_VALUE].length + "\n");
      case "fill" -> fill();
      case "hoard" -> hoard();
      case "complain" ->
          throw new CellException("UsageError", "x".repeat(Integer.parseInt(argument)));
      case "flag" -> Thread.currentThread().interrupt();
      case "poll" -> Interrupts.poll();
      case "spin" -> spin();
      case "block" -> {
        waiting.release();
        gate.acquireUninterruptibly();
      }
      default -> throw new CellException("UsageError", word + " " + argument);
    }
  }

  private void spin() {
    waiting.release();
    while (true) {
      Interrupts.poll();
      Thread.yield();
    }
  }

  /** Takes every last byte, in ever smaller pieces, and holds it for a while. */
  private static void fill() {
    Object[] chain = {};
    for (int size = 1 << 12; ; size /= 8) {
      LockSupport.parkNanos(200_000_000);
      try {
        while (true) {
          Object[] link = new Object[size + 1];
          link[0] = chain;
          chain = link;
        }
      } catch (OutOfMemoryError e) {
        if (size == 0) {
          throw e;
        }
      }
    }
  }

  /** Fills the heap until it is stopped, and says so if Java refuses first. */
  private static void hoard() {
    List<byte[]> held = new ArrayList<>();
    try {
      while (true) {
        Interrupts.poll();
        held.add(new byte[50_000]);
        LockSupport.parkNanos(1_000_000);
      }
    } catch (OutOfMemoryError e) {
      held.clear();
      throw new CellException("TooLate", "the heap ran out");
    }
  }

  private static int depth(int left) {
    return left == 0 ? 0 : 1 + depth(left - 1);
  }

  /** Offers the word before the cursor in capitals. */
  @Override
  public Completions complete(String code, int cursor) {
    if (code.equals("bug")) {
      throw new AssertionError("broken invariant");
    }
    int start = code.lastIndexOf(' ', cursor - 1) + 1;
    return new Completions(
        List.of(code.substring(start, cursor).toUpperCase(Locale.ROOT)), start, cursor);
  }

  /** Shows what follows the cursor. */
  @Override
  public Optional<Display> inspect(String code, int cursor) {
    return Optional.of(code.substring(cursor)).filter(rest -> !rest.isEmpty()).map(Display::ofText);
  }

  @Override
  public boolean isComplete(String code) {
    return !code.endsWith("{");
  }
}
