package dev.philab.interp;

import static dev.philab.interp.Operation.effect;

import dev.philab.interp.Allocation.Kind;
import dev.philab.interp.Allocation.State;
import dev.philab.interp.Datum.Members;
import dev.philab.interp.Datum.Pointer;
import dev.philab.interp.Datum.Poison;
import dev.philab.interp.Datum.Word;
import dev.philab.ir.Call;
import dev.philab.ir.FloatType;
import dev.philab.ir.FunctionType;
import dev.philab.ir.IntType;
import dev.philab.ir.Intrinsic;
import dev.philab.ir.Opcode;
import dev.philab.ir.PointerType;
import dev.philab.ir.StructType;
import dev.philab.ir.Type;
import dev.philab.ir.Value;
import dev.philab.ir.VectorType;
import dev.philab.semantics.Access;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** Finds what an {@code llvm.*} function does. One that is not known here is refused. */
final class Intrinsics {
  private static final Set<Intrinsic> WITHOUT_EFFECT =
      EnumSet.of(
          Intrinsic.DONOTHING,
          Intrinsic.SIDEEFFECT,
          Intrinsic.PREFETCH,
          Intrinsic.VA_END,
          Intrinsic.FAKE_USE,
          Intrinsic.VAR_ANNOTATION,
          Intrinsic.PSEUDOPROBE,
          Intrinsic.EXPERIMENTAL_NOALIAS_SCOPE_DECL);

  private static final Set<Intrinsic> IDENTITIES =
      EnumSet.of(
          Intrinsic.EXPECT,
          Intrinsic.EXPECT_WITH_PROBABILITY,
          Intrinsic.SSA_COPY,
          Intrinsic.ANNOTATION,
          Intrinsic.PTR_ANNOTATION,
          Intrinsic.THREADLOCAL_ADDRESS,
          Intrinsic.LAUNDER_INVARIANT_GROUP,
          Intrinsic.STRIP_INVARIANT_GROUP,
          Intrinsic.ARITHMETIC_FENCE);

  private static final String OPTIMISED = "the answer depends on how far the code is optimised";

  private final Machine machine;
  private final Memory memory;

  Intrinsics(Machine machine) {
    this.machine = machine;
    this.memory = machine.memory();
  }

  Operation prepare(Call call) {
    if (call.calls(Intrinsic.EH_TYPEID_FOR) && Signatures.of(call).equals("i:p")) {
      return x -> Bits.of(Unwinding.typeId(call.argument(0).reference()), Integer.SIZE);
    }
    return call.intrinsic()
        .filter(intrinsic -> fits(intrinsic, call))
        .flatMap(intrinsic -> special(intrinsic, call).or(() -> arithmetic(intrinsic, call)))
        .orElseThrow(() -> Halt.unsupported("the intrinsic @" + call.calleeName()));
  }

  /** What an arithmetic intrinsic computes from a call's arguments, if their types fit. */
  Optional<Operation> arithmetic(Intrinsic intrinsic, Call call) {
    return fits(intrinsic, call)
        ? reduction(intrinsic, call).or(() -> lanewise(intrinsic, call))
        : Optional.empty();
  }

  /** Old C calls a function without a prototype as a variadic one, so the arguments count too. */
  private static boolean fits(Intrinsic intrinsic, Call call) {
    FunctionType given =
        new FunctionType(call.type(), call.arguments().stream().map(Value::type).toList(), false);
    return intrinsic.signatures().stream()
        .anyMatch(
            signature -> signature.matches(given) || signature.matches(call.signature().type()));
  }

