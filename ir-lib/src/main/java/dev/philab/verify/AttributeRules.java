package dev.philab.verify;

import dev.philab.ir.Attribute;
import dev.philab.ir.AttributeKind;
import dev.philab.ir.AttributeList;
import dev.philab.ir.AttributeSet;
import dev.philab.ir.Cast;
import dev.philab.ir.IntType;
import dev.philab.ir.Opcode;
import dev.philab.ir.PointerType;
import dev.philab.ir.SimpleType;
import dev.philab.ir.Type;
import dev.philab.ir.Value;
import dev.philab.ir.VectorType;
import dev.philab.semantics.ValueAttributes;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Each attribute of a function or a call stands in a place, and on a type, that it has a meaning
 * for, and does not contradict its neighbours.
 */
record AttributeRules(Value callee, Consumer<String> report) {
  private static final Set<AttributeKind> OF_POINTERS =
      EnumSet.of(
          AttributeKind.ALLOCPTR,
          AttributeKind.BYREF,
          AttributeKind.BYVAL,
          AttributeKind.CAPTURES,
          AttributeKind.DEAD_ON_RETURN,
          AttributeKind.DEAD_ON_UNWIND,
          AttributeKind.DEREFERENCEABLE,
          AttributeKind.DEREFERENCEABLE_OR_NULL,
          AttributeKind.ELEMENTTYPE,
          AttributeKind.INALLOCA,
          AttributeKind.INITIALIZES,
          AttributeKind.NEST,
          AttributeKind.NOALIAS,
          AttributeKind.NOCAPTURE,
          AttributeKind.NONNULL,
          AttributeKind.PREALLOCATED,
          AttributeKind.READNONE,
          AttributeKind.READONLY,
          AttributeKind.SRET,
          AttributeKind.SWIFTERROR,
          AttributeKind.WRITABLE);

  private static final Set<AttributeKind> OF_INTEGERS =
      EnumSet.of(AttributeKind.ALLOCALIGN, AttributeKind.SIGNEXT, AttributeKind.ZEROEXT);

  private static final Set<AttributeKind> OF_RESULTS =
      EnumSet.of(
          AttributeKind.ALIGN,
          AttributeKind.DEREFERENCEABLE,
          AttributeKind.DEREFERENCEABLE_OR_NULL,
          AttributeKind.INREG,
          AttributeKind.NOALIAS,
          AttributeKind.NOEXT,
          AttributeKind.NOFPCLASS,
          AttributeKind.NONNULL,
          AttributeKind.NOUNDEF,
          AttributeKind.RANGE,
          AttributeKind.SIGNEXT,
          AttributeKind.ZEROEXT);

  /** Those that a function may have as well as a parameter. */
  private static final Set<AttributeKind> OF_BOTH =
      EnumSet.of(
          AttributeKind.ALIGN,
          AttributeKind.ALIGNSTACK,
          AttributeKind.NOFREE,
          AttributeKind.PREALLOCATED,
          AttributeKind.READNONE,
          AttributeKind.READONLY,
          AttributeKind.WRITEONLY);

  private static final Set<AttributeKind> OF_PARAMETERS_ONLY =
      EnumSet.of(
          AttributeKind.IMMARG,
          AttributeKind.RETURNED,
          AttributeKind.SWIFTASYNC,
          AttributeKind.SWIFTSELF);

  private static final Set<AttributeKind> OF_ONE_PARAMETER =
      EnumSet.of(
          AttributeKind.NEST,
          AttributeKind.SRET,
          AttributeKind.SWIFTASYNC,
          AttributeKind.SWIFTERROR,
          AttributeKind.SWIFTSELF);

  private static final List<List<AttributeKind>> EXCLUSIVE_ON_VALUES =
      List.of(
          List.of(AttributeKind.READNONE, AttributeKind.READONLY, AttributeKind.WRITEONLY),
          List.of(AttributeKind.READNONE, AttributeKind.READONLY, AttributeKind.WRITABLE),
          List.of(AttributeKind.SIGNEXT, AttributeKind.ZEROEXT, AttributeKind.NOEXT),
          List.of(
              AttributeKind.BYVAL,
              AttributeKind.BYREF,
              AttributeKind.INALLOCA,
              AttributeKind.PREALLOCATED,
              AttributeKind.SRET,
              AttributeKind.NEST),
          List.of(AttributeKind.SRET, AttributeKind.RETURNED));

