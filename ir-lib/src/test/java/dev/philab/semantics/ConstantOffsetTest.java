package dev.philab.semantics;

import static org.assertj.core.api.Assertions.assertThat;

import dev.philab.ir.GetElementPtr;
import dev.philab.ir.IrModule;
import dev.philab.verify.Verifier;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConstantOffsetTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {i8, [2 x i32]}, ptr %p, i64 -1, i32 1, i64 1 | -4
          <4 x i16>, ptr %p, i64 1, i64 3               | 14
          <8 x i1>, ptr %p, i64 0, i64 3                | ''
          <vscale x 4 x i8>, ptr %p, i64 1              | ''
          i8, ptr %p, i64 %n                            | ''
          """)
  void constantIndicesAddUpWhereTheirStepsAreWholeBytes(String operands, String expected) {
    IrModule module =
        Verifier.parse(
            "define void @f(ptr %p, i64 %n) { %x = getelementptr " + operands + " ret void }");
    GetElementPtr address = (GetElementPtr) module.function("f").instruction("x");
    assertThat(
            ConstantOffset.of(module.dataLayout(), address.sourceType(), address.indices())
                .map(String::valueOf)
                .orElse(""))
        .isEqualTo(expected);
  }
}
