package dev.philab.proof.encoding;

/** Ends an attempt at a proof, with a clause that says why. */
public final class NotModelled extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** Takes a noun, such as "a coroutine". */
  public NotModelled(Object what) {
    super(what + " is not modelled");
  }
}
