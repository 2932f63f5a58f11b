package dev.philab.text;

import dev.philab.ir.AggregateOperation;
import dev.philab.ir.Alloca;
import dev.philab.ir.ArrayType;
import dev.philab.ir.AtomicUpdate;
import dev.philab.ir.Atomicity;
import dev.philab.ir.AttributeSet;
import dev.philab.ir.BasicBlock;
import dev.philab.ir.BinaryOperation;
import dev.philab.ir.Call;
import dev.philab.ir.Cast;
import dev.philab.ir.Compare;
import dev.philab.ir.CompareExchange;
import dev.philab.ir.DataLayout;
import dev.philab.ir.Fence;
import dev.philab.ir.Funclet;
import dev.philab.ir.FunctionType;
import dev.philab.ir.GetElementPtr;
import dev.philab.ir.IndirectBranch;
import dev.philab.ir.Instruction;
import dev.philab.ir.IntConstant;
import dev.philab.ir.LandingPad;
import dev.philab.ir.Load;
import dev.philab.ir.MemoryInstruction;
import dev.philab.ir.Opcode;
import dev.philab.ir.Phi;
import dev.philab.ir.PointerType;
import dev.philab.ir.SimpleType;
import dev.philab.ir.Store;
import dev.philab.ir.Switch;
import dev.philab.ir.Type;
import dev.philab.ir.VaArg;
import dev.philab.ir.Value;
import java.util.List;
import java.util.function.ToLongBiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Writes one instruction, without its metadata. Lines after the first are indented as in a body.
 */
final class InstructionPrinter {
  private static final String CONTINUATION = "\n         ";
  private static final IntConstant ONE = IntConstant.i32(1);

  private final LineBuilder line;

  /** If not null, it supplies the alignments that instructions leave out. */
  private final @Nullable DataLayout layout;

  /** Gives the text for a call's function attributes. */
  private final java.util.function.Function<AttributeSet, String> groups;

  InstructionPrinter(
      LineBuilder line,
      @Nullable DataLayout layout,
      java.util.function.Function<AttributeSet, String> groups) {
    // opt takes the default layout for a target that it does not know.
    this.layout = layout == null || layout.isKnown() ? layout : DataLayout.of("", "");
    this.line = line;
    this.groups = groups;
  }

  void print(Instruction instruction) {
    if (instruction.hasResult()) {
      line.value(instruction).word("=");
    }
    if (instruction instanceof Call call) {
      line.word(call.signature().tailMarker()).word(call.opcode()).words(call.flags());
      call(call, groups.apply(call.attributes().function()));
      return;
    }
    line.word(instruction.opcode());
    if (instruction instanceof MemoryInstruction access) {
      memory(access);
      return;
    }
    line.words(instruction.flags());
    if (instruction instanceof Funclet funclet) {
      funclet(funclet);
    } else if (instruction.isTerminator()) {
      terminator(instruction);
    } else {
      computation(instruction);
    }
  }

  private void computation(Instruction instruction) {
    if (instruction instanceof BinaryOperation binary) {
      line.typed(binary.left()).comma().value(binary.right());
    } else if (instruction instanceof Compare compare) {
      line.word(compare.condition()).typed(compare.left()).comma().value(compare.right());
    } else if (instruction instanceof Cast cast) {
      line.typed(cast.source()).word("to").type(cast.type());
    } else if (instruction instanceof GetElementPtr address) {
      line.type(address.sourceType()).comma().typedOperands(address);
    } else if (instruction instanceof Phi phi) {
      line.type(phi.type());
      for (int i = 0; i < phi.incomingCount(); i++) {
        line.raw(i == 0 ? " [ " : ", [ ").restart().value(phi.incomingValue(i));
        line.comma().value(phi.incomingBlock(i)).raw(" ]");
      }
    } else if (instruction instanceof Alloca alloca) {
      alloca(alloca);
    } else if (instruction instanceof Fence fence) {
      atomicity(fence.atomicity());
    } else if (instruction instanceof LandingPad pad) {
      line.type(pad.type()).raw(pad.isCleanup() ? CONTINUATION + " cleanup" : "");
      for (Value clause : pad.operands()) {
        line.raw(CONTINUATION).word(clause.type() instanceof ArrayType ? "filter" : "catch");
        line.typed(clause);
      }
    } else {
      line.typedOperands(instruction);
      if (instruction instanceof AggregateOperation aggregate) {
        aggregate.path().forEach(index -> line.comma().word(index));
      } else if (instruction instanceof VaArg) {
        line.comma().type(instruction.type());
      }
    }
  }

  private void alloca(Alloca alloca) {
    line.type(alloca.allocatedType());
    if (!alloca.count().equals(ONE)) {
      line.comma().typed(alloca.count());
    }
    alignment(alloca.alignment(), alloca.allocatedType(), DataLayout::preferredAlignment);
    if (alloca.type() instanceof PointerType pointer && pointer.addressSpace() != 0) {
      line.comma().addressSpace(pointer.addressSpace());
    }
  }

