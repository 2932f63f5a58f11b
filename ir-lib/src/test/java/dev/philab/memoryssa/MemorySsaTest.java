package dev.philab.memoryssa;

import static dev.philab.memoryssa.Examples.access;
import static dev.philab.memoryssa.Examples.build;
import static dev.philab.memoryssa.Examples.clobber;
import static dev.philab.memoryssa.Examples.def;
import static dev.philab.memoryssa.Examples.texts;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.philab.analysis.DominatorTree;
import dev.philab.ir.Function;
import dev.philab.ir.FunctionHeader;
import dev.philab.ir.FunctionType;
import dev.philab.ir.IrModule;
import dev.philab.ir.SimpleType;
import dev.philab.verify.Verifier;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MemorySsaTest {
  private static final String TRIANGLE =
      """
      declare void @callee() memory(inaccessiblemem: write)
      define i32 @f(i1 %c, ptr noalias %p, ptr %q) {
        store i32 1, ptr %p, align 4
        br i1 %c, label %then, label %join
      then:
        call void @callee()
        br label %join
      join:
        %v = load i32, ptr %q, align 4
        %w = load i32, ptr %p, align 4
        ret i32 %v
      dead:
        store i32 2, ptr %q, align 4
        br label %join
      }
      """;

  @Test
  void isNotMisledByATreeFromBeforeAnEdit() {
    IrModule module = Verifier.parse(TRIANGLE);
    Function function = module.function("f");
    DominatorTree stale = DominatorTree.of(function);
    function.entry().terminator().replaceOperand(function.block("join"), function.block("dead"));
    assertThat(MemorySsa.of(module, stale).print())
        .isEqualTo(MemorySsa.of(module, function).print());
  }

  @Test
  void printsAsOptDoes() {
    assertThat(build(TRIANGLE).print())
        .isEqualTo(
            """
            MemorySSA for function: f
            define i32 @f(i1 %c, ptr noalias %p, ptr %q) {
            ; 1 = MemoryDef(liveOnEntry)
              store i32 1, ptr %p, align 4
              br i1 %c, label %then, label %join

            then:                                             ; preds = %0
            ; 2 = MemoryDef(1)
              call void @callee()
              br label %join

            join:                                             ; preds = %0, %then, %dead
            ; 4 = MemoryPhi({%0,1},{then,2},{dead,liveOnEntry})
            ; MemoryUse(4)
              %v = load i32, ptr %q, align 4
            ; MemoryUse(4)
              %w = load i32, ptr %p, align 4
              ret i32 %v

            dead:                                             ; No predecessors!
            ; 3 = MemoryDef(liveOnEntry)
              store i32 2, ptr %q, align 4
              br label %join
            }
            """);
  }

  @Test
  void aCachedClobberLeavesTheDefiningAccessAlone() {
    MemorySsa ssa = build(TRIANGLE);
    ssa.walker().optimizeUses();
    ssa.walker().clobber(def(ssa, 2));
    assertThat(texts(ssa))
        .contains("MemoryUse(liveOnEntry)", "MemoryUse(1)", "2 = MemoryDef(1)->liveOnEntry");
    assertThat(access(ssa, "w").definingAccess().users())
        .containsExactly(access(ssa, "v"), access(ssa, "w"));
  }

  @Test
  void orderedLoadsAreDefsAndMarkersAreNothing() {
    MemorySsa ssa =
        build(
            """
            @constant = constant i32 1
            define void @f(ptr %p, i1 %c) {
              call void @llvm.assume(i1 %c)
              %volatile = load volatile i32, ptr %p
              %past = load i32, ptr %p
              %again = load volatile i32, ptr %p
              %acquire = load atomic i32, ptr %p acquire, align 4
              %held = load i32, ptr %p
              %constant = load i32, ptr @constant
              ret void
            }
            """);
    assertThat(texts(ssa))
        .containsExactly(
            "1 = MemoryDef(liveOnEntry)",
            "MemoryUse(1)",
            "2 = MemoryDef(1)",
            "3 = MemoryDef(2)",
            "MemoryUse(3)",
            "MemoryUse(liveOnEntry)");
    assertThat(Stream.of("past", "again", "held").map(name -> clobber(ssa, name)))
        .containsExactly("liveOnEntry", "1", "3");
  }

  @Test
  void walkingACopyLeavesTheOriginalAsItWas() {
    MemorySsa ssa = build(TRIANGLE);
    String before = ssa.print();
    MemorySsa copy = ssa.copy();
    copy.walker().optimizeUses();
    ssa.walker().explain(access(ssa, "w"));
    assertThat(ssa.print()).isEqualTo(before).isNotEqualTo(copy.print());
    assertThatThrownBy(() -> ssa.walker().clobber(access(copy, "w")))
        .hasMessage("the MemoryUse of %w belongs to another MemorySSA or to a copy");
  }

  @Test
  void clobbersDoNotOutliveTheDeclarationThatTheyRestOn() {
    MemorySsa ssa = build(TRIANGLE);
    assertThat(clobber(ssa, "v")).isEqualTo("liveOnEntry");
    IrModule later = ssa.module().freeze().copy();
    later.addFunction("unrelated", FunctionType.of(SimpleType.VOID));
    assertThat(access(ssa.copy(later, ssa.function()), "v").cachedClobber()).isPresent();
    later.put(new Function(FunctionHeader.of("callee", FunctionType.of(SimpleType.VOID))));
    assertThat(clobber(ssa.copy(later, ssa.function()), "v")).isEqualTo("4");
  }

  @Test
  void theVerifierFindsEditsThatTheUpdaterWasNotToldOf() {
    assertThat(faultsAfter(ssa -> def(ssa, 1).instruction().erase()))
        .containsExactly("MemoryDef 1 is still there, though its instruction was erased");
    assertThat(faultsAfter(ssa -> ssa.updater().remove(def(ssa, 2))))
        .containsExactly("call in %then needs a MemoryDef, but has no access");
    assertThat(
            faultsAfter(
                ssa -> ssa.function().instruction("w").moveBefore(ssa.function().instruction("v"))))
        .containsExactly("the accesses of %join do not follow the order of its instructions");
    assertThat(
            faultsAfter(
                ssa ->
                    ssa.function()
                        .block("dead")
                        .terminator()
                        .use(0)
                        .set(ssa.function().block("then"))))
        .containsExactly("MemoryPhi 4 does not have one entry for each edge into %join");
    assertThat(faultsAfter(ssa -> access(ssa, "v").setDefiningAccess(def(ssa, 1))))
        .containsExactly(
            "the MemoryUse of %v has MemoryDef 1 as its defining access, but should have MemoryPhi 4");
  }

  @Test
  void aChangedAddressMakesCachedClobbersWrongUntilTheyAreForgotten() {
    MemorySsa ssa = build(TRIANGLE);
    ssa.walker().optimizeUses();
    ssa.function().argument(2).replaceAllUsesWith(ssa.function().argument(1));
    assertThat(ssa.verify().faults())
        .containsExactly(
            "the MemoryUse of %v has liveOnEntry as its cached clobber, but MemoryDef 1 comes"
                + " between: both start at %p");
    ssa.updater().forgetClobbers();
    assertThat(ssa.verify().isRight()).isTrue();
    assertThat(clobber(ssa, "v")).isEqualTo("1");
  }

  private static List<String> faultsAfter(Consumer<MemorySsa> edit) {
    MemorySsa ssa = build(TRIANGLE);
    edit.accept(ssa);
    return ssa.verify().faults();
  }
}
