package dev.philab.transform;

import static dev.philab.transform.MarkedStores.assertRemoved;
import static dev.philab.transform.MarkedStores.decisions;
import static dev.philab.transform.MarkedStores.dse;
import static dev.philab.transform.MarkedStores.writes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.philab.ir.UseAfterEraseException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** PHI translation in {@code dse}, and the two things that its removals can leave stale. */
class DseTranslationTest {
  private static final String ABOVE = "store i32 0, ptr @g";
  private static final String THROUGH_A_GEP =
      """
      define void @f(ptr %a, ptr %b, i64 %i, i1 %c) {
      entry:
        br i1 %c, label %T, label %U
      T:
        store i32 0, ptr @g
        %a1 = getelementptr i32, ptr %a, i64 INDEX
        store i32 1, ptr %a1
        br label %join
      U:
        br label %join
      join:
        %p = phi ptr [ %a, %T ], [ %b, %U ]
        %p1 = getelementptr i32, ptr %p, i64 INDEX
        store i32 2, ptr %p1
        ret void
      }
      """;

  @Test
  void aStoreThroughAPhiKillsTheStoreToTheIncomingValue() {
    String function =
        """
        define void @f(ptr %a, ptr %b, i1 %c) {
        entry:
          store i32 0, ptr %b
          br i1 %c, label %T, label %U
        T:
          store i32 1, ptr %a ; dead
          br label %join
        U:
          store i32 2, ptr %a
          br label %join
        join:
          %p = phi ptr [ %a, %T ], [ %b, %U ]
          %cast = bitcast ptr %p to ptr
          store i32 3, ptr %cast
          ret void
        }
        """;

    assertRemoved(function);
    assertThat(writes(dse("dse<no-phi-translation>", function))).hasSize(4);
  }

  @Test
  void aPathThatEntersByTheOtherEdgeSavesTheStore() {
    assertRemoved(
        """
        define void @f(ptr %a, ptr %b, i1 %c) {
        T:
          store i32 1, ptr %a
          br i1 %c, label %join, label %U
        U:
          store i32 2, ptr @g
          br label %join
        join:
          %p = phi ptr [ %a, %T ], [ %b, %U ]
          store i32 3, ptr %p
          ret void
        }
        """);
  }

  @Test
  void aTranslationEndsWhenThePhiGetsItsNextValue() {
    assertRemoved(
        """
        define void @f(ptr %a, ptr %b, i1 %c) {
        entry:
          store i32 1, ptr %a
          br label %head
        head:
          %p = phi ptr [ %a, %entry ], [ %b, %again ]
          store volatile i32 0, ptr @g
          br i1 %c, label %again, label %exit
        again:
          br label %head
        exit:
          store i32 2, ptr %p
          ret void
        }
        """);
  }

  @Test
  void aConstantOffsetNeedsNoMatchingGep() {
    assertRemoved(
        """
        define void @f(ptr %a, ptr %b, i1 %c) {
        entry:
          br i1 %c, label %T, label %join
        T:
          %a4 = getelementptr i8, ptr %a, i64 4
          store i32 1, ptr %a4 ; dead
          br label %join
        join:
          %p = phi ptr [ %a, %T ], [ %b, %entry ]
          br label %later
        later:
          %p1 = getelementptr i32, ptr %p, i64 1
          store i32 2, ptr %p1
          ret void
        }
        """);
  }

  @ParameterizedTest
  @ValueSource(strings = {"1", "%i"})
  void deferredRemovalErasesTheGepAfterTheWalk(String index) {
    String function = THROUGH_A_GEP.replace("INDEX", index);

    assertThat(dse("dse", function)).doesNotContain("%a1").contains(ABOVE);
    assertThat(decisions("dse", function).subList(0, 3))
        .containsExactly(
            "The store of 1 to %a1 in %T is dead: before anything reads it, the store of 2 to %p1"
                + " in %join overwrites it (its address translated along %T → %join).",
            "Nothing uses %a1 now. It is queued until no walk can hold it.",
            "%a1 is taken from the queue and erased.");
  }

