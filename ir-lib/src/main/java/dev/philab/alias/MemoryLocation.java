package dev.philab.alias;

import dev.philab.ir.DataLayout;
import dev.philab.ir.Instruction;
import dev.philab.ir.MemoryInstruction;
import dev.philab.ir.VaArg;
import dev.philab.ir.Value;
import java.util.Optional;

/** Some bytes of memory: where they start, how far they reach, and what is promised of them. */
public record MemoryLocation(Value pointer, Extent extent, AccessTags tags) {
  /** Exactly this many bytes at a pointer. */
  public static MemoryLocation at(Value pointer, long bytes) {
    return new MemoryLocation(pointer, Extent.exactly(bytes), AccessTags.NONE);
  }

  /** Any part of the object that a pointer points into. */
  public static MemoryLocation around(Value pointer) {
    return new MemoryLocation(pointer, Extent.AROUND, AccessTags.NONE);
  }

  /** What a load, store, atomic operation or {@code va_arg} accesses. Others have no one place. */
  public static Optional<MemoryLocation> of(Instruction instruction, DataLayout layout) {
    if (instruction instanceof MemoryInstruction access) {
      Extent extent = Extent.of(access.accessType(), layout);
      return Optional.of(new MemoryLocation(access.address(), extent, AccessTags.of(access)));
    }
    if (instruction instanceof VaArg next) {
      return Optional.of(new MemoryLocation(next.list(), Extent.AFTER, AccessTags.of(next)));
    }
    return Optional.empty();
  }

  public MemoryLocation withPointer(Value other) {
    return other.equals(pointer) ? this : new MemoryLocation(other, extent, tags);
  }

  public MemoryLocation withExtent(Extent other) {
    return other.isLike(extent) ? this : new MemoryLocation(pointer, other, tags);
  }

  /** For example "4 bytes at %p". */
  @Override
  public String toString() {
    return extent + " at " + pointer.reference();
  }
}
