package dev.philab.alias;

import static java.util.Objects.requireNonNull;

import dev.philab.ir.Alloca;
import dev.philab.ir.Argument;
import dev.philab.ir.Attribute;
import dev.philab.ir.AttributeKind;
import dev.philab.ir.Call;
import dev.philab.ir.ConstantExpression;
import dev.philab.ir.Global;
import dev.philab.ir.GlobalAlias;
import dev.philab.ir.GlobalSymbol;
import dev.philab.ir.GlobalVariable;
import dev.philab.ir.Instruction;
import dev.philab.ir.IntConstant;
import dev.philab.ir.Opcode;
import dev.philab.ir.Phi;
import dev.philab.ir.PointerType;
import dev.philab.ir.Select;
import dev.philab.ir.Type;
import dev.philab.ir.Value;
import dev.philab.semantics.Access;
import dev.philab.semantics.Capture;
import dev.philab.semantics.Coroutines;
import dev.philab.semantics.FunctionAttributes;
import dev.philab.semantics.LibraryFunction;
import dev.philab.semantics.MemoryEffects;
import dev.philab.semantics.ValueAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What is known of the objects that pointers point into: their kind, size and constancy. */
final class MemoryObjects {
  static final long UNKNOWN_SIZE = -1;

  /** How many objects a pointer may be chosen from, if it is to be found constant. */
  private static final int MAX_CHOICES = 8;

  /** What a value is, as the {@linkplain PointerOrigin#object origin} of a pointer. */
  enum Kind {
    STACK_SLOT("a stack slot"),
    ALLOCATION("a new allocation"),
    NOALIAS_ARGUMENT("a noalias argument"),
    BYVAL_ARGUMENT("a byval copy"),
    GLOBAL("a global"),
    ARGUMENT("an argument"),
    /** Loaded, returned by a call or made from an integer: it leads only to what has escaped. */
    FOREIGN("a pointer from memory, a call or an integer"),
    UNKNOWN("a pointer of unknown origin");

    private final String description;

    Kind(String description) {
      this.description = description;
    }

    /** Whether it is an object that only this function knows of at first. */
    boolean isLocal() {
      return compareTo(GLOBAL) < 0;
    }

    /** Whether it is an object that is different from all other such objects. */
    boolean isIdentified() {
      return compareTo(GLOBAL) <= 0;
    }

    @Override
    public String toString() {
      return description;
    }
  }

  private final Facts facts;
  private final Memo<Value, Kind> kinds = new Memo<>();
  private final Memo<Value, Long> sizes = new Memo<>();
  private final Memo<Value, Optional<Reason>> constantChoices = new Memo<>();

  MemoryObjects(Facts facts) {
    this.facts = facts;
  }

  void forget() {
    kinds.clear();
    sizes.clear();
    constantChoices.clear();
  }

  Kind kind(Value object) {
    if (!(object instanceof Call)) {
      return classify(object); // That is sooner done than looked up.
    }
    Kind known = kinds.get(object);
    if (known == null) {
      known = classify(object);
      kinds.put(object, known);
    }
    return known;
  }

  private Kind classify(Value object) {
    if (object instanceof Argument argument) {
      if (argument.attributes().has(AttributeKind.BYVAL)) {
        return Kind.BYVAL_ARGUMENT;
      }
      return isNoAlias(argument) ? Kind.NOALIAS_ARGUMENT : Kind.ARGUMENT;
    }
    if (object instanceof GlobalSymbol symbol) {
      Global global = facts.module.global(symbol).orElse(null);
      return global == null || global instanceof GlobalAlias ? Kind.UNKNOWN : Kind.GLOBAL;
    }
    if (object instanceof ConstantExpression expression) {
      return expression.opcode() == Opcode.INTTOPTR ? Kind.FOREIGN : Kind.UNKNOWN;
    }
    if (!(object instanceof Instruction instruction)) {
      return Kind.UNKNOWN;
    }
    return switch (instruction.opcode()) {
      case ALLOCA -> Kind.STACK_SLOT;
      case LOAD, INTTOPTR, EXTRACTVALUE, EXTRACTELEMENT -> Kind.FOREIGN;
      case CALL, INVOKE, CALLBR -> classifyResult(facts.site((Call) instruction));
      default -> Kind.UNKNOWN;
    };
  }

  /** The promise ends when the caller has control again, which in a coroutine is at a suspend. */
  private boolean isNoAlias(Argument argument) {
    return argument.attributes().has(AttributeKind.NOALIAS)
        && !Coroutines.isCoroutine(facts.function);
  }

  private static Kind classifyResult(CallSite site) {
    if (site.returnsNewObject()) {
      return Kind.ALLOCATION;
    }
    for (int i = 0; i < site.call().argumentCount(); i++) {
      Capture capture = site.captureOf(i);
      if (capture.inResult() && !capture.isWritableElsewhere()) {
        return Kind.UNKNOWN; // It may hand back a pointer that has not escaped.
      }
    }
    return site.passedThrough().isPresent() ? Kind.UNKNOWN : Kind.FOREIGN;
  }

  /** Whether it is the null pointer, in a place where nothing can be at that address. */
  boolean isNothing(Value object) {
    return Pointers.isNull(object) && !mayBeAtNull(object.type());
  }

  private boolean mayBeAtNull(Type pointer) {
    return !pointer.equals(PointerType.PTR)
        || FunctionAttributes.isNullPointerValid(facts.function);
  }

