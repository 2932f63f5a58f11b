package dev.philab.interp;

import static java.util.Objects.requireNonNull;

import dev.philab.interp.Datum.Members;
import dev.philab.ir.Alloca;
import dev.philab.ir.Argument;
import dev.philab.ir.AttributeList;
import dev.philab.ir.Call;
import dev.philab.ir.Constant;
import dev.philab.ir.Fence;
import dev.philab.ir.Function;
import dev.philab.ir.Instruction;
import dev.philab.ir.IrModule;
import dev.philab.ir.LandingPad;
import dev.philab.ir.LocalValue;
import dev.philab.ir.MemoryInstruction;
import dev.philab.ir.Opcode;
import dev.philab.ir.VaArg;
import dev.philab.ir.Value;
import dev.philab.semantics.Access;
import dev.philab.semantics.CallAttributes;
import dev.philab.semantics.Capture;
import dev.philab.semantics.ValueAttributes;
import dev.philab.support.Interrupts;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The state of one run, and the loop that drives it. Calls go on a stack of {@link Frame}s, not on
 * Java's. An instruction is turned into an {@link Executable} when it is first reached, so what
 * cannot be run does no harm until then.
 */
final class Machine {
  private final IrModule module;
  private final Scenario scenario;
  private final long stepLimit;
  private final Site site;
  private final ByteArrayOutputStream output = new ByteArrayOutputStream();
  private final BitSet errorOutput = new BitSet();
  private final Map<Function, Routine> routines = new HashMap<>();
  private final Memory memory;
  private final Codec codec;
  private final Operations operations;
  private final Globals globals;
  private final Environment environment;
  private final Samples samples = new Samples();
  private final Frames frames;
  private final Calls calls;

  private @Nullable Frame top;
  private Datum result = Members.NONE;
  private long steps;

  Machine(IrModule module, Scenario scenario) {
    this.module = module;
    this.scenario = scenario;
    this.stepLimit = scenario.limits().steps();
    this.site =
        new Site(new Choices(scenario.script(), scenario.hints(), scenario.seed().orElse(1)));
    this.memory =
        new Memory(
            module.dataLayout(), site, scenario.limits().memoryBytes(), scenario.placement());
    if (scenario.audited()) {
      memory.rules().startAudit(module.metadata());
    }
    this.codec = new Codec(memory, site);
    this.operations = new Operations(memory, site);
    this.globals = new Globals(this);
    this.environment = new Environment(this, scenario.seed());
    this.frames = new Frames(this);
    this.calls = new Calls(this);
  }

  /** Runs a function until it returns or a {@link Halt} is thrown. */
  Datum call(Invocation invocation, Narrator narrator) {
    enter(invocation);
    boolean sampled = scenario.seed().isPresent();
    for (Frame frame = top; frame != null; frame = top) {
      Instruction instruction = frame.next;
      if (instruction == null) {
        throw Halt.unsupported("invalid IR: a block has no terminator");
      }
      frame.current = instruction;
      frame.next = instruction.next();
      site.moveTo(instruction);
      if (steps == stepLimit) {
        throw new Halt(Outcome.LimitReached.STEPS);
      }
      steps++;
      if (steps > stepLimit / 2 && instruction.isTerminator()) {
        frame.routine.late().set(instruction.block().id());
      }
      // One step can be long: it may fill megabytes, or divide numbers of thousands of bits.
      Interrupts.poll();
      Executable step = frame.routine.steps().get(instruction.id());
      if (step == null) {
        step = prepare(instruction);
        frame.routine.steps().set(instruction.id(), step);
      }
      Datum value = step.run(frame);
      if (!(instruction instanceof Call)) {
        frame.set(instruction, value);
      }
      if (sampled && steps < Samples.MAX_STEPS) {
        samples.take(frame, instruction, value);
      }
      narrator.ran(frame, instruction);
    }
    return result;
  }

