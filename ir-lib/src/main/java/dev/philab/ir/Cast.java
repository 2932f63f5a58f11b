package dev.philab.ir;

import java.util.List;

/** Converts a value to another type. */
public final class Cast extends Instruction {
  public Cast(Opcode opcode, Value source, Type type) {
    super(require(opcode, opcode.isCast(), "a cast"), type, List.of(source));
  }

  private Cast(Cast original) {
    super(original);
  }

  public Value source() {
    return operand(0);
  }

  /** Whether this kind of cast leads from one type to the other. */
  public static boolean isValid(Opcode opcode, Type from, Type to) {
    Type a = from.scalar();
    Type b = to.scalar();
    boolean sameLanes = from.withScalar(b).equals(to);
    boolean integers = a instanceof IntType && b instanceof IntType;
    boolean floats = a instanceof FloatType && b instanceof FloatType;
    boolean pointers = a instanceof PointerType && b instanceof PointerType;
    return switch (opcode) {
      case TRUNC -> sameLanes && integers && bits(a) > bits(b);
      case ZEXT, SEXT -> sameLanes && integers && bits(a) < bits(b);
      case FPTRUNC -> sameLanes && floats && bits(a) > bits(b);
      case FPEXT -> sameLanes && floats && bits(a) < bits(b);
      case FPTOUI, FPTOSI -> sameLanes && a instanceof FloatType && b instanceof IntType;
      case UITOFP, SITOFP -> sameLanes && a instanceof IntType && b instanceof FloatType;
      case PTRTOINT, PTRTOADDR -> sameLanes && a instanceof PointerType && b instanceof IntType;
      case INTTOPTR -> sameLanes && a instanceof IntType && b instanceof PointerType;
      case ADDRSPACECAST -> sameLanes && pointers && !a.equals(b);
      case BITCAST ->
          from.isScalable() == to.isScalable()
              && (pointers
                  ? a.equals(b) && lanes(from) == lanes(to)
                  : bits(a) > 0 && bits(a) * lanes(from) == bits(b) * lanes(to));
      default -> false;
    };
  }

  private static long lanes(Type type) {
    return type instanceof VectorType vector ? vector.length() : 1;
  }

  private static long bits(Type scalar) {
    if (scalar instanceof IntType integer) {
      return integer.bits();
    }
    if (scalar instanceof FloatType format) {
      return format.bits();
    }
    return scalar == SimpleType.X86_AMX ? DataLayout.AMX_TILE_BITS : 0;
  }

  @Override
  public Instruction duplicate() {
    return new Cast(this);
  }
}
