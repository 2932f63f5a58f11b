package dev.philab.memoryssa;

import static org.assertj.core.api.Assertions.assertThat;

import dev.philab.ir.Function;
import dev.philab.ir.IrModule;
import dev.philab.text.IrParser;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CachedClobberTest {
  @ParameterizedTest
  @CsvSource({"i32, 0, false", "i8, 3, false", "i64, 0, true", "i32, 2, true", "i32, -2, true"})
  void skippingAStoreIsRightOnlyIfThatLeavesItsObject(String type, int offset, boolean right) {
    IrModule module =
        IrParser.parse(
            """
            define i32 @f(ptr %%p) {
              %%slot = alloca i32
              %%at = getelementptr i8, ptr %%p, i64 %d
              store %s 0, ptr %%at
              %%v = load i32, ptr %%slot
              ret i32 %%v
            }"""
                .formatted(offset, type));
    Function function = module.function("f");
    MemorySsa memory = MemorySsa.of(module, function);
    assertThat(memory.walker().clobber(memory.access(function.instruction("v")).orElseThrow()))
        .isEqualTo(memory.liveOnEntry());

    function.argument(0).replaceAllUsesWith(function.instruction("slot"));

    assertThat(memory.verify().isRight()).isEqualTo(right);
  }
}
