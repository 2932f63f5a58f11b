package dev.philab.alias;

import dev.philab.ir.Alloca;
import dev.philab.ir.Atomicity;
import dev.philab.ir.AttributeKind;
import dev.philab.ir.Call;
import dev.philab.ir.Flag;
import dev.philab.ir.GlobalVariable;
import dev.philab.ir.Instruction;
import dev.philab.ir.IntConstant;
import dev.philab.ir.Intrinsic;
import dev.philab.ir.IrModule;
import dev.philab.ir.LandingPad;
import dev.philab.ir.Load;
import dev.philab.ir.MemoryInstruction;
import dev.philab.ir.Opcode;
import dev.philab.ir.PointerType;
import dev.philab.ir.SpecialConstant;
import dev.philab.ir.Store;
import dev.philab.ir.Value;
import dev.philab.semantics.AllocationKind;
import dev.philab.semantics.IntrinsicAttributes;
import dev.philab.semantics.LibraryFunction;
import dev.philab.semantics.LibraryParameter;
import dev.philab.semantics.NonLocalJumps;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What an instruction may do besides computing its result. The answers follow every edit of the
 * module. An instance is for one thread.
 */
public final class Effects {
  private final IrModule module;
  private final CallSites sites;
  private final Set<Refinement> refinements;
  private @Nullable MarkedSlots markedSlots;

  /** For instructions of this module, whose declarations say what calls do. */
  public Effects(IrModule module) {
    this(new CallSites(module), Set.of());
  }

  Effects(CallSites sites, Set<Refinement> refinements) {
    this.module = sites.module;
    this.sites = sites;
    this.refinements = refinements;
  }

  /**
   * What it may do to any memory at all. A volatile or ordered access counts as both a read and a
   * write, since other accesses cannot be moved past it freely.
   */
  public ModRef onMemory(Instruction instruction) {
    return switch (instruction.opcode()) {
      case LOAD -> ((Load) instruction).isUnordered() ? ModRef.REF : ModRef.MOD_REF;
      case STORE -> ((Store) instruction).isUnordered() ? ModRef.MOD : ModRef.MOD_REF;
      case FENCE, CMPXCHG, ATOMICRMW, VA_ARG, CATCHPAD, CATCHRET -> ModRef.MOD_REF;
      case CALL, INVOKE, CALLBR -> site(instruction).onAnyMemory();
      default -> ModRef.NONE;
    };
  }

  public boolean mayRead(Instruction instruction) {
    return onMemory(instruction).reads();
  }

  public boolean mayWrite(Instruction instruction) {
    return onMemory(instruction).writes();
  }

  /** Whether an exception may come out of it, to a handler in this function or to the caller. */
  public boolean mayUnwind(Instruction instruction) {
    return switch (instruction.opcode()) {
      case CALL, INVOKE, CALLBR -> site(instruction).mayUnwind();
      case RESUME, CLEANUPRET, CATCHSWITCH -> true;
      default -> false;
    };
  }

  /** Whether an exception from it may leave the function, and is not sure to reach a handler. */
  public boolean mayUnwindToCaller(Instruction instruction) {
    // An exception passes a landing pad by if none of its clauses matches.
    boolean isCaught =
        instruction.opcode() == Opcode.INVOKE
            && instruction.successors().get(1).firstNonPhi() instanceof LandingPad pad
            && (pad.isCleanup() || pad.operands().contains(SpecialConstant.zero(PointerType.PTR)));
    return !isCaught && mayUnwind(instruction);
  }

  /** Whether it may run for ever or end the program, as a call or a volatile access may. */
  public boolean mayNotReturn(Instruction instruction) {
    return instruction instanceof Call
        ? mayNotReturn(site(instruction))
        : instruction.has(Flag.VOLATILE);
  }

  private static boolean mayNotReturn(CallSite site) {
    return !site.willReturn() || site.isVolatile();
  }

  /** Whether it is a call after which other code may run instead, as with longjmp and exit. */
  public boolean mayJumpOrExit(Instruction instruction) {
    return instruction instanceof Call && site(instruction).mayJumpOrExit();
  }

  /** Whether it is a call such as setjmp, which {@linkplain SecondReturns may return again}. */
  public boolean returnsTwice(Instruction instruction) {
    return instruction instanceof Call call && NonLocalJumps.returnsTwice(call, module);
  }

  /** Whether it is a volatile access, be it an instruction or an intrinsic. */
  public boolean isVolatile(Instruction instruction) {
    return instruction instanceof Call
        ? site(instruction).isVolatile()
        : instruction.has(Flag.VOLATILE);
  }

  /** Whether it may acquire from another thread or release to one. */
  public boolean maySynchronize(Instruction instruction) {
    return switch (instruction.opcode()) {
      case LOAD, STORE, CMPXCHG, ATOMICRMW ->
          ((MemoryInstruction) instruction).isStrongerThan(Atomicity.Ordering.MONOTONIC);
      case FENCE -> true;
      case CALL, INVOKE, CALLBR -> site(instruction).maySynchronize();
      default -> false;
    };
  }

  /** Whether it may free memory that exists already, or let another thread do so. */
  public boolean mayFree(Instruction instruction) {
    if (instruction instanceof Call) {
      CallSite site = site(instruction);
      // To free memory is to write it.
      boolean writes = site.onArguments().or(site.onOtherMemory()).writes();
      if (site.returnsTwice() || (writes && !site.has(AttributeKind.NOFREE) && !allocates(site))) {
        return true;
      }
    }
    // The end of a catch destroys the exception object.
    return maySynchronize(instruction) || instruction.opcode() == Opcode.CATCHRET;
  }

