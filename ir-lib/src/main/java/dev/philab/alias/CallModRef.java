package dev.philab.alias;

import static java.util.Objects.requireNonNull;

import dev.philab.ir.Alloca;
import dev.philab.ir.AttributeKind;
import dev.philab.ir.Call;
import dev.philab.ir.IntConstant;
import dev.philab.ir.Intrinsic;
import dev.philab.ir.PointerType;
import dev.philab.ir.Type;
import dev.philab.ir.Value;
import dev.philab.semantics.IntrinsicAttributes;
import dev.philab.semantics.LibraryFunction;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** What a call may do to a location, or to what another call uses. */
final class CallModRef {
  static final String SYNCHRONIZES =
      "%s is not nosync, so it may synchronize with another thread that uses the memory";

  /** An errno is a C {@code int}. */
  private static final long ERRNO_BYTES = 4;

  private final AliasAnalysis aliases;
  private final Facts facts;
  private final Reasons why;

  CallModRef(AliasAnalysis aliases, Facts facts, Reasons why) {
    this.why = why;
    this.aliases = aliases;
    this.facts = facts;
  }

  ModRefResult modRef(CallSite site, MemoryLocation location) {
    Value object = facts.origin(location.pointer()).object();
    if (site.returnsTwice() && facts.secondReturns().mayChange(object, aliases)) {
      return ModRefResult.of(
          ModRef.MOD_REF,
          why.of(
              "%s may return a second time, after what follows it has written %s",
              site.calleeName(), location.pointer()));
    }
    if (site.onAnyMemory() == ModRef.NONE) {
      return ModRefResult.none(why.of("%s touches no memory", site.calleeName()));
    }
    if (object instanceof Alloca slot) {
      if (isTailCall(site)) {
        return ModRefResult.none(why.of("a tail call leaves its caller's stack slots alone"));
      }
      if (site.calls(Intrinsic.STACKRESTORE)
          && !(slot.block().isEntry() && slot.count() instanceof IntConstant)) {
        return ModRefResult.of(ModRef.MOD, why.of("restoring the stack may free %s", slot));
      }
    }
    ModRefResult result = withoutArguments(site, location, object);
    result = withInputs(result, site, location);
    if (result.effect() == ModRef.MOD_REF) {
      if (site.isOperatorNew()
          && aliases.alias(MemoryLocation.around(site.call()), location).isNo()) {
        return ModRefResult.none(why.of("operator new touches only the memory that it returns"));
      }
      if (site.calls(Intrinsic.INVARIANT_START)) {
        return ModRefResult.of(ModRef.REF, why.of("%s changes nothing", site.calleeName()));
      }
    }
    return result;
  }

  private ModRefResult withInputs(ModRefResult without, CallSite site, MemoryLocation location) {
    ModRefResult result = without;
    ModRef allowed = site.onArguments();
    for (int i = 0; i < site.inputCount() && result.effect().or(allowed) != result.effect(); i++) {
      Type type = site.call().operand(i).type();
      if (type instanceof PointerType) {
        result = result.or(throughInput(site, i, location));
      } else if (Pointers.areInside(type)) {
        result = result.or(throughPointersInside(site, i, location));
      }
    }
    return result;
  }

  /** To be put into a vector or an aggregate is to escape, so an uncaptured object is not there. */
  private ModRefResult throughPointersInside(CallSite site, int input, MemoryLocation location) {
    ModRef effect =
        aliases.isUncaptured(facts.origin(location.pointer()).object())
            ? ModRef.NONE
            : site.onArguments().and(site.effectThrough(input));
    return ModRefResult.of(
        effect,
        why.of(
            "%s may %s what the pointers in %s point to, and one may point to %s",
            site.calleeName(), effect.verb(), site.call().operand(input), location.pointer()));
  }

  private static boolean isTailCall(CallSite site) {
    return site.call().isTail() && site.argumentWith(AttributeKind.BYVAL).isEmpty();
  }

