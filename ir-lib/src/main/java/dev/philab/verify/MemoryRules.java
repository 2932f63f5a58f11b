package dev.philab.verify;

import dev.philab.ir.Alloca;
import dev.philab.ir.AtomicUpdate;
import dev.philab.ir.Atomicity.Ordering;
import dev.philab.ir.CompareExchange;
import dev.philab.ir.DataLayout;
import dev.philab.ir.Fence;
import dev.philab.ir.FloatType;
import dev.philab.ir.GetElementPtr;
import dev.philab.ir.Instruction;
import dev.philab.ir.IntType;
import dev.philab.ir.Load;
import dev.philab.ir.MemoryInstruction;
import dev.philab.ir.PointerType;
import dev.philab.ir.SimpleType;
import dev.philab.ir.Store;
import dev.philab.ir.StructType;
import dev.philab.ir.Type;
import dev.philab.ir.Use;
import dev.philab.ir.VectorType;
import java.util.Optional;

/** The operands, alignments and orderings of instructions that reserve, address or touch memory. */
record MemoryRules(DataLayout layout, Faults faults) {
  private static final long MAX_ALIGNMENT = 1L << 32;

  /** Does nothing for other instructions. */
  void check(Instruction instruction) {
    if (instruction instanceof Alloca alloca) {
      checkSized(alloca, alloca.allocatedType());
      if (alloca.allocatedType() == SimpleType.X86_AMX) {
        faults.at(alloca, "no stack slot can hold an x86_amx");
      }
      faults.expectInteger(alloca.use(0), "the count");
      checkAlignment(alloca, alloca.alignment());
    } else if (instruction instanceof GetElementPtr address) {
      checkAddress(address);
    } else if (instruction instanceof MemoryInstruction access) {
      checkAccess(access);
    } else if (instruction instanceof Fence fence) {
      Ordering ordering = fence.atomicity().ordering();
      checkOrdering(fence, "a fence", ordering, ordering.compareTo(Ordering.ACQUIRE) >= 0);
    }
  }

  private void checkAddress(GetElementPtr address) {
    boolean pointer = address.base().type().scalar() instanceof PointerType;
    faults.expect(address.use(0), pointer, "the base", "a pointer");
    Type type = address.sourceType();
    if (!checkSized(address, type)) {
      return;
    }
    if (type instanceof StructType && type.isScalable()) {
      faults.at(address, "the fields of " + type + " have no fixed offsets, as it is scalable");
    }
    for (int i = 1; i < address.operandCount(); i++) {
      Use use = address.use(i);
      Type index = use.value().type();
      if (!faults.expect(use, index.scalar() instanceof IntType, "an index", "an integer")) {
        return;
      }
      if (index instanceof VectorType) {
        faults.expectType(use, "a vector index", address.type().withScalar(index.scalar()));
      }
      Optional<Type> inner = i == 1 ? Optional.of(type) : GetElementPtr.step(type, use.value());
      if (inner.isEmpty()) {
        faults.at(use, badIndex(type));
        return;
      }
      type = inner.get();
    }
  }

  private static String badIndex(Type outer) {
    return outer instanceof StructType struct
        ? "an index into %s must be a constant i32 less than %d"
            .formatted(struct, struct.fields().size())
        : "there is one index too many: " + outer + " has no members";
  }

  private void checkAccess(MemoryInstruction access) {
    faults.expectPointer(access.use(access instanceof Store ? 1 : 0), "the address");
    checkAlignment(access, access.alignment());
    if (access instanceof CompareExchange exchange) {
      faults.expectType(exchange.use(2), "the new value", exchange.accessType());
    }
    boolean plain = access instanceof Load || access instanceof Store;
    if (checkSized(access, access.accessType()) && (!plain || access.atomicity().isAtomic())) {
      checkAtomicType(access);
      checkOrderings(access);
      if (plain && access.alignment() == 0) {
        faults.at(access, "an atomic " + access.opcode() + " must state its alignment");
      }
    }
  }

  private void checkAtomicType(MemoryInstruction access) {
    Type type = access.accessType();
    if (!isAtomicType(access, type)) {
      String operation = access instanceof AtomicUpdate update ? " " + update.operation() : "";
      faults.at(access, access.opcode() + operation + " cannot work atomically on " + type);
    } else if ((layout.isKnown() || layout.hasFixedSize(type))
        && (layout.sizeInBits(type) < 8 || Long.bitCount(layout.sizeInBits(type)) != 1)) {
      faults.at(
          access, "an atomic access is 1, 2, 4, 8, ... whole bytes wide, and " + type + " is not");
    }
  }

  private static boolean isAtomicType(MemoryInstruction access, Type type) {
    if (access instanceof CompareExchange) {
      return type instanceof IntType || type instanceof PointerType;
    }
    if (!(access instanceof AtomicUpdate update)) {
      return !type.isScalable() && isScalar(type.scalar());
    }
    if (update.operation().isFloat()) {
      return !type.isScalable() && type.scalar() instanceof FloatType;
    }
    return update.operation() == AtomicUpdate.Operation.XCHG
        ? isScalar(type)
        : type instanceof IntType;
  }

  private static boolean isScalar(Type type) {
    return type instanceof IntType || type instanceof PointerType || type instanceof FloatType;
  }

  private void checkOrderings(MemoryInstruction access) {
    Ordering ordering = access.atomicity().ordering();
    boolean allowed =
        switch (access.opcode()) {
          case LOAD -> suitsRead(ordering);
          case STORE -> ordering != Ordering.ACQUIRE && ordering != Ordering.ACQ_REL;
          default -> ordering.compareTo(Ordering.MONOTONIC) >= 0;
        };
    checkOrdering(access, "this " + access.opcode(), ordering, allowed);
    if (access instanceof CompareExchange exchange) {
      Ordering failure = exchange.failureOrdering();
      boolean fits = suitsRead(failure) && failure.compareTo(Ordering.MONOTONIC) >= 0;
      checkOrdering(access, "a cmpxchg that fails", failure, fits);
    }
  }

  private static boolean suitsRead(Ordering ordering) {
    return ordering != Ordering.RELEASE && ordering != Ordering.ACQ_REL;
  }

  private void checkOrdering(Instruction at, String subject, Ordering ordering, boolean allowed) {
    if (!allowed) {
      faults.at(at, subject + " cannot have the ordering " + ordering);
    }
  }

  private boolean checkSized(Instruction instruction, Type type) {
    if (!type.isSized()) {
      faults.at(
          instruction,
          instruction.opcode() + " needs a type with a size, and " + type + " has none");
    }
    return type.isSized();
  }

  private void checkAlignment(Instruction instruction, long alignment) {
    if (Long.bitCount(alignment) > 1 || alignment < 0 || alignment > MAX_ALIGNMENT) {
      faults.at(instruction, "an alignment must be a power of two up to 2^32, not " + alignment);
    }
  }
}
