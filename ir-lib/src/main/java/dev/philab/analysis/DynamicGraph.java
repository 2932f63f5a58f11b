package dev.philab.analysis;

import static dev.philab.analysis.internal.IntArrays.NONE;

import dev.philab.analysis.internal.IntArrays;
import dev.philab.ir.BasicBlock;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The CFG as a dominator tree knows it, which catches up with the function one edge at a time.
 * Blocks have the numbers of the {@link FlowGraph} that it began as; new ones get the next.
 */
final class DynamicGraph {
  private static final int[] NO_EDGES = {};

  private final List<BasicBlock> blocks;
  private int[] numberById;

  // A row may change while a caller walks it, so rows are replaced and never written to.
  private int[][] successors;
  private int[][] predecessors;

  /** How many edges have been looked at or copied. */
  long work;

  DynamicGraph(FlowGraph graph) {
    blocks = new ArrayList<>(graph.blocks);
    numberById = graph.numberById.clone();
    successors = new int[graph.size()][];
    predecessors = new int[graph.size()][];
    Arrays.setAll(successors, graph.successors::targets);
    Arrays.setAll(predecessors, graph.predecessors::targets);
  }

  int size() {
    return blocks.size();
  }

  BasicBlock block(int number) {
    return blocks.get(number);
  }

  /** {@code NONE} for a block that has not been met. */
  int find(BasicBlock block) {
    return block.id() < numberById.length ? numberById[block.id()] : NONE;
  }

  /** A block that has not been met is added, without edges. */
  int number(BasicBlock block) {
    if (find(block) == NONE) {
      int number = blocks.size();
      blocks.add(block);
      numberById = IntArrays.grown(numberById, block.id() + 1);
      numberById[block.id()] = number;
      if (number == successors.length) {
        successors = Arrays.copyOf(successors, 2 * number);
        predecessors = Arrays.copyOf(predecessors, 2 * number);
      }
      successors[number] = NO_EDGES;
      predecessors[number] = NO_EDGES;
    }
    return find(block);
  }

  int[] numbers(List<BasicBlock> some) {
    int[] numbers = new int[some.size()];
    for (int i = 0; i < numbers.length; i++) {
      numbers[i] = number(some.get(i));
    }
    return numbers;
  }

  boolean hasEdge(int from, int to) {
    for (int source : predecessors(to)) {
      if (source == from) {
        return true;
      }
    }
    return false;
  }

  int[] successors(int block) {
    work += successors[block].length;
    return successors[block];
  }

  int[] predecessors(int block) {
    work += predecessors[block].length;
    return predecessors[block];
  }

  /** The targets that the block has in the function and not here, each once. */
  int[] missingSuccessors(int block) {
    return without(actualSuccessors(block), successors(block));
  }

  /** The targets that the block has here and no longer in the function, each once. */
  int[] surplusSuccessors(int block) {
    return without(successors(block), actualSuccessors(block));
  }

  /** The surplus edges out of these blocks, as text. To ask changes nothing, not even the work. */
  Stream<String> lostEdges(int[] sources) {
    return Arrays.stream(sources)
        .boxed()
        .flatMap(
            from -> {
              BasicBlock source = block(from);
              Set<BasicBlock> kept = source.isErased() ? Set.of() : Set.copyOf(source.successors());
              return Arrays.stream(successors[from])
                  .distinct()
                  .mapToObj(this::block)
                  .filter(target -> !kept.contains(target))
                  .map(target -> source + " → " + target);
            });
  }

  private int[] actualSuccessors(int number) {
    BasicBlock block = block(number);
    return block.isErased() ? NO_EDGES : numbers(block.successors());
  }

  /** In ascending order. */
  private static int[] without(int[] all, int[] unwanted) {
    int[] excluded = unwanted.clone();
    Arrays.sort(excluded);
    int[] kept = all.clone();
    Arrays.sort(kept);
    int count = 0;
    for (int each : kept) {
      if (Arrays.binarySearch(excluded, each) < 0 && (count == 0 || kept[count - 1] != each)) {
        kept[count++] = each;
      }
    }
    return Arrays.copyOf(kept, count);
  }

  void addEdge(int from, int to) {
    successors[from] = with(successors(from), to);
    predecessors[to] = with(predecessors(to), from);
  }

  private static int[] with(int[] row, int item) {
    int[] longer = Arrays.copyOf(row, row.length + 1);
    longer[row.length] = item;
    return longer;
  }

  /** Removes parallel edges too. */
  void removeEdge(int from, int to) {
    successors[from] = without(successors(from), new int[] {to});
    predecessors[to] = without(predecessors(to), new int[] {from});
  }
}
