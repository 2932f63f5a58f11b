package dev.philab.llvm;

/** One of the user's LLVM programs is missing, cannot be started, or does not suit. */
public final class ToolException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public ToolException(String message) {
    super(message);
  }

  ToolException(String message, Throwable cause) {
    super(message, cause);
  }
}