  /** What the callee may do to the location if it is given no pointer to it. */
  private ModRefResult withoutArguments(CallSite site, MemoryLocation location, Value object) {
    Object callee = site.calleeName();

    boolean local = facts.objects.kind(object).isLocal();
    ModRefResult other;
    if (site.onOtherMemory() == ModRef.NONE) {
      other =
          ModRefResult.none(
              why.of(
                  site.onArguments() == ModRef.NONE
                      ? "%s touches no memory that %s can point to"
                      : "%s reaches memory only through its arguments, and none of them gives it %s",
                  callee,
                  location.pointer()));
    } else if (local && !object.equals(site.call()) && facts.isUncapturedAt(object, site.call())) {
      other =
          ModRefResult.none(
              why.of(
                  aliases.isUncaptured(object)
                      ? "the address of %s never escapes, and no argument lets %s touch it"
                      : "the address of %s has not escaped yet, and no argument lets %s touch it",
                  object,
                  callee));
    } else if (local && !object.equals(site.call())) {
      CaptureTracking.Escape escape = facts.captures.of(object);
      ModRef effect = site.onOtherMemory().and(escape.access());
      other =
          ModRefResult.of(
              effect,
              why.of(
                  site.touchesOtherMemoryByThreads()
                      ? "the address of %s escapes through %s, and %s is not nosync, so another thread may %s it"
                      : "the address of %s escapes through %s, and %s may %s it",
                  object,
                  requireNonNull(escape.through()),
                  callee,
                  effect.verb()));
    } else if (site.touchesOtherMemoryByThreads()) {
      other = ModRefResult.of(ModRef.MOD_REF, why.of(SYNCHRONIZES, callee));
    } else {
      other =
          ModRefResult.of(
              site.onOtherMemory(),
              why.of(
                  "%s may %s any memory that it can reach", callee, site.onOtherMemory().verb()));
    }
    boolean mayBeErrno =
        site.onErrno().or(other.effect()) != other.effect()
            && !local
            && !(location.extent().isExact() && location.extent().bytes() > ERRNO_BYTES)
            && !facts.types().excludesErrno(location.tags().type());
    return mayBeErrno
        ? other.or(
            ModRefResult.of(
                site.onErrno(),
                why.of(
                    "%s may %s errno, and %s may point to it",
                    callee, site.onErrno().verb(), location.pointer())))
        : other;
  }

  private ModRefResult throughInput(CallSite site, int input, MemoryLocation location) {
    MemoryLocation reached = locationOf(site, input);
    AliasResult alias = aliases.alias(reached, location);
    ModRef effect = alias.isNo() ? ModRef.NONE : site.onArguments().and(site.effectThrough(input));
    return ModRefResult.of(
        effect,
        why.of("%s may %s %s, and %s", site.calleeName(), effect.verb(), reached, alias.reason()));
  }

  /** What {@code site} may do to the memory of {@code other}; nothing, if both only read it. */
  ModRefResult modRef(CallSite site, CallSite other) {
    // A guard claims to write only so that it keeps its place among the calls that do write.
    ModRef mine = isGuard(site) ? ModRef.REF : site.onAnyMemory();
    ModRef theirs = other.onAnyMemory();
    ModRef possible = isGuard(other) && !isGuard(site) ? mine.and(ModRef.MOD) : mine;
    if (possible.and(conflictsWith(theirs)) == ModRef.NONE) {
      return ModRefResult.none(why.of("neither call writes memory that the other uses"));
    }
    boolean byTheirs = hasLocations(other);
    if (!byTheirs && !hasLocations(site)) {
      return ModRefResult.of(
          possible,
          why.of(
              "%s may %s memory that %s may %s",
              site.calleeName(), possible.verb(), other.calleeName(), theirs.verb()));
    }
    CallSite narrow = byTheirs ? other : site;
    ModRefResult result =
        ModRefResult.none(
            why.of(
                "%s uses only what its arguments point to, and the calls do not conflict there",
                narrow.calleeName()));
    for (int i = 0; i < narrow.inputCount(); i++) {
      if (narrow.call().operand(i).type() instanceof PointerType) {
        ModRef own = narrow.effectThrough(i).and(narrow.onArguments());
        ModRefResult wide = aliases.modRef((byTheirs ? site : other).call(), locationOf(narrow, i));
        ModRef conflict = wide.effect().and(conflictsWith(own));
        if (!byTheirs && conflict != ModRef.NONE) {
          conflict = own;
        }
        result = result.or(ModRefResult.of(conflict.and(possible), wide.reason()));
      }
    }
    return result;
  }

