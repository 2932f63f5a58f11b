package dev.philab.semantics;

import dev.philab.ir.Attribute;
import dev.philab.ir.AttributeKind;
import dev.philab.ir.AttributeSet;
import dev.philab.ir.Type;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What attributes say of how one argument is passed, and of what the callee does through it.
 *
 * @param effects what the callee may do through the pointer, in whichever memory that is
 * @param initializes the bytes that the callee writes before it reads them
 * @param deadOnReturn how many bytes from the pointer on the caller does not depend on
 * @param isBuiltInPlace whether it is {@code inalloca} or {@code preallocated}, so that the call
 *     uses it up
 * @param byValue the type that is copied for the callee
 */
public record ParameterAttributes(
    MemoryEffects effects,
    Capture capture,
    List<ByteRange> initializes,
    long deadOnReturn,
    boolean isBuiltInPlace,
    Optional<Type> byValue) {
  /** What {@code dead_on_return} covers when it has no size: also the bytes before the pointer. */
  public static final long WHOLE_OBJECT = Long.MAX_VALUE;

  private static final ParameterAttributes NONE = decode(AttributeSet.EMPTY);

  public static ParameterAttributes of(AttributeSet parameter) {
    return parameter.isEmpty() ? NONE : decode(parameter);
  }

  private static ParameterAttributes decode(AttributeSet parameter) {
    Optional<List<BigInteger>> dead =
        parameter.get(AttributeKind.DEAD_ON_RETURN).map(ValueAttributes::numbers);
    return new ParameterAttributes(
        MemoryEffects.of(parameter),
        Capture.of(parameter),
        ByteRange.initializedThrough(parameter),
        dead.filter(List::isEmpty).isPresent() ? WHOLE_OBJECT : ValueAttributes.first(dead),
        parameter.has(AttributeKind.INALLOCA) || parameter.has(AttributeKind.PREALLOCATED),
        parameter.get(AttributeKind.BYVAL).map(Attribute::type));
  }

  /** What holds if both do. */
  public ParameterAttributes and(ParameterAttributes other) {
    return new ParameterAttributes(
        effects.and(other.effects),
        capture.and(other.capture),
        Stream.concat(initializes.stream(), other.initializes.stream()).toList(),
        Math.max(deadOnReturn, other.deadOnReturn),
        isBuiltInPlace || other.isBuiltInPlace,
        byValue.or(other::byValue));
  }

  /** Whether these promise all that the others do of what the callee does through the pointer. */
  public boolean implies(ParameterAttributes other) {
    return effects.and(other.effects).equals(effects)
        && capture.and(other.capture).equals(capture)
        && deadOnReturn >= other.deadOnReturn
        && other.initializes.stream()
            .allMatch(
                part ->
                    initializes.stream()
                        .anyMatch(all -> all.start() <= part.start() && part.end() <= all.end()));
  }
}
