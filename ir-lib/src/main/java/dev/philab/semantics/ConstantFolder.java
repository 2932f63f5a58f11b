package dev.philab.semantics;

import dev.philab.ir.AggregateConstant;
import dev.philab.ir.AggregateOperation;
import dev.philab.ir.ArrayType;
import dev.philab.ir.AttributeKind;
import dev.philab.ir.Call;
import dev.philab.ir.Constant;
import dev.philab.ir.ConstantExpression;
import dev.philab.ir.DataLayout;
import dev.philab.ir.FloatConstant;
import dev.philab.ir.FloatType;
import dev.philab.ir.GetElementPtr;
import dev.philab.ir.GlobalSymbol;
import dev.philab.ir.Instruction;
import dev.philab.ir.IntConstant;
import dev.philab.ir.IntType;
import dev.philab.ir.Intrinsic;
import dev.philab.ir.IrModule;
import dev.philab.ir.Load;
import dev.philab.ir.Opcode;
import dev.philab.ir.PointerType;
import dev.philab.ir.SimpleType;
import dev.philab.ir.SpecialConstant;
import dev.philab.ir.SplatConstant;
import dev.philab.ir.StringConstant;
import dev.philab.ir.StructType;
import dev.philab.ir.TargetType;
import dev.philab.ir.Type;
import dev.philab.ir.Value;
import dev.philab.ir.VectorType;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Computes an instruction whose operands are constants, as LLVM's {@code ConstantFoldInstruction}
 * does. It shares no arithmetic with the interpreter but {@link FloatRounding}, so that each checks
 * the other.
 *
 * <p>It folds arithmetic, comparisons, casts, selects, vector and aggregate operations, the
 * arithmetic intrinsics, addresses in globals and loads from constant ones. It leaves alone {@code
 * undef}, arithmetic on addresses and on floats of more than 64 bits, and undefined behaviour such
 * as a division by zero. Where LLVM allows several results, as for the sign of a NaN, it picks one.
 */
public final class ConstantFolder {
  /** A value is folded member by member, so a large one costs more than it saves. */
  private static final int MAX_BYTES = 1024;

  private final IrModule module;
  private final DataLayout layout;

  /** For instructions of this module. */
  public ConstantFolder(IrModule module) {
    this.module = module;
    this.layout = module.dataLayout();
  }

  /** The result of an instruction whose operands are constants, if it can be folded. */
  public Optional<Constant> fold(Instruction instruction) {
    return fold(instruction, instruction.operands());
  }

  /** The result that an instruction would have with these in the place of its operands. */
  public Optional<Constant> fold(Instruction instruction, List<? extends Value> operands) {
    // Nearly every instruction is turned away by its first operand.
    if (operands.isEmpty()
        || !(operands.get(0) instanceof Constant)
        || !isSmall(instruction.type())
        || instruction.type() == SimpleType.X86_AMX) {
      return Optional.empty();
    } else if (instruction instanceof Load load) {
      return load.isUnordered()
          ? new ConstantLoads(module).read(operands.get(0), load.type())
          : Optional.empty();
    } else if (instruction instanceof GetElementPtr address) {
      return addressInGlobal(address, operands);
    }
    int count = instruction instanceof Call call ? call.argumentCount() : operands.size();
    for (int i = 0; i < count; i++) {
      if (!isNumeric(operands.get(i))) {
        return Optional.empty();
      }
    }
    if (count == 0 || hasOwnFloatRules(instruction)) {
      return Optional.empty();
    }
    List<Constant> inputs = List.of(operands.subList(0, count).toArray(new Constant[0]));
    return Optional.ofNullable(compute(instruction, inputs))
        .map(result -> ConstantMembers.map(result, scalar -> scalar));
  }

