package dev.philab.transform;

import static dev.philab.transform.MarkedStores.assertRemoved;
import static dev.philab.transform.MarkedStores.decisions;
import static dev.philab.transform.MarkedStores.dse;
import static dev.philab.transform.MarkedStores.writes;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** The kinds of write that {@code dse} removes or changes. */
class DseTest {
  @Test
  void aStoreIsDeadIfEveryPathOverwritesIt() {
    assertRemoved(
        """
        define void @f(ptr noalias %p, ptr noalias %q, i1 %c) {
        entry:
          store i32 1, ptr %p ; dead
          store i32 1, ptr %q
          br i1 %c, label %left, label %right
        left:
          store i32 2, ptr %p
          store i32 2, ptr %q
          store i32 2, ptr @g ; dead
          br label %join
        right:
          store i64 3, ptr %p
          br label %join
        join:
          store i32 4, ptr @g
          ret void
        }
        """);
  }

  @Test
  void partialStoresAddUpAndAReadOfOverwrittenBytesSavesNothing() {
    assertRemoved(
        """
        define i16 @f(ptr %p, i32 %wide, i16 %half) {
          store i32 %wide, ptr %p ; dead
          store i16 %half, ptr %p
          %low = load i16, ptr %p
          %p2 = getelementptr i8, ptr %p, i64 2
          store i16 %half, ptr %p2
          ret i16 %low
        }
        """);
  }

  @Test
  void aWriteOfUnknownSizeIsKilledByTheSameLengthOrTheWholeObject() {
    assertRemoved(
        """
        define void @f(ptr noalias %p, i64 %n, i64 %m) {
          call void @llvm.memset.p0.i64(ptr %p, i8 1, i64 %m, i1 false)
          call void @llvm.memset.p0.i64(ptr %p, i8 2, i64 %n, i1 false) ; dead
          call void @llvm.memset.p0.i64(ptr %p, i8 3, i64 %n, i1 false)
          call void @fill(ptr @g) ; dead
          store i32 0, ptr @g
          ret void
        }
        """);
  }

  @Test
  void aCopyIsShortenedAtBothEndsAndStaysAligned() {
    assertThat(
            dse(
                "dse",
                """
                define void @f(ptr noalias %p, ptr noalias %q) {
                  call void @llvm.memcpy.p0.p0.i64(ptr align 4 dereferenceable(32) %p, ptr %q, i64 32, i1 false)
                  store i48 0, ptr %p
                  %tail = getelementptr i8, ptr %p, i64 22
                  store i80 0, ptr %tail
                  ret void
                }
                """))
        .containsSubsequence(
            "%rest = getelementptr inbounds i8, ptr %p, i64 4",
            "%rest1 = getelementptr inbounds i8, ptr %q, i64 4",
            "(ptr align 4 %rest, ptr %rest1, i64 20, i1 false)");
  }

  @Test
  void aNarrowConstantIsMergedByTheByteOrder() {
    String function =
        """
        define void @f(ptr %p) {
          store i32 -1, ptr %p
          %p1 = getelementptr i8, ptr %p, i64 1
          store i8 0, ptr %p1
          ret void
        }
        """;

    assertThat(writes(dse("dse", function)))
        .containsExactly("store i32 " + 0xffff00ff + ", ptr %p");
    assertThat(writes(dse("dse", "target datalayout = \"E\"\n" + function)))
        .containsExactly("store i32 " + 0xff00ffff + ", ptr %p");
  }

  @Test
  void nothingIsMergedPastAReadOrAWriteOrFromOneBranch() {
    assertRemoved(
        """
        define i8 @read(ptr %p) {
          store i32 0, ptr %p
          %v = load i8, ptr %p
          store i8 1, ptr %p
          ret i8 %v
        }
        define void @written(ptr %p, ptr %q) {
          store i32 0, ptr %p
          store i8 2, ptr %q
          store i8 1, ptr %p
          ret void
        }
        define void @branch(ptr %p, i1 %c) {
          store i32 0, ptr %p
          br i1 %c, label %then, label %exit
        then:
          store i8 1, ptr %p
          ret void
        exit:
          ret void
        }
        """);
  }

