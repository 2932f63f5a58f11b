package dev.philab.transform.outofssa;

import dev.philab.ir.Alloca;
import dev.philab.ir.Value;

/**
 * An assignment to a variable.
 *
 * @param source another of the {@link Variables}, which is then read, or any other value
 */
record Copy(Alloca target, Value source) {
  @Override
  public String toString() {
    return target + " ← " + source.reference();
  }
}
