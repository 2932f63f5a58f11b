package dev.philab.interp;

import dev.philab.interp.Datum.Members;
import dev.philab.interp.Datum.Pointer;
import dev.philab.ir.AttributeKind;
import dev.philab.ir.AttributeList;
import dev.philab.ir.Call;
import dev.philab.ir.Function;
import dev.philab.ir.FunctionType;
import dev.philab.ir.Metadata;
import dev.philab.ir.Opcode;
import dev.philab.ir.SimpleType;
import dev.philab.ir.Type;
import dev.philab.ir.Value;
import dev.philab.semantics.Access;
import dev.philab.semantics.CallAttributes;
import dev.philab.semantics.NonLocalJumps;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** {@code call} and {@code invoke}. Only an {@link UnknownFunction} throws. */
final class Calls {
  /** Makes a call with these arguments. The result goes to the frame's {@code onReturn}. */
  private interface Body {
    void call(Frame frame, Datum[] arguments);
  }

  /** One callee of one call, with the attributes of both. */
  private record Target(List<Promise> arguments, Promise result, Contract contract, Body body) {}

  private final Machine machine;
  private final Intrinsics intrinsics;
  private final Libc libc;
  private boolean calledInterposable;

  Calls(Machine machine) {
    this.machine = machine;
    this.intrinsics = new Intrinsics(machine);
    this.libc = new Libc(machine);
  }

  boolean calledInterposable() {
    return calledInterposable;
  }

  Executable prepare(Call call) {
    if (call.opcode() == Opcode.CALLBR) {
      throw Halt.unsupported("callbr");
    }
    Executable[] operands =
        call.arguments().stream().map(machine::operand).toArray(Executable[]::new);
    Promise byMetadata = Promise.of(machine.module().metadata(), call);
    Executable onward =
        call.isTerminator()
            ? new ControlFlow(machine).edge(call, call.successors().get(0))
            : frame -> Members.NONE;
    java.util.function.Function<Frame, Target> callee = callee(call);
    return frame -> {
      Target target = callee.apply(frame);
      Datum[] arguments = Machine.read(operands, frame);
      Arrays.setAll(arguments, i -> target.arguments().get(i).apply(machine, arguments[i]));
      frame.onReturn =
          result -> {
            frame.isInTailCall = false;
            if (target.contract().has(AttributeKind.NORETURN)) {
              throw Halt.undefined("a noreturn call returned");
            }
            frame.set(call, target.result().apply(machine, byMetadata.apply(machine, result)));
            onward.run(frame);
          };
      target.body().call(frame, arguments);
      return Members.NONE;
    };
  }

  private java.util.function.Function<Frame, Target> callee(Call call) {
    if (call.callsIntrinsic()) {
      Target target = builtIn(call, siteAttributes(call), "", intrinsics.prepare(call));
      return frame -> target;
    }
    Executable callee = machine.operand(call.callee());
    Map<Allocation, Target> targets = new HashMap<>();
    return frame -> {
      Pointer pointer = (Pointer) callee.run(frame).defined("the function that is called");
      Allocation object = pointer.object();
      if (object == null
          || pointer.offset() != 0
          || !(object.owner() instanceof Function || machine.environment().mayBeCalled(object))) {
        throw Halt.undefined(
            "a call of " + ValuePrinter.pointer(pointer) + ", which is not a function");
      }
      return targets.computeIfAbsent(object, key -> link(call, key));
    };
  }

  private static CallAttributes siteAttributes(Call call) {
    return new CallAttributes(call.attributes(), AttributeList.EMPTY);
  }

  private Target link(Call call, Allocation callee) {
    checkListed(call, callee);
    if (!(callee.owner() instanceof Function function)) {
      return unknown(call, siteAttributes(call), callee);
    }
    checkSignature(call, function);
    CallAttributes attributes =
        new CallAttributes(call.attributes(), function.header().attributes());
    // A function that is running has not been replaced.
    boolean isReplaceable =
        machine.module().isInterposable(function) && !machine.entered().contains(function);
    if (attributes.has(AttributeKind.RETURNS_TWICE) || NonLocalJumps.isKnownToJump(function)) {
      throw Halt.unsupported(
          "a call of " + function + ", which does not return once to its caller");
    } else if (function.isDeclaration() || (isReplaceable && machine.environment().replacesWeak)) {
      return libc.find(call, function, attributes)
          .map(body -> builtIn(call, attributes, " of " + function, body))
          .orElseGet(() -> unknown(call, attributes, callee));
    }
    calledInterposable |= isReplaceable;
    Routine routine = machine.routine(function);
    Contract contract = Contract.of(attributes, call.argumentCount());
    return target(
        call,
        attributes,
        " of " + function,
        contract,
        (frame, arguments) -> {
          machine.enter(routine, contract, arguments);
          frame.isInTailCall = call.isTail();
        });
  }

  private Target unknown(Call call, CallAttributes attributes, Allocation callee) {
    Contract contract = Contract.of(attributes, call.argumentCount());
    UnknownFunction function = new UnknownFunction(machine, call, callee, contract);
    return target(call, attributes, " of " + callee, contract, function::call);
  }

  private Target builtIn(Call call, CallAttributes attributes, String of, Operation body) {
    Contract contract = Contract.of(attributes, call.argumentCount());
    if (call.type() == SimpleType.VOID
        && !of.isEmpty()
        && !contract.effects().allows(Access.WRITE)) {
      // A library function without a result is there for what it writes.
      machine.site().breakPromise("memory(…)");
    }
    return target(
        call,
        attributes,
        of,
        contract,
        (frame, arguments) -> {
          frame.isInTailCall = call.isTail();
          frame.onReturn.accept(body.apply(arguments));
        });
  }

  private static Target target(
      Call call, CallAttributes attributes, String of, Contract contract, Body body) {
    List<Promise> arguments =
        IntStream.range(0, call.argumentCount())
            .mapToObj(
                i ->
                    Promise.ofArgument(
                        attributes, i, call.argument(i).type(), "argument " + (i + 1) + of))
            .toList();
    return new Target(
        arguments,
        new Promise(attributes.result(), call.type(), "the result" + of),
        contract,
        body);
  }

  private void checkListed(Call call, Allocation callee) {
    Optional<List<Metadata>> listed =
        call.attachment("callees").map(machine.module().metadata()::elements);
    if (listed.isPresent()
        && !(callee.owner() instanceof Function function
            && listed.get().contains(new Metadata.OfValue(function.symbol())))) {
      throw Halt.undefined("a call of " + callee + ", which is not among its !callees");
    }
  }

  private static void checkSignature(Call call, Function function) {
    List<Type> given = call.arguments().stream().map(Value::type).toList();
    FunctionType type = function.type();
    int count = type.parameters().size();
    if (!call.type().equals(type.result())
        || (type.isVariadic() ? given.size() < count : given.size() != count)
        || !given.subList(0, count).equals(type.parameters())) {
      throw Halt.unsupported(
          "a call of " + function + " as if it were a " + call.signature().type());
    }
    String declared = function.properties().convention();
    if (!function.isDeclaration()
        && !declared.equals(call.signature().convention().replace("ccc", ""))
        && Stream.of(declared, call.signature().convention())
            .allMatch(word -> word.matches("|ccc|fastcc|coldcc|tailcc"))) {
      throw Halt.undefined("a call of " + function + " with another calling convention");
    }
  }
}
