package dev.philab.proof.encoding;

import dev.philab.ir.Alloca;
import dev.philab.ir.Argument;
import dev.philab.ir.ArrayType;
import dev.philab.ir.AttributeKind;
import dev.philab.ir.Call;
import dev.philab.ir.Compare;
import dev.philab.ir.Constant;
import dev.philab.ir.GetElementPtr;
import dev.philab.ir.GlobalSymbol;
import dev.philab.ir.Instruction;
import dev.philab.ir.IntConstant;
import dev.philab.ir.IntType;
import dev.philab.ir.Intrinsic;
import dev.philab.ir.IrModule;
import dev.philab.ir.Load;
import dev.philab.ir.MemoryInstruction;
import dev.philab.ir.PointerType;
import dev.philab.ir.SpecialConstant;
import dev.philab.ir.Store;
import dev.philab.ir.StructType;
import dev.philab.ir.Type;
import dev.philab.ir.Value;
import dev.philab.semantics.FunctionAttributes;
import dev.philab.support.Interrupts;
import java.math.BigInteger;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Which stack slots and arguments each pointer of a function may be derived from, and which of them
 * escape. It follows pointers through the slots that {@code mem2reg} could promote, so that its
 * answers are the same before and after that pass.
 */
final class Origins {
  /** An origin that is no value of the function. */
  enum Mark {
    GLOBAL,
    /** Memory, a call or an integer, which may give any pointer that has escaped. */
    FOREIGN,
    /** The pointer may have moved from the start of its object. */
    MOVED
  }

  private final IrModule module;
  private final List<Instruction> instructions;
  private final Set<Alloca> slots;
  private final Set<Alloca> marked;
  private final boolean hasOtherAlloca;
  private final boolean isNullValid;
  private final Map<Alloca, Type> registers = new LinkedHashMap<>();
  private final Map<Value, Set<Object>> origins = new HashMap<>();
  private final Map<Alloca, Set<Object>> held = new HashMap<>();
  private final Set<Object> escaped = new HashSet<>();
  private final Set<Object> passed = new HashSet<>();

  /**
   * Takes the slots, and those of them that have lifetime markers. Those may overlap, so a
   * comparison of their addresses depends on the markers, and counts as an escape.
   */
  Origins(IrModule module, List<Instruction> instructions, Set<Alloca> slots, Set<Alloca> marked) {
    this.slots = slots;
    isNullValid = FunctionAttributes.isNullPointerValid(instructions.get(0).function());
    this.marked = marked;
    hasOtherAlloca =
        instructions.stream().anyMatch(each -> each instanceof Alloca && !isSlot(each));
    this.module = module;
    this.instructions = instructions;
    // Each register that is found may reveal where more pointers go.
    do {
      origins.clear();
      held.clear();
      propagate();
    } while (findRegisters());
  }

  /** Each is an {@link Alloca}, an {@link Argument} or a {@link Mark}. */
  Set<Object> of(Value value) {
    if (isSlot(value) || value instanceof Argument) {
      return mayHoldPointer(value.type()) ? Set.of(value) : Set.of();
    } else if (value instanceof Constant) {
      boolean isNothing =
          (value instanceof SpecialConstant && !isNullValid) || !mayHoldPointer(value.type());
      return isNothing
          ? Set.of()
          : Set.of(value instanceof GlobalSymbol ? Mark.GLOBAL : Mark.FOREIGN);
    }
    return origins.getOrDefault(value, Set.of());
  }

  /** The slots that are only ever loaded and stored whole, each with the type of those accesses. */
  Map<Alloca, Type> registers() {
    return registers;
  }

  Optional<Alloca> registerAt(Value pointer) {
    Set<Object> all = of(pointer);
    return all.size() == 1
            && all.iterator().next() instanceof Alloca slot
            && registers.containsKey(slot)
        ? Optional.of(slot)
        : Optional.empty();
  }

  boolean mayBeFrom(Value pointer, Value root) {
    return of(pointer).contains(root) || (escapes(root) && of(pointer).contains(Mark.FOREIGN));
  }

  /** Any other alloca is taken for a call that allocates. */
  boolean isSlot(Value value) {
    return value instanceof Alloca slot && slots.contains(slot);
  }

  boolean escapes(Value root) {
    return escaped.contains(root);
  }

  /** Whether a callee may reach one of the function's slots. */
  boolean showsSlot() {
    return hasOtherAlloca
        || Stream.concat(escaped.stream(), passed.stream())
            .anyMatch(
                root ->
                    root instanceof Alloca
                        || (root instanceof Argument copy
                            && copy.attributes().has(AttributeKind.BYVAL)));
  }

  private static boolean mayHoldPointer(Type type) {
    return type.scalar() instanceof PointerType
        || type instanceof StructType
        || type instanceof ArrayType;
  }