  private static Optional<Constant> addressInGlobal(
      GetElementPtr address, List<? extends Value> operands) {
    if (!(operands.get(0) instanceof GlobalSymbol)
        || !operands.stream().skip(1).allMatch(IntConstant.class::isInstance)
        || address.sourceType().isScalable()) {
      return Optional.empty();
    }
    List<Constant> parts = operands.stream().map(Constant.class::cast).toList();
    return Optional.of(
        new ConstantExpression(
            address.opcode(), address.type(), address.flags(), parts, address.sourceType(), ""));
  }

  private @Nullable Constant compute(Instruction instruction, List<Constant> x) {
    Opcode opcode = instruction.opcode();
    Type type = instruction.type();
    if (!onlyMovesBits(instruction) && widestFloat(instruction) > Double.SIZE) {
      return null;
    }
    return switch (opcode) {
      case SELECT ->
          instruction.flags().isEmpty()
                  || !(type instanceof ArrayType || type instanceof StructType)
              ? select(instruction, x)
              : null;
      case FREEZE ->
          ConstantMembers.map(
              x.get(0),
              scalar ->
                  ValuePatterns.isPoison(scalar) ? SpecialConstant.zero(scalar.type()) : scalar);
      case BITCAST -> bitcast(x.get(0), type);
      case EXTRACTVALUE -> extract(x.get(0), ((AggregateOperation) instruction).path());
      case INSERTVALUE -> insert(x.get(0), ((AggregateOperation) instruction).path(), x.get(1));
      case EXTRACTELEMENT, INSERTELEMENT -> {
        int lane = lane(x.get(x.size() - 1), ConstantMembers.of(x.get(0)).size());
        if (lane < 0) {
          yield SpecialConstant.poison(type);
        }
        yield opcode == Opcode.EXTRACTELEMENT
            ? extract(x.get(0), List.of(lane))
            : insert(x.get(0), List.of(lane), x.get(1));
      }
      case SHUFFLEVECTOR -> shuffle(type, x);
      case CALL -> call((Call) instruction, x);
      case ICMP, FCMP, FNEG -> new LaneFolding(instruction).fold(x);
      default -> opcode.isBinary() || opcode.isCast() ? new LaneFolding(instruction).fold(x) : null;
    };
  }

  private static @Nullable Constant call(Call call, List<Constant> x) {
    Intrinsic intrinsic = call.intrinsic().orElse(null);
    if (intrinsic == null
        || intrinsic.signatures().stream()
            .noneMatch(each -> each.matches(call.signature().type()))) {
      return null;
    }
    LaneFolding lanes = new LaneFolding(call);
    return switch (intrinsic) {
      case VECTOR_REDUCE_ADD -> lanes.reduce(Opcode.ADD, null, x);
      case VECTOR_REDUCE_MUL -> lanes.reduce(Opcode.MUL, null, x);
      case VECTOR_REDUCE_AND -> lanes.reduce(Opcode.AND, null, x);
      case VECTOR_REDUCE_OR -> lanes.reduce(Opcode.OR, null, x);
      case VECTOR_REDUCE_XOR -> lanes.reduce(Opcode.XOR, null, x);
      case VECTOR_REDUCE_FADD -> lanes.reduce(Opcode.FADD, null, x);
      case VECTOR_REDUCE_FMUL -> lanes.reduce(Opcode.FMUL, null, x);
      case VECTOR_REDUCE_SMAX -> lanes.reduce(Opcode.CALL, Intrinsic.SMAX, x);
      case VECTOR_REDUCE_SMIN -> lanes.reduce(Opcode.CALL, Intrinsic.SMIN, x);
      case VECTOR_REDUCE_UMAX -> lanes.reduce(Opcode.CALL, Intrinsic.UMAX, x);
      case VECTOR_REDUCE_UMIN -> lanes.reduce(Opcode.CALL, Intrinsic.UMIN, x);
      case VECTOR_REDUCE_FMAX -> lanes.reduce(Opcode.CALL, Intrinsic.MAXNUM, x);
      case VECTOR_REDUCE_FMIN -> lanes.reduce(Opcode.CALL, Intrinsic.MINNUM, x);
      case VECTOR_REDUCE_FMAXIMUM -> lanes.reduce(Opcode.CALL, Intrinsic.MAXIMUM, x);
      case VECTOR_REDUCE_FMINIMUM -> lanes.reduce(Opcode.CALL, Intrinsic.MINIMUM, x);

      default -> IntrinsicAttributes.isLanewiseArithmetic(intrinsic) ? lanes.fold(x) : null;
    };
  }

