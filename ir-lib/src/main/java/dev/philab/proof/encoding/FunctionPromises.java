package dev.philab.proof.encoding;

import dev.philab.ir.Argument;
import dev.philab.ir.AttributeKind;
import dev.philab.ir.BasicBlock;
import dev.philab.ir.Call;
import dev.philab.ir.Fence;
import dev.philab.ir.GlobalProperties;
import dev.philab.ir.Instruction;
import dev.philab.ir.IrModule;
import dev.philab.ir.MemoryInstruction;
import dev.philab.ir.SpecialConstant;
import dev.philab.ir.Store;
import dev.philab.ir.VaArg;
import dev.philab.semantics.Capture;
import dev.philab.semantics.IntrinsicAttributes;
import dev.philab.semantics.MemoryEffects;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** What a function promises as a whole, and the formulas do not check. */
public final class FunctionPromises {
  private FunctionPromises() {}

  /** A clause on a promise that only the second version makes, or that only it may break. */
  public static Optional<String> doubt(Version first, Version second) {
    if (!first
        .function()
        .properties()
        .convention()
        .equals(second.function().properties().convention())) {
      return Optional.of("the two have different calling conventions");
    } else if (!prologue(first).equals(prologue(second))) {
      return Optional.of("the two have different prologues");
    } else if (!parallelLoops(first).containsAll(parallelLoops(second))) {
      return Optional.of("only the second promises that the rounds of a loop are independent");
    }
    for (Argument argument : second.function().arguments()) {
      boolean escapesAnew =
          second.origins().escapes(argument)
              && !first.origins().escapes(first.function().argument(argument.index()));
      if (escapesAnew && !Capture.of(argument.attributes()).equals(Capture.ANYWHERE)) {
        return Optional.of("only the second lets " + argument.reference() + " escape");
      } else if (argument.attributes().has(AttributeKind.INITIALIZES) && storesUndef(first)) {
        return Optional.of("the second may not write what 'initializes' promises");
      }
    }
    boolean checksAccesses =
        second.function().instructions().stream()
            .allMatch(each -> isChecked(each, second.module()));
    return (checksAccesses ? second.promises().apartFromAccesses() : second.promises())
        .beyond(first.promises());
  }

  /** Machine code that runs before the body. */
  private static Optional<GlobalProperties.Clause> prologue(Version version) {
    return version.function().properties().clause("prologue");
  }

  /** Such a store may be left out as far as values go. */
  private static boolean storesUndef(Version version) {
    return version.function().instructions().stream()
        .anyMatch(
            each -> each instanceof Store store && SpecialConstant.isUndefined(store.value()));
  }

  /** Each loop that is marked so, by the name of its header and by its metadata. */
  private static Set<List<String>> parallelLoops(Version version) {
    Set<List<String>> loops = new HashSet<>();
    for (BasicBlock block : version.blocks()) {
      if (version.module().metadata().hasLoopProperty(block, "llvm.loop.parallel_accesses")) {
        for (BasicBlock next : block.successors()) {
          version
              .cycles()
              .cycleOf(next)
              .filter(cycle -> cycle.header().equals(next) && cycle.contains(block))
              .ifPresent(
                  cycle ->
                      loops.add(
                          List.of(
                              next.reference(),
                              MetadataPromises.of(block.terminator(), version.module())
                                  .toString())));
        }
      }
    }
    return loops;
  }

  /** Whether {@link AccessTerms} holds all its accesses against the function's attributes. */
  private static boolean isChecked(Instruction instruction, IrModule module) {
    if (instruction instanceof Call call) {
      boolean isTransfer =
          call.intrinsic().filter(AccessTerms.TRANSFERS::contains).isPresent()
              && !IntrinsicAttributes.isVolatile(call);
      return isTransfer || CallEffects.of(call, module).memory().equals(MemoryEffects.NONE);
    }
    return instruction instanceof MemoryInstruction access
        ? Origins.isPlain(access)
        : !(instruction instanceof Fence || instruction instanceof VaArg);
  }
}