  private static final List<List<AttributeKind>> EXCLUSIVE_ON_FUNCTIONS =
      List.of(
          List.of(AttributeKind.NOINLINE, AttributeKind.ALWAYSINLINE),
          List.of(AttributeKind.OPTNONE, AttributeKind.OPTSIZE),
          List.of(AttributeKind.OPTNONE, AttributeKind.MINSIZE),
          List.of(AttributeKind.OPTNONE, AttributeKind.OPTDEBUG));

  /** The types are those of the result, and of the parameters or arguments. */
  void check(AttributeList attributes, Type result, List<Type> parameters) {
    if (!attributes.function().isEmpty()) {
      checkFunction(attributes.function());
    }
    checkValue(attributes, 0, result);
    int returned = 0;
    for (int i = 0; i < parameters.size(); i++) {
      AttributeSet set = attributes.parameter(i);
      checkValue(attributes, i + 1, parameters.get(i));
      if (set.has(AttributeKind.RETURNED)
          && (++returned > 1 || !isReturnable(parameters.get(i), result))) {
        report.accept("only one parameter can be 'returned', and it must have the result's type");
      }
      if (set.has(AttributeKind.IMMARG) && !CallRules.isIntrinsic(callee)) {
        report.accept("'immarg' is only for intrinsics");
      }
      if (set.has(AttributeKind.SRET) && (i > 1 || result != SimpleType.VOID)) {
        report.accept("'sret' is for the first or second parameter of a void function");
      }
    }
  }

  private static boolean isReturnable(Type parameter, Type result) {
    return parameter.equals(result)
        || (parameter instanceof VectorType
            && result instanceof VectorType
            && Cast.isValid(Opcode.BITCAST, parameter, result));
  }

  private void checkFunction(AttributeSet set) {
    for (Attribute attribute : set.all()) {
      AttributeKind kind = attribute.kind().orElse(null);
      if (kind != null && isForValues(kind) && !OF_BOTH.contains(kind)) {
        report.accept("'" + kind + "' is for a parameter or result, not a function");
      }
    }
    checkExclusive(set, EXCLUSIVE_ON_FUNCTIONS);
    if (set.has(AttributeKind.OPTNONE) && !set.has(AttributeKind.NOINLINE)) {
      report.accept("'optnone' needs 'noinline' beside it");
    }
  }

  private static boolean isForValues(AttributeKind kind) {
    return OF_POINTERS.contains(kind)
        || OF_RESULTS.contains(kind)
        || OF_INTEGERS.contains(kind)
        || OF_PARAMETERS_ONLY.contains(kind)
        || OF_BOTH.contains(kind);
  }

  /** Parameters count from 1, and 0 is the result. */
  private void checkValue(AttributeList attributes, int position, Type type) {
    AttributeSet set = position == 0 ? attributes.result() : attributes.parameter(position - 1);
    for (int i = 0; i < set.all().size(); i++) {
      Attribute attribute = set.all().get(i);
      AttributeKind kind = attribute.kind().orElse(null);
      if (kind == null) {
        continue;
      }
      if (position == 0 ? !OF_RESULTS.contains(kind) : !isForValues(kind)) {
        report.accept(
            "'%s' is not for a %s".formatted(kind, position == 0 ? "result" : "parameter"));
      } else if (!fits(attribute, type)) {
        String place = position == 0 ? "the result" : "parameter " + position;
        report.accept("'%s' does not apply to %s, which is %s".formatted(attribute, place, type));
      } else if (OF_ONE_PARAMETER.contains(kind)
          && attributes.parameters().stream()
              .limit(position - 1)
              .anyMatch(each -> each.has(kind))) {
        report.accept("only one parameter can be '" + kind + "'");
      }
    }
    checkExclusive(set, EXCLUSIVE_ON_VALUES);
  }

  private static boolean fits(Attribute attribute, Type type) {
    AttributeKind kind = attribute.kind().orElseThrow();
    return switch (kind) {
      case ALIGN -> type.scalar() instanceof PointerType;
      case NOUNDEF -> type != SimpleType.VOID;
      case NOFPCLASS -> TypeRules.holdsFloats(type);
      case RANGE -> ValueAttributes.isRangeOf(attribute, type.scalar());
      default ->
          OF_POINTERS.contains(kind)
              ? type instanceof PointerType
              : !OF_INTEGERS.contains(kind) || type instanceof IntType;
    };
  }

  private void checkExclusive(AttributeSet set, List<List<AttributeKind>> groups) {
    if (set.all().size() < 2) {
      return;
    }
    for (List<AttributeKind> group : groups) {
      AttributeKind first = null;
      for (AttributeKind kind : group) {
        if (set.has(kind) && first != null) {
          report.accept("'%s' and '%s' contradict each other".formatted(first, kind));
          return;
        }
        first = set.has(kind) ? kind : first;
      }
    }
  }
}
