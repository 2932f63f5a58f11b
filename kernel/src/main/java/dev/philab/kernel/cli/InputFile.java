package dev.philab.kernel.cli;

import java.io.BufferedInputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;

/** A file that an argument names, or for {@code -} standard input. It may be a pipe. */
record InputFile(String argument) {
  private boolean isStandard() {
    return argument.equals("-");
  }

  /** What errors call it. */
  String name() {
    return isStandard() ? "<stdin>" : argument;
  }

  String read() throws IOException {
    // Unlike Files, the older streams say in words why a file cannot be opened. Without the
    // buffer, Java 17 would ask for the position in the file, which a pipe does not have.
    try (InputStream in =
        isStandard() ? System.in : new BufferedInputStream(new FileInputStream(argument))) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    }
  }
}
