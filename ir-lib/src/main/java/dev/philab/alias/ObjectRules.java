package dev.philab.alias;

import dev.philab.ir.Call;
import dev.philab.ir.Cast;
import dev.philab.ir.Instruction;
import dev.philab.ir.Load;
import dev.philab.ir.SpecialConstant;
import dev.philab.ir.Value;

/** Tells two accesses apart by the objects that they are in, wherever in them they are. */
final class ObjectRules {
  private final Facts facts;
  private final Reasons why;

  ObjectRules(Facts facts, Reasons why) {
    this.facts = facts;
    this.why = why;
  }

  /** NoAlias or MayAlias. */
  AliasResult compare(Value a, Extent extentA, Value b, Extent extentB) {
    Value objectA = facts.origin(a).object();
    Value objectB = facts.origin(b).object();
    if (SpecialConstant.isUndefined(objectA) || SpecialConstant.isUndefined(objectB)) {
      return AliasResult.no(why.of("an undefined pointer points to nothing"));
    }
    if (facts.objects.isNothing(objectA) || facts.objects.isNothing(objectB)) {
      return AliasResult.no(why.of("there is no object at the null pointer"));
    }
    if (objectA.equals(objectB)) {
      return AliasResult.may(why.of("both are based on %s", objectA));
    }
    MemoryObjects.Kind kindA = facts.objects.kind(objectA);
    MemoryObjects.Kind kindB = facts.objects.kind(objectB);
    if (kindA.isIdentified() && kindB.isIdentified()) {
      return AliasResult.no(
          why.of("%s (%s) and %s (%s) are different objects", objectA, kindA, objectB, kindB));
    }
    if (kindA.isIdentified()) {
      return compareWithIdentified(objectA, b, extentB);
    }
    if (kindB.isIdentified()) {
      return compareWithIdentified(objectB, a, extentA);
    }
    return AliasResult.may(
        why.of("%s (%s) and %s (%s) may point to the same object", objectA, kindA, objectB, kindB));
  }

  /**
   * Whether a foreign pointer can only be one that had escaped when it was made. A constant has no
   * such moment, and a relaxed atomic load may see the effect of a later store.
   */
  private static boolean isOrderedSource(Value pointer) {
    Value source = pointer instanceof Cast cast ? cast.source() : pointer;
    return !(source instanceof Load load && load.atomicity().isAtomic())
        && (pointer instanceof Call || pointer instanceof Load || pointer instanceof Cast);
  }

  private AliasResult compareWithIdentified(Value object, Value pointer, Extent extent) {
    MemoryObjects.Kind kind = facts.objects.kind(object);
    Value other = facts.origin(pointer).object();
    MemoryObjects.Kind otherKind = facts.objects.kind(other);
    if (kind.isLocal() && otherKind == MemoryObjects.Kind.ARGUMENT) {
      return AliasResult.no(
          why.of("%s is %s, which the argument %s cannot reach", object, kind, other));
    }
    Instruction leak = null;
    if (kind.isLocal() && otherKind == MemoryObjects.Kind.FOREIGN) {
      leak = facts.captures.of(object).through();
      if (leak == null) {
        return AliasResult.no(
            why.of("the address of %s never escapes, so %s cannot point to it", object, other));
      }
      if (isOrderedSource(other) && facts.isUncapturedAt(object, (Instruction) other)) {
        return AliasResult.no(
            why.of(
                "the address of %s has not escaped yet where %s is made, so that cannot point to it",
                object, other));
      }
    }
    long size = facts.objects.paddedSize(object);
    long needed =
        Math.max(extent.isExact() ? extent.bytes() : 0, facts.objects.leastSizeAt(pointer));
    if (size >= 0 && size < needed) {
      return AliasResult.no(
          why.of(
              "%s has %s, too few for the %s at %s",
              object, Extent.exactly(size), Extent.exactly(needed), pointer));
    }
    return leak == null
        ? AliasResult.may(why.of("%s (%s) may point to %s (%s)", other, otherKind, object, kind))
        : AliasResult.may(
            why.of(
                "the address of %s escapes through %s, so %s may point to it",
                object, leak, other));
  }
}
