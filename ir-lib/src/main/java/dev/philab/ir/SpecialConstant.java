package dev.philab.ir;

import java.math.BigInteger;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A constant that is one keyword, whatever its type. */
public record SpecialConstant(Kind kind, Type type) implements Constant {
  /** The keywords. */
  public enum Kind {
    /** The null pointer. */
    NULL,
    /** An aggregate or vector of zeros. */
    ZEROINITIALIZER,
    /** Any bits, possibly different ones at each use. */
    UNDEF,
    /** The result of an erroneous operation, which spreads to what is computed from it. */
    POISON,
    /** The empty token. */
    NONE
  }

  public static SpecialConstant undef(Type type) {
    return new SpecialConstant(Kind.UNDEF, type);
  }

  public static SpecialConstant poison(Type type) {
    return new SpecialConstant(Kind.POISON, type);
  }

  /** The constant of this type whose bits are all zero. */
  public static Constant zero(Type type) {
    if (type instanceof IntType integer) {
      return IntConstant.of(integer, 0);
    }
    if (type instanceof FloatType format) {
      return new FloatConstant(format, BigInteger.ZERO);
    }
    return new SpecialConstant(
        type instanceof PointerType ? Kind.NULL : Kind.ZEROINITIALIZER, type);
  }

  /** Whether a value is the {@link #zero} of its type. */
  public static boolean isZero(Value value) {
    return value instanceof IntConstant number
        ? number.isZero()
        : value instanceof Constant && value.equals(zero(value.type()));
  }

  /** Whether a value is {@code undef} or {@code poison}. */
  public static boolean isUndefined(Value value) {
    return value instanceof SpecialConstant special
        && (special.kind == Kind.UNDEF || special.kind == Kind.POISON);
  }

  @Override
  public String reference(@Nullable IrModule module) {
    return kind.name().toLowerCase(Locale.ROOT);
  }

  @Override
  public String toString() {
    return reference();
  }
}