  private Optional<Operation> special(Intrinsic intrinsic, Call call) {
    if (WITHOUT_EFFECT.contains(intrinsic)) {
      return Optional.of(x -> Members.NONE);
    }
    if (IDENTITIES.contains(intrinsic)) {
      return Optional.of(x -> x[0]);
    }
    // Old IR has one more argument for the alignment of a copy, and for the size of a lifetime.
    return Optional.ofNullable(
        switch (intrinsic) {
          case MEMCPY, MEMCPY_INLINE -> transfer(call, x -> memory.copy(x[0], x[1], length(x[2])));
          case MEMMOVE -> transfer(call, x -> memory.move(x[0], x[1], length(x[2])));
          case MEMSET, MEMSET_INLINE -> transfer(call, x -> memory.fill(x[0], x[1], length(x[2])));
          case LIFETIME_START ->
              effect(x -> slot(x[x.length - 1]).ifPresent(memory::startLifetime));
          case LIFETIME_END -> effect(x -> slot(x[x.length - 1]).ifPresent(memory::endLifetime));
          case VA_START -> effect(x -> new VariableArguments(machine).start(x[0]));
          case VA_COPY -> effect(x -> new VariableArguments(machine).copy(x[0], x[1]));
          case ASSUME -> new Assumption(machine, call);
          case INVARIANT_START -> x -> setInvariant(x[1], true);
          case INVARIANT_END -> effect(x -> setInvariant(x[2], false));
          // The token is the number of slots in the frame, plus one so that it is not null.
          case STACKSAVE -> x -> new Pointer(machine.frame().slots.size() + 1L, null);
          case STACKRESTORE -> effect(x -> restoreStack(x[0]));
          case PTRMASK -> call.type() instanceof PointerType ? x -> mask(x[0], x[1]) : null;
          case IS_CONSTANT ->
              x -> machine.site().chooseAmong(OPTIMISED, List.of(Word.ZERO, Word.ONE));
          case OBJECTSIZE ->
              x -> objectSize(x[0], x[1].equals(Word.ONE) ? 0 : -1, width(call.type()));
          case TRAP, DEBUGTRAP, UBSANTRAP ->
              x -> {
                throw new Halt(new Outcome.Aborted("@" + intrinsic));
              };
          default -> null;
        });
  }

  private static long length(Datum value) {
    return Bits.count(value.defined("the length"));
  }

  private static Optional<Allocation> slot(Datum address) {
    return address instanceof Pointer pointer && pointer.offset() == 0
        ? Optional.ofNullable(pointer.object())
            .filter(object -> object.kind() == Kind.STACK && object.state() != State.FREED)
        : Optional.empty();
  }

  /** A copy or a fill, whose last argument says whether it is volatile. */
  private Operation transfer(Call call, Consumer<Datum[]> action) {
    return effect(
        x -> {
          action.accept(x);
          if (x[x.length - 1].equals(Word.ONE)) {
            Synchronization watcher = machine.environment().synchronization();
            if (call.argument(1).type() instanceof PointerType) {
              watcher.volatileRange(x[1], length(x[2]), Access.READ);
            }
            watcher.volatileRange(x[0], length(x[2]), Access.WRITE);
          }
        });
  }

  private Datum setInvariant(Datum address, boolean isInvariant) {
    if (address instanceof Pointer pointer && pointer.object() != null) {
      Allocation object = pointer.object();
      memory.rules().audit().ifPresent(audit -> audit.setInvariant(object, isInvariant));
    }
    return Pointer.NULL;
  }

  private void restoreStack(Datum token) {
    long count = Bits.count(token.defined("the saved stack")) - 1;
    if (count < 0 || count > machine.frame().slots.size()) {
      throw Halt.undefined("the stack is restored to a state that was not saved");
    }
    machine.frame().releaseSlots(memory, (int) count);
  }

  private Datum mask(Datum address, Datum mask) {
    if (address instanceof Pointer pointer && mask instanceof Word word) {
      machine.site().seeAddress();
      return pointer.at(pointer.address() & word.bits());
    } else if (address instanceof Poison || mask instanceof Poison) {
      return address instanceof Poison ? address : mask;
    }
    throw Halt.unsupported("@llvm.ptrmask on undef");
  }

  /** That the size is not known, or the size, or a bound on it that cannot be listed. */
  private Datum objectSize(Datum address, long unknown, int width) {
    machine.site().choose(OPTIMISED);
    List<Long> options = new ArrayList<>(List.of(unknown));
    if (address instanceof Pointer pointer && pointer.object() != null) {
      options.add(
          pointer.object().reaches(pointer.address())
              ? pointer.object().size() - pointer.offset()
              : 0);
    }
    return Bits.of(machine.site().chooseAmong(OPTIMISED, options), width);
  }

