package dev.philab.alias;

import static dev.philab.alias.Reason.because;

import dev.philab.ir.Alloca;
import dev.philab.ir.Argument;
import dev.philab.ir.AttributeKind;
import dev.philab.ir.AttributeSet;
import dev.philab.ir.BinaryOperation;
import dev.philab.ir.Call;
import dev.philab.ir.DataLayout;
import dev.philab.ir.GlobalVariable;
import dev.philab.ir.Instruction;
import dev.philab.ir.IntConstant;
import dev.philab.ir.Linkage;
import dev.philab.ir.Load;
import dev.philab.ir.Type;
import dev.philab.ir.Value;
import dev.philab.semantics.SpeculativeExecution;
import dev.philab.semantics.SpeculativeExecution.Hazard;
import dev.philab.semantics.ValueAttributes;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Whether an instruction can be run where the program would not have run it. Its result may then be
 * poison, which nobody looks at, but it must have no effect and no undefined behaviour.
 *
 * <p>The place matters only in that memory may have been freed by then; a branch that guards it
 * proves nothing. Metadata is ignored: whoever moves the instruction must drop what no longer
 * holds.
 */
public final class Speculation {
  /** An argument with one of these is in memory that the caller keeps for the whole call. */
  private static final List<AttributeKind> OUTLIVES_CALL =
      List.of(
          AttributeKind.BYVAL,
          AttributeKind.BYREF,
          AttributeKind.SRET,
          AttributeKind.INALLOCA,
          AttributeKind.PREALLOCATED);

  private static final List<AttributeKind> SANITIZERS =
      List.of(
          AttributeKind.SANITIZE_ADDRESS,
          AttributeKind.SANITIZE_HWADDRESS,
          AttributeKind.SANITIZE_THREAD,
          AttributeKind.SANITIZE_MEMTAG);

  private final AliasAnalysis aliases;
  private final Effects effects;

  /** For the function of this analysis. */
  public Speculation(AliasAnalysis aliases) {
    this.aliases = aliases;
    this.effects = new Effects(aliases.facts().sites, Set.of());
  }

  /**
   * What could go wrong if the instruction ran just before {@code place}, on every path to there.
   */
  public Optional<Reason> whyUnsafe(Instruction instruction, Instruction place) {
    if (effects.hasSideEffects(instruction)) {
      return because("it has side effects");
    }
    return SpeculativeExecution.hazardOf(instruction, aliases.module())
        .flatMap(hazard -> explain(hazard, instruction, place));
  }

  private Optional<Reason> explain(Hazard hazard, Instruction instruction, Instruction place) {
    return switch (hazard) {
      case LOAD -> {
        Load load = (Load) instruction;
        yield whyUnreadable(load.address(), load.type(), load.alignment(), place);
      }
      case SIDE_EFFECTS -> because("it has side effects");
      case CONTROL_FLOW -> because("it is part of the control flow");
      case DEPENDS_ON_PLACE -> because("its value depends on when it runs");
      case ZERO_DIVISOR ->
          because("the divisor %s may be zero", ((BinaryOperation) instruction).right());
      case DIVISION_OVERFLOW -> because("a division by -1 may overflow");
      case CALLEE_NOT_SPECULATABLE ->
          because("%s is not speculatable", aliases.facts().site((Call) instruction).calleeName());
      case UB_IMPLYING_ATTRIBUTE ->
          because(
              "its attribute %s may not hold elsewhere",
              SpeculativeExecution.ubImplyingAttribute((Call) instruction, aliases.module())
                  .orElseThrow());
    };
  }

  /**
   * Why a load of this type might fail just before {@code place}.
   *
   * @param alignment in bytes; 0 if it is left to the data layout
   */
  public Optional<Reason> whyUnreadable(
      Value pointer, Type type, long alignment, Instruction place) {
    Facts facts = aliases.facts();
    if (!facts.layout.isKnown()) {
      return because("%s", facts.layout.whyUnknown().orElseThrow());
    }
    if (SANITIZERS.stream().anyMatch(facts.function.header().attributes().function()::has)) {
      return because("a sanitizer would report a load that the program does not make");
    }
    Value object = pointer;
    for (int step = 0; step < Pointers.MAX_STEPS; step++) {
      Pointers.Indexing indexing = Pointers.indexing(object);
      if (indexing == null || !onlyAdvances(indexing)) {
        break;
      }
      object = indexing.base();
    }
    Address address = facts.address(pointer);
    Extent extent = Extent.of(type, facts.layout);
    BigInteger start = address.offset().constant();
    if (!address.base().equals(object)
        || !extent.isExact()
        || start.signum() < 0
        || start.compareTo(BigInteger.valueOf(size(object) - extent.bytes())) > 0
        || size(object) <= 0) {
      return because("%s is not known to be dereferenceable", pointer);
    }
    long needed = alignment == 0 ? facts.layout.alignment(type) : alignment;
    return alignment(object) < needed || start.longValue() % needed != 0
        ? because("%s is not known to be aligned to %s bytes", pointer, needed)
        : whyFreed(object, place);
  }

  /** {@code dereferenceable} holds when the function is entered, and until something is freed. */
  private Optional<Reason> whyFreed(Value object, Instruction place) {
    AttributeSet own = aliases.function().header().attributes().function();
    if (!(object instanceof Argument argument)
        || OUTLIVES_CALL.stream().anyMatch(argument.attributes()::has)
        || (own.has(AttributeKind.NOFREE) && own.has(AttributeKind.NOSYNC))) {
      return Optional.empty();
    }
    return aliases
        .facts()
        .frees()
        .before(place)
        .map(
            free ->
                Reason.of(
                    "%s is dereferenceable on entry, but %s may have freed it or let another thread do so",
                    object, free));
  }

  /** Steps that go out of the object and come back may be poison, though their sum is harmless. */
  private static boolean onlyAdvances(Pointers.Indexing indexing) {
    return indexing.indices().stream()
        .allMatch(
            index ->
                index instanceof IntConstant number
                    && number.value().signum() >= 0
                    && number.value().bitLength() < Integer.SIZE);
  }

  /** How many bytes are there when the function begins. An allocation may be null. */
  private long size(Value object) {
    Facts facts = aliases.facts();
    if (object instanceof Argument) {
      return Math.max(facts.objects.size(object), facts.objects.leastSizeAt(object));
    }
    if (object instanceof Alloca slot) {
      // A slot that is made later may be gone again after llvm.stackrestore.
      return slot.block().isEntry() ? facts.objects.size(slot) : 0;
    }
    return facts
        .module
        .variable(object)
        .filter(variable -> variable.properties().linkage() != Linkage.EXTERN_WEAK)
        .map(variable -> Extent.of(variable.valueType(), facts.layout).bytes())
        .orElse(0L);
  }

  private long alignment(Value object) {
    DataLayout layout = aliases.module().dataLayout();
    if (object instanceof Argument argument) {
      return ValueAttributes.of(argument.attributes()).alignment();
    }
    if (object instanceof Alloca slot) {
      return slot.alignment() == 0 ? layout.alignment(slot.allocatedType()) : slot.alignment();
    }
    GlobalVariable variable = aliases.module().variable(object).orElseThrow();
    long written = variable.properties().alignment();
    return written == 0 ? layout.alignment(variable.valueType()) : written;
  }
}