  /** Whether all the memory that a call touches is that of its {@linkplain #locationOf inputs}. */
  private static boolean hasLocations(CallSite site) {
    boolean located = site.touchesOnlyArguments();
    for (int i = 0; located && i < site.inputCount(); i++) {
      located = !Pointers.areInside(site.call().operand(i).type());
    }
    return located;
  }

  private static boolean isGuard(CallSite site) {
    return site.calls(Intrinsic.EXPERIMENTAL_GUARD);
  }

  private static ModRef conflictsWith(ModRef effect) {
    if (effect.writes()) {
      return ModRef.MOD_REF;
    }
    return effect.reads() ? ModRef.MOD : ModRef.NONE;
  }

  /** The one place that a call may write, if it writes through one pointer and nowhere else. */
  Optional<MemoryLocation> writtenLocation(CallSite site) {
    Call call = site.call();
    if (!site.onArguments().writes() || !hasLocations(site)) {
      return Optional.empty();
    }
    int written = -1;
    for (int i = 0; i < site.inputCount(); i++) {
      if (call.operand(i).type() instanceof PointerType && site.effectThrough(i).writes()) {
        if (written >= 0) {
          return Optional.empty();
        }
        written = i;
      }
    }
    return written < 0 ? Optional.empty() : Optional.of(locationOf(site, written));
  }

  /** Whether a call, or another thread, may read a location only through these arguments. */
  boolean readsOnlyThrough(CallSite site, List<Integer> arguments, MemoryLocation location) {
    Value object = facts.origin(location.pointer()).object();
    if (site.returnsTwice()
        || withoutArguments(site, location, object).effect().reads()
        || (site.maySynchronize() && !aliases.isUncapturedAt(object, site.call()))) {
      return false;
    }
    return IntStream.range(0, site.inputCount())
        .filter(i -> !arguments.contains(i))
        .noneMatch(
            i ->
                site.call().operand(i).type() instanceof PointerType
                    ? throughInput(site, i, location).effect().reads()
                    : Pointers.areInside(site.call().operand(i).type()));
  }

  /** The memory that a call may reach through one of its inputs. */
  MemoryLocation locationOf(CallSite site, int input) {
    Call call = site.call();
    Extent extent = input < call.argumentCount() ? extentOf(site, input) : Extent.AROUND;
    return new MemoryLocation(call.operand(input), extent, AccessTags.of(call));
  }

  private Extent extentOf(CallSite site, int argument) {
    Call call = site.call();
    LibraryFunction library = site.sizedLibrary().orElse(null);
    if (library != null) {
      return extentOf(library, call, argument);
    }
    Intrinsic intrinsic = site.intrinsic().orElse(null);
    if (intrinsic == null) {
      return IntrinsicAttributes.accessedType(call)
          .map(type -> Extent.of(type, facts.layout))
          .orElse(Extent.AROUND);
    }
    if (IntrinsicAttributes.isTransfer(intrinsic) && call.argumentCount() > 2) {
      return bytes(MemoryObjects.count(call.argument(2)));
    }
    return switch (intrinsic) {
      case LIFETIME_START, LIFETIME_END ->
          bytes(facts.objects.size(Pointers.stripCasts(call.argument(argument))));
      case INVARIANT_START -> bytes(MemoryObjects.count(call.argument(0)));
      case INVARIANT_END ->
          argument == 0 ? Extent.exactly(0) : bytes(MemoryObjects.count(call.argument(1)));
      case MASKED_LOAD -> atMost(call.type());
      case MASKED_STORE -> atMost(call.argument(0).type());
      default -> Extent.AROUND;
    };
  }

  private static Extent extentOf(LibraryFunction library, Call call, int argument) {
    int counter = library.countParameter();
    long count = counter < 0 ? -1 : MemoryObjects.count(call.argument(counter));
    return switch (library.parameter(argument).reach()) {
      case EXACTLY_N -> bytes(count);
      case UP_TO_N -> count < 0 ? Extent.AFTER : Extent.atMost(count);
      case ONWARDS -> Extent.AFTER;
      case WHOLE_OBJECT -> Extent.AROUND;
    };
  }

  private Extent atMost(Type type) {
    Extent whole = Extent.of(type, facts.layout);
    return whole.isBounded() ? Extent.atMost(whole.bytes()) : whole;
  }

  private static Extent bytes(long count) {
    return count < 0 ? Extent.AFTER : Extent.exactly(count);
  }
}