  private Optional<Operation> lanewise(Intrinsic intrinsic, Call call) {
    if (call.argumentCount() == 0) {
      return Optional.empty();
    }
    Type operand = call.argument(0).type();
    if (!(call.type() instanceof StructType)) {
      return scalar(intrinsic, call, operand.scalar(), call.type().scalar())
          .map(lane -> Shapes.lanewise(call.type(), lane));
    }
    // A vector of pairs becomes a pair of vectors.
    return scalar(intrinsic, call, operand.scalar(), call.type())
        .map(lane -> Shapes.lanewise(operand, lane))
        .map(pairs -> operand instanceof VectorType ? x -> unzip(pairs.apply(x).members()) : pairs);
  }

  private static Datum unzip(List<Datum> pairs) {
    return Shapes.build(
        2, half -> Shapes.build(pairs.size(), i -> pairs.get(i).members().get(half)));
  }

  private Optional<Operation> scalar(Intrinsic intrinsic, Call call, Type operand, Type result) {
    if (operand instanceof IntType integer) {
      return new IntegerIntrinsics(machine.site(), integer.bits()).find(intrinsic, result);
    } else if (operand instanceof FloatType format) {
      FloatIntrinsics floats = new FloatIntrinsics(machine.site());
      if (result instanceof IntType integer) {
        return floats.toInteger(intrinsic, format, integer.bits());
      }
      if (intrinsic == Intrinsic.MODF) {
        return Optional.of(x -> floats.modf(call.flags(), format, x[0]));
      } else if (intrinsic == Intrinsic.FREXP) {
        int width = width(Shapes.member(result, 1).scalar());
        return Optional.of(x -> floats.frexp(call.flags(), format, x[0], width));
      }
      if (call.argumentCount() == 2
          && call.argument(1).type().scalar() instanceof IntType exponent
          && result.equals(format)) {
        return floats.withExponent(intrinsic, call.flags(), format, exponent.bits());
      }
      return result.equals(format)
          ? floats.find(intrinsic, call.flags(), format)
          : Optional.empty();
    }
    return Optional.empty();
  }

  /** Folds the lanes from the first to the last, after the start value if there is one. */
  private Optional<Operation> reduction(Intrinsic intrinsic, Call call) {
    Type type = call.type();
    Optional<Operation> combine =
        switch (intrinsic) {
          case VECTOR_REDUCE_ADD -> binary(Opcode.ADD, call);
          case VECTOR_REDUCE_MUL -> binary(Opcode.MUL, call);
          case VECTOR_REDUCE_AND -> binary(Opcode.AND, call);
          case VECTOR_REDUCE_OR -> binary(Opcode.OR, call);
          case VECTOR_REDUCE_XOR -> binary(Opcode.XOR, call);
          case VECTOR_REDUCE_FADD -> binary(Opcode.FADD, call);
          case VECTOR_REDUCE_FMUL -> binary(Opcode.FMUL, call);
          case VECTOR_REDUCE_SMAX -> scalar(Intrinsic.SMAX, call, type, type);
          case VECTOR_REDUCE_SMIN -> scalar(Intrinsic.SMIN, call, type, type);
          case VECTOR_REDUCE_UMAX -> scalar(Intrinsic.UMAX, call, type, type);
          case VECTOR_REDUCE_UMIN -> scalar(Intrinsic.UMIN, call, type, type);
          case VECTOR_REDUCE_FMAX -> scalar(Intrinsic.MAXNUM, call, type, type);
          case VECTOR_REDUCE_FMIN -> scalar(Intrinsic.MINNUM, call, type, type);
          case VECTOR_REDUCE_FMAXIMUM -> scalar(Intrinsic.MAXIMUM, call, type, type);
          case VECTOR_REDUCE_FMINIMUM -> scalar(Intrinsic.MINIMUM, call, type, type);
          default -> Optional.empty();
        };
    return combine.map(
        step ->
            x ->
                Arrays.stream(x)
                    .flatMap(v -> v.members().stream())
                    .reduce(step::apply)
                    .orElseThrow());
  }

  private Optional<Operation> binary(Opcode opcode, Call call) {
    return Optional.of(machine.operations().binary(opcode, call.flags(), call.type()));
  }

  private int width(Type type) {
    return Shapes.width(memory.layout(), type);
  }
}
