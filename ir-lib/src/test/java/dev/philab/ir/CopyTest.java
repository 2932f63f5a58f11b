package dev.philab.ir;

import static org.assertj.core.api.Assertions.assertThat;

import dev.philab.text.IrParser;
import java.util.List;
import org.junit.jupiter.api.Test;

class CopyTest {
  private final IrModule module =
      IrParser.parse(
              """
      define i32 @f(i32 %n, {i32} %pair, <2 x i32> %lanes) {
      entry:
        %a = extractvalue {i32} %pair, 0
        %b = extractelement <2 x i32> %lanes, i32 %n
        ret i32 %b
      }
      """)
          .freeze();
  private final Function original = module.function("f");
  private final Function copy = original.copy();

  @Test
  void aCopyUsesItsOwnValues() {
    assertThat(((AggregateOperation) copy.instruction("a")).aggregate()).isSameAs(copy.argument(1));
    assertThat(((VectorOperation) copy.instruction("b")).selector()).isSameAs(copy.argument(0));
  }

  @Test
  void theFirstNameThatACopyIsGivenMayClash() {
    Instruction second = copy.instructions().get(1);
    second.setName("a");
    assertThat(second.name()).isEqualTo("a1");
    assertThat(copy.instruction("a")).isSameAs(copy.entry().first());
    assertThat(copy.find("b")).isEmpty();
  }

  @Test
  void aNameIsFreeOnceItsValueIsErased() {
    copy.instructions().get(0).erase();
    Value n = copy.argument(0);
    assertThat(IrBuilder.before(copy.entry().terminator()).sub("a", n, n).name()).isEqualTo("a");
  }

  @Test
  void aListOfInstructionsDoesNotFollowEdits() {
    List<Instruction> earlier = copy.instructions();
    Instruction added = earlier.get(0).duplicate();
    added.insertAfter(earlier.get(0));
    assertThat(earlier).hasSize(3);
    assertThat(copy.instructions())
        .containsExactly(earlier.get(0), added, earlier.get(1), earlier.get(2));
    assertThat(original.instructions()).hasSize(3);
  }
}
