package dev.philab.kernel.view;

import static org.assertj.core.api.Assertions.assertThat;

import dev.philab.ir.IrModule;
import dev.philab.kernel.cell.Display;
import dev.philab.memoryssa.MemorySsa;
import dev.philab.programs.RandomProgram;
import dev.philab.text.IrParser;
import java.util.regex.Pattern;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class MemorySsaViewTest {
  private final MemorySsa memory =
      build(
          IrParser.parse(
              """
              define i32 @f(ptr noalias %a, ptr noalias %b, i1 %c) {
              entry:
                store i32 1, ptr %a
                br label %loop
              loop:
                store i32 2, ptr %b
                br i1 %c, label %loop, label %exit
              exit:
                %v = load i32, ptr %a
                ret i32 %v
              }
              """));

  private static MemorySsa build(IrModule module) {
    return MemorySsa.of(module, Examples.first(module));
  }

  private static MemorySsaView view(MemorySsa memory) {
    return new MemorySsaView(memory, MemorySsaView.Clobbers.SHOWN);
  }

  @Test
  void tellsTheDefiningAccessFromTheClobber() {
    assertThat(view(memory).graph().display().text())
        .contains(
            """
            MemoryUse(2):  ; exit
              %v = load i32, ptr %a
              ; clobber 1
              -> 2 = MemoryDef(3) (defining access), 1 = MemoryDef(liveOnEntry) (clobbering access)""",
            "(entry, defining access)", "2 = MemoryDef(3) (loop, operand along a back edge)");
  }

  @Test
  void clobbersCanBeLeftOut() {
    MemorySsaView view = new MemorySsaView(memory, MemorySsaView.Clobbers.HIDDEN);

    assertThat(view.graph().display().text() + view.overCfg().display().text())
        .contains("MemoryUse(2)")
        .doesNotContain("clobber");
  }

  @Test
  void overTheCfgAccessesAreComments() {
    assertThat(view(memory).overCfg().display().text())
        .contains("loop:\n  ; 3 = MemoryPhi(", "; MemoryUse(2), clobber 1\n  %v = load");
  }

  @Test
  void drawingCachesNothing() {
    String before = memory.print();
    view(memory).graph().display();

    assertThat(memory.print()).isEqualTo(before);
  }

  @Test
  void aLargeGraphIsCutAroundTheFocus() {
    MemorySsa chain = build(Examples.chain(5000));

    assertThat(view(chain).focus(chain.function().block("b3000")).graph().display().text())
        .contains("► 3001 = MemoryDef(3000)", "2001 of 5001 accesses")
        .doesNotContain("liveOnEntry");
  }

  @Test
  void ofManyClobbersAllAreNamedAndOnlyThoseOfTheFocusAreDrawn() {
    MemorySsa busy =
        build(
            IrParser.parse(
                "define void @f(ptr noalias %a, ptr noalias %b) {\nstore i32 1, ptr %a\n"
                    + "store i32 2, ptr %b\n"
                    + "load i32, ptr %a\n".repeat(7)
                    + "br label %last\nlast:\nload i32, ptr %a\nret void\n}"));

    String whole = view(busy).graph().display().text();
    String focused = view(busy).focus(busy.function().block("last")).graph().display().text();

    assertThat(whole.lines().filter(line -> line.contains("; clobber 1"))).hasSize(8);
    assertThat(whole).contains("Too many clobbers").doesNotContain("clobbering access");
    assertThat(focused).containsOnlyOnce("clobbering access");
  }

  @Test
  void manyLoadsOfOneVersionMakeAColumnAndNotARow() {
    String loads = "load i32, ptr %p\n".repeat(30);
    MemorySsa reads = build(IrParser.parse("define void @f(ptr %p) {\n" + loads + "ret void\n}"));

    Display display = view(reads).graph().display();
    assertThat(display.text().lines().filter(line -> line.contains("= load"))).hasSize(30);
    assertThat(
            Pattern.compile("translate\\(\\d+ (\\d+)\\)[^>]*data-key='#use")
                .matcher(display.svg())
                .results()
                .map(box -> box.group(1)))
        .hasSize(30)
        .doesNotHaveDuplicates();
  }

  @Property(tries = 80, seed = "1")
  void everyAccessOfASmallFunctionIsDrawn(@ForAll long seed) {
    MemorySsa random = build(RandomProgram.ofSize(seed, 2 + Math.floorMod(seed, 7)));

    assertThat(view(random).graph().display().text().lines().filter(line -> line.contains(":  ; ")))
        .hasSameSizeAs(random.accesses());
  }
}
