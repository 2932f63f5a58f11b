package dev.philab.memoryssa;

import static org.assertj.core.api.Assertions.assertThat;

import dev.philab.analysis.FlowGraph;
import dev.philab.ir.BasicBlock;
import dev.philab.ir.Branch;
import dev.philab.ir.Function;
import dev.philab.ir.IntConstant;
import dev.philab.testing.RandomFunctions;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class ReachabilityTest {
  @Property(seed = "1", tries = 100)
  void agreesWithASearchAfterEachBatchOfEdits(@ForAll long seed) {
    Random random = new Random(seed);
    Function function = RandomFunctions.chain(12).function("f");
    Reachability reachability = new Reachability();
    List<BasicBlock> before = FlowGraph.of(function).reversePostorder();
    reachability.start(before);

    for (int round = 0; round < 40; round++) {
      List<EdgeChange> changes = new ArrayList<>();
      for (int i = random.nextInt(3); i >= 0; i--) {
        rewire(function, random, changes);
      }
      Reachability.Change change = reachability.follow(changes);

      List<BasicBlock> after = FlowGraph.of(function).reversePostorder();
      assertThat(function.blocks()).filteredOn(reachability::contains).hasSameElementsAs(after);
      assertThat(change.gained()).containsExactlyInAnyOrderElementsOf(without(after, before));
      assertThat(change.lost()).containsExactlyInAnyOrderElementsOf(without(before, after));
      before = after;
    }
  }

  private static void rewire(Function function, Random random, List<EdgeChange> changes) {
    List<BasicBlock> blocks = function.blocks();
    BasicBlock from = blocks.get(random.nextInt(blocks.size()));
    BasicBlock left = blocks.get(random.nextInt(1, blocks.size()));
    BasicBlock right = blocks.get(random.nextInt(1, blocks.size()));
    from.successors().forEach(to -> changes.add(new EdgeChange(from, to)));
    from.terminator().erase();
    from.append(new Branch(IntConstant.TRUE, left, right));
    from.successors().forEach(to -> changes.add(new EdgeChange(from, to)));
  }

  private static List<BasicBlock> without(List<BasicBlock> all, List<BasicBlock> some) {
    return all.stream().filter(block -> !some.contains(block)).toList();
  }
}
