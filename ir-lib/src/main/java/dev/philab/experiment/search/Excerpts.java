package dev.philab.experiment.search;

import static java.util.Objects.requireNonNull;

import dev.philab.analysis.DominatorTree;
import dev.philab.ir.Alloca;
import dev.philab.ir.Argument;
import dev.philab.ir.BasicBlock;
import dev.philab.ir.Branch;
import dev.philab.ir.Call;
import dev.philab.ir.FloatType;
import dev.philab.ir.Function;
import dev.philab.ir.FunctionHeader;
import dev.philab.ir.FunctionType;
import dev.philab.ir.GlobalProperties;
import dev.philab.ir.GlobalSymbol;
import dev.philab.ir.Instruction;
import dev.philab.ir.IntConstant;
import dev.philab.ir.IntType;
import dev.philab.ir.IrBuilder;
import dev.philab.ir.IrModule;
import dev.philab.ir.MetadataValue;
import dev.philab.ir.Phi;
import dev.philab.ir.PointerType;
import dev.philab.ir.SimpleType;
import dev.philab.ir.Switch;
import dev.philab.ir.Type;
import dev.philab.ir.Value;
import dev.philab.llvm.Outline;
import dev.philab.support.Interrupts;
import dev.philab.verify.Verifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Cuts small functions out of a large one. Runs reach little of a real function and the solver
 * gives up on it, but both can judge an excerpt. Each is a valid function in its own right, so a
 * pass that gets one wrong is wrong, whatever holds in the place where it was cut out.
 *
 * <p>An excerpt is a block with some of those that it dominates, or a stretch of a long block. What
 * it takes from the rest is an argument, and what the rest takes from it goes to an unknown
 * function. It returns a number that tells which way control left it. A stack slot of one number or
 * pointer stays a slot, which starts with an argument and is read at the end. Metadata is dropped.
 *
 * <p><b>LLVM:</b> {@code CodeExtractor}, which also puts a call in the place of the region.
 */
public final class Excerpts {
  /** The most instructions that an excerpt takes from the original. */
  public static final int SIZE = 24;

  private static final int MAX_SUCCESSORS = 8;

  private final IrModule outline;
  private final List<BasicBlock> region;
  private final Set<Instruction> code;
  private final Function function;
  private final BasicBlock entry;
  private final Phi way;
  private final Map<Value, Value> copies = new HashMap<>();
  private final Map<BasicBlock, BasicBlock> exits = new HashMap<>();
  private final Map<Type, Function> sinks = new LinkedHashMap<>();

  /** The instructions of the rest that it uses, the arguments, and the PHIs of its first block. */
  private final List<Value> inputs;

  private Excerpts(IrModule outline, List<BasicBlock> region, List<Instruction> code) {
    this.outline = outline;
    this.region = region;
    this.code = new LinkedHashSet<>(code);
    inputs = code.stream().flatMap(this::inputsOf).distinct().toList();
    List<Type> types =
        inputs.stream()
            .map(each -> asSlot(each).map(Alloca::allocatedType).orElse(each.type()))
            .toList();
    function =
        new Function(
            FunctionHeader.of(unused("excerpt"), new FunctionType(IntType.I32, types, false)));
    entry = function.addBlock("");
    region.forEach(block -> copies.put(block, function.addBlock("")));
    way = IrBuilder.atEnd(function.addBlock("")).phi("", IntType.I32);
  }

  /**
   * One for each block that is reached, or more for a long one. Each is made when it is asked for.
   */
  public static Stream<Specimen> of(Specimen whole) {
    IrModule outline = Outline.of(whole.module());
    DominatorTree dominators = DominatorTree.of(whole.function());
    return dominators.preorder().stream()
        .flatMap(block -> startingAt(block, dominators, outline))
        .map(Excerpts::build)
        .filter(each -> Verifier.verify(each.module(), each.function()).isEmpty());
  }

  private static Stream<Excerpts> startingAt(
      BasicBlock first, DominatorTree dominators, IrModule outline) {
    List<Instruction> code = new ArrayList<>(takenFrom(first));
    if (code.size() > SIZE) {
      code.removeIf(each -> each instanceof Phi || each.isTerminator());
      // The stretches overlap, so that neighbours are together in one of them.
      return IntStream.iterate(0, i -> i < code.size(), i -> i + SIZE / 2)
          .mapToObj(i -> code.subList(i, Math.min(code.size(), i + SIZE)))
          .map(stretch -> new Excerpts(outline, List.of(first), stretch));
    }
    List<BasicBlock> region = new ArrayList<>(List.of(first));
    for (int i = 0; i < region.size(); i++) {
      Instruction last = region.get(i).terminator();
      for (BasicBlock next : isTaken(last) ? last.successors() : List.<BasicBlock>of()) {
        List<Instruction> more = takenFrom(next);
        if (!region.contains(next)
            && dominators.dominates(first, next)
            && code.size() + more.size() <= SIZE) {
          region.add(next);
          code.addAll(more);
        }
      }
    }
    return Stream.of(new Excerpts(outline, region, code));
  }

  private static List<Instruction> takenFrom(BasicBlock block) {
    return block.instructions().stream().filter(Excerpts::isTaken).toList();
  }

