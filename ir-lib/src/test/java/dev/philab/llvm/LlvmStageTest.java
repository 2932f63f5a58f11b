package dev.philab.llvm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.philab.experiment.search.Attempt;
import dev.philab.experiment.search.Condition;
import dev.philab.experiment.search.Reducer;
import dev.philab.experiment.search.Search;
import dev.philab.experiment.search.Specimen;
import dev.philab.ir.Function;
import dev.philab.ir.Instruction;
import dev.philab.ir.IrModule;
import dev.philab.ir.Opcode;
import dev.philab.pipeline.PassRegistry;
import dev.philab.pipeline.Pipeline;
import dev.philab.text.IrParser;
import dev.philab.text.IrPrinter;
import dev.philab.verify.Verifier;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A shell script stands in for opt. */
class LlvmStageTest {
  private static final String CRASHES_ON_MUL =
      "grep -q mul \"$in\" && { echo 'Assertion failed'; echo ' #0 0x00007f0011223344 f'; exit 134;"
          + " } >&2; cat \"$in\"";

  private static final String READS_GLOBAL =
      """
      @g = internal global [2 x i8] [i8 0, i8 0], align 1
      declare void @use(i16)
      define void @f() {
        %v = load i16, ptr @g, align 1
        call void @use(i16 %v)
        ret void
      }
      """;

  private static final String CALLER_AND_CALLEE =
      """
      define void @memset() {
        ret void
      }
      define void @main() {
        call void @memset()
        ret void
      }
      """;

  @TempDir private Path folder;

  @Test
  void aModuleGoesInOneCallAndKeepsItsNumbersAndIdentities() throws IOException {
    IrModule module =
        Verifier.parse(
                """
                define internal i32 @f(i32 %0) {
                  %3 = add i32 %0, 1
                  %5 = add i32 %3, 2
                  %9 = xor i32 %0, 3
                  ret i32 %5
                }
                define i32 @g() {
                  %r = call i32 @f(i32 7)
                  ret i32 %r
                }
                """)
            .freeze();
    Pipeline hoist =
        pipeline(
            """
            sed -e '/xor/d' -e '/%v3 = /i\\
            %v9 = xor i32 %v0, 3\\
            %0 = sub i32 %v0, 4' "$in"
            """);
    IrModule result = module.copy();
    hoist.run(result);

    assertThat(IrPrinter.of(result).print(result.function("f")))
        .contains("define internal", "%v9 = xor i32 %0, 3", "%sub = sub", "%5 = add i32 %3, 2");
    assertThat(
            result
                .function("f")
                .instruction("9")
                .isVersionOf(module.function("f").instruction("9")))
        .isTrue();
    assertThat(result.function("g")).isSameAs(module.function("g"));
    assertThat(calls()).isEqualTo(1);
  }

  @Test
  void aCrashIsBlamedOnItsFunctionAlone() throws IOException {
    Pipeline pipeline = pipeline(CRASHES_ON_MUL);
    List<Specimen> specimens =
        IntStream.range(0, 16).mapToObj(i -> specimen(i == 5 ? "mul" : "add")).toList();
    List<Attempt> attempts = Attempt.ofAll(pipeline, specimens);

    assertThat(attempts.get(5).failure()).contains("opt crashed with status 134: Assertion failed");
    assertThat(attempts).filteredOn(each -> each.failure().isPresent()).hasSize(1);
    assertThat(calls()).isEqualTo(9);
  }

  @Test
  void aCrashIsReduced() throws IOException {
    Specimen small =
        new Reducer(pipeline(CRASHES_ON_MUL), condition("fails")).reduce(specimen("mul"));
    assertThat(small.function().instructions())
        .extracting(Instruction::opcode)
        .containsExactly(Opcode.MUL, Opcode.RET);
  }

  @Test
  void inputThatOptRefusesIsNoFind() throws IOException {
    Pipeline pipeline = pipeline("echo 'opt: <stdin>:3:1: error: no' >&2; exit 1");
    Attempt attempt = Attempt.of(pipeline, specimen("add"));

    assertThat(attempt.failure().orElseThrow()).contains("it refuses the input: error: no");
    assertThat(condition("fails").evidence(attempt)).isEmpty();
    assertThat(condition("differs=dce").evidence(attempt)).isEmpty();
  }

