package dev.philab.ir;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code splat (i32 1)}: a vector with the same element in every lane. */
public record SplatConstant(VectorType type, Constant element) implements Constant {
  @Override
  public List<Constant> operands() {
    return List.of(element);
  }

  @Override
  public String reference(@Nullable IrModule module) {
    return "splat (" + element.typedReference(module) + ")";
  }

  @Override
  public String toString() {
    return reference();
  }
}