  /** The size in bytes, or {@link #UNKNOWN_SIZE}. */
  long size(Value object) {
    Long known = sizes.get(object);
    if (known == null) {
      known = measure(object);
      sizes.put(object, known);
    }
    return known;
  }

  /** The size rounded up to the alignment, since a wide aligned load may read that far. */
  long paddedSize(Value object) {
    long size = size(object);
    long alignment = 1;
    if (object instanceof Alloca slot) {
      alignment = slot.alignment();
    } else if (size > 0) {
      GlobalVariable variable = variable(object);
      alignment = variable == null ? 1 : variable.properties().alignment();
    }
    return size <= 0 || alignment <= 1 ? size : (size + alignment - 1) / alignment * alignment;
  }

  private long measure(Value object) {
    if (object instanceof Alloca slot) {
      return times(sizeOf(slot.allocatedType()), count(slot.count()));
    }
    if (object instanceof Argument argument) {
      return sizeOf(
          argument.attributes().get(AttributeKind.BYVAL).map(Attribute::type).orElse(null));
    }
    if (object instanceof Call call && kind(call) == Kind.ALLOCATION) {
      return allocatedSize(facts.site(call));
    }
    GlobalVariable variable = variable(object);
    return variable != null && facts.module.hasDefinitiveInitializer(variable)
        ? sizeOf(variable.valueType())
        : UNKNOWN_SIZE;
  }

  /** {@code allocsize(0, 1)} means the product of the first two arguments. */
  private static long allocatedSize(CallSite site) {
    Call call = site.call();
    List<Integer> factors =
        site.has(AttributeKind.ALLOCSIZE)
            ? site.attributes().sizeFactors()
            : site.library().map(LibraryFunction::sizeFactors).orElse(List.of());
    long size = factors.isEmpty() ? UNKNOWN_SIZE : 1;
    for (int index : factors) {
      boolean exists = index < call.argumentCount();
      size = times(size, exists ? count(call.argument(index)) : UNKNOWN_SIZE);
    }
    return size;
  }

  /** How many bytes from a pointer on are certain to be inside its object. */
  long leastSizeAt(Value pointer) {
    if (pointer instanceof Argument argument) {
      return argument.attributes().has(AttributeKind.DEREFERENCEABLE)
          ? ValueAttributes.of(argument.attributes()).dereferenceable()
          : 0;
    }
    return pointer instanceof Call call
            && facts.site(call).attributes().resultHas(AttributeKind.DEREFERENCEABLE)
        ? facts.site(call).attributes().result().dereferenceable()
        : 0;
  }

  private long sizeOf(@Nullable Type type) {
    boolean known = type != null && facts.layout.isKnown() && facts.layout.hasFixedSize(type);
    return known
        ? Math.max(UNKNOWN_SIZE, facts.layout.allocSize(requireNonNull(type)))
        : UNKNOWN_SIZE;
  }

  /** A constant number of bytes or elements, or {@link #UNKNOWN_SIZE}. */
  static long count(Value value) {
    return value instanceof IntConstant number && number.unsigned().bitLength() < Long.SIZE - 1
        ? number.unsigned().longValue()
        : UNKNOWN_SIZE;
  }

  private static long times(long a, long b) {
    return a < 0 || b < 0 || Math.multiplyHigh(a, b) != 0 || a * b < 0 ? UNKNOWN_SIZE : a * b;
  }

  private @Nullable GlobalVariable variable(Value object) {
    return object instanceof GlobalSymbol ? facts.module.variable(object).orElse(null) : null;
  }

  /** Why nothing writes what a pointer points to while the function runs, if that is so. */
  Optional<Reason> whyConstant(Value pointer) {
    Value first = facts.origin(pointer).object();
    if (!(first instanceof Phi || first instanceof Select)) {
      return whyObjectIsConstant(first);
    }
    Optional<Reason> known = constantChoices.get(first);
    if (known == null) {
      known = whyChoicesAreConstant(first);
      constantChoices.put(first, known);
    }
    return known;
  }

  private Optional<Reason> whyChoicesAreConstant(Value first) {
    List<Value> seen = new ArrayList<>(2);
    List<Value> choices = new ArrayList<>(4);
    choices.add(first);
    for (int step = 0; step < MAX_CHOICES && !choices.isEmpty(); step++) {
      Value object = facts.origin(choices.remove(choices.size() - 1)).object();
      if (seen.contains(object)) {
        continue;
      }
      seen.add(object);
      if (object instanceof Select select) {
        choices.addAll(List.of(select.ifTrue(), select.ifFalse()));
      } else if (object instanceof Phi phi && phi.incomingCount() <= MAX_CHOICES) {
        for (int i = 0; i < phi.incomingCount(); i++) {
          choices.add(phi.incomingValue(i));
        }
      } else if (whyObjectIsConstant(object).isEmpty()) {
        return Optional.empty();
      }
    }
    return choices.isEmpty()
        ? Optional.of(Reason.of("all that %s can point to is constant", first))
        : Optional.empty();
  }

  private Optional<Reason> whyObjectIsConstant(Value object) {
    if (object instanceof Argument argument
        && isNoAlias(argument)
        && !MemoryEffects.of(argument.attributes()).allows(Access.WRITE)) {
      return Optional.of(Reason.of("%s is noalias and readonly", object));
    }
    GlobalVariable variable = variable(object);
    return variable != null && variable.isConstant()
        ? Optional.of(Reason.of("%s is a constant", object))
        : Optional.empty();
  }
}
