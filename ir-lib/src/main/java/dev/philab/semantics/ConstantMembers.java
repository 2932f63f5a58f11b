package dev.philab.semantics;

import dev.philab.ir.AggregateConstant;
import dev.philab.ir.ArrayType;
import dev.philab.ir.Constant;
import dev.philab.ir.IntConstant;
import dev.philab.ir.IntType;
import dev.philab.ir.SpecialConstant;
import dev.philab.ir.SplatConstant;
import dev.philab.ir.StringConstant;
import dev.philab.ir.StructType;
import dev.philab.ir.Type;
import dev.philab.ir.Value;
import dev.philab.ir.VectorType;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * Takes constant vectors and aggregates apart, however they are written, and puts them together.
 */
final class ConstantMembers {
  private ConstantMembers() {}

  /** Whether a value is an integer constant, or a vector of them, that passes in each lane. */
  static boolean allLanesMatch(Value value, Predicate<IntConstant> test) {
    if (value instanceof IntConstant number) {
      return test.test(number);
    }
    return (value instanceof SplatConstant || value instanceof AggregateConstant)
        && ((Constant) value)
            .operands().stream()
                .allMatch(lane -> lane instanceof IntConstant number && test.test(number));
  }

  /** The lanes, elements or fields of a constant of fixed size. A scalar is its own one lane. */
  static List<Constant> of(Constant whole) {
    Type type = whole.type();
    if (whole instanceof AggregateConstant) {
      return whole.operands();
    } else if (whole instanceof SplatConstant splat) {
      return Collections.nCopies(splat.type().length(), splat.element());
    } else if (whole instanceof StringConstant string) {
      byte[] bytes = string.bytes();
      return IntStream.range(0, bytes.length)
          .<Constant>mapToObj(i -> IntConstant.of(IntType.I8, bytes[i]))
          .toList();
    } else if (!hasMembers(type)) {
      return List.of(whole);
    }
    SpecialConstant.Kind kind = ((SpecialConstant) whole).kind();
    return memberTypes(type).stream()
        .map(
            member ->
                kind == SpecialConstant.Kind.ZEROINITIALIZER
                    ? SpecialConstant.zero(member)
                    : new SpecialConstant(kind, member))
        .toList();
  }

  private static boolean hasMembers(Type type) {
    return type instanceof VectorType || type instanceof ArrayType || type instanceof StructType;
  }

  private static List<Type> memberTypes(Type type) {
    if (type instanceof ArrayType array) {
      return Collections.nCopies(Math.toIntExact(array.length()), array.element());
    }
    return type instanceof VectorType vector
        ? Collections.nCopies(vector.length(), vector.element())
        : ((StructType) type).fields();
  }

  /** The inverse of {@link #of}, in the shortest spelling. */
  static Constant join(Type type, List<Constant> members) {
    if (!hasMembers(type)) {
      return members.get(0);
    } else if (members.stream().allMatch(SpecialConstant::isZero)) {
      return SpecialConstant.zero(type);
    } else if (members.stream().allMatch(ValuePatterns::isPoison)) {
      return SpecialConstant.poison(type);
    }
    return type instanceof VectorType vector
            && Collections.frequency(members, members.get(0)) == members.size()
        ? new SplatConstant(vector, members.get(0))
        : new AggregateConstant(type, members);
  }

  /** The same value with each scalar changed, in the shortest spelling. */
  static Constant map(Constant whole, UnaryOperator<Constant> change) {
    return hasMembers(whole.type())
        ? join(whole.type(), of(whole).stream().map(member -> map(member, change)).toList())
        : change.apply(whole);
  }
}
