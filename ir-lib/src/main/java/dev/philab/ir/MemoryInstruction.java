package dev.philab.ir;

import java.util.List;

/** An instruction that reads or writes one value at one address. */
public abstract sealed class MemoryInstruction extends Instruction
    permits Load, Store, CompareExchange, AtomicUpdate {
  private final long alignment;
  private final Atomicity atomicity;

  MemoryInstruction(
      Opcode opcode, Type type, List<Value> operands, long alignment, Atomicity atomicity) {
    super(opcode, type, operands);
    this.alignment = alignment;
    this.atomicity = atomicity;
  }

  MemoryInstruction(MemoryInstruction original) {
    super(original);
    alignment = original.alignment;
    atomicity = original.atomicity;
  }

  public abstract Value address();

  /** The type of the value in memory. */
  public abstract Type accessType();

  /** In bytes; 0 if it is left to the data layout. */
  public final long alignment() {
    return alignment;
  }

  public final Atomicity atomicity() {
    return atomicity;
  }

  public final boolean isVolatile() {
    return has(Flag.VOLATILE);
  }

  /**
   * Whether it is ordered more strongly than this. A {@code cmpxchg} has two orderings, and either
   * counts.
   */
  public final boolean isStrongerThan(Atomicity.Ordering weak) {
    return atomicity.ordering().compareTo(weak) > 0
        || (this instanceof CompareExchange exchange
            && exchange.failureOrdering().compareTo(weak) > 0);
  }

  /** Whether it is neither volatile nor ordered with other threads' accesses. */
  public final boolean isUnordered() {
    return !isVolatile() && !isStrongerThan(Atomicity.Ordering.UNORDERED);
  }
}
