package dev.philab.semantics;

import dev.philab.ir.Alloca;
import dev.philab.ir.Argument;
import dev.philab.ir.AttributeKind;
import dev.philab.ir.AttributeSet;
import dev.philab.ir.Call;
import dev.philab.ir.Compare.Condition;
import dev.philab.ir.Constant;
import dev.philab.ir.ConstantExpression;
import dev.philab.ir.DataLayout;
import dev.philab.ir.Flag;
import dev.philab.ir.Function;
import dev.philab.ir.GetElementPtr;
import dev.philab.ir.Global;
import dev.philab.ir.GlobalAlias;
import dev.philab.ir.GlobalSymbol;
import dev.philab.ir.GlobalVariable;
import dev.philab.ir.IntConstant;
import dev.philab.ir.IntType;
import dev.philab.ir.IrModule;
import dev.philab.ir.Linkage;
import dev.philab.ir.Load;
import dev.philab.ir.Opcode;
import dev.philab.ir.PointerType;
import dev.philab.ir.SpecialConstant;
import dev.philab.ir.Type;
import dev.philab.ir.Value;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What is known of addresses from how they are computed. This is not alias analysis: two pointers
 * that may not access the same memory can still be equal, as the end of one array and the start of
 * the next are.
 *
 * <p><b>Paper:</b> none.
 *
 * <p><b>LLVM:</b> {@code computePointerICmp} and {@code isKnownNonZero}.
 *
 * <p><b>Ours differs</b> in letting two stack slots be equal if both have lifetime markers, since
 * the code generator may then give them the same place; and two globals if one is only declared.
 */
final class PointerFacts {
  /** How many {@code getelementptr}s a query looks through. */
  private static final int MAX_STEPS = 8;

  /** A predicate that is true of two pointers, and a clause that says why. */
  record KnownRelation(Condition predicate, String reason) {}

  /** A pointer as a base plus a constant number of bytes. */
  private record Displaced(Value base, BigInteger offset, boolean isInBounds) {}

  /** A {@code getelementptr}, be it an instruction or a constant. */
  private record Gep(Type sourceType, List<? extends Value> operands, Set<Flag> flags) {
    static @Nullable Gep of(Value value) {
      if (value instanceof GetElementPtr address) {
        return new Gep(address.sourceType(), address.operands(), address.flags());
      }
      return value instanceof ConstantExpression constant
              && constant.sourceType() != null
              && constant.inRange().isEmpty()
          ? new Gep(constant.sourceType(), constant.operands(), constant.flags())
          : null;
    }
  }

  private final IrModule module;
  private final DataLayout layout;

  /** No pass gives a slot its first marker, so an answer stays safe. */
  private final Map<Alloca, Boolean> hasLifetimeMarker = new HashMap<>();

  PointerFacts(IrModule module) {
    this.module = module;
    this.layout = module.dataLayout();
  }

  /** How two pointers of this function compare. If one of them is a constant, y is. */
  Optional<KnownRelation> relation(Value x, Value y, Function function) {
    if (!(x.type() instanceof PointerType) || !layout.isKnown()) {
      return Optional.empty();
    } else if (SpecialConstant.isZero(x) || SpecialConstant.isZero(y)) {
      boolean isLeftNull = SpecialConstant.isZero(x);
      return whyNotNull(isLeftNull ? y : x, function)
          .map(why -> new KnownRelation(isLeftNull ? Condition.ULT : Condition.UGT, why));
    }
    Displaced left = displaced(x);
    Displaced right = displaced(y);
    if (left.base.equals(right.base)) {
      int order = left.offset.compareTo(right.offset);
      Condition ifInBounds = order < 0 ? Condition.ULT : Condition.UGT;
      Condition unequal = left.isInBounds && right.isInBounds ? ifInBounds : Condition.NE;
      return Optional.of(
          new KnownRelation(
              order == 0 ? Condition.EQ : unequal,
              "its operands are %d and %d bytes from one address"
                  .formatted(left.offset, right.offset)));
    }
    return isInsideItsObject(left) && isInsideItsObject(right) && areApart(left.base, right.base)
        ? Optional.of(new KnownRelation(Condition.NE, "its operands point into different objects"))
        : Optional.empty();
  }

  private Optional<String> whyNotNull(Value pointer, Function function) {
    boolean noObjectIsAtNull =
        pointer.type().equals(PointerType.PTR) && !FunctionAttributes.isNullPointerValid(function);
    Value base = pointer;
    for (int step = 0; step < MAX_STEPS && noObjectIsAtNull; step++) {
      Gep gep = Gep.of(base);
      if (gep == null || !gep.flags.contains(Flag.INBOUNDS)) {
        break;
      }
      base = gep.operands.get(0);
    }
    ValueAttributes promised = promisesOf(base);
    if (promised.isNonNull() || (noObjectIsAtNull && promised.dereferenceable() > 0)) {
      return Optional.of("the pointer is promised not to be null");
    }
    boolean isObject =
        base instanceof Alloca
            || (base instanceof Argument argument && argument.attributes().has(AttributeKind.BYVAL))
            || global(base)
                .filter(global -> !(global instanceof GlobalAlias))
                .filter(global -> global.properties().linkage() != Linkage.EXTERN_WEAK)
                .filter(global -> !hasAbsoluteAddress(global))
                .isPresent();
    return noObjectIsAtNull && isObject
        ? Optional.of("no stack slot or global is at null")
        : Optional.empty();
  }

