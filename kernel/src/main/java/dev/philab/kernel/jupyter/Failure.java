package dev.philab.kernel.jupyter;

import dev.philab.kernel.cell.CellException;
import io.github.spencerpark.jupyter.messages.publish.PublishError;
import io.github.spencerpark.jupyter.messages.reply.ErrorReply;
import java.util.List;
import java.util.concurrent.CancellationException;

/** Whatever was thrown, as the short error that a notebook shows. */
record Failure(String kind, String message) {
  /** A message may quote a name or an exception of the user's, which can have any length. */
  static final int MAX_CHARS = 100_000;

  Failure {
    if (message.length() > MAX_CHARS) {
      int end = Character.isLowSurrogate(message.charAt(MAX_CHARS)) ? MAX_CHARS - 1 : MAX_CHARS;
      message = message.substring(0, end) + "\n[The rest of this error is not shown.]";
    }
  }

  /** Also logs the stack trace of anything that can only be our bug. */
  static Failure of(Throwable thrown) {
    if (thrown instanceof CellException e) {
      return new Failure(e.kind(), String.valueOf(e.getMessage()));
    }
    if (thrown instanceof CancellationException) {
      return new Failure("Interrupted", "the cell was stopped");
    }
    if (thrown instanceof StackOverflowError) {
      return new Failure("StackOverflow", "the cell nests or recurses too deeply");
    }
    if (thrown instanceof OutOfMemoryError) {
      return new Failure(
          "OutOfMemory",
          "the kernel's heap is full; to enlarge it, start Jupyter with"
              + " PHILAB_JAVA_OPTS=-Xmx followed by a size, such as 8g");
    }
    ServerLog.bug(thrown);
    return new Failure(
        "InternalError",
        thrown.toString().lines().findFirst().orElse("")
            + "\nThis is a bug in PhiLab. The Jupyter server's log has the details.");
  }

  PublishError asOutput() {
    return new PublishError(kind, message, traceback());
  }

  ErrorReply asReply() {
    return new ErrorReply(kind, message, traceback());
  }

  /** Front ends show only the traceback, so it repeats the kind and the message. */
  private List<String> traceback() {
    return (kind + ": " + message).lines().toList();
  }
}
