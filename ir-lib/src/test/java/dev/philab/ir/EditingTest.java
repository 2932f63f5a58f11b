package dev.philab.ir;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.philab.text.IrParser;
import dev.philab.text.IrPrinter;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class EditingTest {
  private final IrModule module =
      IrParser.parse(
          """
          define i32 @f(i32 %0) {
            %2 = add i32 %0, 1
            %3 = add i32 %0, 2
              #dbg_value(i32 %3, !0, !DIExpression(), !0)
            %4 = mul i32 %2, %2
            ret i32 %4
          }
          !0 = !{}
          """);
  private final Function function = module.function("f");

  private String text() {
    return IrPrinter.of(module).print(module.function("f"));
  }

  @Test
  void successorsFollowEachEditAndAnEarlierListDoesNot() {
    Function g = module.addFunction("g", FunctionType.of(SimpleType.VOID, IntType.I32), "n");
    BasicBlock entry = g.addBlock("entry");
    BasicBlock one = g.addBlock("one");
    BasicBlock two = g.addBlock("two");
    assertThat(entry.successors()).isEmpty();
    Switch choice = entry.append(new Switch(g.argument(0), one));
    List<BasicBlock> first = entry.successors();

    choice.addCase(IntConstant.i32(1), one);
    assertThat(entry.successors()).containsExactly(one, one);
    choice.replaceOperand(one, two);
    assertThat(entry.successors()).containsExactly(two, two);
    Branch jump = entry.append(new Branch(one));
    assertThat(entry.successors()).containsExactly(one);
    jump.moveBefore(choice);
    assertThat(entry.successors()).containsExactly(two, two);
    choice.erase();
    assertThat(entry.successors()).containsExactly(one);
    jump.erase();
    assertThat(entry.successors()).isEmpty();
    assertThat(first).containsExactly(one);
  }

  @Test
  void theIntrinsicOfACallFollowsItsCalleeAndThatOfACopyDoesNot() {
    Call call =
        new Call(FunctionType.of(SimpleType.VOID), GlobalSymbol.named("llvm.trap"), List.of());
    call.insertBefore(function.entry().terminator());
    assertThat(call.intrinsic()).contains(Intrinsic.TRAP);
    Call copy = (Call) call.duplicate();

    call.use(0).set(GlobalSymbol.named("abort"));

    assertThat(call.intrinsic()).isEmpty();
    assertThat(copy.intrinsic()).contains(Intrinsic.TRAP);
  }

  @Test
  void instructionsAreCountedAfterAnEdit() {
    assertThat(function.instructions()).hasSize(function.instructionCount());
    function.instruction("3").erase();
    assertThat(function.instructionCount()).isEqualTo(3);
  }

  @Test
  void theBuilderWritesALoop() {
    Function count = module.addFunction("count", FunctionType.of(IntType.I32, IntType.I32), "n");
    BasicBlock entry = count.addBlock("entry");
    BasicBlock loop = count.addBlock("loop");
    BasicBlock exit = count.addBlock("exit");
    IrBuilder.atEnd(entry).branch(loop);
    IrBuilder build = IrBuilder.atEnd(loop);
    Phi index = build.phi("i", IntType.I32).addIncoming(IntConstant.i32(0), entry);
    Value next = build.add("i", index, IntConstant.i32(1));
    index.addIncoming(next, loop);
    build.branch(build.compare("", Compare.Condition.SLT, next, count.argument(0)), loop, exit);
    IrBuilder.atEnd(exit).ret(next);

    assertThat(IrPrinter.brief(module).print(count))
        .isEqualTo(
            """
            define i32 @count(i32 %n) {
            entry:
              br label %loop

            loop:
              %i = phi i32 [ 0, %entry ], [ %i1, %loop ]
              %i1 = add i32 %i, 1
              %0 = icmp slt i32 %i1, %n
              br i1 %0, label %loop, label %exit

            exit:
              ret i32 %i1
            }
            """);
    assertThat(loop.predecessors()).containsExactly(entry, loop);
  }

  @Test
  void removingSomeEntriesOfAPhiKeepsTheOthersInOrder() {
    BasicBlock entry = function.entry();
    BasicBlock other = function.addBlock("other");
    Instruction gone = function.instruction("3");
    Value kept = function.argument(0);
    Phi phi = other.append(new Phi(IntType.I32));
    phi.addIncoming(gone, entry)
        .addIncoming(kept, other)
        .addIncoming(gone, entry)
        .addIncoming(phi, other);
    phi.removeIncomingIf(entry::equals);
    assertThat(phi.operands()).containsExactly(kept, phi);
    assertThat(phi.uses()).map(Use::index).containsExactly(1);
    assertThat(phi.incomingBlocks()).containsExactly(other, other);
    assertThat(gone.isUsed()).isFalse();
  }

  @Test
  void numbersStayPutUntilRenumbered() {
    function.instruction("3").erase();
    assertThat(text()).contains("%4 = mul");

    function.renumber();
    assertThat(text()).contains("%3 = mul");
  }

  @Test
  void aDebugRecordFollowsReplacementAndKeepsNothingAlive() {
    Instruction described = function.instruction("3");
    assertThat(described.isUsed()).isFalse();

    described.replaceAllUsesWith(function.instruction("2"));
    assertThat(text()).contains("#dbg_value(i32 %2,");

    Instruction holder = function.instruction("4");
    holder.replaceAllUsesWith(IntConstant.i32(0));
    holder.erase();
    function.instruction("2").erase();
    assertThat(text()).contains("#dbg_value(i32 poison, !0, !DIExpression(), !0)\n  ret i32 0");
  }

  @Test
  void useAfterEraseNamesTheValueAndTheStep() {
    Instruction erased = function.instruction("3");
    function.beginStep("dce");
    erased.erase();

    assertThatThrownBy(erased::operands)
        .isInstanceOf(UseAfterEraseException.class)
        .hasMessage("%3 is used after it was erased by dce");
    assertThatThrownBy(() -> function.instruction("4").use(0).set(erased))
        .isInstanceOf(UseAfterEraseException.class);
  }

  @Test
  void aRefusedEditChangesNothing() {
    String before = text();
    Instruction used = function.instruction("2");

    assertThatThrownBy(used::erase).hasMessage("cannot erase %2: it is still used by %4");
    assertThatThrownBy(() -> used.replaceAllUsesWith(IntConstant.TRUE))
        .hasMessageContaining("the types differ");
    assertThatThrownBy(() -> used.replaceAllUsesWith(function.copy().argument(0)))
        .hasMessageContaining("another function");
    assertThat(text()).isEqualTo(before);
  }

  @Test
  void aCopyKeepsIdsAndTheOrderOfUses() {
    function.instruction("2").use(0).set(function.argument(0));
    Function copy = function.copy();

    assertThat(copy.argument(0).users()).map(Instruction::reference).containsExactly("%3", "%2");
    assertThat(copy.instruction("4").id()).isEqualTo(function.instruction("4").id());
    assertThat(copy.instruction("4").operand(0)).isSameAs(copy.instruction("2"));
  }

  @Test
  void aFrozenFunctionIsSharedUntilItIsEdited() {
    IrModule next = module.freeze().copy();
    assertThat(next.function("f")).isSameAs(function);
    assertThatThrownBy(function.instruction("3")::erase).hasMessageContaining("frozen");

    next.edit(function).instruction("3").erase();
    assertThat(function.instructions()).hasSize(4);
    assertThat(next.function("f").instructions()).hasSize(3);
  }

  @Test
  void onlyEditsOfEdgesCountAsEditsOfFlow() {
    long flow = function.edgeEditCount();
    long any = function.editCount();
    function.instruction("3").erase();
    assertThat(function.editCount()).isGreaterThan(any);
    assertThat(function.edgeEditCount()).isEqualTo(flow);

    function.entry().terminator().erase();
    assertThat(function.edgeEditCount()).isGreaterThan(flow);
  }

  @Property(tries = 50, seed = "1")
  void positionsFollowEachEdit(@ForAll long seed) {
    Random random = new Random(seed);
    BasicBlock block =
        new IrModule().addFunction("g", FunctionType.of(SimpleType.VOID)).addBlock("entry");
    List<Instruction> expected = new ArrayList<>(List.of(block.append(Exit.unreachable())));
    for (int step = 0; step < 40; step++) {
      int at = random.nextInt(expected.size());
      int edit = random.nextInt(3);
      if (edit == 0) {
        expected.add(block.append(Exit.unreachable()));
      } else if (edit == 1 && expected.size() > 1) {
        expected.remove(at).erase();
      } else {
        expected.add(at, IrBuilder.before(expected.get(at)).unreachable());
      }
      int one = random.nextInt(expected.size());
      int other = random.nextInt(expected.size());
      if (random.nextBoolean()) {
        assertThat(expected.get(one).comesBefore(expected.get(other))).isEqualTo(one < other);
      } else if (random.nextBoolean()) {
        assertThat(expected.get(one).index()).isEqualTo(one);
      }
    }
    assertThat(block.instructions()).isEqualTo(expected);
    assertThat(block.function().instructionCount()).isEqualTo(expected.size());
  }
}
