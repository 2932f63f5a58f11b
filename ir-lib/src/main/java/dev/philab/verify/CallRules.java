package dev.philab.verify;

import dev.philab.ir.Call;
import dev.philab.ir.Cast;
import dev.philab.ir.Exit;
import dev.philab.ir.Function;
import dev.philab.ir.FunctionType;
import dev.philab.ir.GlobalSymbol;
import dev.philab.ir.InlineAsm;
import dev.philab.ir.Instruction;
import dev.philab.ir.Intrinsic;
import dev.philab.ir.IrModule;
import dev.philab.ir.LocalValue;
import dev.philab.ir.Opcode;
import dev.philab.ir.SimpleType;
import dev.philab.ir.SpecialConstant;
import dev.philab.ir.Type;
import dev.philab.ir.Use;
import dev.philab.ir.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A call's arguments fit the type written at the call. That type need not be the callee's: such a
 * call is valid, and undefined if it runs. Only intrinsics must be called as they are declared.
 */
final class CallRules {
  private static final Set<Type> TILES = Set.of(SimpleType.X86_AMX);

  private CallRules() {}

  static boolean isIntrinsic(Value value) {
    return value instanceof GlobalSymbol symbol && Intrinsic.isReserved(symbol.name());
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
      FunctionType type = function.type();
      typeForIntrinsicsOnly(type, Set.of()).ifPresent(faults::inHeader);
      new AttributeRules(function.symbol(), faults::inHeader)
          .check(function.header().attributes(), type.result(), type.parameters());
    } else if (!function.isDeclaration()) {
      faults.inHeader("names that begin with llvm. are for intrinsics, which cannot have a body");
    }
  }

  static void check(IrModule module, Call call, Faults faults) {
    Use callee = call.use(call.operandCount() - 1);
    faults.expectPointer(callee, "the callee");
    int earlier = faults.all().size();
    checkArguments(call, faults);
    boolean argumentsFit = faults.all().size() == earlier;
    List<Type> types = new ArrayList<>(call.argumentCount());
    for (int i = 0; i < call.argumentCount(); i++) {
      types.add(call.argument(i).type());
    }
    new AttributeRules(call.callee(), cause -> faults.at(call, cause))
        .check(call.attributes(), call.type(), types);
    if (isIntrinsic(call.callee())) {
      if (argumentsFit) {
        new IntrinsicRules(module, call, faults).check();
      }
    } else {
      // LLVM lets a call pass a tile, though no function can be declared to take one.
      typeForIntrinsicsOnly(call.signature().type(), TILES)
          .ifPresent(cause -> faults.at(call, cause));
      if (call.opcode() == Opcode.CALLBR && !(call.callee() instanceof InlineAsm)) {
        faults.at(callee, "callbr can only call inline assembly");
      }
    }
    if (call.isMustTail()) {
      checkMustTail(call, faults);
    }
  }

  private static Optional<String> typeForIntrinsicsOnly(
      FunctionType type, Set<Type> exemptParameters) {
    for (int i = -1; i < type.parameters().size(); i++) {
      Type part = i < 0 ? type.result() : type.parameters().get(i);
      if (part instanceof SimpleType
          && part != SimpleType.VOID
          && (i < 0 || !exemptParameters.contains(part))) {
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

  /** The callee takes over its caller's frame, so the two must be called in the same way. */
  private static void checkMustTail(Call call, Faults faults) {
    if (!isReturnedAtOnce(call)) {
      faults.at(call, "a musttail call must be followed by a ret of its result");
      return;
    }
    FunctionType caller = faults.function().type();
    FunctionType callee = call.signature().type();
    boolean mayDiffer =
        isIntrinsic(call.callee()) || call.signature().convention().endsWith("tailcc");
    if (!mayDiffer && !callee.equals(caller)) {
      faults.at(call, "a musttail call must have the type of its caller, " + caller);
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
