package dev.philab.alias;

import dev.philab.ir.Alloca;
import dev.philab.ir.AttributeKind;
import dev.philab.ir.Call;
import dev.philab.ir.Function;
import dev.philab.ir.GlobalSymbol;
import dev.philab.ir.IntType;
import dev.philab.ir.Intrinsic;
import dev.philab.ir.IrModule;
import dev.philab.ir.Value;
import dev.philab.semantics.ByteRange;
import dev.philab.semantics.CallAttributes;
import dev.philab.semantics.Capture;
import dev.philab.semantics.Coroutines;
import dev.philab.semantics.CxxOperators;
import dev.philab.semantics.IntrinsicAttributes;
import dev.philab.semantics.LibraryFunction;
import dev.philab.semantics.MemoryEffects;
import dev.philab.semantics.MemoryEffects.Location;
import dev.philab.semantics.NonLocalJumps;
import dev.philab.semantics.OperandBundles;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A call together with what is known of its callee. An attribute holds if either has it.
 *
 * <p>Its inputs are the arguments followed by the operands of its bundles.
 */
final class CallSite {
  /** LLVM takes from the name how many bytes these touch, even without {@code inferattrs}. */
  private static final Set<LibraryFunction> ALWAYS_SIZED =
      EnumSet.of(
          LibraryFunction.MEMCMP,
          LibraryFunction.BCMP,
          LibraryFunction.MEMCHR,
          LibraryFunction.MEMCCPY,
          LibraryFunction.STRCPY,
          LibraryFunction.STRNCPY,
          LibraryFunction.STRCAT,
          LibraryFunction.STRNCAT,
          LibraryFunction.MEMCPY_CHK,
          LibraryFunction.MEMSET_CHK);

  private final Call call;
  private final @Nullable Intrinsic intrinsic;

  /** The library function that is called. */
  private final @Nullable LibraryFunction named;

  /** The same if {@link Refinement#LIBRARY_FUNCTIONS} was asked for, and else null. */
  private final @Nullable LibraryFunction library;

  private final CallAttributes attributes;
  private final int inputCount;
  private final MemoryEffects bundleEffect;
  private final boolean returnsTwice;
  private final boolean byThreads;
  private final MemoryEffects effects;

  private @Nullable CallSite asLibraryCall;

  // What it was decoded from.
  private final IrModule module;
  private final long moduleEdits;
  private final Call.Signature signature;
  private final Value callee;
  private final @Nullable Function target;
  private final boolean isDefined;
  private final boolean hasBundles;
  private final boolean isVolatile;
  private final boolean isIgnoredMarker;
  private long checkedEdits;

  CallSite(Call call, IrModule module) {
    this(call, module, LibraryFunction.calledBy(call, module).orElse(null), null);
  }

  private CallSite(
      Call call,
      IrModule module,
      @Nullable LibraryFunction named,
      @Nullable LibraryFunction library) {
    this.call = call;
    this.module = module;
    this.moduleEdits = module.editCount();
    this.checkedEdits = functionEdits();
    this.signature = call.signature();
    this.callee = call.callee();
    this.target = module.function(callee).orElse(null);
    this.isDefined = isDefined(target);
    this.hasBundles = !call.bundles().isEmpty();
    this.isVolatile = IntrinsicAttributes.isVolatile(call);
    this.isIgnoredMarker = isIgnoredLifetimeMarker(call);
    this.intrinsic = call.intrinsic().orElse(null);
    this.named = named;
    this.library = library;
    this.attributes = CallAttributes.of(call, module);
    this.inputCount = call.operandCount() - call.successors().size() - 1;
    this.bundleEffect = OperandBundles.effects(call);
    this.returnsTwice = NonLocalJumps.returnsTwice(call, module);
    // No attribute can promise away what is done to a volatile address, or between two returns.
    MemoryEffects own =
        MemoryEffects.of(call.attributes().function())
            .and(calleeEffects())
            .and(library == null ? MemoryEffects.ANY : library.effects())
            .or(isVolatile ? MemoryEffects.INACCESSIBLE : MemoryEffects.NONE)
            .or(returnsTwice ? MemoryEffects.ANY : MemoryEffects.NONE);
    // LLVM 22 infers memory(argmem: readwrite) for a function that only takes a lock.
    this.byThreads =
        ModRef.of(own.only(Location.ARGUMENTS)) == ModRef.MOD_REF
            && ModRef.of(own.only(Location.OTHER)) != ModRef.MOD_REF
            && isDefined
            && maySynchronize(own);
    this.effects = byThreads ? own.or(MemoryEffects.OTHER) : own;
  }

