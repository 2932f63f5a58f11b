package dev.philab.experiment;

import static org.assertj.core.api.Assertions.assertThat;

import dev.philab.ir.IrModule;
import dev.philab.pass.Analyses;
import dev.philab.verify.Verifier;
import org.junit.jupiter.api.Test;

class StatisticsTest {
  private static Statistics count(String ir) {
    IrModule module = Verifier.parse(ir);
    return Statistics.of(new Analyses(module, module.function("f")));
  }

  @Test
  void eachKindIsCountedAndSumsAddUp() {
    Statistics counts =
        count(
            """
            define i32 @f(i1 %c, ptr %p) {
            entry:
              br i1 %c, label %then, label %join
            then:
              store i32 1, ptr %p
              store i32 2, ptr %p
              br label %join
            join:
              %needed = phi i32 [ 0, %entry ], [ 1, %then ]
              %same = phi ptr [ %p, %entry ], [ %p, %then ]
              %unused = phi i32 [ 2, %entry ], [ 3, %then ]
              %partly = phi i32 [ undef, %entry ], [ 3, %then ]
              %v = load i32, ptr %same
              ret i32 %needed
            }
            """);
    assertThat(counts).isEqualTo(new Statistics(3, 10, 1, 2, 4, 2, 1, 1));
    assertThat(counts.byName())
        .hasToString(
            "{blocks=3, instructions=10, loads=1, stores=2, phis=4, dead-phis=2,"
                + " redundant-phis=1, memory-phis=1}");
    assertThat(Statistics.ZERO.plus(counts).plus(counts))
        .isEqualTo(new Statistics(6, 20, 2, 4, 8, 4, 2, 2));
  }

  @Test
  void cyclesOfPhisAreDeadOrRedundantAsAWhole() {
    Statistics counts =
        count(
            """
            define i32 @f(i1 %c, i32 %x) {
            entry:
              br i1 %c, label %a, label %b
            a:
              %same.a = phi i32 [ %x, %entry ], [ %same.b, %b ]
              %dead.a = phi i32 [ 0, %entry ], [ %dead.b, %b ]
              br label %b
            b:
              %same.b = phi i32 [ %x, %entry ], [ %same.a, %a ]
              %dead.b = phi i32 [ 1, %entry ], [ %dead.a, %a ]
              br i1 %c, label %a, label %exit
            exit:
              ret i32 %same.b
            }
            """);
    assertThat(counts).isEqualTo(new Statistics(4, 8, 0, 0, 4, 2, 2, 0));
  }
}
