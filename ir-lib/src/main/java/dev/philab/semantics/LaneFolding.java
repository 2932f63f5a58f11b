package dev.philab.semantics;

import dev.philab.ir.Call;
import dev.philab.ir.Compare;
import dev.philab.ir.Constant;
import dev.philab.ir.Flag;
import dev.philab.ir.FloatConstant;
import dev.philab.ir.FloatType;
import dev.philab.ir.Instruction;
import dev.philab.ir.IntConstant;
import dev.philab.ir.IntType;
import dev.philab.ir.Intrinsic;
import dev.philab.ir.Opcode;
import dev.philab.ir.SpecialConstant;
import dev.philab.ir.StructType;
import dev.philab.ir.Type;
import dev.philab.ir.VectorType;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Folds the operations that treat each lane of a vector by itself. Null stands for not folded. */
final class LaneFolding {
  private final Instruction instruction;
  private final Set<Flag> flags;

  /** Only its operation and its type are looked at, not its operands. */
  LaneFolding(Instruction instruction) {
    this.instruction = instruction;
    this.flags = instruction.flags();
  }

  /** A scalar operand, such as the flag of {@code llvm.abs}, holds for all lanes. */
  @Nullable Constant fold(List<Constant> operands) {
    if (!(operands.get(0).type() instanceof VectorType)
        && !(instruction.type() instanceof StructType)) {
      return checked(instruction.opcode(), intrinsic(), operands);
    }
    List<List<Constant>> lanes = operands.stream().map(ConstantMembers::of).toList();
    List<Constant> results = new ArrayList<>();
    int count = lanes.stream().mapToInt(List::size).max().orElseThrow();
    for (int i = 0; i < count; i++) {
      int lane = i;
      List<Constant> inputs = lanes.stream().map(all -> all.get(lane % all.size())).toList();
      Constant result = checked(instruction.opcode(), intrinsic(), inputs);
      if (result == null) {
        return null;
      }
      results.add(result);
    }
    if (!(instruction.type() instanceof StructType pair)) {
      return ConstantMembers.join(instruction.type(), results);
    }
    // A pair for each lane becomes a pair of vectors.
    return ConstantMembers.join(
        pair,
        IntStream.range(0, pair.fields().size())
            .mapToObj(
                i ->
                    ConstantMembers.join(
                        pair.fields().get(i),
                        results.stream().map(each -> ConstantMembers.of(each).get(i)).toList()))
            .toList());
  }

  /** Combines the lanes from the first to the last, after the start value if there is one. */
  @Nullable Constant reduce(Opcode opcode, @Nullable Intrinsic intrinsic, List<Constant> operands) {
    List<Constant> lanes =
        operands.stream().flatMap(each -> ConstantMembers.of(each).stream()).toList();
    Constant result = lanes.get(0);
    for (int i = 1; i < lanes.size() && result != null; i++) {
      result = checked(opcode, intrinsic, List.of(result, lanes.get(i)));
    }
    return result;
  }

  private @Nullable Intrinsic intrinsic() {
    return instruction instanceof Call call ? call.intrinsic().orElse(null) : null;
  }

  /** The type of one lane of the result. */
  private Type laneType() {
    return instruction.type() instanceof StructType pair
        ? StructType.of(pair.fields().stream().map(Type::scalar).toList(), pair.form())
        : instruction.type().scalar();
  }

  /** One lane, with the rules of poison that all these operations share. */
  private @Nullable Constant checked(
      Opcode opcode, @Nullable Intrinsic intrinsic, List<Constant> x) {
    if (opcode.isBinary() && IntegerFolding.traps(opcode, x.get(0), x.get(1))) {
      return null;
    }
    Constant poison = SpecialConstant.poison(laneType());
    if (x.stream()
        .anyMatch(each -> ValuePatterns.isPoison(each) || FloatFolding.breaks(flags, each))) {
      return poison;
    }
    Constant result = intrinsic == null ? operation(opcode, x) : call(intrinsic, x);
    return result != null && FloatFolding.breaks(flags, result) ? poison : result;
  }

  private @Nullable Constant operation(Opcode opcode, List<Constant> x) {
    Constant first = x.get(0);
    Constant last = x.get(x.size() - 1);
    if (instruction instanceof Compare compare) {
      return opcode == Opcode.FCMP
          ? FloatFolding.compare(compare.condition(), (FloatConstant) first, (FloatConstant) last)
          : IntegerFolding.compare(compare.condition(), flags, integer(first), integer(last));
    } else if (opcode.isBinary()) {
      return opcode.isFloatBinary()
          ? FloatFolding.binary(opcode, (FloatConstant) first, (FloatConstant) last)
          : IntegerFolding.binary(opcode, flags, integer(first), integer(last));
    }
    Type to = laneType();
    return switch (opcode) {
      case FNEG ->
          FloatFolding.withSign(
              (FloatConstant) first, !FloatFolding.isNegative((FloatConstant) first));
      case TRUNC, ZEXT, SEXT, PTRTOINT, PTRTOADDR ->
          IntegerFolding.resize(opcode, flags, integer(first), (IntType) to);
      case FPTRUNC, FPEXT ->
          FloatRounding.nearest((FloatType) to, ((FloatConstant) first).doubleValue());
      case FPTOSI, FPTOUI ->
          FloatFolding.toInteger(opcode, ((FloatConstant) first).doubleValue(), (IntType) to);
      case SITOFP, UITOFP ->
          FloatFolding.fromInteger(opcode, flags, integer(first), (FloatType) to);
      default -> null;
    };
  }

  private @Nullable Constant call(Intrinsic intrinsic, List<Constant> x) {
    if (x.get(0) instanceof FloatConstant) {
      return FloatFolding.intrinsic(intrinsic, laneType(), x);
    }
    return x.stream().allMatch(IntConstant.class::isInstance)
        ? IntegerFolding.intrinsic(
            intrinsic, laneType(), x.stream().map(IntConstant.class::cast).toList())
        : null;
  }

  /** The only pointer that gets here is null, whose bits are zero. */
  private static IntConstant integer(Constant lane) {
    return lane instanceof IntConstant number ? number : IntConstant.i64(0);
  }
}
