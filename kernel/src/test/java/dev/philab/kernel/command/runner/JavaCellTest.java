package dev.philab.kernel.command.runner;

import static org.assertj.core.api.Assertions.assertThat;

import dev.philab.kernel.cell.Display;
import dev.philab.kernel.command.Notebook;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JavaCellTest {
  /** Shared, as starting JShell takes a second or two. */
  private static final Notebook NOTEBOOK = new Notebook();

  private static final String COUNT =
      """
      %%ir count --quiet
      define i32 @count(i32 %n, ptr %p) {
      entry:
        br label %loop
      loop:
        %i = phi i32 [ 0, %entry ], [ %next, %loop ]
        %next = add i32 %i, 1
        %dead = mul i32 %i, %i
        store i32 %i, ptr %p
        %more = icmp slt i32 %next, %n
        br i1 %more, label %loop, label %exit
      exit:
        ret i32 %next
      }\
      """;

  @BeforeEach
  void read() {
    NOTEBOOK.run(COUNT);
  }

  @Test
  void theLastExpressionIsShownUnlessASemicolonEndsIt() {
    assertThat(NOTEBOOK.run("int a = 1; int b = 2;\na\n  + b // three")).isEqualTo("3\n");
    assertThat(NOTEBOOK.run("a + b; // silent")).isEmpty();
    assertThat(NOTEBOOK.run("int[] both = {a, b}")).isEmpty();
    assertThat(NOTEBOOK.run("both")).isEqualTo("[1, 2]\n");
  }

  @Test
  void constantsAndUsesArePrintedReadably() {
    assertThat(NOTEBOOK.run("lab.function().argument(0).uses()"))
        .isEqualTo("[operand 1 of %more]\n");
    assertThat(NOTEBOOK.run("((Instruction) lab.function().find(\"next\").get()).operands()"))
        .isEqualTo("[%i, 1]\n");
    assertThat(
            NOTEBOOK.run("i32(1).value().equals(BigInteger.ONE) && Files.exists(Path.of(\".\"))"))
        .isEqualTo("true\n");
  }

  @Test
  void aPassThatReportsNothingIsNotSaidToHaveDoneNothing() {
    NOTEBOOK.run(
        "lab.registerPass(\"mute\", (f, c) -> ((Instruction) f.find(\"dead\").get()).erase());");
    assertThat(NOTEBOOK.run("%opt mute --trace --explain"))
        .contains("No step was reported", "No decision was reported", "-  %dead = mul");
  }

  @Test
  void bothStreamsGoToTheCellAndAreRestored() {
    PrintStream before = System.out;
    NOTEBOOK.run("System.out.print(\"φ \"); System.err.print('x');");
    assertThat(NOTEBOOK.stdout).hasToString("φ x");
    assertThat(System.out).isSameAs(before);
  }

  @Test
  void irInATextBlockLeavesTheCellJava() {
    String cell = "Verifier.parse(\"\"\"\n define void @g() {\n ret void\n }\"\"\")";
    assertThat(NOTEBOOK.run(cell)).startsWith("define void @g()");
  }

  @Test
  void aCompileErrorHasTheLineOfTheCellAndACaret() {
    assertThat(NOTEBOOK.error("int c = 1; // one\n  int d = c + zork;"))
        .startsWith(
            "CompileError: cell:2:15: cannot find symbol\n  int d = c + zork;\n              ^");
    assertThat(NOTEBOOK.error("void early() {\n  missing(1);\n}"))
        .startsWith("CompileError: cell:2:3: cannot find method missing(int)");
    assertThat(NOTEBOOK.error("if (true) {")).contains("reached end of file");
    assertThat(NOTEBOOK.error("opt mem2reg")).endsWith("did you mean '%opt'?");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "assert 1 + 1 == 3;",
        "void verify(int n) { assert n > 0; } verify(0);",
        "class Sure { class Inner { Inner() { assert false; } } } new Sure().new Inner();",
        "interface Doubt { static void raise() { assert false; } } Doubt.raise();",
        "Runnable test = () -> { assert false; }; test.run();",
        "new Object() { public String toString() { assert false; return null; } }"
      })
  void aFalseAssertionFailsTheCell(String cell) {
    assertThat(NOTEBOOK.error(cell))
        .startsWith("AssertionError: the assertion is false\n  at line 1");
  }

  @Test
  void anErrorFromTheToStringOfAValueIsTheCellsOwn() {
    assertThat(
            NOTEBOOK.error(
                "new Object() { public String toString() { throw new Error(\"no\"); } }"))
        .startsWith("Error: no\n  at line 1");
  }

  @Test
  void aFalseAssertionFailsARegisteredPass() {
    NOTEBOOK.run("assert true; lab.registerPass(\"sure\", (f, c) -> { assert false : f; });");
    assertThat(NOTEBOOK.error("%opt sure")).contains("AssertionError: @count");
  }

  @Test
  void aStackTraceHasOnlyTheLinesOfCells() {
    NOTEBOOK.run(
        """
        int outer() { return inner(); }
        // It may be declared after its use.

        int inner() {
          return List.of(1).get(7);
        }\
        """);
    assertThat(NOTEBOOK.error("\nStream.of(1).forEach(x -> outer());").lines().skip(1))
        .containsExactly(
            "  at line 5 of another cell: return List.of(1).get(7);",
            "  at line 1 of another cell: int outer() { return inner(); }",
            "  at line 2: Stream.of(1).forEach(x -> outer());");
  }

  @ParameterizedTest
  @ValueSource(strings = {"System.exit(3);", "Runtime.getRuntime().halt(3);"})
  void aCellCannotEndTheKernel(String cell) {
    assertThat(NOTEBOOK.error(cell)).contains("exit(3) would end the kernel");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "while (true) {}",
        "while (true) { try { Thread.sleep(9); } catch (Exception e) {} }",
        "Stream.generate(() -> 1).forEach(x -> {});",
        "lab.edit(f -> { f.instruction(\"dead\").erase(); while (true) {} });"
      })
  void anInterruptStopsACellAndChangesNothing(String endless) {
    NOTEBOOK.interruptAtFirstOutput("{ System.out.print(1); " + endless + " }");
    assertThat(NOTEBOOK.run("lab.function()")).contains("%dead");
  }

  @Test
  void anInterruptStopsARegisteredPass() {
    NOTEBOOK.run("lab.registerPass(\"spin\", (f, c) -> { System.out.print(1); while (true) {} });");
    NOTEBOOK.interruptAtFirstOutput("%opt spin");
  }

  @Test
  void completionKnowsLabAndWhatTheCellDeclares() {
    assertThat(NOTEBOOK.complete("lab.fun|")).containsExactly("lab.function");
    assertThat(NOTEBOOK.complete("var fresh = lab.function();\nfresh.ent|"))
        .containsExactly("var fresh = lab.function();\nfresh.entry");
    assertThat(NOTEBOOK.runner.inspect("lab.use(", 8).orElseThrow().text()).contains("use(String");
    assertThat(NOTEBOOK.runner.isComplete("for (;;) {")).isFalse();
    assertThat(NOTEBOOK.runner.isComplete("1 + 1")).isTrue();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "lab.function() | %cfg",
        "lab.analyses().dominators() | %domtree",
        "lab.analyses().postDominators() | %domtree --post",
        "lab.analyses().loops() | %loops",
        "lab.analyses().memorySsa() | %mssa",
        "lab.module() | %ir"
      })
  void aValueIsDrawnAsItsCommandDrawsIt(String java, String command) {
    NOTEBOOK.run(command);
    List<Display> expected = List.copyOf(NOTEBOOK.displays);
    NOTEBOOK.run(java);
    assertThat(NOTEBOOK.displays).isEqualTo(expected);
  }

  @Test
  void aTableIsDrawn() {
    NOTEBOOK.run("new Table(\"\", \"name\").row(\"<b>\")");
    assertThat(NOTEBOOK.displays.get(0).html()).contains("<table", "&lt;b&gt;");
  }

  @Test
  void aSnapshotIsFrozen() {
    assertThat(NOTEBOOK.error("lab.function().instruction(\"dead\").erase();"))
        .contains("@count is frozen", "lab.edit(");
  }

  @Test
  void anEditIsATransaction() {
    String erase = "lab.edit(f -> { f.instruction(\"dead\").erase(); ";
    assertThat(NOTEBOOK.error(erase + "f.block(\"nowhere\"); });")).contains("nowhere");
    assertThat(NOTEBOOK.error(erase + "lab.use(\"count\"); });")).contains("after lab.edit");
    assertThat(NOTEBOOK.run("%ir")).contains("%dead");
    assertThat(NOTEBOOK.run(erase + "})")).contains("%next").doesNotContain("%dead");
    assertThat(NOTEBOOK.run("%undo\n%ir")).contains("%dead");
  }

  @Test
  void anEditOfAnotherFunctionIsVerifiedToo() {
    NOTEBOOK.run("%%ir --append --quiet\ndefine void @other() {\n  ret void\n}");
    String other = "lab.module().edit(lab.module().function(\"other\"))";
    assertThat(NOTEBOOK.run("lab.edit(f -> " + other + ".entry().terminator().erase());"))
        .contains("not valid IR", "@other");
  }

  @Test
  void anEditKeepsMemorySsaOnlyIfItIsStillRight() {
    String store = "f.block(\"loop\").instructions().get(3)";
    String isKept = "lab.analyses().keptMemorySsa().isPresent()";
    NOTEBOOK.run("%opt require<memoryssa> --as kept --quiet");
    assertThat(NOTEBOOK.run("lab.edit(f -> lab.analyses().erase(" + store + "));" + isKept))
        .isEqualTo("true\n");
    assertThat(NOTEBOOK.run("lab.use(\"kept\"); lab.edit(f -> " + store + ".erase());" + isKept))
        .isEqualTo("false\n");
  }

  @Test
  void aBuiltModuleBecomesASnapshotThatIsVerified() {
    String build =
        """
        var module = new IrModule();
        var block = module.addFunction("one", FunctionType.of(I32)).addBlock("entry");
        lab.keep("built", module);\
        """;
    assertThat(NOTEBOOK.run(build)).contains("not valid IR");
    NOTEBOOK.run("IrBuilder.atEnd(block).ret(i32(1)); lab.keep(\"built\", module);");
    assertThat(NOTEBOOK.run("%run --from built")).contains("= 1");
  }

  @Test
  void aRegisteredPassWorksLikeABuiltInOne() {
    NOTEBOOK.run(
        """
        lab.registerPass("no-stores", (f, context) -> {
          for (Instruction each : f.instructions()) {
            if (each instanceof Store) {
              context.tracer().report(Action.ERASED, () -> Event.about(each, "Away with it."));
              each.erase();
            }
          }
        });\
        """);
    assertThat(NOTEBOOK.run("%opt no-stores --trace\n%undo")).contains("Away with it.");
    assertThat(NOTEBOOK.run("%passes")).contains("no-stores");
    assertThat(NOTEBOOK.complete("%opt dce,no-s|")).containsExactly("%opt dce,no-stores");
    assertThat(NOTEBOOK.run("%compare no-stores")).containsPattern("no-stores +changed");
    assertThat(NOTEBOOK.run("%reduce no-stores --while miscompiles")).contains("store");
    assertThat(NOTEBOOK.run("%search dce --until differs=no-stores")).contains("@found");
  }

  @Test
  void aRegisteredPolicyWorksLikeABuiltInOne() {
    NOTEBOOK.run(
        """
        lab.registerPolicy("loud", removal -> {
          removal.candidates().forEach(removal::eraseIfUnused);
          System.out.println("looked at " + removal.candidates());
        });\
        """);
    assertThat(NOTEBOOK.run("%remove-phis i --policy loud")).contains("looked at [%i]");
    assertThat(NOTEBOOK.run("%orders i --policy loud")).contains("%remove-phis %i --policy loud");
    assertThat(NOTEBOOK.run("%compare lcssa<cleanup=*>")).contains("lcssa<cleanup=loud>");
    assertThat(NOTEBOOK.run("%opt lcssa<cleanup=loud>")).contains("looked at [%next.lcssa]");
    assertThat(NOTEBOOK.complete("%orders --policy lo|")).containsExactly("%orders --policy loud");
  }

  @Test
  void theFaultOfRegisteredCodeIsBlamedOnIt() {
    NOTEBOOK.run(
        """
        lab.registerPass("breaks", (f, context) -> f.entry().terminator().erase());
        lab.registerPass("throws", (f, context) -> List.of().get(0));
        lab.registerPolicy("throws", removal -> List.of().get(0));\
        """);
    assertThat(NOTEBOOK.error("%opt breaks,dce"))
        .startsWith("PassError: breaks failed on @count: it left invalid IR");
    assertThat(NOTEBOOK.error("%opt throws")).startsWith("PassError: throws").contains("at line 2");
    assertThat(NOTEBOOK.error("%orders i --policy throws"))
        .startsWith("PassError: the policy throws")
        .contains("at line 3");
    assertThat(NOTEBOOK.run("%compare throws")).containsPattern("throws +failed");
  }

  @Test
  void aRegisteredPassMayDeclareWhatItCalls() {
    NOTEBOOK.run(
        """
        lab.registerPass("hook", (f, context) -> {
          IrModule module = context.analyses().module();
          if (module.find("hit").isEmpty()) module.addFunction("hit", FunctionType.of(I32));
          IrBuilder.before(f.entry().terminator()).call("", module.function("hit"));
        });\
        """);
    assertThat(NOTEBOOK.run("%compare hook")).containsPattern("hook +changed");
    assertThat(NOTEBOOK.run("%reduce hook --while miscompiles")).contains("behaves otherwise");
    assertThat(NOTEBOOK.run("%search hook --until miscompiles\n%ir")).doesNotContain("@hit");
  }

  @Test
  void aNameMustBeFreeAndFitAPipeline() {
    assertThat(NOTEBOOK.error("lab.registerPass(\"dce\", (f, c) -> {});"))
        .contains("built-in pass");
    assertThat(NOTEBOOK.error("lab.registerPolicy(\"eager\", r -> {});")).contains("built-in");
    assertThat(NOTEBOOK.error("lab.registerPass(\"a,b\", (f, c) -> {});")).contains("cannot stand");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "lab = null",
        "int lab = 3;",
        "var lab = new Object();",
        "Runnable lose = () -> lab = null; lose.run();"
      })
  void labCannotBeLost(String cell) {
    NOTEBOOK.run("String name() { return lab.function().name(); }");
    assertThat(NOTEBOOK.error(cell)).contains("lab stands for the notebook");
    assertThat(NOTEBOOK.run("name() + lab.function()")).isEqualTo("count@count\n");
  }

  @Test
  void labOutlivesAPassThatAssignsIt() {
    NOTEBOOK.run("lab.registerPass(\"loses\", (f, c) -> lab = null);");
    NOTEBOOK.run("%opt loses");
    assertThat(NOTEBOOK.run("lab.function().name()")).isEqualTo("count\n");
  }

  @Test
  void aCellThatOverflowsTheCompilerIsToldSoWithoutAStackTrace() {
    // The second time, the compiler has been made anew and knows the cell's streams.
    for (int i = 0; i < 2; i++) {
      assertThat(NOTEBOOK.error("{".repeat(1_000_000) + "}".repeat(1_000_000)))
          .isEqualTo("CompileError: the cell is nested too deeply for the Java compiler");
      assertThat(NOTEBOOK.stdout).isEmpty();
    }
    assertThat(NOTEBOOK.run("1 + 1")).isEqualTo("2\n");
  }

  @Test
  void ofALongTraceTheFirstStepsAreShown() {
    String cell =
        """
        var trace = Trace.whole();
        trace.begin("idle", lab.function());
        for (int i = 0; i < 99; i++) trace.report(Action.VISITED, () -> Event.about(lab.function().entry(), "Again."));
        trace\
        """;
    assertThat(NOTEBOOK.run(cell)).contains("Showing steps 1 to 80 of 99");
  }

  @Test
  void aTableIsSavedAndCharted(@TempDir Path folder) {
    String start = folder.toString().replace('\\', '/') + "/counts";
    NOTEBOOK.run(
        """
        Table counts = new Table("", "name", "n").row("a", 2);
        lab.save(counts, "START.csv");
        lab.save(counts.bars("name", "n"), "START.svg");\
        """
            .replace("START", start));
    assertThat(folder.resolve("counts.csv")).hasContent("name,n\na,2\n");
    assertThat(folder.resolve("counts.svg")).content().startsWith("<svg");
  }

  @Test
  void whatOnePipelineDeclaresIsHiddenFromTheNext(@TempDir Path folder) throws IOException {
    Files.writeString(folder.resolve("a.ll"), "define void @f() { ret void }");
    NOTEBOOK.run(
        """
        lab.registerPass("declare", (f, c) -> c.analyses().module().addFunction("new", FunctionType.of(I32)));\
        """);
    assertThat(NOTEBOOK.run("%compare declare declare,dce --files '" + folder + "'"))
        .contains("unchanged")
        .doesNotContain("failed");
  }
}
