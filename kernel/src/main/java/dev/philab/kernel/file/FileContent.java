package dev.philab.kernel.file;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.function.Consumer;

/** What is to be written to a file. It need not be in memory all at once. */
@FunctionalInterface
public interface FileContent {
  void writeTo(OutputStream out) throws IOException;

  static FileContent of(byte[] bytes) {
    return out -> out.write(bytes);
  }

  /** In UTF-8, the pieces of text that a printer hands to its consumer. */
  static FileContent printedBy(Consumer<Consumer<String>> printer) {
    return out -> {
      OutputStream buffered = new BufferedOutputStream(out);
      try {
        printer.accept(piece -> write(piece, buffered));
      } catch (UncheckedIOException e) {
        throw e.getCause();
      }
      buffered.flush();
    };
  }

  private static void write(String piece, OutputStream out) {
    try {
      out.write(piece.getBytes(StandardCharsets.UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