  /** Whether it works together with other threads, so that it matters on which paths it runs. */
  public boolean isConvergent(Instruction instruction) {
    return instruction instanceof Call call
        && (site(call).has(AttributeKind.CONVERGENT) || IntrinsicAttributes.mayBeConvergent(call));
  }

  /** Whether it is a call that must not be copied. */
  public boolean forbidsDuplication(Instruction instruction) {
    return instruction instanceof Call && site(instruction).has(AttributeKind.NODUPLICATE);
  }

  /** Whether it may write, unwind or not return. */
  public boolean hasSideEffects(Instruction instruction) {
    return mayWrite(instruction) || mayUnwind(instruction) || mayNotReturn(instruction);
  }

  /** Whether it could be erased if nothing used its result. Its uses are not looked at. */
  public boolean isRemovableWhenUnused(Instruction instruction) {
    if (instruction.isTerminator() || instruction.opcode().isExceptionPad()) {
      return false;
    }
    if (instruction instanceof Call) {
      CallSite site = site(instruction);
      return !(site.onAnyMemory().writes() || site.mayUnwind() || mayNotReturn(site))
          || isIdle(site);
    }
    if (!hasSideEffects(instruction)) {
      return true;
    }
    if (instruction instanceof Load load) {
      // No other thread writes a constant, so an atomic load of one waits for nobody.
      return !load.isVolatile()
          && module
              .variable(Pointers.stripCasts(load.address()))
              .filter(GlobalVariable::isConstant)
              .isPresent();
    }
    return false;
  }

  /** The pointer whose object a call frees, if {@code allockind("free")} or its name says so. */
  public Optional<Value> freedPointer(Call call) {
    CallSite site = site(call);
    LibraryFunction library = site.library().orElse(null);
    if (library != null && library.parameters().contains(LibraryParameter.FREED)) {
      return Optional.of(call.argument(0));
    }
    if (!site.attributes().hasAllocationKind(AllocationKind.FREE)) {
      return Optional.empty();
    }
    return site.argumentWith(AttributeKind.ALLOCPTR)
        .or(() -> call.argumentCount() == 1 ? Optional.of(call.argument(0)) : Optional.empty())
        .filter(pointer -> pointer.type() instanceof PointerType);
  }

  /** Whether a call returns new memory that is filled with zeros, as calloc does. */
  public boolean allocatesZeros(Call call) {
    CallSite site = site(call);
    return (site.attributes().hasAllocationKind(AllocationKind.ALLOC)
            && site.attributes().hasAllocationKind(AllocationKind.ZEROED))
        || site.library()
            .filter(each -> each.result() == LibraryFunction.Result.NEW_ZEROS)
            .isPresent();
  }

  /** Whether a call returns new memory that holds no value yet, as malloc does. */
  public boolean allocatesUninitialized(Call call) {
    CallSite site = site(call);
    return (site.attributes().hasAllocationKind(AllocationKind.ALLOC)
            && site.attributes().hasAllocationKind(AllocationKind.UNINITIALIZED))
        || site.library().filter(LibraryFunction.MALLOC::equals).isPresent();
  }

  /**
   * Whether a C library function is called that is known by {@link Refinement#LIBRARY_FUNCTIONS}.
   */
  public boolean isLibraryCall(Call call) {
    return site(call).library().isPresent();
  }

  /** Whether a call that claims side effects has none that a program could observe. */
  private boolean isIdle(CallSite site) {
    Call call = site.call();
    Intrinsic intrinsic = site.intrinsic().orElse(null);
    if (intrinsic == null) {
      return allocates(site) || freesNothing(site);
    }
    if (IntrinsicAttributes.isConstrained(intrinsic)) {
      return IntrinsicAttributes.mayDropExceptions(call);
    }
    List<Value> arguments = call.arguments();
    return switch (intrinsic) {
      case STACKSAVE, LAUNDER_INVARIANT_GROUP, ALLOW_RUNTIME_CHECK, ALLOW_UBSAN_CHECK -> true;
      case ASSUME -> call.bundles().isEmpty() && arguments.equals(List.of(IntConstant.TRUE));
      case EXPERIMENTAL_GUARD -> arguments.indexOf(IntConstant.TRUE) == 0;
      case LIFETIME_START, LIFETIME_END ->
          !arguments.isEmpty() && isOnlyMarked(arguments.get(arguments.size() - 1));
      default -> false;
    };
  }

  private boolean isOnlyMarked(Value object) {
    if (!(object instanceof Alloca slot)) {
      return SpecialConstant.isUndefined(object);
    }
    if (markedSlots == null) {
      markedSlots = new MarkedSlots();
    }
    return markedSlots.isOnlyMarked(slot);
  }

  private static boolean allocates(CallSite site) {
    return site.isOperatorNew() || site.attributes().hasAllocationKind(AllocationKind.ALLOC);
  }

  private static boolean freesNothing(CallSite site) {
    return site.attributes().hasAllocationKind(AllocationKind.FREE)
        && site.argumentWith(AttributeKind.ALLOCPTR).orElse(null) instanceof SpecialConstant;
  }

  private CallSite site(Instruction call) {
    return sites.of((Call) call, refinements);
  }
}