  @Test
  void functionsWhoseModulesDisagreeGoInDifferentCalls() throws IOException {
    List<Specimen> specimens =
        Stream.of(1, 2, 1, 2)
            .map(n -> Verifier.parse("@k = constant i8 " + n + "\ndefine void @f() { ret void }"))
            .map(module -> new Specimen(module, module.function("f")))
            .toList();
    assertThat(Attempt.ofAll(pipeline("cat \"$in\""), specimens))
        .allMatch(each -> each.failure().isEmpty());
    assertThat(calls()).isEqualTo(2);
  }

  @Test
  void metadataAndUnnamedGlobalsGetTheirNumbersBack() {
    StableNumbers numbers =
        new StableNumbers(Verifier.parse("@4 = global i8 0\n!3 = !{}\n!8 = !{!3}"));
    assertThat(numbers.pinned("@4 c\"@4\""))
        .isEqualTo("@philab.4 c\"@4\"\n!philab.nodes = !{!3, !8}\n");
    assertThat(numbers.restored("@philab.4 @0 !0 !1 !2 \"!1\"\n!philab.nodes = !{!2, !0}\n"))
        .isEqualTo("@4 @5 !8 !9 !3 \"!1\"\n");
  }

  @Test
  void aLifetimeMarkerKeepsTheFormThatTheModuleDeclares() throws IOException {
    IrModule module =
        Verifier.parse(
                """
                declare void @llvm.lifetime.start.p0(i64, ptr)
                define void @f() {
                  %x = alloca i32
                  call void @llvm.lifetime.start.p0(i64 4, ptr %x)
                  ret void
                }
                """)
            .freeze();
    IrModule result = module.copy();
    pipeline("sed 's/(i64[ 4]*, /(/' \"$in\"").run(result);
    assertThat(result.function("f")).isSameAs(module.function("f"));
  }

  @Test
  void anAlignmentThatOptOnlySpellsOutIsNoChange() throws IOException {
    IrModule module =
        Verifier.parse("define void @f(ptr %p) {\nstore i32 1, ptr %p\nret void\n}").freeze();
    IrModule same = module.copy();
    pipeline("sed '/store/s/$/, align 4/' \"$in\"").run(same);
    assertThat(same.function("f")).isSameAs(module.function("f"));
    IrModule raised = module.copy();
    pipeline("sed '/store/s/$/, align 16/' \"$in\"").run(raised);
    assertThat(IrPrinter.of(raised).print()).contains("align 16");
  }

  @Test
  void aMalformedStageIsRefusedWhenItIsRead() throws IOException {
    PassRegistry registry = registry("cat");
    Map.of(
            "llvm", "in angle brackets",
            "llvm<gvn", "expected '>'",
            "llvm<>", "write llvm<PASSES>",
            "llvm<gvn;pre>", "write llvm<PASSES>",
            "dce,llvm<gnv>", "unknown pass name 'gnv'; did you mean 'gvn'?")
        .forEach(
            (text, cause) ->
                assertThatThrownBy(() -> Pipeline.parse(text, registry))
                    .hasMessageContaining(cause));
    assertThat(Pipeline.parse("llvm< a<b;c>, d ;-e >, dce", registry))
        .hasToString("llvm<a<b;c>,d;-e>,dce");
  }

  @Test
  void aGlobalGetsTheAlignmentThatTheNewBodyReliesOn() throws IOException {
    IrModule module = Verifier.parse(READS_GLOBAL);
    pipeline("sed 's/align 1/align 16/' \"$in\"").run(module);
    assertThat(IrPrinter.of(module).print())
        .contains("@g = internal global [2 x i8] [i8 0, i8 0], align 16", "ptr @g, align 16");
  }

