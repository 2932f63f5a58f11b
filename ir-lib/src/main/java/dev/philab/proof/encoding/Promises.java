package dev.philab.proof.encoding;

import dev.philab.ir.Attribute;
import dev.philab.ir.AttributeKind;
import dev.philab.ir.AttributeList;
import dev.philab.ir.AttributeSet;
import dev.philab.semantics.Access;
import dev.philab.semantics.Capture;
import dev.philab.semantics.MemoryEffects;
import dev.philab.semantics.ParameterAttributes;
import java.util.Collection;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * What attributes promise that the formulas do not check. The second version of a function or of a
 * call may make no promise that the first does not make.
 *
 * @param convention what must be the same on both sides, as it tells how values are passed
 */
public record Promises(Set<String> convention, Set<String> made, MemoryEffects memory) {
  private static final Set<AttributeKind> CONVENTION =
      EnumSet.of(
          AttributeKind.BYREF,
          AttributeKind.BYVAL,
          AttributeKind.ELEMENTTYPE,
          AttributeKind.INALLOCA,
          AttributeKind.PREALLOCATED,
          AttributeKind.SRET,
          AttributeKind.INREG,
          AttributeKind.NEST,
          AttributeKind.SIGNEXT,
          AttributeKind.ZEROEXT,
          AttributeKind.SWIFTASYNC,
          AttributeKind.SWIFTERROR,
          AttributeKind.SWIFTSELF,
          AttributeKind.STRICTFP,
          AttributeKind.NAKED);

  /**
   * Those that are checked, those that are compared by meaning, and those that only give advice.
   */
  private static final Set<AttributeKind> NO_PROMISE =
      EnumSet.of(
          AttributeKind.ALIGN,
          AttributeKind.DEREFERENCEABLE,
          AttributeKind.DEREFERENCEABLE_OR_NULL,
          AttributeKind.NOFPCLASS,
          AttributeKind.RANGE,
          AttributeKind.NONNULL,
          AttributeKind.NOUNDEF,
          AttributeKind.NORETURN,
          AttributeKind.MEMORY,
          AttributeKind.READNONE,
          AttributeKind.READONLY,
          AttributeKind.WRITEONLY,
          AttributeKind.ARGMEMONLY,
          AttributeKind.INACCESSIBLEMEMONLY,
          AttributeKind.INACCESSIBLEMEM_OR_ARGMEMONLY,
          AttributeKind.CAPTURES,
          AttributeKind.NOCAPTURE,
          AttributeKind.ALWAYSINLINE,
          AttributeKind.COLD,
          AttributeKind.HOT,
          AttributeKind.IMMARG,
          AttributeKind.INLINEHINT,
          AttributeKind.MINSIZE,
          AttributeKind.NOINLINE,
          AttributeKind.NOMERGE,
          AttributeKind.OPTNONE,
          AttributeKind.OPTSIZE,
          AttributeKind.UWTABLE);

  private static final String NO_READ = "no read";
  private static final String NO_WRITE = "no write";

  static final Promises NONE = new Promises(Set.of(), Set.of(), MemoryEffects.ANY);

  /** What holds if all the lists do. */
  static Promises of(List<AttributeList> lists) {
    Set<String> convention = new TreeSet<>();
    Set<String> made = new TreeSet<>();
    MemoryEffects memory = MemoryEffects.ANY;
    for (AttributeList list : lists) {
      memory = memory.and(MemoryEffects.of(list.function()));
      add(list.function(), "", convention, made);
      add(list.result(), " on the result", convention, made);
      for (int i = 0; i < list.parameters().size(); i++) {
        String place = " on argument " + (i + 1);
        add(list.parameter(i), place, convention, made);
        addLimits(ParameterAttributes.of(list.parameter(i)), place, made);
      }
    }
    return new Promises(convention, made, memory);
  }

  private static void add(
      AttributeSet attributes, String place, Set<String> convention, Set<String> made) {
    for (Attribute attribute : attributes.all()) {
      AttributeKind kind = attribute.kind().orElse(null);
      // A string may mean anything, and the alignment of a copy is a part of the convention.
      if (kind == null
          || CONVENTION.contains(kind)
          || (kind == AttributeKind.ALIGN && attributes.has(AttributeKind.BYVAL))) {
        convention.add(attribute + place);
      } else if (!NO_PROMISE.contains(kind)) {
        made.add(attribute + place);
      }
    }
  }

  private static void addLimits(ParameterAttributes parameter, String place, Set<String> made) {
    if (!parameter.effects().allows(Access.READ)) {
      made.add(NO_READ + place);
    }
    if (!parameter.effects().allows(Access.WRITE)) {
      made.add(NO_WRITE + place);
    }
    for (Capture.Components more : Capture.Components.values()) {
      if (more.compareTo(parameter.capture().elsewhere()) > 0) {
        made.add("no capture of " + more.name().toLowerCase(Locale.ROOT) + place);
      }
      if (more.compareTo(parameter.capture().result()) > 0) {
        made.add("no return of " + more.name().toLowerCase(Locale.ROOT) + place);
      }
    }
  }

  /** Those that limit where the function reads and writes. */
  Promises onAccesses() {
    return new Promises(
        Set.of(), made.stream().filter(Promises::isOnAccesses).collect(Collectors.toSet()), memory);
  }

  Promises apartFromAccesses() {
    List<String> others = made.stream().filter(each -> !isOnAccesses(each)).toList();
    return new Promises(convention, new TreeSet<>(others), MemoryEffects.ANY);
  }

  private static boolean isOnAccesses(String promise) {
    return promise.startsWith(NO_READ) || promise.startsWith(NO_WRITE);
  }

  /** Whether nothing is promised. */
  boolean isEmpty() {
    return made.isEmpty() && memory.equals(MemoryEffects.ANY);
  }

  /** These, and what others promise. The convention stays. */
  Promises and(Promises others) {
    Set<String> both = new TreeSet<>(made);
    both.addAll(others.made);
    return new Promises(convention, both, memory.and(others.memory));
  }

  Promises with(Collection<String> promises) {
    Set<String> more = new TreeSet<>(made);
    more.addAll(promises);
    return new Promises(convention, more, memory);
  }

  /** A clause on something that these say, and those of the first version do not. */
  public Optional<String> beyond(Promises first) {
    if (!convention.equals(first.convention)) {
      return Optional.of("the two have different attributes for the code generator");
    }
    return memory.or(first.memory).equals(memory)
        ? made.stream()
            .filter(each -> !first.made.contains(each))
            .findFirst()
            .map(each -> "only the second promises " + each)
        : Optional.of("the second promises fewer effects on memory");
  }
}
