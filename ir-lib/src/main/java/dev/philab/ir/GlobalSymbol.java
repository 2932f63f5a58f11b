package dev.philab.ir;

import org.jspecify.annotations.Nullable;

/**
 * The address of a global. What is at that address is for {@link IrModule#global} to say.
 *
 * @param spelling what follows the {@code @}: a number, or a name as {@link Names#quote} gives it
 */
public record GlobalSymbol(String spelling, PointerType type) implements Constant {
  /** The symbol with this name in the default address space. */
  public static GlobalSymbol named(String name) {
    return new GlobalSymbol(Names.quote(name), PointerType.PTR);
  }

  /** The name without quotes or escapes. */
  public String name() {
    return Names.unquote(spelling);
  }

  @Override
  public String reference(@Nullable IrModule module) {
    return "@" + spelling;
  }

  @Override
  public String toString() {
    return reference();
  }
}