  @Test
  void anyOtherChangeOfAGlobalIsRefused() throws IOException {
    for (String edit :
        List.of("s/i8 0]/i8 1]/", "s/= global/= constant/", "s/declare/declare fastcc/")) {
      IrModule module = Verifier.parse(READS_GLOBAL);
      String before = IrPrinter.of(module).print();
      Pipeline pipeline = pipeline("sed -e 's/align 1/align 2/' -e '" + edit + "' \"$in\"");
      assertThatThrownBy(() -> pipeline.run(module))
          .hasMessageContaining("opt cannot be used on this function: it changes @");
      assertThat(IrPrinter.of(module).print()).isEqualTo(before);
    }
  }

  @Test
  void optsSpellingOfAGlobalIsNoChange() throws IOException {
    IrModule module = Verifier.parse(READS_GLOBAL);
    pipeline("sed -e 's/align 1/align 2/' -e 's/.i8 0, i8 0./zeroinitializer/' \"$in\"")
        .run(module);
    assertThat(IrPrinter.of(module).print()).contains("[i8 0, i8 0], align 2");
  }

  @Test
  void aFunctionKeepsItsNameIfNoOtherNeedsIt() throws IOException {
    pipeline("cat \"$in\"").run(Verifier.parse(CALLER_AND_CALLEE));
    assertThat(folder.resolve("opt.in")).content().contains("define void @main(", "@memset.opt0(");
  }

  @Test
  void aResultThatComesOfTheNewNameIsMadeAgainAlone() throws IOException {
    for (String callee : List.of("memset", "llvm.memset.x", "table.memset.opt0")) {
      Files.deleteIfExists(folder.resolve("opt.calls"));
      IrModule module = Verifier.parse(CALLER_AND_CALLEE + "declare void @llvm.memset.x()");
      String before = IrPrinter.of(module).print();
      pipeline(
              """
              sed '/define.*memset.opt0/,/}/s/ret void/call void @CALLEE() ret void/' "$in"
              grep -q '@CALLEE(' "$in" || echo 'declare void @CALLEE()'
              """
                  .replace("CALLEE", callee))
          .run(module);
      assertThat(IrPrinter.of(module).print()).isEqualTo(before);
      assertThat(calls()).isEqualTo(2);
    }
  }

  @Test
  void aHeaderMayGainAttributesButNotLoseThem() throws IOException {
    String text =
        """
        define void @f(ptr noundef readonly dereferenceable(8) %p) nounwind {
          call void @f(ptr %p)
          ret void
        }
        """;
    String script = "sed -e '/call/s/%p/poison/' -e 'EDIT' \"$in\"";
    for (String edit : List.of("s/noundef//", "s/(8)/(4)/", "s/nounwind/cold/")) {
      Pipeline pipeline = pipeline(script.replace("EDIT", edit));
      assertThatThrownBy(() -> pipeline.run(Verifier.parse(text)))
          .hasMessageContaining("opt cannot be used on this function: it drops '");
    }
    IrModule module = Verifier.parse(text);
    pipeline(script.replace("EDIT", "s/readonly\\(.*\\)(8)/readnone nonnull\\1(16)/")).run(module);
    assertThat(IrPrinter.of(module).print()).contains("readonly dereferenceable(8)", "ptr poison");
  }

  @Test
  void anAttributeMayComeToSayMoreButNotLess() throws IOException {
    String text =
        """
        define void @f(ptr captures(address) initializes((0, 4)) %p, i8 range(i8 1, 9) %n,
                       float nofpclass(nan) %x) memory(argmem: write) {
          store i8 %n, ptr %p
          ret void
        }
        """;
    String script = "sed -e '/store/s/%n/2/' -e 's/OLD/NEW/' \"$in\"";
    for (List<String> change :
        List.of(
            List.of("address", "none", "address, provenance"),
            List.of("0, 4", "0, 8", "0, 2"),
            List.of("1, 9", "2, 3", "1, 10"),
            List.of("nan", "nan inf", "qnan"),
            List.of("argmem: write", "none", "write"))) {
      String edit = script.replace("OLD", change.get(0));
      IrModule module = Verifier.parse(text);
      pipeline(edit.replace("NEW", change.get(1))).run(module);
      assertThat(IrPrinter.of(module).print()).contains("store i8 2");
      Pipeline weakening = pipeline(edit.replace("NEW", change.get(2)));
      assertThatThrownBy(() -> weakening.run(Verifier.parse(text)))
          .hasMessageContainingAll("it drops '", change.get(0));
    }
  }

