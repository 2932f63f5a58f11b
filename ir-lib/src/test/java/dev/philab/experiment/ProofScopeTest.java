package dev.philab.experiment;

import static org.assertj.core.api.Assertions.assertThat;

import dev.philab.ir.GlobalSymbol;
import dev.philab.verify.Verifier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProofScopeTest {
  private static final String MODULE =
      """
      @limit = constant i32 10
      @hook = internal global ptr null
      @other = alias i32 (), ptr @leaf
      declare i32 @unknown() nounwind
      declare i32 @llvm.ctpop.i32(i32)
      define i32 @leaf() {
        %bound = load i32, ptr @limit, !range !0
        ret i32 %bound
      }
      define i32 @middle() {
        %r = call i32 @other()
        ret i32 %r
      }
      define i32 @top() {
        %r = call i32 @middle()
        ret i32 %r
      }
      define i32 @handler() {
        ret i32 1
      }
      define void @install() {
        store ptr @handler, ptr @hook
        ret void
      }
      define i32 @dispatch() {
        %f = load ptr, ptr @hook
        %r = call i32 %f()
        ret i32 %r
      }
      !llvm.ident = !{!1}
      !0 = !{i32 0, i32 99}
      !1 = !{!"one compiler"}
      """;

  private static String changed(String old, String replacement) {
    assertThat(MODULE).contains(old);
    return MODULE.replace(old, replacement);
  }

  private static ProofScope scope(String old, String replacement) {
    return ProofScope.of(Verifier.parse(MODULE), Verifier.parse(changed(old, replacement)));
  }

  private static ProofScope scope(String old, String replacement, String function) {
    return ProofScope.of(
        Verifier.parse(MODULE),
        Verifier.parse(changed(old, replacement)),
        GlobalSymbol.named(function));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          constant i32 10           | constant i32 11                   | @limit
          ptr @leaf                 | ptr @handler                      | @other
          nounwind                  | nounwind memory(none)             | @unknown
          @install                  | @renamed                          | @renamed @install
          @install()                | @install(i32 %x)                  | @install
          void @install             | internal void @install            | @install
          void @install             | fastcc void @install              | @install
          declare i32 @unknown()    | @more = global i8 0 declare i32 @unknown() | @more
          """)
  void aChangeOutsideABodyIsBeyondProof(String old, String replacement, String subjects) {
    ProofScope scope = scope(old, replacement);
    assertThat(scope.beyondProof().keySet()).containsExactly(subjects.split(" "));
    assertThat(scope.functions()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          %bound                    | %renamed
          one compiler              | another
          @unknown                  | @unused
          @llvm.ctpop.i32(i32)      | @llvm.ctpop.i32(i32) nounwind
          """)
  void someChangesNeedNoProof(String old, String replacement) {
    ProofScope scope = scope(old, replacement);
    assertThat(scope.beyondProof()).isEmpty();
    assertThat(scope.functions()).isEmpty();
  }

  @Test
  void aChangeInMetadataOrAttributesIsOneInTheFunction() {
    assertThat(scope("i32 99", "i32 5").functions()).containsExactly(GlobalSymbol.named("leaf"));
    assertThat(scope("@leaf() {", "@leaf() noreturn {").functions())
        .containsExactly(GlobalSymbol.named("leaf"));
  }

  @Test
  void oneFunctionNeedsAllThatItLeadsTo() {
    assertThat(scope("ret i32 %bound", "ret i32 0", "top").functions())
        .containsExactly(GlobalSymbol.named("leaf"));
    assertThat(scope("constant i32 10", "constant i32 11", "top").beyondProof())
        .containsOnlyKeys("@limit");
    assertThat(scope("constant i32 10", "constant i32 11", "handler").beyondProof()).isEmpty();
  }

  @Test
  void aCallThroughAPointerMayLeadToAnyFunctionWhoseAddressIsTaken() {
    GlobalSymbol handler = GlobalSymbol.named("handler");
    assertThat(scope("ret i32 1", "ret i32 2", "dispatch").functions()).containsExactly(handler);
    ProofScope unrelated = scope("ret i32 1", "ret i32 2", "top");
    assertThat(unrelated.functions()).isEmpty();
    assertThat(unrelated.leftOut()).containsExactly(handler);
  }

  @Test
  void anAddressThatTheModuleUsesMayNotLoseItsMeaning() {
    assertThat(scope("@handler()", "@handler() local_unnamed_addr").beyondProof())
        .containsOnlyKeys("@handler");
    assertThat(scope("@top()", "@top() local_unnamed_addr").beyondProof()).isEmpty();
  }
}
