package dev.philab.alias;

import static java.util.Objects.requireNonNull;

import dev.philab.ir.ArrayType;
import dev.philab.ir.Cast;
import dev.philab.ir.Constant;
import dev.philab.ir.ConstantExpression;
import dev.philab.ir.Flag;
import dev.philab.ir.GetElementPtr;
import dev.philab.ir.Opcode;
import dev.philab.ir.PointerType;
import dev.philab.ir.SpecialConstant;
import dev.philab.ir.StructType;
import dev.philab.ir.Type;
import dev.philab.ir.Value;
import dev.philab.ir.VectorType;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Looks at how a pointer is computed, be it by an instruction or by a constant expression. */
final class Pointers {
  /** How many steps a pointer is followed back. In unreachable code the steps can form a cycle. */
  static final int MAX_STEPS = 10;

  /** A {@code getelementptr} of either kind. */
  record Indexing(Type sourceType, Value base, List<? extends Value> indices, Set<Flag> flags) {
    boolean isZero() {
      for (Value index : indices) {
        if (!SpecialConstant.isZero(index)) {
          return false;
        }
      }
      return true;
    }
  }

  private Pointers() {}

  /** Whether a value is a {@code getelementptr} that computes one pointer, not a vector of them. */
  static boolean isIndexing(Value value) {
    return (value instanceof GetElementPtr
            || (value instanceof ConstantExpression gep && gep.sourceType() != null))
        && value.type() instanceof PointerType;
  }

  /** The parts of a value that {@link #isIndexing}. */
  static @Nullable Indexing indexing(Value value) {
    if (!isIndexing(value)) {
      return null;
    }
    if (value instanceof GetElementPtr gep) {
      return new Indexing(gep.sourceType(), gep.base(), gep.indices(), gep.flags());
    }
    ConstantExpression gep = (ConstantExpression) value;
    List<Constant> operands = gep.operands();
    return new Indexing(
        requireNonNull(gep.sourceType()),
        operands.get(0),
        operands.subList(1, operands.size()),
        gep.flags());
  }

  /** The pointer that a value that {@link #isIndexing} starts from. */
  static Value base(Value indexing) {
    return indexing instanceof GetElementPtr gep
        ? gep.base()
        : ((ConstantExpression) indexing).operands().get(0);
  }

  /** For a value that {@link #isIndexing}. */
  static boolean hasZeroIndices(Value indexing) {
    return indexing instanceof GetElementPtr gep
        ? gep.hasZeroIndices()
        : requireNonNull(indexing(indexing)).isZero();
  }

  /** The pointer that a value is a cast of. */
  static @Nullable Value castSource(Value value) {
    Value source = null;
    if (value instanceof Cast cast && keepsObject(cast.opcode())) {
      source = cast.source();
    } else if (value instanceof ConstantExpression cast && keepsObject(cast.opcode())) {
      source = cast.operands().get(0);
    }
    return source != null && source.type() instanceof PointerType ? source : null;
  }

  private static boolean keepsObject(Opcode opcode) {
    return opcode == Opcode.BITCAST || opcode == Opcode.ADDRSPACECAST;
  }

  /** The pointer without the casts and all-zero indices that leave its address as it is. */
  static Value stripCasts(Value pointer) {
    Value at = pointer;
    for (int step = 0; step < MAX_STEPS; step++) {
      Value source = isIndexing(at) && hasZeroIndices(at) ? base(at) : castSource(at);
      if (source == null) {
        break;
      }
      at = source;
    }
    return at;
  }

  /** Whether it is a vector or aggregate type with a pointer somewhere in it. */
  static boolean areInside(Type type) {
    if (!(type instanceof ArrayType || type instanceof StructType)) {
      return type instanceof VectorType && type.scalar() instanceof PointerType;
    }
    Set<Type> seen = new HashSet<>();
    Deque<Type> parts = new ArrayDeque<>(List.of(type));
    while (!parts.isEmpty()) {
      Type part = parts.remove();
      if (part.scalar() instanceof PointerType) {
        return true;
      } else if (part instanceof ArrayType array) {
        parts.add(array.element());
      } else if (part instanceof StructType struct && seen.add(struct)) {
        parts.addAll(struct.fields());
      }
    }
    return false;
  }

  static boolean isNull(Value value) {
    return value instanceof SpecialConstant special && special.kind() == SpecialConstant.Kind.NULL;
  }
}