  private static boolean isDefined(@Nullable Function function) {
    return function != null && !function.isDeclaration();
  }

  /** Whether decoding the call again would give the same. Other operands are read when needed. */
  @SuppressWarnings("ReferenceEquality") // An equal signature only costs another decoding.
  boolean isCurrent() {
    long edits = functionEdits();
    if (edits < 0 || checkedEdits < 0 || moduleEdits != module.editCount()) {
      return false;
    }
    if (isDefined != isDefined(target)) {
      return false; // That is an edit of the callee, which neither count shows.
    }
    if (edits != checkedEdits) {
      if (signature != call.signature()
          || !callee.equals(call.callee())
          || hasBundles
          || !call.bundles().isEmpty()
          || isVolatile != IntrinsicAttributes.isVolatile(call)
          || isIgnoredMarker != isIgnoredLifetimeMarker(call)) {
        return false;
      }
      checkedEdits = edits;
    }
    return true;
  }

  /** Negative for a call that has not been inserted, since nothing counts its edits. */
  private long functionEdits() {
    return call.id() < 0 ? -1 : call.function().editCount();
  }

  boolean mayBeLibraryCall() {
    return named != null && !hasBundles;
  }

  /** This call with {@link Refinement#LIBRARY_FUNCTIONS}, if it {@link #mayBeLibraryCall}. */
  CallSite asLibraryCall() {
    if (asLibraryCall == null) {
      asLibraryCall = new CallSite(call, module, named, named);
    }
    return asLibraryCall;
  }

  private MemoryEffects calleeEffects() {
    if (isIgnoredMarker) {
      return MemoryEffects.NONE;
    }
    MemoryEffects own =
        intrinsic == Intrinsic.EXPERIMENTAL_GUARD || intrinsic == Intrinsic.EXPERIMENTAL_DEOPTIMIZE
            ? MemoryEffects.READ_ONLY.or(MemoryEffects.INACCESSIBLE)
            : MemoryEffects.of(attributes.declared().function());
    return own.or(bundleEffect);
  }

  /** LLVM drops an old marker, which has a size, unless it is on the start of an alloca. */
  private static boolean isIgnoredLifetimeMarker(Call call) {
    return call.argumentCount() == 2
        && call.isLifetimeMarker()
        && !(Pointers.stripCasts(call.argument(1)) instanceof Alloca);
  }

  Call call() {
    return call;
  }

  Optional<Intrinsic> intrinsic() {
    return Optional.ofNullable(intrinsic);
  }

  boolean calls(Intrinsic wanted) {
    return intrinsic == wanted;
  }

  /** The library function that is called, if such functions are to be known by name. */
  Optional<LibraryFunction> library() {
    return Optional.ofNullable(library);
  }

  /** The library function that is called, if it tells how far the arguments reach. */
  Optional<LibraryFunction> sizedLibrary() {
    return Optional.ofNullable(library != null || ALWAYS_SIZED.contains(named) ? named : null);
  }

  ModRef onAnyMemory() {
    return ModRef.of(effects);
  }

  ModRef onArguments() {
    return ModRef.of(effects.only(Location.ARGUMENTS));
  }

  ModRef onErrno() {
    return ModRef.of(effects.only(Location.ERRNO));
  }

  ModRef onOtherMemory() {
    return ModRef.of(effects.only(Location.OTHER));
  }

  boolean touchesOnlyArguments() {
    return effects.isThroughArgumentsOnly();
  }

  boolean mayUnwind() {
    return library == null && !has(AttributeKind.NOUNWIND);
  }

  boolean willReturn() {
    return has(AttributeKind.WILLRETURN) || (library != null && library.willReturn());
  }

  /** A fortified function may not return, but only aborts, where the plain one is undefined. */
  boolean mayJumpOrExit() {
    return !has(AttributeKind.WILLRETURN) && (library == null || library.isOpaque());
  }

  /** Whether the result is an object that nobody else has a pointer to. */
  boolean returnsNewObject() {
    return attributes.resultHas(AttributeKind.NOALIAS) || (library != null && library.allocates());
  }

  /** The bytes that the callee writes through an argument before it reads them through it. */
  List<ByteRange> initializedThrough(int argument) {
    // With byval it is the copy that is written.
    return !argumentHas(argument, AttributeKind.INITIALIZES)
            || argumentHas(argument, AttributeKind.BYVAL)
        ? List.of()
        : attributes.parameter(argument).initializes();
  }

