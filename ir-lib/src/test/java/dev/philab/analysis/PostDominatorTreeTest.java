package dev.philab.analysis;

import static dev.philab.analysis.Naive.names;
import static org.assertj.core.api.Assertions.assertThat;

import dev.philab.ir.BasicBlock;
import dev.philab.ir.Function;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class PostDominatorTreeTest {
  @Property(tries = 400, seed = "1")
  void postDominanceIsAsDefinedByPathsToTheRoots(@ForAll long seed) {
    Function function = Naive.random(seed);
    PostDominatorTree tree = PostDominatorTree.of(function);
    for (BasicBlock a : function.blocks()) {
      for (BasicBlock b : function.blocks()) {
        Set<BasicBlock> avoidingA = Naive.reach(b, block -> !block.equals(a));
        assertThat(tree.postDominates(a, b))
            .isEqualTo(Collections.disjoint(avoidingA, tree.roots()));
      }
    }
  }

  @Property(tries = 400, seed = "2")
  void everyBlockReachesARootAndNoRootReachesAnother(@ForAll long seed) {
    Function function = Naive.random(seed);
    List<BasicBlock> roots = PostDominatorTree.of(function).roots();
    for (BasicBlock block : function.blocks()) {
      Set<BasicBlock> reached = Naive.reach(block, any -> true);
      reached.retainAll(roots);
      assertThat(reached).isNotEmpty();
      if (roots.contains(block)) {
        assertThat(reached).containsExactly(block);
      }
    }
  }

  @Test
  void anInfiniteLoopIsLeftAtItsLastBlock() {
    Function f = Naive.cfg("a:head,exit head:body body:head exit:");
    PostDominatorTree tree = PostDominatorTree.of(f);
    assertThat(names(tree.roots())).isEqualTo("exit body");
    assertThat(names(tree.topLevel())).isEqualTo("exit a body");
    assertThat(tree.immediatePostDominator(f.block("head"))).contains(f.block("body"));
    assertThat(names(tree.children(f.block("body")))).isEqualTo("head");
    assertThat(tree.nearestCommonPostDominator(f.block("head"), f.block("exit"))).isEmpty();
  }
}
