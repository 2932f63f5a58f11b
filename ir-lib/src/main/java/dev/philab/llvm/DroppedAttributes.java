package dev.philab.llvm;

import dev.philab.ir.Attribute;
import dev.philab.ir.AttributeKind;
import dev.philab.ir.AttributeList;
import dev.philab.ir.AttributeSet;
import dev.philab.ir.Function;
import dev.philab.semantics.Access;
import dev.philab.semantics.MemoryEffects;
import dev.philab.semantics.ParameterAttributes;
import dev.philab.semantics.ValueAttributes;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * An attribute that opt adds is a fact that it has found, and may be left out. One that it drops
 * may be false of the new body, as {@code noundef} is of a parameter that now gets poison.
 */
final class DroppedAttributes {
  /** The attributes of a whole function that say what its body does. */
  private static final Set<AttributeKind> PROMISES =
      EnumSet.of(
          AttributeKind.MEMORY,
          AttributeKind.READNONE,
          AttributeKind.READONLY,
          AttributeKind.WRITEONLY,
          AttributeKind.ARGMEMONLY,
          AttributeKind.INACCESSIBLEMEMONLY,
          AttributeKind.INACCESSIBLEMEM_OR_ARGMEMONLY,
          AttributeKind.MUSTPROGRESS,
          AttributeKind.NOCALLBACK,
          AttributeKind.NOFREE,
          AttributeKind.NORECURSE,
          AttributeKind.NORETURN,
          AttributeKind.NOSYNC,
          AttributeKind.NOUNWIND,
          AttributeKind.PRESPLITCOROUTINE,
          AttributeKind.SPECULATABLE,
          AttributeKind.WILLRETURN);

  private DroppedAttributes() {}

  /** The first attribute that a function has lost, or that now says less. */
  static Optional<Attribute> first(Function before, Function after) {
    AttributeList old = before.header().attributes();
    AttributeList now = after.header().attributes();
    Stream<Attribute> ofValues =
        Stream.concat(
            lost(old.result(), now.result()),
            IntStream.range(0, old.parameters().size())
                .boxed()
                .flatMap(i -> lost(old.parameter(i), now.parameter(i))));
    Stream<Attribute> ofBody =
        lost(old.function(), now.function())
            .filter(each -> each.kind().filter(PROMISES::contains).isPresent());
    return Stream.concat(ofValues, ofBody).findFirst();
  }

  private static Stream<Attribute> lost(AttributeSet before, AttributeSet after) {
    return before.all().stream()
        .filter(old -> old.kind().filter(kind -> !isKept(old, kind, after)).isPresent());
  }

  private static boolean isKept(Attribute old, AttributeKind kind, AttributeSet after) {
    AttributeSet was = new AttributeSet(List.of(old));
    Attribute now = after.get(kind).orElse(null);
    if (now != null) {
      return Objects.equals(old.type(), now.type()) && implies(after, was);
    } else if (kind == AttributeKind.WRITABLE) {
      // function-attrs drops it where it finds no write, since the two may not stand together.
      return !MemoryEffects.of(after).allows(Access.WRITE);
    }
    // Another may say more, as readnone does for readonly. Anything implies what is not decoded.
    return implies(after, was) && !implies(AttributeSet.EMPTY, was);
  }

  private static boolean implies(AttributeSet given, AttributeSet wanted) {
    return ValueAttributes.of(given).implies(ValueAttributes.of(wanted))
        && ParameterAttributes.of(given).implies(ParameterAttributes.of(wanted));
  }
}