  private static boolean hasAbsoluteAddress(Global global) {
    return global.properties().attachments().stream()
        .anyMatch(each -> each.kind().equals("absolute_symbol"));
  }

  private ValueAttributes promisesOf(Value pointer) {
    if (pointer instanceof Call call) {
      return CallAttributes.of(call, module).result();
    } else if (pointer instanceof Load load) {
      return ValueAttributes.ofMetadata(load, module.metadata());
    }
    return ValueAttributes.of(
        pointer instanceof Argument argument ? argument.attributes() : AttributeSet.EMPTY);
  }

  private Optional<Global> global(Value value) {
    return value instanceof GlobalSymbol symbol ? module.global(symbol) : Optional.empty();
  }

  /** Strictly inside: the address just past an object may be that of another. */
  private boolean isInsideItsObject(Displaced pointer) {
    return pointer.offset.signum() >= 0
        && pointer.offset.compareTo(BigInteger.valueOf(ownBytes(pointer.base))) < 0;
  }

  /** How many bytes a static slot or a global variable has to itself; 0 for anything else. */
  private long ownBytes(Value object) {
    Optional<Type> type =
        object instanceof Alloca slot
            ? Optional.of(slot.allocatedType()).filter(unused -> isStatic(slot))
            : module
                .variable(object)
                .filter(variable -> !module.isInterposable(variable))
                .map(GlobalVariable::valueType);
    return type.filter(layout::hasFixedSize).map(layout::allocSize).orElse(0L);
  }

  private static boolean isStatic(Alloca slot) {
    return slot.block().isEntry()
        && !slot.has(Flag.INALLOCA)
        && ValuePatterns.isNumber(slot.count(), 1);
  }

  private boolean areApart(Value first, Value second) {
    if (first instanceof Alloca one && second instanceof Alloca other) {
      return !isMarked(one) || !isMarked(other);
    }
    return first instanceof Alloca
        || second instanceof Alloca
        || (hasOwnAddress(first) && hasOwnAddress(second));
  }

  private boolean isMarked(Alloca slot) {
    return hasLifetimeMarker.computeIfAbsent(
        slot,
        unused ->
            slot.users().stream()
                .anyMatch(user -> user instanceof Call call && call.isLifetimeMarker()));
  }

  /** Globals with {@code unnamed_addr} may be merged, and two declarations may name one object. */
  private boolean hasOwnAddress(Value symbol) {
    return module
        .variable(symbol)
        .filter(variable -> variable.initializer() != null)
        .filter(variable -> !variable.properties().qualifiers().contains("unnamed_addr"))
        .isPresent();
  }

  /** One constant for a {@code getelementptr} with constant indices into part of a global. */
  Optional<Constant> constantAddress(GetElementPtr address, List<? extends Value> operands) {
    if (!(operands.get(0) instanceof ConstantExpression inner)
        || !(address.type() instanceof PointerType type)
        || !layout.isKnown()) {
      return Optional.empty();
    }
    BigInteger added = offsetOf(new Gep(address.sourceType(), operands, address.flags()));
    Displaced start = displaced(inner);
    if (added == null || !(start.base instanceof GlobalSymbol global)) {
      return Optional.empty();
    }
    IntConstant offset = new IntConstant(indexType(type), start.offset.add(added));
    Set<Flag> flags =
        start.isInBounds && address.has(Flag.INBOUNDS) ? Set.of(Flag.INBOUNDS) : Set.of();
    return Optional.of(
        offset.isZero()
            ? global
            : new ConstantExpression(
                Opcode.GETELEMENTPTR, type, flags, List.of(global, offset), IntType.I8, ""));
  }

  private IntType indexType(PointerType type) {
    return new IntType(layout.indexBits(type));
  }

  private Displaced displaced(Value pointer) {
    IntType index = indexType((PointerType) pointer.type());
    Displaced found = new Displaced(pointer, BigInteger.ZERO, true);
    for (int step = 0; step < MAX_STEPS; step++) {
      Gep gep = Gep.of(found.base);
      BigInteger added = gep == null ? null : offsetOf(gep);
      if (gep == null || added == null) {
        break;
      }
      found =
          new Displaced(
              gep.operands.get(0),
              new IntConstant(index, found.offset.add(added)).value(),
              found.isInBounds && gep.flags.contains(Flag.INBOUNDS));
    }
    return found;
  }

  /** The bytes that it adds to its base, if its indices are constants. */
  private @Nullable BigInteger offsetOf(Gep gep) {
    return ConstantOffset.of(layout, gep.sourceType, gep.operands.subList(1, gep.operands.size()))
        .orElse(null);
  }
}