  private void memory(MemoryInstruction access) {
    boolean isPlain = access instanceof Load || access instanceof Store;
    line.word(isPlain && access.atomicity().isAtomic() ? "atomic" : "");
    line.words(access.flags());
    if (access instanceof Load) {
      line.type(access.type()).comma();
    } else if (access instanceof AtomicUpdate update) {
      line.word(update.operation());
    }
    line.typedOperands(access);
    atomicity(access.atomicity());
    if (access instanceof CompareExchange exchange) {
      line.word(exchange.failureOrdering());
    }
    alignment(
        access.alignment(),
        access.accessType(),
        isPlain ? DataLayout::alignment : DataLayout::storeSize);
  }

  private void atomicity(Atomicity atomicity) {
    if (atomicity.isAtomic()) {
      String scope = atomicity.syncScope();
      line.word(scope.isEmpty() ? "" : "syncscope(" + scope + ")").word(atomicity.ordering());
    }
  }

  private void alignment(long stated, Type type, ToLongBiFunction<DataLayout, Type> implied) {
    long alignment =
        stated == 0 && layout != null && type.isSized()
            ? implied.applyAsLong(layout, type)
            : stated;
    if (alignment != 0) {
      line.comma().word("align").number(alignment);
    }
  }

  private void terminator(Instruction terminator) {
    if (terminator instanceof Switch choice) {
      line.typed(choice.condition()).comma().typed(choice.defaultTarget()).word("[");
      for (Switch.Case each : choice.cases()) {
        line.raw("\n   ").typed(each.value()).comma().typed(each.target());
      }
      line.raw("\n  ]");
    } else if (terminator instanceof IndirectBranch jump) {
      line.typed(jump.address()).comma().word("[").typedList(jump.successors()).raw("]");
    } else if (terminator.opcode() == Opcode.RET && terminator.operandCount() == 0) {
      line.word("void");
    } else {
      line.typedOperands(terminator);
    }
  }

  private void funclet(Funclet funclet) {
    Opcode opcode = funclet.opcode();
    line.word(opcode.isExceptionPad() ? "within" : "from").value(funclet.token());
    if (opcode.isExceptionPad()) {
      line.word("[").typedList(funclet.rest()).raw("]");
    }
    if (opcode == Opcode.CATCHRET) {
      line.word("to").typedList(funclet.rest());
    } else if (opcode.isTerminator()) {
      line.word("unwind");
      funclet.unwindDestination().ifPresentOrElse(line::typed, () -> line.word("to caller"));
    }
  }

  private void call(Call call, String group) {
    Call.Signature signature = call.signature();
    line.word(signature.convention()).attributes(call.attributes().result());
    line.codeAddressSpace(call.callee().type());
    line.type(hasImpliedType(call) ? call.type() : signature.type()).value(call.callee()).raw("(");
    for (int i = 0; i < call.argumentCount(); i++) {
      Value argument = call.argument(i);
      line.raw(i == 0 ? "" : ",").word(isWrapped(call, i) ? "metadata" : "").type(argument.type());
      line.attributes(call.attributes().parameter(i)).value(argument);
    }
    if (call.isMustTail() && call.function().type().isVariadic()) {
      line.raw(call.argumentCount() == 0 ? "..." : ", ...");
    }
    line.raw(")").raw(group);
    if (!call.bundles().isEmpty()) {
      line.word("[").raw(" ");
      List<Call.Bundle> bundles = call.bundles();
      for (int i = 0; i < bundles.size(); i++) {
        line.raw(i == 0 ? "" : ", ").raw(bundles.get(i).tag()).raw("(");
        line.typedList(bundles.get(i).inputs()).raw(")");
      }
      line.raw(" ]");
    }
    List<BasicBlock> successors = call.successors();
    if (call.isTerminator()) {
      line.raw(CONTINUATION).word("to").typed(successors.get(0));
    }
    if (call.opcode() == Opcode.INVOKE) {
      line.word("unwind").typed(successors.get(1));
    } else if (call.opcode() == Opcode.CALLBR) {
      line.word("[").typedList(successors.subList(1, successors.size())).raw("]");
    }
  }

  /**
   * Whether the arguments show the function's type, as they do not in a variadic or broken call.
   */
  private static boolean hasImpliedType(Call call) {
    FunctionType type = call.signature().type();
    boolean implied = !type.isVariadic() && type.parameters().size() == call.argumentCount();
    for (int i = 0; implied && i < call.argumentCount(); i++) {
      implied = isWrapped(call, i) || type.parameters().get(i).equals(call.argument(i).type());
    }
    return implied;
  }

  /** Whether an ordinary value is passed as metadata, as in {@code metadata i32 %x}. */
  private static boolean isWrapped(Call call, int index) {
    List<Type> parameters = call.signature().type().parameters();
    return index < parameters.size()
        && parameters.get(index) == SimpleType.METADATA
        && call.argument(index).type() != SimpleType.METADATA;
  }
}