  private void propagate() {
    boolean hasGrown = true;
    while (hasGrown) {
      hasGrown = false;
      for (Instruction each : instructions) {
        Interrupts.poll();
        if (each instanceof Store store) {
          for (Object origin : List.copyOf(of(store.address()))) {
            if (origin instanceof Alloca slot && registers.containsKey(slot)) {
              hasGrown |=
                  held.computeIfAbsent(slot, unused -> new LinkedHashSet<>())
                      .addAll(of(store.value()));
            }
          }
        } else if (mayHoldPointer(each.type()) && !isSlot(each)) {
          hasGrown |=
              origins.computeIfAbsent(each, unused -> new LinkedHashSet<>()).addAll(derived(each));
        }
      }
    }
  }

  private Set<Object> derived(Instruction instruction) {
    Set<Object> all = new LinkedHashSet<>();
    if (instruction instanceof Load load) {
      for (Object origin : of(load.address())) {
        boolean isRegister = origin instanceof Alloca slot && registers.containsKey(slot);
        all.addAll(isRegister ? held.getOrDefault(origin, Set.of()) : Set.of(Mark.FOREIGN));
      }
    } else if (forwardsPointers(instruction)) {
      instruction.operands().forEach(operand -> all.addAll(of(operand)));
      if (instruction instanceof Call
          || (instruction instanceof GetElementPtr step && !step.hasZeroIndices())) {
        all.add(Mark.MOVED);
      }
    } else {
      all.add(Mark.FOREIGN);
    }
    return all;
  }

  private static boolean forwardsPointers(Instruction instruction) {
    return switch (instruction.opcode()) {
      case GETELEMENTPTR,
          PHI,
          SELECT,
          BITCAST,
          EXTRACTELEMENT,
          INSERTELEMENT,
          SHUFFLEVECTOR,
          EXTRACTVALUE,
          INSERTVALUE ->
          true;
      case CALL -> ((Call) instruction).calls(Intrinsic.PTRMASK);
      default -> false;
    };
  }

  /** Notes how each pointer is used, and tells whether that shows a new register. */
  private boolean findRegisters() {
    escaped.clear();
    passed.clear();
    Map<Object, Type> accessed = new HashMap<>();
    Map<Object, List<String>> tagged = new HashMap<>();
    Set<Object> irregular = new HashSet<>();
    for (Instruction each : instructions) {
      for (int i = 0; i < each.operandCount(); i++) {
        Set<Object> roots = of(each.operand(i));
        if (each instanceof MemoryInstruction access && isPlain(access) && isAddress(access, i)) {
          for (Object root : roots) {
            Type before = accessed.put(root, access.accessType());
            if (roots.size() > 1
                || (before != null && !before.equals(access.accessType()))
                || !fits(root, access)
                || mayConflict(root, access, tagged)) {
              irregular.add(root);
            }
          }
        } else if (each instanceof Call call && !forwardsPointers(call)) {
          noteCall(call, i, roots, irregular);
        } else if (!roots.isEmpty() && !staysLocal(each, roots)) {
          escaped.addAll(roots);
        }
      }
    }
    int before = registers.size();
    for (Instruction each : instructions) {
      if (each instanceof Alloca slot
          && isSlot(slot)
          && !escaped.contains(slot)
          && !irregular.contains(slot)) {
        registers.putIfAbsent(slot, accessed.getOrDefault(slot, IntType.I8));
      }
    }
    return registers.size() > before;
  }

  /**
   * The metadata of a slot's accesses needs no check only if it is one {@code !tbaa} tag, or none.
   */
  private boolean mayConflict(
      Object root, MemoryInstruction access, Map<Object, List<String>> tagged) {
    List<String> promises = MetadataPromises.of(access, module);
    return !promises.isEmpty()
        && (!promises.stream().allMatch(each -> each.startsWith("!tbaa "))
            || !tagged.computeIfAbsent(root, unused -> promises).equals(promises));
  }

  private void noteCall(Call call, int operand, Set<Object> roots, Set<Object> irregular) {
    if (roots.isEmpty() || call.isLifetimeMarker() || call.calls(Intrinsic.ASSUME)) {
      return;
    }
    irregular.addAll(roots);
    if (operand >= call.argumentCount() || !CallEffects.of(call, module).keepsNoCopy(operand)) {
      escaped.addAll(roots);
    } else if (!call.callsIntrinsic()) {
      passed.addAll(roots);
    }
  }

  private boolean staysLocal(Instruction user, Set<Object> roots) {
    return forwardsPointers(user)
        || (user instanceof Compare && Collections.disjoint(roots, marked))
        || (user instanceof Store store && registerAt(store.address()).isPresent());
  }

  static boolean isPlain(MemoryInstruction access) {
    return (access instanceof Load || access instanceof Store)
        && !access.isVolatile()
        && !access.atomicity().isAtomic();
  }

  private static boolean isAddress(MemoryInstruction access, int operand) {
    return operand == access.operandCount() - 1;
  }

  private boolean fits(Object root, MemoryInstruction access) {
    return root instanceof Alloca slot
        && access.accessType().equals(slot.allocatedType())
        && slot.count() instanceof IntConstant count
        && count.unsigned().equals(BigInteger.ONE);
  }
}
