package dev.philab.testing;

import static dev.philab.testing.Dice.pick;

import dev.philab.analysis.DominatorTree;
import dev.philab.ir.Alloca;
import dev.philab.ir.BasicBlock;
import dev.philab.ir.Branch;
import dev.philab.ir.Compare;
import dev.philab.ir.Function;
import dev.philab.ir.FunctionType;
import dev.philab.ir.Instruction;
import dev.philab.ir.IntConstant;
import dev.philab.ir.IntType;
import dev.philab.ir.IrBuilder;
import dev.philab.ir.IrModule;
import dev.philab.ir.Phi;
import dev.philab.ir.Switch;
import dev.philab.ir.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;

/**
 * Valid functions for property tests. Each is {@code i32 @f(i32 %x, i1 %c)}, alone in its module.
 * The random ones have irreducible cycles, unreachable blocks, repeated edges, self loops and
 * infinite loops, so running one may not end.
 */
public final class RandomFunctions {
  private static final int MAX_BLOCKS = 14;
  private static final int VARIABLES = 3;

  private final SplittableRandom random;
  private final IrModule module = new IrModule();
  private final Function function =
      module.addFunction("f", FunctionType.of(IntType.I32, IntType.I32, IntType.I1), "x", "c");
  private final List<BasicBlock> blocks;

  private RandomFunctions(long seed, ToIntFunction<SplittableRandom> size) {
    random = new SplittableRandom(seed);
    blocks =
        IntStream.range(0, size.applyAsInt(random))
            .mapToObj(i -> function.addBlock("b" + i))
            .toList();
  }

  private static RandomFunctions wired(long seed) {
    RandomFunctions maker = new RandomFunctions(seed, random -> 2 + random.nextInt(MAX_BLOCKS - 1));
    maker.blocks.forEach(maker::terminate);
    return maker;
  }

  /** Blocks that hold only their terminators. */
  public static IrModule controlFlow(long seed) {
    return wired(seed).module;
  }

  /** Loads and stores of a few allocas, as clang emits them. Branches depend on their values. */
  public static IrModule withVariables(long seed) {
    RandomFunctions maker = wired(seed);
    maker.addVariables();
    return maker.module;
  }

  /** PHIs and arithmetic, with each operand drawn from the values that dominate it. */
  public static IrModule inSsaForm(long seed) {
    RandomFunctions maker = wired(seed);
    maker.addValues();
    return maker.module;
  }

  /** {@code b0 → b1 → …}, and the last block returns. */
  public static IrModule chain(int length) {
    RandomFunctions maker = new RandomFunctions(0, random -> length);
    for (int i = 0; i + 1 < length; i++) {
      IrBuilder.atEnd(maker.blocks.get(i)).branch(maker.blocks.get(i + 1));
    }
    IrBuilder.atEnd(maker.blocks.get(length - 1)).ret(maker.function.argument(0));
    return maker.module;
  }

  /** A chain in which each odd block can be skipped. */
  public static IrModule ifs(int count) {
    IrModule module = chain(2 * count + 1);
    Function function = module.function("f");
    List<BasicBlock> blocks = function.blocks();
    for (int i = 0; i < 2 * count; i += 2) {
      blocks.get(i).terminator().erase();
      IrBuilder.atEnd(blocks.get(i))
          .branch(function.argument(1), blocks.get(i + 1), blocks.get(i + 2));
    }
    return module;
  }

  /** Loops within loops: the entry, the headers inwards, the latches outwards, and the exit. */
  public static IrModule nest(int depth) {
    IrModule module = chain(2 * depth + 2);
    Function function = module.function("f");
    List<BasicBlock> blocks = function.blocks();
    for (int i = 1; i <= depth; i++) {
      BasicBlock latch = blocks.get(2 * depth + 1 - i);
      latch.terminator().erase();
      IrBuilder.atEnd(latch)
          .branch(function.argument(1), blocks.get(i), blocks.get(2 * depth + 2 - i));
    }
    return module;
  }

  private void terminate(BasicBlock block) {
    IrBuilder build = IrBuilder.atEnd(block);
    int kind = random.nextInt(block.isEntry() ? 8 : 10);
    if (kind < 2) {
      build.branch(target(block));
    } else if (kind < 7) {
      build.branch(function.argument(1), target(block), target(block));
    } else if (kind < 8) {
      Switch choice = build.switchOn(function.argument(0), target(block));
      IntStream.range(0, 3).forEach(i -> choice.addCase(IntConstant.i32(i), target(block)));
    } else {
      build.ret(function.argument(0));
    }
  }

  /** Often the next block, or else most of a function would be unreachable. */
  private BasicBlock target(BasicBlock from) {
    boolean next = from.index() + 1 < blocks.size() && random.nextInt(3) == 0;
    return blocks.get(next ? from.index() + 1 : 1 + random.nextInt(blocks.size() - 1));
  }

  private void addVariables() {
    IrBuilder entry = IrBuilder.before(function.entry().terminator());
    List<Alloca> variables =
        IntStream.range(0, VARIABLES).mapToObj(i -> entry.alloca("v" + i, IntType.I32)).toList();
    variables.forEach(variable -> entry.store(function.argument(0), variable));
    for (BasicBlock block : blocks) {
      IrBuilder build = IrBuilder.before(block.terminator());
      for (int i = random.nextInt(3); i > 0; i--) {
        Value constant = IntConstant.i32(random.nextInt(5));
        Value value =
            random.nextBoolean()
                ? constant
                : build.add("", build.load("", IntType.I32, pick(random, variables)), constant);
        build.store(value, pick(random, variables));
      }
      feedTerminator(block, () -> build.load("", IntType.I32, pick(random, variables)));
    }
  }

  private void addValues() {
    DominatorTree dominators = DominatorTree.of(function);
    for (BasicBlock block : blocks) {
      IrBuilder build = IrBuilder.before(block.terminator());
      for (int i = block.predecessors().isEmpty() ? 0 : random.nextInt(3); i > 0; i--) {
        build.phi("", IntType.I32);
      }
      for (int i = random.nextInt(3); i > 0; i--) {
        build.add("", function.argument(0), IntConstant.i32(random.nextInt(5)));
      }
    }
    for (Instruction instruction : function.instructions()) {
      if (instruction instanceof Phi phi) {
        Map<BasicBlock, Value> values = new HashMap<>();
        for (BasicBlock source : phi.block().predecessors()) {
          values.putIfAbsent(source, valueAt(source.terminator(), dominators));
          phi.addIncoming(values.get(source), source);
        }
      } else if (instruction.isTerminator()) {
        feedTerminator(instruction.block(), () -> valueAt(instruction, dominators));
      } else {
        instruction.use(0).set(valueAt(instruction, dominators));
      }
    }
  }

  private Value valueAt(Instruction user, DominatorTree dominators) {
    List<Value> values = new ArrayList<>(List.of(function.argument(0)));
    function.instructions().stream()
        .filter(value -> value.type().equals(IntType.I32) && dominators.dominates(value, user))
        .forEach(values::add);
    return pick(random, values);
  }

  private void feedTerminator(BasicBlock block, Supplier<Value> number) {
    Instruction terminator = block.terminator();
    if (!(terminator instanceof Branch branch)) {
      terminator.use(0).set(number.get());
    } else if (branch.isConditional()) {
      Value limit = IntConstant.i32(random.nextInt(8));
      branch
          .use(0)
          .set(IrBuilder.before(branch).compare("", Compare.Condition.SLT, number.get(), limit));
    }
  }
}
