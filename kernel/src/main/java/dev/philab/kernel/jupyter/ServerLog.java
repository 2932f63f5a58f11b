package dev.philab.kernel.jupyter;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;

/** The process's stderr, which Jupyter copies to the server's log and never to a cell. */
final class ServerLog {
  /** Not {@code System.err}, which is the cell's while Java runs in one. */
  private static final PrintStream STDERR =
      new PrintStream(new FileOutputStream(FileDescriptor.err), true, StandardCharsets.UTF_8);

  private ServerLog() {}

  static void note(String text) {
    STDERR.println("philab: " + text);
  }

  static void bug(Throwable cause) {
    note("internal error");
    cause.printStackTrace(STDERR);
  }
}
