package dev.philab.kernel.java;

import static java.util.Objects.requireNonNull;

/** A registered pass or policy threw. Commands take this as they take a built-in pass's failure. */
final class RegisteredCodeException extends IllegalStateException {
  private static final long serialVersionUID = 1L;

  RegisteredCodeException(String lead, Throwable thrown) {
    super(lead + Wording.kind(thrown) + ": " + Wording.message(thrown), thrown);
  }

  Throwable thrown() {
    return requireNonNull(getCause());
  }
}