  /** Something to call it in a reason. */
  Object calleeName() {
    return call.callee() instanceof GlobalSymbol symbol ? symbol : "the callee";
  }

  CallAttributes attributes() {
    return attributes;
  }

  boolean has(AttributeKind kind) {
    return attributes.has(kind);
  }

  boolean argumentHas(int index, AttributeKind kind) {
    return attributes.argumentHas(index, kind);
  }

  /** The first argument that has an attribute. */
  Optional<Value> argumentWith(AttributeKind kind) {
    for (int i = 0; i < call.argumentCount(); i++) {
      if (argumentHas(i, kind)) {
        return Optional.of(call.argument(i));
      }
    }
    return Optional.empty();
  }

  int inputCount() {
    return inputCount;
  }

  boolean isVolatile() {
    return isVolatile;
  }

  boolean returnsTwice() {
    return returnsTwice;
  }

  /**
   * Whether it may acquire from or release to another thread. An ordered access counts as a read
   * and a write, so a call that does not do both has none. An allocator may take a lock, but no
   * program can count on that.
   */
  boolean maySynchronize() {
    return maySynchronize(effects);
  }

  private boolean maySynchronize(MemoryEffects own) {
    return ModRef.of(own) == ModRef.MOD_REF
        && !has(AttributeKind.NOSYNC)
        && !attributes.isOfAllocator()
        && !isOperatorNew()
        && (named == null || named.isOpaque());
  }

  /** Whether it may synchronize although its attributes leave other memory alone. */
  boolean hidesSynchronization() {
    return onOtherMemory() != ModRef.MOD_REF && maySynchronize();
  }

  /** Whether it may touch other memory only in that it lets other threads do so. */
  boolean touchesOtherMemoryByThreads() {
    return byThreads;
  }

  /** Whether it is a {@code new} expression, which C++ lets a compiler treat like malloc. */
  boolean isOperatorNew() {
    return CxxOperators.isNew(call.calleeName())
        && call.argumentCount() > 0
        && call.argument(0).type() instanceof IntType
        && (has(AttributeKind.BUILTIN) || !has(AttributeKind.NOBUILTIN));
  }

  /** The argument into whose object the result points. */
  Optional<Value> passedThrough() {
    if (intrinsic == null) {
      return library != null && library.result() == LibraryFunction.Result.FIRST_ARGUMENT
          ? Optional.of(call.argument(0))
          : argumentWith(AttributeKind.RETURNED);
    }
    return switch (intrinsic) {
      case LAUNDER_INVARIANT_GROUP, STRIP_INVARIANT_GROUP, PTRMASK ->
          call.arguments().stream().findFirst();
      // A coroutine may go on in another thread, which has a variable of its own.
      case THREADLOCAL_ADDRESS ->
          call.arguments().stream()
              .findFirst()
              .filter(unused -> !Coroutines.isCoroutine(call.function()));
      default -> argumentWith(AttributeKind.RETURNED);
    };
  }

  /** What the callee may do through one input, as far as that input's own attributes say. */
  ModRef effectThrough(int input) {
    if (input >= call.argumentCount()) {
      return OperandBundles.isDeoptInput(call, input) ? ModRef.REF : ModRef.MOD_REF;
    }
    if (argumentHas(input, AttributeKind.BYVAL)) {
      return ModRef.REF;
    }
    return ModRef.of(
        MemoryEffects.of(call.attributes().parameter(input))
            .and(MemoryEffects.of(attributes.declared().parameter(input)).or(bundleEffect))
            .and(library == null ? MemoryEffects.ANY : library.parameter(input).access()));
  }

  /** Where a pointer that is given as an input may end up. */
  Capture captureOf(int input) {
    if (input >= call.argumentCount()) {
      return OperandBundles.isDeoptInput(call, input) || calls(Intrinsic.ASSUME)
          ? Capture.NONE
          : Capture.ANYWHERE;
    }
    if (argumentHas(input, AttributeKind.BYVAL)) {
      return Capture.NONE;
    }
    if (calls(Intrinsic.CORO_ID)) {
      return Capture.ANYWHERE; // Whoever has the coroutine's handle can reach its promise.
    }
    return Capture.of(call.attributes().parameter(input))
        .and(Capture.of(attributes.declared().parameter(input)))
        .and(library == null ? Capture.ANYWHERE : library.captureOf(input));
  }
}
