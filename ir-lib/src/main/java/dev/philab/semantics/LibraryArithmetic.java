package dev.philab.semantics;

import dev.philab.ir.Call;
import dev.philab.ir.FloatType;
import dev.philab.ir.Function;
import dev.philab.ir.FunctionType;
import dev.philab.ir.IntType;
import dev.philab.ir.IrModule;
import dev.philab.ir.Type;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The functions of the C library that only compute a number from another, and leave errno alone.
 */
public enum LibraryArithmetic {
  /** One more than the index of the lowest set bit, or 0. */
  FIND_FIRST_SET("ffs", "ffsl", "ffsll"),
  /** The absolute value; that of the least integer is undefined. */
  ABSOLUTE_INTEGER("abs", "labs", "llabs"),
  ABSOLUTE_FLOAT("fabs", "fabsf");

  @SuppressWarnings("ImmutableEnumChecker") // The list cannot be changed.
  private final List<String> names;

  LibraryArithmetic(String... names) {
    this.names = List.of(names);
  }

  /**
   * The function that a call is sure to reach, on the terms of {@link LibraryFunction#calledBy}.
   */
  public static Optional<LibraryArithmetic> calledBy(Call call, IrModule module) {
    return Stream.of(values())
        .filter(each -> each.names.contains(call.calleeName()))
        .filter(each -> each.fits(call.signature().type(), module))
        .filter(unused -> isDeclaration(LibraryFunction.builtinCallee(call, module)))
        .findFirst();
  }

  private static boolean isDeclaration(@Nullable Function callee) {
    return callee != null && callee.isDeclaration();
  }

  private boolean fits(FunctionType type, IrModule module) {
    if (type.parameters().size() != 1 || type.isVariadic()) {
      return false;
    }
    Type given = type.parameters().get(0);
    return switch (this) {
      case FIND_FIRST_SET -> given instanceof IntType && type.result().equals(CType.INT.in(module));
      case ABSOLUTE_INTEGER -> given instanceof IntType && type.result().equals(given);
      case ABSOLUTE_FLOAT -> given instanceof FloatType && type.result().equals(given);
    };
  }
}