  @Test
  void zerosAfterCallocAreThereAlready() {
    assertRemoved(
        """
        define ptr @f(i64 %i) {
          %m = call ptr @calloc(i64 8, i64 4)
          %mi = getelementptr i32, ptr %m, i64 %i
          store i32 0, ptr %mi ; dead
          call void @keep(ptr %m)
          store i32 0, ptr %m
          ret ptr %m
        }
        """);
  }

  @Test
  void aStoreOfWhatIsThereIsANoOp() {
    assertRemoved(
        """
        define void @f(ptr noalias %p, ptr %q, ptr %r) {
          %v = load i32, ptr %p
          %w = load i32, ptr %q
          call void @llvm.memset.p0.i64(ptr %r, i8 7, i64 8, i1 false)
          %x = load volatile i64, ptr %r
          store i32 %v, ptr %p ; dead
          store i16 1799, ptr %r ; dead
          store i32 %w, ptr %q
          ret void
        }
        """);
  }

  @Test
  void aStoreIsDeadIfItsObjectEnds() {
    assertRemoved(
        """
        define ptr @f(ptr %p, ptr byval(i32) %copy) {
          %slot = alloca i32
          %scoped = alloca i32
          %lost = call ptr @malloc(i64 4)
          %given = call ptr @malloc(i64 4)
          call void @keep(ptr %scoped)
          store i32 1, ptr %scoped ; dead
          call void @llvm.lifetime.end.p0(ptr %scoped)
          call void @keep(ptr %slot)
          store i32 2, ptr %p ; dead
          call void @free(ptr %p)
          store i32 3, ptr %slot ; dead
          store i32 4, ptr %copy ; dead
          store i32 5, ptr %lost ; dead
          store i32 6, ptr %given
          ret ptr %given
        }
        """);
  }

  @Test
  void erasingTheStoreThatLetAnObjectEscapeFreesItsOwnStores() {
    assertRemoved(
        """
        define void @f() {
          %holder = alloca ptr
          %m = call ptr @malloc(i64 4)
          store ptr %m, ptr %holder ; dead
          store i32 1, ptr %m ; dead
          ret void
        }
        """);
  }

  @Test
  void everyStoreGetsAReason() {
    assertThat(
            decisions(
                "dse",
                """
                define i32 @f(ptr %p, ptr %q, i1 %c) {
                entry:
                  store i32 1, ptr %p
                  store i32 2, ptr %p
                  %v = load i32, ptr %q
                  store volatile i32 3, ptr @g
                  store i32 4, ptr %p
                  store i32 5, ptr %q
                  br i1 %c, label %then, label %exit
                then:
                  store i32 6, ptr %q
                  br label %exit
                exit:
                  ret i32 %v
                lost:
                  store i32 7, ptr %p
                  br label %exit
                }
                """))
        .satisfiesExactly(
            says(
                "The store of 1 to %p in %entry is dead:",
                "the store of 2 to %p in %entry overwrites it"),
            says("The store of 2 ", "stays: the load %v in %entry may read it (MayAlias:"),
            says("The store of 3 ", "stays: it is volatile"),
            says(
                "The store of 4 ",
                "the store of 5 to %q in %entry is not certain to overwrite it (MayAlias:"),
            says("The store of 5 ", "on the path %entry → %exit, the function returns"),
            says("The store of 6 ", "on the path %then → %exit, the function returns"),
            says("The store of 7 ", "its block is unreachable"));
  }

  private static Consumer<String> says(String start, String part) {
    return sentence -> assertThat(sentence).startsWith(start).contains(part);
  }

  @Test
  void aLongChainOfDeadStoresGoes() {
    StringBuilder text =
        new StringBuilder("define void @f(i32 %x) {\n%a = alloca i32\nbr label %b0\n");
    int blocks = 10_000;
    for (int i = 0; i < blocks; i++) {
      text.append(
          "b%d:\nstore i32 %d, ptr %%a\ncall void @any()\nbr label %%b%d\n".formatted(i, i, i + 1));
    }
    text.append("b%d:\nret void\n}\n".formatted(blocks));

    assertThat(writes(dse("dse", text.toString()))).isEmpty();
  }
}
