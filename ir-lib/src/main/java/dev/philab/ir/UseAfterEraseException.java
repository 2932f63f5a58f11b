package dev.philab.ir;

/** Something was used after it had been erased. In LLVM this would be a use after free. */
public final class UseAfterEraseException extends IllegalStateException {
  private static final long serialVersionUID = 1L;

  private final String erased;
  private final String step;

  /** Names what was erased and the {@linkplain Function#step step} that erased it. */
  public UseAfterEraseException(String erased, String step) {
    this(erased, step, "");
  }

  /** With a few words on how it came to light, if they are not empty. */
  public UseAfterEraseException(String erased, String step, String detail) {
    super(
        erased
            + " is used after it was erased by "
            + step
            + (detail.isEmpty() ? "" : ": " + detail));
    this.erased = erased;
    this.step = step;
  }

  public String erased() {
    return erased;
  }

  public String step() {
    return step;
  }
}