  private Executable prepare(Instruction instruction) {
    Shapes.requireFitsRegister(memory.layout(), instruction.type());
    if (instruction instanceof Call call) {
      return calls.prepare(call);
    } else if (instruction.isTerminator()) {
      return new ControlFlow(this).prepare(instruction);
    } else if (instruction instanceof Alloca alloca) {
      return new Accesses(this).alloca(alloca);
    } else if (instruction instanceof MemoryInstruction access) {
      return new Accesses(this).prepare(access);
    } else if (instruction instanceof LandingPad pad) {
      return frame -> new Unwinding(this).receive(pad, frame);
    } else if (instruction instanceof VaArg) {
      VariableArguments arguments = new VariableArguments(this);
      Executable list = operand(instruction.operand(0));
      return frame -> arguments.next(list.run(frame), instruction.type());
    } else if (instruction instanceof Fence fence) {
      return frame -> {
        environment.synchronization().fence(fence.atomicity().ordering());
        return Members.NONE;
      };
    }
    Executable[] operands =
        instruction.operands().stream().map(this::operand).toArray(Executable[]::new);
    Operation operation = operations.prepare(instruction);
    if (instruction.opcode() == Opcode.PTRTOINT
        && instruction.operand(0) instanceof Argument argument
        && Capture.of(argument.attributes()).equals(Capture.NONE)) {
      // A null argument has no binding that could notice this.
      site.breakPromise("captures(none)");
    }
    return frame -> operation.apply(read(operands, frame));
  }

  Executable operand(Value value) {
    if (value instanceof LocalValue local) {
      return frame -> frame.get(local);
    }
    Datum constant = globals.evaluate((Constant) value);
    return frame -> constant;
  }

  static Datum[] read(Executable[] operands, Frame frame) {
    Datum[] values = new Datum[operands.length];
    for (int i = 0; i < values.length; i++) {
      values[i] = operands[i].run(frame);
    }
    return values;
  }

  Routine routine(Function function) {
    return routines.computeIfAbsent(function, Routine::of);
  }

  /** Pushes the frame of a call from outside. */
  void enter(Invocation invocation) {
    Function function = invocation.function();
    Datum[] arguments = invocation.arguments().toArray(Datum[]::new);
    CallAttributes attributes =
        new CallAttributes(AttributeList.EMPTY, function.header().attributes());
    for (Argument parameter : function.arguments()) {
      int i = parameter.index();
      arguments[i] =
          Promise.ofArgument(
                  attributes, i, parameter.type(), "argument " + (i + 1) + " of " + function)
              .apply(this, arguments[i]);
    }
    enter(routine(function), Contract.of(attributes, arguments.length), arguments);
  }

  /** Pushes a frame. */
  void enter(Routine routine, Contract contract, Datum[] arguments) {
    top = frames.open(routine, contract, arguments);
    memory.rules().moveTo(top);
  }

  /** Pops a frame and hands its result to the caller, who checks it. */
  Datum leave(Datum value) {
    Frame frame = frame();
    Frame caller = frame.caller;
    Function function = frame.routine.function();
    Datum given = frames.close(frame, value);
    if (caller == null) {
      result =
          new Promise(
                  ValueAttributes.of(function.header().attributes().result()),
                  function.type().result(),
                  "the result of " + function)
              .apply(this, given);
    }
    top = caller;
    memory.rules().moveTo(caller);
    if (caller != null) {
      site.moveTo(caller.current);
      caller.onReturn.accept(given);
    }
    return Members.NONE;
  }

  /** Pops a frame that an exception leaves. */
  void abandon() {
    Frame frame = frame();
    frames.release(frame);
    top = frame.caller;
    memory.rules().moveTo(top);
    if (top != null) {
      site.moveTo(top.current);
    }
  }

  /** The functions with a body that the run has called or begun with. */
  Set<Function> entered() {
    return routines.keySet();
  }

  /** Whether the run has called a body that the linker may replace. */
  boolean calledInterposable() {
    return calls.calledInterposable();
  }

  Frame frame() {
    return requireNonNull(top);
  }

  /** The frame of the innermost call, while there is one. */
  @Nullable Frame top() {
    return top;
  }

  /** The instruction at hand, and then the calls that led to it. */
  List<Instruction> stack() {
    List<Instruction> stack = new ArrayList<>();
    for (Frame frame = top; frame != null; frame = frame.caller) {
      stack.add(frame.current);
    }
    return List.copyOf(stack);
  }

  void print(byte[] text) {
    if (!frame().inherited.allows(Access.WRITE)) {
      site.breakPromise("memory(…)");
    }

    memory.charge(text.length);
    output.writeBytes(text);
  }

  byte[] output() {
    return output.toByteArray();
  }

  /** Which bytes of the output went to stderr. */
  BitSet errorOutput() {
    return errorOutput;
  }

  int outputSize() {
    return output.size();
  }

  long steps() {
    return steps;
  }

  IrModule module() {
    return module;
  }

  Site site() {
    return site;
  }

  Memory memory() {
    return memory;
  }

  Codec codec() {
    return codec;
  }

  Operations operations() {
    return operations;
  }

  Globals globals() {
    return globals;
  }

  Environment environment() {
    return environment;
  }

  Scenario scenario() {
    return scenario;
  }

  Samples samples() {
    return samples;
  }
}