  @Test
  void anAttributeMayGiveWayToAnotherThatSaysAsMuch() {
    Map.of(
            "dereferenceable_or_null(8) to dereferenceable(8)", false,
            "dereferenceable_or_null(8) to dereferenceable(4)", true,
            "writeonly to readnone", false,
            "writeonly to readonly", true,
            "writable to readonly", false,
            "writable to writeonly", true,
            "noalias to nonnull", true)
        .forEach(
            (change, isLoss) -> {
              List<Function> versions =
                  Stream.of(change.split(" to ", -1))
                      .map(
                          each -> IrParser.parse("declare void @f(ptr " + each + ")").function("f"))
                      .toList();
              assertThat(DroppedAttributes.first(versions.get(0), versions.get(1)).isPresent())
                  .as(change)
                  .isEqualTo(isLoss);
            });
  }

  @Test
  void aStaticFunctionDoesNotPassForTheLibrarys() throws IOException {
    IrModule module = Verifier.parse(CALLER_AND_CALLEE.replaceFirst("define", "define internal"));
    pipeline("cat \"$in\"").run(module);
    assertThat(folder.resolve("opt.in"))
        .content()
        .contains("declare void @memset() #0", "#0 = { nobuiltin }");
    assertThat(IrPrinter.of(module).print()).doesNotContain("nobuiltin");
  }

  @Test
  void aBodyThatAnAliasOrABlockAddressNeedsDoesNotGoWithOthers() throws IOException {
    IrModule module =
        Verifier.parse(
            """
            @first = alias i8 (i8), ptr @aliased
            @second = alias i8 (i8), ptr @first
            @table = constant [1 x ptr] [ptr blockaddress(@labelled, %next)]
            define i8 @aliased(i8 %a) {
              %b = mul i8 %a, 3
              ret i8 %b
            }
            define i8 @labelled(i8 %a) {
              br label %next
            next:
              %b = mul i8 %a, 3
              ret i8 %b
            }
            define ptr @good() {
              %r = call i8 @second(i8 1)
              ret ptr @table
            }
            """);
    List<Attempt> attempts =
        Attempt.ofAll(
            pipeline(CRASHES_ON_MUL),
            module.freeze().definitions().stream()
                .map(each -> new Specimen(module, each))
                .toList());

    assertThat(attempts.get(0).failure().orElseThrow()).contains("opt crashed");
    assertThat(attempts.get(1).failure().orElseThrow()).contains("it has a blockaddress");
    assertThat(attempts.get(2).failure()).isEmpty();
  }

  private static Specimen specimen(String opcode) {
    IrModule module =
        Verifier.parse(
            "define i8 @f(i8 %a) {\n%b = xor i8 %a, 1\n%c = "
                + opcode
                + " i8 %b, 3\n%d = or i8 %c, %b\nret i8 %d\n}");
    return new Specimen(module, module.function("f"));
  }

  private static Condition condition(String text) {
    return Condition.parse(text, PassRegistry.builtIn(), Search.QUICK_EQUIVALENCE);
  }

  private Pipeline pipeline(String script) throws IOException {
    return Pipeline.parse("llvm<gvn>", registry(script));
  }

  private PassRegistry registry(String script) throws IOException {
    Path opt = folder.resolve("opt");
    Files.writeString(
        opt,
        """
        #!/bin/sh
        case "$*" in
          --version) exec echo 'LLVM version 22.1.0' ;;
          -print-passes) exec printf 'Function passes:\\n  gvn\\n' ;;
          -S) exec sed 's/\\[i8 0, i8 0]/zeroinitializer/' ;;
          *gnv*) echo "opt: unknown pass name 'gnv'" >&2; exit 1 ;;
        esac
        in=$0.in
        cat >"$in"
        [ -s "$in" ] || exit 0
        echo >>"$0.calls"
        """
            + script);
    assertThat(opt.toFile().setExecutable(true)).isTrue();
    return PassRegistry.builtIn().withOpt(opt);
  }

  private int calls() throws IOException {
    return Files.readAllLines(folder.resolve("opt.calls")).size();
  }
}