  /** Poison in the arm that is not taken does no harm. */
  private static Constant select(Instruction select, List<Constant> x) {
    Constant chosen;
    if (x.get(0).type() instanceof VectorType) {
      List<List<Constant>> lanes = x.stream().map(ConstantMembers::of).toList();
      chosen =
          ConstantMembers.join(
              select.type(),
              IntStream.range(0, lanes.get(0).size())
                  .mapToObj(
                      i -> choose(lanes.get(0).get(i), lanes.get(1).get(i), lanes.get(2).get(i)))
                  .toList());
    } else {
      chosen = choose(x.get(0), x.get(1), x.get(2));
    }
    return ConstantMembers.map(
        chosen,
        scalar ->
            FloatFolding.breaks(select.flags(), scalar)
                ? SpecialConstant.poison(scalar.type())
                : scalar);
  }

  private static Constant choose(Constant condition, Constant ifTrue, Constant ifFalse) {
    if (condition instanceof IntConstant bit) {
      return bit.isZero() ? ifFalse : ifTrue;
    }
    return SpecialConstant.poison(ifTrue.type());
  }

  /** A lane of the result is poison if any of its bits is. */
  private @Nullable Constant bitcast(Constant source, Type to) {
    if (layout.isBigEndian()
        && (to.scalar() == FloatType.PPC_FP128 || source.type().scalar() == FloatType.PPC_FP128)) {
      // Its two doubles keep their order in memory, where an integer's halves change places.
      return null;
    } else if (to.scalar() instanceof PointerType) {
      return ConstantMembers.join(to, ConstantMembers.of(source));
    } else if (!(to.scalar() instanceof IntType || to.scalar() instanceof FloatType)) {
      return null;
    }
    List<Constant> lanes = ConstantMembers.of(source);
    int oldWidth = (int) layout.sizeInBits(source.type().scalar());
    BigInteger bits = BigInteger.ZERO;
    BitSet poisoned = new BitSet();
    for (int i = 0; i < lanes.size(); i++) {
      int at = position(i, lanes.size()) * oldWidth;
      if (lanes.get(i) instanceof IntConstant number) {
        bits = bits.or(number.unsigned().shiftLeft(at));
      } else if (lanes.get(i) instanceof FloatConstant number) {
        bits = bits.or(number.bits().shiftLeft(at));
      } else {
        poisoned.set(at, at + oldWidth);
      }
    }
    IntType part = new IntType((int) layout.sizeInBits(to.scalar()));
    int count = lanes.size() * oldWidth / part.bits();
    List<Constant> results = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      int at = position(i, count) * part.bits();
      IntConstant number = new IntConstant(part, bits.shiftRight(at));
      if (!poisoned.get(at, at + part.bits()).isEmpty()) {
        results.add(SpecialConstant.poison(to.scalar()));
      } else {
        results.add(
            to.scalar() instanceof FloatType format
                ? new FloatConstant(format, number.unsigned())
                : number);
      }
    }
    return ConstantMembers.join(to, results);
  }

  /** Where a lane is in the integer of the same bits, counted from its low end. */
  private int position(int lane, int count) {
    return layout.isBigEndian() ? count - 1 - lane : lane;
  }

  private static Constant extract(Constant whole, List<Integer> path) {
    Constant member = whole;
    for (int index : path) {
      member = ConstantMembers.of(member).get(index);
    }
    return member;
  }

  private static Constant insert(Constant whole, List<Integer> path, Constant member) {
    if (path.isEmpty()) {
      return member;
    }
    List<Constant> members = new ArrayList<>(ConstantMembers.of(whole));
    int index = path.get(0);
    members.set(index, insert(members.get(index), path.subList(1, path.size()), member));
    return ConstantMembers.join(whole.type(), members);
  }

  private static Constant shuffle(Type type, List<Constant> x) {
    List<Constant> both = new ArrayList<>(ConstantMembers.of(x.get(0)));
    both.addAll(ConstantMembers.of(x.get(1)));
    return ConstantMembers.join(
        type,
        ConstantMembers.of(x.get(2)).stream()
            .map(index -> lane(index, both.size()))
            .map(lane -> lane < 0 ? SpecialConstant.poison(type.scalar()) : both.get(lane))
            .toList());
  }

  /** The lane that an index names, or -1 if it is poison or out of range. */
  private static int lane(Constant index, int count) {
    return index instanceof IntConstant number
            && number.unsigned().compareTo(BigInteger.valueOf(count)) < 0
        ? number.unsigned().intValue()
        : -1;
  }

  /** Whether the result can be had without the value of a float. ppc_fp128 has two signs. */
  private static boolean onlyMovesBits(Instruction instruction) {
    boolean setsSign =
        instruction.opcode() == Opcode.FNEG
            || (instruction instanceof Call call
                && (call.calls(Intrinsic.FABS) || call.calls(Intrinsic.COPYSIGN)));
    return instruction.flags().isEmpty()
        && switch (instruction.opcode()) {
          case SELECT,
              FREEZE,
              BITCAST,
              EXTRACTVALUE,
              INSERTVALUE,
              EXTRACTELEMENT,
              INSERTELEMENT,
              SHUFFLEVECTOR ->
              true;
          default -> setsSign && instruction.type().scalar() != FloatType.PPC_FP128;
        };
  }

  /** The bits of the widest float among the result and the operands, or 0. */
  private static int widestFloat(Instruction instruction) {
    int bits = floatBits(instruction);
    for (int i = 0; i < instruction.operandCount(); i++) {
      bits = Math.max(bits, floatBits(instruction.operand(i)));
    }
    return bits;
  }

  private static int floatBits(Value value) {
    return value.type().scalar() instanceof FloatType format ? format.bits() : 0;
  }

  private boolean isNumeric(Value value) {
    if (!(value instanceof Constant constant) || !isSmall(value.type())) {
      return false;
    } else if (value instanceof SpecialConstant special) {
      return special.kind() != SpecialConstant.Kind.UNDEF;
    } else if (value instanceof AggregateConstant || value instanceof SplatConstant) {
      return constant.operands().stream().allMatch(this::isNumeric);
    }
    return value instanceof IntConstant
        || value instanceof FloatConstant
        || value instanceof StringConstant;
  }

  private boolean isSmall(Type type) {
    // The size comes first, since it bounds the walk over the type.
    return type.isSized()
        && !type.isScalable()
        && !(type instanceof TargetType)
        && layout.storeSize(type) <= MAX_BYTES
        && holdsOnlyNumbers(type);
  }

  /** An array of empty members can be long although it takes no room, so none may be empty. */
  private static boolean holdsOnlyNumbers(Type type) {
    if (type instanceof StructType struct) {
      return !struct.fields().isEmpty()
          && struct.fields().stream().allMatch(ConstantFolder::holdsOnlyNumbers);
    } else if (type instanceof ArrayType array) {
      return array.length() > 0 && array.length() <= MAX_BYTES && holdsOnlyNumbers(array.element());
    }
    return !(type.scalar() instanceof TargetType) && type != SimpleType.X86_AMX;
  }

  /** A function may ask for denormal numbers to be flushed, or for another rounding. */
  static boolean hasOwnFloatRules(Instruction instruction) {
    return widestFloat(instruction) > 0
        && (FunctionAttributes.mayFlushSubnormals(instruction.function())
            || instruction.function().header().attributes().function().has(AttributeKind.STRICTFP));
  }
}
