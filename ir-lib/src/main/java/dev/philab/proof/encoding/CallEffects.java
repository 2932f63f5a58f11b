package dev.philab.proof.encoding;

import dev.philab.ir.AttributeKind;
import dev.philab.ir.Call;
import dev.philab.ir.InlineAsm;
import dev.philab.ir.Intrinsic;
import dev.philab.ir.IrModule;
import dev.philab.ir.Opcode;
import dev.philab.semantics.Access;
import dev.philab.semantics.AllocationKind;
import dev.philab.semantics.CallAttributes;
import dev.philab.semantics.Capture;
import dev.philab.semantics.IntrinsicAttributes;
import dev.philab.semantics.LibraryFunction;
import dev.philab.semantics.LibraryParameter;
import dev.philab.semantics.MemoryEffects;
import dev.philab.semantics.MemoryEffects.Location;
import dev.philab.semantics.OperandBundles;
import java.util.Optional;
import java.util.stream.IntStream;

/** What a call may do, by its attributes and by what is known of the C library. */
record CallEffects(Call call, CallAttributes attributes, Optional<LibraryFunction> library) {
  static CallEffects of(Call call, IrModule module) {
    return new CallEffects(
        call, CallAttributes.of(call, module), LibraryFunction.calledBy(call, module));
  }

  MemoryEffects memory() {
    MemoryEffects declared =
        attributes.effects().and(library.map(LibraryFunction::effects).orElse(MemoryEffects.ANY));
    boolean copies = IntStream.range(0, call.argumentCount()).anyMatch(this::isByValue);
    return declared
        .or(OperandBundles.effects(call))
        .or(copies ? MemoryEffects.READ_ONLY.only(Location.ARGUMENTS) : MemoryEffects.NONE)
        .or(IntrinsicAttributes.isVolatile(call) ? MemoryEffects.INACCESSIBLE : MemoryEffects.NONE);
  }

  /** What it may do through one argument. */
  MemoryEffects through(int argument) {
    if (isByValue(argument)) {
      return MemoryEffects.READ_ONLY;
    }
    return memory()
        .only(Location.ARGUMENTS)
        .and(attributes.parameter(argument).effects())
        .and(library.map(each -> each.parameter(argument).access()).orElse(MemoryEffects.ANY));
  }

  private boolean isByValue(int argument) {
    return attributes.argumentHas(argument, AttributeKind.BYVAL);
  }

  boolean keepsNoCopy(int argument) {
    return isByValue(argument)
        || attributes.parameter(argument).capture().equals(Capture.NONE)
        || library.filter(each -> each.captureOf(argument).equals(Capture.NONE)).isPresent();
  }

  /** An exception may not pass through a caller that is {@code nounwind}. */
  boolean isSureNotToUnwind() {
    return attributes.has(AttributeKind.NOUNWIND)
        || (call.opcode() == Opcode.CALL
            && call.function().header().attributes().function().has(AttributeKind.NOUNWIND));
  }

  boolean mayUnwind() {
    return !isSureNotToUnwind() && library.filter(each -> !each.isOpaque()).isEmpty();
  }

  boolean willReturn() {
    return attributes.has(AttributeKind.WILLRETURN)
        || library.filter(LibraryFunction::willReturn).isPresent();
  }

  /** Whether nobody can tell that it was made, but by its result. */
  boolean isPure() {
    return isRepeatable() && willReturn() && !mayUnwind();
  }

  /** Whether it does the same when it is made again. */
  boolean isRepeatable() {
    return !memory().allows(Access.WRITE) && isIdempotent();
  }

  /**
   * Whether it writes only inaccessible memory, which it does not read, so that to repeat it
   * changes nothing.
   */
  boolean isIdempotent() {
    MemoryEffects written = memory().and(MemoryEffects.WRITE_ONLY);
    return memory().isIdempotent()
        && written.equals(written.only(Location.INACCESSIBLE))
        && !(written.allows(Access.WRITE) && (allocates() || call.callsIntrinsic()))
        && !attributes.has(AttributeKind.CONVERGENT)
        && !(call.callee() instanceof InlineAsm);
  }

  boolean mayFree() {
    if (call.calls(Intrinsic.STACKRESTORE)) {
      return true;
    } else if (library.filter(each -> !each.isOpaque()).isPresent()) {
      return library.get().parameters().contains(LibraryParameter.FREED)
          || library.get() == LibraryFunction.REALLOC;
    }
    boolean writesOther = memory().allows(Location.OTHER, Access.WRITE);
    boolean isBound =
        attributes.has(AttributeKind.NOFREE)
            && (attributes.has(AttributeKind.NOSYNC) || !writesOther);
    return !isBound && memory().allows(Access.WRITE);
  }

  boolean givesZeros() {
    return (attributes.hasAllocationKind(AllocationKind.ZEROED)
            && attributes.hasAllocationKind(AllocationKind.ALLOC))
        || library.filter(each -> each.result() == LibraryFunction.Result.NEW_ZEROS).isPresent();
  }

  /** Whether its result is an object that nothing else points to. */
  boolean allocates() {
    return attributes.resultHas(AttributeKind.NOALIAS)
        || library.filter(LibraryFunction::allocates).isPresent();
  }
}
