package dev.philab.verify;

import dev.philab.ir.Alloca;
import dev.philab.ir.Call;
import dev.philab.ir.Cast;
import dev.philab.ir.Exit;
import dev.philab.ir.Function;
import dev.philab.ir.FunctionType;
import dev.philab.ir.GlobalSymbol;
import dev.philab.ir.InlineAsm;
import dev.philab.ir.Instruction;
import dev.philab.ir.IrModule;
import dev.philab.ir.LocalValue;
import dev.philab.ir.Opcode;
import dev.philab.ir.SimpleType;
import dev.philab.ir.SpecialConstant;
import dev.philab.ir.Type;
import dev.philab.ir.Use;
import dev.philab.ir.Value;
import java.util.List;
import java.util.Optional;

/**
 * A call's arguments fit the type written at the call. That type need not be the callee's: such a
 * call is valid, and undefined if it runs. Only intrinsics must be called as they are declared.
 */
final class CallRules {
  private CallRules() {}

  static boolean isIntrinsic(Value value) {
    return value instanceof GlobalSymbol symbol && symbol.name().startsWith("llvm.");
  }

  /**
   * As in {@code call void @llvm.f(metadata i32 %x)}, which mentions a value but does not read it.
   */
  static boolean isWrappedInMetadata(Use use) {
    if (!(use.user() instanceof Call call && use.value() instanceof LocalValue)) {
      return false;
    }
    List<Type> parameters = call.signature().type().parameters();
    return use.index() < parameters.size() && parameters.get(use.index()) == SimpleType.METADATA;
  }

  static void checkHeader(Faults faults) {
    Function function = faults.function();
    if (!isIntrinsic(function.symbol())) {
      typeForIntrinsicsOnly(function.type()).ifPresent(faults::inHeader);
    } else if (!function.isDeclaration()) {
      faults.inHeader("names that begin with llvm. are for intrinsics, which cannot have a body");
    }
  }

  static void check(IrModule module, Call call, Faults faults) {
    Use callee = call.use(call.operandCount() - 1);
    faults.expectPointer(callee, "the callee");
    checkArguments(call, faults);
    if (isIntrinsic(call.callee())) {
      module.function(call.callee()).ifPresent(declared -> checkIntrinsic(call, declared, faults));
      checkLifetimeMarker(call, faults);
    } else {
      typeForIntrinsicsOnly(call.signature().type()).ifPresent(cause -> faults.at(call, cause));
      if (call.opcode() == Opcode.CALLBR && !(call.callee() instanceof InlineAsm)) {
        faults.at(callee, "callbr can only call inline assembly");
      }
    }
    if (call.signature().tailMarker().equals("musttail") && !isReturnedAtOnce(call)) {
      faults.at(call, "a musttail call must be followed by a ret of its result");
    }
  }

  private static Optional<String> typeForIntrinsicsOnly(FunctionType type) {
    for (int i = -1; i < type.parameters().size(); i++) {
      Type part = i < 0 ? type.result() : type.parameters().get(i);
      if (part instanceof SimpleType && part != SimpleType.VOID) {
        return Optional.of("a function that is not an intrinsic cannot take or return " + part);
      }
    }
    return Optional.empty();
  }

  private static void checkArguments(Call call, Faults faults) {
    FunctionType type = call.signature().type();
    int wanted = type.parameters().size();
    int given = call.argumentCount();
    if (given < wanted || (given > wanted && !type.isVariadic())) {
      faults.at(
          call,
          "the type %s takes %s%d argument%s, but the call passes %d"
              .formatted(
                  type,
                  type.isVariadic() ? "at least " : "",
                  wanted,
                  wanted == 1 ? "" : "s",
                  given));
      return;
    }
    for (int i = wanted; i < given; i++) {
      faults.expect(
          call.use(i),
          call.argument(i).type() != SimpleType.LABEL,
          "argument " + (i + 1),
          "a value");
    }
    for (int i = 0; i < wanted; i++) {
      if (!call.argument(i).type().equals(type.parameters().get(i))
          && !isWrappedInMetadata(call.use(i))) {
        faults.expectType(call.use(i), "argument " + (i + 1), type.parameters().get(i));
      }
    }
  }

  private static void checkIntrinsic(Call call, Function declared, Faults faults) {
    if (!declared.type().equals(call.signature().type())) {
      faults.at(
          call,
          "the intrinsic %s is declared as %s, but called as %s"
              .formatted(declared, declared.type(), call.signature().type()));
      return;
    }
    for (int i = 0; i < call.argumentCount(); i++) {
      Value argument = call.argument(i);
      if (declared.header().attributes().parameter(i).has("immarg")
          && (argument instanceof LocalValue || SpecialConstant.isUndefined(argument))) {
        faults.at(
            call.use(i), "argument %d of %s must be a literal number".formatted(i + 1, declared));
      }
    }
  }

  /** The older form, with a size, may mark any pointer: LLVM drops what it cannot upgrade. */
  private static void checkLifetimeMarker(Call call, Faults faults) {
    if (call.isLifetimeMarker() && call.argumentCount() == 1) {
      Value marked = call.argument(0);
      if (!(marked instanceof Alloca) && !marked.equals(SpecialConstant.poison(marked.type()))) {
        faults.at(
            call.use(0),
            "a lifetime marker must name an alloca, and " + marked.reference() + " is not one");
      }
    }
  }

  private static boolean isReturnedAtOnce(Call call) {
    Instruction result = call;
    if (call.next() instanceof Cast cast
        && cast.opcode() == Opcode.BITCAST
        && cast.source().equals(call)) {
      result = cast;
    }
    return result.next() instanceof Exit exit
        && exit.opcode() == Opcode.RET
        && (exit.operandCount() == 0
            || exit.operand(0).equals(result)
            || SpecialConstant.isUndefined(exit.operand(0)));
  }
}
