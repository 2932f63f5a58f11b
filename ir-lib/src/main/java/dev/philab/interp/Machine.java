package dev.philab.interp;

import static java.util.Objects.requireNonNull;

import dev.philab.interp.Allocation.Kind;
import dev.philab.interp.Datum.Members;
import dev.philab.interp.Datum.Pointer;
import dev.philab.ir.Alloca;
import dev.philab.ir.Argument;
import dev.philab.ir.Attribute;
import dev.philab.ir.Call;
import dev.philab.ir.Constant;
import dev.philab.ir.Fence;
import dev.philab.ir.Function;
import dev.philab.ir.Instruction;
import dev.philab.ir.IrModule;
import dev.philab.ir.LocalValue;
import dev.philab.ir.MemoryInstruction;
import dev.philab.ir.Type;
import dev.philab.ir.Value;
import dev.philab.support.Interrupts;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * The state of one run, and the loop that drives it. Calls go on a stack of {@link Frame}s, not on
 * Java's. An instruction is turned into a {@link Step} when it is first reached, so what cannot be
 * run does no harm until then.
 */
final class Machine {
  private final IrModule module;
  private final long stepLimit;
  private final Site site = new Site();
  private final ByteArrayOutputStream output = new ByteArrayOutputStream();
  private final Map<Function, Routine> routines = new HashMap<>();
  private final Memory memory;
  private final Codec codec;
  private final Operations operations;
  private final Globals globals;
  private final Externals externals;
  private final Calls calls;

  private @Nullable Frame top;
  private Datum result = Members.NONE;
  private long steps;

  Machine(IrModule module, Limits limits, OptionalLong seed) {
    this.module = module;
    this.stepLimit = limits.steps();
    this.memory = new Memory(module.dataLayout(), site, limits.memoryBytes());
    this.codec = new Codec(memory, site);
    this.operations = new Operations(memory, site);
    this.globals = new Globals(this);
    this.externals = new Externals(this, seed);
    this.calls = new Calls(this);
  }

  /** Runs a function until it returns or a {@link Halt} is thrown. */
  Datum call(Function function, Datum[] arguments, Narrator narrator) {
    enter(routine(function), arguments);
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
      // One step can be long: it may fill megabytes, or divide numbers of thousands of bits.
      Interrupts.poll();
      Step step = frame.routine.steps().get(instruction.id());
      if (step == null) {
        step = prepare(instruction);
        frame.routine.steps().set(instruction.id(), step);
      }
      Datum value = step.run(frame);
      if (!(instruction instanceof Call)) {
        frame.set(instruction, value);
      }
      narrator.ran(frame, instruction);
    }
    return result;
  }

  private Step prepare(Instruction instruction) {
    Shapes.requireFitsRegister(memory.layout(), instruction.type());
    if (instruction instanceof Call call) {
      return calls.prepare(call);
    } else if (instruction.isTerminator()) {
      return new ControlFlow(this).prepare(instruction);
    } else if (instruction instanceof Alloca alloca) {
      return new Accesses(this).alloca(alloca);
    } else if (instruction instanceof MemoryInstruction access) {
      return new Accesses(this).prepare(access);
    } else if (instruction instanceof Fence) {
      return frame -> Members.NONE;
    }
    Step[] operands = instruction.operands().stream().map(this::operand).toArray(Step[]::new);
    Operation operation = operations.prepare(instruction);
    return frame -> operation.apply(read(operands, frame));
  }

  Step operand(Value value) {
    if (value instanceof LocalValue local) {
      return frame -> frame.get(local);
    }
    Datum constant = globals.evaluate((Constant) value);
    return frame -> constant;
  }

  static Datum[] read(Step[] operands, Frame frame) {
    Datum[] values = new Datum[operands.length];
    for (int i = 0; i < values.length; i++) {
      values[i] = operands[i].run(frame);
    }
    return values;
  }

  Routine routine(Function function) {
    return routines.computeIfAbsent(function, Routine::of);
  }

  /** Pushes a frame. A fault in the arguments is the caller's, so they are checked first. */
  void enter(Routine routine, Datum[] arguments) {
    Frame frame = new Frame(routine, top);
    memory.charge(frame.cost());
    for (Argument parameter : routine.function().arguments()) {
      int index = parameter.index();
      Datum value = routine.parameters().get(index).apply(this, arguments[index]);
      Type copied = parameter.attributes().get("byval").map(Attribute::type).orElse(null);
      frame.set(parameter, copied == null ? value : copy(frame, parameter, copied, value));
    }
    top = frame;
  }

  private Pointer copy(Frame frame, Argument parameter, Type type, Datum source) {
    long stated =
        parameter.attributes().get("align").map(a -> Long.parseLong(a.argument())).orElse(0L);
    long size = memory.layout().allocSize(type);
    Allocation slot = memory.allocate(Kind.STACK, parameter, size, memory.alignment(type, stated));
    frame.slots.add(slot);
    memory.move(slot.start(), source, size);
    return slot.start();
  }

  /** Pops a frame and hands its result to the caller. */
  Datum leave(Datum value) {
    Frame frame = frame();
    Datum checked = frame.routine.result().apply(this, value);
    frame.releaseSlots(memory, 0);
    memory.refund(frame.cost());
    Frame caller = frame.caller;
    top = caller;
    if (caller == null) {
      result = checked;
    } else {
      site.moveTo(caller.current);
      caller.onReturn.accept(checked);
    }
    return Members.NONE;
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
    memory.charge(text.length);
    output.writeBytes(text);
  }

  byte[] output() {
    return output.toByteArray();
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

  Externals externals() {
    return externals;
  }
}
