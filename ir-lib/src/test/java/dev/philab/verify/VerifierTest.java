package dev.philab.verify;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.philab.ir.BasicBlock;
import dev.philab.ir.Exit;
import dev.philab.ir.Function;
import dev.philab.ir.GlobalSymbol;
import dev.philab.ir.Instruction;
import dev.philab.ir.IntType;
import dev.philab.ir.IrBuilder;
import dev.philab.ir.IrModule;
import dev.philab.ir.Opcode;
import dev.philab.ir.Use;
import dev.philab.ir.Value;
import dev.philab.programs.BlockGraph;
import dev.philab.programs.RandomProgram;
import dev.philab.text.IrParser;
import dev.philab.text.ParsedModule;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VerifierTest {
  private static final String DIAMOND =
      """
      define i32 @f(i1 %c) {
      entry:
        br i1 %c, label %then, label %else
      then:
        %x = add i32 1, 2
        br label %join
      else:
        br label %join
      join:
        LAST
      }
      """;

  private static List<Fault> faults(String text) {
    return Verifier.verify(IrParser.parse(text));
  }

  private static List<String> causes(String text) {
    return faults(text).stream().map(Fault::cause).toList();
  }

  @Test
  void aDominanceFaultPointsAtTheOperandAndGivesThePathAroundTheDefinition() {
    assertThatThrownBy(() -> Verifier.parse(DIAMOND.replace("LAST", "ret i32 %x")))
        .isInstanceOf(InvalidIrException.class)
        .hasMessage(
            """
            10:11: %x does not dominate this use: \
            %join can be reached without passing its definition in %then
              ret i32 %x
                      ^
            %x has no value yet on the path %entry -> %else -> %join""");
  }

  @Test
  void aFaultInACopyIsShownByFunctionBlockAndInstruction() {
    ParsedModule source = IrParser.read(DIAMOND.replace("LAST", "ret i64 0"));
    Fault fault = Verifier.verify(source.module().copy()).get(0);
    assertThat(fault.render(source, "a.ll"))
        .isEqualTo("in @f, block %join: @f returns i32, but this ret gives i64\n  ret i64 0");
  }

  @Test
  void aPhiReadsItsOperandAtTheEndOfTheIncomingBlock() {
    String phi = "%p = phi i32 [ %x, %then ], [ %x, %else ]\n ret i32 %p";
    List<Fault> faults = faults(DIAMOND.replace("LAST", phi));
    assertThat(faults).hasSize(1);
    assertThat(faults.get(0).use().map(Use::index)).contains(1);
    assertThat(faults.get(0).path()).hasToString("[%entry, %else, %join]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          [ 1, %then ]                             | %p has no entry for %else
          [ 1, %then ], [ 2, %else ], [ 3, %entry ] | %entry, which does not branch to %join
          [ 1, %then ], [ 2, %else ], [ 2, %else ]  | each edge from %else: that is 1, but it has 2
          """)
  void aPhiHasOneEntryForEachEdge(String entries, String cause) {
    assertThat(causes(DIAMOND.replace("LAST", "%p = phi i32 " + entries + "\n ret i32 %p")))
        .singleElement()
        .asString()
        .contains(cause);
  }

  @Test
  void theRightNumberOfEntriesIsNotEnough() {
    assertThat(
            causes(DIAMOND.replace("LAST", "%p = phi i32 [ 1, %then ], [ 1, %then ] ret i32 %p")))
        .contains("%p has no entry for %else, which branches to %join");
  }

  @Test
  void aRepeatedEdgeNeedsTwoEqualEntries() {
    String text =
        """
        define void @f(i1 %c) {
        a:
          br i1 %c, label %b, label %b
        b:
          %right = phi i32 [ 1, %a ], [ 1, %a ]
          %zero = phi <1 x i8> [ zeroinitializer, %a ], [ <i8 0>, %a ]
          %ones = phi <2 x i8> [ splat (i8 1), %a ], [ <i8 1, i8 1>, %a ]
          %short = phi i32 [ 1, %a ]
          %torn = phi i32 [ 1, %a ], [ 2, %a ]
          fence seq_cst
          %late = phi i32 [ 1, %a ], [ 1, %a ]
          ret void
        }
        """;
    assertThat(causes(text))
        .containsExactly(
            "%short needs one entry for each edge from %a: that is 2, but it has 1",
            "%torn has two different values for %a: 1 and 2",
            "the PHI %late must come before all other instructions of %b");
  }

  @Test
  void onlyUnreachableCodeMayUseItselfOrWhatComesLater() {
    String code = "%x = add i32 %x, %y\n %y = add i32 1, 2\n ret void\n}";
    assertThat(causes("define void @f() {\nentry:\n ret void\ndead:\n" + code)).isEmpty();
    assertThat(causes("define void @f() {\nentry:\n" + code))
        .containsExactly(
            "%x uses its own result, which only a PHI may do",
            "%y does not dominate this use: it is defined further down in %entry");
  }

  @Test
  void aValueWrappedInMetadataIsNotRead() {
    String text =
        """
        declare void @llvm.mention(metadata)
        define void @f() {
          call void @llvm.mention(metadata i32 %x)
          %x = add i32 1, 2
          ret void
        }
        """;
    assertThat(causes(text)).isEmpty();
  }

  @Test
  void blocksHaveOneTerminatorAndTheEntryNoPredecessor() {
    IrModule module = BlockGraph.chain(4).module();
    Function f = module.function("f");
    f.block("b1").terminator().use(0).set(f.entry());
    f.block("b2").terminator().erase();
    f.block("b3").prepend(Exit.unreachable());
    assertThat(Verifier.verify(module))
        .map(Fault::cause)
        .containsExactly(
            "nothing may branch to the entry block %b0; put a new entry block before it",
            "%b2 does not end with a terminator, such as br or ret",
            "unreachable ends a block, but more instructions follow it in %b3");
  }

  @Test
  void anErasedBlockOrAMissingGlobalIsAFaultAndNotACrash() {
    IrModule module = BlockGraph.chain(2).module();
    Function f = module.function("f");
    BasicBlock gone = f.addBlock("gone");
    Value x =
        IrBuilder.before(f.entry().terminator()).load("v", IntType.I32, GlobalSymbol.named("g"));
    IrBuilder.atEnd(f.block("b1"))
        .phi("p", IntType.I32)
        .addIncoming(x, f.entry())
        .addIncoming(x, gone);
    gone.erase();
    assertThat(Verifier.verify(module))
        .map(Fault::cause)
        .containsExactly(
            "@g is neither defined nor declared in this module",
            "%p has an entry for %gone, which has been erased");
  }

  @Test
  void aLongPathAndALongListOfFaultsAreCutShort() {
    IrModule module = BlockGraph.chain(100_000).module();
    Function f = module.function("f");
    IrBuilder dead = IrBuilder.atEnd(f.addBlock("dead"));
    Value lost = dead.add("lost", f.argument(0), f.argument(0));
    dead.unreachable();
    for (int i = 0; i < 4; i++) {
      IrBuilder.before(f.block("b99999").terminator()).add("", lost, lost);
    }
    assertThatThrownBy(() -> Verifier.requireValid(module, f))
        .hasMessageContaining("%dead, which is unreachable")
        .hasMessageContaining("%b5 -> (99988 more) -> %b99994")
        .hasMessageEndingWith("and 3 more");
  }

  @Property(tries = 200, seed = "1")
  void generatedFunctionsAreValid(@ForAll long seed) {
    assertThat(Verifier.verify(RandomProgram.VALUES.module(seed))).isEmpty();
    assertThat(Verifier.verify(RandomProgram.SLOTS.module(seed))).isEmpty();
  }

  @Property(tries = 300, seed = "2")
  void eachPathIsRealAndAvoidsTheDefinition(@ForAll long seed) {
    IrModule module = RandomProgram.VALUES.module(seed);
    Function f = module.function("f");
    Random random = new Random(seed);
    for (Instruction add : f.instructions()) {
      if (add.opcode() == Opcode.ADD) {
        add.moveBefore(f.blocks().get(random.nextInt(f.blocks().size())).terminator());
      }
    }
    for (Fault fault : Verifier.verify(module)) {
      List<BasicBlock> path = fault.path();
      assertThat(path).startsWith(f.entry()).endsWith(fault.block().orElseThrow());
      for (int i = 1; i < path.size(); i++) {
        assertThat(path.get(i - 1).successors()).contains(path.get(i));
        assertThat(path.get(i - 1)).isNotEqualTo(fault.definition().orElseThrow().block());
      }
    }
  }
}
