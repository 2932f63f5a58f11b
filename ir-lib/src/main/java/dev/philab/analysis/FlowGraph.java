package dev.philab.analysis;

import dev.philab.analysis.internal.Digraph;
import dev.philab.analysis.internal.IntArrays;
import dev.philab.analysis.internal.PreorderTree;
import dev.philab.ir.BasicBlock;
import dev.philab.ir.Function;
import java.util.AbstractList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.RandomAccess;
import org.jspecify.annotations.Nullable;

/**
 * A function's control-flow graph, until an edge changes. Blocks are numbered densely in the order
 * of the text, so the entry is 0 and an algorithm can keep its state in arrays.
 */
public final class FlowGraph {
  static final int ENTRY = 0;

  private final Function function;
  private long edgeEditCount;
  private @Nullable List<BasicBlock> reversePostorder;

  final List<BasicBlock> blocks;
  final int[] numberById;

  /** The edges out of a block are in the terminator's order. */
  final Digraph successors;

  /** The edges into a block are in the order of the text. */
  final Digraph predecessors;

  final PreorderTree search;

  private FlowGraph(Function function) {
    this.function = function;
    edgeEditCount = function.edgeEditCount();
    blocks = function.blocks();
    numberById = IntArrays.filled(function.blockIdLimit(), IntArrays.NONE);
    int[] firstEdge = new int[size() + 1];
    for (int number = 0; number < size(); number++) {
      BasicBlock block = block(number);
      numberById[block.id()] = number;
      firstEdge[number + 1] = firstEdge[number] + block.successors().size();
    }
    int[] targets = new int[firstEdge[size()]];
    for (int number = 0; number < size(); number++) {
      List<BasicBlock> own = block(number).successors();
      for (int i = 0; i < own.size(); i++) {
        targets[firstEdge[number] + i] = number(own.get(i));
      }
    }
    successors = new Digraph(firstEdge, targets);
    predecessors = successors.reversed();
    search = PreorderTree.depthFirst(successors, ENTRY);
  }

  /** The graph of a function, which must have a body. */
  public static FlowGraph of(Function function) {
    if (function.isDeclaration()) {
      throw new IllegalArgumentException(function + " is only declared");
    }
    return new FlowGraph(function);
  }

  public Function function() {
    return function;
  }

  /** Whether the function's blocks and edges have been left alone since this was made. */
  public boolean isCurrent() {
    return edgeEditCount == function.edgeEditCount();
  }

  /**
   * Like {@link #isCurrent}, but it also accepts edits that have left the same blocks and edges, as
   * when one {@code ret} has replaced another. The graph is then current again.
   */
  boolean revalidate() {
    if (!isCurrent()
        && function.blocks().size() == size()
        && function.blocksEditedSince(edgeEditCount).stream().allMatch(this::isUnchanged)) {
      edgeEditCount = function.edgeEditCount();
    }
    return isCurrent();
  }

  private boolean isUnchanged(BasicBlock block) {
    return block(block.index()).equals(block)
        && blocks(successors.targets(block.index())).equals(block.successors());
  }

  void checkCurrent() {
    if (!isCurrent() && !revalidate()) {
      throw new StaleAnalysisException("this analysis of the CFG", function);
    }
  }

  /** The number of blocks, reachable or not. */
  public int size() {
    return blocks.size();
  }

  /** All blocks, in the order of the text. */
  public List<BasicBlock> blocks() {
    checkCurrent();
    return blocks;
  }

  /** A view, so the array must not change any more. */
  List<BasicBlock> blocks(int[] numbers) {
    return numbers.length == 0 ? List.of() : new BlockList(blocks, numbers);
  }

  private static final class BlockList extends AbstractList<BasicBlock> implements RandomAccess {
    private final List<BasicBlock> all;
    private final int[] numbers;

    BlockList(List<BasicBlock> all, int[] numbers) {
      this.all = all;
      this.numbers = numbers;
    }

    @Override
    public BasicBlock get(int index) {
      return all.get(numbers[index]);
    }

    @Override
    public int size() {
      return numbers.length;
    }
  }

  /** Sorts the numbers from this index on, which must be of reachable blocks. */
  void sortInReversePostorder(int[] numbers, int from) {
    List<BasicBlock> order = reversePostorder();
    for (int i = from; i < numbers.length; i++) {
      numbers[i] = search.reversePostorderIndex(numbers[i]);
    }
    Arrays.sort(numbers, from, numbers.length);
    for (int i = from; i < numbers.length; i++) {
      numbers[i] = numberById[order.get(numbers[i]).id()];
    }
  }

  public BasicBlock block(int number) {
    return blocks.get(number);
  }

  /** The position of a block in {@link #blocks()}. */
  public int number(BasicBlock block) {
    checkCurrent();
    checkOwn(function, block);
    return numberById[block.id()];
  }

  static void checkOwn(Function function, BasicBlock block) {
    if (!block.function().equals(function)) {
      throw new IllegalArgumentException(
          block + " belongs to another function, or to a copy of " + function);
    }
  }

  /** The target of each edge out, in the terminator's order. */
  public List<BasicBlock> successors(BasicBlock block) {
    return block(number(block)).successors();
  }

  /** The source of each edge in, in the order of the text. Unreachable blocks are included. */
  public List<BasicBlock> predecessors(BasicBlock block) {
    int number = number(block);
    return switch (predecessors.degree(number)) {
      case 1 -> List.of(block(predecessors.target(number, 0)));
      case 2 ->
          List.of(block(predecessors.target(number, 0)), block(predecessors.target(number, 1)));
      default -> blocks(predecessors.targets(number));
    };
  }

  /** The size of {@link #predecessors}, for the block with this number. */
  public int predecessorCount(int number) {
    checkCurrent();
    return predecessors.degree(number);
  }

  /** The number of one of the {@link #predecessors} of the block with this number. */
  public int predecessor(int number, int index) {
    checkCurrent();
    return predecessors.target(number, Objects.checkIndex(index, predecessors.degree(number)));
  }

  /** Whether some path leads from the entry to the block. */
  public boolean isReachable(BasicBlock block) {
    return search.contains(number(block));
  }

  /** The reachable blocks, each before its successors unless the edge closes a cycle. */
  public List<BasicBlock> reversePostorder() {
    checkCurrent();
    List<BasicBlock> known = reversePostorder;
    if (known == null) {
      known = blocks(search.reversePostorder());
      reversePostorder = known;
    }
    return known;
  }

  /** The position in {@link #reversePostorder}, or -1 for an unreachable block. */
  public int reversePostorderIndex(BasicBlock block) {
    return search.reversePostorderIndex(number(block));
  }

  @Override
  public String toString() {
    return "the CFG of " + function;
  }
}
