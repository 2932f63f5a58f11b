package dev.philab.testing;

import dev.philab.ir.IrModule;
import dev.philab.text.IrPrinter;

/** IR as tests compare it. */
public final class Texts {
  private Texts() {}

  /** The module as it would be saved, but for the comments that list predecessors. */
  public static String of(IrModule module) {
    return IrPrinter.of(module).print().replaceAll(" +; (preds|No pred).*", "");
  }
}
