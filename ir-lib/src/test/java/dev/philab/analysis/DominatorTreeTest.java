package dev.philab.analysis;

import static dev.philab.analysis.Naive.names;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.philab.ir.BasicBlock;
import dev.philab.ir.Function;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class DominatorTreeTest {
  @Property(tries = 500, seed = "1")
  void dominanceIsAsDefinedByPaths(@ForAll long seed) {
    Function function = Naive.random(seed);
    DominatorTree tree = DominatorTree.of(function);
    for (BasicBlock a : function.blocks()) {
      for (BasicBlock b : function.blocks()) {
        assertThat(tree.dominates(a, b)).isEqualTo(Naive.dominates(a, b));
      }
    }
  }

  @Property(tries = 200, seed = "2")
  void parentsLevelsAndCommonDominatorsFollowFromDominance(@ForAll long seed) {
    Function function = Naive.random(seed);
    DominatorTree tree = DominatorTree.of(function);
    assertThat(tree.preorder()).containsExactlyInAnyOrderElementsOf(Naive.reachable(function));
    for (BasicBlock a : tree.preorder()) {
      List<BasicBlock> above =
          tree.preorder().stream().filter(other -> Naive.dominates(other, a)).toList();
      assertThat(tree.level(a)).isEqualTo(above.size() - 1);
      assertThat(tree.immediateDominator(a))
          .isEqualTo(a.isEntry() ? Optional.empty() : Optional.of(above.get(above.size() - 2)));
      tree.children(a).forEach(child -> assertThat(tree.immediateDominator(child)).contains(a));
      for (BasicBlock b : tree.preorder()) {
        assertThat(above.stream().filter(other -> Naive.dominates(other, b)))
            .last()
            .isEqualTo(tree.nearestCommonDominator(a, b));
      }
    }
  }

  @Property(tries = 200, seed = "3")
  void reversePostorderPutsEachBlockAfterItsDominators(@ForAll long seed) {
    DominatorTree tree = DominatorTree.of(Naive.random(seed));
    FlowGraph graph = tree.graph();
    assertThat(graph.reversePostorder()).containsExactlyInAnyOrderElementsOf(tree.preorder());
    for (BasicBlock block : tree.preorder()) {
      for (BasicBlock child : tree.children(block)) {
        assertThat(graph.reversePostorderIndex(child))
            .isGreaterThan(graph.reversePostorderIndex(block));
      }
    }
  }

  @Property(tries = 200, seed = "4")
  void reversePostorderIsThatOfARecursiveSearch(@ForAll long seed) {
    Function function = Naive.random(seed);
    List<BasicBlock> expected = new ArrayList<>();
    visit(function.entry(), new HashSet<>(), expected);
    FlowGraph graph = FlowGraph.of(function);

    assertThat(graph.reversePostorder()).isEqualTo(expected);
    assertThat(function.blocks())
        .allMatch(block -> graph.reversePostorderIndex(block) == expected.indexOf(block));
  }

  private static void visit(BasicBlock block, Set<BasicBlock> seen, List<BasicBlock> order) {
    if (seen.add(block)) {
      block.successors().forEach(next -> visit(next, seen, order));
      order.add(0, block);
    }
  }

  @Test
  void anEdgeDominatesOnlyIfItIsTheOneWayIn() {
    Function f = Naive.cfg("a:b,c b:b,c c:d,d d:");
    DominatorTree tree = DominatorTree.of(f);
    assertThat(tree.edgeDominates(f.block("a"), f.block("b"), f.block("b"))).isTrue();
    assertThat(tree.edgeDominates(f.block("a"), f.block("c"), f.block("d"))).isFalse();
    assertThat(tree.edgeDominates(f.block("c"), f.block("d"), f.block("d"))).isFalse();
  }

  @Test
  void aBlockWithoutATerminatorHasNoSuccessors() {
    Function function = Naive.cfg("a:b,c b:d c: d:");
    function.block("b").terminator().erase();
    assertThat(names(DominatorTree.of(function).preorder())).isEqualTo("a b c");
    assertThat(names(PostDominatorTree.of(function).roots())).isEqualTo("b c d");
    assertThat(LoopInfo.of(function).loops()).isEmpty();
  }

  @Test
  void aBranchToTheEntryIsALoopLikeAnyOther() {
    Function function = Naive.cfg("a:b b:a,c c:");
    DominatorTree tree = DominatorTree.of(function);
    assertThat(names(DominanceFrontier.of(tree).frontier(function.entry()))).isEqualTo("a");
    assertThat(names(IteratedFrontier.of(tree).blocks(List.of(function.block("b")))))
        .isEqualTo("a");
    assertThat(names(LoopInfo.of(tree).loops().get(0).blocks())).isEqualTo("a b");
  }

  @Test
  void aBlockOfACopyOrANewBlockIsRefused() {
    Function function = Naive.cfg("a:");
    DominatorTree tree = DominatorTree.of(function);
    assertThatThrownBy(() -> tree.level(function.copy().entry()))
        .hasMessage("%a belongs to another function, or to a copy of @f");
    assertThatThrownBy(() -> tree.level(function.addBlock("late")))
        .isInstanceOf(StaleAnalysisException.class);
  }
}
