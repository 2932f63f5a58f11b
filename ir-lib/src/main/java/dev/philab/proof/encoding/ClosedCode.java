package dev.philab.proof.encoding;

import dev.philab.ir.Alloca;
import dev.philab.ir.Call;
import dev.philab.ir.Fence;
import dev.philab.ir.FloatType;
import dev.philab.ir.Instruction;
import dev.philab.ir.IntType;
import dev.philab.ir.Intrinsic;
import dev.philab.ir.IrModule;
import dev.philab.ir.MemoryInstruction;
import dev.philab.ir.Opcode;
import dev.philab.ir.VaArg;
import dev.philab.semantics.LibrarySummary;
import dev.philab.semantics.MemoryEffects;
import java.util.List;

/**
 * The functions of which the formulas hold every behaviour, undefined ones included.
 *
 * <p>A proof of refinement may leave out what both versions have, such as a promise that it does
 * not check. A claim about one version alone may not. So such a function has no memory, no
 * fast-math flag that allows other results, no unchecked promise, and calls only intrinsics on
 * integers and unknown functions that may do anything with some numbers.
 */
public final class ClosedCode {
  private ClosedCode() {}

  public static boolean includes(Version version) {
    List<Instruction> instructions =
        version.blocks().stream().flatMap(block -> block.instructions().stream()).toList();
    boolean canBreakPromise =
        version.function().arguments().stream()
                .anyMatch(each -> !version.origins().of(each).isEmpty())
            || instructions.stream()
                .anyMatch(each -> each instanceof Call call && !call.callsIntrinsic());
    return (!canBreakPromise || version.promises().isEmpty())
        && version.function().properties().clause("prologue").isEmpty()
        && instructions.stream().allMatch(each -> includes(each, version.module()));
  }

  private static boolean includes(Instruction instruction, IrModule module) {
    if (instruction.flags().stream().anyMatch(FloatTerms::loosens)) {
      return false;
    } else if (instruction instanceof Call call) {
      return call.opcode() == Opcode.CALL
          && call.bundles().isEmpty()
          && MetadataPromises.of(call, module).isEmpty()
          && Promises.of(List.of(call.attributes())).isEmpty()
          && call.intrinsic()
              .map(ClosedCode::isOnIntegers)
              .orElseGet(() -> isUnknown(call, module));
    }
    return !(instruction instanceof MemoryInstruction
        || instruction instanceof Alloca
        || instruction instanceof Fence
        || instruction instanceof VaArg);
  }

  private static boolean isOnIntegers(Intrinsic intrinsic) {
    return intrinsic == Intrinsic.ASSUME
        || IntegerIntrinsicTerms.of(intrinsic, 1).isPresent()
        || IntegerIntrinsicTerms.reduction(intrinsic).isPresent()
        || IntegerIntrinsicTerms.checkedOperator(intrinsic).isPresent();
  }

  private static boolean isUnknown(Call call, IrModule module) {
    CallEffects effects = CallEffects.of(call, module);
    return !call.callsIntrinsic()
        && effects.library().isEmpty()
        && LibrarySummary.find(call.calleeName()).isEmpty()
        && effects.memory().equals(MemoryEffects.ANY)
        && !effects.attributes().isOfAllocator()
        && call.signature().convention().isEmpty()
        && call.arguments().stream()
            .map(each -> each.type().scalar())
            .allMatch(type -> type instanceof IntType || type instanceof FloatType)
        && module
            .function(call.callee())
            .filter(
                callee -> callee.isDeclaration() && callee.type().equals(call.signature().type()))
            .filter(callee -> callee.properties().convention().isEmpty())
            .isPresent();
  }
}