  @ParameterizedTest
  @ValueSource(strings = {"%record", "undef"})
  void theFirstFieldIsTranslatedToItsGepWhateverThePointerIs(String pointer) {
    String function =
        """
        define void @f(ptr %record, ptr %other, i1 %c) {
        entry:
          br i1 %c, label %clear, label %join
        clear:
          store i32 0, ptr @g
          %own = getelementptr i8, ptr POINTER, i64 0
          %early = getelementptr { i32, i32 }, ptr %own, i64 0, i32 0
          store i32 1, ptr %early
          br label %join
        join:
          %either = phi ptr [ %own, %clear ], [ %other, %entry ]
          %late = getelementptr { i32, i32 }, ptr %either, i64 0, i32 0
          store i32 2, ptr %late
          ret void
        }
        """
            .replace("POINTER", pointer);

    assertThat(dse("dse", function)).doesNotContain("%early").contains("store i32 2");
    assertThatThrownBy(() -> dse("dse<removal=eager>", function))
        .hasMessage("%early is used after it was erased by dse<removal=eager>");
  }

  @ParameterizedTest
  @ValueSource(strings = {"1", "%i"})
  void eagerRemovalWalksOnWithAnErasedGep(String index) {
    assertThatThrownBy(() -> dse("dse<removal=eager>", THROUGH_A_GEP.replace("INDEX", index)))
        .isInstanceOf(UseAfterEraseException.class)
        .hasMessage("%a1 is used after it was erased by dse<removal=eager>");
  }

  @ParameterizedTest
  @ValueSource(strings = {"1", "%i"})
  void aPointerWithTooManyUsesToSearchIsStillTranslated(String index) {
    String uses = "load volatile i8, ptr %a\n".repeat(300);
    String function = THROUGH_A_GEP.replace("INDEX", index).replace("entry:", "entry:\n" + uses);
    assertThat(dse("dse", function)).doesNotContain("store i32 1");
  }

  @Test
  void eagerRemovalSurvivesWithoutTranslationAnEarlierStoreOrASoleUser() {
    String function = THROUGH_A_GEP.replace("INDEX", "1");
    String otherUser =
        function.replace("store i32 1,", "%seen = ptrtoint ptr %a1 to i64\nstore i32 1,");

    assertThat(dse("dse<removal=eager;no-phi-translation>", function)).contains("store i32 1");
    assertThat(dse("dse<removal=eager>", function.replace(ABOVE, ""))).doesNotContain("%a1");
    assertThat(dse("dse<removal=eager>", otherUser)).doesNotContain("store i32 1");
  }

  @Test
  void drainingTheQueueAtTheEndOfTheFunctionFreesEarlierStores() {
    String chain =
        IntStream.range(0, 8)
            .mapToObj(
                i ->
                    "%%s%d = alloca i32\nstore i32 %%v%1$d, ptr %%s%1$d\n%%v%d = load i32, ptr %%s%1$d\n"
                        .formatted(i, i + 1))
            .collect(Collectors.joining());
    String function =
        "define void @f(i32 %v0) {\n"
            + chain
            + "%last = alloca i32\nstore i32 %v8, ptr %last\nret void\n}\n";

    assertThat(dse("dse", function)).contains("{\n  ret void\n}");
  }

  @Test
  void aClobberCachedOnATrivialMemoryPhiHidesANoOpStore() {
    String function =
        """
        define void @f(ptr %p, ptr %q, i1 %c) {
        entry:
          %v = load i32, ptr %p
          br i1 %c, label %then, label %join
        then:
          store i32 1, ptr %q
          br label %join
        join:
          store i32 %v, ptr %p
          store i32 2, ptr %q
          ret void
        }
        """;
    String last = "store i32 2, ptr %q";

    assertThat(writes(dse("dse<no-optimize-phis>,verify<memoryssa>,early-cse", function)))
        .containsExactly("store i32 %v, ptr %p", last);
    assertThat(writes(dse("dse<no-optimize-phis>,invalidate<memoryssa>,early-cse", function)))
        .containsExactly(last);
    assertThat(writes(dse("dse,early-cse", function))).containsExactly(last);
  }
}
