package dev.philab.edit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.philab.analysis.DominatorTree;
import dev.philab.ir.BasicBlock;
import dev.philab.ir.Function;
import dev.philab.ir.IrModule;
import dev.philab.pass.Analyses;
import dev.philab.testing.RandomFunctions;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class DominanceTest {
  private static void assertAgreesWithTheTree(IrModule module) {
    Function function = module.function("f");
    DominatorTree tree = DominatorTree.of(function);
    Dominance dominance = new Dominance(new Analyses(module, function));
    for (BasicBlock upper : function.blocks()) {
      for (BasicBlock lower : tree.preorder()) {
        assertThat(dominance.isAbove(upper, lower)).isEqualTo(tree.strictlyDominates(upper, lower));
      }
    }
  }

  @Property(tries = 200, seed = "1")
  void agreesWithTheTreeOnEveryReachableBlock(@ForAll long seed) {
    assertAgreesWithTheTree(RandomFunctions.controlFlow(seed));
  }

  @Test
  void agreesAfterItsSearchesAreUsedUp() {
    assertAgreesWithTheTree(RandomFunctions.ifs(60));
  }
}