  /** The others need their function around them. Their results become arguments. */
  private static boolean isTaken(Instruction instruction) {
    if (instruction.isTerminator()) {
      return (instruction instanceof Branch || instruction instanceof Switch)
          && instruction.successors().size() <= MAX_SUCCESSORS;
    }
    return !(instruction instanceof Alloca)
        && !instruction.opcode().isExceptionPad()
        && !(instruction instanceof Call call && call.isLifetimeMarker())
        && instruction.operands().stream().noneMatch(MetadataValue.class::isInstance);
  }

  private static Optional<Alloca> asSlot(Value value) {
    return value instanceof Alloca slot
            && slot.count() instanceof IntConstant
            && (slot.allocatedType() instanceof IntType
                || slot.allocatedType() instanceof FloatType
                || slot.allocatedType() instanceof PointerType)
        ? Optional.of(slot)
        : Optional.empty();
  }

  private Stream<Value> inputsOf(Instruction instruction) {
    Stream<Value> operands =
        instruction instanceof Phi phi
            ? innerEntries(phi).mapToObj(phi::incomingValue)
            : instruction.operands().stream();
    return Stream.concat(
        instruction instanceof Phi && instruction.block().equals(region.get(0))
            ? Stream.of(instruction)
            : Stream.empty(),
        operands.filter(
            each ->
                each instanceof Argument
                    || (each instanceof Instruction other && !code.contains(other))));
  }

  private IntStream innerEntries(Phi phi) {
    return IntStream.range(0, phi.incomingCount())
        .filter(i -> code.contains(phi.incomingBlock(i).terminator()));
  }

  private Specimen build() {
    Interrupts.poll();
    for (Instruction each : code) {
      if (each instanceof Phi) {
        copies.put(each, IrBuilder.atEnd(copyOf(each.block())).phi("", each.type()));
      }
    }
    takeInputs();
    code.stream()
        .filter(each -> !(each instanceof Phi) && !each.isTerminator())
        .forEach(this::copy);
    for (Instruction each : code) {
      if (each instanceof Phi phi) {
        innerEntries(phi)
            .forEach(
                i ->
                    ((Phi) mapped(phi))
                        .addIncoming(mapped(phi.incomingValue(i)), copyOf(phi.incomingBlock(i))));
      }
      if (!code.containsAll(each.users())) {
        observe(copyOf(each.block()), mapped(each));
      }
    }
    for (BasicBlock block : region) {
      if (code.contains(block.terminator())) {
        copy(block.terminator());
      } else {
        IrBuilder.atEnd(copyOf(block)).branch(exitFor(block));
      }
    }
    IrBuilder.atEnd(way.block()).ret(way);
    function.renumber();
    IrModule module = Surroundings.globalsUsedBy(function, outline);
    sinks.values().forEach(module::put);
    return new Specimen(module, module.put(function));
  }

  private void takeInputs() {
    IrBuilder start = IrBuilder.atEnd(entry);
    for (Argument argument : function.arguments()) {
      Value input = inputs.get(argument.index());
      if (input instanceof Phi phi && code.contains(phi)) {
        ((Phi) mapped(phi)).addIncoming(argument, entry);
      } else if (input instanceof Alloca original && asSlot(original).isPresent()) {
        Instruction slot = entry.append(original.duplicate());
        slot.setAttachments(List.of());
        start.store(argument, slot);
        observe(way.block(), IrBuilder.atEnd(way.block()).load("", argument.type(), slot));
        copies.put(input, slot);
      } else {
        copies.put(input, argument);
      }
    }
    start.branch(copyOf(region.get(0)));
  }

  private void copy(Instruction original) {
    Instruction copy = original.duplicate();
    copy.setAttachments(List.of());
    for (int i = 0; i < copy.operandCount(); i++) {
      copy.use(i).set(mapped(original.operand(i)));
    }
    copies.put(original, copyOf(original.block()).append(copy));
  }

  private Value mapped(Value value) {
    return value instanceof BasicBlock block && !region.contains(block)
        ? exitFor(block)
        : copies.getOrDefault(value, value);
  }

  private BasicBlock copyOf(BasicBlock block) {
    return (BasicBlock) requireNonNull(copies.get(block));
  }

  private BasicBlock exitFor(BasicBlock target) {
    return exits.computeIfAbsent(
        target,
        unused -> {
          BasicBlock exit = function.addBlock("");
          exit.moveBefore(way.block());
          IrBuilder.atEnd(exit).branch(way.block());
          way.addIncoming(IntConstant.i32(way.incomingCount()), exit);
          return exit;
        });
  }

  private void observe(BasicBlock block, Value value) {
    Function sink =
        sinks.computeIfAbsent(
            value.type(),
            type ->
                new Function(
                    new FunctionHeader(
                        GlobalSymbol.named(unused("use." + sinks.size())),
                        FunctionType.of(SimpleType.VOID, type),
                        Scaffold.KEEPS_MEMORY,
                        GlobalProperties.NONE)));
    IrBuilder.atEnd(block).call("", sink, value);
  }

  private String unused(String name) {
    return outline.unusedSymbol(name).name();
  }
}
