package dev.philab.memoryssa;

import static dev.philab.testing.Dice.pick;
import static org.assertj.core.api.Assertions.assertThat;

import dev.philab.analysis.DominatorTree;
import dev.philab.ir.ArrayType;
import dev.philab.ir.BasicBlock;
import dev.philab.ir.BinaryOperation;
import dev.philab.ir.Branch;
import dev.philab.ir.Call;
import dev.philab.ir.Cast;
import dev.philab.ir.Exit;
import dev.philab.ir.Flag;
import dev.philab.ir.Function;
import dev.philab.ir.FunctionType;
import dev.philab.ir.GetElementPtr;
import dev.philab.ir.GlobalSymbol;
import dev.philab.ir.Instruction;
import dev.philab.ir.IntConstant;
import dev.philab.ir.IntType;
import dev.philab.ir.IrModule;
import dev.philab.ir.Load;
import dev.philab.ir.Opcode;
import dev.philab.ir.Phi;
import dev.philab.ir.PointerType;
import dev.philab.ir.Select;
import dev.philab.ir.SimpleType;
import dev.philab.ir.Store;
import dev.philab.ir.Type;
import dev.philab.ir.Value;
import dev.philab.text.IrParser;
import dev.philab.verify.Verifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A seeded function full of loads, stores and pointer arithmetic, on a CFG that may have
 * irreducible loops, repeated edges and unreachable blocks. Every object has {@link #OBJECT_BYTES}
 * bytes.
 */
final class RandomPointerProgram {
  static final int OBJECT_BYTES = 256;

  private static final String FRAME =
      """
      @g = global [256 x i8] zeroinitializer
      @slot = global ptr null
      declare void @any()
      declare void @fill(ptr captures(none)) memory(argmem: write)
      define void @f(ptr %p, ptr %q, ptr noalias %n, i64 %i, i1 %c) {
      entry:
        %a = alloca [256 x i8]
        %b = alloca [256 x i8]
        unreachable
      }
      """;

  private final Random random;
  private final IrModule module = IrParser.parse(FRAME);
  private final Function function = module.function("f");
  private final Map<BasicBlock, List<Value>> available = new HashMap<>();

  private RandomPointerProgram(long seed) {
    random = new Random(seed);
  }

  static MemorySsa build(long seed) {
    RandomPointerProgram program = new RandomPointerProgram(seed);
    program.addEdges();
    program.addInstructions();
    assertThat(Verifier.verify(program.module)).isEmpty();
    return MemorySsa.of(program.module, program.function);
  }

  private void addEdges() {
    List<BasicBlock> blocks = new ArrayList<>();
    for (int i = 1 + random.nextInt(6); i > 0; i--) {
      blocks.add(function.addBlock("b" + blocks.size()));
    }
    function.entry().terminator().erase();
    function.entry().append(new Branch(blocks.get(0)));
    for (int i = 0; i < blocks.size(); i++) {
      BasicBlock next =
          random.nextInt(8) == 0 ? pick(random, blocks) : blocks.get((i + 1) % blocks.size());
      Instruction branch =
          random.nextBoolean()
              ? new Branch(next)
              : new Branch(function.argument(4), next, pick(random, blocks));
      blocks
          .get(i)
          .append(i == blocks.size() - 1 && random.nextBoolean() ? Exit.retVoid() : branch);
    }
  }

  private void addInstructions() {
    List<Value> always = new ArrayList<>(function.arguments());
    always.addAll(List.of(function.instruction("a"), function.instruction("b")));
    always.addAll(List.of(GlobalSymbol.named("g"), IntConstant.i64(1), IntConstant.FALSE));
    DominatorTree tree = DominatorTree.of(function);
    Set<BasicBlock> order = new LinkedHashSet<>(tree.preorder());
    order.addAll(function.blocks());
    for (BasicBlock block : order) {
      List<Value> values =
          new ArrayList<>(tree.immediateDominator(block).map(available::get).orElse(always));
      for (int i = block.predecessors().size() > 1 ? random.nextInt(4) : 0; i > 0; i--) {
        values.add(block.prepend(new Phi(random.nextInt(3) == 0 ? IntType.I64 : PointerType.PTR)));
      }
      for (int i = random.nextInt(7); i > 0; i--) {
        Instruction instruction = random.nextBoolean() ? access(values) : computation(values);
        instruction.insertBefore(block.terminator());
        values.add(instruction);
      }
      available.put(block, values);
    }
    for (BasicBlock block : order) {
      for (Phi phi : block.phis()) {
        for (BasicBlock from : block.predecessors()) {
          phi.addIncoming(
              phi.valueFrom(from).orElseGet(() -> recent(available.get(from), phi.type())), from);
        }
      }
    }
  }

  private Instruction access(List<Value> values) {
    Value pointer = recent(values, PointerType.PTR);
    IntType type = random.nextBoolean() ? IntType.I32 : IntType.I16;
    FunctionType fill = module.function("fill").type();
    return switch (random.nextInt(14)) {
      case 0 -> new Store(pointer, GlobalSymbol.named("slot"));
      case 1 -> new Load(PointerType.PTR, GlobalSymbol.named("slot"));
      case 2 -> new Call(FunctionType.of(SimpleType.VOID), GlobalSymbol.named("any"), List.of());
      case 3 -> new Call(fill, GlobalSymbol.named("fill"), List.of(pointer));
      case 4, 5, 6, 7 -> new Store(IntConstant.of(type, 0), pointer);
      default -> new Load(type, pointer);
    };
  }

  private Instruction computation(List<Value> values) {
    Value pointer = recent(values, PointerType.PTR);
    Value index = recent(values, IntType.I64);
    Value small = IntConstant.i64(random.nextInt(5) - 1);
    Type element = pick(random, List.of(IntType.I16, IntType.I32, new ArrayType(3, IntType.I32)));
    Instruction made =
        switch (random.nextInt(9)) {
          case 0, 1 -> new GetElementPtr(element, pointer, List.of(small));
          case 2, 3 -> new GetElementPtr(element, pointer, List.of(index));
          case 4 -> new BinaryOperation(Opcode.ADD, index, small);
          case 5 ->
              new BinaryOperation(pick(random, List.of(Opcode.MUL, Opcode.AND)), index, small);
          case 6 -> new Cast(Opcode.TRUNC, index, IntType.I1);
          default ->
              new Select(recent(values, IntType.I1), pointer, recent(values, PointerType.PTR));
        };
    if (random.nextInt(4) > 0 && made.opcode() != Opcode.TRUNC) {
      made.setFlags(
          Stream.of(Flag.INBOUNDS, Flag.NSW).filter(f -> f.appliesTo(made.opcode())).toList());
    }
    return made;
  }

  /** Recent values are preferred, so that long chains arise. */
  private Value recent(List<Value> values, Type type) {
    List<Value> fitting = values.stream().filter(value -> value.type().equals(type)).toList();
    return pick(
        random,
        random.nextBoolean()
            ? fitting
            : fitting.subList(Math.max(0, fitting.size() - 3), fitting.size()));
  }
}
